"""Vectors from elsewhere reach the right vertices, or are refused."""

import numpy as np
import pandas as pd
import pytest

from lplib import Embedding, Graph, InputError, read_embedding, write_embedding
from lplib.evaluation.inputs import read_model

EDGES = [(vertex, vertex + 1) for vertex in range(6)]
NAMED = Graph.from_edges(EDGES, pd.Index(["#a", "b,c", 'd"', "NA", "é", "007", "7", "alone"]))
NUMBERED = Graph.from_edges(EDGES, 8)
VECTORS = np.random.default_rng(0).normal(size=(8, 3)).astype(np.float32)
ORDER = [3, 0, 7, 5, 1, 2, 6, 4]


def word2vec(frame):
    return "".join(f"{name} {' '.join(map(str, row))} \r\n" for name, row in frame.T.items())


FORMS = {
    "word2vec": lambda frame: f"{len(frame)} 3\n" + word2vec(frame),
    "glove": word2vec,
    "csv": lambda frame: frame.to_csv(),
    "bare csv": lambda frame: frame.to_csv(header=False),
    "semicolons": lambda frame: "Title\n" + frame.add_prefix("x").to_csv(sep=";", decimal=","),
    "row numbers": lambda frame: frame.reset_index(names="node_id").to_csv(sep="\t"),
    "id last": lambda frame: frame.assign(id=frame.index).to_csv(index=False),
}


@pytest.mark.parametrize("graph", [NAMED, NUMBERED])
@pytest.mark.parametrize("form", FORMS)
def test_text_is_matched_by_id_in_any_row_order(tmp_path, graph, form):
    text = FORMS[form](pd.DataFrame(VECTORS, graph.ids).iloc[ORDER])
    (tmp_path / "model").write_bytes(text.encode())
    assert np.array_equal(read_model(tmp_path / "model", graph).vectors, VECTORS)


def test_arrays_need_ids_and_may_come_in_twos(tmp_path):
    np.save(tmp_path / "in.npy", VECTORS[ORDER])
    np.save(tmp_path / "out.npy", -VECTORS[ORDER])
    (tmp_path / "ids.txt").write_bytes("\n".join(NAMED.ids[ORDER]).encode())
    pd.Series(NAMED.ids[ORDER], name="id").to_csv(tmp_path / "ids.csv", index=False)
    with pytest.raises(InputError, match="no ids"):
        read_embedding(tmp_path / "in.npy", NUMBERED)
    with pytest.raises(InputError, match="7 ids need as many rows"):
        read_embedding(tmp_path / "in.npy", NUMBERED, range(7))
    for ids in (tmp_path / "ids.txt", tmp_path / "ids.csv", NAMED.ids[ORDER]):
        read = read_embedding(tmp_path / "in.npy", NAMED, ids, context=tmp_path / "out.npy")
        assert np.array_equal(read.vectors, VECTORS) and np.array_equal(read.context, -VECTORS)


def test_gensim_reads_our_text_and_we_read_its_text_with_spaces(tmp_path):
    models = pytest.importorskip("gensim.models")
    write_embedding(Embedding(VECTORS), NAMED, tmp_path / "ours.txt")
    theirs = models.KeyedVectors.load_word2vec_format(tmp_path / "ours.txt")
    assert np.array_equal(read_embedding(theirs, NAMED).vectors, VECTORS)
    spaced = Graph.from_edges(EDGES, pd.Index([f"Gate {number}" for number in range(8)]))
    theirs = models.KeyedVectors(3)
    theirs.add_vectors(spaced.ids.tolist(), VECTORS)
    theirs.save_word2vec_format(str(tmp_path / "theirs.txt"))
    assert np.array_equal(read_embedding(tmp_path / "theirs.txt", spaced).vectors, VECTORS)


def test_the_binary_format_of_word2vec_is_named(tmp_path):
    rows = [f"{name} ".encode() + row.tobytes() for name, row in enumerate(VECTORS)]
    (tmp_path / "model.bin").write_bytes(b"8 3\n" + b"".join(rows))
    with pytest.raises(InputError, match="binary=False"):
        read_model(tmp_path / "model.bin", NUMBERED)


