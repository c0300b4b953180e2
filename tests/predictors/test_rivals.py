"""EASE, RP3β and the graph filter against dense formulas, on every kind of graph."""

import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebfit, chebval
from sklearn.linear_model import Ridge

import lplib
from lplib.errors import InputError

KINDS = [
    ({}, (40, 40)),
    ({"directed": True}, (40, 40)),
    ({"bipartite": True}, (30, 50)),
    ({"bipartite": True}, (50, 30)),
]


def random_graph(kind, sizes, edges=150):
    graph = lplib.Graph.from_edges(
        np.random.default_rng(0).integers(sizes, size=(edges, 2)), **kind
    )
    links = graph.biadjacency.toarray()
    return graph, links, np.maximum(links.sum(axis=1), 1)[:, None], np.maximum(links.sum(axis=0), 1)


def scores_of(name, graph, **options):
    rows = lplib.fit(lplib.method(name, **options), graph).rows(np.arange(len(graph.source_ids)))
    return (rows.toarray() if hasattr(rows, "toarray") else rows)[:, graph.first_target :]


@pytest.mark.parametrize(("kind", "sizes"), KINDS)
def test_ease_is_a_ridge_regression_of_each_column_on_the_others(kind, sizes):
    graph, links, out_degrees, _ = random_graph(kind, sizes)
    x = links / out_degrees**0.25
    ridge, expected = Ridge(2 * np.sum(x**2) / x.any(axis=0).sum(), fit_intercept=False), []
    for column in range(x.shape[1]):
        others = np.delete(x, column, axis=1)
        expected.append(ridge.fit(others, x[:, column]).predict(others))
    expected = np.transpose(expected) + (np.array(expected) if not kind else 0)
    np.testing.assert_allclose(scores_of("ease", graph, penalty=2), expected, atol=1e-5)


def test_on_a_large_sparse_graph_eases_polynomial_gives_the_inverse(monkeypatch):
    graph, links, *_ = random_graph({"directed": True}, (1200, 1200), edges=3000)
    monkeypatch.delattr("lplib.predictors.challenge.rivals.spotrf")
    p = np.linalg.inv(links.T @ links + 4 * links.sum() / links.any(axis=0).sum() * np.eye(1200))
    expected = links - links @ p / np.diag(p)
    np.testing.assert_allclose(scores_of("ease", graph, damping=0), expected, atol=1e-5)


@pytest.mark.parametrize(("kind", "sizes"), KINDS)
def test_rp3beta_orders_as_three_steps_of_a_walk_do(kind, sizes):
    graph, links, out_degrees, in_degrees = random_graph(kind, sizes)
    forth, back = (links / out_degrees) ** 0.5, (links / in_degrees).T ** 0.5
    expected = forth @ back @ forth / in_degrees**0.3
    found = scores_of("rp3beta", graph, alpha=0.5, beta=0.3)
    np.testing.assert_allclose(found / out_degrees**0.5, expected, rtol=1e-6)


@pytest.mark.parametrize(("kind", "sizes"), KINDS)
def test_the_filter_scales_each_singular_vector_by_its_response(kind, sizes):
    graph, links, out_degrees, in_degrees = random_graph(kind, sizes)
    normalised = links / np.sqrt(out_degrees * in_degrees)
    squares, vectors = np.linalg.eigh(normalised.T @ normalised)
    # Order 2 has the heights 1, ½ and 0, at the three zeros of T₃.
    response = chebval(1 - 2 * squares, chebfit([-(0.75**0.5), 0, 0.75**0.5], [1, 0.5, 0], 2))
    response[-3:] += 0.3
    expected = links / in_degrees**0.4 @ (vectors * response) @ vectors.T * in_degrees**0.4
    found = scores_of("graph_filter", graph, order=2, rank=3, alpha=0.3)
    np.testing.assert_allclose(found, expected, atol=6e-3)  # the vectors are found at random


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("ease", {"penalty": 0}),
        ("ease", {"damping": np.nan}),
        ("rp3beta", {"alpha": 1000}),
        ("graph_filter", {"flatness": -1}),
        ("graph_filter", {"order": 0}),
    ],
)
def test_a_senseless_setting_is_refused_by_name(name, option):
    with pytest.raises(InputError, match=next(iter(option))):
        lplib.fit(lplib.method(name, **option), random_graph(*KINDS[0])[0])
