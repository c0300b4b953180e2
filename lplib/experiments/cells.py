"""One cell of the grid: a method on a dataset at a seed, measured every way from one fit."""

from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter, process_time
from typing import Any

import numpy as np
import pandas as pd

from lplib.errors import LimitError
from lplib.evaluation.diagnosis import diagnose
from lplib.evaluation.guards import check_fitted
from lplib.evaluation.measuring import evaluate
from lplib.evaluation.result import Result
from lplib.graphs import Split, load, split, statistics
from lplib.metrics.measure import DEFAULT_METRICS, PAIR_METRICS, K, Measurement, Trial
from lplib.metrics.protocols import PROTOCOLS
from lplib.parallel import thread_count, threads
from lplib.predictors.contract import Embedding
from lplib.predictors.fitting import fit
from lplib.predictors.scoring import scorer, scoring_of

FORMAT = 1
KS: list[K] = [10, 20, 50, "degree"]
REFERENCE = "adamic_adar"
"""Paired differences are recorded against this method, or against L3 if the graph is bipartite."""
SAMPLE = 10_000
"""On graphs of over ``LARGE`` vertices, only the main view ranks more vertices than this."""
LARGE = 100_000
Record = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Cell:
    dataset: str
    label: str
    predictor: Any
    seed: int
    sample: int | None = None
    """For a quicker run: on a large graph, vectors rank only this many vertices."""


def run_cell(cell: Cell, thread_limit: int | None = None) -> Record:
    """Fit once, then measure under both protocols and both scopes, and by plain dot product."""
    data = dataset_split(cell.dataset, cell.seed)
    record: Record = {"format": FORMAT, "dataset": cell.dataset, "method": cell.label}
    record |= {"seed": cell.seed, "data": data_digest(data), "split": data.description}
    with threads(thread_limit or thread_count()):
        record["threads"], start, cpu = thread_count(), perf_counter(), process_time()
        try:
            fitted = fit(cell.predictor, data.train, cell.seed)
        except LimitError as error:
            return record | {"not_run": str(error), "views": []}
        # A predictor that was fitted in another process knows its own times.
        own = perf_counter() - start, process_time() - cpu
        times = np.round(getattr(cell.predictor, "seconds", own), 2).tolist()
        record["fit_seconds"], record["fit_cpu_seconds"] = times
        large = data.train.vertex_count > LARGE
        record["sample"] = cell.sample if large and isinstance(fitted, Embedding) else None
        start, scoring = perf_counter(), scoring_of(fitted)
        scores = scorer(fitted, data.train, scoring, cell.seed)
        passes = [("test", scoring, scores, True), ("all", scoring, scores, False)]
        if scoring == "hadamard":
            passes.append(("test", "dot", scorer(fitted, data.train, "dot"), False))
        record["views"] = []
        for scope, scoring, scores, main in passes:
            sample = record["sample"] or (SAMPLE if large and not main else None)
            trial, reference = _trial(cell.dataset, cell.seed, scope, sample)
            check_fitted(cell.label, fitted, trial)
            for protocol, found in trial.measure(scores).items():
                both = {"reference": reference[protocol], "method": found}
                result = Result(trial, protocol, both, dict.fromkeys(both, scoring))
                view = {"protocol": protocol, "scope": scope, "scoring": scoring}
                detailed = cell.seed == 0 and (main or scope == "all")
                record["views"].append(view | _tables(result, detailed))
        record["measure_seconds"] = round(perf_counter() - start, 2)
    return record


def describe(dataset: str) -> Record:
    """The statistics of a dataset and of its split at seed 0."""
    data = dataset_split(dataset, 0)
    tested = data.unseen.out_degrees
    limits = diagnose(evaluate(data, "degree", metrics="vcmpr")).limits
    negatives: Record = {}
    for name, protocol in PROTOCOLS.items():
        _, sample, pool = map(len, protocol.pairs(data, "test", 0))
        negatives |= {f"{name} roc_auc": sample, f"{name} pr_auc": sample, f"{name} hits": pool}
    return {
        "format": FORMAT,
        "data": data_digest(data),
        **statistics(data.whole),
        "test_edges": data.test.edge_count,
        "repeated_edges": data.test.edge_count - data.unseen.edge_count,
        "tested_without_training": int(np.sum((tested > 0) & (data.train.degrees == 0))),
        "negatives": negatives,
        "diagnosis": {name: round(limits[name], 4) for name in ("chance", "within_2", "within_3")},
        "test_degree_counts": np.bincount(tested).tolist(),
    }


@lru_cache(maxsize=1)
def dataset_split(dataset: str, seed: int) -> Split:
    return split(load(dataset), seed=seed)


def data_digest(data: Split) -> str:
    return f"{data.train.digest}-{data.test.digest}"


@lru_cache(maxsize=4)
def _trial(
    dataset: str, seed: int, scope: str, sample: int | None
) -> tuple[Trial, dict[str, Measurement]]:
    data = dataset_split(dataset, seed)
    metrics = [name for name in DEFAULT_METRICS if scope == "test" or name not in PAIR_METRICS]
    trial = Trial(data, KS, list(PROTOCOLS), scope, sample, seed, metrics)
    reference = fit("l3" if data.train.kind == "bipartite" else REFERENCE, data.train)
    return trial, trial.measure(scorer(reference, data.train))


def _tables(result: Result, detailed: bool) -> Record:
    def rows(table: pd.DataFrame, *extra: str) -> list[list[Any]]:
        table = table[table.method != "reference"]
        table = table[["metric", "k", "value", "low", "high", "vertices", *extra]].round(4)
        return table.astype(object).where(table.notna(), None).to_numpy().tolist()

    paired = result.compare("method", "reference")
    tables = {"summary": rows(result.summary()), "paired": rows(paired[paired.metric == "vcmpr"])}
    if detailed:
        curves = result.measurements["method"].curves.items()
        # Heights are in thousandths, to keep the records small.
        tables["curves"] = [[*key, np.rint(1000 * y).astype(int).tolist()] for key, y in curves]
        if result.trial.scope == "test":
            tables["by_degree"] = rows(result.by_degree(), "train_degree")
    return tables
