"""The folder that ``write_split`` makes. It is a stored format, and is read without any guessing.

train.csv and test.csv (source,target) and vertices.csv (id, in vertex order) are UTF-8 CSV.
negatives.csv holds a benchmark's own non-edges, and validation.csv the edges set aside. times.csv
has the time of each training, test and validation edge. split.json has the format's version, the
split's labels and the row counts. Version 2 adds ``kind`` to it, and is written only for graphs
that are not undirected. In a bipartite graph the first ``first_target`` ids are the sources'.
"""

import json
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lplib.errors import InputError
from lplib.files import SPLIT_FILES, PathLike, atomic_write
from lplib.graphs.readers.unpack import reading
from lplib.graphs.splits import Split, edge_times

VERSION = 2
ENDS = ["source", "target"]
LABELS = ["name", "description", "oriented"]


def write_split(split: Split, folder: PathLike, overwrite: bool = False) -> None:
    """Write a split as CSV files, to train a model elsewhere.

    Parameters
    ----------
    split
        As ``split`` returns it.
    folder
        Where the files go. ``load_split`` reads it back.
    overwrite
        Whether to replace another split that is there.
    """
    folder, files = Path(folder).expanduser(), _as_files(split)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A split needs a folder.")
    present = [folder / name for name in SPLIT_FILES if (folder / name).exists()]
    if not overwrite and any(old.read_bytes() != files.get(old.name) for old in present):
        raise InputError(
            f"{folder} holds another split, and a model may have been trained on it. Choose "
            "another folder, or replace it with overwrite=True (--overwrite)."
        )
    # train.csv goes first and comes back last, so a crash leaves no mixture of two splits.
    for old in present:
        old.unlink()
    for name in sorted(files, key=lambda name: name == "train.csv"):
        with atomic_write(folder / name) as draft:
            draft.write_bytes(files[name])


def _as_files(split: Split) -> dict[str, bytes]:
    ids = pa.array(split.train.ids.to_numpy(object), pa.string())
    parts = {"train": split.train.edges, "test": split.test_pairs, "negatives": split.negatives}
    parts["validation"] = split.aside.edges if split.aside.edge_count else None
    tables = {"vertices": pa.table({"id": ids})}
    for name, pairs in parts.items():
        if pairs is not None:
            tables[name] = pa.table([ids.take(ends) for ends in pairs.T], names=ENDS)
    about = {"version": 1} | {label: getattr(split, label) for label in LABELS}
    about |= {"rows": {name: len(tables[name]) for name in tables}}
    if (kind := split.train.kind) != "undirected":
        about |= {"version": VERSION, "kind": kind, "first_target": split.train.first_target}
    if (times := edge_times(split.train, split.test, split.aside)) is not None:
        tables["times"] = pa.table({"time": times})
    plain = pc.all(pc.match_substring_regex(ids, r'^[^\s",;|#%][^",;|\t\r\n]*$')).as_py()
    style = csv.WriteOptions(include_header=False, quoting_style="none" if plain else "all_valid")
    files = {"split.json": json.dumps(about, indent=1).encode() + b"\n"}
    for name, table in tables.items():
        csv.write_csv(table, rows := BytesIO(), style)
        files[f"{name}.csv"] = ",".join(table.column_names).encode() + b"\n" + rows.getvalue()
    return files


def read_split(folder: Path) -> Split:
    """A folder that has its split.json."""
    with reading(folder):
        about = json.loads((folder / "split.json").read_bytes())
        if about["version"] > VERSION:
            raise InputError("a later release of lplib wrote it. Upgrade to read it.")
        counts, border = about["rows"], about.get("first_target")
        [ids] = _columns(folder / "vertices.csv", ["id"], counts.pop("vertices"))
        sides = (ids[:border], ids[border:]) if border else (ids, ids)
        vertices = tuple(pd.Index(side.to_pandas()) for side in sides)
        if repeats := [name for side in vertices for name in side[side.duplicated()]]:
            raise InputError(f"vertices.csv lists {repeats[0]!r} twice.")
        parts = {name: _pairs(folder / f"{name}.csv", counts[name], sides) for name in counts}
        if (folder / "times.csv").exists():
            count = sum(counts.values()) - counts.get("negatives", 0)
            [times] = _columns(folder / "times.csv", ["time"], count)
            parts["times"] = times.cast(pa.float64()).to_numpy()
        kind = {name: about.get("kind") == name for name in ("directed", "bipartite")}
        labels = {label: about[label] for label in LABELS}
        return Split(vertices=vertices if border else vertices[0], **parts, **kind, **labels)


def _pairs(path: Path, count: int, sides: tuple[pa.Array, pa.Array]) -> Any:
    """Each row's two positions among the ids of their sides."""
    positions = []
    for ends, side in zip(_columns(path, ENDS, count), sides, strict=True):
        positions.append(found := pc.index_in(ends, side))
        if found.null_count:
            stranger = ends.filter(found.is_null())[0].as_py()
            raise InputError(f"{path.name} has {stranger!r}, and vertices.csv does not.")
    return np.column_stack(positions)


def _columns(path: Path, names: list[str], count: int) -> list[pa.Array]:
    as_text = csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()))
    table = csv.read_csv(path, None, csv.ParseOptions(newlines_in_values=True), as_text)
    if len(table) != count:
        raise InputError(
            f"{path.name} has {len(table):,} rows, and was written with {count:,}. "
            "If you changed it on purpose, delete split.json."
        )
    return [table[name].combine_chunks() for name in names]
