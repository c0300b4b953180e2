"""Vectors as text: word2vec's format, and CSV with an id on each row."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from lplib.arrays import FloatArray
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ends import plain
from lplib.graphs.readers.ids import ID_NAMES
from lplib.graphs.readers.rows import split_rows
from lplib.graphs.readers.table import as_numbers, is_number
from lplib.graphs.readers.unpack import decoded, unpacked

# word2vec's first line has the count and dim. Unless dim is 1, the next has more than two cells.
SHAPE = re.compile(r"\s*(\d+)[ \t]+(1|[1-9]\d{0,4}(?=\s+\S+[ \t]+\S+[ \t]+\S))[ \t]*\n")
BINARY = re.compile(rb"\d+ \d+\n.{0,4000}?[\x00-\x08]", re.DOTALL)


def model_text(path: Path) -> str:
    if BINARY.match((data := unpacked(path)).getvalue()):
        raise InputError("it is in word2vec's binary format. Save it with binary=False.")
    return decoded(data)


def parse_vectors(text: str, graph: Graph) -> tuple[pd.Index, FloatArray]:
    """The ids and the vectors, below any titles and header. Ids may start with #."""
    if shape := SHAPE.match(text):
        # gensim quotes nothing, and writes an id with its spaces: the last dim cells are numbers.
        rows, names = split_rows(text, " ", "", cuts=int(shape[2])).below(0), []
        width = int(shape[2]) + 1
        if int(shape[1]) != len(rows):
            raise InputError(f"its first line declares {shape[1]} vectors, not {len(rows)}.")
    else:
        rows = split_rows(text, None, "")
        top, width = rows.top(), max(int(np.median(rows.widths)), 2)
        start = next((at for at, row in enumerate(top) if _is_vector(row, width, graph)), 0)
        has_header = start > 0 and len(top[start - 1]) >= width
        names = [plain(name) for name in top[start - 1][:width]] if has_header else []
        rows = rows.take(slice(start, None))
    rows.refuse(rows.widths != width, f"is not an id and {width - 1} numbers.")
    if labels := {"label", "class", "cluster", "community"}.intersection(names):
        raise InputError(f"its column {min(labels)!r} is no coordinate. Remove it.")
    id_column = next((at for at, name in enumerate(names) if name in ID_NAMES), 0)
    skipped = {id_column, *(at for at, name in enumerate(names) if name in ("", "unnamed0"))}
    ids = pd.Index(rows.column(id_column), dtype=str)
    if not (columns := [rows.column(at) for at in range(width) if at not in skipped]):
        raise InputError("it has no column of coordinates.")
    may_be_ids = not shape and len(columns) > 1 and len(ids) > 5 and columns[0].is_unique
    if may_be_ids and all(cell in graph.ids for cell in columns[0]):
        raise InputError("two of its columns hold ids. Keep only one.")
    vectors = np.array([as_numbers(cells) for cells in columns]).T  # quicker than column_stack
    if np.isnan(vectors).any():
        row, at = np.argwhere(np.isnan(vectors))[0]
        cell = columns[at].iloc[row][:40]
        raise InputError(f"the vector of {ids[row]!r} has {cell!r} for a number.")
    return ids, np.ascontiguousarray(_as_trained(vectors))


def _is_vector(row: list[str], width: int, graph: Graph) -> bool:
    """False for a title or a header, also one that numbers its columns as pandas does."""
    if row[0] == "" or any(plain(cell) in ID_NAMES and cell not in graph.ids for cell in row):
        return False
    return sum(map(is_number, row[1:])) >= (1 if row[0] in graph.ids else max(width - 2, 1))


def _as_trained(vectors: FloatArray) -> FloatArray:
    """float32 if that is what was printed, in full or by its shortest digits. Else as they are."""
    with np.errstate(over="ignore"):
        single = vectors.astype(np.float32)
    step = vectors.size // 10_000 + 1
    read, rounded = vectors.flat[::step], single.flat[::step]
    shortest = rounded.astype(str).astype(float)
    return single if ((rounded == read) | (shortest == read)).all() else vectors
