"""No model scores well, or badly, for a reason other than its quality."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import binomtest
from typer.testing import CliRunner

import lplib
from lplib import Embedding, InputError
from lplib.cli import app
from lplib.graphs import sbm
from lplib.predictors import memory
from lplib.predictors.scoring import scorer

GRAPH = sbm(10, 40, 0.3, 0.01)
SPLIT = lplib.split(GRAPH)
NOISE = np.random.default_rng(0).standard_normal((400, 8))
BLOCKS = np.eye(10)[np.arange(400) // 40] + 0.2 * np.random.default_rng(1).normal(size=(400, 10))


class Rows(lplib.Scorer):
    def __init__(self, function, count=400):
        super().__init__(count)
        self.function = function

    def rows(self, vertices):
        return self.function(vertices)


def values(model, split=SPLIT, **options):
    return lplib.evaluate(split, {"model": model}, **options).summary().value.to_numpy()


def by_formula(scores, split=SPLIT):
    return values(Rows(scores.__getitem__, len(scores)), split)


def run(line):
    return CliRunner().invoke(app, line.split())


@pytest.mark.parametrize(
    ("name", "rate"), [("hpe", 0.2), ("hoprec", 0.3), ("hoprec", 50), ("deepwalk", 1)]
)
def test_training_says_that_it_diverged(name, rate):
    with pytest.raises(InputError, match="diverged"):
        lplib.evaluate(SPLIT, lplib.method(name, rate=rate))


@pytest.mark.parametrize("scale", [1e-30, 1e10, 1e40])
def test_noise_scores_as_chance_does_at_any_scale(scale):
    vcmpr, _, vcauc, *_ = values(NOISE * scale, score="hadamard")
    assert vcmpr < 0.06 and 0.45 < vcauc < 0.55


@pytest.mark.parametrize("scale", [1e-30, 1e10])
def test_the_classifier_finds_the_blocks_at_any_scale(scale):
    assert values(BLOCKS * scale, score="hadamard")[2] > 0.8


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda u: np.full((len(u), 400), np.nan), "as NaN"),
        (lambda u: sparse.csr_array(np.full((len(u), 400), np.nan)), "as NaN"),
        (lambda u: np.ones((len(u), 401)), "shape"),
        (lambda u: sparse.csr_array(np.ones((len(u) + 1, 400))), "shape"),
        (lambda u: np.full((len(u), 400), "1"), "not numbers"),
        (
            lambda u: sparse.csr_array(([1], [400], [0, *[1] * len(u)]), (len(u), 400)),
            "damaged",
        ),
    ],
)
def test_broken_rows_reach_no_metric_and_no_list(rows, cause):
    for use in (values, lambda model: lplib.predict(GRAPH, model)):
        with pytest.raises(InputError, match=cause):
            use(Rows(rows))


def test_broken_scores_of_pairs_reach_no_metric():
    model = Rows((NOISE @ NOISE.T).__getitem__)
    model.pairs = lambda sources, targets: np.full(len(sources), np.nan)
    with pytest.raises(InputError, match="as NaN"):
        values(model)


def in_halves(rows):
    rows = sparse.csr_array(rows)
    parts = np.repeat(rows.data / 2, 2), np.repeat(rows.indices, 2), 2 * rows.indptr
    return sparse.csr_array(parts, rows.shape)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array, in_halves, list])
def test_rows_may_be_any_kind_of_matrix(form):
    shared = (SPLIT.train.adjacency @ SPLIT.train.adjacency).toarray()
    model = Rows(lambda vertices: form(shared[vertices]))
    np.testing.assert_array_equal(values(model), values("common_neighbors"))
    assert lplib.predict(SPLIT.train, model).equals(lplib.predict(SPLIT.train, "common_neighbors"))


def random_model(rng, count):
    kind, dtype = rng.integers(3), rng.choice(["f2", "f4", "f8", "i1", "i8", "u1", "?"])
    if kind == 0:
        name = rng.choice(["hpe", "hoprec", "deepwalk", "walklets", "role2vec"])
        budget = {"samples": 3000} if name in ("hpe", "hoprec") else {"walks": 1}
        return lplib.method(name, rate=10 ** rng.uniform(-3, 6), **budget)
    shape = count, (count if kind == 1 else rng.integers(1, 9))
    numbers = rng.normal(size=shape) * 10.0 ** rng.choice([0, 0, 2, -25, 25, -200, 200])
    numbers[rng.integers(count)] *= rng.choice([1, 1, 0, 1e30, np.inf, np.nan])
    numbers = (numbers + rng.choice([0, 0, 1000])).astype(dtype)
    return Rows(numbers.__getitem__, count) if kind == 1 else numbers


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_any_model_gets_metrics_between_0_and_1_or_a_refusal():
    rng, split, measured = np.random.default_rng(0), lplib.split(sbm(4, 15, 0.4, 0.03)), 0
    for _ in range(200):
        model, score = random_model(rng, 60), rng.choice(["dot", "cosine", "hadamard"])
        try:
            result = lplib.evaluate(split, model, 3, score=score)
            lists = lplib.predict(split.train, model, 3, score=score)
        except InputError:
            continue
        measured += 1
        assert result.per_vertex().value.between(0, 1).all()
        assert result.summary().query("metric == 'vcauc'").value.item() < 0.97
        assert result.summary().value.between(0, 1).all()
        assert len(lists) == 180 and np.isfinite(lists.score).all()
    assert 100 < measured < 200


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_shifted_vectors_keep_their_order(dtype):
    shifted = (BLOCKS + 1000).astype(dtype)
    unit = shifted / np.linalg.norm(shifted.astype(float), axis=1, keepdims=True)
    np.testing.assert_allclose(values(shifted, score="cosine"), by_formula(unit @ unit.T), 1e-5)


def test_small_integers_do_not_overflow():
    vectors, weights = (60 * BLOCKS).astype(np.int8), np.arange(50, 60, dtype=np.int8)
    scores = vectors.astype(int) * weights @ vectors.T
    found = values(Embedding(vectors, weights=weights), score="dot")
    np.testing.assert_array_equal(found, by_formula(scores))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_one_huge_row_does_not_flatten_the_rest(dtype):
    vectors = BLOCKS.astype(dtype)
    vectors[7] *= 1e30
    wide = vectors.astype(float)
    np.testing.assert_allclose(values(vectors, score="dot"), by_formula(wide @ wide.T), 1e-9)


@pytest.mark.parametrize("score", ["dot", "cosine", "hadamard"])
def test_ordinary_vectors_keep_the_fast_path(score):
    large = sbm(100, 50, 0.1, 0.0001)
    wide = Embedding(np.random.default_rng(0).normal(size=(5000, 64)))
    for model in (lplib.fit("netmf", large), wide):
        assert scorer(model, large, score).left.dtype == np.float32


@pytest.mark.parametrize("name", ["netmf", "adamic_adar"])
def test_what_was_fitted_to_test_edges_is_refused(name):
    for graph in (GRAPH, lplib.split(GRAPH, seed=1).train):
        fitted = lplib.fit(name, graph)
        for model in (fitted, lambda train, fitted=fitted: fitted):
            with pytest.raises(InputError, match="holds test edges"):
                values(model, score="dot")
    assert values(lplib.fit(name, GRAPH), score="dot", scope="all")[0] > 0.2
    honest = values(lplib.fit(name, SPLIT.train), score="dot")
    np.testing.assert_array_equal(honest, values(name, score="dot"))


def test_predicted_lists_remember_their_graph_and_betray_it_when_they_do_not():
    lists = lplib.predict(GRAPH, "adamic_adar")
    with pytest.raises(InputError, match="holds test edges"):
        values(lplib.TopLists(lists[["source", "target", "rank"]]))
    with pytest.raises(InputError, match="no test edge at all"):
        values(lplib.TopLists(lists.groupby("source").target.apply(list).to_dict()))
    assert values(lplib.TopLists(lplib.predict(SPLIT.train, "adamic_adar")))[0] > 0.15


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("edges.csv").write_text("".join(f"v{u},v{v}\n" for u, v in GRAPH.edges))
    assert run("split edges.csv --out parts").exit_code == 0
    assert run("split edges.csv --out others --seed 1").exit_code == 0


@pytest.mark.parametrize(
    "line",
    [
        "embed {} --method netmf --out made.txt",
        "embed {} --method netmf --out made.npz",
        "predict {} --method l3 --out made.csv",
        "predict {} --method l3",
    ],
)
def test_files_remember_their_edges_even_when_moved(folder, line):
    for source, is_honest in (("edges.csv", False), ("others", False), ("parts", True)):
        made, name = run(line.format(source)), "moved" + (Path(line).suffix or ".csv")
        if "--out" in line:
            shutil.move(line.split()[-1], name)
        else:
            Path(name).write_bytes(made.stdout_bytes)
        outcome = run(f"evaluate parts --embedding {name} --score dot")
        assert outcome.exit_code == 0 if is_honest else "holds test edges" in str(outcome.exception)


def test_the_file_beside_text_serves_another_machine_but_no_other_text(folder, monkeypatch):
    run("embed edges.csv --method netmf --out made.txt")
    monkeypatch.setattr(memory, "user_cache_path", lambda name: Path("empty"))
    measure = "evaluate parts --embedding made.txt --score dot"
    assert "holds test edges" in str(run(measure).exception)
    Path("made.txt").write_text("".join(f"v{u} {x} {y}\n" for u, (x, y, *_) in enumerate(NOISE)))
    assert run(measure).exit_code == 0


def test_the_cache_keeps_the_memory_of_only_the_latest_texts(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(memory, "MOST_COPIES", 2)
    for age, name in enumerate("cab"):
        (tmp_path / name).write_text(name)
        digest = memory.digest_of(tmp_path / name)
        memory.remember(digest, GRAPH, None)
        os.utime(tmp_path / "seen" / digest.hex(), (age, age))
    assert [memory.recall(tmp_path / name) is None for name in "cab"] == [True, False, False]


def test_an_edges_key_is_a_stored_format():
    keys = memory.keys_of(lplib.load([("ann", "bo"), ("7", "é")]))
    assert keys.tolist() == [1951764916015336359, 5654322216903450785]


def test_rows_go_to_the_vertices_that_their_ids_name():
    network = nx.les_miserables_graph()
    split = lplib.split(lplib.load(network))
    fitted = lplib.fit("netmf", split.train)
    frame = pd.DataFrame(fitted.vectors, split.train.ids).loc[list(network)]
    expected, array = values(fitted, split, score="dot"), frame.to_numpy()
    for model in (
        frame,
        frame.reset_index(names="id"),
        lambda train: frame,
        Embedding(frame, context=frame[::-1]),
        Embedding(array, ids=list(network)),
    ):
        np.testing.assert_array_equal(values(model, split, score="dot"), expected)
    for model in (array, Embedding(array), pd.DataFrame(array)):
        with pytest.raises(InputError, match="ids="):
            values(model, split, score="dot")


def test_an_index_of_numbers_is_honoured_in_any_order():
    for frame in (pd.DataFrame(BLOCKS)[::-1], pd.DataFrame(BLOCKS).sample(frac=1, random_state=0)):
        np.testing.assert_array_equal(values(frame, score="dot"), values(BLOCKS, score="dot"))


def test_a_list_that_holds_everyone_measures_nothing(caplog):
    graph = lplib.Graph.from_edges([(u, (u + step) % 5) for u in range(5) for step in (1, 2)][:9])
    rows = lplib.evaluate(graph, "random").summary().set_index("metric").loc[["vcmpr", "hits"]]
    assert (rows.value == 1).all() and rows[["low", "high"]].isna().all(axis=None)
    assert "every method has VCMPR@10 = 1" in caplog.text


def test_agreement_among_few_vertices_is_no_certainty():
    split = lplib.Split([(0, 1), (1, 2), (3, 4), (4, 5)], [(0, 2), (3, 5)], 50)
    summary = lplib.evaluate(split, "common_neighbors", k=1).summary()
    assert (summary.value == 1).all() and (summary.low < 0.5).all()
    assert summary.low[0] == pytest.approx(binomtest(4, 4).proportion_ci().low)


def test_hits_says_how_large_its_pool_was():
    own = lplib.Split(SPLIT.train.edges, SPLIT.test.edges, negatives=[(0, 50)] * 49)
    for split, pool in ((own, 49), (SPLIT, 400 * 399 // 2 - GRAPH.edge_count)):
        assert lplib.evaluate(split).summary().query("metric == 'hits'").negatives.item() == pool


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("embed edges.csv --method netmf --out made.csv", "writes no .csv"),
        ("embed edges.csv --method propagation --out made.txt", "would lose"),
        ("embed edges.csv --method reranker --out made.npz", "no vectors"),
        ("embed edges.csv --method netmf --out parts", "not a file"),
        ("predict edges.csv --out edges.csv/lists.csv", "cannot be written"),
        ("evaluate parts --out parts/split.json", "is an input"),
        ("predict parts --out parts/times.csv", "is an input"),
    ],
)
def test_a_bad_output_is_refused_before_any_fit(folder, monkeypatch, line, cause):
    monkeypatch.setattr("lplib.predictors.fitting._train", None)
    assert re.search(cause, str(run(line).exception))


def test_an_inner_split_of_a_temporal_graph_is_temporal(tmp_path):
    times = np.random.default_rng(0).permutation(GRAPH.edge_count) * 1.5
    outer = lplib.split(replace(GRAPH, times=times))
    lplib.write_split(outer, tmp_path)
    for split in (outer, lplib.load_split(tmp_path)):
        inner = lplib.split(split.train)
        assert inner.train.times.max() < inner.test.times.min() < split.test.times.min()
        np.testing.assert_array_equal(split.whole.times, times)
