"""Record the challenge's leaderboard: two entries and their tuned rivals, on every real graph.

python recording/leaderboard.py [GRAPH]... [--method NAME]... [--seeds N] [--cache DIR] [--out DIR]

Each run's values at every vertex go to the cache, so the work can be stopped and taken up again.
Delete a method's files there when the method changes. The tables cover all that the cache holds,
and --seeds 0 writes them without running anything.
"""

import argparse
import json
import pickle
import tracemalloc
from functools import cache, lru_cache
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

import lplib
from lplib.evaluation.repeated import Repeated
from lplib.evaluation.result import Result
from lplib.experiments.fingerprints import fingerprint
from lplib.metrics.measure import Measurement, Trial
from lplib.parallel import threads
from lplib.predictors.challenge.propagation import distil, propagation, teach
from lplib.predictors.scoring import scorer

RECORDS = Path(__file__).parents[1] / "lplib/experiments/data/leaderboard"
DEVELOPED_ON = ["usair", "netscience", "yeast", "power", "router", "cora", "hi-ii-14", "bioplex"]
DEVELOPED_ON += ["blogcatalog", "ogbl-ddi", "collab-2019", "gowalla", "amazon", "dblp"]
UNTOUCHED = ["celegans", "polblogs", "ecoli", "citeseer", "wiki-vote", "lastfm", "ca-hepph"]
UNTOUCHED += ["pubmed"]
SPLITS = dict.fromkeys(["ogbl-ddi", "collab-2019", "gowalla", "lastfm"], 1)  # the others have five
SPLITS |= dict.fromkeys(["bioplex", "blogcatalog", "ca-hepph", "pubmed", "amazon", "dblp"], 3)
ENTRIES = ["reranker", "propagation"]
KS, METRICS = [10, 20, 50], ["vcmpr", "recall", "vcndcg"]
LARGE, SAMPLE, INNER_SAMPLE = 100_000, 5000, 2000

# A rival's axes: each is a row of settings, and the place in it where the search starts.
Axis = tuple[list[dict[str, float]], int]


def axis(name: str, values: list[float], start: int) -> Axis:
    return [{name: value} for value in values], start


PROJECTIONS = [(1, 0), (32, 0.1), (128, 0.1), (128, 0.2), (512, 0.2), (512, 0.4), (512, 0.8)]
RIVALS: dict[str, list[Axis]] = {
    "resource_allocation": [],
    "adamic_adar": [],
    "l3": [],
    "hoprec": [],
    "chebycf": [],  # the graph filter with the settings that its authors published for Gowalla
    "ppr": [axis("restart", [0.08, 0.15, 0.3, 0.5, 0.8], 1)],
    "rp3beta": [
        axis("alpha", [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5], 3),
        axis("beta", [-0.25, 0, 0.15, 0.3, 0.45, 0.6, 0.8, 1], 3),
    ],
    "graph_filter": [
        axis("flatness", [0.5, 1, 1.5, 3, 8, 20], 2),
        axis("beta", [-0.2, 0, 0.2, 0.3, 0.4, 0.5, 0.7], 4),
        ([{"rank": rank, "alpha": alpha} for rank, alpha in PROJECTIONS], 0),
    ],
    "ease": [
        axis("penalty", [1 / 16, 1 / 4, 1, 4, 16, 64, 256], 3),
        axis("damping", [0, 0.25, 0.5, 0.75], 1),
    ],
}
ALIASES = {"chebycf": "graph_filter"}


def tuned(name: str, train: lplib.Graph, seed: int) -> dict[str, float]:
    """Climb along each axis in turn, by VCMPR@10 on inner splits of these training edges."""
    axes, is_small = RIVALS[name], train.vertex_count < 6000
    repeats = 3 if is_small and train.edge_count < 20_000 else 1
    inner = [lplib.split(train, 0.1, seed + repeat) for repeat in range(repeats)]
    sample = INNER_SAMPLE // 2 if train.vertex_count > LARGE else INNER_SAMPLE

    def settings(places: tuple[int, ...]) -> dict[str, float]:
        chosen = [row[place] for (row, _), place in zip(axes, places, strict=True)]
        return {option: value for some in chosen for option, value in some.items()}

    @cache
    def quality(places: tuple[int, ...]) -> float:
        model = lplib.method(name, **settings(places))
        results = (lplib.evaluate(one, model, metrics="vcmpr", sample=sample) for one in inner)
        return float(np.mean([result.summary().value.item() for result in results]))

    best = tuple(start for _, start in axes)
    for number, (row, _) in list(enumerate(axes)) * (2 if is_small else 1):
        start = best
        for step in 1, -1:
            while 0 <= best[number] + step < len(row):
                further = (*best[:number], best[number] + step, *best[number + 1 :])
                if quality(further) <= quality(best):
                    break
                best = further
            if best != start:
                break
    return settings(best)


def suits(name: str, train: lplib.Graph) -> bool:
    if name in ("ease", "hoprec"):  # which take many minutes, or too much memory, on a larger graph
        return train.vertex_count < 40_000
    if name == "chebycf":
        return train.vertex_count < LARGE
    return train.kind != "bipartite" or name not in ("resource_allocation", "adamic_adar")


@lru_cache(maxsize=1)
def trial_of(graph: str, seed: int) -> Trial:
    split = lplib.split(lplib.load(graph), seed=seed)
    sample = SAMPLE if split.train.vertex_count > LARGE else None
    return Trial(split, KS, ["exact"], "test", sample=sample, seed=seed, metrics=METRICS)


