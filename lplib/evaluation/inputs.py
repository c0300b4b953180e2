"""From the files and names of a command line to a result."""

import shlex
from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Any

from lplib.errors import InputError, require_choice
from lplib.evaluation.guards import check_splits
from lplib.evaluation.measuring import evaluate, seeded_splits
from lplib.files import PathLike
from lplib.graphs.graph import Graph
from lplib.graphs.loading import is_folder, load, load_split
from lplib.graphs.readers.unpack import format_of, reading
from lplib.graphs.splits import DEFAULT_TEST_SIZE, Split
from lplib.predictors.contract import Embedding, Scorer
from lplib.predictors.outside.embedding_files import read_embedding
from lplib.predictors.outside.list_files import holds_lists
from lplib.predictors.outside.top_lists import TopLists
from lplib.predictors.registry import METHODS


def evaluate_files(
    graph: Any, choose: Callable[[Graph], list[str]] | None = None, /, **options: Any
) -> Any:
    """What ``lplib evaluate`` does. Each option goes to the step that has a parameter of its name.

    ``methods`` are names, and ``embeddings`` are files. The options that are left go to ``load``.
    If no method is named, ``choose`` may name some for the training graph.
    """
    given = {name: value for name, value in options.items() if value is not None}
    names, files = given.pop("methods", ()), given.pop("embeddings", ())
    seeding, matching = _take(given, seeded_splits), _take(given, read_model)
    measuring = _take(given, evaluate)
    if "context" in matching and len(files) != 1:
        raise InputError("--context holds the second vectors of one --embedding.")
    for name in names:
        require_choice("method", name, METHODS)
    is_split = isinstance(graph, Split) or is_folder(graph) or "test" in given
    size = seeding.get("test_size", DEFAULT_TEST_SIZE)
    source = load_split(graph, test_size=size, **given) if is_split else load(graph, **given)
    splits = seeded_splits(source, **seeding)
    if choose and not names:
        names = choose(splits[0].train)
    predictors: dict[str, Any] = {name: name for name in names}
    paths = [Path(model) for model in dict.fromkeys(files)]
    for path in paths:
        if measuring.get("scope") != "all":  # before a large file is read in vain
            check_splits(path.name, splits, shlex.quote(str(graph)))
        clashes = path.name in METHODS or sum(other.name == path.name for other in paths) > 1
        label = str(path.absolute()) if clashes else path.name
        predictors[label] = read_model(path, splits[0].train, **matching)
    return evaluate(splits, predictors or None, seed=seeding.get("seed", 0), **measuring)


def _take(options: dict[str, Any], step: Callable[..., Any]) -> dict[str, Any]:
    return {name: options.pop(name) for name in signature(step).parameters if name in options}


def read_model(
    path: PathLike,
    graph: Graph,
    ids: Any = None,
    context: Any = None,
    context_ids: Any = None,
    from_all: bool = False,
) -> Embedding | Scorer:
    """Vectors or top-k lists, whichever the file holds, for the training ``graph``."""
    file = Path(path).expanduser()
    with reading(path):
        suffix, is_lists = format_of(file), holds_lists(file, graph)
    if is_lists:
        return TopLists(path, from_all)
    return read_embedding(path, graph, ids if suffix == ".npy" else None, context, context_ids)
