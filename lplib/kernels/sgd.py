"""Steps of stochastic gradient descent on the rows of a table.

A step compares one row, the centre, with a few others, the targets, and then moves them all.
"""

import numpy as np
from numpy.typing import NDArray

from lplib.compiling import FAST, kernel
from lplib.errors import require_whole
from lplib.kernels.simd import PIECE, aligned_zeros, multiply_add, prefetch, store, sum_lanes
from lplib.kernels.simd import load_piece as load
from lplib.kernels.simd import splat_piece as splat
from lplib.parallel import require_memory

Table = NDArray[np.float32]
Pieces = tuple[int, ...]
Floats = NDArray[np.float32]
Rows = NDArray[np.int64]

LINE = 16  # float32 numbers in a cache line
AHEAD = 4  # steps between asking for a row and needing it
NOISE_GAP = 61  # steps between two uses of one negative: it is still cached, but in another walk
_SIGMOID = (1 / (1 + np.exp(-np.linspace(-8, 8, 2049)))).astype(np.float32)

inlined = kernel(fastmath=FAST, forceinline=True)


def new_table(rows: int, dim: int, spread: float, rng: np.random.Generator) -> Table:
    """Rows uniform on ±``spread``, on cache lines and padded with zeros, which stay zero."""
    require_whole("dim", dim)
    width = -(-dim // PIECE) * PIECE
    require_memory(8 * rows * width, f"Training {rows:,} vectors of {dim} numbers")
    table = aligned_zeros((rows, width), np.float32)
    rng.random(dtype=np.float32, out=table)
    table -= 0.5
    table *= 2 * spread * (np.arange(width) < dim)
    return table


def pieces_of(table: Table) -> Pieces:
    """An item for each piece of a row. Numba knows a tuple's length, and so unrolls the loops."""
    return (0,) * (table.shape[1] // PIECE)


@inlined
def sigmoid(x: np.float32) -> np.float32:
    """1 / (1 + exp(-x)) to within 0.001, from a table."""
    place = x * np.float32(128) + np.float32(1024.5)
    place = place if place > 0 else np.float32(0)  # written so that NaN, too, stays in the table
    return _SIGMOID[np.uint32(place if place < 2048 else np.float32(2048))]


@inlined
def fetch(table: Table, pieces: Pieces, row: int) -> None:
    """Start bringing a row into the cache."""
    width = len(pieces) * PIECE
    for column in range(0, width, LINE):
        prefetch(table, row * width + column)


@inlined
def dot(centre: Floats, table: Table, pieces: Pieces, row: int) -> np.float32:
    """The dot product of the centre with a row."""
    width, total = len(pieces) * PIECE, splat(np.float32(-0.0))
    for column in range(0, width, PIECE):
        total = multiply_add(load(centre, column), load(table, row * width + column), total)
    return sum_lanes(total)


@inlined
def move(
    centre: Floats,
    table: Table,
    pieces: Pieces,
    shrink: float | np.float32,
    targets: Rows,
    count: int | np.uint64,
    pull: Floats,
    push: Floats,
    keep: Floats,
) -> None:
    """Move the centre x and the first ``count`` targets y, each with its own coefficients.

    x ← (1 - shrink) x + Σ pull · y, and y ← keep · y + push · x.
    """
    width = len(pieces) * PIECE
    for column in range(0, width, PIECE):
        x = load(centre, column)
        moved = multiply_add(splat(np.float32(-shrink)), x, x)
        for target in range(np.uint64(count)):
            offset = targets[target] * width + column
            y = load(table, offset)
            moved = multiply_add(splat(pull[target]), y, moved)
            kept = multiply_add(splat(keep[target]), y, splat(np.float32(-0.0)))
            store(table, offset, multiply_add(splat(push[target]), x, kept))
        store(centre, column, moved)
