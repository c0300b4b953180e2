"""The waits that a user feels most. Run: python benchmarks/waits.py [WAIT]...

All but HOP-Rec's, which take many minutes, are measured by default. torch is left out if it is not
installed. Compiling counts only in the rows that say "first".
"""

import argparse
import logging
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from time import perf_counter

import numpy as np
from everything import hubs
from harness import markdown
from ranking import dense_peers, seconds

import lplib
from lplib.graphs import sbm
from lplib.metrics.ranking import rank
from lplib.parallel import threads
from lplib.predictors.product import Product

NINE_EDGES = "a b\na c\nb c\nb d\nc d\nd e\nd f\ne f\nf g\n"
Rows = Iterator[tuple[str, float]]


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def command(line: str, folder: str | Path, **settings: str) -> None:
    words = [sys.executable, "-m", "lplib", *line.split()]
    subprocess.run(words, cwd=folder, env=os.environ | settings, check=True, capture_output=True)


def first() -> Rows:
    larger = "".join(f"{source} {target}\n" for source, target in sbm(40, 25, 0.2).edges)
    for size, text in {"nine": NINE_EDGES, "2,500": larger}.items():
        for name in ("predict", "evaluate"):
            with TemporaryDirectory() as folder:
                Path(folder, "edges.txt").write_text(text)
                cold = partial(command, f"{name} edges.txt", folder, NUMBA_CACHE_DIR=folder)
                yield f"the first `lplib {name}` on {size} edges", timed(cold)
                yield f"the second `lplib {name}` on {size} edges", timed(cold)


def run() -> Rows:
    line, root = "run blogcatalog -p seed 7 -p k 25", Path(__file__).resolve().parents[1]
    command(line, root)  # compiles what the chapter uses
    yield f"`lplib {line}`", timed(command, line, root)


def ranking() -> Rows:
    split = lplib.split(lplib.load("ogbl-ddi"))
    truth, hidden = split.unseen.adjacency, split.train.adjacency
    vectors = np.random.default_rng(0).standard_normal((truth.shape[0], 128), np.float32)
    ours = partial(rank, Product(vectors, vectors), truth=truth, hidden=hidden)
    for label, work in [("lplib", ours), *dense_peers(vectors)]:
        yield f"ranking ogbl-ddi: {label}", seconds(work, np.flatnonzero(split.unseen.degrees), 9)


def lists() -> Rows:
    graph = hubs(100_000)
    vectors = np.random.default_rng(0).standard_normal((graph.vertex_count, 128), np.float32)
    predict = partial(lplib.predict, graph, lplib.Embedding(vectors), score="dot")
    predict(1, vertices=[0])
    for k in (100, 1000, 10_000):
        some = partial(predict, k, vertices=range(500))
        yield f"`predict`, 500 lists of {k:,} from 20,000", timed(some)
    Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    start = perf_counter()
    try:
        predict(5000, vertices=range(5000))
    except KeyboardInterrupt:
        yield "`predict`, from Ctrl-C to its stop", perf_counter() - start - 1


def paths() -> Rows:
    small, split = lplib.split(sbm(3, 30)), lplib.split(hubs(100_000))
    for name in ("ppr", "l3"):
        lplib.evaluate(small, name)
        yield f"`{name}` beside hubs, 100,000 edges", timed(lplib.evaluate, split, name)


def hoprec(name: str) -> Rows:
    """With its quality, on the vertices for which the records have it too."""
    lplib.fit("hoprec", sbm(3, 30))
    split, start = lplib.split(lplib.load(name)), perf_counter()
    with threads(1):
        vectors = lplib.fit("hoprec", split.train)
    took = perf_counter() - start
    result = lplib.evaluate(split, vectors, metrics="vcmpr", score="dot", sample=10_000)
    yield f"HOP-Rec on {name}, one thread (VCMPR@10 {result.summary().value[0]:.4f})", took


WAITS = {wait.__name__: wait for wait in (first, run, ranking, lists, paths)}
SLOW = {f"hoprec-{name}": partial(hoprec, name) for name in ("amazon", "dblp")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("waits", nargs="*", default=list(WAITS), help=", ".join(WAITS | SLOW))
    names = parser.parse_args().waits
    WAITS |= SLOW
    if unknown := set(names) - set(WAITS):
        parser.error(f"no wait {unknown.pop()!r}. Choose from: {', '.join(WAITS)}")
    logging.disable()
    found = [row for name in names for row in WAITS[name]()]
    print(markdown([{"wait": wait, "seconds": f"{took:.3g}"} for wait, took in found]))
