import json
import os
import pkgutil
import shutil
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import lplib
from lplib.errors import LimitError
from lplib.experiments import cells, fingerprints, published, recorded, reproduce, results
from lplib.experiments.archive import RECORDS, read_record
from lplib.predictors import METHODS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("records")
    assert reproduce(["sbm"], ["jaccard"], [0], out).status.tolist() == ["done"]
    return out


@pytest.mark.parametrize(("protocol", "scope"), [("exact", "test"), ("published", "all")])
def test_a_record_equals_a_live_evaluation(folder, protocol, scope):
    options = {"k": [20, "degree"], "protocol": protocol, "scope": scope}
    kept = results("sbm", folder=folder, **options)
    live = lplib.evaluate(lplib.split(lplib.load("sbm")), "jaccard", **options)
    assert "and 0 computed" in kept.provenance
    summary, curves = live.summary(), live.curves()
    if scope == "all":  # where only the vertex metrics are recorded
        summary = summary[summary.metric.str.startswith("vc")]
        curves = curves[curves.curve.str.startswith("vc")]
    pd.testing.assert_frame_equal(kept.summary().drop(columns="seed"), summary, atol=1e-4)
    pd.testing.assert_frame_equal(kept.curves(), curves, atol=1e-3)


def test_the_narrow_intervals_of_an_earlier_record_are_widened(folder):
    path, right = folder / "sbm" / "jaccard.seed0.json", recorded(folder=folder)
    record = read_record(path)
    del record["measurement"]
    path.write_text(json.dumps(record))
    earlier, factors = recorded(folder=folder), np.where(right.metric.str[:2] == "vc", 1.42, 1)
    assert earlier.value.equals(right.value)
    np.testing.assert_allclose(earlier.value - earlier.low, factors * (right.value - right.low))


def test_what_was_not_recorded_is_computed_live(folder):
    mixed = results("sbm", ["degree", "jaccard"], folder=folder)
    assert "1 were recorded" in mixed.provenance
    assert mixed.summary().method.unique().tolist() == ["degree", "jaccard"]
    other = results("sbm", "jaccard", k=25, seed=7, folder=folder)
    assert "0 were recorded" in other.provenance
    assert other.summary().iloc[0][["k", "split"]].tolist() == [25, "random 20% test, seed 7"]


@pytest.mark.parametrize("request_", [{"seed": 7}, {"k": 25}, {"dataset": "ogbl-ddi"}])
def test_an_unrecorded_karateclub_model_is_named_as_such(request_):
    with pytest.raises(lplib.errors.InputError, match="karateclub/boostne has no results"):
        results(**{"dataset": "sbm", "methods": "karateclub/boostne"} | request_)


def test_a_run_resumes_and_redoes_a_changed_method(folder):
    assert reproduce(["sbm"], ["jaccard"], [0], folder).status.tolist() == ["kept"]
    path = folder / "sbm" / "jaccard.seed0.json"
    record = read_record(path)
    path.write_text(json.dumps(record | {"check": [x + 0.01 for x in record["check"]]}))
    assert reproduce(["sbm"], ["jaccard"], [0], folder).status.tolist() == ["done"]
    assert read_record(path)["views"] == record["views"]


def test_a_label_is_redone_when_its_method_or_options_change(tmp_path):
    def statuses(*predictors):
        return [reproduce(["sbm"], {"mine": one}, [1], tmp_path).status[0] for one in predictors]

    def randne(graph):  # only a namesake
        return np.ones((graph.vertex_count, 2))

    small, large = (lplib.method("randne", dim=dim) for dim in (2, 4))
    assert statuses(randne, small, small, large, "degree") == [
        "done",
        "done",
        "kept",
        "done",
        "done",
    ]


def test_a_failed_cell_loses_no_other_and_a_refusal_is_recorded(tmp_path):
    def refuses(graph):
        raise LimitError("too large")

    methods = {"broken": lambda graph: 1 / 0, "large": refuses, "fine": "degree"}
    statuses = reproduce(["sbm"], methods, [1], tmp_path).status.tolist()
    assert statuses == ["failed: ZeroDivisionError('division by zero')", "not run", "done"]
    kept = recorded("cells", tmp_path).set_index("method").not_run.fillna("")
    assert kept.to_dict() == {"fine": "", "large": "too large"}


def test_a_shortage_of_memory_passes_and_replaces_no_result(tmp_path, monkeypatch):
    def statuses(free, *predictors):
        monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=free))
        return [reproduce(["sbm"], {"mine": one}, [1], tmp_path).status[0] for one in predictors]

    assert statuses(10**6, "netmf") + statuses(10**12, "netmf") == ["not run", "done"]
    assert "earlier record stays" in statuses(10**6, "boostne")[0]
    assert len(recorded(folder=tmp_path))


