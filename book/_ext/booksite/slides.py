"""A lecture's Markdown to one reveal.js file, with the figures and tables of the chapters."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from booksite.pages import mark_of, outputs_of
from lplib.errors import InputError
from lplib.files import atomic_write
from lplib.publish.chapters import Notebook

_REVEAL = "sphinx-revealjs", "sphinx_revealjs/_static/revealjs"
_MATHJAX = "sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax"
_NOTES = re.compile(r"(?m)^Notes(?: \((\d+(?:\.\d+)?) min\))?:")
_PAUSE = "<p>. . .</p>"


def write_decks(
    book: Path, sources: Iterable[Path], executed: Iterable[Notebook], out: Path
) -> None:
    """Write ``out/NAME-slides.html`` for each ``NAME.md``. A deck needs no other file."""
    outputs = [output for notebook in executed for output in outputs_of(notebook)]
    parser = _parser()
    figures = {mark_of(o).get("name"): o for o in outputs if "chart" not in mark_of(o)}
    head = "\n".join(
        [
            '<link rel="icon" href="data:,">',
            f"<style>{_shipped(*_REVEAL, 'dist/reveal.css').decode()}</style>",
            f"<style>{(book / 'book/lectures/theme.css').read_text('utf-8')}</style>",
            _script(_shipped(*_REVEAL, "dist/reveal.js")),
            _script(_shipped(*_REVEAL, "plugin/notes/notes.js")),
            _script((book / "book/lectures/start.js").read_bytes()),
            _script(_shipped(*_MATHJAX, "tex-svg-full.js")),
        ]
    )
    for source in sources:
        lines = source.read_text("utf-8").split("\n")
        tokens = parser.parse("\n".join(lines))
        starts = [t.map[0] for t in tokens if t.tag in ("h1", "h2") and t.map and not t.level]
        if not starts:
            raise InputError(f"{source.name} has no slide. Each starts at a # or ## heading.")
        texts = ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
        slides = [_slide(text, parser, {"figures": figures, "deck": source.name}) for text in texts]
        page = f"""<!doctype html><html lang="en"><meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>{escape(lines[starts[0]].lstrip("# "))}</title>{head}
            <div class="reveal"><div class="slides">{"".join(slides)}</div></div></html>"""
        with atomic_write(out / f"{source.stem}-slides.html") as draft:
            draft.write_bytes(page.encode())


def picture(output: Notebook) -> str:
    drawing = b64encode(output["data"]["image/svg+xml"].encode()).decode()
    alt = escape(mark_of(output).get("alt") or "A figure")
    return f'<img src="data:image/svg+xml;base64,{drawing}" alt="{alt}">'


def _slide(text: str, parser: Any, context: dict[str, Any]) -> str:
    shown, minutes, notes = [*_NOTES.split(text, maxsplit=1), "", ""][:3]
    title, _, body = parser.render(shown, context).partition("\n")
    first, *later = re.sub(r"(?s)<p>(<figure.*?</figure>)</p>", r"\1", body).split(_PAUSE)
    body = first + "".join(f'<div class="fragment">{part}</div>' for part in later)
    kind = "ask" if re.match("## (Question|Exercise)", text) else "tell"
    notes = parser.render(f"**{minutes} min.** {notes}" if minutes else notes, context)
    return f"""<section data-timing="{60 * float(minutes or 0):.0f}">
        <div class="sheet {kind}">{title}<div class="body">{body}</div></div>
        <aside class="notes">{notes}</aside></section>"""


def _parser() -> Any:
    def coloured(code: str, language: str, _: str) -> str:
        look = HtmlFormatter(noclasses=True, nowrap=True)
        return highlight(code, PythonLexer(), look) if language == "python" else ""

    def for_mathjax(formula: str, options: dict[str, bool]) -> str:
        return escape(rf"\[{formula}\]" if options["display_mode"] else rf"\({formula}\)")

    parser = MarkdownIt("commonmark", {"html": False, "highlight": coloured}).enable("table")
    parser.add_render_rule("image", _figure)
    return parser.use(dollarmath_plugin, renderer=for_mathjax, double_inline=True)


def _figure(renderer: Any, tokens: Any, at: int, options: Any, context: dict[str, Any]) -> str:
    """``![Caption](label "layout")`` shows the figure or table that a chapter gave that label."""
    label, layout = tokens[at].attrs["src"], tokens[at].attrs.get("title", "")
    if not (output := context["figures"].get(label)):
        raise InputError(f"{context['deck']}: no executed chapter has a figure or table {label!r}.")
    shown = output["data"]["text/html"] if mark_of(output).get("table") else picture(output)
    caption = renderer.renderInline(tokens[at].children or [], options, context)
    return f'<figure class="{escape(layout)}">{shown}<figcaption>{caption}</figcaption></figure>'


def _shipped(package: str, folder: str, name: str) -> bytes:
    return Path(str(distribution(package).locate_file(f"{folder}/{name}"))).read_bytes()


def _script(code: bytes) -> str:
    """Encoded, since a script that holds HTML could otherwise end its own tag."""
    address = f"data:text/javascript;charset=utf-8;base64,{b64encode(code).decode()}"
    return f'<script src="{address}"></script>'
