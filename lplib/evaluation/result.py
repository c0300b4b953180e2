"""What ``evaluate`` returns: measurements, read out as tidy tables."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lplib.arrays import BoolArray, FloatArray
from lplib.errors import InputError, require_choice
from lplib.evaluation.tables import export, scoreboard
from lplib.metrics.intervals import Interval, bootstrap_interval, hedged, mean_interval
from lplib.metrics.measure import VERTEX_METRICS, Key, Measurement, Trial
from lplib.metrics.vertex import GRID

ESTIMATE = ["method", "metric", "k", "value", "low", "high"]
CONTEXT = ["dataset", "protocol", "scope", "scoring", "split", "vertices"]


class Tables:
    """What fresh and recorded results have in common."""

    def summary(self) -> pd.DataFrame:
        raise NotImplementedError

    def curves(self) -> pd.DataFrame:
        raise NotImplementedError

    def table(self, format: str = "table", digits: int = 3) -> str:
        """The table for a paper: methods by metrics, with each column's best marked.

        Parameters
        ----------
        format
            ``"table"`` for a terminal, ``"markdown"``, or ``"latex"``, which needs booktabs.
        digits
            Decimal places. Over several seeds, a cell is their mean ± their standard deviation.
        """
        return scoreboard(self.summary(), format, digits)

    def plot(self) -> Any:
        """A matplotlib figure: the ROC curves beside the VCMPR plots."""
        from lplib.plots import overview

        curves = self.curves()
        if not curves.curve.isin(["roc", "vcmpr"]).any():
            raise InputError("plot needs vcmpr or roc_auc among the metrics that are evaluated.")
        return overview(curves)

    def __repr__(self) -> str:
        return export(self.summary(), "table")


@dataclass(frozen=True, repr=False)
class Result(Tables):
    """Each method's metrics on one split, under one protocol."""

    trial: Trial
    protocol: str
    measurements: dict[str, Measurement]
    scorings: dict[str, str]
    lists: dict[str, dict[str, float]] = field(default_factory=dict)
    """What ``diagnose`` found in each method's lists."""

    def summary(self) -> pd.DataFrame:
        """One row a method and metric: the value, its 95% interval, and how it was measured.

        ``vertices`` is how many were averaged. ``negatives`` is how many non-edges a pair metric
        was given: Hits@k falls as they grow, so compare it only at equal numbers.
        """
        parts = [self._estimates(name, found) for name, found in self.measurements.items()]
        return pd.concat(parts, ignore_index=True)

    def compare(self, first: str, second: str) -> pd.DataFrame:
        """One method minus another on the same vertices and pairs, with paired intervals.

        Parameters
        ----------
        first, second
            Two labels of the summary's ``method`` column.
        """
        for name in (first, second):
            require_choice("method", name, self.measurements)
        one, other = self.measurements[first], self.measurements[second]
        difference = Measurement(_minus(one.vertex, other.vertex), _minus(one.pair, other.pair))
        difference.pair_counts = one.pair_counts
        scoring = " - ".join(dict.fromkeys([self.scorings[first], self.scorings[second]]))
        table = self._estimates(first, difference, least=-1)
        return table.assign(method=f"{first} - {second}", scoring=scoring)

    def per_vertex(self) -> pd.DataFrame:
        """One row a method, vertex and metric, with the vertex's weight and degrees."""
        self._require("per_vertex", *VERTEX_METRICS)
        split, counted = self.trial.split, self._weights > 0
        vertices = self.trial.vertices[counted]
        about = {
            "degree": split.whole.out_degrees[vertices],
            "train_degree": split.train.out_degrees[vertices],
            "test_degree": split.unseen.out_degrees[vertices],
        }
        parts = [
            pd.DataFrame(
                {"method": name, "vertex": split.train.ids[vertices], "metric": metric}
                | {"k": np.full(len(vertices), k, object), "value": values[counted]}
                | {"weight": self._weights_in(metric)[counted], **about}
                | self._context(name, len(vertices))
            )
            for name, found in self.measurements.items()
            for (metric, k), values in found.vertex.items()
        ]
        return pd.concat(parts, ignore_index=True)

    def by_degree(self) -> pd.DataFrame:
        """VCMPR among the vertices whose training degree is 0, 1, 2-3, 4-7 and so on."""
        self._require("by_degree", "vcmpr")
        degrees = self.trial.split.train.out_degrees[self.trial.vertices]
        floors = np.where(degrees > 0, 2 ** (np.frexp(degrees)[1] - 1.0), 0).astype(int)
        parts = []
        for name, found in self.measurements.items():
            vcmpr = Measurement({key: x for key, x in found.vertex.items() if key[0] == "vcmpr"})
            for floor in np.unique(floors[self._weights > 0]):
                group = self._estimates(name, vcmpr, floors == floor)
                parts.append(group.assign(train_degree=floor))
        return pd.concat(parts, ignore_index=True).drop(columns="negatives")

    def curves(self) -> pd.DataFrame:
        """Points of the ROC and PR curves, and the share of vertices with VCMPR or VCNDCG ≥ x."""
        self._require("A curve", "vcmpr", "vcndcg", "roc_auc", "pr_auc")
        count = int(np.count_nonzero(self._weights))
        parts = [
            curve_table(name, key, heights, self._context(name, count))
            for name, found in self.measurements.items()
            for key, heights in found.curves.items()
        ]
        return pd.concat(parts, ignore_index=True)

    def _require(self, what: str, *metrics: str) -> None:
        if set(metrics).isdisjoint(self.trial.metrics):
            names = " or ".join(metrics)
            raise InputError(f"{what} needs {names} among the metrics that are evaluated.")

    @property
    def _weights(self) -> FloatArray:
        return self.trial.weights[self.protocol]

    def _weights_in(self, metric: str) -> FloatArray:
        """MRR is a mean over edges, as OGB has it. The other metrics follow the protocol."""
        if metric != "mrr":
            return self._weights
        return np.where(self._weights > 0, self.trial.truth.out_degrees[self.trial.vertices], 0.0)

    def _estimates(
        self, name: str, found: Measurement, among: BoolArray | bool = True, least: float = 0
    ) -> pd.DataFrame:
        """Rows of estimates, whose values lie between ``least`` and 1."""
        rows = []

        def add(key: Key, interval: Interval, cases: int, vertices: int, pool: Any) -> None:
            if self.trial.is_vacuous(self.protocol, key, pool):
                interval = interval[0], np.nan, np.nan
            elif least == 0 or interval[0] != 0:  # methods that never differ may well be the same
                interval = hedged(interval, cases, least)
            bounded = np.clip(interval, least, 1)
            rows.append([name, *key, *bounded, *self._context(name, vertices).values(), pool])

        for key, values in found.vertex.items():
            weights = self._weights_in(key[0]) * among
            count = int(np.count_nonzero(weights[~np.isnan(values)]))
            add(key, mean_interval(values, weights, self.trial.coupled), count, count, None)
        for key, values in found.pair.items():
            positives, pool = found.pair_counts[key]
            add(key, bootstrap_interval(values), positives, int(np.sum(self._weights > 0)), pool)
        table = estimate_table(rows, [*ESTIMATE, *CONTEXT, "negatives"])
        return table.astype({"negatives": "Int64"})

    def _context(self, name: str, vertices: int) -> dict[str, Any]:
        split, scope = self.trial.split, self.trial.scope
        values = split.name, self.protocol, scope, self.scorings[name], split.description, vertices
        return dict(zip(CONTEXT, values, strict=True))


def estimate_table(rows: list[list[Any]], columns: list[str]) -> pd.DataFrame:
    """A table whose ``k`` stays 10, "degree" or None, where pandas would make 10.0 and NaN."""
    table, place = pd.DataFrame(rows, columns=columns), columns.index("k")
    return table.assign(k=pd.Series([row[place] for row in rows], dtype=object))


def curve_table(name: str, key: Key, heights: FloatArray, context: dict[str, Any]) -> pd.DataFrame:
    ks = pd.Series([key[1]] * len(GRID), dtype=object)
    points = {"method": name, "curve": key[0], "k": ks, "x": GRID, "y": heights}
    return pd.DataFrame(points | context)


def _minus(one: dict[Key, FloatArray], other: dict[Key, FloatArray]) -> dict[Key, FloatArray]:
    return {key: values - other[key] for key, values in one.items() if key in other}
