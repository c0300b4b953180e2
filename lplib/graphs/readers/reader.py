"""From a file or a Python object to a Graph, with one note of what was assumed or dropped."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from lplib.errors import InputError, note
from lplib.graphs.graph import Graph
from lplib.graphs.readers.edge_list import Edges, Options
from lplib.graphs.readers.formats import read_edges
from lplib.graphs.readers.objects import edges_from_object
from lplib.graphs.readers.unpack import reading


def read_graph(source: Any, keywords: dict[str, Any], known: Collection[str] = ()) -> Graph:
    """A file or a Python object. For test edges, ``known`` are the ids of the training graph."""
    options, is_file = Options(**keywords), isinstance(source, str | os.PathLike)
    with reading(source if is_file else f"The {type(source).__name__}"):
        if is_file:
            path = Path(source).expanduser()
            name, label = path.name.removeprefix("out.").partition(".")[0] or "graph", path.name
            edges = read_edges(path, options, known)
        else:
            name, label = "graph", type(source).__name__
            edges = edges_from_object(source, options)
        graph = _build(edges, _kind(edges, options), name)
    if edges.remarks:
        note(f"{label}: {'; '.join(edges.remarks)}; read as {graph.kind}.")
    return graph


def _kind(edges: Edges, options: Options) -> str:
    """What the user says, or else the source. Directions are kept only on request."""
    if options.bipartite or (options.bipartite is None and edges.declared == "bipartite"):
        if options.directed:
            raise InputError("users and items have no directions. Leave out directed (--directed).")
        return "bipartite"
    if options.directed:
        return "directed"
    if options.bipartite is None and not edges.declared and _looks_bipartite(edges):
        raise InputError(
            "it looks like a table of users and items, in which user 1 is not item 1. If so, give "
            "bipartite=True (--bipartite). If both ends are of one set, give bipartite=False "
            "(--no-bipartite)."
        )
    if edges.declared == "directed":
        edges.remarks.append("directions dropped, which directed=True (--directed) keeps")
    return "undirected"


def _looks_bipartite(edges: Edges) -> bool:
    """Whether rows that say nothing of their kind seem to join users to items.

    Where each side counts for itself, user 7 meets item 7 about as often as chance has it. Within
    one set of vertices, loops are much rarer or much commoner, or the ends come in order.
    """
    pairs, ids, is_long = edges.pairs, edges.ids, len(edges.pairs) >= 30
    as_source, as_target = (np.bincount(ends, minlength=len(ids)) for ends in pairs.T)
    loops, chance = (pairs[:, 0] == pairs[:, 1]).sum(), as_source @ as_target / max(len(pairs), 1)
    if chance == 0:  # no id is in both columns, though ids recur in each
        return is_long and min(as_source.max(), as_target.max()) > 2
    if not (chance / 4 - 1 <= loops <= 4 * chance + 4 and ids.str.isdecimal().all()):
        return False
    sources, targets = ids.astype(float).to_numpy()[pairs.T]
    in_order = (sources <= targets).all() or (sources >= targets).all()
    low, high = sorted([sources.max(), targets.max()])
    signs = [loops > 0, low < 0.9 * high, edges.rated, edges.rated and edges.times is not None]
    return not in_order and sum(signs) >= (2 if is_long else 3)


def _build(edges: Edges, kind: str, name: str) -> Graph:
    """The graph with its times. What it drops is added to the remarks."""
    pairs, times = edges.pairs, edges.times
    loops = 0 if kind == "bipartite" else int((pairs[:, 0] == pairs[:, 1]).sum())
    if loops == len(pairs):
        raise InputError("there are no edges between two different vertices.")
    if kind == "bipartite":
        sides = edges.sides or [np.unique(ends) for ends in pairs.T]
        graph = Graph.from_labels([], [edges.ids[side] for side in sides], name, bipartite=True)
        sources, targets = graph.locate(edges.ids), graph.locate(edges.ids, as_targets=True)
        pairs = np.column_stack([sources[pairs[:, 0]], targets[pairs[:, 1]]])
    else:
        graph = Graph.from_labels([], edges.ids, name, directed=kind == "directed")
        pairs = graph.locate(edges.ids).astype(np.int32)[pairs]
    if kind == "directed" and edges.declared == "undirected":
        edges.remarks.append("it has no directions, so each edge leads both ways")
        pairs, loops = np.vstack([pairs, pairs[:, ::-1]]), 2 * loops
        times = None if times is None else np.tile(times, 2)
    graph = graph.with_edges(pairs, times)
    # A symmetric matrix lists each edge from both ends, and those are no repeats.
    repeats = 0 if edges.declared == "symmetric" else len(pairs) - loops - graph.edge_count
    dropped = {"repeat": repeats, "loop": loops}
    counts = [f"{count:,} {what}{'s' * (count > 1)}" for what, count in dropped.items() if count]
    if counts:
        edges.remarks.append(" and ".join(counts) + " dropped")
    return graph
