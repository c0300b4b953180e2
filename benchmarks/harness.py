"""Time fits in fresh processes, score their vectors, and print Markdown tables.

A benchmark script lists its contenders and hands them over::

    if __name__ == "__main__":
        main([ours("netmf"), karateclub("NetMF", dimensions=128)])

Every measurement is saved in ``.benchmark_cache``. Ours are measured afresh in each run; a peer,
which may take ten minutes, is measured once for each training graph unless ``--fresh`` is given.
"""

import argparse
import contextlib
import hashlib
import multiprocessing
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

import lplib
from lplib.files import atomic_write
from lplib.graphs import Graph, Split, sbm

CACHE = Path(__file__).resolve().parents[1] / ".benchmark_cache"
SCORES = ("hadamard", "dot")


@dataclass(frozen=True)
class Contender:
    """One row of a table.

    ``prepare(graph)`` does what is not timed (imports, compiling, converting the graph) and
    returns the fit, a function of no arguments. The fit returns vectors, or ``(vectors, seconds)``
    if it runs another program that keeps its own time. ``prepare`` crosses to another process, so
    it is a module-level function or a ``partial`` of one. The label names the saved measurement.
    """

    label: str
    prepare: Callable[[Graph], Callable[[], Any]]
    peer: bool = False


@dataclass
class Measurement:
    """What a fit cost, and its vectors; ``stopped`` says what ended it early."""

    seconds: float
    cpu_seconds: float
    peak_gb: float
    vectors: Any = None
    stopped: str = ""
    quality: dict[str, float] | None = None


def ours(name: str, label: str | None = None, **options: Any) -> Contender:
    """A registered method, compiled on a small graph before the clock starts."""
    return Contender(label or name, partial(_prepare_ours, name, options))


def karateclub(model: str, **options: Any) -> Contender:
    """A karateclub model. Building its NetworkX graph is not timed."""
    settings = ", ".join(f"{key}={value}" for key, value in options.items())
    prepare = partial(_prepare_karateclub, model, options)
    return Contender(f"karateclub {model}({settings})", prepare, peer=True)


def _prepare_ours(name: str, options: dict[str, Any], graph: Graph) -> Callable[[], Any]:
    method = lplib.method(name, **options)
    method(sbm(blocks=30, block_size=100))  # large enough to reach the compiled kernels
    return partial(method, graph)


def _prepare_karateclub(
    model: str, options: dict[str, Any], graph: Graph, convert: Any = Graph.to_networkx
) -> Callable[[], Any]:
    import karateclub

    estimator = getattr(karateclub, model)(**options)
    network = convert(graph)

    def fit() -> Any:
        estimator.fit(network)
        return estimator.get_embedding()

    return fit


def _work(contender: Contender, graph: Graph, parent: Connection) -> None:
    fit = contender.prepare(graph)
    parent.send("ready")
    start = time.perf_counter()
    output = None
    with contextlib.suppress(MemoryError):
        output = fit()
    parent.send(output if isinstance(output, tuple) else (output, time.perf_counter() - start))


def measure(contender: Contender, graph: Graph, seconds: float, memory_gb: float) -> Measurement:
    """Fit in a fresh process. Its memory, with its children's, is read ten times a second."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(contender, graph, sender))
    worker.start()
    sender.close()  # so that a worker that crashes ends the wait with EOFError
    process = psutil.Process(worker.pid)
    family = [process]
    try:
        receiver.recv()
        start, peak = time.perf_counter(), 0.0
        cpu_start = cpu = sum(process.cpu_times()[:4])
        while True:
            done = receiver.poll(0.1)
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family) / 1e9)
                cpu = sum(sum(member.cpu_times()[:4]) for member in family)
            elapsed = time.perf_counter() - start
            if done:
                try:
                    vectors, elapsed = receiver.recv()
                except EOFError:
                    return Measurement(elapsed, cpu - cpu_start, peak, stopped="crashed")
                stopped = "out of memory" if vectors is None else ""
                return Measurement(elapsed, cpu - cpu_start, peak, vectors, stopped)
            if elapsed > seconds or peak > memory_gb:
                limit = "time limit" if elapsed > seconds else "memory limit"
                return Measurement(elapsed, cpu - cpu_start, peak, stopped=limit)
    finally:
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        worker.join()


def quality(split: Split, vectors: Any, sample: int | None = None) -> dict[str, float]:
    """VCMPR@10 and ROC-AUC under the exact protocol, by each way of scoring."""
    values = {}
    for score in SCORES:
        result = lplib.evaluate(
            split, {"fit": lambda train: vectors}, k=[10], score=score, sample=sample
        )
        means = result.summary().groupby("metric")["value"].first()
        values[f"VCMPR@10, {score}"] = float(means["vcmpr"])
        values[f"ROC-AUC, {score}"] = float(means["roc_auc"])
    return values


def peak_gb() -> float:
    """The most memory that this process, or any child of it, has held."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e9
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    family = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    return max(resource.getrusage(who).ru_maxrss for who in family) * unit / 1e9


