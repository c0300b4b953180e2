"""Sparse rows: accumulating them, and looking entries up in them. Columns are left unsorted."""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny

Sparse = tuple[IntArray, IntArray, FloatArray]
"""A CSR matrix as kernels take it: where each row starts, the columns, and the values."""
Senders = tuple[IntArray, FloatArray]
"""Some vertices, and an amount for each."""


def parts(matrix: csr_array) -> Sparse:
    """The arrays of a matrix."""
    return matrix.indptr, matrix.indices, matrix.data


def empty_rows(sizes: IntArray) -> Sparse:
    """Room for rows of at most these sizes, and for one entry more that a kernel may spoil."""
    capacity = sizes.sum() + 1
    return np.zeros(len(sizes) + 1, np.int32), np.empty(capacity, np.int32), np.empty(capacity)


def as_matrix(filled: Sparse, width: int) -> csr_array:
    """Wrap filled rows without the copy that SciPy makes of arrays with room to spare."""
    indptr, indices, values = filled
    rows = csr_array((len(indptr) - 1, width))
    rows.data, rows.indices, rows.indptr = values[: indptr[-1]], indices[: indptr[-1]], indptr
    return rows


@register_jitable
def settled(total: Any) -> Any:
    """Round to 32 bits, so that sums such as 1/3 + 1/6 and 1/2 tie as they should."""
    lifted = total * (2.0**21 + 1)
    return lifted - (lifted - total)


@register_jitable
def room_for_lists(count: int) -> IntArray:
    """For ``spread``: every vertex in order, and then as much room again."""
    room = np.empty(2 * count, np.int32)
    for vertex in range(count):
        room[vertex] = vertex
    return room


@register_jitable(forceinline=True)
def spread(
    senders: Senders, weights: FloatArray, graph: Sparse, totals: FloatArray, room: IntArray
) -> IntArray:
    """Add each sender's amount, times its weight, to the totals of its neighbours.

    Return a list of those neighbours, with repeats; or of every vertex, if that is shorter.
    """
    (vertices, amounts), (indptr, indices, _) = senders, graph
    listed = count = np.int64(len(totals))
    for place, sender in enumerate(vertices):
        at = np.uint32(sender)  # unsigned indices spare Numba's test for negative ones
        first, last = np.uint32(indptr[at]), np.uint32(indptr[at + 1])
        amount = amounts[place] * weights[at]
        if amount > 0:
            for edge in range(first, last):
                totals[np.uint32(indices[edge])] += amount
            start, listed = listed, listed + np.int64(last - first)
            for offset in range(listed - start if listed < len(room) else 0):
                room[np.uint32(start + offset)] = indices[np.uint32(first + offset)]
    return room[count:listed] if listed < len(room) else room[:count]


def extended(
    paths: csr_array, weights: FloatArray, graph: csr_array, sizes: IntArray, settle: bool = True
) -> csr_array:
    """``paths`` × diag(``weights``) × ``graph``, for rows that have at most ``sizes`` entries."""
    _extend(parts(paths), weights, parts(graph), settle, out := empty_rows(sizes))
    return as_matrix(out, len(weights))


@python_if_tiny
@kernel()
def _extend(paths: Sparse, weights: FloatArray, graph: Sparse, settle: bool, out: Sparse) -> None:
    (starts, middles, amounts), (out_starts, ends, sums) = paths, out
    totals, room, filled = np.zeros(len(weights)), room_for_lists(len(weights)), np.uint64(0)
    for row in range(len(starts) - 1):
        own = slice(starts[row], starts[row + 1])
        for end in spread((middles[own], amounts[own]), weights, graph, totals, room):
            total, totals[np.uint32(end)] = totals[np.uint32(end)], 0
            ends[filled], sums[filled] = end, settled(total) if settle else total
            filled += np.uint64(total > 0)  # else the next takes this place: nothing to mispredict
        out_starts[row + 1] = filled


@python_if_tiny
@kernel()
def sum_common(graph: Sparse, weights: FloatArray, hubs: IntArray, others: IntArray) -> FloatArray:
    """For each pair, the total weight of its common neighbours. It helps to sort the ``hubs``."""
    (indptr, indices, _), current = graph, -1
    scores, marked_by = np.empty(len(hubs)), np.full(len(weights), -1, np.int32)
    for pair, other in enumerate(others):
        if hubs[pair] != current:
            current = hubs[pair]
            for middle in indices[indptr[current] : indptr[current + 1]]:
                marked_by[middle] = current
        total = 0.0
        for middle in indices[indptr[other] : indptr[other + 1]]:
            at = np.uint32(middle)
            total += weights[at] * (marked_by[at] == current)  # no branch to mispredict
        scores[pair] = settled(total)
    return scores


def look_up(matrix: FloatArray | csr_array, rows: IntArray, columns: IntArray) -> FloatArray:
    """``matrix[rows, columns]``. SciPy would search an unsorted row once for every column."""
    if not isinstance(matrix, csr_array):
        return matrix[rows, columns]
    order, entry_of = np.argsort(rows, kind="stable"), np.full(matrix.shape[1], -1, np.int32)
    return _look_up(parts(matrix), rows.astype(int), columns.astype(int), order, entry_of)


@python_if_tiny
@kernel()
def _look_up(
    matrix: Sparse, rows: IntArray, columns: IntArray, order: IntArray, entry_of: IntArray
) -> FloatArray:
    (indptr, indices, values), found, current = matrix, np.empty(len(order)), -1
    for wanted in order:
        if rows[wanted] != current:
            current = rows[wanted]
            for entry in range(np.uint32(indptr[current]), np.uint32(indptr[current + 1])):
                entry_of[np.uint32(indices[entry])] = entry
        latest = entry_of[columns[wanted]]  # it may be left over from an earlier row
        found[wanted] = values[latest] if latest >= indptr[current] else 0.0
    return found


@register_jitable(forceinline=True)
def has_entry(indptr: IntArray, indices: IntArray, row: int, column: int) -> bool | np.bool:
    """Binary search in a sorted row, with no branch that would be mispredicted half the time."""
    first, count = np.int64(indptr[row]), np.int64(indptr[row + 1] - indptr[row])
    while count > 1:
        half = count >> 1
        first += half * (indices[first + half] <= column)
        count -= half
    return count > 0 and indices[first] == column
