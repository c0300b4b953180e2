import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

import lplib
from lplib.graphs import Graph, sbm
from lplib.predictors import contract

GRAPH = sbm(3, 15, 0.4, 0.03)
ADJACENCY = GRAPH.adjacency.toarray()


def scores(method, graph=GRAPH):
    return lplib.fit(method, graph).rows(np.arange(graph.vertex_count)).toarray()


@pytest.mark.parametrize(
    ("name", "oracle"),
    [
        ("adamic_adar", nx.adamic_adar_index),
        ("resource_allocation", nx.resource_allocation_index),
        ("jaccard", nx.jaccard_coefficient),
        ("degree", nx.preferential_attachment),
    ],
)
def test_heuristics_equal_networkx(name, oracle):
    sources, targets, expected = map(np.array, zip(*oracle(GRAPH.to_networkx()), strict=True))
    np.testing.assert_allclose(lplib.fit(name, GRAPH).pairs(sources, targets), expected, rtol=1e-9)


def test_path_counts_equal_their_matrix_formulas():
    halved = ADJACENCY / np.sqrt(GRAPH.degrees)
    np.testing.assert_array_equal(scores("common_neighbors"), ADJACENCY @ ADJACENCY)
    np.testing.assert_allclose(scores("l3"), halved @ halved @ ADJACENCY, rtol=1e-9)


@pytest.mark.parametrize(("inside", "sweeps"), [(0.02, False), (0.3, True)])
@pytest.mark.parametrize("kind", [{}, {"bipartite": True}, {"directed": True}])
def test_short_and_full_rows_of_l3_and_rp3beta_equal_their_formulas(inside, sweeps, kind):
    graph = Graph.from_edges(sbm(2, 251, inside, inside / 10).edges, **kind)
    vertices = np.random.default_rng(0).integers(len(graph.source_ids), size=37)
    halved = graph.adjacency.toarray() / np.sqrt(np.maximum(graph.degrees, 1))
    fitted = lplib.fit("l3", graph)
    assert fitted.sweeps == sweeps
    expected = halved[vertices] @ halved @ graph.adjacency
    np.testing.assert_allclose(fitted.rows(vertices).toarray(), expected, rtol=1e-9)

    table = graph.biadjacency.toarray()
    rows, columns = (np.maximum(table.sum(axis=axis), 1) for axis in (1, 0))
    expected = (table[vertices] / columns**0.75) @ (table.T / rows**0.75) @ table / columns**0.25
    found = csr_array(lplib.fit("rp3beta", graph).rows(vertices)).toarray()
    np.testing.assert_allclose(found[:, graph.first_target :], expected, rtol=1e-9)


def test_two_hundred_common_neighbours_score_two_hundred():
    graph = Graph.from_edges([(end, middle) for end in (0, 1) for middle in range(2, 202)])
    assert scores("common_neighbors", graph)[0, 1] == 200


def test_sums_that_are_equal_on_paper_tie():
    # Vertex 0 reaches 1 through ten vertices of degree 10, and 2 through two of degree 2.
    edges = [(end, middle) for middle in range(3, 13) for end in (0, 1, *range(20, 28))]
    edges += [(end, middle) for middle in (13, 14) for end in (0, 2)]
    row = scores("resource_allocation", Graph.from_edges(edges))[0]
    assert row[1] == row[2] == 1


@pytest.mark.parametrize("tolerance", [1, 0.05, 1e-6])
def test_ppr_is_within_its_stated_tolerance_below_the_exact_value(tolerance):
    walk = ADJACENCY / GRAPH.degrees[:, None]
    exact = 0.15 * np.linalg.inv(np.eye(45) - 0.85 * walk)
    error = exact - scores(lplib.method("ppr", tolerance=tolerance))
    assert error.min() > -1e-9
    assert (error <= np.outer(tolerance / (ADJACENCY @ GRAPH.degrees), GRAPH.degrees) + 1e-9).all()
    oracle = nx.pagerank(GRAPH.to_networkx(), personalization={7: 1}, tol=1e-12, max_iter=500)
    np.testing.assert_allclose(exact[7], list(oracle.values()), atol=1e-9)


@pytest.mark.parametrize("name", ["adamic_adar", "l3", "ppr"])
def test_results_do_not_depend_on_the_size_of_blocks(name, monkeypatch):
    split = lplib.split(GRAPH)
    whole = lplib.evaluate(split, name).summary()
    monkeypatch.setattr(contract, "BLOCK_ENTRIES", 100)
    assert lplib.evaluate(split, name).summary().equals(whole)


def test_random_is_at_chance():
    summary = lplib.evaluate(lplib.split(sbm(20, 30)), "random").summary().set_index("metric")
    assert summary.low["roc_auc"] < 0.5 < summary.high["roc_auc"]
