"""Top-k lists in files and tables, and telling them from vectors."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ends import named_ends, plain
from lplib.graphs.readers.rows import split_rows
from lplib.graphs.readers.table import Table, as_array, as_numbers, as_text
from lplib.graphs.readers.unpack import format_of
from lplib.predictors.outside.vector_text import SHAPE, model_text

# The columns that can order a list, by preference: 1 where higher is better.
SIGNS = {"rank": -1, "position": -1, "score": 1, "logit": 1, "probability": 1, "prob": 1}
SIGNS |= {"similarity": 1, "prediction": 1, "pred": 1, "ypred": 1, "distance": -1}
HEADER = "A table of pairs needs the header source,target,rank or source,target,score."
SAMPLED = (
    "Against a sample, any model gets a VCMPR near 1. Give each vertex's top k among all "
    "vertices, or the model itself through lplib.PairScorer."
)


def holds_lists(path: Path, graph: Graph) -> bool:
    """Lists have ids in their second column too, where vectors have coordinates."""
    if format_of(path) in (".npy", ".npz") or SHAPE.match(text := model_text(path)):
        return False
    rows = split_rows(text[: text.rfind("\n", 0, 2**22)] if len(text) > 2**22 else text, None, "")
    if any(map(_is_header, rows.top())):
        return True
    lists = [row[1:] for row in rows.sample().top(1000) if row[1:] and row[1] in graph.ids]
    if 2 * len(lists) <= len(rows.sample()) or len({cells[0] for cells in lists}) < 3:
        return False
    # Vectors of small whole numbers look like ids, but have one row an id, and repeat their values.
    are_distinct = all(len(set(cells)) == len(cells) and cells[-1] in graph.ids for cells in lists)
    return are_distinct or rows.column(0).nunique() < 0.6 * len(rows)


def _is_header(row: list[str]) -> bool:
    return bool(named_ends(row) or SIGNS.keys() & set(map(plain, row[2:])))


def read_lists(source: Any) -> pd.DataFrame:
    """Source, target and score, of which higher is better."""
    if isinstance(source, Mapping):
        lists = {key: as_array(value).tolist() for key, value in source.items()}
        pairs = [(as_text(key), as_text(other)) for key in lists for other in lists[key]]
        source = pd.DataFrame(pairs, columns=["source", "target"])
    if isinstance(source, pd.DataFrame):
        return _from_table(Table.from_frame(source))
    if not isinstance(source, str | os.PathLike):
        raise InputError("lists come as a file, a DataFrame, or a dictionary by id.")
    rows = split_rows(model_text(Path(source).expanduser()), None, "")
    for at, row in enumerate(rows.top()):
        if _is_header(row):
            return _from_table(rows.below(at))
    # One row a vertex: its id, then its candidates from the best down.
    rows.refuse(rows.column(0).duplicated(), f"starts with the id of an earlier row. {HEADER}")
    targets = rows.cells.set_index(0).stack().droplevel(1).rename_axis("source")
    return _from_table(Table.from_frame(targets[targets != ""].reset_index(name="target")))


def _from_table(table: Table) -> pd.DataFrame:
    names = [plain(name) for name in table.names]
    if labels := {"label", "y", "ytrue", "isedge", "positive"}.intersection(names):
        raise InputError(f"its column {min(labels)!r} marks test edges and negatives. {SAMPLED}")
    ends = named_ends(table.names) or [at for at, name in enumerate(names) if name][:2]
    order = next((name for name in SIGNS if name in names), None)
    if len(table) == 0 or len(ends) < 2 or any(names[at] in SIGNS for at in ends):
        raise InputError(f"there are no lists. {HEADER}")
    sources, targets = (table.column(at).astype(str).reset_index(drop=True) for at in ends)
    table.refuse((sources == "") | (targets == ""), "lacks an id.")
    if order is not None:
        scores = SIGNS[order] * as_numbers(table.column(names.index(order)))
    elif len(names) == 2:
        scores = -sources.groupby(sources).cumcount()
    else:
        raise InputError(f"its order is unclear. {HEADER}")
    owner = sources[np.isnan(scores).argmax()]
    table.refuse(np.isnan(scores), f"has a score for {owner!r} that is NaN or no number.")
    return pd.DataFrame({"source": sources, "target": targets, "score": scores})
