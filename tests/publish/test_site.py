import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from booksite import wheel
from lplib.errors import InputError
from lplib.publish import build, build_book, chapters, pair_notebooks, run_chapter

jupytext = pytest.importorskip("jupytext")

CHAPTER = """\
# %% [markdown]
# # A chapter
#
# Some mathematics: $x^2$.

# %% tags=["parameters"]
k = 10
methods = ["a"]
title = "none"

# %%
print("k is", k)
"""
RICH_CELLS = """
# %% tags=["remove-input"]
import sys, warnings
warnings.warn("a stray warning")
print("a progress bar", file=sys.stderr)

# %% tags=["remove-input"]
from lplib import plots
plots.show(plots.canvas()[0], "The caption.", alt="The description.", name="fig-one")

# %% tags=["remove-input"]
import pandas as pd
plots.table(pd.DataFrame({"Share": [0.25]}), "The table's caption.", name="tab-one")
plots.table(pd.DataFrame({"Share": [0.75]}), "Another in the same cell.", name="tab-two")

# %% [markdown] tags=["solution"]
# See {numref}`fig-one` and {numref}`tab-two`.

# %% tags=["solution"]
print(6 * 7 * 101)
"""


@pytest.fixture
def book(tmp_path):
    """A book of one chapter, with the real book's settings."""
    shutil.copytree(chapters.SOURCES / "book", tmp_path / "book")
    for lecture in tmp_path.glob("book/lectures/*.md"):  # they show other chapters' figures
        lecture.unlink()
    shutil.copy(chapters.SOURCES / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: notebooks/one\n")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/one.py").write_text(CHAPTER)
    return tmp_path


@pytest.fixture
def no_sphinx(monkeypatch):
    monkeypatch.setattr(build, "write_site", lambda book, build, execute, *rest: execute())


@pytest.fixture
def executed(monkeypatch, no_sphinx):
    """The last cell of each chapter that a build asks to execute. No kernel starts."""
    calls = []

    def record(notebook, *arguments, **options):
        calls.append(notebook.cells[-1].source)
        return notebook

    monkeypatch.setattr(chapters, "execute", record)
    return calls


def edit_notebook(path, source, seconds_later=10):
    notebook = jupytext.read(path)
    notebook.cells[-1].source = source
    chapters.write_notebook(notebook, path)
    os.utime(path, (0, path.with_suffix(".py").stat().st_mtime + seconds_later))


def test_a_page_has_numbered_figures_folded_solutions_and_no_warnings(book):
    from bs4 import BeautifulSoup

    (book / "notebooks/one.py").write_text(CHAPTER + RICH_CELLS)
    site_folder = build_book(book).parent
    page = BeautifulSoup((site_folder / "notebooks/one.html").read_bytes(), "html.parser")
    assert page.select_one("figure img")["alt"] == "The description."
    assert page.text.count("The caption.") == 1
    assert "Figure 1" in page.select_one("figcaption").text
    assert "Table 1 The table's" in page.select_one("#tab-one > :first-child").text.replace(
        "’", "'"
    )
    assert "0.75" in page.select_one("#tab-two table").text
    assert "See Figure 1 and Table 2." in page.text
    assert "4242" in page.select_one("details.solution:not([open])").text
    assert "stray warning" not in page.text and "progress bar" not in page.text
    (mathjax,) = page.select("script[src*=mathjax]")
    assert (site_folder / "notebooks" / mathjax["src"].partition("?")[0]).exists()

    def holders(text):
        files = (path for path in site_folder.rglob("*.*") if path.is_file())
        return {path.name for path in files if text in path.read_bytes()}

    assignments = {f"assignment-{name}.ipynb" for name in ("ties", "audit", "newcomers")}
    assert holders(b"Write your answer") == assignments
    assert not holders(b"def fit_kinds")  # from an assignment's solution
    assert holders(b"6 * 7 * 101") == {"one.ipynb"}
    assert (site_folder / "downloads/one-student.ipynb").exists()

    cells = jupytext.read(site_folder / "downloads/one.ipynb").cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert shown[1]["text/html"].startswith('<img src="data:')  # an untrusted SVG would be hidden
    assert shown[2]["text/markdown"] == "**Figure 1.** The caption."
    assert cells[-1].metadata.jupyter == {"source_hidden": True, "outputs_hidden": True}
    assert cells[-2].source.startswith("<details>") and "Figure 1 and Table 2" in cells[-2].source


