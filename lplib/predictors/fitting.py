"""Fitting anything that can stand for a predictor."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lplib.arrays import FloatArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ends import plain
from lplib.graphs.readers.ids import ID_NAMES
from lplib.graphs.readers.unpack import reading
from lplib.predictors.contract import Embedding, Scorer
from lplib.predictors.matching import match_ids, sides
from lplib.predictors.registry import method, registered, require_suitable


def fit(predictor: Any, graph: Graph, seed: int = 0) -> Embedding | Scorer:
    """Fit a predictor to a graph.

    Parameters
    ----------
    predictor
        A method or its name, or an estimator with karateclub's ``fit`` and ``get_embedding``.
        Vectors and Scorers are fitted already, and are only matched to the graph's vertices.
    graph
        What it may learn from, such as ``split.train``.
    seed
        Fixes the method's random choices, unless it was given a seed of its own.

    Returns
    -------
    Embedding or Scorer
        It remembers the graph's edges, and ``evaluate`` refuses to test it on any of them.
    """
    require_whole("seed", seed, least=0)
    if not isinstance(graph, Graph):
        raise InputError("fit takes a Graph, such as split.train.")
    model = predictor if is_fitted(predictor) else _train(predictor, graph, seed)
    if not isinstance(model, Scorer):
        return in_order(as_embedding(model), graph)
    if isinstance(model.seen_edges, Graph) and not graph.is_ordered_as(model.seen_edges):
        raise InputError("The model was fitted to a graph with other vertices than this one.")
    model = model.prepare(graph)
    model.vertex_ids = graph.ids
    return model


def _train(predictor: Any, graph: Graph, seed: int) -> Embedding | Scorer:
    if known := registered(predictor):
        require_suitable(known[0], graph)
    if _is_estimator(predictor):
        predictor.fit(graph.to_networkx())
        model: Any = predictor.get_embedding()
    else:
        model = _call(method(predictor) if isinstance(predictor, str) else predictor, graph, seed)
    # A copy, since a method may hand out one object for every graph.
    model = copy(model if isinstance(model, Scorer) else as_embedding(model))
    # A recommender ranks by the product of its two tables. With weights, it gets no classifier.
    is_two_tables = isinstance(model, Embedding) and model.context is not None
    if is_two_tables and model.weights is None and graph.kind != "undirected":
        model = replace(model, weights=np.ones(model.vectors.shape[1]))
    if model.seen_edges is None:
        object.__setattr__(model, "seen_edges", graph)
    return model


def as_embedding(model: Any) -> Embedding:
    """An array, a tensor, a DataFrame with ids in its index or a column, or gensim's vectors."""
    if isinstance(model, Embedding):
        return model
    if isinstance(model, tuple) or hasattr(model, "user_factors"):
        raise InputError("Give two tables of vectors as lplib.Embedding(users, items).")
    if hasattr(model, "index_to_key"):
        return Embedding(model.vectors, ids=model.index_to_key)
    for column in model.columns if isinstance(model, pd.DataFrame) else ():
        if plain(str(column)) in ID_NAMES:
            return Embedding(model.drop(columns=column), ids=model[column])
    return Embedding(model)


def in_order(embedding: Embedding, graph: Graph, label: str = "The embedding") -> Embedding:
    """The embedding with a row for each vertex, in the graph's order. Missing ones get zeros."""
    if graph.kind == "bipartite" and _has_a_part_for_each_side(embedding, graph):
        seen = embedding.seen_edges
        own = (seen.source_ids, seen.target_ids) if isinstance(seen, Graph) else (None, None)
        given = [embedding.ids, embedding.context_ids]
        ids = [mine if named is None else named for named, mine in zip(given, own, strict=True)]
        parts = map(
            partial(_rows, graph, label), (embedding.vectors, embedding.context), ids, sides(graph)
        )
        vectors, context = np.vstack(list(parts)), None
    else:
        names = embedding.ids
        if names is None and isinstance(seen := embedding.seen_edges, Graph):
            names = graph.ids if graph.is_ordered_as(seen) else seen.ids
        if not graph.ids.is_unique and not graph.ids.equals(names):
            raise InputError(
                f"{label}: the two sides share ids, so give the first side's vectors, and the "
                "second side's as context (--context)."
            )
        others = names if embedding.context_ids is None else embedding.context_ids
        vectors = _rows(graph, label, embedding.vectors, names)
        context = (
            None if embedding.context is None else _rows(graph, label, embedding.context, others)
        )
    return replace(embedding, vectors=vectors, context=context, ids=graph.ids, context_ids=None)


def _has_a_part_for_each_side(embedding: Embedding, graph: Graph) -> bool:
    is_whole = len(embedding.vectors) == graph.vertex_count and embedding.context_ids is None
    return embedding.context is not None and not is_whole


def _rows(graph: Graph, label: str, table: Any, ids: Any, side: slice = slice(None)) -> FloatArray:
    wanted = graph.ids[side]
    if len(table) != len(wanted if ids is None else ids):
        raise InputError(f"{label} has {len(table):,} rows, for {len(wanted):,} vertices.")
    if ids is not None and ids.equals(wanted):
        return table
    with reading(label):
        rows = match_ids(ids, graph, label, side)
    return table[rows] * (rows >= 0)[:, None]


def label_of(predictor: Any) -> str:
    """What tables call a predictor that was given no label."""
    if isinstance(predictor, str):
        return predictor
    if isinstance(predictor, partial):
        options = ", ".join(f"{name}={value}" for name, value in predictor.keywords.items())
        return label_of(predictor.func) + (f"({options})" if options else "")
    if _is_estimator(predictor):
        package = type(predictor).__module__.partition(".")[0].strip("_")
        return f"{package}/{type(predictor).__name__.lower()}"
    if isinstance(predictor, np.ndarray | pd.DataFrame):
        return "embedding"
    return getattr(predictor, "__name__", type(predictor).__name__.lower())


def is_fitted(predictor: Any) -> bool:
    """Whether a predictor was trained before it was handed over."""
    return not (isinstance(predictor, str) or _is_estimator(predictor) or callable(predictor))


def _is_estimator(predictor: Any) -> bool:
    return hasattr(predictor, "fit") and hasattr(predictor, "get_embedding")


def _call(function: Callable[..., Any], graph: Graph, seed: int) -> Any:
    signature = inspect.signature(function)
    # A seed that the user bound to the method stands.
    seeded = "seed" in signature.parameters and "seed" not in getattr(function, "keywords", {})
    options = {"seed": seed} if seeded else {}
    try:
        signature.bind(graph, **options)
    except TypeError:
        raise InputError(
            f"{label_of(function)} is not a method, which takes the training graph. "
            "Wrap a function that scores pairs in lplib.PairScorer, or rows in lplib.RowScorer."
        ) from None
    return function(graph, **options)
