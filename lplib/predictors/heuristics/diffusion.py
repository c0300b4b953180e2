"""Personalised PageRank, by pushing a walk's chances outward from its source."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.kernels import sparse
from lplib.predictors.contract import Scorer
from lplib.predictors.heuristics.paths import LocalScorer

Rule = tuple[float, FloatArray, FloatArray, FloatArray]
"""The restart; what a holder needs for each edge, by source; the degrees; each holder's share."""


def ppr(graph: Graph, *, restart: float = 0.15, tolerance: float = 0.05, seed: int = 0) -> Scorer:
    """The chance that a walk from i is at j when it stops, as it does at each step by ``restart``.

    The score of j is too low by at most ε d(j), where ε = ``tolerance`` / Σ d(z) over the
    neighbours z of i. So a row costs a fixed multiple of a row of common neighbours. This is
    the local push of Andersen, Chung and Lang (2006).
    """
    if not (0 < restart < 1 and tolerance > 0):
        raise InputError("ppr needs restart between 0 and 1, and a positive tolerance.")
    return PageRank(graph, restart, tolerance / np.maximum(graph.adjacency @ graph.degrees, 1))


class PageRank(LocalScorer):
    """With an ε for each source."""

    def __init__(self, graph: Graph, restart: float, epsilons: FloatArray) -> None:
        # Each edge that is pushed along settles at least restart × ε of the unit mass.
        super().__init__(graph, 1 / (restart * epsilons) + 2)
        degrees = graph.degrees.astype(float)
        shares = (1 - restart) / np.maximum(degrees, 1)
        self.rule = float(restart), restart * epsilons, degrees, shares

    def rows(self, vertices: IntArray) -> csr_array:
        out, sources = sparse.empty_rows(self.sizes[vertices]), np.mod(vertices, self.vertex_count)
        _push(sparse.parts(self.adjacency), self.rule, sources.astype(np.int32), out)
        return sparse.as_matrix(out, self.vertex_count)


@python_if_tiny
@kernel()
def _push(graph: sparse.Sparse, rule: Rule, sources: IntArray, out: sparse.Sparse) -> None:
    """In each round, a vertex that holds enough gives it up, and every neighbour gets a share."""
    (restart, floors, degrees, shares), (starts, ends, scores), count = rule, out, len(graph[0]) - 1
    held, given, amounts = np.zeros(count), np.zeros(count), np.zeros(count)
    senders, is_reached = np.empty(count, np.int32), np.zeros(count, np.uint8)
    room, filled = sparse.room_for_lists(count), np.uint64(0)
    for row, source in enumerate(sources):
        held[source], floor, touched = restart, floors[source], sources[row : row + 1]
        while len(touched):
            # All amounts are fixed before any is sent, so vertices that cannot be told apart tie.
            sending = 0
            for vertex in touched:
                at = np.uint32(vertex)
                is_new = np.uint8(held[at] > 0) & ~is_reached[at]
                ends[filled], filled = vertex, filled + is_new
                is_reached[at] |= is_new
                if held[at] > floor * degrees[at]:
                    senders[sending], amounts[sending] = vertex, held[at]
                    given[at], held[at], sending = given[at] + held[at], 0, sending + 1
            touched = sparse.spread((senders[:sending], amounts), shares, graph, held, room)
        for entry in range(np.uint64(starts[row]), filled):
            at = np.uint32(ends[entry])
            scores[entry] = sparse.settled(held[at] + given[at])
            held[at] = given[at] = is_reached[at] = 0
        starts[row + 1] = filled
