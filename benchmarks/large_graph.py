"""Read, split and evaluate Barabási-Albert graphs of one and ten million edges.

Each measurement is a fresh process, so its time includes starting Python.
Run: python benchmarks/large_graph.py [EDGES]...
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from numba import njit
from pyarrow import csv

LINKS = 10  # each new vertex brings this many edges, so the mean degree is 20
WHOLE_RUN = """
import sys, time, lplib.graphs
from harness import peak_gb
start = time.perf_counter()
graph = lplib.load(sys.argv[1])
reading = time.perf_counter() - start
vcmpr = lplib.evaluate(lplib.split(graph), "adamic_adar").summary().value[0]
print([reading, graph.edge_count, float(vcmpr), peak_gb()])
"""
NETWORKX = """
import sys, time, os, networkx
start = time.perf_counter()
graph = networkx.read_edgelist(sys.argv[1])
print([time.perf_counter() - start], flush=True)
os._exit(0)  # freeing the graph would take long
"""


@njit(cache=True)
def barabasi_albert(count, seed):
    """Each new vertex joins distinct ends of earlier edges, which is to choose by degree."""
    np.random.seed(seed)  # noqa: NPY002
    ends = np.empty(2 * count, np.int64)
    for edge in range(count):
        first = 2 * (edge - edge % LINKS)
        target = ends[np.random.randint(first)] if first else edge  # noqa: NPY002
        while target in ends[first + 1 : 2 * edge : 2]:
            target = ends[np.random.randint(first)]  # noqa: NPY002
        ends[2 * edge], ends[2 * edge + 1] = LINKS + edge // LINKS, target
    return ends.reshape(-1, 2)


def run(code, path):
    start = time.perf_counter()
    command = [sys.executable, "-c", code, path]
    done = subprocess.run(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, *json.loads(done.stdout)


def write_graph(count, path):
    table = pa.table(list(barabasi_albert(count, 0).T), names=["source", "target"])
    csv.write_csv(table, path, csv.WriteOptions(include_header=False, delimiter=" "))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        path = Path(folder, "edges.txt")
        write_graph(1000, path)
        run(WHOLE_RUN, path)  # compiles the kernels
        print("| edges | whole run | peak memory | reading | NetworkX reading | VCMPR@10 |")
        print("|---|---|---|---|---|---|")
        for count in map(int, sys.argv[1:] or [10**6, 10**7]):
            write_graph(count, path)
            seconds, reading, edges, vcmpr, peak = run(WHOLE_RUN, path)
            _, peer = run(NETWORKX, path)
            print(
                f"| {edges:,} | {seconds:.1f} s | {peak:.1f} GB | {reading:.2f} s "
                f"| {peer:.1f} s ({peer / reading:.1f}x) | {vcmpr:.4f} |"
            )