def markdown(rows: Sequence[dict[str, Any]]) -> str:
    """A Markdown table of rows that may lack some columns."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] * len(columns)]
    lines += [[str(row.get(column, "")) for column in columns] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def compare(
    contenders: Sequence[Contender], split: Split, arguments: argparse.Namespace
) -> dict[str, Measurement]:
    """Measure and score each contender on one split, saving after each step."""
    measurements = {}
    for contender in contenders:
        reuse = not arguments.fresh and (contender.peer or arguments.saved)
        measurement = obtain(contender, split.train, arguments.seconds, arguments.memory, reuse)
        if not (measurement.stopped or measurement.quality or arguments.time_only):
            sample = 5000 if split.train.vertex_count > 50_000 else None
            measurement.quality = quality(split, measurement.vectors, sample)
            _save(measurement, _path(contender, split.train))
        measurements[contender.label] = measurement
    return measurements


def obtain(
    contender: Contender, graph: Graph, seconds: float, memory_gb: float, reuse: bool = True
) -> Measurement:
    """A saved measurement, unless it was stopped sooner than we would stop it; else a new one."""
    path = _path(contender, graph)
    if reuse and path.exists():
        saved = pickle.loads(path.read_bytes())
        if not saved.stopped or saved.seconds >= seconds or saved.peak_gb >= memory_gb:
            return saved
    measurement = measure(contender, graph, seconds, memory_gb)
    _save(measurement, path)
    return measurement


def _path(contender: Contender, graph: Graph) -> Path:
    key = hashlib.sha256(f"{contender.label} {graph.digest}".encode())
    return CACHE / f"{key.hexdigest()[:20]}.pickle"


def _save(measurement: Measurement, path: Path) -> None:
    CACHE.mkdir(exist_ok=True)
    with atomic_write(path) as temporary:
        temporary.write_bytes(pickle.dumps(measurement))


def table(measurements: dict[str, Measurement]) -> str:
    rows = []
    for label, measured in measurements.items():
        note = f" ({measured.stopped})" if measured.stopped else ""
        row = {"method": label, "seconds": f"{measured.seconds:.2f}{note}"}
        row |= {"CPU seconds": f"{measured.cpu_seconds:.1f}", "peak GB": f"{measured.peak_gb:.1f}"}
        rows.append(row | {name: f"{mean:.3f}" for name, mean in (measured.quality or {}).items()})
    return markdown(rows)


def main(
    contenders: Sequence[Contender],
    graphs: Sequence[str] = ("bioplex", "blogcatalog"),
    afterword: Callable[[Split, dict[str, Measurement]], str] | None = None,
) -> None:
    """Read the command line and print a table for each graph, then what ``afterword`` adds."""
    parser = argparse.ArgumentParser(description="Time and score fits on 80/20 splits, seed 0.")
    parser.add_argument("graphs", nargs="*", default=graphs, help="datasets or files")
    parser.add_argument("--only", action="append", help="keep labels that contain this text")
    parser.add_argument("--seconds", type=float, default=600, help="time limit of a fit")
    parser.add_argument("--memory", type=float, default=12, help="memory limit of a fit, in GB")
    parser.add_argument("--time-only", action="store_true", help="fit and save, but do not score")
    reuse = parser.add_mutually_exclusive_group()
    reuse.add_argument("--fresh", action="store_true", help="measure the peers again too")
    reuse.add_argument("--saved", action="store_true", help="reuse our saved fits too")
    arguments = parser.parse_args()
    chosen = [c for c in contenders if any(text in c.label for text in arguments.only or [""])]
    if not chosen:
        parser.error(f"--only matches none of: {'; '.join(c.label for c in contenders)}")
    for name in arguments.graphs:
        split = lplib.split(lplib.load(name), seed=0)
        measurements = compare(chosen, split, arguments)
        print(f"\n### {name}\n\n{table(measurements)}", flush=True)
        if afterword and not arguments.time_only:
            print(f"\n{afterword(split, measurements)}", flush=True)
