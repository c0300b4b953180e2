"""What is made from the chapters for readers and teachers."""

import re
import shutil
import subprocess
import sys

import pytest

from booksite import downloads
from booksite.plain import Plain
from lplib.publish.chapters import SOURCES, tagged, write_notebook

jupytext = pytest.importorskip("jupytext")
CHAPTERS = sorted(SOURCES.glob("notebooks/*.py"))
ASSIGNMENTS = SOURCES / "book/assignments"


@pytest.fixture(scope="module")
def plain():
    return Plain(SOURCES)


@pytest.fixture(scope="module")
def standalone(plain):
    return {
        path: downloads.standalone(jupytext.read(path), f"notebooks/{path.stem}", plain, "")
        for path in [*CHAPTERS, *ASSIGNMENTS.glob("*.py")]
    }


def test_student_notebooks_hold_every_cell_but_the_solutions(standalone):
    for path, notebook in standalone.items():
        kept = [cell.source for cell in downloads.student(notebook).cells if cell.source]
        assert kept == [cell.source for cell in notebook.cells if not tagged(cell, "solution")]
        # A solution that lacks its tag would be among these.
        after = re.split(r"(?m)^# ## Exercises\n", path.read_text(encoding="utf-8"))[1:]
        exercises = re.split(r"# %%.*\n# (?:\(.*\)=\n# )?## Further reading", "".join(after))[0]
        for marker in re.findall(r"(?m)^# %%.*", exercises):
            assert re.search('"(exercise|solution)"', marker), f"{path.name}: {marker}"


def test_student_notebooks_use_no_name_that_only_a_solution_defines(standalone, tmp_path):
    for number, (path, notebook) in enumerate(standalone.items()):
        write_notebook(downloads.student(notebook), tmp_path / f"{path.stem}{number}.ipynb")
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821"]
    done = subprocess.run(
        [*command, "--target-version", "py311"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()


def test_standalone_notebooks_have_no_myst_left(standalone):
    for path, notebook in standalone.items():
        for cell in notebook.cells:
            myst = r"(?m)(?<![`=] )(?<!`)\{[a-z:]+\}\}?`|^ *:::|^ *```\{|^:\w+:|\$\$ \("
            left = re.search(myst, cell.source)
            assert not left, f"{path.name}: {cell.source}"


def test_every_chapter_can_be_taught_from(standalone):
    not_lessons = ("index", "ten_minutes", "paper_results")
    for path in (path for path in CHAPTERS if path.stem not in not_lessons):
        cells = standalone[path].cells
        text = "\n".join(cell.source for cell in cells)
        for words in ("You will learn", "You need", "It runs in", "## Takeaways"):
            assert words in text, f"{path.name} lacks {words!r}"
        for tag, least in {"exercise": 3, "solution": 3}.items():
            assert sum(tagged(cell, tag) for cell in cells) >= least, f"{path.name}: {tag}"


def test_references_become_words_with_the_numbers_of_the_site(tmp_path):
    shutil.copytree(SOURCES / "book", tmp_path / "book")
    parts = "[{numbered: 1, chapters: [{file: one}, {file: two}]}]"
    (tmp_path / "_toc.yml").write_text(f"root: index\nparts: {parts}")
    (tmp_path / "one.py").write_text('# %%\n# # First\nshow("fig-a")\nshow(name="fig-b")')
    lemmas = """:::{prf:lemma} Unlabelled
:::
::::{prf:lemma} A title
:label: lem-two
:::{note}
By {cite:t}`menand2024`, {numref}`fig-b` and {doc}`one`.
:::
::::"""
    (tmp_path / "two.md").write_text(lemmas)
    words = re.sub("<.*>", "", Plain(tmp_path).markdown(lemmas, "two"))
    assert [line for line in words.split("\n") if line][1:] == [
        "**Lemma 2.2 (A title).**",
        "**Note.**",
        "By Menand and Seshadhri (2024), Figure 1.2 and “First”.",
    ]


def test_the_repositorys_url_turns_on_colab_and_the_source(standalone):
    notebook = standalone[SOURCES / "notebooks/auc.py"]
    local = downloads.links("notebooks/auc", notebook, "")
    assert all(address.startswith("../downloads/") for address in local.values())
    assert downloads.links("notebooks/auc", notebook, "https://github.com/o/n.git") == local | {
        "Open in Colab": "https://colab.research.google.com/github/o/n/blob/gh-pages/downloads/auc.ipynb",
        "Source": "https://github.com/o/n/blob/HEAD/notebooks/auc.py",
    }
