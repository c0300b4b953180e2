"""From the prose and the executed chapters to a folder of HTML, through Jupyter Book.

How the pages look, and what can be downloaded, is up to the book's extension in ``book/_ext``.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from lplib.errors import InputError
from lplib.publish.chapters import Notebook


def write_site(book: Path, build: Path, executed: dict[str, Notebook], rest: str = "") -> None:
    """Render into ``build/html``. One chapter needs the address of the ``rest`` of the book."""
    prose = [book / "_config.yml", book / "_toc.yml", *(book / "book").rglob("*.*")]
    files = {path.relative_to(book): path.read_bytes() for path in prose if path.is_file()}
    for page, notebook in executed.items():
        files[Path(f"{page}.ipynb")] = json.dumps(notebook, sort_keys=True).encode()
    if rest:
        kept = [{"file": "book/glossary"}, {"file": "book/bibliography"}]
        contents = {"format": "jb-book", "root": next(iter(executed)), "chapters": kept}
        files[Path("_toc.yml")] = json.dumps(contents).encode()
    _stage(files, build / "source")
    pages = _render(book, build, rest)
    shutil.rmtree(build / "html", ignore_errors=True)
    pages.rename(build / "html")


def _stage(files: dict[Path, bytes], source: Path) -> None:
    """Make ``source`` hold just these files. Sphinx reads again only those that we write."""
    for path in source.rglob("*"):
        if path.is_file() and files.get(path.relative_to(source)) != path.read_bytes():
            path.unlink()
    for name, data in files.items():
        if not (path := source / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


def _render(book: Path, build: Path, rest: str) -> Path:
    """Write every page afresh, so that every link is checked, and return their folder."""
    source, cache = build / "source", build / "sphinx"
    # Sphinx warns only once about a page that it has read, so only a clean run's cache is kept.
    if not (cache / "clean").exists():
        shutil.rmtree(cache, ignore_errors=True)
    (cache / "clean").unlink(missing_ok=True)
    shutil.rmtree(cache / "_build" / "html", ignore_errors=True)
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    command += [str(source), "--path-output", str(cache), "--quiet"]
    command += [] if rest else ["--warningiserror", "--keep-going"]
    variables = os.environ | {"LPLIB_BOOK_SOURCES": str(book), "LPLIB_BOOK_ADDRESS": rest}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, errors="replace")
    if done.returncode:
        problems = done.stderr.partition("Traceback")[0].strip() or done.stderr
        problems = re.sub(r"\x1b\[[\d;]*m", "", problems).replace(f"{source}{os.sep}", "")
        raise InputError(f"The pages did not render cleanly.\n{problems}")
    (cache / "clean").touch()
    return cache / "_build" / "html"
