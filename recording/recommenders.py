"""Record the experiments of the chapter on recommending, in lplib/experiments/data/recommenders.

python recording/recommenders.py [RUN]... [--out DIR]

The runs on Gowalla need the package implicit. They ask for recall and MRR, and for a second split,
which ``lplib.experiments.reproduce`` does not record.
"""

import argparse
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

import lplib
from lplib.metrics.vertex import expected_hits

RECORDS = Path(__file__).parents[1] / "lplib/experiments/data/recommenders"
RUNS = ["gowalla-official", "gowalla-uniform", "wiki-vote"]
KS = [5, 10, 20, 50, 100]
METRICS = ["vcmpr", "precision", "recall", "vcndcg", "mrr", "vcauc"]
ESTIMATE = ["method", "metric", "k", "value", "low", "high"]
LISTED = 100  # visitors that a place needs to be recorded


def factorise(graph: lplib.Graph, seed: int, *, name: str) -> lplib.Embedding:
    """One of implicit's models, untuned. On one thread, the same seed gives the same vectors."""
    from implicit.cpu.als import AlternatingLeastSquares
    from implicit.cpu.bpr import BayesianPersonalizedRanking
    from threadpoolctl import threadpool_limits

    # Hu, Koren and Volinsky suggest this alpha.
    models = {"als": partial(AlternatingLeastSquares, alpha=40), "bpr": BayesianPersonalizedRanking}
    with threadpool_limits(1, "blas"):
        model = models[name](factors=128, random_state=seed, num_threads=1)
        model.fit(csr_matrix(graph.biadjacency), show_progress=False)
    return lplib.Embedding(model.user_factors, model.item_factors)


def directed_l3(graph: lplib.Graph, reverse: bool = False) -> lplib.Scorer:
    """L3 along the paths i → a ← b → j. Reversed, it gives (i, j) the score of (j, i)."""
    votes = graph.arcs.T.tocsr() if reverse else graph.arcs
    given, received = (np.maximum(votes.sum(axis=axis), 1) ** -0.5 for axis in (1, 0))
    overlaps = ((votes * received) @ votes.T * given).tocsr()
    return lplib.RowScorer(lambda voters: (overlaps[voters] @ votes).toarray(), graph.ids)


def redrawn(split: lplib.Split, seed: int = 0) -> lplib.Split:
    """Hide as many of each user's edges as ``split`` does, chosen uniformly at random."""
    whole = split.whole
    users = whole.edges[:, 0]
    shuffled = whole.edges[np.lexsort((np.random.default_rng(seed).random(len(users)), users))]
    turn = np.arange(len(users)) - whole.links.indptr[users]
    is_test = turn < split.test.out_degrees[users]
    return lplib.Split(shuffled[~is_test], shuffled[is_test], whole, name=split.name)


def split_of(run: str) -> lplib.Split:
    split = lplib.split(lplib.load(run if run == "wiki-vote" else "gowalla"), seed=0)
    return redrawn(split) if run == "gowalla-uniform" else split


def methods_of(run: str) -> dict[str, Any]:
    own = {name: name for name in ("degree", "l3", "reranker")}
    if run == "wiki-vote":
        return own | {"directed_l3": directed_l3, "reversed_l3": partial(directed_l3, reverse=True)}
    own["graph_filter"] = "graph_filter"  # with its authors' settings for this graph
    return own | {name: partial(factorise, name=name) for name in ("als", "bpr")}


def recall_curves(split: lplib.Split, result: lplib.Result) -> pd.DataFrame:
    """Mean recall for lists of many lengths."""
    users = split.unseen.edges[:, 0]
    weights = 1 / split.unseen.out_degrees[users] / len(np.unique(users))
    lengths = np.union1d(KS, np.geomspace(1, len(split.train.target_ids), 200).round().astype(int))
    rows = []
    for method, measurement in result.measurements.items():
        for length in lengths:
            hits = expected_hits(measurement.ranks.above, measurement.ranks.tied, length)
            rows.append((method, length, hits @ weights))
    return pd.DataFrame(rows, columns=["method", "k", "recall"])


def describe(split: lplib.Split) -> dict[str, pd.DataFrame]:
    """The tables that need no model."""
    whole, tested = split.whole, split.test.out_degrees
    facts = {
        "sources": len(whole.source_ids),
        "targets": len(whole.target_ids),
        "edges": whole.edge_count,
        "test_edges": split.test.edge_count,
        "tested": np.count_nonzero(tested),
        "returned_edges": int(whole.links.multiply(whole.links.T).sum()),
        "receivers": len(np.unique(whole.edges[:, 1])),
    }
    tables = {"facts": pd.DataFrame([facts])}
    if whole.kind == "bipartite":
        visitors = whole.biadjacency.sum(axis=0).astype(int)
        chances = tested[: whole.first_target] / whole.degrees[: whole.first_target]
        # Users choose independently, so a place's count is a sum of independent coin flips.
        places = {
            "place": whole.target_ids,
            "visitors": visitors,
            "hidden": split.test.degrees[whole.first_target :],
            "expected": (chances @ whole.biadjacency).round(2),
            "variance": ((chances * (1 - chances)) @ whole.biadjacency).round(2),
        }
        tables["places"] = pd.DataFrame(places)[visitors >= LISTED]
        degrees, users = np.unique(tested[tested > 0], return_counts=True)
        tables["users"] = pd.DataFrame({"test_degree": degrees, "users": users})
    return tables


def measure(run: str, split: lplib.Split, methods: dict[str, Any]) -> dict[str, pd.DataFrame]:
    """The tables of one run's models."""
    metrics = METRICS if run == "gowalla-uniform" else [*METRICS, "roc_auc"]
    result = lplib.evaluate(split, methods, KS, metrics=metrics, score="dot")
    tables = {"summary": result.summary()[ESTIMATE]}
    if differences := [result.compare(*pair) for pair in combinations(methods, 2)]:
        paired = pd.concat(differences)[ESTIMATE]
        tables["paired"] = paired[paired.metric.isin(["vcmpr", "recall", "vcndcg"])]
    if split.train.kind == "bipartite":
        tables["recall"] = recall_curves(split, result)
    return tables


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=RUNS, help=", ".join(RUNS))
    parser.add_argument("--out", type=Path, default=RECORDS)
    given = parser.parse_args()
    for run in given.runs:
        lplib.errors.require_choice("run", run, RUNS)
        split = split_of(run)
        (given.out / run).mkdir(parents=True, exist_ok=True)
        for name, table in (describe(split) | measure(run, split, methods_of(run))).items():
            table.round(5).to_csv(given.out / run / f"{name}.csv", index=False, lineterminator="\n")
