"""How text is cut into the rows and cells of a Table."""

import csv
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lplib.errors import InputError
from lplib.graphs.readers.table import TEXT, Table, is_number
from lplib.parallel import require_memory

SEPARATORS = "\t;|,"
LONGEST_LINE, WIDEST_ROW = 2**20, 2**14
ONE_ROW = "Each row needs a line of its own."


def split_rows(text: str, separator: str | None, marks: str, cuts: int | None = None) -> Table:
    """Cut text into cells, without empty rows and those that start with a comment's mark.

    The separator " " is any run of blanks. With ``cuts``, only the last so many runs separate
    cells, and quotes mean nothing.
    """
    require_memory(100 * text.count("\n"), "reading it")
    whole = pa.array([text], pa.large_string())
    lines = pd.Series(pc.split_pattern(whole, "\n").values, dtype=TEXT)
    lines.index += 1
    if (size := lines.str.len()).max() > LONGEST_LINE:
        raise InputError(f"line {size.idxmax()} has {size.max():,} characters. {ONE_ROW}")
    if "{" in text:  # NetworkX ends each line with a dictionary
        lines = lines.str.replace(r"[ \t,;]\{('.*)?\}\s*$", "", regex=True)
    is_comment = lines.str.lstrip().str.startswith(tuple(marks))
    comments = lines[is_comment].str.strip().to_dict()
    # Spreadsheets save an empty row as ",,", and printed tables have rules such as "--+--".
    lines = lines[~is_comment & (lines.str.lstrip(' \xa0"`-+=:' + SEPARATORS) != "")]
    if lines.empty:
        hint = " Its lines are all comments, unless you give comments='' (--comments '')."
        raise InputError("it is empty." + hint * bool(comments))
    separator = separator or guess_separator(lines.iloc[:: len(lines) // 300 + 1].tolist())
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator, separator)
    if cuts is None and '"' in text and lines.str.contains('"', regex=False).any():
        table = _unquoted(lines, separator)
    elif separator == " ":
        trimmed = pa.array(lines.str.strip())
        rows = pc.ascii_split_whitespace(trimmed, max_splits=cuts, reverse=bool(cuts))
        table = from_rows(rows, lines.index, trim=not text.isascii())  # of no-break spaces
    else:
        table = from_rows(pc.split_pattern(pa.array(lines), separator), lines.index)
    return replace(table, separator=separator, comments=comments)


def from_rows(rows: pa.ListArray, lines: pd.Index, trim: bool = True) -> Table:
    """A table in which short rows end in empty cells."""
    widths, starts = np.diff(rows.offsets), rows.offsets.to_numpy()[:-1]
    if (width := widths.max()) > WIDEST_ROW:
        raise InputError(f"a line has {width:,} cells. {ONE_ROW}")
    require_memory(20 * int(width) * len(rows), "reading it")
    cells, columns = pc.utf8_trim_whitespace(rows.values) if trim else rows.values, {}
    for at in range(width):
        column = cells.take(pa.array(starts + at, mask=at >= widths))
        columns[at] = pd.array(column.fill_null("") if column.null_count else column, TEXT)
    return Table(pd.DataFrame(columns, lines), [""] * width)


def _unquoted(lines: pd.Series, separator: str) -> Table:
    """A quoted cell may run over lines. The strict parser lets no stray quote swallow rows."""
    if separator == " ":
        lines = lines.str.replace("\t", " ")
    elif len(separator) > 1:
        lines, separator = lines.str.replace(separator, "\t"), "\t"
    is_open = lines.str.count('"') % 2 == 1
    texts = (lines + "\n").tolist()
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=is_open.any())
    try:
        rows = {reader.line_num - 1: tuple(row) for row in reader}  # noqa: B035
    except csv.Error:
        raise InputError(f"line {is_open.idxmax()} has a quote with no partner.") from None
    return from_rows(pa.array(rows.values()), lines.index[list(rows)])


def guess_separator(lines: list[str]) -> str:
    """The separator on most lines. Of several, the first under which ids recur in both columns.

    >>> guess_separator(["Lee, A.;Kim, B.", "Kim, B.;Diaz, M."]), guess_separator(["1 2 0,5"])
    (';', ' ')
    """
    lines = [re.sub(r'"[^"]*"', "quoted", line[:2000]) for line in lines]

    def is_common(mark: str) -> bool:
        return 2 * sum(mark in line for line in lines) >= len(lines)

    def joins(mark: str) -> bool:
        rows = [line.split(None if mark == " " else mark) for line in lines]
        pairs = [(row[0].strip(), row[1].strip()) for row in rows if len(row) > 1]
        recurring = {first for first, _ in pairs} & {second for _, second in pairs}
        return bool(recurring - {"quoted"}) or all(a.isdigit() and b.isdigit() for a, b in pairs)

    marks = list(filter(is_common, SEPARATORS))
    # Where only numbers follow two words, the marks may be decimal commas, or tabs among spaces.
    words = [line.split() for line in lines[1:] or lines]
    are_plain = not any(mark in word for row in words for word in row[:2] for mark in marks)
    if is_common(" ") and are_plain and all(is_number(word) for row in words for word in row[2:]):
        marks.append(" ")
    return max(marks, key=joins, default="::" if is_common("::") and not is_common(" ") else " ")
