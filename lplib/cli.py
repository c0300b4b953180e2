"""The ``lplib`` command. Results go to stdout; progress, notes and errors go to stderr.

Each command imports what it needs, so that ``lplib --help`` is instant.
"""

import inspect
import json
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, get_origin

import typer
from typer import Argument, Option

import lplib
from lplib.errors import InputError, note, require_choice
from lplib.files import SPLIT_FILES, atomic_write, check_output

app = typer.Typer(
    help="Measure link prediction.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Source = Annotated[
    str, Argument(metavar="GRAPH", help="A dataset's name, a file, or a folder that split wrote.")
]
Seed = Annotated[int, Option(min=0, help="Fixes the split and the fit.")]
Format = Annotated[str, Option(metavar="table|csv|json|latex|markdown")]
TestSize = Annotated[float, Option(help="The share of the edges to hold out.")]
Methods = Annotated[list[str] | None, Option("--method", metavar="NAME", help="May be repeated.")]
Score = Annotated[
    str | None,
    Option(metavar="hadamard|dot|cosine", help="How vectors are scored. --embedding needs it."),
]
Out = Annotated[Path | None, Option(metavar="FILE", help="Write here instead of to stdout.")]


def _graph_options(
    bipartite: Annotated[
        bool | None, Option(help="Whether each column has its own ids, as users and items do.")
    ] = None,
    directed: Annotated[bool, Option("--directed", help="Keep the edges' directions.")] = False,
    at_least: Annotated[
        tuple[str, float] | None,
        Option(metavar="COLUMN VALUE", help="Keep the rows whose column reaches the value."),
    ] = None,
    separator: Annotated[str | None, Option(help="Between cells: any text, tab or space.")] = None,
    header: Annotated[bool | None, Option(help="Whether a row names the columns.")] = None,
    columns: Annotated[
        tuple[str, str] | None, Option(metavar="A B", help="The ends, by name or position from 1.")
    ] = None,
    time: Annotated[str | None, Option(metavar="COLUMN", help="Times, to split by.")] = None,
    no_time: Annotated[bool, Option("--no-time", help="Ignore times; split at random.")] = False,
    time_format: Annotated[str | None, Option(help="Such as %d/%m/%Y.")] = None,
    comments: Annotated[str | None, Option(help="What starts a comment. [default: #%]")] = None,
    literal: Annotated[bool, Option("--literal", help="Accept ids that look damaged.")] = False,
    part: Annotated[str | None, Option(help="The sheet, matrix or array to read.")] = None,
) -> None:
    """What kind of graph GRAPH is, and how to read it."""


def _measuring_options(
    test: Annotated[
        str | None, Option(metavar="FILE", help="Test edges; GRAPH is then for training.")
    ] = None,
    methods: Methods = None,
    embeddings: Annotated[
        list[str] | None,
        Option("--embedding", metavar="FILE", help="Your vectors or top-k lists; may be repeated."),
    ] = None,
    score: Score = None,
    k: Annotated[
        list[str] | None,
        Option("-k", metavar="K", help='A number or "degree"; may be repeated. [default: 10]'),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option("--metric", metavar="NAME", help="Such as recall or mrr; may be repeated."),
    ] = None,
    protocol: Annotated[
        str, Option(metavar="exact|published", help="Ours, or that of the paper's code.")
    ] = "exact",
    scope: Annotated[
        str, Option(metavar="test|all", help="Look for the test edges, or for all.")
    ] = "test",
    sample: Annotated[int | None, Option(metavar="N", help="Rank only N random vertices.")] = None,
    test_size: TestSize = 0.2,
    seed: Seed = 0,
    seeds: Annotated[int, Option(metavar="N", help="Repeat the split and the fit.")] = 1,
    ids: Annotated[str | None, Option(metavar="FILE", help="The ids of a .npy's rows.")] = None,
    context: Annotated[str | None, Option(metavar="FILE", help="The second vectors.")] = None,
    context_ids: Annotated[str | None, Option(metavar="FILE", help="Their ids.")] = None,
    from_all: Annotated[
        bool, Option("--from-all", help="The lists were chosen from all vertices.")
    ] = False,
) -> None:
    """What to measure, and how."""


