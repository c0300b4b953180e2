"""The matrices of random-walk probabilities that the factorisations start from."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, vstack

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.linear_algebra import multiply
from lplib.kernels.sparse import extended
from lplib.parallel import require_memory, run_tasks
from lplib.predictors.contract import BLOCK_ENTRIES

SAMPLE = 64  # rows that are computed first, to estimate the size of a whole matrix
DENSE_SHARE = 0.1  # a matrix this full is multiplied faster as a plain array


def transition_matrix(graph: Graph) -> csr_array:
    """P = D⁻¹A, the law of one step of a random walk."""
    matrix = graph.adjacency.astype(np.float32)
    matrix.data /= np.repeat(graph.degrees, graph.degrees)
    return matrix


def netmf_matrix(
    graph: Graph, window: int = 2, negatives: float = 1, smoothing: float = 0
) -> csr_array:
    """ln max(1, 2m (P + … + P^window) D⁻¹ / (window · negatives)), which is symmetric.

    ``smoothing`` is added to the degrees. The matrix is built a block of rows at a time, so only
    the entries that pass the clip are ever held.
    """
    require_whole("window", window)
    if not (negatives > 0 and smoothing >= 0):
        raise InputError("negatives must be positive, and smoothing at least 0.")
    count, inverses = graph.vertex_count, 1 / (np.maximum(graph.degrees, 1) + smoothing)
    scale, reach = inverses * graph.adjacency.nnz / (window * negatives), np.ones(count, int)
    for _ in range(window):  # a bound on each row's entries before the clip
        reach = np.minimum(graph.adjacency @ reach + 1, count).astype(int)
    identity = eye_array(count, format="csr")

    def rows(vertices: IntArray) -> csr_array:
        start, step = identity[vertices], (inverses, graph.adjacency, reach[vertices])
        total = extended(start, *step)
        for _ in range(window - 1):
            total = extended(total + start, *step)
        total.data = np.float32(total.data * scale.take(total.indices))
        return _clipped_log(total).copy()  # without the room that was spare

    entries = rows(_sample(count)).nnz * count / SAMPLE
    require_memory(24 * entries, f"A NetMF matrix with {entries:,.0f} entries")
    cuts = np.flatnonzero(np.diff(np.cumsum(reach) // BLOCK_ENTRIES)) + 1
    return vstack(run_tasks(rows, np.split(np.arange(count), cuts), "counting walks"), "csr")


def grarep_matrices(graph: Graph, steps: int) -> Iterator[Any]:
    """ln max(1, n Pˢ / column sums of Pˢ) for s = 1, …, steps: sparse until the powers fill in."""
    count, step = graph.vertex_count, transition_matrix(graph)
    columns, shares = eye_array(count, format="csc")[:, _sample(count)], []
    for _ in range(steps):
        columns = step @ columns
        shares.append(columns.nnz / (SAMPLE * count))
    require_memory(
        min(32 * max(shares), 10) * count**2, f"GraRep with {steps} steps on {count:,} vertices"
    )
    power: Any = eye_array(count, dtype=np.float32, format="csr")
    for share in shares:
        if isinstance(power, csr_array) and share > DENSE_SHARE:
            power = power.toarray()
        power = step @ power if isinstance(power, csr_array) else multiply(step, power)
        sums = power.sum(axis=0)
        yield _clipped_log(_scale_columns(power, count / np.where(sums > 0, sums, 1)))


def _sample(count: int) -> IntArray:
    return np.random.default_rng(0).integers(count, size=SAMPLE)


def _scale_columns(matrix: Any, scale: FloatArray) -> Any:
    scale = scale.astype(np.float32)
    return matrix @ diags_array(scale) if isinstance(matrix, csr_array) else matrix * scale


def _clipped_log(matrix: Any) -> Any:
    """Replace each entry x by ln max(1, x), in place."""
    values = matrix.data if isinstance(matrix, csr_array) else matrix
    np.log(np.maximum(values, 1, out=values), out=values)
    if isinstance(matrix, csr_array):
        matrix.eliminate_zeros()
    return matrix
