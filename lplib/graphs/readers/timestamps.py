"""A column of numbers or dates, as times that can be ordered."""

import warnings

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from lplib.arrays import FloatArray
from lplib.errors import InputError
from lplib.graphs.readers.table import Table, as_numbers

TIME_NAMES = {"timestamp", "time", "date", "datetime", "year", "ts", "unixts", "unixtime"}
TIME_NAMES |= {"created", "createdat"}


def looks_like_times(cells: pd.Series) -> bool:
    """Whether nearly all are dates, or Unix seconds or milliseconds between 1973 and 2033."""
    # A spreadsheet may have grouped the digits. Such times are refused later, and not overlooked.
    unix = r"(1\d|[1-9])\d{8}(\d{3})?([.,]\d+)?|(1[^\w-])?\d{3}([^\w-]\d{3}){2}"
    date = r"(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4})([ T].*)?"
    return cells.str.fullmatch(f"({unix}|{date})").mean() > 0.9


def read_times(table: Table, at: int, time_format: str | None) -> FloatArray:
    """The time of each row, from the column ``at``."""
    times = _parse(table.column(at), time_format)
    remedy = "Mend it, give time_format (--time-format), or use no_time=True (--no-time)."
    table.refuse(~np.isfinite(times), f"has no readable time in {table.label(at)}. {remedy}")
    table.remarks.append(f"times from {table.label(at)}, so splits are temporal")
    return times


def _parse(cells: pd.Series, time_format: str | None) -> FloatArray:
    """Numbers as they are and dates as seconds; NaN where a cell is neither.

    Dates that read both day first and month first are refused, unless the order is the same.
    """
    if time_format is None and not np.isnan(as_numbers(cells[:1]))[0]:
        return as_numbers(cells)
    codes, texts = cells.factorize()

    def dates(pattern: str) -> FloatArray:
        parsed = pd.to_datetime(texts, format=pattern, utc=True, errors="coerce")
        return (parsed - pd.Timestamp(0, tz="UTC")).total_seconds().to_numpy()

    if time_format is not None:
        return dates(time_format)[codes]
    # A date that starts with its year goes on with its month.
    orders = [False] if texts[0][:4].isdecimal() else [False, True]
    with warnings.catch_warnings(action="ignore"):
        patterns = {guess_datetime_format(text, first) for text in texts[:20] for first in orders}
    readings = [dates(pattern) for pattern in ["ISO8601", *sorted(patterns - {None})]]
    complete = [reading for reading in readings if not np.isnan(reading).any()]
    if len({np.unique(reading, return_inverse=True)[1].tobytes() for reading in complete}) > 1:
        raise InputError(
            f"dates such as {texts[0]!r} may start with the day or with the month. Say which "
            "with time_format='%d/%m/%Y' (--time-format), or the like."
        )
    return min(readings, key=lambda reading: np.isnan(reading).sum())[codes]
