"""Finding, reading and executing a chapter. Nothing here writes to a chapter's source."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lplib.errors import InputError, note, require_choice, require_extra
from lplib.files import atomic_write

Notebook = Any  # nbformat's NotebookNode, which comes with the book extra

LIBRARY = Path(__file__).parents[1]
# A wheel carries the book beside the library; in a checkout it is the checkout.
_PACKED = LIBRARY.with_name("lplib_book")
SOURCES = LIBRARY.parent if (LIBRARY.parent / "_toc.yml").exists() else _PACKED

_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("NUMBA", "OMP", "OPENBLAS", "MKL")}


def require_book_extra() -> None:
    require_extra("book", "ipykernel", "jupyter_book", "jupytext", "papermill")


def settings(book: Path) -> dict[str, Any]:
    import yaml

    return yaml.safe_load((book / "_config.yml").read_bytes())


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


def tagged(cell: Notebook, *tags: str) -> bool:
    return any(tag in cell.metadata.get("tags", []) for tag in tags)


def content(notebook: Notebook) -> str:
    """A digest of what an author writes in a notebook, leaving out what running it adds."""
    return digest(*((c.cell_type, c.source, c.metadata.get("tags", [])) for c in notebook.cells))


def read_chapter(source: Path) -> Notebook:
    """A chapter from its ``.py``, or from the paired ``.ipynb`` if that was edited since."""
    import jupytext

    notebook, paired = jupytext.read(source), source.with_suffix(".ipynb")
    if paired == source or not paired.exists():
        return notebook
    copy = jupytext.read(paired)
    if content(copy) in (content(notebook), copy.metadata.get("lplib_generated")):
        return notebook
    newer, older = sorted([source, paired], key=lambda path: -path.stat().st_mtime_ns)
    note(f"{newer.name} and {older.name} differ. Using {newer.name}, and changing neither.")
    return copy if newer == paired else notebook


def pair(source: Path) -> None:
    """Write a chapter's ``.ipynb`` if it is missing, or is stale and exactly as it was written."""
    import jupytext

    notebook, paired = jupytext.read(source), source.with_suffix(".ipynb")
    if paired.exists():
        copy = jupytext.read(paired)
        has_run = any(cell.get("outputs") for cell in copy.cells)
        edited = content(copy) != copy.metadata.get("lplib_generated")
        if has_run or edited or content(copy) == content(notebook):
            return
    notebook.metadata["lplib_generated"] = content(notebook)
    write_notebook(notebook, paired)


def write_notebook(notebook: Notebook, path: Path) -> None:
    import nbformat

    with atomic_write(path) as draft:
        nbformat.write(notebook, draft)


def resolve_parameters(notebook: Notebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """Check names against the ``parameters`` cell, and read text as the default's type suggests.

    A value that equals its default is left out.
    """
    defaults = {}
    for cell in notebook.cells:
        if given and tagged(cell, "parameters"):
            for line in ast.parse(cell.source).body:
                if isinstance(line, ast.Assign):
                    defaults[ast.unparse(line.targets[0])] = line.value
    if given and not defaults:
        raise InputError("This chapter takes no parameters.")
    for name in given:
        require_choice("parameter", name, defaults)
    values = {name: _read_value(name, value, defaults[name]) for name, value in given.items()}
    return {name: v for name, v in values.items() if v != _literal(ast.unparse(defaults[name]))}


def _read_value(name: str, value: Any, default: ast.expr) -> Any:
    kind = type(getattr(default, "value", None))
    if not isinstance(value, str) or kind is str:
        return value
    if isinstance(default, ast.List | ast.Tuple):
        return [_literal(item.strip()) for item in value.strip("[]").split(",") if item.strip()]
    read = _literal(value)
    if kind in (int, float) and type(read) not in (int, kind) and (name, read) != ("k", "degree"):
        raise InputError(f"{name} must be a {'whole ' * (kind is int)}number, not {value!r}.")
    return read


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text.title() if text in ("true", "false", "none") else text)
    except (ValueError, SyntaxError):
        return text


def execute(
    notebook: Notebook, name: str, parameters: Mapping[str, Any], in_book: bool = False
) -> Notebook:
    """Run a copy of a chapter through papermill, in the current folder, and return it.

    ``in_book`` runs it silently on one thread, which makes lock-free training repeat exactly.
    Otherwise each section is named on stderr as it starts.
    """
    import papermill
    from nbclient.exceptions import DeadKernelError
    from traitlets.config import Config

    def announce(cell: Notebook, cell_index: int) -> None:
        if cell.cell_type == "markdown" and not in_book:
            for heading in re.findall(r"(?m)^##? (.+)", cell.source):
                print(f"{name}: {heading}", file=sys.stderr)

    threads = _ONE_THREAD if in_book else {} if sys.stderr.isatty() else {"TQDM_DISABLE": "1"}
    setup = f"--IPKernelApp.exec_lines=__import__('os').environ.update({threads})"
    arguments = ["--InteractiveShell.colors=nocolor", "--HistoryManager.enabled=False"]
    arguments += ["--log-level=CRITICAL", setup]
    try:
        with TemporaryDirectory() as folder:
            return papermill.execute_notebook(
                notebook,
                None,
                dict(parameters),
                kernel_name="python3",
                language="python",
                progress_bar=False,
                on_cell_start=announce,
                stderr_file=None if in_book else sys.stderr,
                extra_arguments=arguments,
                config=Config({"KernelManager": _sockets_in(folder)}),
            )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("InputError", "LimitError"):
            raise InputError(f"{name}: {error.evalue}") from None
        raise InputError("\n".join([f"A cell of {name} failed.", *error.traceback])) from None
    except DeadKernelError:
        raise InputError(f"Python died while running {name}, perhaps out of memory.") from None


def _sockets_in(folder: str) -> dict[str, str]:
    """Talk to a kernel through files, since kernels that start together race for TCP ports."""
    usable = sys.platform != "win32" and len(folder) < 90  # a socket's path must be short
    return {"transport": "ipc", "ip": f"{folder}/kernel"} if usable else {}
