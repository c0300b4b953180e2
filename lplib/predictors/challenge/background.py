"""Scores for the pairs that are on no shortlist, from the types of their two vertices."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.kernels.selection import Lists, select_rows
from lplib.kernels.sparse import parts
from lplib.predictors.challenge.evidence import Evidence
from lplib.predictors.contract import Scorer
from lplib.predictors.product import Product
from lplib.predictors.scanning import RowScanner, Tally

DEGREES = [1, 2, 3, 5, 9, 17, 65, 257]  # where each class of degree starts, after that of 0
SMALL_PART = 30  # the vertices of a component that is no larger have types of their own
TYPES = 2 * (len(DEGREES) + 1)
Upper = TypeVar("Upper", bound=Scorer)


def profiles(evidence: Evidence) -> FloatArray:
    """A row for each vertex: one more than its degree, in the column of its type."""
    degrees = evidence.graph.degrees
    types = 2 * np.digitize(degrees, DEGREES) + (evidence.part_sizes <= SMALL_PART)
    return np.eye(TYPES)[types] * (degrees + 1)[:, None]


def rates(counts: Sequence[FloatArray], exposures: Sequence[FloatArray]) -> FloatArray:
    """Total counts over total exposures, drawn toward the overall rate as if by one more case."""
    count, exposure = np.sum(counts, axis=0), np.sum(exposures, axis=0)
    return (count + 1) / (exposure + (exposure.sum() + 1) / (count.sum() + 1))


class Layered(Scorer, Generic[Upper]):
    """The entries of sparse ``upper`` rows, and elsewhere a positive product that is below them."""

    def __init__(self, upper: Upper, lower: Product) -> None:
        super().__init__(upper.vertex_count)
        self.upper, self.lower = upper, lower

    def rows(self, vertices: IntArray) -> FloatArray:
        return np.maximum(csr_array(self.upper.rows(vertices)).toarray(), self.lower.rows(vertices))

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        return np.maximum(self.upper.pairs(sources, targets), self.lower.pairs(sources, targets))

    def wrap_rows(self, wrap: Callable[[Scorer], Scorer]) -> Scorer:
        return Layered(self.upper.wrap_rows(wrap), self.lower)

    def scanner(self, first: int) -> RowScanner:
        return _LayerScanner(self, first)


class _LayerScanner(RowScanner):
    """Turns to the product only where the sparse rows leave the answer open."""

    def __init__(self, scorer: Layered[Any], first: int) -> None:
        super().__init__(scorer.upper, first)
        self.lower, self.scale = scorer.lower.scanner(first), scorer.lower.scale

    def count(self, vertices: IntArray, wanted: csr_array, hidden: csr_array, depth: int) -> Tally:
        rows, rest = self._rows(vertices), wanted.astype(bool)
        scores, above, tied, _ = self._count_in(rows, vertices, wanted, hidden)
        is_open = (scores == 0) & (above <= depth)
        rest.data = is_open.copy()
        rest.eliminate_zeros()
        lower = self.lower.count(vertices, rest, hidden + rows, depth)
        scores[is_open], tied[is_open] = self.scale * lower.scores, lower.tied
        above[is_open] += lower.above
        return Tally(scores, above, tied, self.scale * lower.own_scores)

    def select(self, vertices: IntArray, lists: Lists, tie_order: IntArray) -> None:
        rows = csr_array(self._rows(vertices))
        barred = csr_array(
            (np.ones(len(lists.barred)), lists.barred, lists.barred_indptr), rows.shape
        )
        taken = (rows + barred).sorted_indices()
        needed = np.minimum(np.diff(barred.indptr) + lists.scores.shape[1], rows.shape[1])
        if (np.diff(taken.indptr) < needed).any():
            others = lists._replace(barred_indptr=taken.indptr, barred=taken.indices)
            self.lower.select(vertices, others, tie_order)
        select_rows(parts(rows), tie_order, lists)
        is_repeat = lists.scores == 0  # the sparse rows fill spare places with their zeros
        lists.columns[is_repeat], lists.scores[is_repeat] = -1, -np.inf
