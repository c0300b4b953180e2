"""The product of two tall matrices, a small tile at a time, in float32 or float64.

BLAS rounds a score differently according to where it falls in a tile, which would break ties
between equal vectors. These kernels add the coordinates in one fixed order, so a pair has the
same bits alone, in any tile and on any number of threads.
"""

from typing import Any

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel
from lplib.kernels.simd import LANES, aligned_zeros, load, multiply_add, splat, store

TILE_ROWS = 6
TILE_COLUMNS = 768  # a tile of scores stays in the L1 cache, its vectors in L2


def as_tiles(left: FloatArray) -> FloatArray:
    """Vectors as (tile, coordinate, row), repeating some to fill the last tile."""
    shape = -(-len(left) // TILE_ROWS), TILE_ROWS, left.shape[1]
    return np.ascontiguousarray(np.resize(left, shape).transpose(0, 2, 1))


def as_panels(right: FloatArray) -> FloatArray:
    """Vectors as (panel, coordinate, lane), on cache-line borders and padded with zeros."""
    panels = aligned_zeros((-(-len(right) // LANES), right.shape[1], LANES), right.dtype)
    for lane in range(LANES):
        vectors = right[lane::LANES]
        panels[: len(vectors), :, lane] = vectors
    return panels


@kernel(inline="always")
def new_tile(panels: FloatArray) -> FloatArray:
    """Room for the scores that ``tile_row`` computes."""
    return np.zeros((TILE_ROWS, TILE_COLUMNS), panels.dtype)


@kernel(inline="always")
def tile_row(
    tiles: FloatArray, panels: FloatArray, row: int, column: int, scores: FloatArray
) -> FloatArray:
    """One row's scores from ``column`` on, as many as fit. Ask for the rows in their order."""
    if row % TILE_ROWS == 0:
        tile, strip = tiles[row // TILE_ROWS], panels[column // LANES :]
        for panel in range(min(len(strip), scores.shape[1] // LANES)):
            multiply_panel(tile, strip, panel, scores)
    return scores[row % TILE_ROWS]


@kernel(forceinline=True)
def multiply_panel(tile: Any, panels: Any, panel: int, scores: Any) -> None:
    """Write six vertices' scores against one of the panels into its columns of ``scores``."""
    # The six running sums stay in registers, so each load feeds six multiplications.
    sum0 = sum1 = sum2 = sum3 = sum4 = sum5 = splat(scores.dtype.type(0))
    for coordinate in range(len(tile)):
        others = load(panels, (panel * len(tile) + coordinate) * LANES)
        sum0 = multiply_add(splat(tile[coordinate, 0]), others, sum0)
        sum1 = multiply_add(splat(tile[coordinate, 1]), others, sum1)
        sum2 = multiply_add(splat(tile[coordinate, 2]), others, sum2)
        sum3 = multiply_add(splat(tile[coordinate, 3]), others, sum3)
        sum4 = multiply_add(splat(tile[coordinate, 4]), others, sum4)
        sum5 = multiply_add(splat(tile[coordinate, 5]), others, sum5)
    start, width = panel * LANES, scores.shape[1]
    store(scores, start, sum0)
    store(scores, start + width, sum1)
    store(scores, start + 2 * width, sum2)
    store(scores, start + 3 * width, sum3)
    store(scores, start + 4 * width, sum4)
    store(scores, start + 5 * width, sum5)


@kernel()
def multiply_rows(tiles: FloatArray, panels: FloatArray, out: FloatArray) -> None:
    """Fill ``out`` with every score."""
    scores = new_tile(panels)
    for column in range(0, out.shape[1], TILE_COLUMNS):
        for row in range(len(out)):
            found, wanted = tile_row(tiles, panels, row, column, scores), out[row, column:]
            for offset in range(min(len(found), len(wanted))):
                wanted[offset] = found[offset]


@kernel()
def multiply_pairs(
    left: FloatArray, right: FloatArray, sources: IntArray, targets: IntArray
) -> FloatArray:
    """The score of each pair, with the bits that it has in a tile."""
    scores, last = np.empty(len(sources), left.dtype), len(sources) - 1
    # One sum would wait for each of its additions, so four advance together.
    for a in range(0, len(sources), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        xa, xb, xc, xd = left[sources[a]], left[sources[b]], left[sources[c]], left[sources[d]]
        ya, yb, yc, yd = right[targets[a]], right[targets[b]], right[targets[c]], right[targets[d]]
        sa = sb = sc = sd = left.dtype.type(0)
        for at in range(left.shape[1]):
            sa, sb = multiply_add(xa[at], ya[at], sa), multiply_add(xb[at], yb[at], sb)
            sc, sd = multiply_add(xc[at], yc[at], sc), multiply_add(xd[at], yd[at], sd)
        scores[a], scores[b], scores[c], scores[d] = sa, sb, sc, sd
    return scores
