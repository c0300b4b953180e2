"""HPE, a recommender that trains skip-gram on short walks from random starts."""

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.sgd import Floats
from lplib.predictors.walks.descent import budget, descend
from lplib.predictors.walks.sampling import random_walks
from lplib.predictors.walks.skipgram import SkipGram

HOPS = NEGATIVES = 5


def hpe(
    graph: Graph, *, dim: int = 128, seed: int = 0, samples: int | None = None, rate: float = 0.025
) -> FloatArray:
    """HPE: a start predicts the five vertices of its walk, and the first of them predicts it.

    By default each vertex with an edge gets 1,000 samples, falling to 100 on a large graph.
    """
    rng, weights = np.random.default_rng(seed), graph.degrees**0.75
    model = SkipGram(graph, dim, weights, NEGATIVES, rng, NEGATIVES, spread=0.04)

    def train(numbers: IntArray, rates: Floats, rng: np.random.Generator) -> None:
        paths = random_walks(graph, model.urn.draw(len(numbers), rng), HOPS + 1, seed=rng)
        only_start = np.where(np.arange(HOPS + 1) == 0, paths, -1)
        model.train(only_start, paths, range(1, HOPS + 1), rates, rng, decay=0.01)
        model.train(paths[:, 1:2].copy(), paths[:, :1].copy(), [0], rates, rng)

    descend(graph, train, budget(graph, samples, 100), HOPS + 1, rate, rng)
    return model.vectors()
