"""A small neural network that learns to put the true candidates of a list first."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lplib.arrays import BoolArray, FloatArray, IntArray
from lplib.parallel import one_blas_thread, progress

WIDTHS = (48, 24)
BATCH, RATE = 32, 0.006
KEPT = 64  # the places of a list that training looks at


@dataclass
class ListRanker:
    """Dense layers with ReLU between them correct a guess, and a softmax is taken over each list.

    Features have the shape (list, place, feature). An empty place has the guess −∞. One more
    place, with the logit 0, stands for everything that is off the list.
    """

    layers: list[FloatArray]
    """Each layer's weights, with its bias as a last row."""

    def chances(self, features: FloatArray, guesses: FloatArray) -> FloatArray:
        """Each place's share of its list."""
        return _softmax(self._activations(features)[-1].reshape(guesses.shape) + guesses)[:, :-1]

    def gradients(
        self, features: FloatArray, guesses: FloatArray, truth: FloatArray
    ) -> list[FloatArray]:
        """Of −Σ truth · ln chances, for each layer. ``truth`` includes the extra place."""
        *inputs, logits = self._activations(features)
        chances = _softmax(logits.reshape(guesses.shape) + guesses)
        slope = (chances * truth.sum(axis=1, keepdims=True) - truth)[:, :-1].reshape(1, -1)
        gradients = []
        for depth in reversed(range(len(self.layers))):
            gradients.append(np.vstack([inputs[depth] @ slope.T, slope.sum(axis=1)]))
            if depth:
                slope = np.dot(self.layers[depth][:-1], slope)
                slope *= inputs[depth] > 0
        return gradients[::-1]

    def _activations(self, features: FloatArray) -> list[FloatArray]:
        """Each layer's values, with a column for each place: NumPy is quick along long rows."""
        values = [features.reshape(-1, features.shape[-1]).T]
        for layer in self.layers:
            out = layer[:-1].T @ values[-1]
            out += layer[-1, :, None]
            values.append(out if layer is self.layers[-1] else np.maximum(out, 0, out=out))
        return values


def fit_ranker(
    features: FloatArray,
    guesses: FloatArray,
    truth: FloatArray,
    steps: int,
    rng: np.random.Generator,
) -> ListRanker:
    """Train by Adam, at a rate that falls to 0. With no steps, the ranker keeps the guesses.

    The ``features`` are standardised in place.
    """
    layers = [
        rng.standard_normal((rows + 1, columns), np.float32) / np.float32(rows**0.5)
        for rows, columns in pairwise([features.shape[-1], *WIDTHS, 1])
    ]
    layers[-1][:] = 0
    ranker = ListRanker(layers)
    if not steps:
        return ranker
    some = features[:2000][np.isfinite(guesses[:2000])]
    mean, spread = some.mean(axis=0), some.std(axis=0) + np.float32(0.1)
    features -= mean
    features /= spread
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
    with one_blas_thread():
        for step in progress(range(1, steps + 1), "learning to rank"):
            batch = rng.integers(len(features), size=BATCH)
            slopes = ranker.gradients(features[batch], guesses[batch], truth[batch])
            rate = RATE * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for layer, slope, (first, second) in zip(layers, slopes, moments, strict=True):
                first += 0.1 * (slope - first)
                second += 0.01 * (slope**2 - second)
                layer -= rate * first / (np.sqrt(second) + 1e-3)
    # Fold the standardisation into the first layer, so that the ranker takes raw features.
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return ranker


def thinned(
    guesses: FloatArray, found: BoolArray, rng: np.random.Generator
) -> tuple[tuple[IntArray, IntArray], FloatArray]:
    """``KEPT`` places of each list, and weights that keep the sums over a list unbiased.

    This is priority sampling (Duffield, Lund and Thorup 2007). It favours the found edges and the
    better guesses, and a place that was kept by the chance p then counts 1 / p times.
    """
    places = np.argsort(np.argsort(-guesses, axis=1), axis=1) + 1
    slowness = np.where(found, found.sum(axis=1, keepdims=True), places)
    delays = rng.random(guesses.shape) * slowness
    order = np.argsort(delays, axis=1)
    cut = np.take_along_axis(delays, order[:, KEPT:], axis=1).min(axis=1, initial=np.inf)
    kept = np.arange(len(order))[:, None], order[:, :KEPT]
    return kept, np.maximum(slowness[kept] / cut[:, None], 1, dtype=np.float32)


def _softmax(logits: FloatArray) -> FloatArray:
    logits = np.hstack([logits, np.zeros_like(logits[:, :1])])
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40)) * np.isfinite(logits)
    return odds / odds.sum(axis=1, keepdims=True)
