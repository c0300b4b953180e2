"""Record Hits@50 on eight small graphs, by the protocol of Dong, Guo and Chawla (2024).

python recording/small_graphs.py [GRAPH]... [--splits N] [--out FILE]

The edges are split 70/10/20. A model sees the 70%, and the pool has as many non-edges as there are
test edges.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import lplib
from lplib.graphs.negatives import sample_non_edges
from lplib.parallel import progress, threads
from lplib.predictors.scanning import pair_scores

RECORD = Path(__file__).parents[1] / "lplib/experiments/data/leaderboard/small_graphs.csv"
GRAPHS = ["usair", "netscience", "polblogs", "yeast", "celegans", "power", "router", "ecoli"]


def hits(positive: np.ndarray, negative: np.ndarray, k: int) -> float:
    """As OGB's evaluator has it, a tie with the k-th negative is a miss."""
    return 100 * np.mean(positive > np.sort(negative)[-k])


def measure(name: str, seed: int) -> list[dict]:
    split = lplib.split(lplib.load(name), 0.2, seed, validation_size=0.1)
    count, degrees = split.test.edge_count, split.train.degrees
    pool = sample_non_edges(split.whole, count, np.random.default_rng(seed))
    pairs = np.vstack([split.test.edges, pool])
    scores = {
        method: pair_scores(lplib.fit(method, split.train, seed), split.train, pairs)
        for method in ("resource_allocation", "reranker")
    }
    # A rule that knows only that an isolated vertex must have lost its edges to the split.
    is_lonely = (degrees[pairs] == 0).any(axis=1)
    bonus = is_lonely * (1 + degrees[pairs].sum(axis=1))
    scores["isolation"] = scores["resource_allocation"] + 1e-9 * bonus
    # Among the other pairs, k shrinks with the pool, so that the same share of it may pass.
    is_edge, k = np.arange(len(pairs)) < count, round(50 * np.mean(~is_lonely[count:]))
    return [
        {"graph": name, "seed": seed, "method": method}
        | {"hits": hits(score[is_edge], score[~is_edge], 50)}
        | {"hits_without_isolated": hits(*(score[x & ~is_lonely] for x in (is_edge, ~is_edge)), k)}
        | {"isolated_share": 100 * is_lonely[:count].mean()}
        for method, score in scores.items()
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", default=GRAPHS)
    parser.add_argument("--splits", type=int, default=10)
    parser.add_argument("--out", type=Path, default=RECORD)
    given = parser.parse_args()
    runs = [(name, seed) for name in given.graphs for seed in range(given.splits)]
    with threads(1):
        rows = [row for run in progress(runs, "splits") for row in measure(*run)]
    given.out.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(rows).round(2).to_csv(given.out, index=False, lineterminator="\n")
