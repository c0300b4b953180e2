"""The ranking pass: for each true edge, from each end, count the candidates above and tied.

Every vertex metric follows from these counts. Nothing is sorted and no n × n matrix exists.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import BoolArray, FloatArray, IntArray
from lplib.parallel import run_tasks
from lplib.predictors.contract import Scorer
from lplib.predictors.scanning import Tally


@dataclass(frozen=True)
class Ranks:
    """Counts for each edge; those of ``vertices[v]`` are ``indptr[v]`` to ``indptr[v + 1]``."""

    vertices: IntArray
    indptr: IntArray
    above: IntArray
    """Candidates that score higher than the edge."""
    tied: IntArray
    """Candidates that score the same, the edge itself included."""
    candidates: IntArray
    """The length of each vertex's list."""

    def per_edge(self, values: int | np.ndarray) -> np.ndarray:
        """Repeat each vertex's value for each of its edges."""
        return np.repeat(np.broadcast_to(values, len(self.vertices)), np.diff(self.indptr))

    def total(self, values: FloatArray | IntArray | BoolArray) -> FloatArray:
        """Sum the values of each vertex's edges."""
        owners = self.per_edge(np.arange(len(self.vertices)))
        return np.bincount(owners, values, len(self.vertices)).astype(float)


def rank(
    scorer: Scorer,
    vertices: IntArray,
    truth: csr_array,
    hidden: csr_array | None,
    first: int = 0,
    depth: int = 2**31,
) -> tuple[Ranks, Ranks]:
    """Rank each vertex's ``truth`` neighbours among the candidates, which start at ``first``.

    Its ``hidden`` neighbours are no candidates. Counting may stop for an edge that is known to
    lie below the top ``depth`` places. The ranks come twice: with each vertex in its own list, as
    the published protocol has it, and without.
    """
    wanted = truth[vertices][:, first:]
    masked = csr_array(truth.shape) if hidden is None else hidden
    masked = masked[:, first:] if first else masked
    scanner = scorer.scanner(first)

    def count(block: slice) -> Tally:
        return scanner.count(vertices[block], wanted[block], masked[vertices[block]], depth)

    tallies = run_tasks(count, scanner.blocks(vertices), "ranking", scorer.thread_safe)
    scores, above, tied, own_scores = map(np.concatenate, zip(*tallies, strict=True))
    candidates = wanted.shape[1] - np.diff(masked.indptr)[vertices].astype(int)
    # Where counting stopped, all that matters is that the edge is too far down.
    is_deep = above > depth
    above, tied = np.where(is_deep, depth + 1, above), np.where(is_deep, 2, tied)
    with_self = Ranks(vertices, wanted.indptr, above, tied, candidates)

    is_listed = vertices >= first
    own = with_self.per_edge(np.where(is_listed, own_scores, np.nan))
    above, tied = above - (own > scores), tied - (own == scores)
    return with_self, Ranks(vertices, wanted.indptr, above, tied, candidates - is_listed)
