"""One reading of a scorer's rows, for both the vertex metrics and the pair metrics."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.kernels.sparse import look_up
from lplib.predictors.contract import Scorer


class OnePass(Scorer):
    """Stands in for a scorer that needs a whole row to score one pair.

    As the ranking pass reads its rows, it keeps their scores for ``pairs``, in both orders. It can
    then be asked for those pairs alone.
    """

    def __init__(self, scorer: Scorer, pairs: IntArray) -> None:
        super().__init__(count := scorer.vertex_count)
        self.scorer, self.symmetric, self.thread_safe = scorer, scorer.symmetric, scorer.thread_safe
        marks = csr_array((np.ones(len(pairs), bool), pairs.T), (count, count))
        self.wanted, self.was_read = marks + marks.T, np.zeros(count, bool)
        self.kept: list[tuple[FloatArray, IntArray, IntArray]] = []

    def blocks(self, vertices: IntArray) -> list[slice]:
        return self.scorer.blocks(vertices)

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        rows = self.scorer.checked_rows(vertices)
        row_of, targets = self.wanted[vertices].nonzero()
        self.kept.append((look_up(rows, row_of, targets), vertices[row_of], targets))
        self.was_read[vertices] = True
        return rows

    checked_rows = rows

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        values, *ends = map(np.concatenate, zip(*self.kept, strict=True))
        scores = csr_array((values, ends), self.wanted.shape)[sources, targets]
        unread = ~self.was_read[sources]
        scores[unread] = self.scorer.pairs(sources[unread], targets[unread])
        return scores
