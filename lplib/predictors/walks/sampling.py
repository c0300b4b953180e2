"""Random walks, uniform or with Node2Vec's bias, and the draws that accompany them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lplib.arrays import FloatArray
from lplib.compiling import kernel
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.sparse import Sparse, has_entry, parts

Vertices = NDArray[np.int32]


def random_walks(
    graph: Graph,
    starts: ArrayLike,
    length: int,
    *,
    p: float = 1.0,
    q: float = 1.0,
    seed: int | np.random.Generator = 0,
) -> Vertices:
    """One walk of ``length`` vertices from each start, as the rows of an array.

    The first step is uniform. After a step from t to v, a neighbour of v has weight 1/p if it
    is t, 1 if it is also a neighbour of t, and 1/q otherwise. An isolated vertex repeats itself.
    """
    starts = np.asarray(starts)
    if not (0 < p < np.inf and 0 < q < np.inf):
        raise InputError(f"p and q must be positive and finite, not {p} and {q}; 1 is no bias.")
    require_whole("A walk's length", length)
    if starts.size and not 0 <= starts.min() <= starts.max() < graph.vertex_count:
        raise InputError(f"Walks must start at vertex indices 0 to {graph.vertex_count - 1}.")
    walks = np.empty((len(starts), length), np.int32)
    walks[:, 0] = starts
    _walk(parts(graph.adjacency), walks, 1 / p, 1 / q, np.random.default_rng(seed))
    return walks


@kernel()
def _walk(
    graph: Sparse, walks: Vertices, back: float, outward: float, rng: np.random.Generator
) -> None:
    (indptr, indices, _), edges = graph, np.empty(len(walks), np.int64)
    # Rejection sampling: throw a dart at a row of bars, one for each neighbour and as high as
    # its weight. The part of the bar for going back that towers over the rest is laid beside
    # them, so that a small p wastes no darts.
    low, high = min(1.0, outward), max(1.0, outward)
    excess = max(back - high, 0.0) / high
    for step in range(1, walks.shape[1]):
        biased = step > 1 and (back != 1 or outward != 1)
        for walk in range(len(walks)):
            here = walks[walk, step - 1]
            first, degree = indptr[here], indptr[here + 1] - indptr[here]
            if not biased or degree < 2:
                edges[walk] = first + int(rng.random() * degree) if degree else -1
                continue
            previous = walks[walk, step - 2]
            while True:
                dart = rng.random() * (degree + excess)
                bar = int(dart)
                if bar >= degree:
                    break
                candidate, height = indices[first + bar], (dart - bar) * high
                if candidate == previous:
                    weight = back
                elif height < low:  # under either weight, so the search is not needed
                    break
                else:
                    weight = 1.0 if has_entry(indptr, indices, previous, candidate) else outward
                if height < weight:
                    break
            edges[walk] = first + bar if bar < degree else -2
        # A loop of its own lets the cache misses overlap. The edge -1 stays, and -2 goes back.
        for walk, edge in enumerate(edges):
            walks[walk, step] = indices[edge] if edge >= 0 else walks[walk, step + edge]


def thin(walks: Vertices, chance: FloatArray, rng: np.random.Generator) -> Vertices:
    """Keep each visit to v with probability ``chance[v]``, and put -1 in place of the others."""
    return (walks + 1) * (rng.random(walks.shape) < chance.take(walks)) - 1


class Urn:
    """Draws indices in proportion to ``weights``, in constant time each.

    The urn holds 16 balls for each index on average, so an index's chance is right to within
    a sixteenth of the mean chance. An index of weight zero is never drawn.
    """

    def __init__(self, weights: ArrayLike) -> None:
        cumulative = np.cumsum(np.asarray(weights, float))
        balls_per_weight = 16 * len(cumulative) / (cumulative[-1] or 1)
        ends = np.round(cumulative * balls_per_weight).astype(np.int64)
        self.balls = np.repeat(np.arange(len(ends), dtype=np.int32), np.diff(ends, prepend=0))

    def draw(self, count: int, rng: np.random.Generator) -> Vertices:
        return self.balls.take(rng.integers(len(self.balls), size=count))
