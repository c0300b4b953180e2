"""Time what a user does, through Python, the command line or a notebook, on four shapes of graph.

python benchmarks/features.py [FEATURE]... [--edges N] [--through WAY] [--shape NAME]...

Each time runs from the start of a fresh process to its end, and includes reading the graph from a
CSV file. Compiling is left out. The graphs are generated, and no default was chosen on them.
"""

import argparse
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from harness import markdown
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

METHODS = ["l3", "rp3beta", "graph_filter", "ease", "reranker", "propagation"]
FEATURES = {  # as Python, and as a command
    "stats": ("lplib.graphs.statistics(graph)", "stats"),
    "split": (
        "lplib.write_split(lplib.split(graph, validation_size=0.1), 'parts', overwrite=True)",
        "split --out parts --validation-size 0.1 --overwrite",
    ),
    "seeds": (
        "lplib.evaluate(graph, 'degree', metrics=['recall', 'mrr'], seeds=3).table('latex')",
        "evaluate --method degree --metric recall --metric mrr --seeds 3 --format latex",
    ),
    "top": ("lplib.predict(graph, 'l3', top=100)", "predict --method l3 --top 100"),
    "report": (
        "lplib.write_report(graph, 'report.html', methods=['degree', 'l3'])",
        "report --method degree --method l3",
    ),
    **{
        name: (f"lplib.evaluate(graph, '{name}').summary()", f"evaluate --method {name}")
        for name in METHODS
    },
}
SHAPES = {  # for some edges: the users, the items, the skew of the items' popularity, and the kind
    "tall": lambda edges: (edges // 5, 200, 0.5, "bipartite"),
    "wide": lambda edges: (200, edges // 5, 0.5, "bipartite"),
    "skewed": lambda edges: (edges // 10, edges // 10, 1, "bipartite"),
    "directed": lambda edges: (edges // 10, edges // 10, 1, "directed"),
}


def write_graph(shape: str, edges: int, folder: str) -> str:
    """Users are equally active, and an item's popularity falls as a power of its place."""
    users, items, skew, kind = SHAPES[shape](edges)
    rng, weights = np.random.default_rng(0), np.arange(1.0, items + 1) ** -skew
    pairs = [rng.integers(users, size=edges), rng.choice(items, edges, p=weights / weights.sum())]
    np.savetxt(Path(folder, "edges.csv"), np.column_stack(pairs), "%d", ",")
    return kind


def run(feature: str, through: str, kind: str, folder: str, limit: int) -> None:
    code, line = FEATURES[feature]
    code = f"import lplib\ngraph = lplib.load('edges.csv', {kind}=True)\n{code}"
    if through == "notebook":
        notebook, where = new_notebook(cells=[new_code_cell(code)]), {"metadata": {"path": folder}}
        quiet = ["--log-level=ERROR"]
        NotebookClient(notebook, timeout=limit, resources=where, extra_arguments=quiet).execute()
        return
    command = ["-m", "lplib", *line.split(), "edges.csv", f"--{kind}"]
    words = [sys.executable, *(command if through == "command" else ["-c", code])]
    subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=limit, check=True)


def seconds(feature: str, through: str, shape: str, edges: int, limit: int) -> str:
    with TemporaryDirectory() as folder, suppress(subprocess.TimeoutExpired, TimeoutError):
        kind, start = write_graph(shape, edges, folder), perf_counter()
        try:
            run(feature, through, kind, folder, limit)
        except (subprocess.CalledProcessError, CellExecutionError) as error:
            if "of memory" not in getattr(error, "stderr", str(error)):
                raise
            return "refused"
        return f"{perf_counter() - start:.1f}"
    return f"over {limit}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", default=list(FEATURES), help=", ".join(FEATURES))
    parser.add_argument("--edges", type=int, default=100_000)
    parser.add_argument("--through", choices=["python", "command", "notebook"], default="python")
    parser.add_argument("--shape", choices=SHAPES, action="append")
    parser.add_argument("--seconds", type=int, default=300, help="time limit of one run")
    parser.add_argument("--compiled", action="store_true", help="spare the runs that compile")
    given = parser.parse_args()
    if unknown := set(given.features) - set(FEATURES):
        parser.error(f"no feature {unknown.pop()!r}. Choose from: {', '.join(FEATURES)}")
    for number, feature in enumerate(given.features):
        for shape in () if given.compiled else ("skewed", "directed"):
            seconds(feature, "python", shape, 20_000, given.seconds)
        times = {
            shape: seconds(feature, given.through, shape, given.edges, given.seconds)
            for shape in given.shape or SHAPES
        }
        lines = markdown([{"feature": feature} | times]).splitlines()
        print(*lines[2 * bool(number) :], sep="\n", flush=True)
