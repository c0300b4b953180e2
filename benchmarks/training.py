"""Checks on training that take too long for the tests.

python benchmarks/training.py untrained|spread|doubling|ceiling GRAPH...
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from harness import markdown

import lplib
from lplib.predictors.walks.descent import budget

CEILING = 0.2647  # of VCMPR@10 on sbm, as its chapter derives
Rows = Iterator[dict[str, Any]]


def gain(result: lplib.Result, first: str, second: str) -> str:
    row = result.compare(first, second).iloc[0]
    return f"{row.value:+.4f} ({row.low:+.4f} to {row.high:+.4f})"


def vcmpr(split: lplib.Split, method: str, seed: int = 0) -> float:
    return lplib.evaluate(split, method, seed=seed).summary().value[0]


def untrained(split: lplib.Split) -> Rows:
    """What GraphSAGE's training adds to its random initialisation."""
    for name in ("graphsage_mean", "graphsage_pool", "graphsage_lstm"):
        result = lplib.evaluate(split, {"after": name, "before": lplib.method(name, steps=0)})
        auc = result.summary().query("metric == 'roc_auc'").value.iloc[0]
        yield {"method": name, "gain": gain(result, "after", "before"), "ROC-AUC": f"{auc:.3f}"}


def spread(split: lplib.Split) -> Rows:
    """How lock-free threads move VCMPR@10 between three runs at one seed."""
    for name in ("deepwalk", "walklets", "role2vec", "hpe", "hoprec", "propagation"):
        yield {"method": name, "range": f"{np.ptp([vcmpr(split, name) for _ in range(3)]):.4f}"}


def doubling(split: lplib.Split) -> Rows:
    """What HOP-Rec gains from twice its budget. This sets the default, so no test edge is read."""
    inner = lplib.split(split.train, test_size=0.1, seed=1)
    twice = lplib.method("hoprec", samples=2 * budget(inner.train, None, 1000))
    result = lplib.evaluate(inner, {"once": "hoprec", "twice": twice}, score="dot")
    once = f"{result.summary().value[0]:.4f}"
    yield {"method": "hoprec", "VCMPR@10": once, "gain": gain(result, "twice", "once")}


def ceiling(split: lplib.Split) -> Rows:
    """The challenge's entries on five splits of sbm. Passing its ceiling would show a leak."""
    for name in ("reranker", "propagation"):
        runs = [vcmpr(lplib.split(split.whole, seed=seed), name, seed) for seed in range(5)]
        error = np.std(runs, ddof=1) / np.sqrt(len(runs))
        excess = (np.mean(runs) - CEILING) / error
        yield {"method": name, "mean": f"{np.mean(runs):.4f}", "errors over": f"{excess:+.1f}"}


if __name__ == "__main__":
    checks = {check.__name__: check for check in (untrained, spread, doubling, ceiling)}
    if len(sys.argv) < 3 or sys.argv[1] not in checks:
        sys.exit(__doc__)
    for graph in sys.argv[2:]:
        rows = checks[sys.argv[1]](lplib.split(lplib.load(graph)))
        print(markdown([{"graph": graph} | row for row in rows]), flush=True)