@pytest.mark.parametrize(
    ("embedding", "first_id", "lost"),
    [
        (Embedding(VECTORS, context=-VECTORS), "a", "context"),
        (Embedding(VECTORS, weights=VECTORS[0]), "a", "weights"),
        (Embedding(VECTORS), "La Paz", "La Paz"),
    ],
)
def test_what_text_would_lose_goes_in_npz(tmp_path, embedding, first_id, lost):
    graph = Graph.from_edges(EDGES, pd.Index([first_id, *NAMED.ids[1:]]))
    with pytest.raises(InputError, match=f"{lost}.*npz"):
        write_embedding(embedding, graph, tmp_path / "model.txt")
    write_embedding(embedding, graph, tmp_path / "model.npz")
    read = read_model(tmp_path / "model.npz", graph)
    np.testing.assert_equal(vars(read) | {"ids": None}, vars(embedding))


def test_npz_of_version_1_opens_and_a_later_one_is_refused(tmp_path):
    for version in (1, 3):
        np.savez(tmp_path / str(version), version=version, ids=ORDER, vectors=VECTORS[ORDER])
    assert np.array_equal(read_embedding(tmp_path / "1.npz", NUMBERED).vectors, VECTORS)
    with pytest.raises(InputError, match="later release"):
        read_embedding(tmp_path / "3.npz", NUMBERED)


def test_a_vertex_with_no_training_edge_may_be_missing(caplog):
    read = read_embedding(VECTORS[:7], NUMBERED, ids=range(7))
    assert not read.vectors[7].any() and np.array_equal(read.vectors[:7], VECTORS[:7])
    assert "no training edge: 1" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a 1.5 2\nb 3 4\n", "'c' has training edges but is missing"),
        ("a 1.5 2\nb 3 4\nC 5 6\n", "The model has 'C'"),
        ("a 1.5 2\nb 3 4\nc 5 6\nb 3 4\n", "'b' appears twice"),
        ("a 1.5 2\nb nan 4\nc 5 6\n", "'b' has 'nan'"),
        ("a,1.5,2\nb,,4\nc,5,6\n", "'b' has '' for a number"),
        ("a 1.5 2\nb 3\nc 5 6\n", "line 2"),
        ("4 2\na 1.5 2\nb 3 4\nc 5 6\n", "declares 4"),
        ("3 9000000000\na 1.5 2\nb 3 4\nc 5 6\n", "line 1"),
        ("id,x,label\na,1.5,0\nb,3,1\nc,5,1\n", "'label' is no coordinate"),
        ("", "empty"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "model.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_model(tmp_path / "model.txt", Graph.from_edges(EDGES[:2], pd.Index(list("abc"))))


def test_fuzzed_models_are_read_or_get_a_message_of_ours(tmp_path):
    rng, graph = np.random.default_rng(0), Graph.from_edges(EDGES[:2], 3)
    seeds = ["3 2\n0 .5 1\n1 2 3\n2 4 5\n", "id,x\n0,.5\n1,2\n2,4\n", "0 1 2\n1 2 0\n2 0 1\n"]
    seeds += ["source,target,rank\n0,2,1\n1,0,1\n2,0,1\n", ""]
    pieces = [*',; \t"\n\n.-012', "id", "nan", "score", ""]
    for _ in range(400):
        text = list(rng.choice(seeds))
        for _ in range(rng.integers(1, 5)):
            at = rng.integers(len(text) + 1)
            text[at : at + rng.integers(2)] = [rng.choice(pieces)]
        (tmp_path / "model").write_text("".join(text))
        try:
            model = read_model(tmp_path / "model", graph)
            if isinstance(model, Embedding):
                assert len(model.vectors) == 3
            else:
                assert model.prepare(graph).rows(np.arange(3)).sum(axis=1).all()
        except InputError as error:
            assert error.__cause__ is None, "".join(text)
