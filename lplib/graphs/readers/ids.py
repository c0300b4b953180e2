"""Lists of ids, and the damage that other programs do to them."""

import os
import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from lplib.errors import InputError
from lplib.graphs.readers.ends import plain
from lplib.graphs.readers.table import as_array, as_text
from lplib.graphs.readers.unpack import decoded, format_of, reading, unpacked

ID_NAMES = ("id", "vertex", "node", "name", "word", "key")
KEEP = "Mend the file, or take the ids as they stand with literal=True (--literal)."
SHEET_ERROR = r"#(N/A|[A-Z/0]+[!?])"
NO_ID = rf"({SHEET_ERROR}|n/?a|nan|inf|null|none|\\N|[?-]|total|sum|count)"


def read_ids(ids: Any) -> pd.Index:
    """Ids from a sequence, a file with one on each line, or a split's vertices.csv."""
    if isinstance(ids, pd.Index) and ids.inferred_type == "string":
        return ids
    if not isinstance(ids, str | os.PathLike):
        return pd.Index(map(as_text, as_array(ids) if hasattr(ids, "detach") else ids), dtype=str)
    path = Path(ids).expanduser()
    with reading(path):
        if format_of(path) == ".npy":
            return read_ids(np.load(unpacked(path)))
        if format_of(path) != ".csv":
            return pd.Index(decoded(unpacked(path)).rstrip("\n").split("\n")).str.strip()
        table = pd.read_csv(unpacked(path), dtype=str, na_filter=False, header=None)
        if table.shape[1] > 1:
            raise InputError("a file of ids has one column.")
        return pd.Index(table[0][int(plain(table[0][0]) in ID_NAMES) :])


def check_ids(ids: pd.Index) -> None:
    """Refuse ids that show the marks of a spreadsheet, a missing value, a footer or a merge."""
    words = ids[~ids.str.isdecimal()]
    damage = {
        "is a long number that lost its digits.": words.str.fullmatch(r"\d[.,]\d{1,5}E\+\d\d"),
        "runs over lines. Is a quote open?": words.str.contains("\n", regex=False),
    }
    if len(words) < 3 <= len(ids) - len(words):
        damage["stands among ids that are numbers."] = words.str.fullmatch(NO_ID, case=False)
    for problem, is_damaged in damage.items():
        if is_damaged.any():
            raise InputError(f"the id {words[is_damaged][0][:40]!r} {problem} {KEEP}")
    is_odd = ids.str.contains(r"^\d+[.,e]|[^ -~]")
    odd, usual = ids[is_odd], ids[~is_odd]
    if len(odd) and (same := twins(odd.append(usual), odd.map(_as_seen).append(usual))):
        raise InputError(f"the ids {same[0]!a} and {same[1]!a} look like one vertex. {KEEP}")


def _as_seen(name: str) -> str:
    """What a reader takes an id for: 2.0 is 2, R's 1e+05 is 100000, and every space is alike."""
    if re.fullmatch(r"\d(\.\d{1,18})?e\+[01]\d", name):
        return f"{float(name):.0f}"
    return re.sub(r"^(\d+)[.,]0+$", r"\1", re.sub("[\xa0\u202f]", " ", normalize("NFC", name)))


def twins(ids: pd.Index, keys: pd.Index) -> list[Any]:
    """The first ids that have one key, if any do."""
    repeats = keys[keys.duplicated()]
    return ids[keys == repeats[0]].tolist() if len(repeats) else []
