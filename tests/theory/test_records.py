"""The theory's records are those of today's code and settings."""

import json
from pathlib import Path
from runpy import run_path

import pandas as pd
import pytest

from lplib.experiments import theory_records
from lplib.experiments.theory_records import FOLDER, SMALL

SCRIPT = run_path(str(Path(__file__).parents[2] / "recording" / "theory.py"))
NAMES, STUDIES = SCRIPT["NAMES"], SCRIPT["STUDIES"]


@pytest.mark.parametrize("study", NAMES)
def test_a_record_is_not_stale(study):
    record = json.loads((FOLDER / f"{study}.json").read_bytes())
    assert record["settings"] == STUDIES[NAMES[study]]
    kept = pd.DataFrame([row for row in record["rows"] if row["dataset"] == SMALL])
    fresh = SCRIPT["compute"](study, SMALL).drop(columns="seconds", errors="ignore")
    # Another processor's rounding may swap two close scores, which moves a mean over the small
    # graph's few vertices by up to 0.017. The other columns move far less.
    for column in fresh:
        slack = 0.04 if column in ("vcmpr", "low", "high", "micro_f1") else 0.005
        pd.testing.assert_series_equal(
            fresh[column], kept[column], check_dtype=False, rtol=0.005, atol=slack
        )


def test_the_five_graphs_are_recorded_as_exact_at_the_ranks_in_the_talk():
    wrong = theory_records.recorded("exact").set_index(["dataset", "rank"]).wrong
    talk = {"cora": 16, "citeseer": 16, "ca-hepph": 32, "pubmed": 48, "blogcatalog": 128}
    assert wrong[list(talk.items())].tolist() == [0] * 5