def _reads(*groups: Callable[..., None]) -> Callable[[Any], Any]:
    """Give a command the options of ``groups``, which it receives in its ``**reading``."""

    def extend(command: Any) -> Any:
        own = list(inspect.signature(command).parameters.values())[:-1]
        shared = [one for group in groups for one in inspect.signature(group).parameters.values()]
        command.__signature__ = inspect.Signature(own + shared)
        return command

    return extend


@app.command()
@_reads(_graph_options)
def stats(graph: Source, format: Format = "table", seed: Seed = 0, **reading: Any) -> None:
    """Vertices, edges, degrees, triangles and clustering."""
    import pandas as pd

    _check_output(format)
    found = lplib.graphs.statistics(lplib.load(graph, **reading))
    if format == "json":
        print(json.dumps(found, indent=1))
    elif format == "table":
        values = [f"{x:,}" if isinstance(x, int) else f"{x:.4g}" for x in found.values()]
        _emit(pd.DataFrame({"statistic": list(found), "value": values}), format)
    else:
        _emit(pd.DataFrame([found]), format)


@app.command()
@_reads(_graph_options)
def split(
    graph: Source,
    out: Annotated[Path, Option(metavar="DIR")],
    test_size: TestSize = 0.2,
    seed: Seed = 0,
    validation_size: Annotated[float, Option(help="The share to set aside for tuning.")] = 0,
    official: Annotated[bool, Option(help="Keep a benchmark's own split.")] = True,
    validation: Annotated[bool, Option(help="Train on its validation edges too.")] = True,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace another split.")] = False,
    **reading: Any,
) -> None:
    """Write train.csv, test.csv and vertices.csv, to train a model elsewhere."""
    from lplib.graphs.split_files import write_split

    for name in SPLIT_FILES:
        check_output(out / name, [graph])
    rules = {"validation_size": validation_size, "official": official, "validation": validation}
    made = lplib.split(lplib.load(graph, **reading), test_size, seed, **rules)
    write_split(made, out, overwrite)
    note(f"wrote {made.train.edge_count:,} train and {made.test.edge_count:,} test edges to {out}.")


@app.command()
@_reads(_graph_options)
def embed(
    graph: Source,
    method: Annotated[str, Option(metavar="NAME")],
    out: Annotated[Path, Option(metavar="FILE", help="word2vec text, or .npz.")],
    dim: Annotated[int | None, Option(help="Dimensions. [default: 128]")] = None,
    seed: Seed = 0,
    **reading: Any,
) -> None:
    """Fit an embedding and write its vectors. Of a split, only the training edges are used."""
    from lplib.predictors.outside.embedding_files import check_embedding_name, write_embedding

    check_output(out, [graph])
    chosen = lplib.method(method, **{} if dim is None else {"dim": dim})
    gives = inspect.signature(chosen, eval_str=True).return_annotation
    if issubclass(get_origin(gives) or gives, lplib.Scorer):
        raise InputError(f"{method} has no vectors to write. `lplib predict` lists its top pairs.")
    train = _training_graph(graph, reading)
    check_embedding_name(out, train, ["weights"] if gives is lplib.Embedding else [])
    write_embedding(lplib.fit(chosen, train, seed), train, out)


@app.command()
@_reads(_measuring_options, _graph_options)
def evaluate(graph: Source, format: Format = "table", out: Out = None, **options: Any) -> None:
    """VCMPR@k, VCNDCG@k, AUC and Hits@k, with 95% intervals."""
    from lplib.evaluation.inputs import evaluate_files

    _check_output(format, out, _input_files(graph, options))
    result = evaluate_files(graph, **options)
    parts = [] if format in ("latex", "markdown") else [lplib.export(result.summary(), format)]
    parts += [] if format in ("csv", "json") else [result.table(format)]
    _emit("\n".join(parts), format, out)


@app.command()
@_reads(_measuring_options, _graph_options)
def report(
    graph: Source,
    out: Annotated[Path, Option(metavar="FILE")] = Path("report.html"),
    **options: Any,
) -> None:
    """One HTML file: which method to use, how far to trust it, and why it misses.

    Without --method, it compares a few baselines and the reranker, leaving out any that would be
    slow on this graph.
    """
    check_output(out, _input_files(graph, options))
    lplib.write_report(graph, out, **options)
    print(out)


