"""Building the whole book, or one chapter with other parameters. Both write under ``_build``."""

import hashlib
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from lplib.errors import InputError, require_choice
from lplib.files import PathLike
from lplib.parallel import run_tasks
from lplib.publish import chapters
from lplib.publish.chapters import LIBRARY, SOURCES, Notebook, digest
from lplib.publish.site import write_site

_BANNER = """:::{{admonition}} This page is a re-run
:class: rerun
It was computed with {changed}. The book's remarks on the results at the default parameters are
left out, since they may not hold here.{advice}
:::
"""


def build_book(directory: PathLike = ".") -> Path:
    """Build the book in ``directory`` and return its first page.

    A new or empty directory first gets a copy of the book's sources. A chapter is executed
    again only if it, or something that its outputs depend on, has changed.

    Parameters
    ----------
    directory
        The book's folder.
    """
    chapters.require_book_extra()
    from sphinx_external_toc.parsing import parse_toc_yaml

    root = Path(directory).expanduser().resolve()
    if not (root / "_toc.yml").exists():
        _copy_sources(root)
    pair_notebooks(root)
    pages = [page for page in parse_toc_yaml(root / "_toc.yml") if (root / f"{page}.py").exists()]
    surroundings = _surroundings()
    records = _hashes(LIBRARY.glob("experiments/data/records/**/*"))

    def up_to_date(page: str) -> Notebook:
        notebook = chapters.read_chapter(root / f"{page}.py")
        reads_records = any("experiments" in cell.source for cell in notebook.cells)
        key = digest(chapters.content(notebook), surroundings, records * reads_records)
        return _execute_if_changed(notebook, root / "_build" / "executed" / f"{page}.ipynb", key)

    def execute() -> dict[str, Notebook]:
        return dict(zip(pages, run_tasks(up_to_date, pages, "chapters"), strict=True))

    write_site(root, root / "_build", execute)
    return root / "_build" / "html" / "index.html"


def run_chapter(
    chapter: PathLike, parameters: Mapping[str, Any] | None = None, directory: PathLike = "."
) -> Path:
    """Execute one chapter, given by name or path, and return its page under ``_build/runs``.

    The executed notebook lies in the run's folder. Each set of parameters has its own folder.

    Parameters
    ----------
    chapter
        A chapter's name, or the path of a notebook.
    parameters
        Values for the variables of its ``parameters`` cell.
    directory
        The book's folder, under which the run goes.
    """
    chapters.require_book_extra()
    root = Path(directory).expanduser().resolve()
    book = root if (root / "_toc.yml").exists() else SOURCES
    source = Path(chapter)
    if source.suffix not in (".py", ".ipynb") or not source.is_file():
        names = sorted(path.stem for path in (book / "notebooks").glob("*.py"))
        require_choice("chapter", str(chapter), names)
        source = book / "notebooks" / f"{chapter}.py"
    notebook = chapters.read_chapter(source)
    values = chapters.resolve_parameters(notebook, parameters or {})
    rest, advice = _rest_of_book(book, root)
    if values:
        notebook.cells = [c for c in notebook.cells if not chapters.tagged(c, "at-defaults")]
        _add_banner(notebook, values, advice)
    words = "-".join(re.findall(r"\w+", f"{source.stem} {values}"))[:60]
    run = root / "_build" / "runs" / (f"{words}-{digest(values)[:6]}" if values else words)
    page = f"notebooks/{source.stem}"
    write_site(book, run, lambda: {page: chapters.execute(notebook, source.stem, values)}, rest)
    shutil.copy(run / "html" / "downloads" / f"{source.stem}.ipynb", run)
    return run / "html" / f"{page}.html"


def render_deck(source: PathLike, directory: PathLike = ".") -> Path:
    """Render one lecture's Markdown under ``_build/slides``, and return the deck.

    Parameters
    ----------
    source
        The lecture's file.
    directory
        The book's folder. Figures and tables come from its last build.
    """
    chapters.require_book_extra()
    root = Path(directory).expanduser().resolve()
    if not (root / "_build" / "executed").exists():
        raise InputError(f"No book has been built in {root}. Run lplib book there first.")
    script, out = root / "book" / "_ext" / "deck.py", root / "_build" / "slides"
    done = subprocess.run([sys.executable, script, root, source, out], capture_output=True)
    if done.returncode:
        raise InputError(done.stderr.decode(errors="replace").strip())
    return out / f"{Path(source).stem}-slides.html"


def pair_notebooks(directory: PathLike = ".") -> None:
    """Give each chapter its ``.ipynb``. One that a reader has edited or run is left alone.

    Parameters
    ----------
    directory
        The book's folder.
    """
    for source in Path(directory, "notebooks").glob("*.py"):
        chapters.pair(source)


def _rest_of_book(book: Path, root: Path) -> tuple[str, str]:
    """Where a run's links lead, with advice if nothing is there yet.

    That is the book that is built in ``root``, or else the published one.
    """
    folder = "." if book == root else "my-book"
    built = Path("../../../../..", folder, "_build", "html").as_posix()
    if (root / folder / "_build" / "html").exists():
        return built, ""
    if published := chapters.settings(book)["html"]["baseurl"].rstrip("/"):
        return published, ""
    command = f"lplib book {folder}".removesuffix(" .")
    return built, f" Links to other chapters work once `{command}` has built them."


def _add_banner(notebook: Notebook, values: Mapping[str, Any], advice: str) -> None:
    changed = ", ".join(f"`` {parameter} = {value!r} ``" for parameter, value in values.items())
    banner = _BANNER.format(changed=changed, advice=advice)
    first = next(cell for cell in notebook.cells if cell.cell_type == "markdown")
    title = re.match(r"(?:\(.+\)=\s+)?(?:# .*)?", first.source)[0]  # type: ignore[index]
    first.source = f"{title}\n\n{banner}\n{first.source.removeprefix(title)}"


def _copy_sources(root: Path) -> None:
    if root.exists() and (root.is_file() or any(root.iterdir())):
        raise InputError(
            f"{root} holds no book, and is not empty. Name a new folder: lplib book my-book"
        )
    generated = shutil.ignore_patterns("*.ipynb", ".*", "__pycache__")
    for folder in ("book", "notebooks"):
        shutil.copytree(SOURCES / folder, root / folder, ignore=generated)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(SOURCES / name, root)


def _surroundings() -> str:
    """A digest of the library, the installed packages and the datasets at hand."""
    from lplib.graphs import datasets

    irrelevant = {"__pycache__", "records", "publish", "cli.py"}
    files = LIBRARY.rglob("*")
    return digest(
        _hashes(path for path in files if irrelevant.isdisjoint(path.relative_to(LIBRARY).parts)),
        sorted({f"{package.name} {package.version}" for package in distributions()}),
        [name for name in datasets.NAMES if datasets.is_available(name)],
    )


def _hashes(paths: Iterable[Path]) -> list[str]:
    files = sorted(path for path in paths if path.is_file())
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]


def _execute_if_changed(notebook: Notebook, kept: Path, key: str) -> Notebook:
    import nbformat

    if kept.exists() and (old := nbformat.read(kept, 4)).metadata.get("lplib_key") == key:
        return old
    start = time.perf_counter()
    executed = chapters.execute(notebook, kept.stem, {}, in_book=True)
    executed.metadata["lplib_key"] = key
    chapters.write_notebook(executed, kept)
    print(f"executed {kept.stem} in {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return executed
