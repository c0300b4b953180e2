"""From the prose and the executed chapters to a folder of HTML, through Jupyter Book.

How the pages look, and what can be downloaded, is up to the book's extension in ``book/_ext``.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from lplib.errors import InputError
from lplib.publish.chapters import Notebook

Executed = dict[str, Notebook]


def write_site(book: Path, build: Path, execute: Callable[[], Executed], rest: str = "") -> None:
    """Render into ``build/html`` the prose, and the chapters that ``execute`` returns by page.

    One chapter needs the address of the ``rest`` of the book.
    """
    script, source, cache = book / "book/_ext/render.py", build / "source", build / "sphinx"
    if not script.exists():
        raise InputError(
            f"{book} has no book/_ext, which lays out the pages. Run `lplib book NEW` for a new "
            "copy of the book, and move your own chapters into it."
        )
    command = [sys.executable, str(script), "build", str(source), f"--path-output={cache}", "-q"]
    command += [] if rest else ["--warningiserror", "--keep-going"]
    variables = os.environ | {"LPLIB_BOOK_SOURCES": str(book), "LPLIB_BOOK_ADDRESS": rest}
    with Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, env=variables) as sphinx:
        _stage(_sources(book, execute(), rest), source)
        _clear(cache)
        print("rendering", file=sys.stderr)
        errors = sphinx.communicate(b"\n")[1].decode(errors="replace")
    if sphinx.returncode:
        problems = errors.partition("Traceback")[0].strip() or errors
        problems = re.sub(r"\x1b\[[\d;]*m", "", problems).replace(f"{source}{os.sep}", "")
        raise InputError(f"The pages did not render cleanly.\n{problems}")
    (cache / "clean").touch()
    shutil.rmtree(build / "html", ignore_errors=True)
    (cache / "_build" / "html").rename(build / "html")


def _sources(book: Path, executed: Executed, rest: str) -> dict[Path, bytes]:
    prose = [book / "_config.yml", book / "_toc.yml", *(book / "book").rglob("*.*")]
    files = {path.relative_to(book): path.read_bytes() for path in prose if path.is_file()}
    for page, notebook in executed.items():
        files[Path(f"{page}.ipynb")] = json.dumps(notebook, sort_keys=True).encode()
    if rest:
        kept = [{"file": "book/glossary"}, {"file": "book/bibliography"}]
        contents = {"format": "jb-book", "root": next(iter(executed)), "chapters": kept}
        files[Path("_toc.yml")] = json.dumps(contents).encode()
    return files


def _stage(files: dict[Path, bytes], source: Path) -> None:
    """Make ``source`` hold just these files. Sphinx reads again only those that we write."""
    for path in source.rglob("*"):
        if path.is_file() and files.get(path.relative_to(source)) != path.read_bytes():
            path.unlink()
    for name, data in files.items():
        if not (path := source / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


def _clear(cache: Path) -> None:
    """Have every page written afresh, so that every link is checked.

    Sphinx warns only once about a page that it has read, so only a clean run's reading is kept.
    """
    was_clean = (cache / "clean").exists()
    shutil.rmtree(cache / "_build" / "html" if was_clean else cache, ignore_errors=True)
    (cache / "clean").unlink(missing_ok=True)
