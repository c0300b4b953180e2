"""The manual's reference pages and its tour stay true."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import lplib

MANUAL = Path(__file__).parents[1] / "book/manual"


def documented():
    """Every function, class and method that the API page shows."""
    page = (MANUAL / "api.md").read_text(encoding="utf-8")
    entries = re.findall(r"\.\. auto(\w+):: ([\w.]+).*\n(?:   :members:(.*))?", page)
    for kind, name, members in entries:
        thing = pkgutil.resolve_name(name)
        inside = re.findall(r"\w+", members) or [x for x in dir(thing) if not x.startswith("_")]
        if kind == "module":
            yield from (getattr(thing, member) for member in getattr(thing, "__all__", inside))
        elif kind == "function" or f"{name}()" not in page:
            yield thing
        if kind == "class" and (members or f"{name}()" in page):
            yield from (getattr(thing, member) for member in inside)


@pytest.mark.parametrize(
    "thing", [x for x in documented() if callable(x)], ids=lambda x: x.__name__
)
def test_every_public_parameter_is_explained(thing):
    missing = set(inspect.signature(thing).parameters) - {"self"}
    assert not missing - set(re.findall(r"\w+", inspect.getdoc(thing)))


def test_every_public_name_is_on_the_api_page():
    page = (MANUAL / "api.md").read_text(encoding="utf-8")
    assert not [name for name in lplib.__all__ if f"lplib.{name}" not in page]


def test_the_tour_names_files_that_exist():
    page = (MANUAL / "contributing.md").read_text(encoding="utf-8")
    files = re.findall(r"(?m)^\d+\. `([\w/]+\.py)`", page)
    assert files and all(Path(lplib.__file__).parent.joinpath(file).exists() for file in files)
