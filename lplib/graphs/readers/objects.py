"""Edges from what Python programs hold: DataFrames, NetworkX graphs, matrices and arrays."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from lplib.errors import InputError
from lplib.graphs.graph import index_pairs
from lplib.graphs.readers.edge_list import Edges, Options, edges_from_table
from lplib.graphs.readers.table import Table, as_array

FREE_VERTICES = 10**7


def edges_from_object(source: Any, options: Options) -> Edges:
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, options)
    if sp.issparse(source):
        return edges_from_matrix(source, options)
    if hasattr(source, "is_multigraph"):
        return _from_networkx(source, options)
    if isinstance(source, list) and all(isinstance(edge, tuple) for edge in source):
        # A list of tuples holds one edge in each, whatever its shape.
        options = replace(options, columns=options.columns or (1, 2))
        return _from_frame(pd.DataFrame(source), options)
    array = as_array(source)
    # NumPy would turn the label 1 into "1".
    return _from_array(np.array(source, object) if array.dtype.kind == "U" else array, options)


def _from_frame(frame: pd.DataFrame, options: Options) -> Edges:
    """An edge list, or an adjacency matrix with the same ids along both sides."""
    if frame.shape[0] == frame.shape[1] > 1 and options.columns is None:
        ids = frame.columns.map(str)
        labelled = len(frame) > 2 or not isinstance(frame.index, pd.RangeIndex)
        if labelled and ids.equals(frame.index.map(str)):
            return replace(edges_from_matrix(frame.to_numpy(dtype=float), options), ids=ids)
    return edges_from_table(Table.from_frame(frame), options)


def _from_networkx(graph: Any, options: Options) -> Edges:
    """Every node is kept. ``time`` and ``at_least`` name attributes of the edges."""
    position = {node: index for index, node in enumerate(graph)}
    listed = list(graph.edges(data=True))
    # The attributes go through the reader of tables, so that times are found in one way.
    ends = pd.DataFrame([(position[u], position[v]) for u, v, _ in listed])
    attributes = pd.DataFrame([values for _, _, values in listed]).astype(str)
    table = Table.from_frame(pd.concat([ends, attributes], axis=1))
    edges = edges_from_table(table, replace(options, columns=(1, 2)))
    edges.pairs = edges.ids.astype(int).to_numpy()[edges.pairs]
    edges.ids = pd.Index([str(node) for node in graph])
    edges.declared = "directed" if graph.is_directed() else "undirected"
    marks = np.array([str(mark) for _, mark in graph.nodes(data="bipartite", default="")])
    if len(set(marks)) == 2 and all(marks) and options.bipartite is not False:
        is_second = marks == ("item" if "item" in marks else max(marks))
    elif options.bipartite and graph.is_directed():
        is_second = np.isin(np.arange(len(graph)), edges.pairs[:, 1])
    elif options.bipartite:
        raise InputError("give each node the attribute 'bipartite': 0 or 1, for its side.")
    else:
        return edges
    if (is_second[edges.pairs].sum(axis=1) != 1).any():
        raise InputError(
            "an edge joins two nodes of one side. Use bipartite=False (--no-bipartite)."
        )
    pairs = np.where(is_second[edges.pairs[:, :1]], edges.pairs[:, ::-1], edges.pairs)
    sides = np.flatnonzero(~is_second), np.flatnonzero(is_second)
    return replace(edges, pairs=pairs, declared="bipartite", sides=sides)


def _numbered(pairs: np.ndarray, shape: Any, entries: int, first: int = 0) -> Edges:
    """The edges of a matrix or an index array, which can declare any number of vertices."""
    if max(shape) > max(FREE_VERTICES, 100 * entries):
        raise InputError(
            f"it declares {max(shape):,} vertices for {entries:,} entries. If the numbers are ids "
            "and not indices, give them as a DataFrame or an edge list."
        )
    ids = pd.RangeIndex(first, first + max(shape)).astype(str)
    return Edges(pairs, ids, sides=(np.arange(shape[0]), np.arange(shape[1])))


def edges_from_matrix(matrix: Any, options: Options, first: int = 0) -> Edges:
    """A matrix whose first row and column have the id ``first``. Stored zeros are not edges."""
    if hasattr(matrix, "check_format"):  # SciPy's loops trust the indices that a file gave it
        matrix.check_format(full_check=True)
    entries = sp.coo_array(matrix)
    if np.isnan(entries.data).any():
        raise InputError("the matrix holds NaN. Use 0 where there is no edge.")
    present = entries.data != 0
    if options.at_least:
        if options.at_least[0] != "weight":
            raise InputError("at_least (--at-least) calls the entries of a matrix 'weight'.")
        present &= entries.data >= options.at_least[1]
    edges = _numbered(np.column_stack(entries.coords)[present], matrix.shape, matrix.size, first)
    edges.remarks += ["weights ignored"] * bool((entries.data[present] != 1).any())
    if matrix.shape[0] != matrix.shape[1]:
        return replace(edges, declared="bipartite")
    pattern = sp.csr_array((present[present], edges.pairs.T), matrix.shape)
    return replace(edges, declared="directed" if (pattern != pattern.T).nnz else "symmetric")


def _from_array(array: np.ndarray, options: Options) -> Edges:
    """Index pairs as rows or columns (``edge_index``), rows of ids, or a dense matrix."""
    if array.ndim != 2:
        raise InputError(f"a graph's array has two dimensions, not the shape {array.shape}.")
    rows, width = array.shape
    if options.columns is None and array.dtype.kind in "biuf":
        if rows == width <= 3 and (array != array.T).any() and (rows == 2 or array.max() > 1):
            raise InputError(
                f"a {rows} by {rows} array may be a matrix, or hold edges as rows or as columns. "
                "Give a SciPy matrix, or edges as rows with columns=(1, 2)."
            )
        narrow = min(array.shape)
        if narrow > 8 or narrow > 2 and (rows == width or np.isin(array, (0, 1)).all()):
            return edges_from_matrix(array, options)
        if array.dtype.kind in "iu" and 2 in array.shape and not options.at_least:
            pairs = index_pairs(array)
            return _numbered(pairs, pairs.max(axis=0, initial=0).astype(int) + 1, len(pairs))
    as_rows = array.T if rows == 2 < width and options.columns is None else array
    return edges_from_table(Table.from_frame(pd.DataFrame(as_rows)), options)
