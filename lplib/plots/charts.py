"""The charts of a result's tables."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lplib.errors import InputError
from lplib.metrics.measure import metric_label
from lplib.plots.figures import WIDTH, canvas, describe, legend, own_style
from lplib.plots.styles import style
from lplib.predictors.registry import label

_Looks = dict[Any, dict[str, Any]]

_WORDS = {
    "roc": ("ROC curve", "false positive rate", "true positive rate"),
    "pr": ("Precision and recall", "recall", "precision"),
}
_SHARES = (-0.02, 1.02)


def overview(curves: pd.DataFrame) -> Figure:
    """The ROC curves beside the VCMPR plots at up to three values of k.

    Parameters
    ----------
    curves
        A result's ``curves()``.
    """
    cutoffs = curves.loc[curves["curve"] == "vcmpr", "k"].unique()[:3]
    roc = [("roc", None)] if (curves["curve"] == "roc").any() else []
    return panels(curves, [*roc, *(("vcmpr", k) for k in cutoffs)])


def curve(curves: pd.DataFrame, name: str, k: Any = None) -> Figure:
    """One panel, with a line for each method.

    Parameters
    ----------
    curves
        A result's ``curves()``.
    name
        ``"roc"``, ``"pr"``, ``"vcmpr"`` or ``"vcndcg"``.
    k
        Which k to draw. By default, the first in the table.
    """
    return panels(curves, [(name, k)])


@own_style()
def panels(curves: pd.DataFrame, wanted: Sequence[tuple[str, Any]]) -> Figure:
    """A panel for each (curve, k), with a line for each method.

    Parameters
    ----------
    curves
        A result's ``curves()``.
    wanted
        Pairs of a name and a k, such as ``[("roc", None), ("vcmpr", 10)]``.
    """
    tables = [_select(curves, "curve", name, k) for name, k in wanted]
    figure, row, looks = _frames(pd.concat(tables), len(tables))
    for axes, table, (name, _) in zip(row, tables, wanted, strict=True):
        title = metric_label(name, table["k"].iloc[0])
        share = f"share of vertices with\nat least this {title}"
        title, across, up = _WORDS.get(name, (title, f"a vertex's {title}", share))
        # A share of vertices is constant between the values that a vertex can take.
        steps = "default" if name in _WORDS else "steps-pre"
        _draw(axes, table, looks, drawstyle=steps, markevery=0.15)
        axes.set(title=title, xlabel=across, ylabel=up, xlim=_SHARES, ylim=_SHARES)
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return figure


@own_style()
def by_degree(table: pd.DataFrame, k: Any = None) -> Figure:
    """VCMPR against the training degree, with 95% intervals as bands.

    Parameters
    ----------
    table
        A result's ``by_degree()``.
    k
        Which k to draw. By default, the first in the table.
    """
    rows = _select(table, "metric", "vcmpr", k)
    floors = np.unique(rows["train_degree"])
    rows = rows.assign(x=np.searchsorted(floors, rows["train_degree"]), y=rows["value"])
    total = rows.groupby("method")["vertices"].transform("sum")
    figure, (axes,), looks = _frames(rows.assign(vertices=total), 1)
    _draw(axes, rows, looks, marker="o")
    for method, band in rows.groupby("method"):
        color = looks[method]["color"]
        axes.fill_between(band["x"], band["low"], band["high"], color=color, alpha=0.12, lw=0)
    axes.set_xticks(range(len(floors)), [f"{floor:.0f}" for floor in floors])
    axes.set_xlabel("training degree (the lowest of each bin)")
    axes.set(ylabel=f"mean {metric_label('vcmpr', rows['k'].iloc[0])}", ylim=_SHARES)
    return figure


@own_style()
def auc_against_vcmpr(summary: pd.DataFrame, k: Any = None) -> Figure:
    """A line for each method, from its mean VCMPR to its ROC-AUC.

    Parameters
    ----------
    summary
        A result's ``summary()``.
    k
        Which k to draw. By default, the first in the table.
    """
    rows = _select(summary, "metric", "vcmpr", k)
    vcmpr = rows.groupby("method")["value"].mean()
    auc = _select(summary, "metric", "roc_auc").groupby("method")["value"].mean()
    both = pd.DataFrame({"vcmpr": vcmpr, "auc": auc}).dropna().sort_values(["auc", "vcmpr"])
    figure, axes = canvas(figsize=(WIDTH, 1.4 + 0.28 * len(both)))
    for height, (method, low, high) in enumerate(both.itertuples()):
        color = style(method, list(rows["method"].unique()))["color"]
        axes.plot([low, high], [height, height], color=color, alpha=0.35, linewidth=3)
        axes.plot(low, height, "o", color=color, markersize=7)
        axes.plot(high, height, "D", color=color, markersize=6, markerfacecolor="white")
        for value, side in ((min(low, high), -1), (max(low, high), 1)):
            offset = {"xytext": (19 * side, -3), "textcoords": "offset points"}
            axes.annotate(f"{value:.2f}", (value, height), ha="center", fontsize=9, **offset)
    axes.set_yticks(range(len(both)), map(label, both.index), parse_math=False)
    axes.set(xlim=(-0.1, 1.1), ylim=(-0.7, len(both) - 0.3), xlabel="value of the metric")
    axes.grid(visible=False, axis="y")
    keys = [Line2D([], [], c=".2", ls="", marker=m, mfc=c) for m, c in (("o", ".2"), ("D", "w"))]
    names = [f"mean {metric_label('vcmpr', rows['k'].iloc[0])}", "ROC-AUC"]
    legend(figure, keys, names, loc="outside upper center", ncols=2, markerscale=1.3)
    describe(figure, rows)
    return figure


def _select(table: pd.DataFrame, column: str, name: str, k: Any = None) -> pd.DataFrame:
    """The rows of one curve or metric at one k: the first, unless it is given."""
    rows = table[table[column] == name]
    if len(rows):
        # By label, since a table read back from a file may hold 10 as "10" or 10.0.
        wanted = metric_label(name, rows["k"].iloc[0] if k is None else k)
        rows = rows[[metric_label(name, held) == wanted for held in rows["k"]]]
    if rows.empty:
        held = dict.fromkeys(map(metric_label, table[column], table["k"]))
        raise InputError(f"This table has no {metric_label(name, k)}. It has: {', '.join(held)}.")
    return rows.reset_index(drop=True)


def _frames(table: pd.DataFrame, columns: int) -> tuple[Figure, Any, _Looks]:
    """A row of empty axes with its legend and its source, and how each method is drawn."""
    methods = list(table["method"].unique())
    looks = {method: style(method, methods) for method in methods}
    keys, names = [Line2D([], [], **look) for look in looks.values()], [*map(label, methods)]
    across = 4 if max(map(len, names)) < 18 else 3
    height = 3.4 + 0.205 * math.ceil(len(names) / across)  # the legend takes none of the axes' room
    figure, (row,) = canvas(columns, figsize=(WIDTH, height), squeeze=False)
    legend(figure, keys, names, loc="outside upper center", ncols=across)
    describe(figure, table)
    return figure, row, looks


def _draw(axes: Any, table: pd.DataFrame, looks: _Looks, **marks: Any) -> None:
    for method, line in table.groupby("method", sort=False):
        look = marks | looks[method]
        sns.lineplot(line, x="x", y="y", estimator=None, sort=False, legend=False, ax=axes, **look)
