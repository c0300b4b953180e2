"""Embeddings that run skip-gram on random walks from every vertex."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from lplib.arrays import FloatArray, IntArray
from lplib.errors import require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.linear_algebra import shares
from lplib.kernels.sgd import Floats
from lplib.predictors.walks.descent import descend
from lplib.predictors.walks.sampling import Vertices, random_walks, thin
from lplib.predictors.walks.skipgram import SkipGram


def deepwalk(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    walks: int = 10,
    length: int = 80,
    window: int = 5,
    negatives: int = 5,
    rate: float = 0.015,
) -> FloatArray:
    """DeepWalk: each visit of a uniform walk predicts the vertices within ``window`` steps.

    As is usual today, negative sampling stands in for the original's hierarchical softmax.
    """
    options = {"walks": walks, "length": length, "window": window, "negatives": negatives}
    return node2vec(graph, dim=dim, seed=seed, rate=rate, **options)


def node2vec(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    p: float = 1.0,
    q: float = 1.0,
    walks: int = 10,
    length: int = 80,
    window: int = 5,
    negatives: int = 5,
    rate: float = 0.015,
) -> FloatArray:
    """Node2Vec: DeepWalk on walks that a small ``p`` draws back and a small ``q`` drives out."""
    require_whole("window", window)
    rng = np.random.default_rng(seed)
    model = SkipGram(graph, dim, graph.degrees, negatives, rng)

    def train(paths: Vertices, rates: Floats, rng: np.random.Generator) -> None:
        # As in word2vec, the reach varies from 1 to the window, so near vertices count for more.
        for reach, (some, their_rates) in enumerate(_deal(paths, rates, window), start=1):
            offsets = [*range(-reach, 0), *range(1, reach + 1)]
            model.train(some, some, offsets, their_rates, rng)

    _walk_from_everywhere(graph, train, walks, length, rate, rng, p, q)
    return model.vectors()


def walklets(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    scales: int = 4,
    walks: int = 10,
    length: int = 80,
    negatives: int = 5,
    rate: float = 0.05,
) -> FloatArray:
    """Walklets: models of the pairs exactly 1, 2, …, ``scales`` steps apart, sharing ``dim``."""
    rng = np.random.default_rng(seed)
    widths = shares(dim, scales, "scales")
    models = [SkipGram(graph, width, graph.degrees, negatives, rng, 0.5) for width in widths]

    def train(paths: Vertices, rates: Floats, rng: np.random.Generator) -> None:
        for scale, model in enumerate(models, start=1):
            model.train(paths, paths, [-scale, scale], rates, rng)

    _walk_from_everywhere(graph, train, walks, length, rate, rng)
    # In so few dimensions a vertex's two vectors hold different things, so both are kept.
    return np.hstack([model.vectors() + model.context_vectors() for model in models])


def role2vec(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    rounds: int = 2,
    walks: int = 10,
    length: int = 80,
    window: int = 2,
    negatives: int = 5,
    rate: float = 0.025,
    subsample: float = 1e-4,
) -> FloatArray:
    """Role2Vec: each visit predicts the Weisfeiler-Lehman labels found within ``window`` steps.

    A label that makes up a share f of all is kept with chance √(t/f) + t/f, for t = ``subsample``.
    """
    require_whole("window", window)
    rng, labels = np.random.default_rng(seed), weisfeiler_lehman(graph, rounds)
    # A long walk visits each vertex in proportion to its degree.
    counts = np.bincount(labels.ravel(), np.tile(graph.degrees, len(labels)))
    rarity = subsample * counts.sum() / np.maximum(counts, 1)
    chance = np.minimum(np.sqrt(rarity) + rarity, 1)
    model = SkipGram(graph, dim, counts, negatives, rng)

    def train(paths: Vertices, rates: Floats, rng: np.random.Generator) -> None:
        for label_of, (some, their_rates) in zip(
            labels, _deal(paths, rates, len(labels)), strict=True
        ):
            seen = thin(label_of[some], chance, rng)
            model.train(some, seen, range(-window, window + 1), their_rates, rng)

    _walk_from_everywhere(graph, train, walks, length, rate, rng)
    return model.vectors()


def weisfeiler_lehman(graph: Graph, rounds: int) -> IntArray:
    """A row of labels for the degrees, and one for each round. No two rows share a label.

    Two vertices keep the same label while their neighbours' labels form the same multiset.
    """
    require_whole("rounds", rounds, least=0)
    rng, rows, used = np.random.default_rng(0), [], 0
    keys, ones = graph.degrees, graph.adjacency.astype(np.uint64)
    for _ in range(rounds + 1):
        labels, distinct = pd.factorize(keys)
        rows.append(labels + used)
        used += len(distinct)
        # A sum of random 64-bit numbers identifies a multiset, barring a 2⁻⁶⁴ coincidence.
        own, shown = rng.integers(2**64, size=(2, len(distinct)), dtype=np.uint64)
        keys = own[labels] + ones @ shown[labels]
    return np.array(rows, np.int32)


def _deal(paths: Vertices, rates: Floats, hands: int) -> list[tuple[Vertices, Floats]]:
    return [(paths[hand::hands].copy(), rates[hand::hands].copy()) for hand in range(hands)]


def _walk_from_everywhere(
    graph: Graph,
    train: Callable[[Vertices, Floats, np.random.Generator], None],
    walks: int,
    length: int,
    rate: float,
    rng: np.random.Generator,
    p: float = 1.0,
    q: float = 1.0,
) -> None:
    require_whole("walks", walks)
    require_whole("length", length, least=2)
    active = rng.permutation(np.flatnonzero(graph.degrees))

    def on_batch(numbers: IntArray, rates: Floats, rng: np.random.Generator) -> None:
        starts = rng.permutation(active[numbers % len(active)])
        train(random_walks(graph, starts, length, p=p, q=q, seed=rng), rates, rng)

    descend(graph, on_batch, walks * len(active), length, rate, rng)
