"""Shortlist each vertex's candidates, then order them by a model learned on the training edges."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import require_whole
from lplib.graphs.graph import Graph
from lplib.parallel import one_blas_thread, progress, require_memory, run_tasks
from lplib.predictors.challenge.background import Layered, profiles, rates
from lplib.predictors.challenge.evidence import Candidates, Evidence
from lplib.predictors.challenge.listwise import ListRanker, fit_ranker, thinned
from lplib.predictors.contract import BLOCK_ENTRIES, Scorer
from lplib.predictors.product import Product

HIDDEN_SHARE = 0.1
EXAMPLES = 20_000  # hidden edges to learn from; a small graph hides some in each of several rounds
MOST_ROUNDS = 12
_ROWS_AT_ONCE = 256


def reranker(
    graph: Graph,
    *,
    seed: int = 0,
    shortlist: int | None = None,
    peers: int | None = None,
    rank: int | None = None,
    steps: int = 3000,
) -> Layered:
    """Hide a tenth of the training edges, and learn which evidence finds them again.

    A pair's score is about how often such a pair was a hidden edge. A training edge scores most.

    A graph that gives few examples gets fewer ``steps``, and so stays near a sensible first guess.
    The ``shortlist`` has 384 places and a vertex 192 ``peers``, or 128 and 48 on a large graph.
    The global evidence has a ``rank`` of 8 to 384: less on a graph with few edges or many vertices.
    """
    count, edges = graph.vertex_count, graph.edge_count
    shortlist = int(np.clip(1.5e7 / count, 128, 384)) if shortlist is None else shortlist
    peers = int(np.clip(6e6 / count, 48, 192)) if peers is None else peers
    rank = (
        int(np.clip(min(edges / 250, count / 8, 1.8e12 / count**2), 8, 384))
        if rank is None
        else rank
    )
    for name, value in {"shortlist": shortlist, "peers": peers, "rank": rank}.items():
        require_whole(name, value)
    require_whole("steps", steps, least=0)
    needed = (80 * peers + 24 * rank) * count + 300 * (edges + 128 * EXAMPLES)
    require_memory(needed, f"The reranker on {count:,} vertices")
    rng, lessons = np.random.default_rng(seed), []
    rounds = min(MOST_ROUNDS, 1 + int(EXAMPLES / (HIDDEN_SHARE * edges + 1)))
    for _ in progress(range(rounds), "hiding edges"):
        hide = rng.permutation(edges) < HIDDEN_SHARE * edges
        seen, hidden = (graph.with_edges(graph.edges[part]) for part in (~hide, hide))
        lessons += _lessons(Evidence(seen, shortlist, peers, rank), hidden, rng)
    *examples, found, missed, askers, pairs = zip(*lessons, strict=True)
    features, guesses, truth = map(np.concatenate, examples)
    steps = min(steps, np.count_nonzero(truth[:, :-1].any(axis=1)) // 4)
    ranker = fit_ranker(features, guesses, truth, steps, rng)
    evidence = Evidence(graph, shortlist, peers, rank)
    types = profiles(evidence)
    lower = types @ rates(np.sum(missed, axis=0), np.sum(pairs, axis=0))
    floors = (lower * types[graph.first_target :].max(axis=0)).max(axis=1)
    expected = types @ rates(np.sum(found, axis=0), np.sum(askers, axis=0))
    return Layered(
        Shortlists(evidence, ranker, expected, floors), Product(lower, types, exact=count < 1000)
    )


class Shortlists(Scorer):
    """A candidate scores its share of the hidden edges that are ``expected`` at the vertex.

    A training edge has the share 1. The vertex's floor is added, to lift them over all the rest.
    """

    def __init__(
        self, evidence: Evidence, ranker: ListRanker, expected: FloatArray, floors: FloatArray
    ) -> None:
        super().__init__(evidence.graph.vertex_count)
        self.evidence, self.ranker, self.expected, self.floors = evidence, ranker, expected, floors

    def lists(self, vertices: IntArray) -> tuple[IntArray, FloatArray]:
        """Each vertex's shortlist, padded with -1, and each candidate's share."""
        candidates = self.evidence.shortlists(vertices)
        features = self.evidence.features(vertices, candidates)
        return candidates.lists, self.ranker.chances(features, candidates.guesses)

    def row_sizes(self, vertices: IntArray) -> IntArray:
        # What takes the memory is the features, which far outnumber a row's entries.
        return np.full(len(vertices), BLOCK_ENTRIES // _ROWS_AT_ONCE)

    def rows(self, vertices: IntArray) -> csr_array:
        (lists, chances), known = self.lists(vertices), self.evidence.graph.links[vertices]
        listed = lists >= 0
        indptr = np.append(0, np.cumsum(listed.sum(axis=1)))
        rows = known + csr_array((chances[listed], lists[listed], indptr), known.shape)
        owners = vertices.repeat(np.diff(rows.indptr))
        rows.data = self.expected[owners] * rows.data + 1.001 * self.floors[owners]
        return rows


class Lesson(NamedTuple):
    """Some lists to learn from, and their hidden edges counted by the types of ``profiles``."""

    features: FloatArray
    guesses: FloatArray
    truth: FloatArray
    hidden: FloatArray  # by the type of the source
    missed: FloatArray  # those off the lists, by the types of both ends
    sources: FloatArray  # the exposure of ``hidden``
    pairs: FloatArray  # and of ``missed``


def _lessons(evidence: Evidence, hidden: Graph, rng: np.random.Generator) -> list[Lesson]:
    asking = np.flatnonzero(hidden.out_degrees)
    vertices, types = rng.permutation(asking)[:EXAMPLES], profiles(evidence)
    # A vertex with no training edge could not lose one, so it tells nothing about isolated ones.
    weights = types * (evidence.graph.degrees + hidden.degrees > 0)[:, None]
    sources = weights[: len(hidden.source_ids)].sum(axis=0) / max(len(asking), 1)
    targets, kinds = weights[hidden.first_target :].sum(axis=0), np.sign(types)

    def lesson(task: tuple[int, np.random.Generator]) -> Lesson:
        some = vertices[task[0] : task[0] + _ROWS_AT_ONCE]
        (lists, counts, best, guesses), wanted = evidence.shortlists(some), hidden.out_degrees[some]
        pairs = np.column_stack([np.repeat(some, lists.shape[1]), lists.ravel()])
        found = hidden.has_edges(pairs).reshape(lists.shape) & (lists >= 0)
        missed = hidden.links[some] @ kinds - (found[:, None] @ kinds[lists])[:, 0]
        # The last place stands for all that is off the list. As in VCMPR, an edge is worth less to
        # a vertex that has many to find.
        kept, weights = thinned(guesses, found, task[1])
        fewer = Candidates(lists[kept], counts[kept], best, guesses[kept] + np.log(weights))
        truth = np.c_[found[kept] * weights, wanted - found.sum(axis=1)] / wanted[:, None] ** 0.8
        exposure = len(some) * sources
        tally = wanted @ kinds[some], kinds[some].T @ missed, exposure, np.outer(exposure, targets)
        return Lesson(evidence.features(some, fewer), fewer.guesses, np.float32(truth), *tally)

    starts = range(0, len(vertices), _ROWS_AT_ONCE)
    with one_blas_thread():
        return run_tasks(
            lesson, zip(starts, rng.spawn(len(starts)), strict=True), "gathering examples"
        )
