"""Scores that are a product of two matrices, as every score of an embedding is."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.kernels.counting import CROWD, count_tiles
from lplib.kernels.selection import Lists, select_tiles
from lplib.kernels.sparse import parts
from lplib.kernels.tiles import (
    TILE_COLUMNS,
    TILE_ROWS,
    as_panels,
    as_tiles,
    multiply_pairs,
    multiply_rows,
)
from lplib.parallel import run_tasks, thread_count
from lplib.predictors.contract import Scorer
from lplib.predictors.scanning import RowScanner, Tally

_PAIRS_PER_TASK = 2**16
_TILES_PER_TASK, _TASK_WORK = 128, 2**32  # the second keeps a task below a second, for Ctrl-C
_TRIAL_ROWS, _TRIAL_PLACES = 24, 32  # the lists on which float32 is tried


class Product(Scorer):
    """The score of (i, j) is ``left[i] · right[j]``.

    It is computed in float32, which is three times as fast, unless ``exact`` is set or float32
    would blur the order of the scores.
    """

    def __init__(
        self, left: FloatArray, right: FloatArray, symmetric: bool = False, exact: bool = False
    ) -> None:
        super().__init__(len(left))
        self.symmetric = symmetric
        if not exact:
            self.left, left_scale, least_left = _single(left)
            same = self.left, left_scale, least_left
            self.right, right_scale, least_right = same if right is left else _single(right)
            self.scale = left_scale * right_scale
            underflows = least_left * least_right < 1e-32
            exact = underflows or self._blurs(left, right)
        if exact:
            self.left, self.right = (np.ascontiguousarray(side, float) for side in (left, right))
            self.scale = 1.0
            vars(self).pop("panels", None)

    @cached_property
    def panels(self) -> FloatArray:
        return as_panels(self.right)

    def rows(self, vertices: IntArray) -> FloatArray:
        scores = np.empty((len(vertices), self.vertex_count))
        multiply_rows(as_tiles(self.left[vertices]), self.panels, scores)
        scores *= self.scale
        return scores

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        everyone = np.arange(self.vertex_count)  # indexing it checks the bounds

        def score(start: int) -> FloatArray:
            ends = (everyone[end[start : start + _PAIRS_PER_TASK]] for end in (sources, targets))
            return multiply_pairs(self.left, self.right, *ends)

        runs = run_tasks(score, range(0, len(sources) + 1, _PAIRS_PER_TASK), "scoring pairs")
        return np.concatenate(runs, dtype=float) * self.scale

    def scanner(self, first: int) -> RowScanner:
        return _TileScanner(self, first)

    def _blurs(self, left: FloatArray, right: FloatArray) -> bool:
        """Whether, at the top of many lists, rounding comes near the gaps between the scores."""
        vertices = np.linspace(0, self.vertex_count - 1, _TRIAL_ROWS).astype(int)
        places, blurred = min(_TRIAL_PLACES, self.vertex_count), 0
        for vertex, row in zip(vertices, self.rows(vertices), strict=True):
            top = np.argpartition(-row, places - 1)[:places]
            true = np.multiply(right[top], left[vertex], dtype=float).sum(axis=1)
            gaps = np.diff(np.unique(true))
            blurred += len(gaps) > 0 and np.median(gaps) < 30 * np.abs(true - row[top]).max()
        return blurred > _TRIAL_ROWS / 8


class _TileScanner(RowScanner):
    """A product's rows are never held: each tile is used while it is in the cache."""

    scorer: Product

    def __init__(self, scorer: Product, first: int) -> None:
        super().__init__(scorer, first)
        self.panels = as_panels(scorer.right[first:]) if first else scorer.panels

    def blocks(self, vertices: IntArray) -> list[slice]:
        fair, quick = 32 + len(vertices) // (48 * thread_count()), _TASK_WORK // self.panels.size
        step = TILE_ROWS * max(8, min(_TILES_PER_TASK, fair, quick))
        return [slice(*ends) for ends in pairwise([*range(0, len(vertices), step), len(vertices)])]

    def count(self, vertices: IntArray, wanted: csr_array, hidden: csr_array, depth: int) -> Tally:
        left, right, vertices = self.scorer.left, self.scorer.right, vertices.astype(np.int64)
        if wanted.nnz >= CROWD * len(vertices):  # then a tile spans whole rows
            scores, span = np.empty(wanted.nnz, left.dtype), self.panels.size // left.shape[1]
        else:
            pairs = vertices.repeat(np.diff(wanted.indptr)), wanted.indices.astype(int) + self.first
            scores, span = multiply_pairs(left, right, *pairs), TILE_COLUMNS
        product = as_tiles(left[vertices]), self.panels, np.zeros((TILE_ROWS, span), left.dtype)
        above, tied = np.zeros((2, wanted.nnz), np.int64)
        hidden.sort_indices()
        thresholds = wanted.indptr, wanted.indices, scores
        count_tiles(product, wanted.shape[1], parts(hidden), thresholds, depth, (above, tied))
        return Tally(scores, above, tied, multiply_pairs(left, right, vertices, vertices))

    def select(self, vertices: IntArray, lists: Lists, tie_order: IntArray) -> None:
        select_tiles(as_tiles(self.scorer.left[vertices]), self.panels, lists)
        lists.scores[:] *= self.scorer.scale


def _single(matrix: FloatArray) -> tuple[FloatArray, float, float]:
    """A matrix in float32, the power of two that was taken out of it, and its least row's length.

    Dividing by a power of two changes no order, and keeps the products from overflowing.
    """
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=float))
    scale = 2.0 ** int(np.frexp(lengths.max())[1])
    scaled = np.empty(matrix.shape, np.float32)
    np.divide(matrix, scale, out=scaled, dtype=float, casting="same_kind")
    return scaled, scale, lengths.min(where=lengths > 0, initial=scale) / scale
