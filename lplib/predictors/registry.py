"""Every method by name."""

import inspect
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from lplib.errors import InputError, require_choice, require_whole
from lplib.graphs.graph import Graph


class Method(NamedTuple):
    """A method is the function of its name in ``module``, which is imported on first use."""

    module: str
    title: str
    family: str
    """Figures give the members of a family related colours."""


METHODS = {
    "adamic_adar": Method("heuristics.neighbors", "Adamic-Adar", "Neighbourhoods"),
    "common_neighbors": Method("heuristics.neighbors", "Common neighbours", "Neighbourhoods"),
    "resource_allocation": Method("heuristics.neighbors", "Resource allocation", "Neighbourhoods"),
    "jaccard": Method("heuristics.neighbors", "Jaccard", "Neighbourhoods"),
    "l3": Method("heuristics.neighbors", "L3", "Longer paths"),
    "ppr": Method("heuristics.diffusion", "Personalised PageRank", "Longer paths"),
    "deepwalk": Method("walks.embeddings", "DeepWalk", "Random walks"),
    "node2vec": Method("walks.embeddings", "Node2Vec", "Random walks"),
    "walklets": Method("walks.embeddings", "Walklets", "Random walks"),
    "role2vec": Method("walks.embeddings", "Role2Vec", "Random walks"),
    "netmf": Method("matrices.factorization", "NetMF", "Factorisations"),
    "grarep": Method("matrices.factorization", "GraRep", "Factorisations"),
    "boostne": Method("matrices.factorization", "BoostNE", "Factorisations"),
    "randne": Method("matrices.factorization", "RandNE", "Factorisations"),
    "hoprec": Method("walks.hoprec", "HOP-Rec", "Sampled pairs"),
    "hpe": Method("walks.hpe", "HPE", "Sampled pairs"),
    "graphsage_mean": Method("neural.graphsage", "GraphSAGE mean", "Neural networks"),
    "graphsage_pool": Method("neural.graphsage", "GraphSAGE max-pool", "Neural networks"),
    "graphsage_lstm": Method("neural.graphsage", "GraphSAGE LSTM", "Neural networks"),
    "spectral": Method("matrices.laplacian", "Spectral", "From the theory"),
    "infinitewalk": Method("matrices.laplacian", "InfiniteWalk", "From the theory"),
    "logistic_pca": Method("matrices.logistic", "Logistic PCA", "From the theory"),
    "ease": Method("challenge.rivals", "EASE", "Recommenders"),
    "rp3beta": Method("challenge.rivals", "RP3β", "Recommenders"),
    "graph_filter": Method("challenge.rivals", "Graph filter", "Recommenders"),
    "reranker": Method("challenge.reranker", "Reranker", "The challenge"),
    "propagation": Method("challenge.propagation", "Propagation", "The challenge"),
    "degree": Method("heuristics.baselines", "Degree", "Baselines"),
    "random": Method("heuristics.baselines", "Random", "Baselines"),
}
PEER = "karateclub/"  # how the label of one of the paper's own models begins


def method(name: str, **options: Any) -> Callable[..., Any]:
    """One of lplib's methods, with some options changed.

    Parameters
    ----------
    name
        As in the manual's table of predictors.
    **options
        Any of that method's own, such as ``dim=32``.

    Returns
    -------
    callable
        A function of the training graph, to give to ``evaluate``, ``predict`` or ``fit``.
    """
    require_choice("method", name, METHODS)
    function = getattr(import_module(f"lplib.predictors.{METHODS[name].module}"), name)
    for option in options:
        require_choice(f"{name} option", option, list(inspect.signature(function).parameters)[1:])
    require_whole("dim", options.get("dim", 1))
    return partial(function, **options)


def label(method: str) -> str:
    """A method's name in print.

    Parameters
    ----------
    method
        As in the ``method`` column of a summary. Any other text comes back unchanged.

    Examples
    --------
    >>> label("netmf"), label("karateclub/netmf"), label("my model")
    ('NetMF', 'NetMF (karateclub)', 'my model')
    """
    name = method.removeprefix(PEER)
    return METHODS[name].title + " (karateclub)" * (name != method) if name in METHODS else method


def require_suitable(name: str, graph: Graph) -> None:
    """Refuse an unknown method, and one that scores every candidate 0 on this kind of graph."""
    require_choice("method", name, METHODS)
    if graph.kind == "bipartite" and METHODS[name].family == "Neighbourhoods":
        raise InputError(
            f"{name} needs a common neighbour, which vertices on two sides never have. "
            "Try l3, which counts paths of three edges, or reranker."
        )


def registered(predictor: Any) -> tuple[str, dict[str, Any]] | None:
    """The name and the options of one of the ``METHODS``, and None for any other predictor."""
    if isinstance(predictor, str):
        return predictor, {}
    function = getattr(predictor, "func", predictor)
    name = getattr(function, "__name__", None)
    if name in METHODS and function is method(name).func:  # type: ignore[attr-defined]
        return name, getattr(predictor, "keywords", {})
    return None
