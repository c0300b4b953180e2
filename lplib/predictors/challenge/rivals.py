"""Three strong recommenders with no training loop. R has a row a source and a column a target."""

import numpy as np
from numpy.polynomial.chebyshev import chebfit, chebinterpolate, chebpts1, chebpts2
from scipy.linalg.lapack import spotrf, spotri
from scipy.sparse import csr_array, eye_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.linear_algebra import Polynomial, multiply, scaled, singular_pairs
from lplib.kernels.simd import PIECE
from lplib.kernels.tiles import as_panels, as_tiles, multiply_rows
from lplib.parallel import require_memory
from lplib.predictors.contract import Scorer
from lplib.predictors.heuristics.paths import longer_paths
from lplib.predictors.tall import ItemSums, is_tall, whole_rows


def ease(graph: Graph, *, penalty: float = 4, damping: float = 0.25, seed: int = 0) -> Scorer:
    """Predict each column of R from the others, by ridge regression (Steck 2019).

    Each row of R is first divided by its degree to the power ``damping``. The ``penalty`` is a
    multiple of a column's mean square. An undirected pair gets the sum of its two directions.
    """
    _require_within(penalty=(penalty, 1e-6, 1e6), damping=(damping, -2, 2))
    if not graph.edge_count:
        raise InputError("ease learns from a graph's edges, and this graph has none.")
    sources, targets = np.flatnonzero(graph.out_degrees), np.unique(graph.links.indices)
    require_memory(12 * len(sources) * len(targets), f"EASE on {graph.size}")
    links = scaled(graph.links[sources][:, targets], damping, 0)
    ridge = np.float32(penalty * np.sum(links.data**2) / len(targets))
    scores = _ridge(links, ridge)
    leverages = links.multiply(scores).sum(axis=0)
    scores *= -ridge / np.maximum(1 - leverages, 1e-6)
    scores[links.nonzero()] += links.data
    if graph.kind == "undirected":
        scores += scores.T
    return _Table(graph, sources, targets, scores)


def rp3beta(graph: Graph, *, alpha: float = 0.75, beta: float = 0.25, seed: int = 0) -> Scorer:
    """Σ 1 / (d(y) d(z))^α over the walks i → y ← z → j, divided by d(j)^β (Paudel et al. 2016)."""
    _require_within(alpha=(alpha, -4, 4), beta=(beta, -4, 4))
    return _Walks(graph, alpha, beta)


def graph_filter(
    graph: Graph,
    *,
    order: int = 8,
    flatness: float = 1.5,
    rank: int = 512,
    alpha: float = 0.2,
    beta: float = 0.4,
    seed: int = 0,
) -> Scorer:
    """Smooth a vertex's row of R over the graph, as ChebyCF does (Kim et al. 2025).

    The filter is a polynomial of this ``order`` that falls through a plateau of this ``flatness``,
    plus ``alpha`` times the projection on ``rank`` singular vectors. It acts between a division and
    a multiplication by d(j)^``beta``. The defaults are the authors' settings for Gowalla.
    """
    require_whole("order", order)
    require_whole("rank", rank)
    _require_within(flatness=(flatness, 0, 1000), alpha=(alpha, 0, 1000), beta=(beta, -4, 4))
    require_memory(24 * rank * graph.vertex_count, f"graph_filter on {graph.size}")
    # Like the authors' code, this gives the plateau's heights at one kind of Chebyshev points to
    # the other kind. The published settings were chosen for that polynomial.
    at = chebpts2(order + 1).round(12)
    plateau = (1 - np.sign(at) * np.abs(at) ** flatness) / 2
    smoother = _Filter(graph, chebfit(chebpts1(order + 1), plateau, order), rank, alpha, beta, seed)
    if is_tall(graph):
        return ItemSums(graph, smoother.smoothed(eye_array(len(graph.target_ids), format="csr")))
    return smoother


def _require_within(**settings: tuple[float, float, float]) -> None:
    for name, (value, least, most) in settings.items():
        if not least <= value <= most:
            raise InputError(f"{name} must be between {least:g} and {most:g}, not {value}.")


