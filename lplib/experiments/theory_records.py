"""The theory chapters' results on real graphs, which ``recording/theory.py`` writes."""

import json

import pandas as pd

from lplib.errors import require_choice
from lplib.experiments.archive import RECORDS

FOLDER = RECORDS / "theory"
SMALL = "small"  # a generated graph: each study's rows on it are its fingerprint


def recorded(study: str) -> pd.DataFrame:
    """A study's recorded results on real graphs."""
    require_choice("study", study, sorted(path.stem for path in FOLDER.glob("*.json")))
    rows = json.loads((FOLDER / f"{study}.json").read_bytes())["rows"]
    return pd.DataFrame([row for row in rows if row["dataset"] != SMALL])
