"""The reranker's parts against dense formulas and numerical gradients, and both entries."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.special import log_softmax

import lplib
from lplib.graphs import Graph, sbm
from lplib.kernels.sgd import pieces_of
from lplib.predictors.challenge import propagation
from lplib.predictors.challenge.evidence import PRECISION, Evidence
from lplib.predictors.challenge.listwise import ListRanker, thinned
from lplib.predictors.challenge.spectrum import DAMPING, Spectrum


def test_the_counts_are_their_dense_products():
    graph = sbm(3, 12, 0.5, 0.05)
    a, d = graph.adjacency.toarray(), graph.degrees
    rows = a * d**-0.25
    like = rows @ rows.T / np.outer(*[np.linalg.norm(rows, axis=1)] * 2)
    np.fill_diagonal(like, 0)
    close = a * (a @ a + 1) / np.sqrt(np.outer(d, d))
    near = like / (1 + (like[:, None] > like[:, :, None] + 1e-9).sum(axis=2) / 4) ** 1.5
    first = [a, a / d, a / d**0.5, close], [like, like / d**0.5, like**2, near]
    second = [a, a, a, close], [like, like, like**2, near]
    dense = np.stack(
        [x @ y for xs in first for ys in second for x, y in zip(xs, ys, strict=True)], 2
    )
    lists, counts, *_ = Evidence(graph, length=36, peers=36, rank=4).shortlists(np.arange(36))
    pagerank = 0.15 * np.linalg.inv(np.eye(36) - 0.85 * a / d[:, None])
    for vertex, listed in enumerate(lists):
        found = listed[listed >= 0]
        reachable = (dense[vertex].sum(axis=1) > 0) & (a[vertex] == 0) & (np.arange(36) != vertex)
        assert set(np.flatnonzero(reachable)) <= set(found)
        assert vertex not in found and not a[vertex, found].any()
        np.testing.assert_allclose(counts[vertex, listed >= 0, :16], dense[vertex, found], 1e-4)
        short = pagerank[vertex, found] - counts[vertex, listed >= 0, 16]
        assert (short >= 0).all() and (short <= PRECISION * d[found]).all()


def test_at_full_rank_the_spectrum_rebuilds_the_scaled_matrix():
    graph, everyone = sbm(3, 12, 0.5, 0.05), np.arange(36)
    entries = Spectrum(graph, 36).features(everyone, np.tile(everyone, (36, 1)))[0]
    scaled = graph.adjacency.toarray() / np.outer(graph.degrees, graph.degrees) ** DAMPING
    np.testing.assert_allclose(np.sinh(entries[..., 3]) / 200, scaled, atol=1e-4)


def test_a_thinned_list_keeps_its_sums_in_expectation():
    rng = np.random.default_rng(0)
    guesses = np.tile(rng.normal(size=300), (4000, 1))
    found = np.tile(rng.random(300) < 0.2, (4000, 1))
    kept, repeats = thinned(guesses, found, rng)
    for values in found, np.exp(guesses), np.ones(found.shape):
        assert (values[kept] * repeats).sum() == pytest.approx(values.sum(), rel=0.01)


@pytest.mark.parametrize("kind", [{}, {"directed": True}, {"bipartite": True}])
@pytest.mark.parametrize("protocol", ["exact", "published"])
def test_the_two_layers_rank_as_their_dense_rows_do(kind, protocol):
    pairs = (np.random.default_rng(0).random((500, 2)) ** 2 * 150).astype(int)
    split = lplib.split(Graph.from_edges(pairs, **kind))
    layered = lplib.fit(lplib.method("reranker", shortlist=6), split.train)

    class Dense(lplib.Scorer):
        def rows(self, vertices):
            return layered.rows(vertices)

    both = {"layered": layered, "dense": Dense(layered.vertex_count)}
    for metrics in None, "vcmpr":
        result = lplib.evaluate(split, both, k=[3, 20], protocol=protocol, metrics=metrics)
        assert not result.compare("layered", "dense").value.any()
    for k in 3, 20, 200:
        lists = [lplib.predict(split.train, model, k=k) for model in both.values()]
        pd.testing.assert_frame_equal(*lists)


def test_an_evaluation_makes_each_shortlist_once_and_a_sample_only_its_own(monkeypatch):
    split = lplib.split(sbm(10, 20, 0.4))
    model, asked = lplib.fit("reranker", split.train), []
    lists = model.upper.lists
    monkeypatch.setattr(model.upper, "lists", lambda some: asked.extend(some) or lists(some))
    lplib.evaluate(split, model)
    assert len(asked) == len(set(asked)) > 150
    asked.clear()
    lplib.evaluate(split, model, sample=20)
    assert len(asked) == 20


def test_pairs_off_the_shortlist_are_told_apart():
    split = lplib.split(lplib.load(nx.barabasi_albert_graph(1500, 3, seed=0)))
    models = {"short": lplib.method("reranker", shortlist=2), "degree": "degree"}
    short, degree = lplib.evaluate(split, models, metrics="roc_auc").summary().value
    assert short > degree - 0.02 > 0.55


def test_the_rankers_gradient_is_that_of_its_loss():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in [(4, 5), (6, 2), (3, 1)]]
    features, guesses, truth = (
        rng.normal(size=(6, 7, 3)),
        rng.normal(size=(6, 7)),
        rng.random((6, 8)),
    )
    guesses[:, 0], truth[:, 0] = -np.inf, 0
    nudges = [1e-6 * rng.normal(size=layer.shape) for layer in layers]

    def loss(sign):
        ranker = ListRanker([x + sign * d for x, d in zip(layers, nudges, strict=True)])
        chances = ranker.chances(features, guesses)[:, 1:]
        return -np.sum(truth[:, 1:] * np.log(np.c_[chances, 1 - chances.sum(axis=1)]))

    slopes = ListRanker(layers).gradients(features, guesses, truth)
    change = sum(np.sum(slope * nudge) for slope, nudge in zip(slopes, nudges, strict=True))
    assert change == pytest.approx((loss(1) - loss(-1)) / 2, rel=1e-4)


def test_an_imitation_step_descends_the_cross_entropy():
    rng = np.random.default_rng(0)
    table = rng.normal(0, 0.3, (6, 32)).astype(np.float32)
    shares, group = np.float32([-1, 0.3, 0.1, 0, -1, 0]), np.array([1, 4, 2, 3])
    nudge, before = 1e-5 * rng.normal(size=table.shape), table.astype(float)

    def loss(x):
        return (
            -log_softmax(x[1:4] @ x[0]) @ [0.75, 0.25, 0]
            + propagation.DECAY * np.sum(x[:4] ** 2) / 2
        )

    scratch = np.empty((3, 4), np.float32)
    propagation.match_group(table[0], table, pieces_of(table), group, shares, 0.01, scratch)
    change = np.sum((before - table) / 0.01 * nudge)
    assert change == pytest.approx((loss(before + nudge) - loss(before - nudge)) / 2, rel=1e-3)


def keys_and_locks():
    family, key, lock = np.nonzero(np.random.default_rng(0).random((30, 15, 15)) < 0.4)
    return Graph.from_edges(np.column_stack([30 * family + key, 30 * family + 15 + lock]))


@pytest.mark.parametrize("make", [keys_and_locks, lambda: sbm(45, 20, 0.4)])
def test_both_entries_match_whichever_heuristic_suits_the_graph(make):
    methods = ["adamic_adar", "l3", "reranker", "propagation"]
    summary = lplib.evaluate(lplib.split(make()), methods).summary()
    means = summary.query("metric == 'vcmpr'").value.to_numpy()
    assert means[2:].min() > 0.95 * means[:2].max()


def test_the_reranker_is_sensible_on_thirty_vertices():
    club = lplib.load(nx.Graph(nx.karate_club_graph().edges))
    runs = [
        lplib.evaluate(lplib.split(club, seed=seed), ["reranker", "resource_allocation"], k=3)
        for seed in range(10)
    ]
    ours, plain = np.mean([run.summary().query("metric == 'vcmpr'").value for run in runs], axis=0)
    assert ours > plain - 0.02


@pytest.mark.parametrize("edges", [[(0, 1)], [(0, 1), (1, 2), (0, 2)], [(0, 1), (2, 3)]])
@pytest.mark.parametrize("name", ["reranker", "propagation"])
def test_a_graph_with_nothing_to_learn_from_still_gets_lists(name, edges):
    graph = Graph.from_edges(edges, 4)
    assert len(lplib.predict(graph, name)) == 12 - 2 * len(edges)


@pytest.mark.parametrize("name", ["reranker", "ease", "rp3beta", "graph_filter"])
def test_a_graph_with_no_edges_gets_lists_or_a_clear_refusal(name):
    try:
        assert len(lplib.predict(Graph.from_edges([], 4), name)) == 12
    except lplib.errors.InputError as error:
        assert "edge" in str(error)


def test_the_written_vectors_score_as_the_fitted_ones(tmp_path):
    split = lplib.split(sbm(10, 20, 0.4))
    fitted = lplib.fit("propagation", split.train)
    lplib.write_embedding(fitted, split.train, tmp_path / "vectors.npz")
    both = {"fitted": fitted, "read": lplib.read_embedding(tmp_path / "vectors.npz", split.train)}
    assert fitted.vectors.dtype == np.float32 and set(fitted.weights) == {-1, 1}
    assert not lplib.evaluate(split, both, score="dot").compare("fitted", "read").value.any()