def test_a_failing_cell_fails_every_build(book):
    (book / "notebooks/one.py").write_text(CHAPTER + "1 / 0\n")
    for _ in range(2):
        with pytest.raises(InputError, match="(?s)A cell of one failed.*ZeroDivisionError"):
            build_book(book)


def test_broken_markup_fails_every_build(book):
    (book / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")
    # Sphinx notices this mistake only while reading a page, which it then caches.
    (book / "book/page.md").write_text("# A page\n\nSee {nowhere}`this`.\n")
    for _ in range(2):
        with pytest.raises(InputError, match="nowhere"):
            build_book(book)


def test_a_lecture_that_names_no_figure_of_the_book_fails_the_build(book):
    (book / "_toc.yml").write_text("format: jb-book\nroot: book/bibliography\n")
    (book / "book/lectures/mine.md").write_text("# A slide\n\n![A caption](fig-nowhere)\n")
    with pytest.raises(InputError, match="mine.md: no executed chapter has .* 'fig-nowhere'"):
        build_book(book)


def test_a_folder_without_the_books_extension_is_refused_before_any_work(book):
    (book / "notebooks/one.py").write_text(CHAPTER + "1 / 0\n")
    shutil.rmtree(book / "book/_ext")
    with pytest.raises(InputError, match="lplib book NEW"):
        build_book(book)


def test_a_rebuild_executes_only_after_a_change(book, executed, monkeypatch, tmp_path):
    library = tmp_path / "library"
    (library / "experiments/data/records").mkdir(parents=True)
    monkeypatch.setattr(build, "LIBRARY", library)
    monkeypatch.setattr(build, "distributions", list)
    changes = [
        lambda: None,
        lambda: (book / "notebooks/one.py").write_text(CHAPTER + "lplib.experiments\n"),
        lambda: (library / "metrics.py").write_text("k = 1"),
        lambda: (library / "experiments/data/records/sbm.json").write_text("0.26"),
        lambda: (library / "experiments/data/records/sbm.json").write_text("0.19"),
        lambda: monkeypatch.setattr("lplib.graphs.datasets.is_available", lambda name: False),
    ]
    for count, change in enumerate(changes, 1):
        change()
        build_book(book)
        build_book(book)
        assert len(executed) == count


@pytest.mark.parametrize(("seconds_later", "built"), [(10, "mine"), (-10, 'print("k is", k)')])
def test_a_readers_edits_survive_and_the_newer_file_is_built(book, executed, seconds_later, built):
    pair_notebooks(book)
    edit_notebook(book / "notebooks/one.ipynb", "mine", seconds_later)
    before = {path: path.read_bytes() for path in (book / "notebooks").iterdir()}
    build_book(book)
    assert {path: path.read_bytes() for path in (book / "notebooks").iterdir()} == before
    assert executed == [built]


def test_an_untouched_notebook_follows_its_source(book):
    pair_notebooks(book)
    (book / "notebooks/one.py").write_text(CHAPTER + "changed\n")
    pair_notebooks(book)
    assert jupytext.read(book / "notebooks/one.ipynb").cells[-1].source.endswith("changed")


def test_parameters_reach_the_run_and_never_a_source(book, capsys):
    pair_notebooks(book)
    before = {path: path.read_bytes() for path in (book / "notebooks").iterdir()}
    page = run_chapter("one", {"k": "25"}, book)
    assert "one: A chapter\nrendering\n" in capsys.readouterr().err
    assert "k is 25" in page.read_text(encoding="utf-8")
    notebook = json.loads((page.parents[2] / "one.ipynb").read_bytes())
    assert notebook["cells"][-1]["outputs"][0]["text"] == ["k is 25\n"]
    assert {path: path.read_bytes() for path in (book / "notebooks").iterdir()} == before


def test_a_rerun_says_so_drops_the_default_remarks_and_links_to_the_book(book):
    from bs4 import BeautifulSoup

    remarks = """
# %% [markdown] tags=["at-defaults"]
# The lists are poor.

# %% [markdown]
# See {doc}`two`, {prf:ref}`thm-two` and {term}`AUC`.
"""
    (book / "notebooks/one.py").write_text(CHAPTER + remarks)
    (book / "notebooks/two.md").write_text("# Second\n:::{prf:theorem}\n:label: thm-two\n:::\n")
    with (book / "_toc.yml").open("a") as contents:
        contents.write("parts: [{numbered: 1, chapters: [{file: notebooks/two}]}]")
    path = run_chapter("one", {"k": "25", "title": "none"}, book)
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    assert "with k = 25." in " ".join(page.select_one("h1 + .rerun").text.split())
    assert "poor" not in page.text + (path.parents[2] / "one.ipynb").read_text(encoding="utf-8")
    links = {a.text: (path.parent / a["href"]).resolve() for a in page.select("article p > a")}
    assert links == {
        "Second": book / "_build/html/notebooks/two.html",
        "Theorem 1.1": book / "_build/html/notebooks/two.html#thm-two",
        "AUC": path.parents[1] / "book/glossary.html#term-AUC",
    }


def test_giving_a_parameter_its_default_is_no_rerun(book, executed, monkeypatch):
    monkeypatch.setattr(shutil, "copy", lambda *paths: None)  # nothing was rendered
    (book / "notebooks/one.py").write_text(CHAPTER + '# %% tags=["at-defaults"]\nkept\n')
    run_chapter("one", {"k": "10", "methods": "a"}, book)
    assert executed == ["kept"]


def test_the_sites_wheel_installs_holds_no_solutions_and_can_pack_itself(tmp_path):
    wheel.write_wheel(tmp_path)
    install = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", "there"]
    subprocess.run([sys.executable, "-m", *install, wheel.WHEEL], cwd=tmp_path, check=True)
    there = tmp_path / "there"
    assert not any(b"def fit_kinds" in path.read_bytes() for path in there.rglob("*.py"))
    assert not list(there.rglob("exam.md"))
    setup = jupytext.read(there / "lplib_book/book/assignments/ties.py").cells[1].source
    found = [sys.executable, "-c", f"{setup}\nprint(check.__file__)"]
    assert there in Path(subprocess.check_output(found, cwd=there, text=True).strip()).parents
    again = "import booksite.wheel as w; w.write_wheel(w.SOURCES.parent); print(w.SOURCES)"
    own = os.environ | {"PYTHONPATH": str(there / "lplib_book/book/_ext")}
    printed = subprocess.check_output([sys.executable, "-c", again], cwd=there, env=own, text=True)
    assert (there / "lplib_book").samefile(printed.strip())
    first, second = (ZipFile(folder / wheel.WHEEL).namelist() for folder in (tmp_path, there))
    assert first == second and "lplib_book/notebooks/auc.py" in first
    assert wheel.WHEEL in (chapters.SOURCES / "book/manual/book.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("k", "25", 25),
        ("k", "degree", "degree"),
        ("title", "007", "007"),
        ("methods", "netmf", ["netmf"]),
        ("methods", "netmf, karateclub/netmf", ["netmf", "karateclub/netmf"]),
        ("methods", "['netmf', 'l3']", ["netmf", "l3"]),
    ],
)
def test_text_is_read_as_the_default_suggests(name, text, value):
    notebook = jupytext.reads(CHAPTER, "py:percent")
    assert chapters.resolve_parameters(notebook, {name: text}) == {name: value}


