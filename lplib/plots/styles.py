"""How each method is drawn. Its look follows from its place in its family."""

from collections.abc import Sequence
from typing import Any

import seaborn as sns

from lplib.predictors.registry import METHODS, PEER, label

OTHERS = "Other methods"

# The Okabe-Ito palette, whose hues stay apart under the common kinds of colour blindness.
COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]

# A family's members take these colours in turn. Dashes differ too, so hue is not the only cue.
_PALETTES = {
    "Neighbourhoods": ["#0072b2", "#56b4e9", "#1b2a78", "#b5179e"],
    "Longer paths": ["#7a3fc4", "#7f5539"],
    "Random walks": ["#d55e00", "#f0a800", "#8f2d0c", "#f28e7a"],
    "Factorisations": ["#009e73", "#14532d", "#7cc242", "#5f8f8b"],
    "Sampled pairs": ["#e56db1", "#8e2a6b"],
    "Neural networks": ["#9a9a1e", "#55550f", "#c9b458"],
    "From the theory": ["#4a5fd9", "#00a5b8", "#a8326e"],
    "Recommenders": ["#0b7285", "#b8600b", "#5c3d99"],
    "The challenge": ["#000000", "#c1123f"],
    "Baselines": ["#777777", "#aaaaaa"],
    OTHERS: ["#882255", "#332288", "#44aa99", "#999933", "#aa4499"],
}
_DASHES: list[Any] = ["-", (0, (4, 1.5)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)), (0, (2, 2))]
_DASHES += [(0, (5, 1, 1, 1, 1, 1)), (0, (8, 2))]  # seven, so as not to repeat with the colours


def family(method: str) -> str:
    """The family whose colours a method is drawn in."""
    name = method.removeprefix(PEER)
    return METHODS[name].family if name in METHODS else OTHERS


def style(method: str, among: Sequence[str] = ()) -> dict[str, Any]:
    """Keywords for ``axes.plot``. karateclub's models are ours, paler and with hollow markers.

    A method that lplib does not know is told apart from the other such methods ``among``.

    Parameters
    ----------
    method
        As in the ``method`` column of a summary.
    among
        The other methods in the figure.
    """
    everyone = dict.fromkeys(name.removeprefix(PEER) for name in (*METHODS, *among, method))
    relatives = [name for name in everyone if family(name) == family(method)]
    place = relatives.index(method.removeprefix(PEER))
    palette = _PALETTES.get(family(method), _PALETTES[OTHERS])
    color, dash = palette[place % len(palette)], _DASHES[place % len(_DASHES)]
    keywords = {"color": color, "linestyle": dash, "label": label(method)}
    if method.startswith(PEER):
        keywords["color"] = sns.blend_palette([color, "white"], 6).as_hex()[2]
        keywords |= {"marker": "o", "markerfacecolor": "white", "markeredgecolor": color}
    return keywords
