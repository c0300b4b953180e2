"""Turning an executed chapter into the notebook that Jupyter Book renders."""

import json
from collections.abc import Iterable
from copy import deepcopy
from html import escape
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from vl_convert import javascript_bundle

from lplib.publish.chapters import Notebook, tagged

# Consecutive cells with one of these tags are wrapped together.
_WRAPPERS = {
    "exercise": ('<div class="exercise">', "</div>"),
    "solution": ('<details class="solution"><summary>Solution</summary>', "</details>"),
}


def to_page(notebook: Notebook, links: dict[str, str]) -> Notebook:
    """Drop progress bars and warnings, number the outputs, fold the solutions, and add links."""
    cells = []
    for tag, run in groupby(deepcopy(notebook.cells), _wrapper_of):
        around = [new_markdown_cell(html) for html in _WRAPPERS.get(tag, ())]
        cells += [*around[:1], *chain(*map(_tidy, run)), *around[1:]]
    anchors = [f'<a href="{escape(address)}">{text}</a>' for text, address in links.items()]
    bar = f'<nav class="downloads" aria-label="Downloads">{" ".join(anchors)}</nav>'
    has_overview = ":class: overview" in cells[0].source
    cells.insert(1 if has_overview else len(cells), new_markdown_cell(bar))
    for number, cell in enumerate(cells):
        cell.id = str(number)  # a random id would make an unchanged page look new
    language = {"name": "python", "pygments_lexer": "ipython3"}
    return new_notebook(cells=cells, metadata={"language_info": language})


def write_vega(executed: Iterable[Notebook], folder: Path) -> None:
    """Write the script that draws the interactive figures, if there are any."""
    if any("chart" in mark_of(output) for notebook in executed for output in outputs_of(notebook)):
        # The function keeps the bundle's names from clashing with the theme's.
        bundle = f"(() => {{{javascript_bundle()}\n}})()"  # type: ignore[call-arg]
        (folder / "vega.js").write_bytes(bundle.encode())


def outputs_of(notebook: Notebook) -> list[Notebook]:
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


def mark_of(output: Notebook) -> dict[str, Any]:
    """The caption, alt text and name that ``plots`` gave an output. A chart adds its spec."""
    mark = output.get("metadata", {}).get("lplib")
    return mark if isinstance(mark, dict) else {}


def _wrapper_of(cell: Notebook) -> str:
    return next((tag for tag in _WRAPPERS if tagged(cell, tag)), "")


def _tidy(cell: Notebook) -> list[Notebook]:
    """MyST-NB captions whole cells, so each captioned output moves to a cell of its own."""
    cell.metadata = {"tags": cell.metadata.get("tags", [])}
    if cell.cell_type != "code" or tagged(cell, "remove-cell", "remove-output"):
        return [cell]
    cells, outputs, cell.outputs = [cell], cell.outputs, []
    for output in outputs:
        mark = mark_of(output)
        if output.get("name") == "stderr" or output.get("metadata", {}).get("lplib") == "caption":
            continue
        if "chart" in mark:  # Altair's own HTML would fetch its scripts from another site
            spec = escape(json.dumps(mark["chart"] | {"description": mark["alt"]}))
            output.data = {"text/html": f'<div class="chart" data-spec="{spec}"></div>'}
        if mark.get("caption") or len(cells) > 1:
            metadata = {"tags": ["remove-input"], "mystnb": _captioned(mark)}
            cells.append(new_code_cell(cell.source, metadata=metadata))
        cells[-1].outputs.append(output)
    return cells


def _captioned(mark: dict[str, Any]) -> dict[str, Any]:
    figure = {key: mark[key] for key in ("caption", "name") if mark.get(key)}
    if mark.get("table"):
        figure |= {"classes": "computed-table", "caption_before": True}
    return {"figure": figure, "image": {"alt": mark.get("alt", "")}}
