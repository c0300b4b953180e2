"""What the reranker knows about a pair, at three scales.

Near: sixteen counts of double hops, which ``hops`` lists. Further: personalised PageRank. Global:
the pair's entry in smoothed copies of the adjacency matrix, from ``spectrum``. Some traits of the
two vertices put these numbers in proportion.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.predictors.challenge.hops import CHANNELS, Hops, follow, routes_of, staying, weighted
from lplib.predictors.challenge.spectrum import Spectrum
from lplib.predictors.heuristics.diffusion import PageRank

RESTART, PRECISION = 0.15, 0.0005  # of PageRank. A row takes at most 1 / (their product) steps.
ROWS_AT_ONCE = 256  # a block of vertices, whose features then take a few tens of megabytes


class Candidates(NamedTuple):
    """Arrays by vertex and place. An empty place holds the candidate -1, with the guess −∞."""

    lists: IntArray
    counts: FloatArray
    best: FloatArray  # for each vertex, the largest value of each count
    guesses: FloatArray


class Evidence:
    """Each vertex's ``length`` most promising candidates, with features that describe them."""

    def __init__(self, graph: Graph, length: int, peers: int, rank: int) -> None:
        count = graph.vertex_count
        self.graph, self.length = graph, min(length, count)
        self.routes, self.stay = routes_of(graph, peers), staying(count)
        self.pagerank = PageRank(graph, RESTART, np.full(count, PRECISION))
        self.spectrum = Spectrum(graph, rank)
        self.parts = connected_components(graph.adjacency, directed=False)[1]
        self.part_sizes = np.bincount(self.parts)[self.parts]
        traits = [graph.links.sum(axis=0) + 1, graph.out_degrees + 1, self.part_sizes.clip(0, 150)]
        traits += [total + 0.01 for route in self.routes for total in _arrivals(*route)]
        traits += [graph.adjacency @ graph.degrees**0.5 + 1, self.spectrum.leverages + 1e-4]
        self.boosts = np.float32(np.maximum(traits[0] - 1, 1) ** 0.3)
        self.traits = np.log(np.stack(traits, axis=1, dtype=np.float32))

    def shortlists(self, vertices: IntArray) -> Candidates:
        """The lists with their counts, and a first guess: the logarithm of their promise."""
        graph, walks = self.graph, self.pagerank.rows(vertices)
        chances = walks.data * (walks.indices >= graph.first_target)
        walk = weighted(walks, chances, *np.zeros((CHANNELS - 1, walks.nnz)))
        first, second = zip(*self.routes, (walk, self.stay), strict=True)
        # Which row of each first hop belongs to each vertex: the walks have these rows only.
        origins = np.column_stack([*[vertices] * len(self.routes), np.arange(len(vertices))])
        lists = np.full((len(vertices), self.length), -1, np.int32)
        counts = np.zeros((*lists.shape, CHANNELS * len(self.routes) + 1), np.float32)
        best, promises = np.zeros_like(counts[:, 0]), np.zeros(lists.shape, np.float32)
        known, popular = (graph.links.indptr, graph.links.indices), graph.targets_by_degree
        targets = popular[: self.length], self.boosts
        follow(origins, known, first, second, targets, (lists, counts, best, promises))
        with np.errstate(divide="ignore"):
            guesses = np.log(promises / (promises.max(axis=1, keepdims=True) + np.float32(1e-9)))
        return Candidates(lists, counts, best, guesses)

    def features(self, vertices: IntArray, candidates: Candidates) -> FloatArray:
        """Each count comes twice: as a logarithm, and as a share of the vertex's best."""
        lists, counts, best, _ = candidates
        near = np.log(counts + np.float32(1e-4)), np.sqrt(counts / best[:, None])
        theirs, own = np.broadcast_arrays(self.traits[lists], self.traits[vertices, None])
        is_reachable = self.parts[lists] == self.parts[vertices, None]
        far = self.spectrum.features(vertices, lists)
        return np.dstack([*near, *far, theirs, own, is_reachable])


def _arrivals(first: Hops, second: Hops) -> list[FloatArray]:
    """For each vertex, two of a route's counts, summed over all who might list it."""
    size = len(first[0]) - 1
    steps = [
        [csr_array((weights[:, channel], ends, offsets), (size, size)) for channel in (1, 3)]
        for offsets, ends, weights in (first, second)
    ]
    return [one.sum(axis=0) @ other for one, other in zip(*steps, strict=True)]
