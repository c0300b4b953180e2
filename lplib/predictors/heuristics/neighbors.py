"""Predictors that count short paths. A is the training adjacency matrix, d its degrees."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.predictors.contract import Scorer
from lplib.predictors.heuristics.paths import Paths, longer_paths


def common_neighbors(graph: Graph, *, seed: int = 0) -> Scorer:
    """The number of common neighbours."""
    return Paths(graph, np.ones(graph.vertex_count))


def adamic_adar(graph: Graph, *, seed: int = 0) -> Scorer:
    """Σ 1 / ln d(z) over common neighbours z. A leaf, which only joins a vertex to itself, is 0."""
    return Paths(graph, (graph.degrees > 1) / np.log(np.maximum(graph.degrees, 2)))


def resource_allocation(graph: Graph, *, seed: int = 0) -> Scorer:
    """Σ 1 / d(z) over common neighbours z."""
    return Paths(graph, 1 / np.maximum(graph.degrees, 1))


def jaccard(graph: Graph, *, seed: int = 0) -> Scorer:
    """The neighbours that two vertices share, as a part of all that either has."""
    return _Jaccard(graph, np.ones(graph.vertex_count))


def l3(graph: Graph, *, seed: int = 0) -> Scorer:
    """Σ 1 / √(d(y) d(z)) over walks i, y, z, j of length three (Kovács et al. 2019)."""
    return longer_paths(graph, 1 / np.sqrt(np.maximum(graph.degrees, 1)))


class _Jaccard(Paths):
    def rows(self, vertices: IntArray) -> csr_array:
        rows = super().rows(vertices)
        totals = np.repeat(self.degrees[vertices], np.diff(rows.indptr))
        rows.data /= totals + self.degrees[rows.indices] - rows.data
        return rows

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        shared = super().pairs(sources, targets)
        return shared / np.maximum(self.degrees[sources] + self.degrees[targets] - shared, 1)
