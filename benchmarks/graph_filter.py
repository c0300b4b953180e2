"""The graph filter on Gowalla, beside the code of ChebyCF's authors, with their settings.

Run: python benchmarks/graph_filter.py FOLDER [--users N]
FOLDER is a clone of github.com/chanwoo0806/ChebyCF, which needs torch. Both fit once, and then
rank every place for the same users.
"""

import argparse
import sys
from time import perf_counter

import numpy as np
import torch
from harness import markdown
from scipy.sparse import coo_matrix

import lplib
from lplib.graphs import sbm

K, BATCH = 20, 1024


def ours(split: lplib.Split, users: int) -> tuple[np.ndarray, float, float, float]:
    lplib.evaluate(lplib.split(sbm(30, 100)), "graph_filter", metrics="recall")  # compiles
    start = perf_counter()
    model = lplib.fit("graph_filter", split.train)
    fitted = perf_counter()
    result = lplib.evaluate(split, model, K, metrics="recall", sample=users)
    took = fitted - start, perf_counter() - fitted
    return result.trial.vertices, *took, result.summary().value.item()


def theirs(split: lplib.Split, users: np.ndarray) -> tuple[float, float, float]:
    from src.model import ChebyCF

    model, visits = ChebyCF(K=8, phi=1.5, eta=512, alpha=0.2, beta=0.4), split.train.biadjacency
    start = perf_counter()
    model.fit(coo_matrix(visits, dtype=np.float32))
    fitted, lists = perf_counter(), []
    with torch.no_grad():
        for batch in np.split(users, range(BATCH, len(users), BATCH)):
            scores = model.full_predict(torch.tensor(visits[batch].astype(np.float32).toarray()))
            lists.append(torch.topk(scores, K).indices.numpy())
    took = fitted - start, perf_counter() - fitted
    found = split.test.biadjacency[users.repeat(K), np.ravel(np.vstack(lists))].reshape(-1, K)
    return *took, np.mean(found.sum(axis=1) / split.test.out_degrees[users])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--users", type=int, default=2048)
    given = parser.parse_args()
    sys.path.insert(0, given.folder)
    split = lplib.split(lplib.load("gowalla"))
    users, *own = ours(split, given.users)
    rows = [
        {"code": code, "seconds to fit": f"{fit:.1f}", "seconds to rank": f"{rank:.1f}"}
        | {f"Recall@{K}": f"{recall:.4f}"}
        for code, (fit, rank, recall) in {"lplib": own, "ChebyCF": theirs(split, users)}.items()
    ]
    print(markdown(rows))
