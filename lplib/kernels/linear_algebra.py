"""Threaded sparse products, and the randomised decompositions that are built on them."""

from typing import Any

import numpy as np
from scipy.linalg import qr
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel
from lplib.errors import require_whole
from lplib.kernels.simd import PIECE, load_piece, multiply_add, splat_piece, store
from lplib.parallel import progress, run_tasks

SMALL_PRODUCT = 2**21  # multiplications that SciPy finishes before threads would have started
OVERSAMPLING = 8


def multiply(matrix: Any, dense: FloatArray) -> FloatArray:
    """``matrix @ dense``, on all threads if the matrix is a large CSR array."""
    if not isinstance(matrix, csr_array) or matrix.nnz * dense.shape[1] < SMALL_PRODUCT:
        return matrix @ dense
    out = np.empty((matrix.shape[0], dense.shape[1]), np.result_type(matrix.dtype, dense.dtype))
    data = matrix.data.astype(out.dtype, copy=False)

    def work(start: int) -> None:
        panel, sums = (np.zeros((rows, PIECE), out.dtype) for rows in (len(dense), len(out)))
        width = min(PIECE, dense.shape[1] - start)
        panel[:, :width] = dense[:, start : start + width]
        add_product(matrix.indptr, matrix.indices, data, panel, sums)
        out[:, start : start + width] = sums[:, :width]

    run_tasks(work, range(0, dense.shape[1], PIECE), "multiplying")
    return out


@kernel()
def add_product(
    indptr: IntArray, indices: IntArray, data: FloatArray, panel: FloatArray, sums: FloatArray
) -> None:
    """``sums += matrix @ panel``, for ``PIECE`` columns: a row's sums then stay in registers."""
    for row in range(len(sums)):
        total = load_piece(sums, row * PIECE)
        # Unsigned indices spare the test for negative ones.
        for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            other = load_piece(panel, np.int64(indices[entry]) * PIECE)
            total = multiply_add(splat_piece(data[entry]), other, total)
        store(sums, row * PIECE, total)


class Polynomial:
    """Σ terms[k] · T_k(1 − 2 MᵀM), for Chebyshev's T_k and a sparse M of norm at most 1."""

    def __init__(self, matrix: csr_array, terms: FloatArray) -> None:
        self.forth, self.back = (
            csr_array(m, dtype=np.float32) for m in (2 * matrix, -2 * matrix.T)
        )
        self.terms = terms.astype(np.float32)

    def applied_to(self, signals: csr_array) -> FloatArray:
        """``signals`` times the polynomial, which is never formed."""
        out = np.empty(signals.shape, np.float32)

        def work(start: int) -> None:
            some = signals[start : start + PIECE]
            some.resize(PIECE, some.shape[1])
            # The recurrence of the T_k, in place: each term is the last one plus −2 Mᵀ · echo.
            term, echo = (x.T.toarray(order="C") for x in (some, some @ self.back * 0.5))
            total = self.terms[0] * term
            for weight in self.terms[1:]:
                add_product(self.forth.indptr, self.forth.indices, self.forth.data, term, echo)
                add_product(self.back.indptr, self.back.indices, self.back.data, echo, term)
                total += weight * term
            out[start : start + PIECE] = total.T[: len(out) - start]

        run_tasks(work, range(0, len(out), PIECE), "filtering")
        return out


def scaled(matrix: csr_array, row_power: float, column_power: float) -> csr_array:
    """A 0/1 matrix in float32, with rows and columns divided by powers of their sums."""
    rows, columns = (np.maximum(matrix.sum(axis=axis), 1) for axis in (1, 0))
    return csr_array(matrix * rows[:, None] ** -row_power * columns**-column_power, dtype="f4")


def shares(dim: int, parts: int, what: str) -> list[int]:
    """``dim`` split as evenly as can be, leaving out parts that would get nothing."""
    require_whole(what, parts)
    return [len(range(part, dim, parts)) for part in range(min(parts, dim))]


def whiten(block: FloatArray) -> FloatArray:
    """Nearly orthonormal columns with the same span: cheaper than QR, and finite at any rank."""
    values, vectors = np.linalg.eigh((block.T @ block).astype(np.float64))
    floor = 1e-12 * values[-1] or 1.0
    return block @ (vectors / np.sqrt(np.abs(values) + floor)).astype(block.dtype)


def eigenpairs(
    matrix: Any, rank: int, *, iterations: int = 10, seed: int = 0
) -> tuple[FloatArray, FloatArray]:
    """The ``rank`` eigenvalues of largest modulus of a symmetric matrix, and their vectors.

    The matrix may be dense, sparse or a LinearOperator; float32 stays float32. Beyond the size of
    the matrix, values and vectors are zero. Small gaps in the spectrum need more ``iterations``.

    >>> eigenpairs(np.diag([1.0, -3.0, 2.0]), rank=2)[0].round(6)
    array([-3.,  2.])
    """
    basis = _leading_range(matrix, matrix, rank, iterations, seed)
    values, vectors = np.linalg.eigh(basis.T @ multiply(matrix, basis))
    order = np.argsort(-np.abs(values), kind="stable")
    return _leading(values[order], basis @ vectors[:, order], rank)


def singular_pairs(
    matrix: Any, rank: int, *, iterations: int = 10, seed: int = 0
) -> tuple[FloatArray, FloatArray]:
    """The ``rank`` largest singular values and their left vectors, as ``eigenpairs`` gives them."""
    transposed = csr_array(matrix.T) if isinstance(matrix, csr_array) else matrix.T
    basis = _leading_range(matrix, transposed, rank, iterations, seed)
    image = multiply(transposed, basis).astype(np.float64)
    squares, vectors = (
        part[..., ::-1].astype(basis.dtype) for part in np.linalg.eigh(image.T @ image)
    )
    return _leading(np.sqrt(np.maximum(squares, 0)), basis @ vectors, rank)


def _leading_range(
    matrix: Any, transposed: Any, rank: int, iterations: int, seed: int
) -> FloatArray:
    """An orthonormal basis of (M Mᵀ)^iterations M Ω, for a Gaussian block Ω."""
    require_whole("rank", rank)
    require_whole("iterations", iterations, least=0)
    precision = np.float32 if matrix.dtype == np.float32 else np.float64
    if rank + OVERSAMPLING >= matrix.shape[0]:
        return np.eye(matrix.shape[0], dtype=precision)
    shape = (matrix.shape[1], rank + OVERSAMPLING)
    block = multiply(matrix, np.random.default_rng(seed).standard_normal(shape, precision))
    for _ in progress(range(iterations), "factorising"):
        block = multiply(matrix, whiten(multiply(transposed, whiten(block))))
    return np.ascontiguousarray(qr(block, mode="economic", check_finite=False)[0])


def _leading(values: FloatArray, vectors: FloatArray, rank: int) -> tuple[FloatArray, FloatArray]:
    """Cut or pad to ``rank``, and settle the signs, which LAPACK leaves arbitrary."""
    values, vectors = values[:rank], vectors[:, :rank]
    vectors = np.where(vectors.max(axis=0) >= -vectors.min(axis=0), vectors, -vectors)
    missing = (0, rank - len(values))
    return np.pad(values, missing), np.pad(vectors, ((0, 0), missing))