def test_the_draft_of_a_killed_run_is_not_counted(folder):
    before = len(recorded(folder=folder))
    (folder / "sbm/.draft-x").mkdir()
    shutil.copy(folder / "sbm/jaccard.seed0.json", folder / "sbm/.draft-x")
    assert len(recorded(folder=folder)) == before


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("metrics.vertex.expected_hits", lambda found: found * 0.99),
        ("predictors.scoring.fit_hadamard", lambda found: found * 1.02),
    ],
)
def test_a_changed_metric_or_classifier_outdates_the_records(monkeypatch, name, change):
    assert fingerprints.is_current({}, {}), "Every shipped record has to be made again."
    original = pkgutil.resolve_name(f"lplib.{name}")
    monkeypatch.setattr(f"lplib.{name}", lambda *given: change(original(*given)))
    monkeypatch.setattr(fingerprints, "measurement", fingerprints.measurement.__wrapped__)
    assert not fingerprints.is_current({}, {})


def die_once(marker, graph):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return lplib.fit("jaccard", graph)


def test_a_cluster_finishes_the_cells_of_a_killed_worker(folder, tmp_path):
    distributed = pytest.importorskip("distributed")
    import cloudpickle

    marker, module = tmp_path / "died", pytest.importorskip(__name__)
    cloudpickle.register_pickle_by_value(module)
    methods = {"jaccard": partial(die_once, marker), "degree": "degree"}
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        done = reproduce(["sbm"], methods, [0], tmp_path, cluster.scheduler_address)
    assert marker.exists()
    assert done.status.tolist() == ["done", "done"]
    remote, local = (read_record(out / "sbm" / "jaccard.seed0.json") for out in (tmp_path, folder))
    assert (remote["views"], remote["threads"]) == (local["views"], 1)


@pytest.mark.parametrize("name", METHODS)
def test_the_shipped_records_are_of_todays_methods(name):
    paths = list(RECORDS.glob(f"*/{name}.seed*.json"))
    if not paths:
        pytest.skip(f"{name} has no records")
    current = fingerprints.fingerprint(name)
    stale = [path for path in paths if not fingerprints.is_current(read_record(path), current)]
    assert not stale, f"Run: lplib reproduce --method {name} --out lplib/experiments/data/records"
    for record in map(read_record, RECORDS.with_name("controls").glob("*/*.seed*.json")):
        if record.get("variant", [None])[0] == name:
            advice = "Run: python recording/controls.py --out lplib/experiments/data/controls"
            assert fingerprints.is_current(record | {"variant": None}, current), advice


@pytest.mark.parametrize("name", ["reranker", "propagation", "ease", "rp3beta", "graph_filter"])
def test_the_leaderboard_is_of_todays_methods(name):
    stamp = json.loads((RECORDS.with_name("leaderboard") / "methods.json").read_text())[name]
    assert fingerprints.is_current(stamp, fingerprints.fingerprint(name)), "Record it again."


@pytest.mark.parametrize(
    ("name", "callee", "settings"),
    [
        ("hpe", "walks.hpe.descend", [30_000_000, 6, 0.025]),
        ("hoprec", "walks.hoprec.descend", [300_000_000, 10, 0.025 * 116**0.125]),
        ("reranker", "challenge.reranker.Evidence", [128, 48, 20]),
    ],
)
def test_the_shipped_records_had_todays_settings_for_large_graphs(
    monkeypatch, name, callee, settings
):
    # A fingerprint comes from a small graph, and cannot see these.
    def stop(*arguments):
        raise InterruptedError([value for value in arguments if isinstance(value, int | float)])

    monkeypatch.setattr(f"lplib.predictors.{callee}", stop)
    with pytest.raises(InterruptedError) as stopped:
        lplib.fit(name, lplib.Graph.from_edges(np.arange(300_000).reshape(-1, 2)))
    advice = f"Delete {name}'s records on the larger graphs, record them again, and update this."
    assert stopped.value.args[0] == pytest.approx(settings), advice


def test_the_shipped_records_stay_small():
    assert sum(path.stat().st_size for path in RECORDS.parent.rglob("*.json")) < 10_000_000


def test_the_published_tables_agree_with_themselves():
    table = published().fillna({"k": ""})
    values = table.groupby(["dataset", "scope", "method", "metric", "k"], sort=False).value
    assert (len(table), values.nunique().max()) == (1295, 1)


def test_a_dataset_is_described_again_only_if_its_statistics_are_of_other_data(folder, monkeypatch):
    path, described = folder / "sbm" / "graph.json", []
    current = read_record(path)
    monkeypatch.setattr(cells, "describe", lambda name: described.append(name) or current)
    for stored, count in ((current, 0), (current | {"data": "other"}, 1)):
        path.write_text(json.dumps(stored))
        reproduce(["sbm"], ["jaccard"], [0], folder)
        assert (len(described), read_record(path)) == (count, current)
