"""Scoring a table of many users and few items in a time that grows only as its users do."""

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.sparse import settled
from lplib.predictors.contract import Scorer

MOST_ITEMS = 2**13  # a weight for each pair of them takes half a gigabyte


def whole_rows(scores: FloatArray, first_target: int) -> FloatArray | csr_array:
    """The targets' columns behind the sources' zeros, which are not stored if they are the most."""
    height, width = scores.shape
    if first_target <= width:
        return np.pad(scores, ((0, 0), (first_target, 0))) if first_target else scores
    columns = np.tile(np.arange(first_target, first_target + width, dtype=np.int32), height)
    starts = np.arange(height + 1, dtype=np.int32) * width
    return csr_array((scores.ravel(), columns, starts), (height, first_target + width))


def is_tall(graph: Graph) -> bool:
    """Whether it pays to score each item alone, and then to add up each user's items."""
    return len(graph.target_ids) <= min(graph.first_target / 2, MOST_ITEMS)


class ItemSums(Scorer):
    """A user's scores are the sum of the rows of ``votes`` that belong to her items."""

    def __init__(self, graph: Graph, votes: FloatArray) -> None:
        super().__init__(graph.vertex_count, graph.first_target)
        self.items, self.votes = graph.links[:, graph.first_target :], np.ascontiguousarray(votes)

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        return whole_rows(settled(self.items[vertices] @ self.votes), self.first_target)
