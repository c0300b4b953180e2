"""MyST to the Markdown that Jupyter and Colab understand, with the site's numbers."""

import json
import posixpath
import re
from collections import Counter
from itertools import count
from pathlib import Path

import yaml
from pybtex.database import parse_file
from pybtex.richtext import Text

_ROLE = re.compile(r"\{\{?(doc|ref|numref|eq|term|prf:ref|cite(?::\w+)?)\}\}?`([^`]+)`")
# The fence, the kind, the title, the options and the body.
_DIRECTIVE = re.compile(
    r"^(:{3,}|`{3,})\{(?:prf:)?([\w-]+)\} *(.*)\n((?::[\w-]+:.*\n)*)((?:.*\n)*?)\1 *$", re.M
)
_EQUATION_LABEL = r"\$\$ \((\S+)\)"
# Each alternative matches a kind and a label.
_NUMBERED = re.compile(
    r'"(?=(fig|tab)-)([\w-]+)"|(\$\$) \((\S+)\)|\{(math)\}\n:label: (\S+)'
    r"|(?<=[:`])\{(?:prf:(?!proof|ref)|(?=table|figure))(\w+)\}"
    r".*(?:(?:\n:\w.*)*?\n:(?:label|name): (\S+))?"
)
_FORMATS = {"fig": "Figure {}", "tab": "Table {}", "$$": "({})", "math": "({})"}


def box(text: str, line: str = "solid #3b86c0") -> str:
    """Markdown beside a rule, in the little HTML that any Jupyter lets through."""
    style = f"border-left: 3px {line}; padding-left: 1em"
    return f'<div class="box" style="{style}">\n\n{text.strip()}\n\n</div>\n'


def fold(title: str, text: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{text.strip()}\n\n</details>\n"


def _text_of(book: Path, page: str) -> str:
    """A page's source. Labels that a chapter computes are known only once it has been built."""
    path = next((path for path in book.glob(f"{page}.*") if path.suffix in (".md", ".py")), None)
    text, built = path.read_text("utf-8") if path else "", book / f"_build/executed/{page}.ipynb"
    if re.search('f"(fig|tab)-', text) and built.exists():
        return "\n".join(
            json.dumps([output.get("metadata") for output in cell["outputs"]])
            if "outputs" in cell
            else "".join(cell["source"])
            for cell in json.loads(built.read_bytes())["cells"]
        )
    return re.sub(r"(?m)^# ?", "", text) if text.startswith(("# ---", "# %%")) else text


class Plain:
    """Knows the book's titles, labels and citations, with no help from Sphinx.

    With ``paired``, a reference to another chapter is a link to its notebook.
    """

    def __init__(self, book: Path, paired: bool = False) -> None:
        self.paired = paired
        self.titles: dict[str, str] = {}
        self.labels: dict[str, tuple[str, str]] = {}
        self._counts = Counter[tuple[str, str]]()
        contents, chapters = yaml.safe_load((book / "_toc.yml").read_bytes()), count(1)
        for part in [{"chapters": [{"file": contents["root"]}]}, *contents.get("parts", [])]:
            for page in (row["file"] for row in part["chapters"]):
                number = f"{next(chapters)}." if part.get("numbered") else ""
                self._index(page, _text_of(book, page), number)
        self.citations = {}
        for key, entry in parse_file(book / "book/references.bib").entries.items():
            names = [" ".join(person.last_names) for person in entry.persons.get("author", [])]
            authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
            self.citations[key] = str(Text.from_latex(authors)), entry.fields.get("year", "")

    def _index(self, page: str, text: str, chapter: str) -> None:
        self.titles[page] = [*re.findall(r"(?m)^# (.+)", text), page][0]
        for groups in _NUMBERED.findall(text):
            kind, label, *_ = *filter(None, groups), ""
            form = _FORMATS.get(kind, kind.title() + " {}")
            self._counts[chapter, form] += 1  # the pages that have no number share one count
            self.labels[label] = page, form.format(f"{chapter}{self._counts[chapter, form]}")
        for label, heading in re.findall(r"(?m)^\((\S+)\)=\s+#* *(.*)", text):
            self.labels[label] = page, heading

    def find(self, role: str, target: str, page: str) -> tuple[str, str]:
        """The path within the site of what a reference on ``page`` means, and the words for it."""
        if role == "doc":
            other = posixpath.normpath(posixpath.join(posixpath.dirname(page), target)).lstrip("/")
            return f"{other}.html", self.titles.get(other, target)
        if role == "term":
            return "book/glossary.html", target
        home, name = self.labels.get(target, (page, target))
        return f"{home}.html#{'equation-' * (role == 'eq')}{target}", name

    def name(self, label: str) -> str:
        return self.labels.get(label, ("", label))[1]

    def roles(self, text: str, page: str) -> str:
        """Cross-references and citations as words. In an f-string their braces are doubled."""
        return _ROLE.sub(lambda found: self._words(found[1], found[2], page), text)

    def markdown(self, text: str, page: str, label: str | None = None) -> str:
        """A directive becomes a box with a bold heading. A caption has a ``label`` to number it."""
        text = f"**{self.name(label)}.** {text}" if label in self.labels else text
        text = re.sub(_EQUATION_LABEL, lambda found: self._tag(found[1]) + "\n$$", text)
        text = re.sub(r"(?m)^\(\S+\)=\n", "", text)
        return self.roles(self._directives(text), page)

    def _directives(self, text: str) -> str:
        def replace(found: re.Match[str]) -> str:
            _, kind, title, options, body = found.groups()
            label = "".join(re.findall(r":(?:label|name): (\S+)", options))
            if kind == "math":
                return f"$$\n{body.strip()}{self._tag(label) if label else ''}\n$$\n"
            body, heading = self._directives(body), self.name(label) if label else kind.title()
            if kind == "dropdown" or "dropdown" in options:
                return fold(title or heading, body)
            if kind in ("table", "grid"):
                return f"**{heading}.** {title}\n\n" * (kind == "table") + body
            if kind not in ("admonition", "grid-item-card"):
                title = f"{heading} ({title})." if title else f"{heading}."
            return box(f"**{title}**\n\n{body}")

        return _DIRECTIVE.sub(replace, text)

    def _tag(self, label: str) -> str:
        return rf"\tag{{{self.name(label).strip('()')}}}"

    def _words(self, role: str, target: str, page: str) -> str:
        if role.startswith("cite"):
            cited = [self.citations.get(key.strip(), (key, "")) for key in target.split(",")]
            if role == "cite:t":
                return ", ".join(f"{authors} ({year})" for authors, year in cited)
            return "(" + "; ".join(f"{authors}, {year}" for authors, year in cited) + ")"
        explicit = re.fullmatch(r"(?s)(.+?)\s*<(.+)>", target)
        path, words = self.find(role, explicit[2] if explicit else target, page)
        words = explicit[1] if explicit else words
        if self.paired and role in ("doc", "ref") and path.startswith("notebooks/"):
            return f"[{words}]({Path(path).stem}.ipynb)"
        return f"“{words}”" if role in ("doc", "ref") and not explicit else words
