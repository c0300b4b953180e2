"""Where each dataset's files come from, and fetching them with pinned hashes."""

import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from sys import stderr
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from platformdirs import user_cache_path

from lplib.errors import InputError
from lplib.files import atomic_write
from lplib.graphs.readers.unpack import reading

RETRIES = 3  # pooch waits one second before the first, and a second longer before each next


@dataclass(frozen=True)
class Source:
    """A download, and the SHA-256 of each file that it provides.

    A ``.zip`` is an archive whose files sit under one top folder, and a URL that ends in a slash
    is the files' folder. Anything else is the file itself.
    """

    folder: str
    url: str
    hashes: dict[str, str]

    def path(self, file: str) -> Path:
        """In ``LPLIB_DATA`` if that is set, or else in the user's cache folder."""
        cache = os.environ.get("LPLIB_DATA") or user_cache_path("lplib")
        return Path(cache, self.folder, file).expanduser()

    @property
    def archive(self) -> Path | None:
        return self.path(self.url.rpartition("/")[2]) if self.url.endswith(".zip") else None


def fetch(source: Source, file: str) -> Path:
    """The path of a file whose hash matches, downloaded first if it is missing."""
    path, expected = source.path(file), source.hashes[file]
    if not path.exists() and source.archive:
        _unpack(source, source.archive)
    elif not path.exists():
        _download(source.url + file * source.url.endswith("/"), expected, path, home=path)
    if sha256(path.read_bytes()).hexdigest() != expected:
        raise InputError(
            f"{path} is damaged or is another version: its SHA-256 does not match. "
            f"Delete it, and it will be downloaded again from {source.url}"
        )
    return path


def _download(url: str, expected: str | None, path: Path, home: Path) -> Path:
    """Download to ``path``. If that fails, tell the user to put the file at ``home``."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    store = pooch.Pooch(path.parent, "", {path.name: expected}, {path.name: url}, RETRIES)
    try:
        # pooch moves a download into place only once it is complete and its hash matches.
        return Path(store.fetch(path.name, progressbar=stderr.isatty()))
    except (OSError, ValueError) as error:
        cause = "its hash does not match" if type(error) is ValueError else type(error).__name__
        if (reply := getattr(error, "response", None)) is not None:
            cause = f"the server answered {reply.status_code} {reply.reason}"
        raise InputError(
            f"Could not download {url} ({cause}). Fetch it another way and save it as {home}, "
            "or set LPLIB_DATA to a folder that has the datasets."
        ) from None


def _unpack(source: Source, archive: Path) -> None:
    """Take the files from an archive that the user placed, or else from a fresh one.

    Unlike ``pooch.Unzip``, this puts a file in place only once it is whole and its hash matches.
    """
    with TemporaryDirectory() as scratch:
        if not archive.exists():
            archive = _download(source.url, None, Path(scratch, archive.name), home=archive)
        with reading(archive.name), ZipFile(archive) as members:
            for file, expected in source.hashes.items():
                content = members.read(f"{archive.stem}/{file}")
                if sha256(content).hexdigest() != expected:
                    raise InputError(f"it is another version: the hash of {file} does not match.")
                with atomic_write(source.path(file)) as draft:
                    draft.write_bytes(content)
