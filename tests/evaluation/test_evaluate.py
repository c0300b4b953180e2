import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.sparse import csr_array

import lplib
from lplib.graphs import sbm

GRAPH = sbm(6, 20, 0.4, 0.01)
SPLIT = lplib.split(GRAPH)
VECTORS = np.random.default_rng(0).standard_normal((120, 4))


@pytest.mark.parametrize(
    ("name", "ks", "as_coded", "as_defined"),
    [
        ("blogcatalog", [10, 50], [0.263, 0.300], [0.185, 0.305]),
        ("amazon", [10, 20], [0.518, 0.596], [0.535, 0.602]),
        ("dblp", [10, 20], [0.714, 0.760], [0.712, 0.754]),
        ("ogbl-ddi", [10, 50], [0.781, 0.824], [0.692, 0.671]),
        ("bioplex", [10, 50], [0.097, 0.184], [0.103, 0.183]),
        ("hi-ii-14", [10, 50], [0.038, 0.104], [0.037, 0.085]),
    ],
)
def test_adamic_adar_matches_an_independent_run(real_graph, name, ks, as_coded, as_defined):
    split = lplib.split(real_graph(name))
    for protocol, expected in (("published", as_coded), ("exact", as_defined)):
        summary = lplib.evaluate(split, "adamic_adar", ks, protocol=protocol).summary()
        assert summary.query("metric == 'vcmpr'").value.tolist() == pytest.approx(
            expected, abs=0.015
        )


def test_the_summary_is_the_weighted_mean_of_the_vertices_and_says_how_it_was_made():
    result = lplib.evaluate(SPLIT, "jaccard", k=5, protocol="published")
    row, vertices = result.summary().iloc[0], result.per_vertex().query("metric == 'vcmpr'")
    assert list(row.index[:6]) == ["method", "metric", "k", "value", "low", "high"]
    assert row.value == pytest.approx(np.average(vertices.value, weights=vertices.test_degree))
    assert row.iloc[6:12].tolist() == [
        "sbm",
        "published",
        "test",
        "own",
        SPLIT.description,
        len(vertices),
    ]


def test_where_no_edge_counts_twice_a_comparison_is_a_paired_t_interval():
    split = lplib.Split(SPLIT.train.edges, SPLIT.test.edges, directed=True)
    result = lplib.evaluate(split, ["adamic_adar", "degree"])
    values = result.per_vertex().query("metric == 'vcmpr'").groupby("method").value
    expected = stats.ttest_rel(values.get_group("adamic_adar"), values.get_group("degree"))
    row = result.compare("adamic_adar", "degree").iloc[0]
    assert (row.low, row.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_a_method_does_not_differ_from_itself_in_any_metric():
    result = lplib.evaluate(SPLIT, {"one": "l3", "other": "l3"})
    assert (result.compare("one", "other")[["value", "low", "high"]] == 0).all(axis=None)


def test_degree_bins_average_to_the_whole():
    result = lplib.evaluate(SPLIT, "adamic_adar")
    bins = result.by_degree()
    assert np.average(bins.value, weights=bins.vertices) == pytest.approx(result.summary().value[0])


def test_an_estimator_gets_a_copy_of_the_training_graph_and_nothing_else():
    class Model:
        def fit(self, network):
            self.edges = sorted(network.edges)
            network.add_edge(0, 0)

        def get_embedding(self):
            return VECTORS

    summary = lplib.evaluate(SPLIT, model := Model()).summary()
    assert model.edges == list(map(tuple, SPLIT.train.edges))
    assert summary.value.equals(lplib.evaluate(SPLIT, VECTORS, score="hadamard").summary().value)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((GRAPH, VECTORS), {"score": "dot"}, "lplib split GRAPH"),
        ((SPLIT, VECTORS), {}, "--score"),
        ((SPLIT, VECTORS[:-1]), {"score": "dot"}, "119 rows"),
        ((SPLIT, np.where(VECTORS > 2, np.nan, 0)), {"score": "dot"}, "NaN"),
        ((SPLIT, "adamic-adar"), {}, "adamic_adar"),
        ((SPLIT, []), {}, "at least one method"),
        ((SPLIT, lambda u, v: u), {}, "PairScorer"),
        ((SPLIT,), {"k": 0}, "whole number"),
        ((SPLIT,), {"k": 2.5}, "whole number"),
        ((SPLIT,), {"k": "degree", "metrics": "hits"}, "a number"),
        ((SPLIT,), {"sample": 0}, "whole number"),
        ((SPLIT,), {"protocol": "paper"}, "published"),
        ((lplib.Split(GRAPH.edges, GRAPH.edges[:9]),), {}, "Every test edge"),
    ],
)
def test_mistakes_are_named(arguments, options, message):
    with pytest.raises(lplib.InputError, match=message):
        lplib.evaluate(*arguments, **options)


@pytest.mark.parametrize("method", ["common_neighbors", "degree", "random", "ppr"])
@pytest.mark.parametrize("k", [3, 900])
def test_predictions_equal_sorting_every_list(method, k):
    graph = sbm(40, 20, 0.2, 0.0005)
    vertices = np.arange(0, 800, 37)
    rows = lplib.fit(method, graph).rows(vertices)
    rows = rows if isinstance(rows, np.ndarray) else rows.toarray()
    lists = lplib.predict(graph, method, k, vertices=vertices).groupby("source")
    for vertex, row in zip(vertices, rows, strict=True):
        known = {vertex, *graph.adjacency[[vertex]].indices}
        expected = [other for other in np.lexsort((-graph.degrees, -row)) if other not in known][:k]
        found = lists.get_group(str(vertex))
        assert found.target.astype(int).tolist() == expected
        assert found.score.tolist() == row[expected].tolist()


def test_exports_keep_text_as_text():
    table = pd.DataFrame({"id": ["=1+1", "@a", "-5", "$x_1$ & <b>"], "value": [-1.5, np.nan, 0, 1]})
    assert lplib.export(table, "csv").splitlines()[1:4] == ["'=1+1,-1.5", "'@a,", "-5,0.0"]
    assert json.loads(lplib.export(table, "json"))[1] == {"id": "@a", "value": None}
    assert r"\$x\_1\$ \& \textless{}b\textgreater{} & 1.0000" in lplib.export(table, "latex")


@pytest.mark.parametrize("seeds", [1, 2])
def test_both_protocols_at_once_equal_each_alone(seeds):
    options = {"methods": ["ppr", "jaccard"], "k": [5, "degree"], "seeds": seeds}
    both = lplib.evaluate(GRAPH, protocol=["exact", "published"], **options)
    for name in ("exact", "published"):
        alone = lplib.evaluate(GRAPH, protocol=name, **options)
        pd.testing.assert_frame_equal(both[name].summary(), alone.summary())


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("kind", [{}, {"directed": True}, {"bipartite": True}])
def test_each_row_is_computed_once_and_gives_the_pair_metrics_too(kind, form):
    split = lplib.split(lplib.Graph.from_edges(GRAPH.edges, **kind))
    count, asked = split.train.vertex_count, []
    scores = np.random.default_rng(0).integers(-1, 3, (count, count))

    class Rows(lplib.Scorer):
        def rows(self, vertices):
            asked.extend(vertices)
            return form(scores[vertices])

    together = lplib.evaluate(split, Rows(count)).summary()
    assert len(asked) == len(set(asked))
    apart = lplib.evaluate(split, Rows(count), metrics=["roc_auc", "pr_auc", "hits"]).summary()
    pd.testing.assert_frame_equal(together.tail(3).reset_index(drop=True), apart)
