"""A fingerprint's slack allows for any processor's rounding, and still shows a real change."""

import numpy as np
import pytest

import lplib
from lplib.experiments import fingerprints
from lplib.experiments.archive import RECORDS, read_record


def is_current(name):
    record = read_record(RECORDS / "sbm" / f"{name}.seed0.json")
    return fingerprints.is_current(record, fingerprints.fingerprint(name))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("deepwalk", {"rate": 0.0165}),
        ("netmf", {"dim": 64}),
        ("hpe", {"rate": 0.0275}),
        ("hoprec", {"rounds": 2}),
        ("graphsage_pool", {"steps": 20}),
        ("reranker", {"shortlist": 64}),
        ("propagation", {"visits": 1}),
    ],
)
def test_a_change_that_no_default_shows_outdates_the_records(monkeypatch, name, change):
    assert is_current(name)
    changed = lplib.method(name, **change)
    monkeypatch.setattr(fingerprints, "fit", lambda name, train: lplib.fit(changed(train), train))
    assert not is_current(name)


def test_the_shipped_records_had_todays_imitation(monkeypatch):
    # The teacher's order is what needs propagation's wide slack. A fixed teacher needs none.
    def teach(teacher):
        count = teacher.vertex_count
        lists = (np.arange(count)[:, None] + np.arange(1, 17)) % count
        return lists.astype(np.int32), np.tile(np.float32(0.5 ** np.arange(1, 17)), (count, 1))

    monkeypatch.setattr("lplib.predictors.challenge.propagation.teach", teach)
    found = fingerprints.fingerprint("propagation")["check"]
    advice = "Record propagation again, and update this."
    expected = [0.5827, 0.5108, 0.2257, 0.3513, 0.5603, 0.6868]
    assert found == pytest.approx(expected, abs=0.001), advice
