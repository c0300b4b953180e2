"""Metrics of one list of positive and negative pairs: ROC, precision-recall and Hits@k."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.metrics.vertex import GRID


@dataclass(frozen=True)
class Levels:
    """How many positives and negatives have each distinct score, from the highest down."""

    positives: FloatArray
    negatives: FloatArray

    @classmethod
    def of(cls, positive_scores: FloatArray, negative_scores: FloatArray) -> "Levels":
        """Tally two arrays of scores.

        >>> Levels.of(np.array([3, 1]), np.array([1, 0])).roc_auc()
        0.875
        """
        return cls.tally(*score_levels(positive_scores, negative_scores))

    @classmethod
    def tally(
        cls, positive: IntArray, negative: IntArray, weights: FloatArray | None = None
    ) -> "Levels":
        """Tally each pair's level. ``weights`` covers the positives and then the negatives."""
        count = max(positive.max(), negative.max()) + 1
        first, second = (None, None) if weights is None else np.split(weights, [len(positive)])
        return cls(np.bincount(positive, first, count), np.bincount(negative, second, count))  # type: ignore[arg-type]

    @cached_property
    def found(self) -> FloatArray:
        return np.cumsum(self.positives, dtype=float)

    @cached_property
    def false_alarms(self) -> FloatArray:
        return np.cumsum(self.negatives, dtype=float)

    @property
    def precision(self) -> FloatArray:
        return self.found / (self.found + self.false_alarms)

    def value(self, metric: str, k: Any, trapezoid: bool) -> float:
        """``roc_auc``, ``pr_auc`` or ``hits``, by name."""
        if metric == "hits":
            return self.hits(k)
        return self.roc_auc() if metric == "roc_auc" else self.pr_auc(trapezoid)

    def roc_auc(self) -> float:
        """The chance that a positive outscores a negative, ties counting half."""
        wins = np.sum(self.negatives * (self.found - self.positives / 2))
        return float(wins / (self.found[-1] * self.false_alarms[-1]))

    def pr_auc(self, trapezoid: bool = False) -> float:
        """Average precision, or the area under straight lines that start from precision 1."""
        heights = self.precision
        if trapezoid:
            heights = (heights + np.append(1, heights[:-1])) / 2
        return float(np.sum(self.positives * heights) / self.found[-1])

    def hits(self, k: int) -> float:
        """OGB's Hits@k: the share of positives strictly above the k-th best negative, if any."""
        level = np.searchsorted(self.false_alarms, k)
        return float(self.found[level - 1] / self.found[-1]) if level else 0.0

    def roc_curve(self) -> FloatArray:
        """The true-positive rate at each false-positive rate of the grid."""
        false, true = (np.append(0, total / total[-1]) for total in (self.false_alarms, self.found))
        return np.interp(GRID, false, true)

    def pr_curve(self) -> FloatArray:
        """The precision at the highest threshold that reaches each recall of the grid."""
        return self.precision[np.searchsorted(self.found / self.found[-1], GRID)]


def score_levels(positive: FloatArray, negative: FloatArray) -> tuple[IntArray, IntArray]:
    """Replace each score by the number of distinct scores above it."""
    distinct, levels = np.unique(np.concatenate([positive, negative]), return_inverse=True)
    levels = len(distinct) - 1 - levels
    return levels[: len(positive)], levels[len(positive) :]
