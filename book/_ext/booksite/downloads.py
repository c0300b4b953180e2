"""What a reader can take from the site: notebooks, figures and assignments."""

from copy import deepcopy
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import jupytext
from nbformat.v4 import new_code_cell, new_notebook
from vl_convert import vegalite_to_svg

from booksite.pages import mark_of, outputs_of
from booksite.plain import Plain, box, fold
from booksite.slides import picture
from booksite.wheel import WHEEL, write_wheel
from lplib.publish.chapters import Notebook, settings, tagged, write_notebook

_INSTALL = """from importlib.util import find_spec

if find_spec("lplib") is None:
    %pip install --quiet "{}\""""
_BESIDE = """# To run this you need lplib. Save its wheel in this folder: the link is at the
# top of each chapter on the site, beside the link to this notebook.
"""
_AT_DEFAULTS = "<small>About the results at the default parameters</small>"


def repository_of(book: Path) -> str:
    return settings(book)["repository"]["url"].rstrip("/")


def links(page: str, notebook: Notebook, repository: str) -> dict[str, str]:
    """The links under a chapter's opening, by their text."""
    name = Path(page).name
    offered = {
        "Notebook": (f"{name}.ipynb", True),
        "Without solutions": (f"{name}-student.ipynb", _has(notebook, "solution")),
        "Figures (SVG)": (f"{name}-figures.zip", bool(_figures(notebook))),
        "lplib (wheel)": (WHEEL, True),
    }
    found = {text: f"../downloads/{file}" for text, (file, exists) in offered.items() if exists}
    # Colab opens only notebooks that are on GitHub, as the published site is.
    if (project := repository.removeprefix("https://github.com/")) != repository:
        project = project.removesuffix(".git")
        site = f"https://colab.research.google.com/github/{project}/blob/gh-pages"
        found["Open in Colab"] = f"{site}/downloads/{name}.ipynb"
        found["Source"] = f"https://github.com/{project}/blob/HEAD/{page}.py"
    return found


def write_downloads(book: Path, executed: dict[str, Notebook], plain: Plain, out: Path) -> None:
    repository, site = repository_of(book), settings(book)["html"]["baseurl"].rstrip("/")
    origin = f"lplib @ git+{repository}" if repository else site and f"{site}/downloads/{WHEEL}"
    for page, notebook in executed.items():
        name, copy = Path(page).name, standalone(notebook, page, plain, origin)
        write_notebook(copy, out / f"{name}.ipynb")
        if _has(notebook, "solution"):
            write_notebook(student(copy), out / f"{name}-student.ipynb")
        if figures := _figures(notebook):
            with ZipFile(out / f"{name}-figures.zip", "w", ZIP_DEFLATED) as archive:
                for file, drawing in figures.items():
                    archive.writestr(file, drawing)
    for source in book.glob("book/assignments/*.py"):
        blank = standalone(jupytext.read(source), "", plain, origin)
        write_notebook(blank, out / f"assignment-{source.stem}.ipynb")
    write_wheel(out)


def standalone(notebook: Notebook, page: str, plain: Plain, origin: str) -> Notebook:
    """A copy that needs nothing of the book's, below a cell that installs lplib from ``origin``."""
    cells = [new_code_cell(_INSTALL.format(origin) if origin else _BESIDE + _INSTALL.format(WHEEL))]
    for cell in deepcopy(notebook.cells):
        is_code, is_solution = cell.cell_type == "code", tagged(cell, "solution")
        cell.source = (plain.roles if is_code else plain.markdown)(cell.source, page)
        if not is_code and tagged(cell, "at-defaults"):
            cell.source = box(f"{_AT_DEFAULTS}\n\n{cell.source}", "dotted #d9861c")
        if is_solution:  # Jupyter shows the first line of folded code
            cell.source = f"# Solution\n{cell.source}" if is_code else fold("Solution", cell.source)
        folded = is_code and tagged(cell, "hide-input", "remove-input", "remove-cell", "solution")
        hidden = {"source_hidden": folded, "outputs_hidden": is_code and is_solution}
        cell.metadata = {"tags": cell.metadata.get("tags", []), "jupyter": hidden}
        if is_code:
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            _show_untrusted(cell.outputs, page, plain)
        cells.append(cell)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _show_untrusted(outputs: list[Notebook], page: str, plain: Plain) -> None:
    """Until a notebook is trusted, Jupyter hides SVG and charts, but not an image within HTML."""
    labels = {mark.get("caption"): mark.get("name") for mark in map(mark_of, outputs)}
    for output in outputs:
        if text := output.get("data", {}).get("text/markdown"):
            output.data["text/markdown"] = plain.markdown(text, page, labels.get(text))
        if chart := mark_of(output).get("chart"):
            output.data = {"image/svg+xml": vegalite_to_svg(chart | {"width": 640})}
        if "image/svg+xml" in output.get("data", {}):
            output.data["text/html"] = picture(output)


def student(notebook: Notebook) -> Notebook:
    """Without outputs or solutions, and with an empty cell after each exercise."""
    cells: list[Notebook] = []
    for is_solution, run in groupby(
        deepcopy(notebook.cells), lambda cell: tagged(cell, "solution")
    ):
        cells += [new_code_cell()] * tagged(cells[-1], "exercise") if is_solution else run
    for cell in cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return new_notebook(cells=cells, metadata=notebook.metadata)


def _has(notebook: Notebook, tag: str) -> bool:
    return any(tagged(cell, tag) for cell in notebook.cells)


def _figures(notebook: Notebook) -> dict[str, str]:
    drawn = [output for output in outputs_of(notebook) if "image/svg+xml" in output.get("data", {})]
    return {
        f"{mark_of(output).get('name') or number}.svg": output.data["image/svg+xml"]
        for number, output in enumerate(drawn, 1)
    }
