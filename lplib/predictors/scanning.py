"""Reading a scorer's rows: the check that every score passes, and the two questions put to a row.

A metric asks how many candidates beat a given one, and ``predict`` asks for the best few.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.graphs.readers.table import as_array
from lplib.kernels.counting import count_rows
from lplib.kernels.selection import Lists, select_rows
from lplib.kernels.sparse import look_up, parts

if TYPE_CHECKING:
    from lplib.predictors.contract import Scorer

EXTREME = 1e300  # stands for infinity, so that two scores can still be averaged


class Tally(NamedTuple):
    """For each wanted candidate of some rows: its score, and how many are above it and tied."""

    scores: FloatArray
    above: IntArray
    tied: IntArray
    own_scores: FloatArray  # for each row: that of the vertex with itself


class RowScanner:
    """For a scorer that hands over its rows. Column 0 is the candidate ``first``."""

    def __init__(self, scorer: Scorer, first: int) -> None:
        self.scorer, self.first = scorer, first

    def blocks(self, vertices: IntArray) -> list[slice]:
        """The tasks of a pass."""
        return self.scorer.blocks(vertices)

    def count(self, vertices: IntArray, wanted: csr_array, hidden: csr_array, depth: int) -> Tally:
        """Compare each row's ``wanted`` columns with all but its ``hidden`` ones.

        A scanner may stop counting for a column once more than ``depth`` are above it.
        """
        return self._count_in(self._rows(vertices), vertices, wanted, hidden)

    def _count_in(
        self, rows: FloatArray | csr_array, vertices: IntArray, wanted: csr_array, hidden: csr_array
    ) -> Tally:
        every_row, sizes = np.arange(len(vertices)), np.diff(wanted.indptr)
        row_of = np.r_[every_row.repeat(sizes), every_row.repeat(np.diff(hidden.indptr)), every_row]
        columns = np.r_[wanted.indices, hidden.indices, np.maximum(vertices - self.first, 0)]
        found = look_up(rows, row_of, columns)
        scores, of_hidden, own_scores = np.split(found, [wanted.nnz, wanted.nnz + hidden.nnz])
        if isinstance(rows, csr_array):
            indptr, values = rows.indptr, rows.data
        else:
            indptr, values = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1], rows.ravel()
        zeros = np.repeat(rows.shape[1] - np.diff(indptr), sizes).astype(int)  # not stored
        # Counting everyone and then taking the hidden away keeps masks out of the inner loop.
        counts = np.array([zeros * (scores < 0), zeros * (scores == 0)])
        extra, thresholds = np.zeros_like(counts), (wanted.indptr, wanted.indices, scores)
        count_rows(indptr, values, thresholds, tuple(counts))
        count_rows(hidden.indptr, of_hidden, thresholds, tuple(extra))
        above, tied = counts - extra
        return Tally(scores, above, tied, own_scores)

    def select(self, vertices: IntArray, lists: Lists, tie_order: IntArray) -> None:
        """Fill ``lists`` with each row's best columns."""
        select_rows(parts(csr_array(self._rows(vertices))), tie_order, lists)

    def _rows(self, vertices: IntArray) -> FloatArray | csr_array:
        rows = self.scorer.checked_rows(vertices)
        return rows[:, self.first :] if self.first else rows


def check_rows(scorer: Scorer, vertices: IntArray) -> FloatArray | csr_array:
    """A scorer's rows as finite float64 numbers: an array, or a CSR array with no repeats."""
    rows: Any = scorer.rows(vertices)
    shape = len(vertices), scorer.vertex_count
    if not issparse(rows):
        rows = as_scores(rows, shape)
        return _finite(scorer, rows, lambda at: (vertices[at // shape[1]], at % shape[1]))
    if rows.shape != shape:
        raise InputError(f"The model gave scores of shape {rows.shape}, not {shape}.")
    try:
        rows = csr_array(rows, copy=True)
        rows.check_format()
    except ValueError as error:
        raise InputError(f"The model gave a damaged sparse matrix: {error}.") from None
    rows.sum_duplicates()

    def pair_at(entry: int) -> tuple[int, int]:
        return vertices[np.searchsorted(rows.indptr, entry, "right") - 1], rows.indices[entry]

    rows.data = _finite(scorer, as_scores(rows.data, rows.data.shape), pair_at)
    return rows


def pair_scores(scorer: Scorer, graph: Graph, pairs: IntArray) -> FloatArray:
    """Finite float64 scores of some pairs. An undirected pair gets the mean of its two orders."""
    orders = 2 if graph.kind == "undirected" and not scorer.symmetric else 1
    asked = np.vstack([pairs, pairs[:, ::-1]][:orders])
    scores = _finite(scorer, as_scores(scorer.pairs(*asked.T), (len(asked),)), asked.__getitem__)
    return scores.reshape(orders, -1).mean(axis=0)


def as_scores(values: Any, shape: tuple[int, ...]) -> FloatArray:
    """An array or tensor as float64 of this ``shape``, which it may have but for axes of one."""
    scores = as_array(values.toarray() if issparse(values) else values)
    if scores.squeeze().shape != tuple(size for size in shape if size != 1):
        raise InputError(f"The model gave scores of shape {scores.shape}, not {shape}.")
    if scores.dtype.kind not in "biuf":
        raise InputError(f"The model gave {scores.dtype} for scores, not numbers.")
    return np.ascontiguousarray(scores.reshape(shape), float)


def _finite(scorer: Scorer, scores: FloatArray, pair_at: Any) -> FloatArray:
    """Refuse NaN, naming the pair that ``pair_at`` finds at a flat position."""
    if scores.min(initial=0) >= -EXTREME and scores.max(initial=0) <= EXTREME:
        return scores
    if np.isnan(scores).any():
        ids = scorer.vertex_ids
        ends = [int(end) if ids is None else ids[end] for end in pair_at(np.isnan(scores).argmax())]
        raise InputError(f"The model scores {ends[0]!r}, {ends[1]!r} as NaN.")
    return np.clip(scores, -EXTREME, EXTREME)
