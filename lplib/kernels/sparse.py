"""Sparse rows: accumulating them, and looking entries up in them. Columns are left unsorted."""

import numpy as np
from numba.extending import register_jitable
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny

Sparse = tuple[IntArray, IntArray, FloatArray]
"""A CSR matrix as kernels take it: where each row starts, the columns, and the values."""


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
def settled(total: float) -> float:
    """Round to 32 bits, so that sums such as 1/3 + 1/6 and 1/2 tie as they should."""
    spread = total * (2.0**21 + 1)
    return spread - (spread - total)


@python_if_tiny
@kernel()
def sum_paths(graph: Sparse, weights: FloatArray, sources: IntArray, out: Sparse) -> None:
    """For each source and each end, add the weights of the middle vertices that join the two."""
    (indptr, indices, _), (out_indptr, ends, sums) = graph, out
    totals = np.zeros(len(weights))
    filled = np.uint64(0)  # unsigned indices spare Numba's check for negative ones
    for row, source in enumerate(sources):
        for middle in indices[indptr[source] : indptr[source + 1]]:
            weight = weights[middle]
            if weight > 0:
                for end in indices[indptr[middle] : indptr[middle + 1]]:
                    before = totals[np.uint32(end)]
                    totals[np.uint32(end)] = before + weight
                    ends[filled] = end  # kept only if new: there is no branch to mispredict
                    filled += np.uint64(before == 0)
        for entry in range(np.uint64(out_indptr[row]), filled):
            at = np.uint32(ends[entry])
            sums[entry], totals[at] = settled(totals[at]), 0
        out_indptr[row + 1] = filled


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
