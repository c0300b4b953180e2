"""A table to edges: which rows count, which columns are the ends, and which is the time."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError
from lplib.graphs.readers.ends import ITEMS, TWO_SIDES, find_ends, named_ends, plain
from lplib.graphs.readers.header import take_header
from lplib.graphs.readers.ids import SHEET_ERROR, check_ids, twins
from lplib.graphs.readers.table import Table, as_numbers, as_text
from lplib.graphs.readers.timestamps import TIME_NAMES, looks_like_times, read_times

KONECT = {"% sym": "undirected", "% asym": "directed", "% bip": "bipartite"}


@dataclass(frozen=True)
class Options:
    """The options of ``lplib.load``, which explains them."""

    bipartite: bool | None = None
    directed: bool = False
    at_least: tuple[str | int, float] | None = None
    separator: str | None = None
    header: bool | None = None
    columns: Sequence[str | int] | None = None
    time: str | int | None = None
    no_time: bool = False
    time_format: str | None = None
    comments: str | None = None
    literal: bool = False
    part: str | None = None


@dataclass
class Edges:
    """What every reader returns: pairs of positions in ``ids``, and remarks for the note."""

    pairs: IntArray
    ids: pd.Index
    remarks: list[str] = field(default_factory=list)
    times: FloatArray | None = None
    declared: str | None = None
    """The kind of graph that the source says it is, or "symmetric" for such a matrix."""
    sides: tuple[IntArray, IntArray] | None = None
    """The positions of each side's ids, where a side can have vertices with no edge."""
    rated: bool = False
    """Whether a column looks like ratings, or is named for items."""


def edges_from_rows(rows: Table, options: Options, known: Collection[str]) -> Edges:
    """The rows of a text file or a sheet, which may have titles, a header and comments."""
    wanted = {str(name) for name in options.columns or () if not str(name).isdecimal()}
    table = take_header(rows, options.header, wanted, known)
    if any(table.names) and (options.columns is None or table.separator != " "):
        too_wide = table.widths > 1 + max(at for at, name in enumerate(table.names) if name)
        table.refuse(too_wide, "has more cells than the header. Quote ids that hold a separator.")
    # KONECT's first line gives the kind of graph, and so does SNAP's.
    banner = " ".join(rows.comments.get(1, "").split()[:2])
    if banner in KONECT and not any(table.names):
        table.names[:4] = ["from", "to", "weight", "time"][: len(table.names)]
    edges = edges_from_table(table, options)
    # Where ids start with a comment's mark, as hashtags do, a skipped line may be an edge.
    for line, comment in rows.comments.items() if options.comments is None else ():
        if comment[1:2].isalnum() and len(cells := rows.cut(comment[1:])) == len(table.names):
            if edges.ids.str.startswith(comment[0]).any() or re.match(SHEET_ERROR, comment):
                raise InputError(
                    f"line {line} may be a comment or an edge. Say which marks start a comment "
                    "with comments='#' or comments='' (--comments)."
                )
            if cells != table.names:
                edges.remarks.append(f"rows commented out, from line {line}")
                break
    edges.declared = "directed" if banner == "# Directed" else KONECT.get(banner, edges.declared)
    return edges


def edges_from_table(table: Table, options: Options) -> Edges:
    """Read the ends and the times, and say what was left out."""
    if len(table) == 0 or len(table.names) < 2:
        raise InputError("there are no edges: each needs a row with two ids.")
    sample = {at: table.sample(20_000).column(at) for at in range(min(len(table.names), 30))}
    sample = {at: cells for at, cells in sample.items() if (cells != "").any()}
    ends = find_ends(table, sample, options.columns)
    if ends != [0, 1]:
        table.remarks.append("ends in " + " and ".join(map(table.label, ends)))
    rest = {at: plain(table.names[at]) for at in sample if at not in ends}
    if options.at_least:
        table = _keep_rows(table, table.find(options.at_least[0]), options.at_least[1])
    edges = Edges(*_read_ends(table, ends, options), table.remarks)
    edges.rated = any(_holds_ratings(name, sample[at]) for at, name in rest.items())
    edges.rated |= any(plain(table.names[at]) in ITEMS for at in ends)
    if any(name == "type" and sample[at].iloc[0] == "Directed" for at, name in rest.items()):
        edges.declared = "directed"  # as Gephi writes it
    if named_ends([table.names[at] for at in ends], TWO_SIDES):
        edges.declared = "bipartite"

    times = [at for at, name in rest.items() if name in TIME_NAMES]
    times += [at for at, name in rest.items() if not name and looks_like_times(sample[at])]
    time = next(iter(times), None) if options.time is None else table.find(options.time)
    if time is not None and not options.no_time:
        edges.times = read_times(table, time, options.time_format)
        rest.pop(time, None)
    elif options.time_format:
        raise InputError("no column of times was found. Name it with time= (--time).")
    _check_rest(table, rest, options)
    return edges


