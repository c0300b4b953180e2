"""Tables as text, in which a user's ids and file names stay text."""

import json

import pandas as pd
from tabulate import tabulate

from lplib.errors import require_choice, require_whole
from lplib.metrics.measure import metric_label
from lplib.predictors.registry import label

FORMATS = ("table", "csv", "json", "latex", "markdown")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)
# What goes between a mean and its spread, and how the best of a column is marked.
_MARKS = {"table": (" ± ", "*{}"), "markdown": (" ± ", "**{}**")}
_MARKS["latex"] = r" $\pm$ ", r"\textbf{{{}}}"


def export(table: pd.DataFrame, format: str = "csv") -> str:
    """One of lplib's tables as text.

    Parameters
    ----------
    table
        Such as ``result.summary()``, or what ``predict`` returns.
    format
        ``"table"`` for a terminal, ``"csv"``, ``"json"``, ``"markdown"``, or ``"latex"``, which
        needs booktabs. In CSV, text that a spreadsheet would run gets a leading apostrophe.

    Examples
    --------
    >>> export(pd.DataFrame({"source": ["=1+1", "-7"], "score": [-0.5, 2]})).split()
    ['source,score', "'=1+1,-0.5", '-7,2.0']
    """
    require_choice("format", format, FORMATS)
    if format == "json":
        rows = table.astype(object).where(table.notna(), None).to_dict("records")
        return json.dumps(rows, ensure_ascii=False, indent=1) + "\n"
    if format == "csv":
        inert = {name: _inert(table[name]) for name in table if table[name].dtype.kind == "O"}
        return table.assign(**inert).to_csv(index=False, lineterminator="\n")
    cells = pd.DataFrame({name: _escaped(_shown(table[name]), format) for name in table})
    return _laid_out(cells, [table[name].dtype.kind != "O" for name in table], format)


def scoreboard(summary: pd.DataFrame, format: str, digits: int) -> str:
    """A summary as methods by metrics. Whatever equals a column's best, as printed, is marked.

    A value with no interval measures nothing, and is left out.
    """
    require_choice("format", format, _MARKS)
    require_whole("digits", digits)
    methods, (plus_minus, best) = summary.method.unique(), _MARKS[format]
    board = pd.DataFrame({"Method": _escaped(pd.Series(methods, methods).map(label), format)})
    number = f"{{:.{digits}f}}".format
    titles = pd.Index(map(metric_label, summary.metric, summary.k))
    for title, rows in summary.set_index("method").groupby(titles, sort=False):
        means = rows.value.map(number)
        cells = means + plus_minus + rows.sd.map(number) if "sd" in rows else means
        is_best = (means == number(rows.value.max())) & (len(methods) > 1)
        board[title] = cells.mask(is_best, cells.map(best.format)).where(rows.low.notna())
    return _laid_out(board.fillna("-"), [name != "Method" for name in board], format)


def _laid_out(cells: pd.DataFrame, right: list[bool], format: str) -> str:
    """Cells that are escaped already, in columns that keep to the left or to the ``right``."""
    cells.columns = heads = list(_escaped(pd.Series(cells.columns, dtype=str), format))
    sides = ["right" if side else "left" for side in right]
    if format == "latex":
        return cells.style.hide().to_latex(hrules=True, column_format="".join(x[0] for x in sides))
    style, aligned = "pipe" if format == "markdown" else "plain", sides if len(cells) else None
    return tabulate(cells.to_numpy(), heads, style, disable_numparse=True, colalign=aligned) + "\n"


def _escaped(text: pd.Series, format: str) -> pd.Series:
    """Text that stays text. Control characters in an id would act on a terminal."""
    text = text.str.replace(r"[\x00-\x1f\x7f-\x9f]", "?", regex=True)
    if format == "markdown":
        return text.str.replace(r"([\\`*_\[\]<>|$~&!])", r"\\\1", regex=True)
    return text.str.translate(_LATEX) if format == "latex" else text


def _inert(column: pd.Series) -> pd.Series:
    text = _shown(column)
    # With no \s or \d, which would take pandas from Arrow's loop to Python's.
    runs = text.str.lstrip().str.startswith(tuple("=+-@")) | text.str.startswith(("\t", "\r"))
    return text.mask(runs & ~text.str.fullmatch(r"-[0-9]+(\.[0-9]+)?"), "'" + text)


def _shown(column: pd.Series) -> pd.Series:
    text = column.map("{:.4f}".format) if column.dtype.kind == "f" else column
    return text.astype(str).where(column.notna(), "")