@pytest.mark.parametrize("text", ["ten", "2.5", "10,20", "true", ""])
def test_a_whole_number_takes_nothing_else(text):
    notebook = jupytext.reads(CHAPTER, "py:percent")
    with pytest.raises(InputError, match="k must be a whole number"):
        chapters.resolve_parameters(notebook, {"k": text})


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has only TCP")
def test_a_kernel_takes_no_port_that_another_could():
    source = "import ipykernel; ipykernel.get_connection_info(unpack=True)['transport']"
    executed = chapters.execute(jupytext.reads(f"# %%\n{source}", "py:percent"), "one", {})
    assert executed.cells[0].outputs[0].data["text/plain"] == "'ipc'"


def test_misspelt_parameters_and_chapters_are_errors(book):
    with pytest.raises(InputError, match="Unknown parameter 'kk'.*k, methods, title"):
        run_chapter("one", {"kk": 5}, book)
    with pytest.raises(InputError, match="Unknown chapter 'two'.*one"):
        run_chapter("two", {}, book)


def test_a_new_folder_gets_the_sources_and_a_used_one_is_refused(book, executed, monkeypatch):
    monkeypatch.setattr(build, "SOURCES", book)
    build_book(book / "new")
    assert (book / "new/notebooks/one.py").read_text() == CHAPTER
    with pytest.raises(InputError, match="holds no book"):
        build_book(book / "notebooks")


def test_a_missing_extra_is_named_with_its_command(book, monkeypatch):
    monkeypatch.setattr("lplib.errors.find_spec", lambda module: None)
    with pytest.raises(InputError, match=r"pip install .*\[book\]"):
        build_book(book)
