"""Weighted counts of short paths, from a sparse accumulator."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.sparse import as_matrix, empty_rows, parts, sum_common, sum_paths
from lplib.predictors.contract import Scorer


class Paths(Scorer):
    """A W A for a diagonal W: paths of length two, each weighted by its middle vertex."""

    symmetric = tidy = True

    def __init__(self, graph: Graph, weights: FloatArray) -> None:
        super().__init__(graph.vertex_count)
        self.adjacency, self.degrees, self.weights = graph.adjacency, graph.degrees, weights
        self.sizes = np.minimum(graph.adjacency @ graph.degrees, self.vertex_count).astype(int)

    def row_sizes(self, vertices: IntArray) -> IntArray:
        return self.sizes[vertices]

    def rows(self, vertices: IntArray) -> csr_array:
        out = empty_rows(self.sizes[vertices])
        sources = np.asarray(vertices, int) % self.vertex_count
        sum_paths(parts(self.adjacency), self.weights, sources, out)
        return as_matrix(out, self.vertex_count)

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        # From the end of higher degree, whose neighbours are then marked once for all its pairs.
        swap = self.degrees[sources] < self.degrees[targets]
        hubs, others = np.where(swap, [targets, sources], [sources, targets]).astype(np.int64)
        order, scores = np.argsort(hubs), np.empty(len(hubs))
        scores[order] = sum_common(parts(self.adjacency), self.weights, hubs[order], others[order])
        return scores
