"""Logistic PCA: X and Y such that XYᵀ is positive on the edges and negative on the other pairs.

The loss is the logistic one, levelled off to zero once a score is right by ``MARGIN``. Nearly
every pair is then settled, so a gradient costs little more than one pass over tiles of XYᵀ.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from lplib.arrays import FloatArray
from lplib.compiling import kernel
from lplib.errors import InputError, LimitError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.selection import places_above
from lplib.kernels.sparse import Sparse, parts
from lplib.kernels.tiles import TILE_COLUMNS, TILE_ROWS, as_panels, as_tiles, new_tile, tile_row
from lplib.parallel import one_blas_thread, progress, run_tasks, thread_count
from lplib.predictors.contract import BLOCK_ENTRIES, Embedding
from lplib.predictors.matrices.walk_matrices import transition_matrix

MOST_VERTICES = 50_000
MARGIN = 8.0
MEMORY = 8  # steps that L-BFGS remembers
Factors = tuple[FloatArray, FloatArray]


class _Point(NamedTuple):
    factors: FloatArray  # X above Y, as (2, n, rank)
    loss: float
    wrong: int
    gradient: FloatArray
    curvature: FloatArray  # the loss's second derivatives, summed over each row and each column


def logistic_pca(
    graph: Graph, *, dim: int = 128, seed: int = 0, iterations: int = 2000
) -> Embedding:
    """Logistic PCA as a predictor, scored by XYᵀ. It aims to memorise the training graph."""
    x, y = factorize(graph, dim, seed, iterations=iterations)
    return Embedding(x, y, np.ones(dim))


def factorize(
    graph: Graph,
    rank: int = 16,
    seed: int = 0,
    *,
    iterations: int = 2000,
    start: Factors | None = None,
) -> Factors:
    """Two n × rank arrays whose product has the graph's signs, or as few wrong ones as were seen.

    The diagonal is free. ``wrong_signs`` tells whether the result is exact. ``start`` is a pair
    of factors of at least this rank, to be cut down for a first guess.
    """
    require_whole("rank", rank)
    require_whole("iterations", iterations)
    require_whole("seed", seed, least=0)
    if graph.vertex_count > MOST_VERTICES:
        raise LimitError(
            f"Logistic PCA scores every pair at every step, so it takes at most "
            f"{MOST_VERTICES:,} vertices, not {graph.vertex_count:,}."
        )
    first = _first_guess(graph, rank, seed) if start is None else _truncated(graph, start, rank)
    with one_blas_thread():
        points = _descend(partial(_evaluate, graph), first.astype(np.float32))
        best = next(points)
        for point in progress(islice(points, iterations), "logistic PCA", iterations):
            best = point if point.wrong <= best.wrong else best
            if point.wrong == 0 and wrong_signs(graph, *point.factors) == 0:
                break
    return best.factors[0].astype(float), best.factors[1].astype(float)


def wrong_signs(graph: Graph, x: FloatArray, y: FloatArray) -> int:
    """How many off-diagonal entries of XYᵀ lack the graph's sign, in float64. Zero is wrong."""
    x, y = _checked(graph, (x, y))
    wrong, height = 0, BLOCK_ENTRIES // (len(x) + 1) + 1
    for top in range(0, len(x), height):
        scores = x[top : top + height] @ y.T
        scores[graph.adjacency[top : top + height].nonzero()] *= -1
        np.fill_diagonal(scores[:, top:], -1)
        wrong += scores.size - int(np.count_nonzero(scores < 0))
    return wrong


def _checked(graph: Graph, factors: Factors) -> Factors:
    x, y = (np.asarray(factor, float) for factor in factors)
    if x.ndim != 2 or x.shape != y.shape or len(x) != graph.vertex_count:
        raise InputError(f"The two factors need one shape, with {graph.vertex_count:,} rows.")
    return x, y


def _first_guess(graph: Graph, rank: int, seed: int) -> FloatArray:
    """Random directions smoothed along the edges, and a bias that settles most other pairs."""
    rng, step = np.random.default_rng(seed), transition_matrix(graph)
    vectors: FloatArray = rng.standard_normal((graph.vertex_count, rank - 1))
    for _ in range(5):
        vectors += step @ vectors
        vectors = _with_length(vectors - vectors.mean(axis=0), np.sqrt(2 * MARGIN))
    bias = np.full((len(vectors), 1), np.sqrt(2.2 * MARGIN))
    factors = np.stack([np.hstack([vectors, bias]), np.hstack([vectors, -bias])])
    # Without noise, XYᵀ would stay symmetric and half of the unknowns would be wasted.
    return factors + rng.normal(0, 0.5 / np.sqrt(rank), factors.shape)


def _truncated(graph: Graph, start: Factors, rank: int) -> FloatArray:
    """The truncated SVD of XYᵀ, after giving the rows one length, which changes no sign."""
    factors = _with_length(np.stack(_checked(graph, start)), 2 * np.sqrt(MARGIN))
    if min(factors.shape[1:]) < rank or not np.isfinite(factors).all():
        raise InputError(f"The start must be finite, and of rank at least {rank}.")
    (left, right), (upper, other) = np.linalg.qr(factors)
    u, values, v = np.linalg.svd(upper @ other.T)
    return np.stack([left @ u, right @ v.T])[..., :rank] * np.sqrt(values[:rank])


def _with_length(vectors: FloatArray, length: float) -> FloatArray:
    return vectors * length / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)


