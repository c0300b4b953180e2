"""Counting the scores of a row that lie above a threshold, and those that equal it."""

import numpy as np
from numba.extending import register_jitable

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny
from lplib.kernels.sparse import Sparse
from lplib.kernels.tiles import TILE_COLUMNS, tile_row

Counters = tuple[IntArray, IntArray]
"""For each threshold, the scores above it and those tied with it. The kernels add to them."""
CROWD = 48  # from this many thresholds on, it pays to deal a long row into buckets first
BUCKETS = 2048


@python_if_tiny
@kernel()
def count_rows(indptr: IntArray, scores: FloatArray, wanted: Sparse, out: Counters) -> None:
    """Count the stored scores of CSR rows. The thresholds are the values of ``wanted``."""
    for row in range(len(indptr) - 1):
        _count_row(scores[indptr[row] : indptr[row + 1]], wanted, row, 2**62, out)


@kernel()
def count_tiles(
    product: tuple[FloatArray, FloatArray, FloatArray],
    width: int,
    hidden: Sparse,
    wanted: Sparse,
    depth: int,
    out: Counters,
) -> None:
    """Count ``width`` columns of a product, leaving out each row's sorted ``hidden`` columns.

    A threshold is dropped once more than ``depth`` scores are above it. Where a tile spans whole
    rows, the thresholds are read from it into ``wanted``.
    """
    (tiles, panels, scores), (indptr, indices, _) = product, hidden
    (starts, columns, thresholds), next_hidden = wanted, indptr.copy()
    for column in range(0, width, scores.shape[1]):
        for row in range(len(starts) - 1):
            own, entry = (
                tile_row(tiles, panels, row, column, scores)[: width - column],
                next_hidden[row],
            )
            if len(own) == width:
                for at in range(starts[row], starts[row + 1]):
                    thresholds[at] = own[columns[at]]
            while entry < indptr[row + 1] and indices[entry] < column + len(own):
                own[indices[entry] - column] = np.nan  # neither above nor tied
                entry += 1
            next_hidden[row] = entry
            _count_row(own, wanted, row, depth, out)


@register_jitable(forceinline=True)
def _count_row(scores: FloatArray, wanted: Sparse, row: int, depth: int, out: Counters) -> None:
    starts, _, thresholds = wanted
    if starts[row + 1] - starts[row] >= CROWD and len(scores) > TILE_COLUMNS:
        _count_by_buckets(scores, thresholds, starts[row], starts[row + 1], out)
        return
    for at in range(starts[row], starts[row + 1]):
        if out[0][at] <= depth:
            _count(scores, thresholds[at], at, out)


@register_jitable(forceinline=True)
def _count(scores: FloatArray, threshold: float, at: int, out: Counters) -> None:
    above = tied = np.int32(0)  # narrow counters let one instruction do sixteen
    for position in range(len(scores)):
        above = np.int32(above + (scores[position] > threshold))
        tied = np.int32(tied + (scores[position] == threshold))
    out[0][at] += above
    out[1][at] += tied


@kernel(error_model="numpy")
def _count_by_buckets(
    scores: FloatArray, thresholds: FloatArray, first: int, last: int, out: Counters
) -> None:
    """Chain the scores by their rough size, so that a threshold meets only those of its bucket."""
    low = high = thresholds[first]
    for threshold in thresholds[first:last]:
        low, high = min(low, threshold), max(high, threshold)
    scale, buckets = BUCKETS / (high - low), np.empty(len(scores), np.uint32)
    for position in range(len(scores)):
        buckets[position] = _bucket((scores[position] - low) * scale)
    previous = np.empty(len(scores), np.uint32)  # in the same bucket
    latest, higher = np.zeros(BUCKETS + 1, np.uint32), np.zeros(BUCKETS + 2, np.uint32)
    for position in range(np.uint64(len(scores))):
        bucket = buckets[position]
        previous[position], latest[bucket] = latest[bucket], position
        higher[bucket] += 1
    for lower in range(BUCKETS, -1, -1):
        higher[lower] += higher[lower + 1]
    for at in range(first, last):
        own = _bucket((thresholds[at] - low) * scale)
        size, member, above, tied = higher[own] - higher[own + 1], latest[own], higher[own + 1], 0
        if size > len(scores) // 32:  # so long a chain is slower than the whole row
            _count(scores, thresholds[at], at, out)
            continue
        for _ in range(size):
            above += scores[member] > thresholds[at]
            tied += scores[member] == thresholds[at]
            member = previous[member]
        out[0][at] += above
        out[1][at] += tied


@register_jitable(forceinline=True)
def _bucket(place: float) -> np.int32:
    place = place if place > 0 else 0.0  # NaN, too, goes to the lowest
    return np.int32(place if place < BUCKETS else BUCKETS)
