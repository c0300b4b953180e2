"""Scores that spread from a source along the edges, as personalised PageRank's do."""

from typing import Any, NamedTuple

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.kernels.simd import aligned_zeros, makers, multiply_add, only_above, store, sum_lanes
from lplib.kernels.sparse import Sparse, parts, settled
from lplib.predictors.contract import Scorer
from lplib.predictors.heuristics.paths import LocalScorer

TEAM = 8  # sources that spread together, each in its own lane
_load, _splat = makers(TEAM)


def ppr(graph: Graph, *, restart: float = 0.15, tolerance: float = 0.05, seed: int = 0) -> Scorer:
    """The chance that a walk from i is at j when it stops, as it does at each step by ``restart``.

    The score of j is too low by at most ε d(j), where ε = ``tolerance`` / Σ d(z) over the
    neighbours z of i. So a row costs a fixed multiple of a row of common neighbours. This is
    the local push of Andersen, Chung and Lang (2006).
    """
    if not (0 < restart < 1 and tolerance > 0):
        raise InputError("ppr needs restart between 0 and 1, and a positive tolerance.")
    return pushes(graph, restart, tolerance / np.maximum(graph.adjacency @ graph.degrees, 1))


def pushes(graph: Graph, restart: float, epsilons: FloatArray) -> "Diffusion":
    """Personalised PageRank, with an ε for each source."""
    masses, shares = np.full(len(epsilons), restart), (1 - restart) / np.maximum(graph.degrees, 1)
    # Each edge that is pushed along settles at least restart × ε of the unit mass.
    sizes = 1 / (restart * epsilons) + 2
    return Diffusion(graph, sizes, Rule(masses, restart * epsilons, shares, 2**62, 1.0))


class Rule(NamedTuple):
    """In each round, a vertex that holds enough gives it up, and every neighbour gets a share."""

    masses: FloatArray  # what each source starts with
    floors: FloatArray  # for each source: what is enough, for each edge of the holder
    shares: FloatArray  # for each holder
    rounds: int  # at most
    memory: float  # a vertex scores what it holds at the end, plus this much of what it gave up


class Diffusion(LocalScorer):
    """Rows that follow a ``rule``."""

    def __init__(self, graph: Graph, sizes: FloatArray, rule: Rule) -> None:
        super().__init__(graph, sizes)
        self.rule = rule

    def fill(self, sources: IntArray, out: Sparse) -> None:
        room = aligned_zeros((3, self.vertex_count + 1, TEAM), float)
        _diffuse(parts(self.adjacency), self.rule, sources, room, out)


@kernel()
def _diffuse(graph: Sparse, rule: Rule, sources: IntArray, room: FloatArray, out: Sparse) -> None:
    (indptr, indices, _), (out_indptr, ends, scores) = graph, out
    held, given, sent = room[0], room[1], room[2]
    # Each vertex that a team reaches gets the next free slot. Slot 0 means none.
    slot_of, reached = np.zeros(len(indptr), np.uint32), np.zeros(len(indptr), np.uint32)
    senders, floors, filled = np.zeros(len(indptr), np.uint32), np.zeros(TEAM), np.uint64(0)
    for first in range(0, len(sources), TEAM):
        team, used = sources[first : first + TEAM], 1
        for lane, source in enumerate(team):
            used = _reach(source, used, slot_of, reached, held, given)
            held[slot_of[source], lane], floors[lane] = rule.masses[source], rule.floors[source]
        for _ in range(rule.rounds):
            # All shares are fixed before any is sent, so vertices that cannot be told apart tie.
            count = 0
            for slot in range(np.uint64(1), np.uint64(used)):
                degree = np.float64(indptr[reached[slot] + 1] - indptr[reached[slot]])
                least = multiply_add(_splat(degree), _load(floors, 0), _splat(-0.0))
                enough = only_above(_load(held, slot * TEAM), least)
                if sum_lanes(enough) > 0:
                    _add(held, slot, -1.0, enough)
                    _add(given, slot, 1.0, enough)
                    store(sent, count * TEAM, enough)
                    senders[count], count = reached[slot], count + 1
            if count == 0:
                break
            for place, vertex in enumerate(senders[:count]):
                share, amounts = rule.shares[vertex], _load(sent, place * TEAM)
                for edge in range(np.uint32(indptr[vertex]), np.uint32(indptr[vertex + 1])):
                    other = np.uint32(indices[edge])
                    used = _reach(other, used, slot_of, reached, held, given)
                    _add(held, slot_of[other], share, amounts)
        for place in range(1, used):
            _add(held, place, rule.memory, _load(given, place * TEAM))
            slot_of[reached[place]] = 0
        for lane in range(len(team)):
            for slot in range(np.uint64(1), np.uint64(used)):
                ends[filled], scores[filled] = reached[slot], settled(held[slot, lane])
                filled += np.uint64(held[slot, lane] > 0)  # else the next takes this place
            out_indptr[first + lane + 1] = filled


@kernel(forceinline=True)
def _add(table: FloatArray, slot: int, factor: float, lanes: Any) -> None:
    store(table, slot * TEAM, multiply_add(_splat(factor), lanes, _load(table, slot * TEAM)))


@kernel(forceinline=True)
def _reach(
    vertex: int,
    used: int,
    slot_of: IntArray,
    reached: IntArray,
    held: FloatArray,
    given: FloatArray,
) -> int:
    """Give a vertex an empty slot, unless it has one. Return the number of slots in use."""
    if slot_of[vertex]:
        return used
    slot_of[vertex], reached[used] = used, vertex
    store(held, used * TEAM, _splat(0.0))
    store(given, used * TEAM, _splat(0.0))
    return used + 1
