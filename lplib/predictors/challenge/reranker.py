"""Shortlist each vertex's candidates, then order them by a model learned on the training edges."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.parallel import progress, require_memory
from lplib.predictors.challenge.background import Layered, profiles, rates
from lplib.predictors.challenge.evidence import ROWS_AT_ONCE, Candidates, Evidence
from lplib.predictors.challenge.lessons import EXAMPLES, lessons_of
from lplib.predictors.challenge.listwise import ListRanker, fit_ranker
from lplib.predictors.contract import BLOCK_ENTRIES, Scorer
from lplib.predictors.product import Product

HIDDEN_SHARE = 0.1
MOST_ROUNDS = 12  # a small graph hides edges several times, to come near EXAMPLES in all
CACHED_ROWS = 16  # lists whose features fit in the cache together


def reranker(
    graph: Graph,
    *,
    seed: int = 0,
    shortlist: int | None = None,
    peers: int | None = None,
    rank: int | None = None,
    steps: int = 3000,
) -> "Layered[Shortlists]":
    """Hide a tenth of the training edges, and learn which evidence finds them again.

    A pair's score is about how often such a pair was a hidden edge. A training edge scores most.

    A graph that gives few examples gets fewer ``steps``, and so stays near a sensible first guess.
    The ``shortlist`` has 384 places and a vertex 192 ``peers``, or 128 and 48 on a large graph.
    The global evidence has a ``rank`` of 8 to 384: less on a graph with few edges or many vertices.
    """
    count, edges = graph.vertex_count, graph.edge_count
    shortlist = int(np.clip(1.5e7 / count, 128, 384)) if shortlist is None else shortlist
    peers = int(np.clip(6e6 / count, 48, 192)) if peers is None else peers
    if rank is None:
        rank = int(np.clip(min(edges / 250, count / 8, 1.8e12 / count**2), 8, 384))
    if not edges:
        raise InputError("The reranker learns from a graph's edges, and this graph has none.")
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
        lessons += lessons_of(Evidence(seen, shortlist, peers, rank), hidden, rng)
    *examples, hidden_counts, missed, sources, pairs = zip(*lessons, strict=True)
    features, guesses, truth = map(np.concatenate, examples)
    useful_lists = int(truth[:, :-1].any(axis=1).sum())
    ranker = fit_ranker(features, guesses, truth, min(steps, useful_lists // 4), rng)

    evidence = Evidence(graph, shortlist, peers, rank)
    types = profiles(evidence)
    expected, lower = types @ rates(hidden_counts, sources), types @ rates(missed, pairs)
    floors = (lower * types[graph.first_target :].max(axis=0)).max(axis=1)
    # Exact products are slower, but spare a first small example the compiling of a trial.
    background = Product(lower, types, exact=count < 1000)
    return Layered(Shortlists(evidence, ranker, expected, floors), background)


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
        chances = np.empty_like(candidates.guesses)
        for first in range(0, len(vertices), CACHED_ROWS):
            some = slice(first, first + CACHED_ROWS)
            few = Candidates._make(part[some] for part in candidates)
            features = self.evidence.features(vertices[some], few)
            chances[some] = self.ranker.chances(features, few.guesses)
        return candidates.lists, chances

    def row_sizes(self, vertices: IntArray) -> IntArray:
        # What takes the memory is the features, which far outnumber a row's entries.
        return np.full(len(vertices), BLOCK_ENTRIES // ROWS_AT_ONCE)

    def rows(self, vertices: IntArray) -> csr_array:
        (lists, chances), known = self.lists(vertices), self.evidence.graph.links[vertices]
        listed = lists >= 0
        indptr = np.append(0, np.cumsum(listed.sum(axis=1)))
        rows = known + csr_array((chances[listed], lists[listed], indptr), known.shape)
        owners = vertices.repeat(np.diff(rows.indptr))
        rows.data = self.expected[owners] * rows.data + 1.001 * self.floors[owners]
        return rows
