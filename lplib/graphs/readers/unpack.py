"""A file's bytes or text, within limits that keep a small file from exhausting the machine."""

import bz2
import gzip
import io
import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pyarrow as pa

from lplib.errors import InputError
from lplib.parallel import require_memory

FREE_BYTES = 2**26
GROWTH = 100
PICKLES = {".pkl", ".pickle", ".gpickle", ".pt", ".pth", ".joblib", ".model", ".kv"}
UNREAD = {".json", ".jsonl", ".gexf", ".net", ".dot", ".gv", ".xml", ".xls", ".ods", ".tar"}
UNREAD |= {".tgz", ".metis", ".html", ".adjlist"}


def _only_member(path: Path) -> Any:
    archive = ZipFile(path)
    names = [name for name in archive.namelist() if name[-1] != "/" and "__MACOSX/" not in name]
    if len(names) != 1:
        raise InputError(f"it holds {len(names)} files. Unpack it and give one of them.")
    return archive.open(names[0])


OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
OPENERS |= {".zst": pa.input_stream, ".zip": _only_member}


def format_of(path: Path) -> str:
    """The suffix under any compression, unless that format would be unsafe or misread."""
    suffix = (Path(path.stem) if path.suffix.lower() in OPENERS else path).suffix.lower()
    if suffix in PICKLES:
        raise InputError("a pickle can run any code, so lplib opens none. Save it as text.")
    if suffix in UNREAD:
        raise InputError(f"lplib does not read {suffix} files. Save its edges as CSV.")
    return suffix


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Put the file's name on every failure. Parsers raise all sorts on a damaged file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{name}: line {line} is not UTF-8 text. Save it as UTF-8.") from None
    except Exception as error:
        raise InputError(f"{name} cannot be read: {error or type(error).__name__}") from error


def require_size(size: float, path: Path) -> None:
    """Refuse to expand a file to ``size`` bytes, if that is out of proportion or will not fit."""
    if size > max(FREE_BYTES, GROWTH * path.stat().st_size):
        raise InputError(
            f"it expands to at least {size / 2**20:,.0f} MB, over {GROWTH} times its size. "
            "If that is right, save it uncompressed, as plain text."
        )
    require_memory(6 * size, "reading it")


def unpacked(path: Path) -> io.BytesIO:
    """The contents, decompressed if the suffix says so."""
    data = io.BytesIO()
    with OPENERS.get(path.suffix.lower(), io.FileIO)(path) as stream:
        while block := stream.read(2**20):
            data.write(block)
            require_size(data.tell(), path)
    if format_of(path) in (".npz", ".xlsx"):  # each is a zip inside
        require_size(sum(member.file_size for member in ZipFile(data).infolist()), path)
    data.seek(0)
    return data


def decoded(data: io.BytesIO) -> str:
    """UTF-8 text, with every kind of line end as a line feed."""
    text = io.TextIOWrapper(data, encoding="utf-8").read()
    if "\0" in text:
        raise InputError("it is not UTF-8 text. Save it as UTF-8, or give it its format's suffix.")
    return text.replace("\ufeff", "")  # files that were joined have byte-order marks inside too
