"""Executing chapters, and having Jupyter Book render them. Needs the ``book`` extra."""

from typing import Any

import lplib
from lplib.publish.build import build_book, pair_notebooks, render_deck, run_chapter

__all__ = ["build_book", "pair_notebooks", "render_deck", "run_chapter", "write_report"]


def __getattr__(name: str) -> Any:
    if name == "write_report":  # on first use, since rendering needs no numerical library
        return lplib.write_report
    raise AttributeError(f"module 'lplib.publish' has no attribute {name!r}")
