"""The ranking pass beside bare matrix products, and beside torch, faiss and sparse_dot_topn.

Peers that are not installed are skipped. Run: python benchmarks/ranking.py [GRAPH]...
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from time import perf_counter

import numpy as np
from harness import markdown, peak_gb
from scipy.sparse import csr_matrix

import lplib
from lplib.arrays import FloatArray, IntArray
from lplib.metrics.ranking import rank
from lplib.parallel import run_tasks, thread_count
from lplib.predictors.product import Product

PART = 8192
Work = Callable[[IntArray], object]


def seconds(work: Work, vertices: IntArray, repeats: int = 1) -> float:
    work(vertices[:64])
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work(vertices)
        times.append(perf_counter() - start)
    return min(times)


def bare_products(vectors: FloatArray, rows: int, columns: int) -> Work:
    """Every score and nothing else, by BLAS, one tile to a thread."""

    def strip(vertices: IntArray) -> None:
        left, out = vectors[vertices], np.empty((len(vertices), columns), np.float32)
        for start in range(0, len(vectors), columns):
            right = vectors[start : start + columns]
            np.matmul(left, right.T, out=out[:, : len(right)])

    def work(vertices: IntArray) -> None:
        run_tasks(strip, np.split(vertices, range(rows, len(vertices), rows)), "products")

    return work


def dense_peers(vectors: FloatArray) -> Iterator[tuple[str, Work]]:
    if find_spec("torch"):
        import torch

        table = torch.from_numpy(vectors)

        def top(vertices: IntArray) -> object:
            return [torch.topk(part @ table.T, 50) for part in table[vertices].split(256)]

        yield "torch matmul + topk(50)", top
    if find_spec("faiss"):
        import faiss

        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        yield "faiss IndexFlatIP, top 50", lambda vertices: index.search(vectors[vertices], 50)


def compare(name: str) -> Iterator[tuple[str, int, float]]:
    split = lplib.split(lplib.load(name))
    train, vertices = split.train, np.flatnonzero(split.unseen.degrees)
    vectors = np.random.default_rng(0).standard_normal((train.vertex_count, 128), np.float32)
    part = vertices[:: max(len(vertices) // PART, 1)][:PART]
    repeats = 1 if len(vertices) > PART else 5

    def ranking(scorer: lplib.Scorer) -> Work:
        return lambda some: rank(scorer, some, split.unseen.adjacency, train.adjacency)

    ours = ranking(Product(vectors, vectors))
    everything = seconds(ours, vertices, repeats)
    yield f"**lplib**, 128 dimensions (peak {peak_gb():.2f} GB)", len(vertices), everything
    shapes = [(256, 512), (512, 256), (512, 1024), (1024, 1024), (1024, 4096)]
    best = min(shapes, key=lambda shape: seconds(bare_products(vectors, *shape), part[:4096]))
    bare = seconds(bare_products(vectors, *best), vertices, repeats)
    yield "bare BLAS products, {} × {} tiles".format(*best), len(vertices), bare
    if len(part) < len(vertices):
        yield "**lplib**, 128 dimensions", len(part), seconds(ours, part)
    for label, work in dense_peers(vectors):
        yield label, len(part), seconds(work, part, repeats)

    heuristic = lplib.fit("adamic_adar", train)
    yield "**lplib**, Adamic-Adar", len(vertices), seconds(ranking(heuristic), vertices, 3)
    if find_spec("sparse_dot_topn"):
        from sparse_dot_topn import sp_matmul_topn

        right = csr_matrix(train.adjacency)
        left = csr_matrix(train.adjacency * heuristic.weights)

        def top(some: IntArray) -> object:
            return sp_matmul_topn(left[some], right, top_n=50, n_threads=thread_count())

        yield "sparse_dot_topn, unmasked top 50", len(vertices), seconds(top, vertices, 3)


def star() -> None:
    """A whole evaluation in a process of its own, imports included."""
    start = perf_counter()
    graph = lplib.Graph.from_edges([(0, leaf) for leaf in range(1, 50_001)])
    for scope in ("test", "all"):
        lplib.evaluate(lplib.split(graph), "adamic_adar", scope=scope)
        took, start = perf_counter() - start, perf_counter()
        print(f"Star with 50,000 leaves, scope {scope}: {took:.1f} s, peak {peak_gb():.2f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", default=["star", "dblp", "ogbl-ddi"])
    graphs = parser.parse_args().graphs
    if len(graphs) > 1:
        for graph in graphs:  # a process each, so that peak memory is that graph's own
            subprocess.run([sys.executable, __file__, graph], check=True)
    elif graphs == ["star"]:
        star()
    else:
        rows = [
            {"graph": graphs[0], "work": work, "vertices": f"{count:,}", "seconds": f"{took:.3f}"}
            for work, count, took in compare(graphs[0])
        ]
        print(markdown(rows))