@app.command()
@_reads(_graph_options)
def predict(
    graph: Source,
    method: Annotated[str | None, Option(metavar="NAME")] = None,
    score: Score = None,
    vertex: Annotated[list[str] | None, Option(metavar="ID", help="[default: all]")] = None,
    k: Annotated[int, Option("-k", help="How many for each vertex.")] = 10,
    top: Annotated[int | None, Option(metavar="N", help="One list, of the N best pairs.")] = None,
    seed: Seed = 0,
    format: Format = "csv",
    out: Out = None,
    **reading: Any,
) -> None:
    """Each vertex's top k new neighbours. Of a split, only the training edges are used."""
    from lplib.evaluation.predicting import DEFAULT_METHOD
    from lplib.predictors.memory import remember

    _check_output(format, out, [graph])
    train, chosen = _training_graph(graph, reading), method or DEFAULT_METHOD
    lists = lplib.predict(train, chosen, k, vertices=vertex, top=top, score=score, seed=seed)
    text = _emit(lists, format, out)
    if vertex is None and top is None and format == "csv":  # such lists can be measured later
        remember(sha256(text).digest(), train, out and out.expanduser())


@app.command()
def reproduce(
    datasets: Annotated[list[str] | None, Argument(help="[default: the paper's]")] = None,
    methods: Methods = None,
    seed: Annotated[list[int] | None, Option(help="May be repeated. [default: 0, 1, 2]")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where records go.")] = Path("lplib-results"),
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Of a dask cluster.")] = None,
    sample: Annotated[
        int | None, Option(metavar="N", help="On large graphs, embeddings rank only N vertices.")
    ] = None,
    format: Format = "table",
) -> None:
    """Run and record the paper's experiments. Run it again to resume."""
    _check_output(format)
    cells = lplib.experiments.reproduce(datasets, methods, seed, out, scheduler, sample)
    _emit(cells, format)
    note(f"the records are in {out}.")
    if failed := cells.status.str.startswith("failed").sum():
        raise InputError(f"{failed} of {len(cells)} cells failed. The others are recorded.")


@app.command()
def book(directory: Annotated[Path, Argument(metavar="[DIR]")] = Path()) -> None:
    """Build the book in DIR. A new folder first gets a copy of the book's sources."""
    print(lplib.publish.build_book(directory))


@app.command()
def slides(source: Annotated[Path, Argument(metavar="LECTURE.md")]) -> None:
    """Render one lecture under _build/slides, with the figures of the book that is built here."""
    print(lplib.publish.render_deck(source))


@app.command(context_settings={"ignore_unknown_options": True})
def run(
    chapter: Annotated[str, Argument(metavar="CHAPTER", help="A chapter's name, or its file.")],
    words: Annotated[list[str] | None, Argument(metavar="[-p NAME VALUE]...")] = None,
) -> None:
    """Execute one chapter with other parameters, and render it under _build/runs."""
    words = words or []
    if len(words) % 3 or set(words[::3]) - {"-p"}:
        raise InputError("Give each parameter as -p NAME VALUE.")
    print(lplib.publish.run_chapter(chapter, dict(zip(words[1::3], words[2::3], strict=True))))


def _input_files(graph: str, options: dict[str, Any]) -> list[str | None]:
    others = [options[name] for name in ("test", "ids", "context", "context_ids")]
    return [graph, *others, *(options["embeddings"] or [])]


def _training_graph(source: str, reading: dict[str, Any]) -> Any:
    """What a model may learn from: never the test edges of a split that it can be measured on."""
    from lplib.graphs.loading import is_folder, load_split

    if is_folder(source):
        return load_split(source, **reading).train
    graph = lplib.load(source, **reading)
    if graph.official is None:
        return graph
    note(f"{source} has an official split, so its test edges are left out.")
    return lplib.split(graph).train


def _check_output(format: str, out: Path | None = None, inputs: Any = ()) -> None:
    from lplib.evaluation.tables import FORMATS

    require_choice("format", format, FORMATS)
    if out is not None:
        check_output(out, inputs)


def _emit(table: Any, format: str, out: Path | None = None) -> bytes:
    text = (table if isinstance(table, str) else lplib.export(table, format)).encode()
    if out is None:
        typer.echo(text, nl=False)
    else:
        with atomic_write(out) as draft:
            draft.write_bytes(text)
    return text


def start_quickly() -> None:
    """With JupyterLab installed, jsonschema would spend two seconds on grammars we never use."""
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]


def main() -> None:
    start_quickly()
    try:
        app()
    except (InputError, OSError, MemoryError) as error:
        sys.exit(f"error: {str(error) or 'out of memory'}")
