"""Embeddings that factorise, or project, a matrix of random-walk probabilities, P = D⁻¹A."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.linear_algebra import eigenpairs, multiply, shares, singular_pairs, whiten
from lplib.kernels.tiles import multiply_pairs
from lplib.parallel import progress, run_tasks
from lplib.predictors.matrices.walk_matrices import grarep_matrices, netmf_matrix, transition_matrix


def netmf(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    window: int = 2,
    negatives: float = 1,
    smoothing: float = 4,
    iterations: int = 2,
) -> FloatArray:
    """NetMF: U√Σ from the truncated SVD of ln max(1, 2m (P + … + P^window) D⁻¹ / (window · b)).

    Here b is ``negatives``. ``smoothing`` is added to every degree in P and D. At 0, the original,
    the largest entries belong to the vertices of lowest degree, and those use up the dimensions.
    """
    matrix = netmf_matrix(graph, window, negatives, smoothing)
    values, vectors = eigenpairs(matrix, dim, iterations=iterations, seed=seed)
    return vectors * np.sqrt(np.abs(values))


def grarep(
    graph: Graph, *, dim: int = 128, seed: int = 0, steps: int = 5, iterations: int = 2
) -> FloatArray:
    """GraRep: U√Σ of ln max(1, n Pˢ / column sums of Pˢ), side by side for s = 1, …, steps.

    The steps share ``dim``. High powers of P fill in, so a large graph is refused up front.
    """
    ranks = shares(dim, steps, "steps")
    blocks = []
    for rank, matrix in zip(ranks, grarep_matrices(graph, len(ranks)), strict=True):
        values, vectors = singular_pairs(matrix, rank, iterations=iterations, seed=seed)
        blocks.append(vectors * np.sqrt(values))
    return np.hstack(blocks)


def boostne(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    levels: int = 16,
    window: int = 2,
    negatives: float = 1,
    iterations: int = 4,
) -> FloatArray:
    """BoostNE: from NetMF's matrix R, repeatedly fit R ≈ W Hᵀ with W, H ≥ 0 and keep what is left.

    That is, R ← max(R - W Hᵀ, 0). The output is the W of each level; the levels share ``dim``.
    """
    require_whole("iterations", iterations)
    ranks, rng = shares(dim, levels, "levels"), np.random.default_rng(seed)
    residual = netmf_matrix(graph, window, negatives)
    transposed = residual.copy()  # kept up to date, which is cheaper than transposing
    blocks = []
    for rank in progress(ranks, "boosting"):
        left, right = nonnegative_factors(residual, transposed, rank, iterations, rng)
        updates = [(residual, left, right), (transposed, right, left)]
        run_tasks(lambda update: subtract_and_clip(*update), updates, "subtracting")
        blocks.append(left)
    return np.hstack(blocks)


def randne(
    graph: Graph, *, dim: int = 128, seed: int = 0, weights: Sequence[float] = (0, 0.5, 0.5)
) -> FloatArray:
    """RandNE: (w₀ I + w₁ P + w₂ P² + …) Q for a random Q with orthogonal columns of length √n."""
    if np.ndim(weights) != 1 or not np.any(weights) or not np.isfinite(weights).all():
        raise InputError(f"weights must be numbers, one a power and not all 0, not {weights!r}.")
    count, step = graph.vertex_count, transition_matrix(graph)
    gaussian = np.random.default_rng(seed).standard_normal((count, dim), np.float32)
    power = (whiten(gaussian) if count >= dim else whiten(gaussian.T).T) * count**0.5
    total = float(weights[0]) * power
    for weight in weights[1:]:
        power = multiply(step, power)
        total += float(weight) * power
    return total


def nonnegative_factors(
    matrix: csr_array, transposed: csr_array, rank: int, iterations: int, rng: np.random.Generator
) -> tuple[FloatArray, FloatArray]:
    """W, H ≥ 0 that locally minimise ‖matrix - W Hᵀ‖², with columns of matching lengths.

    Each column in turn gets its best value given the others (hierarchical least squares).
    """
    right = rng.random((matrix.shape[1], rank), np.float32)
    left = np.zeros((matrix.shape[0], rank), np.float32)
    for _ in range(iterations):
        _improve_columns(left, multiply(matrix, right), right.T @ right)
        _improve_columns(right, multiply(transposed, left), left.T @ left)
    lengths = [np.linalg.norm(factor, axis=0) + 1e-12 for factor in (left, right)]
    balance = np.sqrt(lengths[1] / lengths[0])
    return left * balance, right / balance


def subtract_and_clip(matrix: csr_array, left: FloatArray, right: FloatArray) -> None:
    """matrix ← max(matrix - left · rightᵀ, 0), in place. Zeros stay zero, as factors are ≥ 0."""
    rows = np.arange(len(left), dtype=np.int32).repeat(np.diff(matrix.indptr))
    matrix.data = np.maximum(matrix.data - multiply_pairs(left, right, rows, matrix.indices), 0)
    matrix.eliminate_zeros()


def _improve_columns(factor: FloatArray, target: FloatArray, gram: FloatArray) -> None:
    for column in np.flatnonzero(gram.diagonal() > 0):
        slope = factor @ gram[column] - target[:, column]
        factor[:, column] = np.maximum(factor[:, column] - slope / gram[column, column], 0)
