"""A model known only by each vertex's best candidates."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from lplib.arrays import IntArray
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.graphs.readers.unpack import reading
from lplib.predictors.contract import Scorer
from lplib.predictors.matching import match_ids, sides
from lplib.predictors.memory import recall
from lplib.predictors.outside.list_files import read_lists


class TopLists(Scorer):
    """A model known by each vertex's top candidates. It gives the top-k metrics only.

    Parameters
    ----------
    lists
        A file or a DataFrame with the columns source, target, and rank or score; or a dictionary
        of lists by id, each with the best first.
    from_all
        Vouches that every vertex was a candidate, where the lists look otherwise.
    """

    def __init__(self, lists: Any, from_all: bool = False) -> None:
        is_path = isinstance(lists, str | os.PathLike)
        self.label, self.from_all = str(lists) if is_path else "The lists", from_all
        with reading(self.label):
            self.table = read_lists(lists)
        if is_path:
            self.seen_edges = recall(Path(lists).expanduser())
        elif keys := getattr(lists, "attrs", {}).get("seen_edges"):  # left by predict
            self.seen_edges = np.frombuffer(bytes.fromhex(keys), "<u8")
        self.depth = int(self.table["source"].value_counts().max())

    def prepare(self, train: Graph) -> "TopLists":
        with reading(self.label):
            table = self.table
            ends = [_positions(table[end], train, end == "target") for end in ("source", "target")]
            names = table["source"].mask(ends[0] >= 0, train.ids[ends[0]].to_numpy())
            # A vertex that only receives edges needs no list.
            silent = train.source_ids[train.out_degrees[sides(train)[0]] == 0]
            silent = silent if train.kind == "directed" else silent[:0]
            match_ids(silent.union(names.unique()), train, self.label, sides(train)[0])
            if len(strangers := table["target"][(ends[1] < 0) & (ends[0] >= 0)]):
                raise InputError(f"the candidate {strangers.iloc[0]!r} is not a vertex.")
            if len(repeats := table[table.duplicated(["source", "target"])]):
                raise InputError("the list of {!r} has {!r} twice.".format(*repeats.iloc[0]))
        # Levels start at 1, so that every unlisted candidate, at 0, comes after the list.
        levels = np.unique(table["score"], return_inverse=True)[1] + 1.0
        kept, self.vertex_count = ends[0] >= 0, train.vertex_count
        pairs = (ends[0][kept].astype(np.int32), ends[1][kept].astype(np.int32))
        self.levels = csr_array((levels[kept], pairs), shape=train.adjacency.shape)
        return self

    def rows(self, vertices: IntArray) -> csr_array:
        return self.levels[vertices]

    def row_sizes(self, vertices: IntArray) -> IntArray:
        return np.diff(self.levels.indptr)[vertices]


def _positions(cells: pd.Series, graph: Graph, as_targets: bool) -> IntArray:
    """Each id's vertex, or -1. ``lplib predict`` puts an apostrophe before ids such as =1+1."""
    codes, ids = cells.factorize()
    found, unquoted = (graph.locate(x, as_targets) for x in (ids, ids.str.removeprefix("'")))
    return np.where(found < 0, unquoted, found)[codes]
