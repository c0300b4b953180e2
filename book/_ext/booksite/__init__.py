"""The book's Sphinx extension: how an executed chapter looks, and what a reader can download.

``_config.yml`` loads it. ``lplib book`` and ``lplib run`` execute the chapters, and set
``LPLIB_BOOK_SOURCES`` to the book's folder. For a chapter that is rendered alone,
``LPLIB_BOOK_ADDRESS`` says where the rest of the book is.
"""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
import pybtex.plugin
from docutils import nodes
from sphinx.transforms import SphinxTransform
from sphinx.util.logging import getLogger

from booksite.downloads import links, repository_of, write_downloads
from booksite.pages import to_page, write_vega
from booksite.plain import Plain
from booksite.slides import write_decks
from lplib.errors import InputError

BOOK = Path(os.environ.get("LPLIB_BOOK_SOURCES", "."))
REST = os.environ.get("LPLIB_BOOK_ADDRESS")
_plain = cache(Plain)


class ComputedTable(nodes.figure):
    """A cell's output under a caption, which is counted among the tables."""


class _CountTables(SphinxTransform):
    default_priority = 200  # before Sphinx collects the labels

    def apply(self, **options: Any) -> None:
        for figure in self.document.findall(nodes.figure):
            if "computed-table" in figure["classes"]:
                figure.__class__ = ComputedTable


def setup(app: Any) -> None:
    # Otherwise every citation's tooltip searches all the installed packages for its format.
    pybtex.plugin.find_plugin = cache(pybtex.plugin.find_plugin)
    app.add_enumerable_node(ComputedTable, "table")
    app.add_transform(_CountTables)
    app.connect("source-read", _read_as_page)
    app.connect("build-finished", _write_beside_pages)
    if REST:
        app.connect("missing-reference", _link_to_book)


def _read_as_page(app: Any, page: str, source: list[str]) -> None:
    if str(app.env.doc2path(page)).endswith(".ipynb"):
        notebook = nbformat.reads(source[0], 4)
        source[0] = json.dumps(to_page(notebook, links(page, notebook, repository_of(BOOK))))
        for path in [Path(app.srcdir, "_config.yml"), *Path(__file__).parent.glob("*.py")]:
            app.env.note_dependency(str(path))


def _write_beside_pages(app: Any, failure: Exception | None) -> None:
    if failure:
        return
    paths = {page: Path(app.srcdir, f"{page}.ipynb") for page in sorted(app.env.found_docs)}
    executed = {page: nbformat.read(path, 4) for page, path in paths.items() if path.exists()}
    downloads = Path(app.outdir, "downloads")
    write_vega(executed.values(), Path(app.outdir, "_static"))
    write_downloads(BOOK, executed, _plain(BOOK), downloads)
    if not REST:
        try:
            write_decks(BOOK, BOOK.glob("book/lectures/*.md"), executed.values(), downloads)
        except InputError as error:
            getLogger(__name__).warning(str(error))  # which fails the build, with no traceback


def _link_to_book(app: Any, env: Any, link: Any, shown: nodes.Element) -> nodes.reference:
    """A chapter that is rendered alone links to the whole book for whatever it lacks."""
    path, words = _plain(BOOK).find(link["reftype"], link["reftarget"], link["refdoc"])
    words = shown.astext() if link.get("refexplicit") else words
    return nodes.reference("", words, refuri=f"{REST}/{path}")
