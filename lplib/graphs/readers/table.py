"""The Table from which edges, vectors and lists are all read, and the values of its cells."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError

TEXT = pd.StringDtype("pyarrow")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|na|n/a|nan|null|none|-?inf", re.I)


@dataclass
class Table:
    """Rows of cells, indexed by the line that each came from. A column with no name has ""."""

    cells: pd.DataFrame
    names: list[str]
    unit: str = "line"
    separator: str = ""
    comments: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """What was assumed or dropped so far, for the note."""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> "Table":
        names = [name if isinstance(name, str) else "" for name in frame.columns]
        return cls(frame.set_axis(pd.RangeIndex(1, len(frame) + 1)), names, "row")

    def __len__(self) -> int:
        return len(self.cells)

    def take(self, rows: Any) -> "Table":
        return replace(self, cells=self.cells.iloc[rows])

    def below(self, row: int) -> "Table":
        """The rows under one that names their columns."""
        return replace(self, cells=self.cells.iloc[row + 1 :], names=self.cells.iloc[row].tolist())

    def sample(self, size: int = 1000) -> "Table":
        """Up to ``size`` rows, evenly spaced."""
        return self.take(slice(None, None, len(self) // size + 1))

    def top(self, count: int = 30) -> list[list[str]]:
        """The first rows of a text file, without the empty cells at their ends."""
        top = self.take(slice(count))
        rows = top.cells.to_numpy().tolist()
        return [row[:width] for row, width in zip(rows, top.widths, strict=True)]

    @cached_property
    def widths(self) -> IntArray:
        filled = (self.cells != "").to_numpy(bool)
        return filled.shape[1] - filled[:, ::-1].argmax(axis=1)

    def column(self, at: int) -> pd.Series:
        """As text, in which a missing value is an empty cell."""
        values = self.cells.iloc[:, at]
        if self.unit == "line":  # of a file, whose cells are text already
            return values
        if pd.api.types.is_integer_dtype(values):
            values = values.convert_dtypes(dtype_backend="pyarrow").astype(pd.ArrowDtype(pa.utf8()))
        elif not isinstance(values.dtype, pd.StringDtype):
            codes, distinct = values.factorize()
            values = pd.Series(pd.array([*map(as_text, distinct.array), ""])[codes], values.index)
        return values.astype(TEXT).fillna("")

    def find(self, column: str | int) -> int:
        """The position of a column that is given by its name, or by its number from 1."""
        if column in self.names:
            return self.names.index(str(column))
        if str(column).isdecimal() and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        choices = [*map(repr, filter(None, self.names[:20])), f"1 to {len(self.names)}"]
        raise InputError(f"there is no column {column!r}. Choose from: {', '.join(choices)}.")

    def cut(self, comment: str) -> list[str]:
        """The cells that a comment would have as a row."""
        return [cell.strip() for cell in comment.split(self.separator.strip(" ") or None)]

    def label(self, at: int) -> str:
        return repr(self.names[at][:40]) if self.names[at] else f"column {at + 1}"

    def refuse(self, faulty: Any, problem: str) -> None:
        """Name the first of the rows that are marked as faulty, if there is one."""
        if np.any(faulty):
            raise InputError(f"{self.unit} {self.cells.index[np.argmax(faulty)]} {problem}")


def is_number(cell: str) -> bool:
    """Whether a cell could stand in a column of numbers."""
    return len(cell) < 400 and NUMBER.fullmatch(cell) is not None


def as_text(value: Any) -> str:
    """A cell as text. pandas and spreadsheets hold the id 7 as 7.0 without being asked."""
    if isinstance(value, float | np.floating) and value.is_integer():
        if abs(value) > 2 ** (np.finfo(type(value)).nmant + 1):
            return f"{value:.5E}"  # as a spreadsheet shows it, which the check on ids refuses
        return str(int(value))
    return "" if value is None else str(value)


def as_numbers(cells: pd.Series) -> FloatArray:
    """NaN where a cell is no number. A comma is a decimal mark, unless all could mark thousands."""
    try:
        return np.asarray(pa.array(cells).cast(pa.float64()))
    except pa.ArrowInvalid:
        if not cells.str.fullmatch(r"([^,]*|-?[1-9]\d{0,2},\d{3})").all():
            cells = cells.str.replace(",", ".")
        cells = cells.str.lower().replace({"true": "1", "false": "0"})
        return pd.to_numeric(cells.to_numpy(object), errors="coerce").astype(float)


def as_array(values: Any) -> np.ndarray:
    """A NumPy array, also from a tensor that has a gradient or lives on a GPU."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        if "bfloat" in str(values.dtype):  # NumPy has no such type
            values = values.float()
    return np.asarray(values)
