"""Global evidence: the adjacency matrix, rebuilt from its leading singular vectors."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.linear_algebra import multiply, scaled, singular_pairs

DAMPING = 1 / 3  # rows and columns are divided by their degrees to this power
CUTS = 1 / 32, 1 / 8, 1 / 3  # the shares of the vectors that the coarser copies keep


class Spectrum:
    """Five copies of the matrix. Each weighs the singular vectors in its own way."""

    def __init__(self, graph: Graph, rank: int) -> None:
        links = scaled(graph.links, DAMPING, DAMPING)
        first, sources = graph.first_target, len(graph.source_ids)
        # Two iterations do: mixing vectors of nearly equal values hardly changes a copy.
        values, right = singular_pairs(csr_array(links[:sources, first:].T), rank, iterations=2)
        self.right = np.pad(right, ((first, 0), (0, 0)))
        self.left = multiply(links, self.right)
        places = (np.arange(rank) + 0.5) / rank
        ridge = values**2 / (values**2 + values[-1] ** 2 + 1e-9) - 0.5  # as EASE shrinks them
        weights = [*(1 / (1 + (places / cut) ** 3) for cut in CUTS), np.ones(rank), ridge]
        self.weights = np.stack(weights, axis=1, dtype=np.float32)
        # In each copy, about the mean entry of a vertex's own edges.
        self.typical = self.left**2 @ self.weights / (links.sum(axis=1)[:, None] + 1e-9) + 1e-9
        self.leverages = np.einsum("ij,ij->i", self.right, self.right)

    def features(self, vertices: IntArray, lists: IntArray) -> list[FloatArray]:
        """Each copy's entry, as it is and beside the typical one, compressed; and a cosine."""
        asked = np.dstack([self.left[vertices, :, None] * self.weights, self.right[vertices]])
        rows = zip(lists, asked, strict=True)  # one at a time, to stay in the cache
        products = np.stack([self.right[listed] @ columns for listed, columns in rows])
        entries, relative = products[..., :-1], products[..., :-1] / self.typical[vertices, None]
        lengths = np.sqrt(self.leverages[vertices, None] * self.leverages[lists] + 1e-12)
        return [_arcsinh(200 * entries), _arcsinh(3 * relative), products[..., -1] / lengths]


def _arcsinh(x: FloatArray) -> FloatArray:
    """NumPy's own has no vector code for most processors, and takes five times as long."""
    return np.copysign(np.log(np.abs(x) + np.sqrt(x * x + 1)), x)
