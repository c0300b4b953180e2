import gzip
import io
import pickle
import threading
import zipfile
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

import lplib
from lplib.graphs import datasets, statistics
from lplib.graphs.downloads import RETRIES, Source

EDGES = b"5 7\n7 9\n9 5\n9 11\n"


@pytest.mark.parametrize(
    ("name", "vertices", "edges", "triangles", "clustering"),
    [
        ("blogcatalog", 10_312, 333_983, 5_608_664, 0.463),
        ("amazon", 334_863, 925_872, 667_129, 0.397),
        ("dblp", 317_080, 1_049_866, 2_224_385, 0.632),
        ("ogbl-ddi", 4_267, 1_334_889, 273_582_603, 0.639),
        ("bioplex", 10_961, 56_553, 29_305, 0.095),
        ("hi-ii-14", 4_298, 13_350, 6_621, 0.052),
        ("cora", 2_708, 5_278, 1_630, 0.241),
        ("citeseer", 3_327, 4_552, 1_167, 0.1415),
        ("pubmed", 19_717, 44_324, 12_520, 0.060),
        ("ca-hepph", 12_008, 118_489, 3_358_499, 0.6115),
        ("usair", 332, 2_126, 12_181, 0.6252),
        ("netscience", 1_461, 2_742, 3_764, 0.6937),
        ("polblogs", 1_222, 16_714, 101_043, 0.3203),
        ("yeast", 2_375, 11_693, 60_689, 0.3057),
        ("celegans", 297, 2_148, 3_241, 0.2924),
        ("power", 4_941, 6_594, 651, 0.0801),
        ("router", 5_022, 6_258, 803, 0.0116),
        ("ecoli", 1_805, 14_660, 224_963, 0.5155),
    ],
)
def test_real_graphs_have_their_known_statistics(
    real_graph, name, vertices, edges, triangles, clustering
):
    found = statistics(real_graph(name))
    assert (found["vertices"], found["edges"], found["triangles"]) == (vertices, edges, triangles)
    assert found["mean_clustering"] == pytest.approx(clustering, abs=5e-4)


@pytest.mark.parametrize(
    ("name", "users", "items", "train", "validation", "test"),
    [
        ("gowalla", 29_858, 40_981, 719_081, 91_047, 217_242),
        ("lastfm", 1_885, 17_388, 64_315, 9_143, 18_321),
    ],
)
def test_bipartite_graphs_keep_their_sides_and_their_official_split(
    real_graph, name, users, items, train, validation, test
):
    graph = real_graph(name)
    assert (graph.first_target, graph.vertex_count) == (users, users + items)
    split = lplib.split(graph)
    assert (split.train.edge_count, split.test.edge_count) == (train + validation, test)


def test_wiki_vote_keeps_its_directions(real_graph):
    graph = real_graph("wiki-vote")
    assert (graph.kind, graph.vertex_count, graph.edge_count) == ("directed", 7_115, 103_689)
    assert graph.arcs.multiply(graph.arcs.T).nnz == 5_854


