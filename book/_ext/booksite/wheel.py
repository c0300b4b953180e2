"""The wheel that the site offers, packed from the lplib that is running. Nothing is fetched."""

import re
from importlib.metadata import distribution, version
from pathlib import Path

from wheel.wheelfile import WheelFile

from lplib.publish.chapters import LIBRARY, SOURCES

WHEEL = f"lplib-{version('lplib')}-py3-none-any.whl"
_GENERATED = re.compile(r"__pycache__|/\.|\.ipynb$")


def write_wheel(folder: Path) -> None:
    """What a build of the repository holds: the library and the book's sources."""
    book = [*SOURCES.glob("_*.yml"), *SOURCES.glob("book/**/*"), *SOURCES.glob("notebooks/*")]
    files = {path.relative_to(LIBRARY.parent): path for path in LIBRARY.rglob("*")}
    files |= {"lplib_book" / path.relative_to(SOURCES): path for path in book}
    with WheelFile(folder / WHEEL, "w") as wheel:
        for name, path in sorted(files.items()):
            if path.is_file() and not _GENERATED.search(name.as_posix()):
                wheel.writestr(name.as_posix(), path.read_bytes())
        for part in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
            wheel.writestr(f"{wheel.dist_info_path}/{part}", distribution("lplib").read_text(part))