def _descend(evaluate: Callable[[FloatArray], _Point], factors: FloatArray) -> Iterator[_Point]:
    """The points that L-BFGS visits, until no step lowers the loss."""
    history: deque[tuple[FloatArray, FloatArray, float]] = deque(maxlen=MEMORY)
    point = evaluate(factors)
    while True:
        yield point
        precondition = _preconditioner(point)
        direction, shares = -point.gradient, []
        for step, change, overlap in reversed(history):
            shares.append(np.vdot(step, direction) / overlap)
            direction -= shares[-1] * change
        direction = precondition(direction)
        if history:
            _, change, overlap = history[-1]
            direction *= overlap / np.vdot(change, precondition(change))
        else:
            direction *= 0.1 * np.linalg.norm(point.factors) / (np.linalg.norm(direction) + 1e-20)
        for (step, change, overlap), share in zip(history, reversed(shares), strict=True):
            direction += (share - np.vdot(change, direction) / overlap) * step
        for _ in range(20):
            if (trial := evaluate(point.factors + direction)).loss < point.loss:
                break
            direction *= 0.3
        else:
            return
        change = trial.gradient - point.gradient
        if (overlap := float(np.vdot(direction, change))) > 0:
            history.append((direction, change, overlap))
        point = trial


def _preconditioner(point: _Point) -> Callable[[FloatArray], FloatArray]:
    """Divide by a model of the Hessian: a number for each vertex, times one matrix for them all.

    Without it, the hubs and the direction that all vectors share would dictate tiny steps.
    """
    weights = (point.curvature + point.curvature.mean() / 2 + 1e-9)[..., None]
    grams = (point.factors * weights).transpose(0, 2, 1) @ point.factors / weights.sum()
    ridge = 0.01 * np.trace(grams.mean(axis=0)) / grams.shape[1] + 1e-9
    inverses = np.linalg.inv(grams[::-1] + ridge * np.eye(grams.shape[1], dtype=np.float32))
    return lambda gradient: gradient @ inverses / weights


def _evaluate(graph: Graph, factors: FloatArray) -> _Point:
    product = as_tiles(factors[0]), as_panels(factors[1])
    share = partial(_sweep, parts(graph.adjacency), factors, product)
    workers = thread_count() if graph.vertex_count > TILE_COLUMNS else 1
    borders = TILE_ROWS * np.linspace(0, len(product[0]), workers + 1).astype(int)
    sums = run_tasks(share, pairwise(np.minimum(borders, graph.vertex_count)), "scoring pairs")
    loss, wrong, gradient, curvature = (sum(rest, one) for one, *rest in zip(*sums, strict=True))
    return _Point(factors, loss, wrong, gradient, curvature)


@kernel(fastmath={"contract", "reassoc"}, forceinline=True)
def _pair_loss(error: float) -> tuple[float, float, float]:
    """The loss of a pair that is not settled, with its first and second derivatives.

    The ``error`` is the score of a non-edge, or minus the score of an edge. The loss is
    ln(1 + exp(error)), less its tangent at -MARGIN, so that it and its slope are zero there.
    """
    least = 1 / (1 + np.exp(MARGIN))
    tangent = np.log1p(np.exp(-MARGIN)) + least * (error + MARGIN)
    odds = np.exp(np.float32(-abs(error)))
    chance = (1 if error > 0 else odds) / (1 + odds)
    logistic = max(error, 0) + np.log(np.float32(1) + odds)
    return logistic - tangent, chance - least, chance * (1 - chance)


@kernel(fastmath={"contract", "reassoc"})
def _sweep(
    graph: Sparse, factors: FloatArray, product: Factors, rows: tuple[int, int]
) -> tuple[float, int, FloatArray, FloatArray]:
    """The loss, wrong signs, gradient and curvature of a range of rows."""
    (indptr, indices, _), (tiles, panels) = graph, product
    _, count, rank = factors.shape
    loss, wrong = 0.0, 0
    gradient, curvature = np.zeros_like(factors), np.zeros((2, count), np.float32)
    scores, next_edge = new_tile(panels), indptr.copy()
    unsettled, signs = np.empty(TILE_COLUMNS, np.uint32), np.ones(TILE_COLUMNS, np.float32)
    for left in range(0, count, TILE_COLUMNS):
        right = min(left + TILE_COLUMNS, count)
        for i in range(*rows):
            errors, first_edge = tile_row(tiles, panels, i, left, scores), next_edge[i]
            errors[right - left :] = -MARGIN  # neither the padding nor the diagonal counts
            if left <= i < right:
                errors[i - left] = -MARGIN
            while next_edge[i] < indptr[i + 1] and indices[next_edge[i]] < right:
                errors[indices[next_edge[i]] - left] *= -1  # an edge errs by being low
                signs[indices[next_edge[i]] - left] = -1
                next_edge[i] += 1
            for column in unsettled[: places_above(errors, np.float32(-MARGIN), unsettled)]:
                j = np.uint64(left + column)
                own_loss, slope, bend = _pair_loss(errors[column])
                loss += own_loss
                wrong += errors[column] >= 0
                curvature[0, i] += bend
                curvature[1, j] += bend
                slope = np.float32(signs[column] * slope)
                for a in range(rank):
                    gradient[0, i, a] += slope * factors[1, j, a]
                for a in range(rank):
                    gradient[1, j, a] += slope * factors[0, i, a]
            for edge in range(first_edge, next_edge[i]):
                signs[indices[edge] - left] = 1
    return loss, wrong, gradient, curvature
