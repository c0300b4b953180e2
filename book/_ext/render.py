"""Jupyter Book's command, which lplib starts early so that it loads while chapters are executed.

A line on stdin says that the sources are ready. With none, a chapter has failed.
"""

import gc
import sys

from lplib.cli import start_quickly

if __name__ == "__main__":
    start_quickly()
    gc.set_threshold(100_000)  # Sphinx keeps nearly all that it makes

    import jupyter_book.sphinx  # noqa: F401
    import myst_nb.sphinx_ext  # noqa: F401
    from jupyter_book.cli.main import main

    import booksite  # noqa: F401

    if sys.stdin.readline():
        main()
