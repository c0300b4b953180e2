"""Vectors in files, matched to a graph's vertices by id.

Our .npz is a stored format: ``version``, ``ids`` and ``vectors``, with ``context``, ``weights``
and the keys ``seen_edges`` if the model has them. Version 2 is written only for a bipartite graph:
``vectors`` is then the first side, and ``context``, with its ``context_ids``, the second.
"""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lplib.errors import InputError
from lplib.files import PathLike, atomic_write
from lplib.graphs.graph import Graph
from lplib.graphs.readers.unpack import OPENERS, format_of, reading, unpacked
from lplib.predictors.contract import Embedding
from lplib.predictors.fitting import as_embedding, in_order
from lplib.predictors.matching import sides
from lplib.predictors.memory import digest_of, keys_of, recall, remember
from lplib.predictors.outside.vector_text import model_text, parse_vectors

VERSION = 2


def read_embedding(
    source: Any, graph: Graph, ids: Any = None, context: Any = None, context_ids: Any = None
) -> Embedding:
    """Vectors from elsewhere, put in the order of a graph.

    Parameters
    ----------
    source
        A file of word2vec text, CSV, .npy or .npz; or an array, a DataFrame indexed by id, or
        gensim's ``model.wv``.
    graph
        The training graph. A vertex with no edge in it may be missing, and then gets zeros.
    ids
        The id of each row of a .npy or an array: a sequence, or a file with one on each line.
    context
        Given as ``source`` is: each vertex's second vector,
        or the vectors of a bipartite graph's second side.
    context_ids
        The same as ``ids``, for ``context``.

    Returns
    -------
    Embedding
        One row for each vertex of ``graph``.
    """
    first = _read(source, ids, graph, "ids= (--ids FILE)")
    if context is not None:
        shared = ids if context_ids is None and graph.kind != "bipartite" else context_ids
        second = _read(context, shared, graph, "context_ids= (--context-ids FILE)")
        known = [keys_of(one.seen_edges) for one in (first, second) if one.seen_edges is not None]
        seen = np.hstack(known) if known else None
        first = replace(first, context=second.vectors, context_ids=second.ids, seen_edges=seen)
    return in_order(first, graph, _label(source))


def _label(source: Any) -> str:
    return str(source) if isinstance(source, str | os.PathLike) else "The embedding"


def _read(source: Any, ids: Any, graph: Graph, option: str) -> Embedding:
    with reading(_label(source)):
        is_path = isinstance(source, str | os.PathLike)
        found = _read_file(Path(source).expanduser(), graph) if is_path else as_embedding(source)
        if found.ids is not None:
            if ids is not None:
                raise InputError(f"it has its own ids, so leave out {option}.")
            return found
        if ids is None and not graph.name.startswith("ogbl-"):  # there, row i is vertex i
            raise InputError(f"it has no ids. List them, in row order, with {option}.")
        return replace(found, ids=graph.ids if ids is None else ids)


def _read_file(path: Path, graph: Graph) -> Embedding:
    if format_of(path) not in (".npy", ".npz"):
        ids, vectors = parse_vectors(model_text(path), graph)
        return Embedding(vectors, ids=ids, seen_edges=recall(path))
    if isinstance(arrays := np.load(unpacked(path), allow_pickle=False), np.ndarray):
        return Embedding(arrays)
    if arrays.get("version", VERSION) > VERSION:
        raise InputError("a later release of lplib wrote it. Upgrade to read it.")
    if "vectors" not in arrays:
        raise InputError(f"it needs arrays named vectors and ids, and has {list(arrays)}.")
    return Embedding(**{name: arrays[name] for name in arrays if name in Embedding.__annotations__})


def check_embedding_name(path: PathLike, graph: Graph, extras: Collection[str]) -> None:
    """Refuse a file name whose format cannot hold the ids, or a model's ``extras``."""
    if (suffix := Path(path).suffix.lower()) == ".npz":
        return
    lost = [f"the model's {name}" for name in extras] + ["the sides"] * (graph.kind == "bipartite")
    lost += [f"the id {name!r}" for name in graph.ids if name.split() != [name]]
    if lost:
        raise InputError(f"word2vec text would lose {lost[0]}. Give a name that ends in .npz.")
    if suffix in {*OPENERS, ".npy", ".csv", ".parquet", ".xlsx", ".bin"}:
        raise InputError(f"lplib writes no {suffix} embedding. End the name in .txt or .npz.")


def write_embedding(embedding: Embedding, graph: Graph, path: PathLike) -> None:
    """Write an embedding so that every bit reads back, with a note of the edges that it saw.

    Parameters
    ----------
    embedding
        Without ``ids`` of its own, its rows follow the vertices of ``graph``.
    graph
        Gives the ids.
    path
        A name that ends in .npz, or else one for word2vec text, which gets a .seen file beside it.
    """
    if embedding.ids is None and embedding.seen_edges is None:
        embedding = replace(embedding, ids=graph.ids)
    embedding, path = in_order(embedding, graph), Path(path).expanduser()
    arrays: dict[str, Any] = {"context": embedding.context, "weights": embedding.weights}
    arrays = {name: array for name, array in arrays.items() if array is not None}
    check_embedding_name(path, graph, arrays)
    if path.suffix.lower() == ".npz":
        sources, targets = sides(graph)
        arrays |= {"version": 1, "vectors": embedding.vectors[sources]}
        arrays["ids"] = graph.source_ids.to_numpy(str)
        if graph.kind == "bipartite":
            arrays |= {"version": VERSION, "context_ids": graph.target_ids.to_numpy(str)}
            arrays["context"] = arrays.get("context", embedding.vectors)[targets]
        if embedding.seen_edges is not None:
            arrays["seen_edges"] = keys_of(embedding.seen_edges)
        with atomic_write(path) as draft, draft.open("wb") as stream:
            np.savez(stream, **arrays)
    else:
        _write_text(embedding, graph, path)
        if embedding.seen_edges is not None:
            remember(digest_of(path), embedding.seen_edges, path)


def _write_text(embedding: Embedding, graph: Graph, path: Path) -> None:
    count, dim = embedding.vectors.shape
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{count} {dim}\n")
        for start in range(0, count, 4096):
            # Arrow prints the shortest digits that read back as the same number.
            block = embedding.vectors[start : start + 4096]
            digits = pa.array(block.ravel() * 1).cast(pa.string())
            rows = pa.ListArray.from_arrays(np.arange(len(block) + 1) * dim, digits)
            lines = pc.binary_join(rows, " ").to_pylist()
            file.writelines(map("{} {}\n".format, graph.ids[start : start + 4096], lines))
