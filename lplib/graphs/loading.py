"""One door for every kind of graph."""

import os
from pathlib import Path
from typing import Any

from lplib.errors import InputError, note, require_choice
from lplib.graphs import datasets
from lplib.graphs.graph import Graph
from lplib.graphs.joining import join
from lplib.graphs.readers.edge_list import Options
from lplib.graphs.readers.ids import read_ids
from lplib.graphs.readers.reader import read_graph
from lplib.graphs.split_files import read_split
from lplib.graphs.splits import DEFAULT_TEST_SIZE, Split, split


def load(source: Any, **options: Any) -> Graph:
    """Read a graph, and say in one note what was assumed or dropped.

    Parameters
    ----------
    source
        A dataset's name, a file, a split folder, a NetworkX graph, a SciPy matrix, a DataFrame,
        a list of tuples, or an array of edges.
    **options
        Any of the parameters below. A column goes by its name, or by its position from 1.

    Other Parameters
    ----------------
    bipartite : bool
        Whether each end has its own ids, so that user 1 is not item 1. By default a source is
        bipartite if it says so, and is refused if it only looks so.
    directed : bool
        Whether an edge leads from its first end to its second. By default it does not.
    at_least : (column, float)
        Keep the rows whose column reaches a value, as in ``("rating", 4)``. The entries of a
        matrix are called ``"weight"``.
    columns : (column, column)
        The two ends.
    separator : str
        The text between cells; ``" "`` is any run of blanks.
    header : bool
        Whether the first row below any title names the columns.
    comments : str
        The characters that start a comment line, by default ``"#%"``.
    time : column
        The times, which make splits temporal.
    time_format : str
        How to read them, as in ``strptime``.
    no_time : bool
        Ignore any times.
    literal : bool
        Accept ids that look damaged, such as 1.0 beside 1.
    part : str
        The sheet, matrix or array, in a file that has several.

    Returns
    -------
    Graph
        Without loops, repeats or weights. Its ids are text.

    Examples
    --------
    >>> load([("ann", "bo"), ("bo", "cy"), ("cy", "di")])
    <Graph 'graph': 4 vertices, 3 edges>
    """
    for option in options:
        require_choice("option", option, Options.__annotations__)
    if hasattr(source, "edge_stores"):  # PyTorch Geometric's Data
        if getattr(source, "edge_index", None) is None:
            raise InputError(f"This {type(source).__name__} has no edge_index, so it is no graph.")
        is_directed = bool(options.get("directed"))
        source = Graph.from_edges(source.edge_index.T, source.num_nodes, directed=is_directed)
    if isinstance(source, Graph):
        return _of_kind(source, options)
    if is_dataset(source):
        if Path(source).is_file() or Path(source, "train.csv").exists():
            raise InputError(
                f"{source} is both a dataset and a path here. Write ./{source} for the path, "
                "or work in another folder for the dataset."
            )
        return _of_kind(datasets.load_dataset(source), options)
    if is_folder(source):
        return load_split(source, **options).whole
    if isinstance(source, str | os.PathLike) and not os.path.exists(os.path.expanduser(source)):
        raise InputError(f"{source} is no file, and no dataset: {', '.join(datasets.NAMES)}.")
    return read_graph(source, options)


def is_dataset(source: Any) -> bool:
    return isinstance(source, str) and source in datasets.NAMES


def is_folder(source: Any) -> bool:
    is_path = isinstance(source, str | os.PathLike) and not is_dataset(source)
    return is_path and os.path.isdir(os.path.expanduser(source))


def load_split(
    source: Any,
    test: Any = None,
    test_size: float = DEFAULT_TEST_SIZE,
    seed: int = 0,
    **options: Any,
) -> Split:
    """Read a split, or read a graph and split it.

    Parameters
    ----------
    source
        A folder with train.csv and test.csv, or anything that ``load`` takes.
    test
        The test edges, given as ``source`` is, which then holds the training edges.
    test_size, seed
        As in ``split``, for a graph that is not split yet. No outside model can have trained on a
        split that is made here, so ``evaluate`` takes none on it.
    **options
        As in ``load``.

    Returns
    -------
    Split
        Over the vertices of both parts.
    """
    if isinstance(source, Split):
        return source
    if is_folder(source):
        folder = Path(source).expanduser()
        if test is not None:
            raise InputError(f"{source} is a split folder, which has its own test edges.")
        if not (folder / "train.csv").exists() or not (folder / "test.csv").exists():
            raise InputError(f"{source} is a folder, but has no train.csv and test.csv.")
        if test_size != DEFAULT_TEST_SIZE:
            note(f"{source} is split already, so the test size is not used.")
        if (folder / "split.json").exists():
            stored = read_split(folder)
            _of_kind(stored.train, options)
            return stored
        graphs = _read_both(folder / "train.csv", folder / "test.csv", options)
        others = read_ids(folder / "vertices.csv") if (folder / "vertices.csv").exists() else None
        return join(*graphs, folder.resolve().name, options, others)
    if test is not None:
        train, held_out = _read_both(source, test, options)
        return join(train, held_out, train.name, options)
    graph = load(source, **options)
    made = split(graph, test_size, seed)
    made.given = graph.official is not None
    return made


def _of_kind(graph: Graph, options: dict[str, Any]) -> Graph:
    """Refuse to call a graph by another kind than the one that it is known to have."""
    for kind in ("directed", "bipartite"):
        if options.get(kind) and graph.kind != kind:
            raise InputError(f"{graph.name} is {graph.kind}, so leave out {kind}=True (--{kind}).")
    if options.get("at_least"):
        raise InputError(f"{graph.name} has no columns, so leave out at_least (--at-least).")
    return graph


def _read_both(train: Any, test: Any, options: dict[str, Any]) -> tuple[Graph, Graph]:
    first = load(train, **options)
    options = options | {kind: first.kind == kind for kind in ("bipartite", "directed")}
    is_file = isinstance(test, str | os.PathLike) and os.path.isfile(os.path.expanduser(test))
    return first, read_graph(test, options, first.ids) if is_file else load(test, **options)