def run(name: str, trial: Trial) -> dict[str, Any]:
    """Tune, fit and rank on one thread. An embedding is scored by its own product."""
    start, train, seed = process_time(), trial.split.train, trial.seed
    options = tuned(name, train, seed) if name in RIVALS else {}
    costs = {"tune_seconds": process_time() - start}
    tracemalloc.start()
    start = process_time()
    if name in ENTRIES:
        model, seconds, peak = teacher_of(train, seed)
        start = process_time() - seconds
        if name == "propagation":
            model = distil(train, teach(model.upper), **propagation.__kwdefaults__ | {"seed": seed})
    else:
        model, peak = lplib.fit(lplib.method(ALIASES.get(name, name), **options), train, seed), 0
    fitted = process_time()
    found = trial.measure(scorer(model, train, "dot"))["exact"]
    costs |= {"fit_seconds": fitted - start, "rank_seconds": process_time() - fitted}
    costs["megabytes"] = max(peak, tracemalloc.get_traced_memory()[1]) / 2**20
    tracemalloc.stop()
    return {"vertex": found.vertex, "costs": costs, "settings": options}


@lru_cache(maxsize=1)
def teacher_of(train: lplib.Graph, seed: int) -> tuple[Any, float, int]:
    """The reranker, fitted once for both entries, with the time and the memory that it took."""
    start, model = process_time(), lplib.fit("reranker", train, seed)
    return model, process_time() - start, tracemalloc.get_traced_memory()[1]


def runs_of(folder: Path, graph: str, seed: int) -> dict[str, dict[str, Any]]:
    paths = sorted(folder.glob(f"{graph}.{seed}.*.pickle"))
    return {path.name.split(".")[2]: pickle.loads(path.read_bytes()) for path in paths}


def finalists(folder: Path, graph: str) -> list[str]:
    """The two best rivals on the first split, at k = 10 and at k = 50."""
    runs = {name: one for name, one in runs_of(folder, graph, 0).items() if name in RIVALS}
    means = pd.DataFrame(
        {name: [one["vertex"]["vcmpr", k].mean() for k in (10, 50)] for name, one in runs.items()}
    )
    return [name for _, row in means.iterrows() for name in row.nlargest(2).index]


def record(folder: Path, graph: str, seed: int, methods: list[str]) -> None:
    trial = trial_of(graph, seed)
    if seed and trial.split.train.vertex_count > 10_000:
        methods = [name for name in methods if name in ENTRIES + finalists(folder, graph)]
    if seed and trial.split.train.vertex_count > LARGE:  # these two take five minutes a split
        methods = [name for name in methods if name not in ("graph_filter", "propagation")]
    for name in methods:
        path = folder / f"{graph}.{seed}.{name}.pickle"
        if suits(name, trial.split.train) and not path.exists():
            done = run(name, trial)
            path.write_bytes(pickle.dumps(done))
            print(graph, seed, name, done["settings"], round(sum([*done["costs"].values()][:3])))


def tables(folder: Path, graph: str) -> dict[str, pd.DataFrame]:
    """Each run, and each entry's paired lead over each rival on the splits that both ran on."""
    rows, results = [], []
    for seed in sorted({int(path.name.split(".")[1]) for path in folder.glob(f"{graph}.*")}):
        runs, trial = runs_of(folder, graph, seed), trial_of(graph, seed)
        found = {name: Measurement(one["vertex"]) for name, one in runs.items()}
        results.append(Result(trial, "exact", found, dict.fromkeys(found, "own")))
        for name, one in runs.items():
            means = {f"{metric}@{k}": x.mean() for (metric, k), x in one["vertex"].items()}
            means = {key: x for key, x in means.items() if ("vcmpr" in key) != ("@20" in key)}
            costs = {cost: round(amount, 1) for cost, amount in one["costs"].items()}
            settings = " ".join(f"{option}={x:g}" for option, x in one["settings"].items())
            about = {"method": name, "seed": seed, "vertices": len(trial.vertices)}
            rows.append(about | means | costs | {"settings": settings})
    leads = []
    for entry in ENTRIES:
        for rival in RIVALS:
            if both := [one for one in results if {entry, rival} <= set(one.measurements)]:
                lead = (Repeated(both) if both[1:] else both[0]).compare(entry, rival)
                lead = lead.query("metric == 'vcmpr' and k != 20")[["k", "value", "low", "high"]]
                leads.append(lead.assign(method=entry, rival=rival, splits=len(both)))
    return {"runs": pd.DataFrame(rows), "leads": pd.concat(leads)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", default=DEVELOPED_ON + UNTOUCHED)
    parser.add_argument("--method", action="append", choices=[*RIVALS, *ENTRIES])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--cache", type=Path, default=Path("lplib-results/leaderboard"))
    parser.add_argument("--out", type=Path, help=f"where to write the tables, such as {RECORDS}")
    given = parser.parse_args()
    given.cache.mkdir(parents=True, exist_ok=True)
    with threads(1):
        for seed in range(given.seeds):
            for graph in given.graphs:
                if seed < SPLITS.get(graph, 5):
                    record(given.cache, graph, seed, given.method or [*RIVALS, *ENTRIES])
    if given.out:
        given.out.mkdir(parents=True, exist_ok=True)
        found = {graph: tables(given.cache, graph) for graph in given.graphs}
        for name in "runs", "leads":
            table = pd.concat({graph: found[graph][name] for graph in found}, names=["graph"])
            table = table.reset_index("graph").round(4)
            table["untouched"] = table.graph.isin(UNTOUCHED)
            table.to_csv(given.out / f"{name}.csv", index=False, lineterminator="\n")
        stamps = {name: fingerprint(name) for name in [*ENTRIES, "ease", "rp3beta", "graph_filter"]}
        (given.out / "methods.json").write_text(json.dumps(stamps, indent=1) + "\n")
