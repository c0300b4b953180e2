"""The reranker's examples: edges hidden inside the training graph, and the lists that seek them."""

from typing import NamedTuple

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.sparse import look_up
from lplib.parallel import run_tasks
from lplib.predictors.challenge.background import profiles
from lplib.predictors.challenge.evidence import ROWS_AT_ONCE, Candidates, Evidence
from lplib.predictors.challenge.listwise import thinned

EXAMPLES = 20_000  # the most lists of one round


class Lesson(NamedTuple):
    """Some lists to learn from, and their hidden edges counted by the types of ``profiles``."""

    features: FloatArray
    guesses: FloatArray
    truth: FloatArray
    hidden: FloatArray  # by the type of the source
    missed: FloatArray  # those off the lists, by the types of both ends
    sources: FloatArray  # the exposure of ``hidden``
    pairs: FloatArray  # and of ``missed``


def lessons_of(evidence: Evidence, hidden: Graph, rng: np.random.Generator) -> list[Lesson]:
    """A lesson for each block of the vertices that have a ``hidden`` edge."""
    asking = np.flatnonzero(hidden.out_degrees)
    vertices, weights = rng.permutation(asking)[:EXAMPLES], profiles(evidence)
    types = np.sign(weights)
    # A vertex with no training edge could not lose one, so it tells nothing about isolated ones.
    weights[evidence.graph.degrees + hidden.degrees == 0] = 0
    sources = weights[: len(hidden.source_ids)].sum(axis=0) / len(asking)
    targets = weights[hidden.first_target :].sum(axis=0)

    def lesson(task: tuple[IntArray, np.random.Generator]) -> Lesson:
        some, own_rng = task
        (lists, counts, best, guesses), wanted = evidence.shortlists(some), hidden.out_degrees[some]
        own = hidden.links[some]
        marks = look_up(own, np.arange(len(some)).repeat(lists.shape[1]), lists.ravel())
        found = (marks.reshape(lists.shape) > 0) & (lists >= 0)
        listers, places = found.nonzero()
        missed = types[some].T @ (own @ types)
        missed -= types[some[listers]].T @ types[lists[listers, places]]
        kept, repeats = thinned(guesses, found, own_rng)
        fewer = Candidates(lists[kept], counts[kept], best, guesses[kept] + np.log(repeats))
        # The last place stands for all that is off the list. As in VCMPR, an edge is worth less to
        # a vertex that has many to find.
        truth = np.c_[found[kept] * repeats, wanted - found.sum(axis=1)] / wanted[:, None] ** 0.8
        features, exposure = evidence.features(some, fewer), len(some) * sources
        tally = types[some].T @ wanted.astype(float), missed, exposure, np.outer(exposure, targets)
        return Lesson(features, fewer.guesses, truth.astype(np.float32), *tally)

    blocks = np.split(vertices, range(ROWS_AT_ONCE, len(vertices), ROWS_AT_ONCE))
    tasks = zip(blocks, rng.spawn(len(blocks)), strict=True)
    return run_tasks(lesson, tasks, "gathering examples")
