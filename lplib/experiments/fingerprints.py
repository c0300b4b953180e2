"""Small computations whose results move if a method changes, or the way it is measured.

A record holds them, and is out of date once they come out differently.
"""

import inspect
from functools import cache
from itertools import product

import numpy as np

from lplib.evaluation.measuring import evaluate
from lplib.experiments.cells import Record
from lplib.graphs import sbm, split
from lplib.metrics.protocols import PROTOCOLS, SCOPES
from lplib.parallel import threads
from lplib.predictors.fitting import fit
from lplib.predictors.registry import method
from lplib.predictors.scoring import scorer

FIRST_MEASUREMENT = [-0.2434, -0.1364, 0.2596, -0.1465, 1.826, 131.7706, 2.0599]
FIRST_MEASUREMENT += [154.9544, 1.8656, 114.2988, 2.1685, 143.9448]
"""What ``measurement`` gave for the records that do not hold it."""

# Processors round differently, which moves most methods' checks by less than 0.001. These methods
# branch on rounded numbers (a margin, a maximum, a teacher's order), and so magnify the difference.
# Each slack is at least four times the largest move seen: 0.003, 0.011, 0.0013 and 0.062.
SLACK = 0.005
WIDER_SLACK = {"hoprec": 0.02, "graphsage": 0.05, "reranker": 0.006, "propagation": 0.25}


def fingerprint(name: str) -> Record:
    """A method's defaults and its one-thread scores on a small graph: they move if it changes."""
    parameters = list(inspect.signature(method(name)).parameters.values())[1:]
    data = split(sbm(5, 24, 0.3, 0.02))
    with threads(1):
        scores = scorer(fit(name, data.train), data.train, "dot")
        # Means of standardised scores, since ranks would jump with a processor's rounding.
        grid = np.indices(data.train.adjacency.shape).reshape(2, -1)
        standard = scores.pairs(*grid).reshape(data.train.adjacency.shape)
    standard = (standard - standard.mean()) / standard.std()
    check = [standard[*edges.T].mean() for edges in (data.train.edges, data.test.edges)]
    check += list(standard[:4, :24].mean(axis=1))
    return {
        "parameters": {p.name: repr(p.default) for p in parameters if p.name != "seed"},
        "check": [round(float(score), 4) for score in check],
        "slack": WIDER_SLACK.get(name.partition("_")[0], SLACK),
    }


@cache
def measurement() -> list[float]:
    """The sums of a fixed model's metrics and curves, and its classifier's scores."""
    data = split(sbm(5, 24, 0.3, 0.02))
    # Whole numbers, whose scores no processor rounds.
    vectors = data.train.adjacency @ np.random.default_rng(0).integers(-2, 3, (120, 6))
    sums = scorer(fit(vectors, data.train), data.train, "hadamard").pairs(*data.test.edges[:4].T)
    for protocol, scope in product(PROTOCOLS, SCOPES):
        options: Record = {"protocol": protocol, "scope": scope, "score": "dot"}
        result = evaluate(data, vectors, [5, "degree"], **options)
        sums = np.r_[sums, result.summary().value.sum(), result.curves().y.sum()]
    return sums.round(4).tolist()


def is_current(record: Record, stamp: Record) -> bool:
    """Whether a record is of today's method, as today's code measures it, on any processor."""
    if any(record.get(key) != stamp.get(key) for key in ("parameters", "variant")):
        return False
    if not _close(record.get("check", []), stamp.get("check", []), stamp.get("slack", SLACK)):
        return False
    return _close(record.get("measurement", FIRST_MEASUREMENT), measurement(), 0.001)


def _close(old: list[float], new: list[float], slack: float) -> bool:
    return len(old) == len(new) and np.allclose(old, new, rtol=0, atol=slack)