def test_collab_2019_trains_on_2018(real_graph):
    split = lplib.split(real_graph("collab-2019"))
    assert (split.train.vertex_count, split.train.edge_count) == (31_837, 60_084)
    assert split.test.edge_count - split.unseen.edge_count == 12_100


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Point a dataset at a server on loopback, with an empty cache."""
    replies, failures = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, length = replies[self.path]
            self.send_response(failures.pop() if failures else 200 if body else 404)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("LPLIB_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))

    def offer(name, file, body, contents, length=None, fail_first=()):
        replies.update({f"/{file}{member}": (data, len(data)) for member, data in contents.items()})
        replies[f"/{file}"] = body, length or len(body)
        failures[:] = fail_first
        url = f"http://127.0.0.1:{server.server_port}/{file}"
        hashes = {member: sha256(data).hexdigest() for member, data in contents.items()}
        monkeypatch.setitem(datasets.SOURCES, name, Source(name, url, hashes))
        return url

    yield offer
    server.shutdown()
    server.server_close()


def test_a_dataset_is_downloaded_once(serve):
    serve("bioplex", "edges.txt", EDGES, {"edges.txt": EDGES})
    assert not datasets.is_available("bioplex")
    assert lplib.load("bioplex").ids.tolist() == ["5", "7", "9", "11"]
    serve("bioplex", "edges.txt", b"", {"edges.txt": EDGES})
    assert lplib.load("bioplex").edge_count == 4


def test_a_download_outlasts_a_passing_failure(serve):
    serve("bioplex", "edges.txt", EDGES, {"edges.txt": EDGES}, fail_first=[503] * RETRIES)
    assert lplib.load("bioplex").edge_count == 4


def test_a_lasting_failure_names_its_status(serve):
    serve("bioplex", "edges.txt", EDGES, {"edges.txt": EDGES}, fail_first=[503] * (RETRIES + 1))
    with pytest.raises(lplib.InputError, match="503 Service Unavailable"):
        lplib.load("bioplex")


def test_a_folder_gives_each_of_its_files_and_names_the_one_that_is_missing(serve):
    lists = {"train.txt": b"0 0 1\n1 1\n", "valid.txt": b"1 2\n", "test.txt": b"0 2\n"}
    url = serve("lastfm", "lastfm/", b"", lists | {"test.txt": b""})
    with pytest.raises(lplib.InputError, match=rf"{url}test.txt \(the server answered 404"):
        lplib.load("lastfm")
    assert not datasets.is_available("lastfm")
    serve("lastfm", "lastfm/", b"", lists)
    split = lplib.split(lplib.load("lastfm"))
    assert split.train.edges.tolist() == [[0, 2], [0, 3], [1, 3], [1, 4]]
    assert split.test.edges.tolist() == [[0, 4]]


@pytest.mark.parametrize(("body", "length"), [(b"", 0), (EDGES[:8], len(EDGES)), (b"1 2\n", 4)])
def test_a_missing_cut_or_wrong_download_is_not_kept(serve, tmp_path, body, length):
    url = serve("bioplex", "edges.txt", body, {"edges.txt": EDGES}, length)
    with pytest.raises(lplib.InputError) as error:
        lplib.load("bioplex")
    assert url in str(error.value)
    assert str(tmp_path / "bioplex" / "edges.txt") in str(error.value)
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_a_damaged_file_in_the_cache_is_neither_used_nor_deleted(serve, tmp_path):
    serve("bioplex", "edges.txt", EDGES, {"edges.txt": EDGES})
    (tmp_path / "bioplex").mkdir()
    (tmp_path / "bioplex" / "edges.txt").write_bytes(EDGES[:8])
    with pytest.raises(lplib.InputError, match="damaged"):
        lplib.load("bioplex")
    assert (tmp_path / "bioplex" / "edges.txt").read_bytes() == EDGES[:8]


def torch_file(content):
    return b"".join(pickle.dumps(part, protocol=2) for part in (1, 1001, {}, content))


def collab_archive(serve, test, tamper=False):
    contents = {
        "raw/edge.csv.gz": gzip.compress(b"1,0\n1,2\n0,1\n"),
        "raw/num-node-list.csv.gz": gzip.compress(b"6\n"),
        "split/time/valid.pt": torch_file({"edge": np.array([[2, 3]])}),
        "split/time/test.pt": torch_file(test),
    }
    assert contents.keys() == datasets.SOURCES["ogbl-collab"].hashes.keys()
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as members:
        for member, data in contents.items():
            members.writestr(f"collab/{member}", data + b"!" * tamper)
    serve("ogbl-collab", "collab.zip", archive.getvalue(), contents)


def test_an_ogb_archive_gives_its_official_split(serve):
    collab_archive(
        serve, {"edge": np.array([[3, 1], [0, 1], [3, 0]]), "edge_neg": np.array([[4, 5]])}
    )
    split = lplib.split(lplib.load("ogbl-collab"))
    assert split.train.edges.tolist() == [[0, 1], [1, 2], [2, 3]]
    assert split.unseen.edges.tolist() == [[0, 3], [1, 3]]
    assert split.credits.tolist() == [1, 0, 0, 2, 0, 0]
    assert split.negatives.tolist() == [[4, 5]]


def test_an_archive_with_other_contents_is_not_unpacked(serve, tmp_path):
    collab_archive(serve, {}, tamper=True)
    with pytest.raises(lplib.InputError, match="hash of raw/edge.csv.gz"):
        lplib.load("ogbl-collab")
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_pickles_may_hold_only_data(serve):
    collab_archive(serve, {"edge": print})
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        lplib.load("ogbl-collab")


@pytest.mark.parametrize(("name", "words", "empty"), [("cora", 1_433, 0), ("citeseer", 3_703, 15)])
def test_each_paper_gets_its_own_words(real_graph, name, words, empty):
    graph, source = real_graph(name), datasets.SOURCES[name]
    if not all(source.path(file).exists() for file in source.hashes):
        pytest.skip(f"{name}'s features are not in LPLIB_DATA")
    rows = datasets.features(name)
    assert rows.shape == (graph.vertex_count, words)
    assert np.count_nonzero(rows.sum(axis=1) == 0) == empty
    # The last thousand rows are stored shuffled. In order, linked papers share far more words.
    first, second = graph.edges[graph.edges.min(axis=1) >= graph.vertex_count - 1000].T
    strangers = np.random.default_rng(0).permutation(second)
    assert (rows[first] * rows[second]).sum() > 2 * (rows[first] * rows[strangers]).sum()


def test_a_graph_loads_without_its_features(serve, monkeypatch):
    lists = pickle.dumps({0: [1], 1: [0, 2]}, protocol=2)
    url = serve("cora", "ind.cora.graph", lists, {"ind.cora.graph": lists})
    hashes = datasets.SOURCES["cora"].hashes
    hashes |= {f"ind.cora.{end}": "0" * 64 for end in ("allx", "tx", "test.index")}
    folder = url.removesuffix("ind.cora.graph")
    monkeypatch.setitem(datasets.SOURCES, "cora", Source("cora", folder, hashes))
    assert lplib.load("cora").edge_count == 2
    assert datasets.is_available("cora")


def test_features_names_the_datasets_that_have_them():
    with pytest.raises(lplib.InputError, match="cora, citeseer"):
        datasets.features("amazon")


def test_an_unknown_option_is_refused_for_a_dataset_as_for_a_file():
    with pytest.raises(lplib.InputError, match="Unknown option 'seed'"):
        lplib.load("sbm", seed=1)
