"""Time methods on user-item tables and a directed graph, none of which anything was tuned on.

python benchmarks/kinds.py [METHOD]... [--edges N]

Each time is a fit and a whole evaluation.
"""

import argparse
import logging
from time import perf_counter

import numpy as np
from harness import markdown

import lplib
from lplib.errors import LimitError

METHODS = ["degree", "l3", "rp3beta", "graph_filter", "ease", "reranker"]


def table(edges: int, users: int, items: int, skew: float, **kind: bool) -> lplib.Graph:
    """Users are equally active, and an item's popularity falls as its place to the ``skew``."""
    rng, weights = np.random.default_rng(0), np.arange(1.0, items + 1) ** -skew
    pairs = [rng.integers(users, size=edges), rng.choice(items, edges, p=weights / weights.sum())]
    return lplib.Graph.from_edges(np.column_stack(pairs), **kind)


def shapes(edges: int) -> dict[str, lplib.Graph]:
    return {
        "tall": table(edges, edges // 5, 200, 0.5, bipartite=True),
        "wide": table(edges, 200, edges // 5, 0.5, bipartite=True),
        "skewed": table(edges, edges // 10, edges // 10, 1, bipartite=True),
        "directed, with hubs": table(edges, edges // 10, edges // 10, 1, directed=True),
    }


def seconds(graph: lplib.Graph, method: str) -> str:
    start = perf_counter()
    try:
        lplib.evaluate(lplib.split(graph), method).summary()
    except LimitError:
        return "refused"
    return f"{perf_counter() - start:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=METHODS)
    parser.add_argument("--edges", type=int, default=100_000)
    given = parser.parse_args()
    logging.disable()
    graphs, rows = shapes(given.edges), []
    for method in given.methods:
        for graph in shapes(5000).values():  # compiles
            seconds(graph, method)
        rows.append({"method": method} | {x: seconds(graphs[x], method) for x in graphs})
    print(markdown(rows))
