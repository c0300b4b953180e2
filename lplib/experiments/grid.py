"""Run datasets × methods × seeds, keeping each finished cell. Only this writes records."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from lplib.errors import InputError, note, require_choice, require_extra, require_whole
from lplib.experiments import cells, fingerprints
from lplib.experiments.archive import read_record, record_path
from lplib.experiments.cells import Cell, Record
from lplib.files import PathLike, atomic_write
from lplib.graphs.datasets import NAMES
from lplib.parallel import SHORTAGE, progress
from lplib.predictors.registry import METHODS, registered

SMALLER = ("sbm", "blogcatalog", "ogbl-ddi", "bioplex", "hi-ii-14", "collab-2019")
DATASETS = (*SMALLER, "amazon", "dblp")
ONE_SEED = ("amazon", "dblp", "ogbl-collab")
_NOT_IN_THE_GRID = ("From the theory", "Recommenders")  # families with records of their own


def reproduce(
    datasets: Sequence[str] | None = None,
    methods: Sequence[str] | Mapping[str, Any] | None = None,
    seeds: Sequence[int] | None = None,
    out: PathLike = "lplib-results",
    scheduler: str | None = None,
    sample: int | None = None,
) -> pd.DataFrame:
    """Record every cell that ``out`` lacks, and return each cell's status.

    A record is replaced when its data, one of lplib's methods or its options, or the metrics have
    changed. A change to your own predictor cannot be seen, so give each version its own label.

    Parameters
    ----------
    datasets
        Their names. By default, the paper's graphs.
    methods
        Names, or any predictors in a dictionary by label. By default, the book's.
    seeds
        By default three, or one on the largest graphs.
    out
        The folder of records.
    scheduler
        The address of a dask.distributed cluster.
    sample
        Embeddings of large graphs rank only this many vertices. A later run without it replaces
        those records.
    """
    grid = _grid(datasets, methods, seeds, sample)
    paths = {cell: record_path(out, cell.dataset, cell.label, cell.seed) for cell in grid}
    fingerprint = cache(fingerprints.fingerprint)

    def stamp(cell: Cell) -> Record:
        if not (known := registered(cell.predictor)):
            return {}
        name, options = known
        changed = {option: repr(value) for option, value in options.items()}
        return fingerprint(name) | ({"variant": [name, changed]} if options else {})

    statuses, digests = {}, {}
    for cell in progress(grid, "checking records"):
        try:
            if (key := (cell.dataset, cell.seed)) not in digests:
                digests[key] = ""  # a dataset that fails to load is tried only once
                digests[key] = _prepare(*key, out)
            if not digests[key]:
                statuses[cell] = "failed: the dataset could not be loaded"
            elif _stands(old := _stored(paths[cell]), stamp(cell), digests[key], sample):
                statuses[cell] = "not run" if "not_run" in old else "kept"
        except Exception as error:
            statuses[cell] = _failure(cell, error)
    pending = [cell for cell in grid if cell not in statuses]
    for cell, outcome in progress(_outcomes(pending, scheduler), "cells", len(pending)):
        try:
            record = outcome() | {"measurement": fingerprints.measurement()}
            if "not_run" in record and _stored(paths[cell]).get("views"):
                raise InputError(f"{record['not_run']} The earlier record stays.")
        except Exception as error:
            statuses[cell] = _failure(cell, error)
        else:
            _write(stamp(cell) | record, paths[cell])
            statuses[cell] = "not run" if "not_run" in record else "done"
    rows = [(cell.dataset, cell.label, cell.seed, statuses[cell]) for cell in grid]
    return pd.DataFrame(rows, columns=["dataset", "method", "seed", "status"])


def _grid(datasets: Any, methods: Any, seeds: Any, sample: int | None) -> list[Cell]:
    """The cells that ``reproduce``'s arguments ask for."""
    methods = methods or [name for name in METHODS if METHODS[name].family not in _NOT_IN_THE_GRID]
    labelled = methods if isinstance(methods, Mapping) else {name: name for name in methods}
    for dataset in datasets or ():
        require_choice("dataset", dataset, NAMES)
    for seed in seeds or ():
        require_whole("seed", seed, least=0)
    if sample is not None:
        require_whole("sample", sample)
    for predictor in labelled.values():
        if isinstance(predictor, str):
            require_choice("method", predictor, METHODS)
    return [
        Cell(dataset, label, predictor, seed, sample)
        for dataset in dict.fromkeys(datasets or DATASETS)
        for seed in dict.fromkeys(seeds or range(1 if dataset in ONE_SEED else 3))
        for label, predictor in labelled.items()
    ]


def _prepare(dataset: str, seed: int, out: PathLike) -> str:
    """Return the digest of a dataset's split, and at seed 0 bring its statistics up to date."""
    digest = cells.data_digest(cells.dataset_split(dataset, seed))
    old = _stored(path := Path(out, dataset, "graph.json"))
    if seed == 0 and (old.get("data") != digest or "diagnosis" not in old):
        _write(cells.describe(dataset), path)
    return digest


def _stored(path: Path) -> Record:
    return read_record(path) if path.exists() else {}


def _stands(old: Record, stamp: Record, digest: str, sample: int | None) -> bool:
    """Whether a record need not be made again. Memory that was short then may be free now."""
    is_enough = old.get("sample") in (None, sample) and SHORTAGE not in old.get("not_run", "")
    return old.get("data") == digest and is_enough and fingerprints.is_current(old, stamp)


def _outcomes(pending: list[Cell], scheduler: str | None) -> Iterator[tuple[Cell, Callable]]:
    """Each cell, with a call that returns its record or raises its error."""
    if scheduler is None:
        yield from ((cell, partial(cells.run_cell, cell)) for cell in pending)
        return
    require_extra("cluster", "distributed")
    from distributed import Client

    try:
        client = Client(scheduler, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No dask scheduler answers at {scheduler}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)
        sent = {executor.submit(cells.run_cell, cell, 1): cell for cell in pending}
        yield from ((sent[future], future.result) for future in as_completed(sent))


def _failure(cell: Cell, error: Exception) -> str:
    cause = str(error) if isinstance(error, InputError) else repr(error)
    note(f"{cell.label} on {cell.dataset}, seed {cell.seed}, failed: {cause}")
    return f"failed: {cause}"


def _write(record: Record, path: Path) -> None:
    # One row of a table a line, so that a change to a record reads well in a diff.
    text = json.dumps(record, separators=(",", ":"), allow_nan=False)
    text = re.sub(r'(?<=[\[,])(?=\["|\{")|(?<=,)(?="\w+":)', "\n", text)
    with atomic_write(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8", newline="\n")
