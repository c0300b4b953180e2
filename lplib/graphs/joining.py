"""One split from a training graph and a test graph that were read apart."""

from typing import Any

import numpy as np

from lplib.errors import InputError, note
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ids import check_ids
from lplib.graphs.readers.unpack import reading
from lplib.graphs.splits import Split, edge_times


def join(
    train: Graph, test: Graph, name: str, options: dict[str, Any], others: Any = None
) -> Split:
    """One split over the vertices of both graphs, and perhaps some ``others``."""
    if train.kind != test.kind:
        raise InputError(f"The training edges are {train.kind}, and the test edges {test.kind}.")
    if (train.locate(test.source_ids) < 0).all():
        raise InputError(
            f"The training and test edges share no vertex. Their ids look like {train.ids[0]!r} "
            f"and {test.ids[0]!r}."
        )
    is_bipartite = train.kind == "bipartite"
    extra = [] if others is None or is_bipartite else [others]
    sources = train.source_ids.append([test.source_ids, *extra]).unique()
    sides = (sources, train.target_ids.union(test.target_ids)) if is_bipartite else (sources,)
    for side in () if options.get("literal") else sides:
        with reading("The training and test edges"):
            check_ids(side)
    kind = {"bipartite": is_bipartite, "directed": train.kind == "directed"}
    both = Graph.from_labels([], sides if is_bipartite else sources, name, **kind)
    places = [both.vertices_of(graph) for graph in (train, test)]
    if unseen := len(np.setdiff1d(places[1], places[0])):
        note(f"{unseen:,} of the {len(test.ids):,} test vertices are not in the training graph.")
    pairs = places[0][train.edges], places[1][test.edges]
    return Split(*pairs, both, name=name, times=edge_times(train, test))
