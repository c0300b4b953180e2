"""Each file format, by one call to its usual library. Nothing here unpickles."""

import io
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import scipy.io
import scipy.sparse as sp

from lplib.errors import InputError
from lplib.graphs.readers.edge_list import Edges, Options, edges_from_rows
from lplib.graphs.readers.objects import edges_from_matrix, edges_from_object
from lplib.graphs.readers.rows import from_rows, split_rows
from lplib.graphs.readers.table import Table, as_text
from lplib.graphs.readers.unpack import decoded, format_of, require_size, unpacked


def read_edges(path: Path, options: Options, known: Collection[str]) -> Edges:
    """Read by suffix; any other file is an edge list. ``known`` ids help to tell its header."""
    suffix = format_of(path)
    if suffix in (".graphml", ".gml"):
        return edges_from_object(_read_networkx(path), options)
    if suffix == ".mat":
        return edges_from_matrix(_read_matlab(path, options), options)
    if suffix in (".npy", ".npz"):
        return edges_from_object(_read_numpy(path, options), options)
    if suffix == ".parquet":
        return edges_from_object(_read_parquet(path), options)
    if suffix == ".xlsx":
        return edges_from_rows(_read_sheet(path, options), options, known)
    text = decoded(unpacked(path))
    if banner := re.match(r"%+\s*MatrixMarket", text, re.I):  # Network Repository writes one %
        data = b"%%MatrixMarket" + text[banner.end() :].encode()
        if (entries := scipy.io.mminfo(io.BytesIO(data))[2]) > 2 * len(data):
            raise InputError(f"it declares {entries:,} entries, more than it can hold.")
        return edges_from_matrix(scipy.io.mmread(io.BytesIO(data)), options, first=1)
    if suffix == ".mtx":
        raise InputError("its first line is not the %%MatrixMarket banner.")
    if text.startswith(("<?xml", "*Vertices", "*vertices")):
        raise InputError("it is not an edge list. GraphML needs the suffix .graphml.")
    marks = "#%" if options.comments is None else options.comments
    rows = split_rows(text, options.separator, marks)
    del text  # it may be large
    return edges_from_rows(rows, options, known)


def _choose(names: Collection[str], options: Options, what: str) -> str:
    if options.part is None and len(names) == 1:
        return next(iter(names))
    if options.part is None or options.part not in names:
        raise InputError(f"choose one of its {what} with part= (--part): {list(names)}.")
    return options.part


def _read_numpy(path: Path, options: Options) -> Any:
    arrays = np.load(unpacked(path), allow_pickle=False)
    if isinstance(arrays, np.ndarray):
        return arrays
    if "format" in arrays and "shape" in arrays:
        return sp.load_npz(unpacked(path))
    return arrays[_choose(arrays.files, options, "arrays")]


def _read_networkx(path: Path) -> Any:
    """GML's nodes go by their labels, and igraph's (n0, n1, ...) by their names, if all differ."""
    import networkx as nx

    if format_of(path) == ".gml":  # NetworkX allows a repeated edge only in a multigraph
        text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", decoded(unpacked(path)), count=1)
        graph, keys = nx.parse_gml(text, label="id"), ["label", "name"]
    else:
        graph = nx.read_graphml(unpacked(path))
        keys = ["name"] if all(re.fullmatch(r"n\d+", node) for node in graph) else []
    for key in keys:
        names = {node: as_text(name) for node, name in nx.get_node_attributes(graph, key).items()}
        if len(set(names.values())) == len(graph):
            return nx.relabel_nodes(graph, names)
    return graph


def _read_matlab(path: Path, options: Options) -> Any:
    """The one matrix, where square ones go first; or SuiteSparse's Problem.A."""
    stream = unpacked(path)
    listed = {name: (shape, kind) for name, shape, kind in scipy.io.whosmat(stream)}
    if "Problem" in listed and options.part is None:
        return scipy.io.loadmat(stream, variable_names=["Problem"])["Problem"]["A"][0, 0]
    names = [name for name, (shape, _) in listed.items() if len(shape) == 2 and min(shape) > 1]
    square = [name for name in names if len(set(listed[name][0])) == 1]
    may_be_any = options.part or options.bipartite or not square
    name = _choose(names if may_be_any else square, options, "matrices")
    (rows, width), kind = listed[name]
    require_size(8 * width * (1 if kind in ("sparse", "logical") else rows), path)
    return scipy.io.loadmat(stream, variable_names=[name])[name]


def _read_parquet(path: Path) -> pd.DataFrame:
    """Text is read as a dictionary first, since one long value can stand for millions."""
    import pyarrow.parquet as pq

    data = unpacked(path)
    layout = pq.read_metadata(data)
    groups = [layout.row_group(index) for index in range(layout.num_row_groups)]
    size = 8 * layout.num_rows * layout.num_columns
    require_size(max(size, sum(group.total_byte_size for group in groups)), path)
    table = pq.read_table(data, read_dictionary=layout.schema.names)
    for chunk in (chunk for column in table.columns for chunk in column.chunks):
        if pa.types.is_dictionary(chunk.type):
            size += pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
    require_size(size, path)
    return table.to_pandas(integer_object_nulls=True)


def _read_sheet(path: Path, options: Options) -> Table:
    """The one sheet with anything on it, or the sheet that ``part`` names."""
    import openpyxl

    book = openpyxl.load_workbook(unpacked(path), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the declared size may be wrong, or huge
    names = [sheet.title for sheet in book.worksheets if any(map(any, sheet.values))]
    rows, size = {}, 0
    for line, values in enumerate(book[_choose(names, options, "sheets")].values, start=1):
        cells = [as_text(value).strip() for value in values]
        size += 8 * len(cells) + sum(map(len, cells))
        require_size(size, path)
        if any(cells):
            rows[line] = cells
    return from_rows(pa.array(rows.values()), pd.Index(rows))
