"""Walks against their exact law, and the kernels' steps against numerical gradients."""

import networkx as nx
import numpy as np
import pytest
from scipy.special import log_expit
from scipy.stats import chisquare

import lplib
from lplib.graphs import Graph, sbm
from lplib.kernels import sgd
from lplib.kernels.sgd import NOISE_GAP, pieces_of
from lplib.predictors.walks.embeddings import weisfeiler_lehman
from lplib.predictors.walks.hoprec import rank_hops
from lplib.predictors.walks.sampling import Urn, random_walks, thin
from lplib.predictors.walks.skipgram import SkipGram

KITE = Graph.from_edges([(0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (2, 3), (4, 5)], 7)
RATE = np.float32([1e-3])


@pytest.mark.parametrize(("p", "q"), [(1, 1), (0.5, 2), (4, 0.25), (0.05, 1)])
def test_steps_follow_the_exact_transition_law(p, q):
    walks = random_walks(KITE, np.zeros(40_000, int), 6, p=p, q=q, seed=1)
    triples = np.lib.stride_tricks.sliding_window_view(walks, 3, axis=1).reshape(-1, 3)
    linked = KITE.adjacency.toarray() > 0
    for before, here in np.argwhere(linked & (KITE.degrees > 1)):
        after = triples[(triples[:, 0] == before) & (triples[:, 1] == here), 2]
        weights = np.where(np.arange(7) == before, 1 / p, np.where(linked[before], 1, 1 / q))
        counts, weights = np.bincount(after, minlength=7)[linked[here]], weights[linked[here]]
        assert counts.sum() == len(after)
        assert chisquare(counts, weights / weights.sum() * len(after)).pvalue > 1e-4


def test_an_isolated_vertex_stays_put():
    assert random_walks(KITE, [6], 4).tolist() == [[6, 6, 6, 6]]


def test_draws_and_thinning_follow_their_chances():
    rng, weights = np.random.default_rng(0), np.array([0, 1, 2, 5.0])
    shares = np.bincount(Urn(weights).draw(100_000, rng)) / 100_000
    np.testing.assert_allclose(shares, weights / 8, atol=0.01)
    kept = thin(np.tile(np.int32([0, 1, 2, 3]), (50_000, 1)), weights / 5, rng)
    np.testing.assert_allclose((kept >= 0).mean(axis=0), weights / 5, atol=0.01)


def numerical_gradient(objective, table):
    table, gradient = table.astype(float), np.zeros(table.shape)
    for index in np.ndindex(table.shape):
        nudge = np.zeros(table.shape)
        nudge[index] = 1e-5
        gradient[index] = (objective(table + nudge) - objective(table - nudge)) / 2e-5
    return gradient


def test_a_skipgram_step_climbs_its_objective(monkeypatch):
    rng = np.random.default_rng(0)
    model = SkipGram(KITE, 40, KITE.degrees, 2, rng, balance=3)
    model.table[:, :40] = rng.normal(0, 0.3, (14, 40))
    noise = np.repeat(np.int32([4, 5, 5]), NOISE_GAP)
    monkeypatch.setattr(model.urn, "draw", lambda count, rng: noise)

    def objective(table):
        x, near, far = table[0], table[[7 + 1, 7 + 2]], table[[7 + 4, 7 + 5]]
        fit = log_expit(near @ x).sum() + 3 * log_expit(-far @ x).sum()
        return fit - 0.05 * (8 * x @ x + (near**2).sum() + 3 * (far**2).sum())

    before = model.table.copy()
    model.train(np.int32([[-1, 0, -1]]), np.int32([[1, 0, 2]]), [-1, 1], RATE, rng, decay=0.1)
    expected = numerical_gradient(objective, before)
    np.testing.assert_allclose((model.table - before) / RATE, expected, atol=5e-3)


@pytest.mark.parametrize("rounds", [1, 3])
def test_hoprec_steps_climb_their_objective(rounds):
    rng = np.random.default_rng(5)
    table = rng.normal(0, 0.25, (24, 32)).astype(np.float32)
    paths = np.int32([rng.permutation(14)[:10] for _ in range(3)])  # a team of two, and one more
    noise = np.int32(rng.integers(14, 24, size=(2, 5, 4 + rounds)))
    expected, spared = np.zeros(table.shape), 0
    for walk, hop, extra in np.ndindex(3, 5, rounds):
        start, reached, weight = paths[walk, 0], paths[walk, 2 * hop + 1], 1 / (hop + 1)
        others = noise[walk // 2, :, hop + extra]
        inside = others[(table[reached] - table[others]) @ table[start] <= weight]
        spared += 5 - len(inside)

        def objective(x, start=start, reached=reached, inside=inside):
            fit = log_expit((x[reached] - x[inside]) @ x[start]).sum()
            sizes = len(inside) * x[reached] @ x[reached] + (x[inside] ** 2).sum()
            return fit - (0.0025 * sizes + 0.025 * len(inside) * x[start] @ x[start]) / 2

        gradient = weight * numerical_gradient(objective, table)
        gradient[start] /= max(len(inside), 1)
        expected += gradient
    before, rates = table.copy(), np.repeat(RATE / 10, 3)
    rank_hops(table, pieces_of(table), paths, noise, rates, 2)
    assert 0 < spared < 75 * rounds
    # A longer step bends away from the gradient, and a shorter one is lost in float32's rounding.
    np.testing.assert_allclose((table - before) / rates[0], expected, rtol=0.01, atol=5e-3)


def test_hoprec_refuses_coordinates_that_its_integers_cannot_hold(monkeypatch):
    monkeypatch.setattr(sgd, "new_table", lambda *_: np.full((7, 32), 20, np.float32))
    with pytest.raises(lplib.InputError, match="diverged"):
        lplib.fit(lplib.method("hoprec", dim=32, samples=1), KITE)


def test_weisfeiler_lehman_labels_group_the_vertices_as_networkx_does():
    graph = Graph.from_edges(list(nx.random_labeled_tree(200, seed=0).edges))
    network = graph.to_networkx()
    nx.set_node_attributes(network, {v: f"{d:03}" for v, d in network.degree}, "degree")
    hashes = nx.weisfeiler_lehman_subgraph_hashes(network, node_attr="degree", iterations=2)
    theirs = [graph.degrees, *np.array([hashes[vertex] for vertex in range(200)]).T]
    labels = weisfeiler_lehman(graph, 2)
    for ours, other in zip(labels, theirs, strict=True):
        np.testing.assert_array_equal(ours[:, None] == ours, other[:, None] == other)
    assert len(np.unique(labels)) == sum(len(np.unique(row)) for row in labels)


@pytest.mark.parametrize("name", ["deepwalk", "walklets", "role2vec", "hpe", "hoprec"])
def test_each_method_finds_planted_blocks(name):
    summary = lplib.evaluate(lplib.split(sbm(20, 20, 0.5)), name).summary()
    assert summary.query("metric == 'roc_auc'").value.item() > 0.9


@pytest.mark.parametrize("options", [{"p": 0}, {"window": 0}, {"rate": -1}, {"length": 1}])
def test_a_senseless_setting_is_refused(options):
    with pytest.raises(lplib.InputError):
        lplib.method("node2vec", **options)(KITE)
