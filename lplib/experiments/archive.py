"""Reading results: those that the grid recorded, and those that the paper published."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lplib.errors import InputError, require_choice
from lplib.evaluation.measuring import evaluate
from lplib.evaluation.result import CONTEXT, ESTIMATE, Result, Tables, curve_table, estimate_table
from lplib.experiments.cells import FORMAT, KS, LARGE, SAMPLE, Record, dataset_split
from lplib.files import PathLike
from lplib.graphs.datasets import NAMES
from lplib.metrics.measure import K, checked_ks
from lplib.metrics.protocols import PROTOCOLS, SCOPES
from lplib.predictors.registry import METHODS, PEER

RECORDS = Path(__file__).with_name("data") / "records"
View = tuple[Record, Record]  # a record, and one of the ways in which it was measured
QUICK_METHODS = ("common_neighbors", "adamic_adar", "resource_allocation", "l3", "degree", "netmf")


def published() -> pd.DataFrame:
    """Every legible cell of Menand and Seshadhri's tables. Some were printed twice."""
    table = pd.read_csv(RECORDS.with_name("published.csv"), dtype=str, keep_default_na=False)
    ks = pd.Series([int(k) if k.isdecimal() else k or None for k in table.k], dtype=object)
    return table.astype({"table": int, "value": float}).assign(k=ks)


def recorded(table: str = "summary", folder: PathLike = RECORDS) -> pd.DataFrame:
    """One table of every record.

    Parameters
    ----------
    table
        ``"summary"``; ``"paired"``, each method minus Adamic-Adar; ``"by_degree"``, VCMPR by
        training degree; ``"cells"``, the timings and why any did not run; or ``"graphs"``, each
        dataset's statistics.
    folder
        One that ``reproduce`` wrote. By default, the book's.
    """
    require_choice("table", table, ["summary", "paired", "by_degree", "cells", "graphs"])
    if table == "graphs":
        paths = sorted(Path(folder).glob("*/graph.json"))
        return pd.DataFrame(map(read_record, paths), index=[path.parent.name for path in paths])
    # A run that was killed may have left a draft, in a hidden folder.
    paths = [*Path(folder).glob("*.seed*.json"), *Path(folder).glob("**/[!.]*/*.seed*.json")]
    records = [read_record(path) for path in sorted(paths)]
    if table == "cells":
        about = "dataset method seed sample threads fit_seconds fit_cpu_seconds measure_seconds"
        return pd.DataFrame(records, columns=[*about.split(), "not_run"])
    views = [(record, view) for record in records for view in record["views"]]
    return _estimates(views, table, folder)


@dataclass(frozen=True, repr=False)
class Results(Tables):
    """Recorded and live results together. ``provenance`` says which is which."""

    _summary: pd.DataFrame
    _curves: pd.DataFrame
    _by_degree: pd.DataFrame
    provenance: str

    def summary(self) -> pd.DataFrame:
        return self._summary.copy()

    def curves(self) -> pd.DataFrame:
        return self._curves.copy()

    def by_degree(self) -> pd.DataFrame:
        return self._by_degree.copy()


def is_recorded(
    dataset: str, methods: Sequence[str], k: K | Sequence[K] = 10, seed: int = 0
) -> bool:
    """Whether ``results`` would read all of these from the records, and need no dataset.

    Parameters
    ----------
    dataset, methods, k, seed
        As in ``results``.

    Examples
    --------
    >>> is_recorded("amazon", ["netmf"], k=10), is_recorded("amazon", ["netmf"], k=7)
    (True, False)
    """
    return all(_views(dataset, name, checked_ks(k), seed, RECORDS) for name in methods)


