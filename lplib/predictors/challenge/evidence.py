"""What the reranker knows about a pair, at three scales.

Near: sixteen counts of double hops, which ``hops`` lists. Further: personalised PageRank.
Global: the pair's entry in smoothed copies of the adjacency matrix, from
``spectrum``. Some traits of the two vertices put these numbers in proportion.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import FAST, kernel
from lplib.graphs.graph import Graph
from lplib.kernels.simd import makers, multiply_add, store
from lplib.predictors.challenge.hops import (
    CHANNELS,
    HUB,
    Hops,
    largest,
    routes_of,
    staying,
    weighted,
)
from lplib.predictors.challenge.spectrum import Spectrum
from lplib.predictors.heuristics.diffusion import pushes

RESTART, PRECISION = 0.15, 0.0005  # of PageRank. A row takes at most 1 / (their product) steps.
ROWS_AT_ONCE = 256  # a block of vertices, whose features then take a few tens of megabytes
_load, _ = makers(CHANNELS)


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
        self.pagerank = pushes(graph, RESTART, np.full(count, PRECISION))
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
        _shortlist(origins, known, first, second, targets, (lists, counts, best, promises))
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


@kernel(fastmath=FAST)
def _shortlist(
    origins: IntArray,
    known: tuple[IntArray, IntArray],
    first: tuple[Hops, ...],
    second: tuple[Hops, ...],
    targets: tuple[IntArray, FloatArray],
    out: tuple[IntArray, FloatArray, FloatArray, FloatArray],
) -> None:
    (popular, boosts), (lists, counts, bests, promises) = targets, out
    # Each vertex that a source reaches gets the next free row of ``totals``. Row 0 means none.
    (indptr, neighbors), width = known, CHANNELS * len(first)
    slot_of, reached = np.zeros(len(indptr), np.uint32), np.empty(len(indptr), np.uint32)
    totals = np.zeros((len(indptr), width), np.float32)
    for row, source in enumerate(origins[:, 0]):
        slot_of[source], reached[1], used = 1, source, 2
        for vertex in neighbors[indptr[source] : indptr[source + 1]]:
            slot_of[vertex], reached[used], used = used, vertex, used + 1
        start = used  # of the candidates
        for vertex in popular:  # so that a vertex with few paths still gets a whole list
            if not slot_of[vertex]:
                slot_of[vertex], reached[used], used = used, vertex, used + 1
        for kind in range(len(first)):
            offsets, middles, weights = first[kind]
            onward, ends, factors = second[kind]
            for hop in range(offsets[origins[row, kind]], offsets[origins[row, kind] + 1]):
                middle, weight = middles[hop], _load(weights, hop * CHANNELS)
                if onward[middle + 1] - onward[middle] > HUB or weights[hop, 0] == 0:
                    continue
                for next_hop in range(onward[middle], onward[middle + 1]):
                    end = ends[next_hop]
                    if not slot_of[end]:
                        slot_of[end], reached[used], used = used, end, used + 1
                    at = slot_of[end] * width + kind * CHANNELS
                    factor = _load(factors, next_hop * CHANNELS)
                    store(totals, at, multiply_add(weight, factor, _load(totals, at)))
        # A candidate's promise is the sum of its counts, each as a share of the best one, times a
        # boost for its degree.
        best, promise = np.full(width, np.float32(1e-12)), np.empty(used - start, np.float32)
        for slot in range(start, used):
            for count in range(width):
                best[count] = max(best[count], totals[slot, count])
        for slot in range(start, used):
            total = np.float32(0.001)
            for count in range(width):
                total += totals[slot, count] / best[count]
            promise[slot - start] = total * boosts[reached[slot]]
        for count in range(counts.shape[2]):
            bests[row, count] = best[count]
        for place, slot in enumerate(largest(promise, lists.shape[1])):
            lists[row, place], promises[row, place] = reached[start + slot], promise[slot]
            for count in range(counts.shape[2]):
                counts[row, place, count] = totals[start + slot, count]
        for slot in range(1, used):
            slot_of[reached[slot]] = 0
            for count in range(width):
                totals[slot, count] = 0
