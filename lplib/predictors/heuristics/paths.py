"""Weighted counts of short paths, from a sparse accumulator."""

from abc import abstractmethod

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.sparse import Sparse, as_matrix, empty_rows, parts, sum_common, sum_paths
from lplib.parallel import run_tasks
from lplib.predictors.contract import Scorer


class LocalScorer(Scorer):
    """A kernel fills each row with the vertices near its source, at most ``sizes`` of them."""

    tidy = True

    def __init__(self, graph: Graph, sizes: FloatArray) -> None:
        super().__init__(graph.vertex_count)
        self.adjacency = graph.adjacency
        self.sizes = np.minimum(sizes, self.vertex_count).astype(int)

    @abstractmethod
    def fill(self, sources: IntArray, out: Sparse) -> None:
        """Write the rows of ``sources``."""

    def row_sizes(self, vertices: IntArray) -> IntArray:
        # An entry costs more where degrees are high, and Ctrl-C has to wait for a whole block.
        return self.sizes[vertices] * (1 + self.adjacency.nnz // (64 * self.vertex_count))

    def rows(self, vertices: IntArray) -> csr_array:
        out = empty_rows(self.sizes[vertices])
        self.fill(np.asarray(vertices, int) % self.vertex_count, out)
        return as_matrix(out, self.vertex_count)


class Paths(LocalScorer):
    """A W A for a diagonal W: paths of length two, each weighted by its middle vertex."""

    symmetric = True

    def __init__(self, graph: Graph, weights: FloatArray) -> None:
        super().__init__(graph, graph.adjacency @ graph.degrees)
        self.degrees, self.weights = graph.degrees, weights

    def fill(self, sources: IntArray, out: Sparse) -> None:
        sum_paths(parts(self.adjacency), self.weights, sources, out)

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        # From the end of higher degree, whose neighbours are then marked once for all its pairs.
        swap = self.degrees[sources] < self.degrees[targets]
        hubs, others = np.where(swap, [targets, sources], [sources, targets]).astype(np.int64)
        graph, scores = parts(self.adjacency), np.empty(len(hubs))

        def score(some: IntArray) -> None:
            scores[some] = sum_common(graph, self.weights, hubs[some], others[some])

        run_tasks(score, np.array_split(np.argsort(hubs), 1 + len(hubs) // 2**17), "scoring pairs")
        return scores