def results(
    dataset: str,
    methods: Sequence[str] | str | None = None,
    k: K | Sequence[K] = 10,
    seed: int = 0,
    protocol: str = "exact",
    scope: str = "test",
    folder: PathLike = RECORDS,
) -> Results:
    """Results on a dataset: recorded where the parameters match, and computed live otherwise.

    On a large graph, a live run ranks a sample of the vertices.

    Parameters
    ----------
    dataset
        Its name.
    methods
        Their names. By default, every method of lplib that is recorded, or else a few quick ones.
    k, seed, protocol, scope
        As in ``evaluate``. The seed also fixes the split.
    folder
        One that ``reproduce`` wrote. By default, the book's.
    """
    require_choice("dataset", dataset, NAMES)
    require_choice("protocol", protocol, PROTOCOLS)
    require_choice("scope", scope, SCOPES)
    ks = checked_ks(k)
    names = methods.replace(",", " ").split() if isinstance(methods, str) else list(methods or ())
    views = {
        name: (record, view)
        for name in names or METHODS
        for record, view in _views(dataset, name, ks, seed, folder)
        if (view["protocol"], view["scope"]) == (protocol, scope)
    }
    names = list(dict.fromkeys(names or views or QUICK_METHODS))
    summaries = [_estimates(views.values(), "summary", folder)]
    degrees = [_estimates(views.values(), "by_degree", folder)]
    curves = [
        curve_table(name, (curve, cut), np.array(heights) / 1000, _context(record, view))
        for name, (record, view) in views.items()
        for curve, cut, heights in view["curves"]
    ]
    if live := [name for name in names if name not in views]:
        fresh = _compute(dataset, live, ks, seed, protocol=protocol, scope=scope)
        summaries.append(fresh.summary().assign(seed=seed))
        degrees.append(fresh.by_degree().assign(seed=seed))
        curves.append(fresh.curves())

    def joined(parts: list[pd.DataFrame]) -> pd.DataFrame:
        rows = pd.concat([part for part in parts if len(part)] or parts)
        rows = rows[rows.k.isna() | rows.k.isin(ks)]
        order = rows.method.map(names.index).to_numpy().argsort(kind="stable")
        return rows.iloc[order].reset_index(drop=True)

    provenance = (
        f"Of these results on {dataset} at seed {seed}, {len(views)} were recorded by "
        f"`lplib reproduce` and {len(live)} computed here."
    )
    return Results(joined(summaries), joined(curves), joined(degrees), provenance)


def _compute(dataset: str, methods: list[str], ks: list[K], seed: int, **options: Any) -> Result:
    if peer := next((name for name in methods if name.startswith(PEER)), None):
        raise InputError(
            f"{peer} has no results on {dataset} at seed {seed} and this k. karateclub's "
            f"models are only read from the records, which hold seed 0 and k in {KS} "
            "for those that finished in time."
        )
    data = dataset_split(dataset, seed)
    sample = SAMPLE if data.train.vertex_count > LARGE else None
    return evaluate(data, methods, ks, sample=sample, seed=seed, **options)


def record_path(folder: PathLike, dataset: str, label: str, seed: int) -> Path:
    if not re.fullmatch(r"\w[\w+-]*(/\w[\w+-]*)?", label):
        raise InputError(f"The label {label!r} names a file: use letters, digits, _, + and -.")
    return Path(folder, dataset, f"{label}.seed{seed}.json")


def read_record(path: Path) -> Record:
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
        version = record["format"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not a record. Move it away to compute it again.") from None
    if version > FORMAT:
        raise InputError(f"{path} was written by a newer lplib. Upgrade to read it.")
    return record


def _views(dataset: str, method: str, ks: list[K], seed: int, folder: PathLike) -> list[View]:
    """The recorded measurements of one method that are complete, with curves at every k."""
    path = record_path(folder, dataset, method, seed)
    if not path.exists() or not set(ks) <= set(KS):
        return []
    record = read_record(path)
    return [(record, view) for view in record["views"] if "curves" in view]


def _context(record: Record, view: Record) -> Record:
    about = record | view | {"vertices": view["summary"][0][5]}
    return {column: about[column] for column in CONTEXT}


def _widened(metric: str, k: K, value: float, low: float, high: float, *rest: Any) -> list[Any]:
    """Records of lplib 0.1 take vertices as independent, which narrows an interval by up to √2."""
    if metric.startswith("vc") and low is not None:
        low, high = value - 1.42 * (value - low), value + 1.42 * (high - value)
    return [metric, k, value, low, high, *rest]


def _estimates(views: Iterable[View], table: str, folder: PathLike) -> pd.DataFrame:
    rows = []
    for record, view in views:
        context = list(_context(record, view).values())[:-1]
        for row in view.get(table, []):
            row = row if "measurement" in record else _widened(*row)
            rows.append([record["method"], *row[:5], *context, *row[5:], record["seed"]])
    columns = [*ESTIMATE, *CONTEXT, *["train_degree"] * (table == "by_degree"), "seed"]
    found = estimate_table(rows, columns).astype(dict.fromkeys(["value", "low", "high"], float))
    found[["low", "high"]] = found[["low", "high"]].clip(-1 if table == "paired" else 0, 1)
    if table == "summary":
        graphs = recorded("graphs", folder).get("negatives", pd.Series()).dropna().to_dict()
        keys = zip(found.dataset, found.protocol + " " + found.metric, strict=True)
        counts = [graphs.get(dataset, {}).get(key) for dataset, key in keys]
        found.insert(len(columns) - 1, "negatives", pd.array(counts, "Int64"))
    return found
