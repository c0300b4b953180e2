"""A picture of a graph small enough to read."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lplib.plots.figures import canvas, legend, own_style
from lplib.plots.styles import COLORS


@own_style()
def draw_graph(
    edges: ArrayLike,
    test_edges: ArrayLike = (),
    *,
    labels: Sequence[Any] | None = None,
    positions: ArrayLike | None = None,
    colors: Any = "white",
    axes: Any = None,
) -> Figure:
    """Draw a small graph.

    Parameters
    ----------
    edges, test_edges
        Pairs of vertex indices, drawn as solid lines and as dashed ones.
    labels, positions, colors
        An entry for each vertex. By default, the indices on white, in a layout of springs.
    axes
        Where to draw. By default, on a new figure.
    """
    train, test = (np.asarray(pairs, dtype=int).reshape(-1, 2) for pairs in (edges, test_edges))
    both = np.vstack([train, test])
    if labels is None:
        labels = range(both.max(initial=0) + 1 if positions is None else np.shape(positions)[0])
    if positions is None:
        import networkx as nx

        graph = nx.empty_graph(len(labels))
        graph.add_edges_from(both.tolist())
        positions = list(nx.spring_layout(graph, seed=0).values())
    points = np.asarray(positions, dtype=float)
    axes = axes or canvas()[1]
    solid = axes.add_collection(LineCollection(list(points[train]), color="#888888", lw=1.2))
    dashed = axes.add_collection(LineCollection(list(points[test]), color=COLORS[1], lw=2, ls="--"))
    size = np.clip(8000 / len(points), 200 if any(map(str, labels)) else 20, 380)
    axes.scatter(*points.T, s=size, c=colors, edgecolors="#333333", zorder=3)
    lettering = {"ha": "center", "va": "center_baseline", "fontsize": max(9, 0.55 * size**0.5)}
    for point, text in zip(points, labels, strict=True):
        axes.text(*point, str(text), parse_math=False, zorder=4, **lettering)
    if len(test):
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": 2}
        legend(axes, [solid, dashed], ["training edge", "test edge"], **place)
    axes.margins(0.1)
    axes.set_axis_off()
    return axes.figure
