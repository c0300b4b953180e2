"""Which two columns hold the ends of each edge. Where that is not plain, the user is asked."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lplib.errors import InputError
from lplib.graphs.readers.table import Table, is_number
from lplib.graphs.readers.timestamps import TIME_NAMES, looks_like_times

USERS = ["user", "uid", "customer", "reviewer", "visitor", "session", "playlist"]
ITEMS = ["item", "iid", "movie", "product", "book", "isbn", "asin", "song", "track", "artist"]
ITEMS += ["business", "article", "video", "game", "anime", "recipe", "venue"]
TWO_SIDES = [(user, item) for user in USERS for item in ITEMS]
SURE_ENDS = [("source", "target"), ("src", "dst"), ("from", "to"), ("source", "destination")]
ENDS = [*SURE_ENDS, ("src", "dest"), ("src", "tgt"), ("src", "trg"), ("head", "tail"), ("u", "v")]
ENDS += [("i", "j"), ("row", "col"), ("bait", "prey")]
STEMS = ["node", "vertex", "id", "gene", "protein", "interactor", "user", "author", "drug"]
ENDS += [(stem + a, stem + b) for stem in STEMS for a, b in ("12", "ab", "01", "ij", "uv")]
NOT_ENDS = TIME_NAMES | {"", "unnamed0", "index", "weight", "score", "rating", "type", "relation"}
FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]0*")
FEW = 10  # a column with no more distinct values than this may hold ratings or kinds of edge


def plain(name: str) -> str:
    """A column's name without case, punctuation, filler or RecBole's type.

    >>> plain("FromNodeId"), plain("node_1"), plain("user_id:token")
    ('from', 'node1', 'user')
    """
    name = re.sub(r":(token|float)$|[\W_]", "", name.lower())
    return re.sub(r"(?<=.)(node|vertex)?(id|idx|index|name)?$", "", name, count=1)


def named_ends(names: list[str], known: list[tuple[str, str]] = ENDS + TWO_SIDES) -> list[int]:
    """The two columns whose names say that they hold the ends of each edge, or none."""
    for spelt in ([name.lower() for name in names], [plain(name) for name in names]):
        for first, second in known:
            if first in spelt and second in spelt:
                return [spelt.index(first), spelt.index(second)]
    return []


def find_ends(table: Table, sample: dict[int, pd.Series], columns: Any) -> list[int]:
    """The columns that the user names, or the header; or else the first two, if that is plain."""
    if columns is not None:
        if len(columns) != 2 or table.find(columns[0]) == table.find(columns[1]):
            raise InputError(f"columns must be two different columns, not {columns!r}.")
        return [table.find(column) for column in columns]
    if named_ends(table.names) or len(sample) < 2:
        return named_ends(table.names) or [0, 1]
    likely = [at for at in sample if plain(table.names[at]) not in NOT_ENDS]
    first, second, *others = likely if len(likely) > 1 else sample
    others = [at for at in others if not looks_like_times(sample[at])]
    values = {at: set(sample[at].tolist()) - {""} for at in (first, second, *others)}
    if doubt := _not_edges(table, values) or _other_ends(table, values):
        top = table.take(slice(4))
        shown = {f"{at + 1} {name}": top.column(at) for at, name in enumerate(table.names[:12])}
        raise InputError(
            f"{doubt}, so the two ends of each edge are unclear. The first rows, by column:\n"
            f"{pd.DataFrame(shown).to_string(index=False, max_colwidth=30)}\n"
            "If each row is one edge, name its ends with columns=(A, B) (--columns A B). If names "
            "with spaces were cut apart, quote them. If it is an adjacency list or a matrix, read "
            "it with networkx.read_adjlist or NumPy, and pass the result to lplib.load."
        )
    return [first, second]


def _not_edges(table: Table, values: dict[int, set[str]]) -> str | None:
    """Why the rows may be something else than edges, given a sample of each column's values."""
    sources, targets, *others = values.values()
    if len(table.names) > 2 and not any(table.names):
        has_weights = others and all(re.fullmatch(r"-?\d*\.\d+", cell) for cell in others[0])
        widths = np.maximum(table.widths, 3) if has_weights else table.widths  # which are optional
        if (uneven := widths != np.bincount(widths).argmax()).any():
            return f"{table.unit} {table.cells.index[uneven][0]} differs from the rest in width"
    if others and all(map(is_number, entries := targets.union(*others))):
        is_wide = len(values) > 8 or len(values) >= max(len(table), 4)
        is_symmetric = len(table) == 3 and np.array_equal(table.cells, table.cells.T)
        if is_wide or is_symmetric or (len(table) > 2 and entries <= {"0", "1", "0.0", "1.0"}):
            return "it looks like a matrix"
    if all(re.search(r"^[(\[{][^)\]}]*$|:$", source) for source in sources):
        return f"{min(sources)[:40]!r} is not an id"
    if _holds_weights(sources) != _holds_weights(targets):
        return "one of its first columns seems to hold weights"
    if any(_lists_ids(cell, sources) for cell in targets) and table.column(min(values)).is_unique:
        return "its second column seems to hold lists of vertices"
    return None


def _other_ends(table: Table, values: dict[int, set[str]]) -> str | None:
    """Why a later column may be an end. The sign of two ends is that they share their values."""
    first, second, *later = values
    sources, targets = values[first], values[second]
    numeric = {at for at in values if all(map(is_number, values[at]))}
    fewest = min(len(sources), len(targets))
    for at in later:
        cells = values[at]
        if _holds_weights(cells) or (at in numeric and not numeric & {first, second}):
            continue
        if first in numeric and len(table) > 2 and table.column(first).is_unique:
            has_few = len(cells) <= (FEW if len(table) > 5 * FEW else 1)
            if not (second in numeric and (has_few or _is_tree(table, first, second, cells))):
                return "its first column may only label the rows"
            continue
        if numeric >= {first, second, at}:
            # Counts coincide with ids by chance, so they must be many, and overlap better.
            best = max(_overlap(cells, sources), _overlap(cells, targets))
            is_rival = len(cells) > FEW and (best > _overlap(sources, targets) or fewest <= FEW)
        else:
            is_rival = not cells.isdisjoint(sources | targets)
        if is_rival or (len(cells) > fewest and sources.isdisjoint(targets)):
            return f"{table.label(at)} looks like ids too"
    return None


def _is_tree(table: Table, first: int, second: int, third: set[str]) -> bool:
    """Whether there is one row for each vertex but a root.

    So there is for row labels from 1 beside ids from 0. But such ids are few, or leave no gaps, or
    are of two sides.
    """
    children, parents = (set(table.column(at).tolist()) for at in (first, second))
    ids = parents | third
    are_spread = 2 * len(ids) > len(children) and ids != set(map(str, range(len(ids))))
    is_other_side = len(third) > FEW and third <= children - parents
    return len(parents - children) == 1 and are_spread and not is_other_side


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)


def _holds_weights(cells: set[str]) -> bool:
    return all(map(is_number, cells)) and any(map(FRACTION.fullmatch, cells))


def _lists_ids(cell: str, ids: set[str]) -> bool:
    parts = re.findall(r"[^\s,;|'\"\[\]]+", cell)
    numbers = len(parts) > 2 and all(map(str.isdecimal, parts))
    return cell not in ids and len(parts) > 1 and (numbers or set(parts) <= ids)
