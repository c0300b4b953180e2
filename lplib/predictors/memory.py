"""Which edges a model was trained on, so that it is never tested on them.

In memory that is the training graph. On disk it is *keys*, a 64-bit hash of each edge's two ids.
Our .npz holds them itself. Text has no room for them, so they go into a ``.seen`` file beside it:
the text's SHA-256, and then the keys, little-endian. A copy in the user's cache, named for the
SHA-256, finds text that was moved, or that went to stdout. The cache keeps only the latest copies.
"""

from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

import numpy as np
import pandas as pd
from platformdirs import user_cache_path

from lplib.arrays import IntArray
from lplib.files import atomic_write
from lplib.graphs.graph import Graph

Seen = Graph | IntArray | None
MOST_KEYS = 2**16  # a random sample this large misses no leak that could move a metric
MOST_COPIES = 100
_ARROW = 0x1E3779B97F4A7C16  # even, so that a marked hash stays odd


def keys_of(seen: Graph | IntArray) -> IntArray:
    """The keys to store: all of them, or on a large graph the smallest."""
    return np.sort(_edge_keys(seen))[:MOST_KEYS] if isinstance(seen, Graph) else seen


def has_seen(seen: Seen, test: Graph) -> bool:
    """Whether any edge of ``test`` is known to be among the ``seen``."""
    if seen is None:
        return False
    if isinstance(seen, Graph):
        if test.kind == seen.kind and test.is_ordered_as(seen):
            return bool(seen.has_edges(test.edges).any())
        seen = _edge_keys(seen)
    # The model may have read the same file as another kind of graph.
    readings = [(0, 0), (0, _ARROW), *[(_ARROW, 0)] * (test.kind == "undirected")]
    return any(np.isin(_edge_keys(test, marks), seen).any() for marks in readings)


def remember(digest: bytes, seen: Graph | IntArray, path: Path | None) -> None:
    """Store the edges behind the text that has this SHA-256, and perhaps lies at ``path``."""
    content = digest + keys_of(seen).astype("<u8").tobytes()
    if path is not None:
        with atomic_write(f"{path}.seen") as draft:
            draft.write_bytes(content)
    with suppress(OSError):  # the cache may be read-only
        with atomic_write(_cache() / digest.hex()) as draft:
            draft.write_bytes(content)
        for old in sorted(_cache().iterdir(), key=lambda copy: copy.stat().st_mtime)[:-MOST_COPIES]:
            old.unlink()


def recall(path: Path) -> IntArray | None:
    """The keys that were stored for exactly this text, if any."""
    digest = digest_of(path)
    for place in (Path(f"{path}.seen"), _cache() / digest.hex()):
        with suppress(OSError):
            if (content := place.read_bytes()).startswith(digest):
                return np.frombuffer(content, "<u8", offset=len(digest))
    return None


def digest_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return file_digest(stream, "sha256").digest()


def _edge_keys(graph: Graph, marks: tuple[int, int] | None = None) -> IntArray:
    """The product of the ends' odd hashes. Where the order matters, the second end is marked."""
    marks = marks or (0, _ARROW * (graph.kind != "undirected"))
    hashes = pd.util.hash_array(graph.ids.to_numpy(object), categorize=False) | np.uint64(1)
    return (hashes[graph.edges] ^ np.array(marks, np.uint64)).prod(axis=1)


def _cache() -> Path:
    return user_cache_path("lplib") / "seen"