def _holds_ratings(name: str, cells: pd.Series) -> bool:
    are_stars = cells.str.fullmatch(r"([1-5]([.,]0)?|[0-4][.,]5)").all() and cells.nunique() > 2
    return name in ("rating", "ratings", "stars") or (not name and bool(are_stars))


def _keep_rows(table: Table, at: int, least: float) -> Table:
    """The rows whose column reaches a threshold, which a missing value does not."""
    numbers, wish = as_numbers(table.column(at)), f"at least {least:g} in {table.label(at)}"
    is_missing = table.column(at).str.lower().isin(["", "-", "na", "n/a", "nan", "null", "none"])
    table.refuse(np.isnan(numbers) & ~is_missing, f"has no plain number in {table.label(at)}.")
    if not (kept := table.take(numbers >= least)):
        raise InputError(f"no row has {wish}.")
    table.remarks.append(f"{len(kept):,} of {len(table):,} rows have {wish}")
    return kept


def _read_ends(table: Table, ends: list[int], options: Options) -> tuple[IntArray, pd.Index]:
    codes, ids = pd.concat(map(table.column, ends), ignore_index=True).factorize()
    pairs, ids = codes.astype(np.int32).reshape(2, -1).T, ids.astype(str)
    if "" in ids:
        table.refuse((pairs == ids.get_loc("")).any(axis=1), "lacks an id: an edge needs two.")
    if table.unit == "row":  # of a Python object, whose labels have types
        columns = [table.cells.iloc[:, at].drop_duplicates().astype(object) for at in ends]
        is_two_sided = options.bipartite or named_ends([table.names[at] for at in ends], TWO_SIDES)
        for labels in columns if is_two_sided else [pd.concat(columns).drop_duplicates()]:
            if same := twins(pd.Index(labels), pd.Index(map(as_text, labels))):
                raise InputError(
                    f"the labels {same[0]!r} and {same[1]!r} would be one id. "
                    "Rename one, or make all labels text if they are one vertex."
                )
    if not options.literal:
        check_ids(ids)
    if alike := twins(ids, ids.str.normalize("NFKC").str.lower().str.rstrip(".")):
        table.remarks.append(f"{alike[0]!r} and {alike[1]!r} are different vertices")
    return pairs, ids


def _check_rest(table: Table, rest: dict[int, str], options: Options) -> None:
    """Name the columns that are ignored, and any 0 in them that may mean "no edge"."""
    if rest:
        listed = ", ".join(map(table.label, list(rest)[:4])) + ", ..." * (len(rest) > 4)
        table.remarks.append(f"weights and other columns ignored ({listed})")
    for at, name in rest.items():
        if name in ("label", "y", "isedge", "exists") and options.columns is None:
            table.refuse(
                as_numbers(table.column(at)) == 0,
                f"is marked as a non-edge by {table.label(at)}. Drop such rows with at_least="
                f"({at + 1}, 1) (--at-least {at + 1} 1), or name the ends (--columns) to keep all.",
            )
        is_weight = name == "weight" or (at == 2 and not name)
        if is_weight and 0 in as_numbers(table.column(at).drop_duplicates()):
            table.remarks.append(f"rows with 0 in {table.label(at)} are edges too")
