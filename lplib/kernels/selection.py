"""Choosing columns by their scores: the k best of each row, or all above a threshold."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import register_jitable

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny
from lplib.kernels.sparse import Sparse, has_entry
from lplib.kernels.tiles import TILE_COLUMNS, new_tile, tile_row


class Lists(NamedTuple):
    """A heap for each row, with its worst entry at place 0, and the rules for entering it."""

    columns: IntArray  # (row, place), starting as -1
    scores: FloatArray  # (row, place), starting as minus infinity
    barred_indptr: IntArray
    barred: IntArray  # each row's sorted columns that may not enter
    precedence: IntArray  # of each column: the lower wins a tie


@register_jitable(forceinline=True)
def _is_worse(lists: Lists, row: int, place: int, score: float, column: int) -> bool:
    """Whether the entry at a place of a row's heap comes after this score and column."""
    if lists.scores[row, place] != score:
        return lists.scores[row, place] < score
    return lists.precedence[lists.columns[row, place]] > lists.precedence[column]


@register_jitable
def _offer(lists: Lists, row: int, column: int, score: float) -> None:
    """Put a column in place of a row's worst, if it is better and not barred."""
    if not _is_worse(lists, row, 0, score, column):
        return
    if has_entry(lists.barred_indptr, lists.barred, row, column):
        return
    columns, scores, place = lists.columns[row], lists.scores[row], 0
    while 2 * place + 1 < len(scores):
        left, right = 2 * place + 1, min(2 * place + 2, len(scores) - 1)
        child = right if _is_worse(lists, row, right, scores[left], columns[left]) else left
        if not _is_worse(lists, row, child, score, column):
            break
        columns[place], scores[place] = columns[child], scores[child]
        place = child
    columns[place], scores[place] = column, score


@python_if_tiny
@kernel()
def select_rows(rows: Sparse, tie_order: IntArray, lists: Lists) -> None:
    """Fill the lists from CSR rows. ``tie_order`` has the columns by their precedence."""
    indptr, indices, values = rows
    scored_in, k = np.full(len(tie_order), -1, np.int32), lists.scores.shape[1]
    for row in range(len(indptr) - 1):
        for entry in range(indptr[row], indptr[row + 1]):
            scored_in[indices[entry]] = row
            if values[entry] >= lists.scores[row, 0]:
                _offer(lists, row, int(indices[entry]), values[entry])
        # The rest all score 0, so only the first few in the order of ties can enter.
        worth_trying = k + lists.barred_indptr[row + 1] - lists.barred_indptr[row]
        for column in tie_order:
            if worth_trying == 0 or lists.scores[row, 0] > 0:
                break
            if scored_in[column] != row:
                _offer(lists, row, column, 0.0)
                worth_trying -= 1


@kernel()
def select_tiles(tiles: FloatArray, panels: FloatArray, lists: Lists) -> None:
    """Fill the lists from a product."""
    scores, width, number = new_tile(panels), len(lists.precedence), panels.dtype.type
    for column in range(0, width, TILE_COLUMNS):
        for row in range(len(lists.scores)):
            own = tile_row(tiles, panels, row, column, scores)[: width - column]
            last = number(lists.scores[row, 0])
            contenders = np.int32(0)  # a quick count first: most tiles have none
            for offset in range(len(own)):
                contenders = np.int32(contenders + (own[offset] >= last))
            for offset in range(len(own) if contenders else 0):
                if own[offset] >= last:
                    _offer(lists, row, column + offset, np.float64(own[offset]))
                    last = number(lists.scores[row, 0])


@kernel(inline="always")
def places_above(scores: FloatArray, threshold: float, places: IntArray) -> int:
    """List in ``places`` where a tile's row exceeds a threshold, and return how many there are.

    Few do, so 64 scores are tested at once, into the bits of one integer.
    """
    found = 0
    for start in range(0, TILE_COLUMNS, 64):
        bits = np.uint64(0)
        for bit in range(64):
            bits |= np.uint64(scores[np.uint64(start + bit)] > threshold) << np.uint64(bit)
        while bits:
            places[found] = start + trailing_zeros(bits)  # type: ignore[call-arg]
            bits &= bits - np.uint64(1)
            found += 1
    return found
