"""Every metric of one fitted predictor, for one or both protocols, from one ranking pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError, note, require_choice, require_whole
from lplib.graphs.graph import Graph
from lplib.graphs.splits import Split
from lplib.metrics import vertex
from lplib.metrics.intervals import bootstrap
from lplib.metrics.one_pass import OnePass
from lplib.metrics.pairs import Levels
from lplib.metrics.protocols import PROTOCOLS, SCOPES, Protocol
from lplib.metrics.ranking import Ranks, rank
from lplib.predictors.contract import Scorer
from lplib.predictors.scanning import pair_scores

K = int | str
Key = tuple[str, K | None]

_TOP_K = {"vcmpr": vertex.vcmpr, "vcndcg": vertex.vcndcg}
_TOP_K |= {"precision": vertex.precision, "recall": vertex.recall}
_WHOLE_LIST = {"vcauc": vertex.vcauc, "mrr": vertex.mrr}
VERTEX_METRICS, PAIR_METRICS = [*_TOP_K, *_WHOLE_LIST], ["roc_auc", "pr_auc", "hits"]
DEFAULT_METRICS = ["vcmpr", "vcndcg", "vcauc", *PAIR_METRICS]
_TITLES = {"roc_auc": "ROC-AUC", "pr_auc": "PR-AUC", "hits": "Hits", "vcauc": "Per-vertex AUC"}
_TITLES |= {"precision": "Precision", "recall": "Recall"}


@dataclass
class Measurement:
    """Arrays by (metric, k): a value a vertex, bootstrap rows of pair metrics, and curves."""

    vertex: dict[Key, FloatArray] = field(default_factory=dict)
    pair: dict[Key, FloatArray] = field(default_factory=dict)
    curves: dict[Key, FloatArray] = field(default_factory=dict)
    pair_counts: dict[Key, tuple[int, int]] = field(default_factory=dict)
    """The positives and negatives behind each pair metric."""
    ranks: Ranks | None = None


class Trial:
    """The vertices and pairs on which every predictor is measured, so that results are paired."""

    def __init__(
        self,
        split: Split,
        k: K | Sequence[K],
        protocols: Sequence[str],
        scope: str,
        sample: int | None,
        seed: int,
        metrics: Sequence[str],
    ) -> None:
        require_choice("scope", scope, SCOPES)
        for name in protocols:
            require_choice("protocol", name, PROTOCOLS)
        for metric in metrics:
            require_choice("metric", metric, VERTEX_METRICS + PAIR_METRICS)
        self.split, self.ks, self.scope, self.seed = split, checked_ks(k), scope, seed
        self.metrics = list(dict.fromkeys(metrics))
        if self.metrics == ["hits"] and self.ks == ["degree"]:
            raise InputError("hits needs a k that is a number.")
        weights = {name: PROTOCOLS[name].weights(split, scope) for name in protocols}
        self.vertices = np.flatnonzero(sum(weights.values()))
        if scope == "test" and split.unseen.edge_count == 0:
            raise InputError(
                "Every test edge is also a training edge: there is nothing to predict."
            )
        if sample is not None:
            require_whole("sample", sample)
        self.sampled = sample is not None and sample < len(self.vertices)
        if self.sampled:
            chosen = np.random.default_rng([seed, 4]).permutation(self.vertices)[:sample]
            self.vertices = np.sort(chosen)
        self.weights = {name: every[self.vertices] for name, every in weights.items()}

    @cached_property
    def pairs(self) -> list[IntArray]:
        """Three arrays for each protocol: see ``Protocol.pairs``."""
        protocols = [PROTOCOLS[name] for name in self.weights]
        return [part for one in protocols for part in one.pairs(self.split, self.scope, self.seed)]

    def is_vacuous(self, protocol: str, key: Key, pool: int | None = None) -> bool:
        """Whether every method scores 1, since k covers all candidates or the ``pool``."""
        metric, k = key
        if metric not in ("vcmpr", "recall", "hits") or not isinstance(k, int):
            return False
        if pool is not None:
            return k > pool
        own_place = PROTOCOLS[protocol].keep_self and self.split.train.kind != "bipartite"
        return k >= self.candidate_counts[self.vertices].max() + own_place

    @cached_property
    def candidate_counts(self) -> IntArray:
        """How many vertices, other than itself, compete for each vertex's list."""
        known = self.split.known
        others = len(known.target_ids) - (known.kind != "bipartite")
        return others - known.out_degrees * (self.scope == "test")

    @property
    def truth(self) -> Graph:
        """The edges that the lists should hold."""
        return self.split.unseen if self.scope == "test" else self.split.whole

    @cached_property
    def coupled(self) -> csr_array:
        """Which of the ranked vertices count the same true edge."""
        links = self.truth.links[self.vertices][:, self.vertices]
        return links if self.truth.kind == "undirected" else csr_array(links.shape)

    def measure(self, scorer: Scorer) -> dict[str, Measurement]:
        """A Measurement for each protocol."""
        measurements = {name: Measurement() for name in self.weights}
        wanted = [name for name in self.metrics if scorer.depth is None or name in _TOP_K]
        if not wanted:
            raise InputError(f"Give at least one metric. Lists have only {', '.join(_TOP_K)}.")
        of_vertices = [metric for metric in wanted if metric in VERTEX_METRICS]
        needs_pairs = of_vertices != wanted
        if of_vertices and needs_pairs:
            once = scorer.wrap_rows(lambda part: OnePass(part, np.concatenate(self.pairs)))
            if self.sampled and once is not scorer:
                note("a sample leaves out ROC, PR and Hits for a predictor that scores whole rows.")
                needs_pairs = False
            else:
                scorer = once
        if of_vertices:
            with_self, without_self = self._rank(scorer, of_vertices)
            for name, found in measurements.items():
                ranks = with_self if PROTOCOLS[name].keep_self else without_self
                self._add_vertices(found, name, ranks, of_vertices)
        if needs_pairs:
            scores = pair_scores(scorer, self.split.train, np.concatenate(self.pairs))
            parts = np.split(scores, np.cumsum([len(part) for part in self.pairs]))
            for position, (name, found) in enumerate(measurements.items()):
                self._add_pairs(found, PROTOCOLS[name], *parts[3 * position :][:3])
        return measurements

    def _rank(self, scorer: Scorer, metrics: list[str]) -> tuple[Ranks, Ranks]:
        truth, hidden = self.truth, self.split.known.links if self.scope == "test" else None
        depth = truth.vertex_count
        if set(metrics) <= set(_TOP_K) and "degree" not in self.ks:
            depth = min(depth, max(map(int, self.ks)))
        return rank(scorer, self.vertices, truth.links, hidden, truth.first_target, depth)

    def _add_vertices(
        self, found: Measurement, name: str, ranks: Ranks, metrics: list[str]
    ) -> None:
        protocol, weights, found.ranks = PROTOCOLS[name], self.weights[name], ranks
        true = protocol.true_counts(self.split, self.scope)[self.vertices]
        degrees = self.split.whole.out_degrees[self.vertices]
        degrees = true if protocol.cut_at_test_degree else degrees
        for metric in metrics:
            if metric in _WHOLE_LIST:
                found.vertex[metric, None] = _WHOLE_LIST[metric](ranks)
                continue
            for k in self.ks:
                cut = degrees if isinstance(k, str) else min(k, 2**62)
                found.vertex[metric, k] = values = _TOP_K[metric](ranks, cut, true)
                if metric == "vcmpr":
                    found.curves[metric, k] = vertex.vcmpr_curve(ranks, cut, true, weights)
                elif metric == "vcndcg":
                    found.curves[metric, k] = vertex.share_at_least(values, weights)

    def _add_pairs(self, found: Measurement, protocol: Protocol, *scores: FloatArray) -> None:
        def values(keys: Sequence[Key], levels: Levels) -> list[float]:
            return [levels.value(metric, k, protocol.trapezoid) for metric, k in keys]

        def resample(keys: Sequence[Key], others: FloatArray) -> None:
            rows = bootstrap(partial(values, keys), positive, others, self.seed)
            found.pair |= dict(zip(keys, rows, strict=True))
            found.pair_counts |= dict.fromkeys(keys, (len(positive), len(others)))

        positive, negative, pool = scores
        if areas := [(name, None) for name in ("roc_auc", "pr_auc") if name in self.metrics]:
            levels = Levels.of(positive, negative)
            found.curves |= {("roc", None): levels.roc_curve(), ("pr", None): levels.pr_curve()}
            resample(areas, negative)
        if hits := [("hits", k) for k in self.ks if k != "degree" and "hits" in self.metrics]:
            resample(hits, pool)


def checked_ks(k: K | Sequence[K]) -> list[K]:
    """One k or several, as a list of distinct whole numbers and perhaps ``"degree"``."""
    ks: list[K] = []
    for value in np.array(k, dtype=object, ndmin=1):
        value = int(value) if isinstance(value, str) and value.isdecimal() else value
        if value != "degree":
            require_whole('k, unless it is "degree",', value)
        ks.append(value if value == "degree" else int(value))
    if not ks:
        raise InputError("Give at least one k.")
    return list(dict.fromkeys(ks))


def metric_label(metric: str, k: Any = None) -> str:
    """A metric's name in print, such as ``VCMPR@10``.

    Parameters
    ----------
    metric, k
        As in the columns of a summary.
    """
    name = _TITLES.get(metric, metric.upper())
    return name if pd.isna(k) or k == "" else f"{name}@{str(k).removesuffix('.0')}"