def _ridge(matrix: csr_array, ridge: np.float32) -> FloatArray:
    """M (MᵀM + λ)⁻¹. For a large, sparse M it is quicker to take a polynomial for the inverse."""
    if matrix.shape[0] < matrix.shape[1]:  # it equals (MMᵀ + λ)⁻¹ M, which has less to invert
        return _ridge(csr_array(matrix.T), ridge).T
    top = 1.15 * singular_pairs(matrix, 1)[0][0]
    order = 2 + int(6 * np.sqrt(1 + top**2 / ridge))  # for an error of 0.00001
    if 8 * order * matrix.nnz < matrix.shape[1] ** 2:
        terms = chebinterpolate(lambda x: 1 / (top**2 * (1 - x) / 2 + ridge), order)
        return Polynomial(matrix / top, terms).applied_to(matrix)
    gram = multiply(csr_array(matrix.T), matrix.toarray())
    gram[np.diag_indices_from(gram)] += ridge
    factor, failed = spotrf(gram.T, overwrite_a=True)
    if failed:
        raise InputError("ease needs a larger penalty on this graph.")
    inverse = spotri(factor, overwrite_c=True)[0].T  # one triangle, at half the cost
    inverse += inverse.T
    inverse[np.diag_indices_from(inverse)] /= 2
    return multiply(matrix, inverse)


class _Table(Scorer):
    """Stored scores of some sources and targets. Every other pair scores 0."""

    def __init__(self, graph: Graph, sources: IntArray, targets: IntArray, scores: FloatArray):
        super().__init__(graph.vertex_count, graph.first_target)
        self.sources, self.columns, self.scores = sources, targets - graph.first_target, scores

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        rows = np.zeros((len(vertices), self.vertex_count - self.first_target))
        stored = np.isin(vertices, self.sources)
        places = self.sources.searchsorted(vertices[stored])
        rows[np.ix_(stored, self.columns)] = self.scores[places]
        return whole_rows(rows, self.first_target)


class _Walks(Scorer):
    def __init__(self, graph: Graph, alpha: float, beta: float) -> None:
        super().__init__(graph.vertex_count)
        sides = graph.as_bipartite() if graph.kind == "directed" else graph
        degrees = np.maximum(sides.degrees, 1.0)
        self.paths, self.discounts = longer_paths(sides, degrees**-alpha), degrees**-beta

    def row_sizes(self, vertices: IntArray) -> IntArray:
        return self.paths.row_sizes(vertices)

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        if isinstance(rows := self.paths.checked_rows(vertices), csr_array):
            rows.data *= self.discounts[rows.indices]
        else:
            rows *= self.discounts
        copies = self.paths.vertex_count - self.vertex_count
        return rows[:, copies:] if copies else rows

    checked_rows = rows


class _Filter(Scorer):
    def __init__(
        self, graph: Graph, terms: FloatArray, rank: int, alpha: float, beta: float, seed: int
    ) -> None:
        super().__init__(graph.vertex_count, graph.first_target)
        normalised = scaled(graph.biadjacency, 0.5, 0.5)
        self.graph, self.polynomial, self.alpha = graph, Polynomial(normalised, terms), float(alpha)
        self.basis = singular_pairs(csr_array(normalised.T), rank if alpha else 1, seed=seed)[1]
        self.panels = as_panels(self.basis)
        self.boosts = np.maximum(graph.biadjacency.sum(axis=0), 1, dtype=np.float32) ** beta

    def blocks(self, vertices: IntArray) -> list[slice]:
        return [slice(at, min(at + PIECE, len(vertices))) for at in range(0, len(vertices), PIECE)]

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        first = self.first_target
        return whole_rows(self.smoothed(self.graph.links[vertices][:, first:]), first)

    def smoothed(self, rows: csr_array) -> FloatArray:
        signals, scores = csr_array(rows / self.boosts, dtype=np.float32), np.empty(rows.shape)
        multiply_rows(as_tiles(self.alpha * (signals @ self.basis)), self.panels, scores)
        scores += self.polynomial.applied_to(signals)
        scores *= self.boosts
        return scores
