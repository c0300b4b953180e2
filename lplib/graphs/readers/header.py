"""Where a table's data starts, and what its columns are called.

The evidence is that ids recur and look alike, and that titles and column names do not.
"""

import re
from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np

from lplib.errors import InputError
from lplib.graphs.readers.ends import SURE_ENDS, named_ends
from lplib.graphs.readers.table import Table, is_number

Recurs = Callable[[str], bool]


def take_header(rows: Table, header: bool | None, wanted: set[str], known: Container) -> Table:
    """The rows below any titles and header, with their columns' names.

    ``wanted`` are the column names that the user gave, and ``known`` are ids from another file.
    """

    def recurs(cell: str) -> bool:
        holders = rows.take((rows.cells == cell).to_numpy(bool).any(axis=1)).top()
        return cell != "" and (cell in known or any(row != holders[0] for row in holders))

    top, commented = rows.top(), _commented_names(rows, wanted)
    start = next((at for at, row in enumerate(top) if not _is_title(row, rows, recurs)), 0)
    # A row that is surely the header may have any rows above it, except an edge. Below the first
    # row, an empty corner is no sign: it may be an edge that lacks an id.
    for at, row in enumerate(top[start:] if header is not False else [], start):
        may_be = at == start or row[0] or named_ends(row)
        if (wanted and wanted <= set(row)) or (may_be and _is_header(row, rows.below(at), recurs)):
            return _below_header(rows, at, wanted)
        if is_number(row[0]) or recurs(row[0]):
            break
    if header and not commented:
        return _below_header(rows, start, wanted)
    if header is None and _is_header(top[start], rows.below(start), recurs) is None:
        raise InputError(
            f"line {rows.cells.index[start]} ({' '.join(top[start])[:60]!r}) may be a header or "
            "an edge. Say which with header=True (--header) or header=False (--no-header)."
        )
    rows.remarks += [f"title {' '.join(top[0]).strip()[:30]!r} skipped"] if start else []
    if commented and header is not False:
        rows.names = commented
    rows.remarks.append("header in a comment" if any(rows.names) else "no header")
    return rows.take(slice(start, None))


def _below_header(rows: Table, at: int, wanted: set[str]) -> Table:
    rows.remarks.append(f"header on line {rows.cells.index[at]}" + ", below a title" * (at > 0))
    table, width = rows.below(at), len(rows.top()[at])
    # Files that were joined end to end repeat the header.
    table = table.take((table.cells != rows.cells.iloc[at]).to_numpy(bool).any(axis=1))
    has_labels = len(table) and (table.widths == width + 1).all() and table.column(0).is_unique
    if has_labels and (wanted or table.column(0).str.isdecimal().all()):
        return replace(table, names=["", *table.names[:-1]])  # R's row labels have no name
    return table


def _is_title(row: list[str], rows: Table, recurs: Recurs) -> bool:
    """One cell, or prose of another width than the table's, with no id in it."""
    cells = list(filter(None, row))
    if all(map(is_number, cells)):
        return [cells] == rows.top(1) and len(cells) == 1  # the number of vertices or of edges
    is_prose = len(row) != np.median(rows.sample().widths) and " " in rows.separator.join(cells)
    words = [cell for cell in cells[:10] if not is_number(cell)]
    return (len(cells) == 1 or is_prose and not named_ends(row)) and not any(map(recurs, words))


def _is_header(row: list[str], body: Table, recurs: Recurs) -> bool | None:
    """None if the row has the signs of both a header and an edge, or of neither."""
    ends, sample = list(filter(None, row))[:2], body.sample()
    below = [set(sample.column(at)) - {"", cell} for at, cell in enumerate(row[:100])]
    if named_ends(row, SURE_ENDS) or len(ends) < 2:
        return bool(named_ends(row))
    # pandas numbers the columns that have no name, and leaves the corner above its index empty.
    if below[0] and (row[0] == "" or ends == ["0", "1"] and not any(map(is_number, below[0]))):
        return ends == ["0", "1"] or not any(map(is_number, ends))
    if row[-1] == str(len(body)) and row[0].isdecimal() and 2 < len(below[0]) <= int(row[0]):
        return None  # "n m" may give the numbers of vertices and of edges
    has_id = any(is_number(cell) or recurs(cell) for cell in ends)
    for cell, column in zip(row, below, strict=False):
        is_over_values = cell and column and all(map(_is_value, column))
        if is_over_values and not _is_value(cell) and not recurs(cell):
            return None if has_id else True
    # gene17 differs from gene4 only in its digits.
    shapes = {re.sub(r"\d+", "0", cell) for column in below[:3] for cell in column}
    if has_id or any(re.sub(r"\d+", "0", cell) in shapes for cell in ends):
        return False
    if named_ends(row):
        return True
    is_widest = len(body) > 0 and len(row) > body.widths.max()
    return False if is_widest or any(map(_is_value, row)) else None


def _is_value(cell: str) -> bool:
    """A number or a date."""
    return is_number(cell) or re.match(r"\d+[-/.]\w+[-/.]\d", cell) is not None


def _commented_names(rows: Table, wanted: set[str]) -> list[str]:
    """Column names in a comment above the data: "# FromNodeId ToNodeId", or "#a,b" with no gap."""
    above = [comment for line, comment in rows.comments.items() if line < rows.cells.index[0]]
    for comment in reversed(above):
        names = rows.cut(comment[1:])
        is_named = named_ends(names) or (wanted and wanted <= set(names))
        is_headed = comment[1:2].isalpha() and rows.separator != " "
        if (is_named or is_headed) and len(names) == len(rows.names):
            return [] if any(map(is_number, names)) else names
    return []
