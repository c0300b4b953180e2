"""What ``lplib slides`` runs: one lecture, with the figures of the book's last build."""

import sys
from pathlib import Path

import nbformat

from booksite.slides import write_decks
from lplib.errors import InputError

if __name__ == "__main__":
    book, source, out = map(Path, sys.argv[1:])
    executed = [nbformat.read(path, 4) for path in book.glob("_build/executed/**/*.ipynb")]
    try:
        write_decks(book, [source], executed, out)
    except (InputError, OSError) as error:
        sys.exit(str(error))
