"""What each method and metric is called in a figure, and how each method is drawn."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.colors import to_hex, to_rgb

from lplib.predictors.registry import PEER

# The Okabe-Ito palette, whose hues stay apart under the common kinds of colour blindness.
COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]

# A family shares a hue. Its members differ in shade and in dash, so hue is never the only cue.
FAMILIES = {
    "Neighbourhoods": (
        COLORS[0],
        {
            "adamic_adar": "Adamic-Adar",
            "common_neighbors": "Common neighbours",
            "resource_allocation": "Resource allocation",
            "jaccard": "Jaccard",
        },
    ),
    "Longer paths": (COLORS[5], {"l3": "L3", "ppr": "Personalised PageRank"}),
    "Random walks": (
        COLORS[1],
        {
            "deepwalk": "DeepWalk",
            "node2vec": "Node2Vec",
            "walklets": "Walklets",
            "role2vec": "Role2Vec",
        },
    ),
    "Factorisations": (
        COLORS[2],
        {"netmf": "NetMF", "grarep": "GraRep", "boostne": "BoostNE", "randne": "RandNE"},
    ),
    "Sampled pairs": (COLORS[3], {"hoprec": "HOP-Rec", "hpe": "HPE"}),
    "Neural networks": (
        COLORS[4],
        {
            "graphsage_mean": "GraphSAGE mean",
            "graphsage_pool": "GraphSAGE max-pool",
            "graphsage_lstm": "GraphSAGE LSTM",
        },
    ),
    "From the theory": (
        "#661100",
        {"spectral": "Spectral", "infinitewalk": "InfiniteWalk", "logistic_pca": "Logistic PCA"},
    ),
    "The challenge": (COLORS[6], {"reranker": "Reranker", "propagation": "Propagation"}),
    "Baselines": ("#777777", {"degree": "Degree", "random": "Random"}),
}
OTHERS = "Other methods"

_FAMILY_OF = {method: name for name, (_, members) in FAMILIES.items() for method in members}
_OTHER_COLORS = ["#882255", "#332288", "#999933", "#44aa99", "#aa4499"]
_DASHES: list[Any] = ["-", (0, (4, 1.5)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2))]
_BRIGHTNESS = [1.0, 0.6, 0.85, 0.45]
_METRICS = {"roc_auc": "ROC-AUC", "pr_auc": "PR-AUC", "hits": "Hits", "vcauc": "Per-vertex AUC"}
_METRICS["entire"] = "Entire graph"


def family(method: str) -> str:
    """The family that a method is drawn with."""
    return _FAMILY_OF.get(method.removeprefix(PEER), OTHERS)


def label(method: str) -> str:
    """A method's name in print. Any other text comes back unchanged.

    >>> label("netmf"), label("karateclub/netmf"), label("my model")
    ('NetMF', 'NetMF (karateclub)', 'my model')
    """
    if family(method) == OTHERS:
        return method
    name = FAMILIES[family(method)][1][method.removeprefix(PEER)]
    return f"{name} (karateclub)" if method.startswith(PEER) else name


def metric_label(metric: str, k: Any = None) -> str:
    """A metric's name in print, such as ``VCMPR@10``."""
    name = _METRICS.get(metric, metric.upper())
    return name if pd.isna(k) or k == "" else f"{name}@{str(k).removesuffix('.0')}"


def style(method: str, among: Sequence[str] = ()) -> dict[str, Any]:
    """Keywords for ``axes.plot``. karateclub's models are ours with hollow markers.

    A method that lplib does not know is told apart from the other such methods ``among``.
    """
    if family(method) == OTHERS:
        place = [other for other in (*among, method) if family(other) == OTHERS].index(method)
        color = _OTHER_COLORS[place % len(_OTHER_COLORS)]
    else:
        hue, members = FAMILIES[family(method)]
        place = list(members).index(method.removeprefix(PEER))
        red, green, blue = (part * _BRIGHTNESS[place] for part in to_rgb(hue))
        color = to_hex((red, green, blue))
    keywords = {"color": color, "linestyle": _DASHES[place % len(_DASHES)], "label": label(method)}
    if method.startswith(PEER):
        keywords |= {"marker": "o", "markerfacecolor": "white", "markersize": 4, "linewidth": 1}
    return keywords
