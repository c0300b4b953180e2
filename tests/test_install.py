"""lplib works outside its checkout, installed from a wheel or from a git URL.

The new environments borrow this one's packages, so nothing is downloaded. Another test therefore
checks that whatever lplib imports is declared.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from booksite import downloads, plain
from lplib.publish import chapters

nbformat = pytest.importorskip("nbformat")
ROOT = Path(__file__).parents[1]
# pip reads NO_BUILD_ISOLATION=0 as "do not isolate".
PIP = {"NO_INDEX": "1", "NO_DEPS": "1", "IGNORE_INSTALLED": "1", "NO_BUILD_ISOLATION": "0"}
ENVIRONMENT = os.environ | {f"PIP_{name}": value for name, value in PIP.items()}
ENVIRONMENT.pop("PYTHONPATH", None)  # which could put the checkout before the installed lplib


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def new_environment(folder):
    """Its folder of programs and its folder of packages, which has no lplib."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"]), Path(paths["purelib"])


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files of the checkout as they stand, in a git repository of their own."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    copy = tmp_path_factory.mktemp("repository")
    for name in ("lplib", "book", "notebooks"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "_config.yml", "_toc.yml", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *author, *words, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=repository)
    programs, packages = new_environment(folder / "environment")
    run(programs / "python", "-m", "pip", "install", *folder.glob("*.whl"), cwd=folder)
    return programs, packages


def installed_files(packages):
    files = [*packages.glob("lplib/**/*.*"), *packages.glob("lplib_book/**/*.*")]
    return {
        file.relative_to(packages): file.read_bytes() for file in files if file.suffix != ".pyc"
    }


def test_a_standalone_notebook_installs_from_git_just_what_the_wheel_holds(
    repository, from_wheel, tmp_path
):
    programs, packages = new_environment(tmp_path / "environment")
    cell = nbformat.v4.new_code_cell("import lplib\nprint(lplib.__file__)")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    origin = f"lplib @ git+{repository.as_uri()}"
    notebook = downloads.standalone(notebook, "", plain.Plain(ROOT), origin)
    chapters.write_notebook(notebook, tmp_path / "in.ipynb")
    run(
        programs / "python",
        "-m",
        "papermill",
        "in.ipynb",
        "out.ipynb",
        "-l",
        "python",
        cwd=tmp_path,
    )
    printed = nbformat.read(tmp_path / "out.ipynb", 4).cells[-1].outputs[0].text
    assert Path(printed.strip()).samefile(packages / "lplib/__init__.py")
    assert installed_files(packages) == installed_files(from_wheel[1])


def test_an_installed_lplib_evaluates_reports_and_builds_a_book(from_wheel, tmp_path):
    programs, packages = from_wheel
    table = run(programs / "lplib", "evaluate", "sbm", "--method", "adamic_adar", cwd=tmp_path)
    assert 0.25 < float(re.search(r"vcmpr +10 +(\S+)", table)[1]) < 0.28
    run(programs / "lplib", "report", "sbm", "--out", "report.html", cwd=tmp_path)
    assert "served worst" in (tmp_path / "report.html").read_text(encoding="utf-8")

    # `make book` builds all of these sources. One page is enough to show that they are found.
    sources = [*ROOT.glob("notebooks/*.py"), *ROOT.glob("book/**/*.md")]
    (packages / "lplib_book/book/bibliography.md").write_text("# One page\n")
    (packages / "lplib_book/_toc.yml").write_text("format: jb-book\nroot: book/bibliography\n")
    for lecture in packages.glob("lplib_book/book/lectures/*.md"):
        lecture.write_text("# A deck that shows no chapter's figure\n")
    run(programs / "lplib", "book", "mine", cwd=tmp_path)
    assert (tmp_path / "mine/_build/html/downloads/lecture-1-slides.html").exists()
    shutil.copy(ROOT / "_toc.yml", packages / "lplib_book")
    assert (tmp_path / "mine/_build/html/book/bibliography.html").exists()
    assert all((tmp_path / "mine" / path.relative_to(ROOT)).exists() for path in sources)


def test_whatever_lplib_imports_is_declared():
    def names(requirements):
        return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras, providers = project["optional-dependencies"], packages_distributions()
    core = names(project["dependencies"] + extras["graphsage"] + extras["cluster"])
    book = core | names(extras["book"])
    # These come with Numba, the kernel, papermill and Jupyter Book.
    brought = {"llvmlite", "IPython", "nbclient", "nbformat", "yaml", "markdown_it", "pybtex"}
    brought |= {"mdit_py_plugins", "pygments", "sphinx_external_toc", "traitlets"}
    brought |= {"docutils", "myst_nb", "sphinx"}
    brought |= {"jupyterlab", "jupyter_server", "tornado"}  # only `make lab` imports these
    for path in [*ROOT.glob("lplib/**/*.py"), *ROOT.glob("book/_ext/**/*.py")]:
        declared = book if {"publish", "_ext"} & set(path.parts) else core
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name).partition(".")[0]
                if module not in {"lplib", "booksite", *brought, *sys.stdlib_module_names}:
                    assert names(providers[module]) & declared, f"{path} imports {module}"
