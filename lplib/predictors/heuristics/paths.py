"""Weighted counts of short paths, from a sparse accumulator."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel
from lplib.graphs.graph import Graph
from lplib.kernels import simd
from lplib.kernels.sparse import Sparse, extended, parts, settled, sum_common
from lplib.parallel import run_tasks
from lplib.predictors.contract import Scorer
from lplib.predictors.tall import ItemSums, is_tall

TEAM = 16  # full rows that are made together, each in its own lane
_load, _splat = simd.makers(TEAM)


class LocalScorer(Scorer):
    """Each row holds only the vertices near its source, at most ``sizes`` of them."""

    def __init__(self, graph: Graph, sizes: FloatArray) -> None:
        super().__init__(graph.vertex_count)
        self.adjacency, self.degrees = graph.adjacency, graph.degrees
        self.sizes = np.minimum(sizes, self.vertex_count).astype(int)

    def checked_rows(self, vertices: IntArray) -> FloatArray | csr_array:
        return self.rows(vertices)

    def row_sizes(self, vertices: IntArray) -> IntArray:
        # An entry costs more where degrees are high, and Ctrl-C has to wait for a whole block.
        return self.sizes[vertices] * (1 + self.adjacency.nnz // (64 * self.vertex_count))


class Paths(LocalScorer):
    """A W A for a diagonal W: paths of length two, each weighted by its middle vertex."""

    symmetric = True

    def __init__(self, graph: Graph, weights: FloatArray) -> None:
        super().__init__(graph, graph.adjacency @ graph.degrees)
        self.weights = weights

    def rows(self, vertices: IntArray) -> csr_array:
        edges = self.adjacency[vertices]
        return extended(edges, self.weights, self.adjacency, self.sizes[vertices])

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        # From the end of higher degree, whose neighbours are then marked once for all its pairs.
        swap = self.degrees[sources] < self.degrees[targets]
        hubs, others = np.where(swap, [targets, sources], [sources, targets]).astype(np.int64)
        graph, scores = parts(self.adjacency), np.empty(len(hubs))

        def score(some: IntArray) -> None:
            scores[some] = sum_common(graph, self.weights, hubs[some], others[some])

        run_tasks(score, np.array_split(np.argsort(hubs), 1 + len(hubs) // 2**17), "scoring pairs")
        return scores


def longer_paths(graph: Graph, weights: FloatArray) -> Scorer:
    """A W A W A for a diagonal W: walks of length three, weighted by their middle vertices."""
    if not is_tall(graph):
        return _LongerPaths(graph, weights)
    of_users, of_items = np.split(weights, [graph.first_target])
    between_items = (graph.biadjacency.T * of_users) @ graph.biadjacency
    return ItemSums(graph, of_items[:, None] * between_items.toarray())


class _LongerPaths(LocalScorer):
    symmetric = True

    def __init__(self, graph: Graph, weights: FloatArray) -> None:
        super().__init__(graph, graph.adjacency @ (graph.adjacency @ graph.degrees))
        self.weights, self.shorter = weights, Paths(graph, weights)
        # Where a row's last step takes in much of the graph, one sweep over it serves a team.
        sample = self.shorter.rows(np.linspace(0, len(graph.source_ids) - 1, 32, dtype=int))
        last_step = np.mean(sample.sign() @ self.degrees)
        self.sweeps = last_step > max(self.adjacency.nnz / 8 + self.vertex_count / 2, 4000)

    def rows(self, vertices: IntArray) -> csr_array:
        return csr_array(self.checked_rows(vertices))

    def checked_rows(self, vertices: IntArray) -> FloatArray | csr_array:
        step = self.weights, self.adjacency
        paths = extended(self.adjacency[vertices], *step, self.shorter.sizes[vertices], False)
        if not self.sweeps:
            return extended(paths, *step, self.sizes[vertices])
        rows, room = np.empty(paths.shape), simd.aligned_zeros((self.vertex_count, TEAM), float)
        _sweep(parts(paths), self.weights, parts(self.adjacency), room, rows)
        return rows


@kernel()
def _sweep(
    paths: Sparse, weights: FloatArray, graph: Sparse, sent: FloatArray, out: FloatArray
) -> None:
    """What ``extended`` gives, as full rows: each end collects from all of its neighbours."""
    (starts, middles, sums), (indptr, indices, _) = paths, graph
    collected = np.empty((128, TEAM))
    for top in range(0, len(out), TEAM):
        team, sent[:] = out[top : top + TEAM], 0
        for lane in range(len(team)):
            for entry in range(np.uint32(starts[top + lane]), np.uint32(starts[top + lane + 1])):
                middle = np.uint32(middles[entry])
                sent[middle, lane] = sums[entry] * weights[middle]
        for left in range(0, len(weights), len(collected)):
            width = min(len(collected), len(weights) - left)
            for end in range(left, left + width):
                total = _splat(0.0)
                for edge in range(np.uint32(indptr[end]), np.uint32(indptr[end + 1])):
                    total = simd.multiply_add(_splat(1.0), _load(sent, indices[edge] * TEAM), total)
                simd.store(collected, (end - left) * TEAM, total)
            for lane in range(len(team)):
                for offset in range(width):
                    team[lane, np.uint32(left + offset)] = settled(collected[offset, lane])
