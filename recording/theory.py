"""Record the theory chapters' experiments on real graphs, on one thread.

python recording/theory.py [STUDY]...
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import cache
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.optimize import brentq
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import scale

from lplib import theory
from lplib.arrays import FloatArray
from lplib.errors import require_choice
from lplib.evaluation.measuring import evaluate
from lplib.experiments.cells import Record
from lplib.experiments.theory_records import FOLDER, SMALL
from lplib.files import atomic_write
from lplib.graphs import Graph, Split, datasets, load, sbm, split
from lplib.parallel import progress, threads
from lplib.predictors import Embedding, fit, method
from lplib.predictors.matrices.laplacian import NONLINEARITIES

Rows = Iterator[Record]


@cache
def _graph(name: str) -> Graph:
    return sbm(5, 24, 0.3, 0.02) if name == SMALL else load(name)


@cache
def _factors(name: str, rank: int) -> tuple[FloatArray, FloatArray]:
    return theory.logistic_pca(_graph(name), rank)


def exact(name: str, ranks: list[int]) -> Rows:
    """Logistic PCA at falling ranks, each started from the last, until one is not exact."""
    graph, factors = _graph(name), None
    sizes = {"vertices": graph.vertex_count, "max_degree": graph.degrees.max()}
    sizes["degeneracy"] = max(map(len, theory.earlier_neighbors(graph)[1]))
    for rank in ranks:
        began = process_time()
        for _ in range(3):  # a restart evens out the rows' lengths, which can free a stuck vertex
            x, y = factors = (
                theory.logistic_pca(graph, rank, start=factors) if factors else _factors(name, rank)
            )
            if not (wrong := theory.wrong_signs(graph, x, y)) or wrong > 100:
                break
        score = np.sum(x[graph.edges[:, 0]] * y[graph.edges[:, 1]]) / graph.edge_count
        row = {"rank": rank, "wrong": wrong, "mean_edge_score": score}
        yield sizes | row | {"seconds": process_time() - began}
        if wrong:
            return


def curves(name: str, ranks: list[int]) -> Rows:
    """Degree-triangle curves of a graph, and of one sample from each of its factorisations."""
    graph = _graph(name)
    graphs = {"graph": graph}
    graphs[f"logistic PCA, rank {ranks[0]}"] = theory.sample_graph(*_factors(name, ranks[0]))
    for rank in ranks:
        graphs[f"SVD, rank {rank}"] = theory.sample_graph(*theory.svd_factors(graph, rank))
    caps = np.unique(np.geomspace(2, 512, 17).round().astype(int))
    for model, sample in graphs.items():
        for cap, density in zip(caps, theory.triangle_curve(sample, caps), strict=True):
            yield {"model": model, "cap": cap, "triangles": round(density * graph.vertex_count)}


def uses(name: str, rank: int, starts: list[str], iterations: int) -> Rows:
    """How well exact embeddings of the training graph predict test edges and vertices' labels."""
    data = split(_graph(name), seed=0)
    left, right = np.random.default_rng(0).uniform(-1, 1, (2, data.train.vertex_count, rank))
    for label in starts:
        start = {"random": (left, right), "smooth": None}[label]
        x, y = theory.logistic_pca(data.train, rank, iterations=iterations, start=start)
        row = {"method": f"logistic PCA, {label} start"} | _quality(data, Embedding(x, y), "dot")
        yield row | {"wrong": theory.wrong_signs(data.train, x, y)} | _f1(name, np.hstack([x, y]))
    vectors = method("netmf", dim=rank, smoothing=0, iterations=10)(data.train)
    yield {"method": "NetMF"} | _quality(data, vectors, "dot") | _f1(name, vectors)
    yield {"method": "Adamic-Adar"} | _quality(data, "adamic_adar", None)
    yield {"method": "random vectors"} | _quality(data, left, "dot") | _f1(name, left)


def _f1(name: str, vectors: FloatArray) -> Record:
    """Micro-F1 on half of the vertices, of a ridge classifier that was fitted to the other half.

    Each vertex is given as many labels as it truly has, as is the custom on BlogCatalog.
    """
    if name == SMALL:
        truth = np.repeat(np.eye(5), 24, axis=0)
    elif name == "blogcatalog":
        groups = loadmat(datasets.dataset_files(name)[0])["group"].toarray()
        truth = groups[_graph(name).ids.astype(int)]
    else:
        return {}
    train, test = np.array_split(np.random.default_rng(0).permutation(len(truth)), 2)
    vectors = scale(vectors.astype(float))
    model = RidgeCV(np.geomspace(1, 1e6, 13)).fit(vectors[train], truth[train])
    places = np.argsort(np.argsort(-model.predict(vectors[test])))
    return {"micro_f1": truth[test][places < truth[test].sum(axis=1, keepdims=True)].mean()}


def overlaps(name: str, ranks: list[int]) -> Rows:
    """Overlap and expected triangles of three models, each with the graph's number of edges."""
    graph = _graph(name)
    adjacency, count = graph.adjacency.toarray(), graph.vertex_count

    def row(model: str, setting: float, chances: FloatArray) -> Record:
        found = {
            "overlap": theory.overlap(chances),
            "triangles": theory.expected_triangles(chances),
        }
        return {"model": model, "setting": setting, "edges": graph.edge_count} | found

    density = adjacency.sum() / (count * (count - 1))
    for model, base in {"odds product": theory.odds_product(graph), "linear": density}.items():
        for weight in (0, 0.3, 0.5, 0.7, 0.85, 1):
            yield row(model, weight, (1 - weight) * base + weight * adjacency)
    values, vectors = np.linalg.eigh(adjacency)

    def excess(shift: float, scores: FloatArray) -> float:
        return np.clip(scores - shift, 0, 1).sum() - graph.edge_count

    for rank in ranks:
        kept = np.argsort(-np.abs(values))[:rank]
        scores = vectors[:, kept] * values[kept] @ vectors[:, kept].T
        # Clipping adds edges, which a shift takes away again.
        shift = brentq(excess, -1, 1, (scores[np.triu_indices(count, 1)],))
        yield row("low rank", rank, np.clip(scores - shift, 0, 1))


def nonlinearities(name: str, dim: int) -> Rows:
    """Link prediction by functions of the Laplacian, in the training graph's largest component."""
    whole = split(_graph(name), seed=0)
    _, component = connected_components(whole.train.adjacency)
    kept = component == np.bincount(component).argmax()
    train, test = (
        (np.cumsum(kept) - 1)[part.edges[kept[part.edges].all(axis=1)]]
        for part in (whole.train, whole.test)
    )
    data = Split(train, test, int(kept.sum()))
    methods = {f: method("infinitewalk", dim=dim, nonlinearity=f) for f in NONLINEARITIES}
    for label, predictor in {"spectral": method("spectral", dim=dim), **methods}.items():
        vectors = fit(predictor, data.train)
        for score in ("hadamard", "cosine"):
            yield {"method": label, "scoring": score} | _quality(data, vectors, score)


def _quality(data: Split, predictor: Any, score: str | None) -> Record:
    # As a method, since evaluate does not take vectors on trust for a split that it made.
    result = evaluate(data, lambda train: fit(predictor, train), k=10, score=score)
    found = result.summary().set_index("metric")
    vcmpr = found.loc["vcmpr", ["value", "low", "high", "vertices"]].rename({"value": "vcmpr"})
    return {"auc": found.value["roc_auc"], **vcmpr}


# Each study's arguments after the graph's name.
STUDIES: dict[Callable[..., Rows], dict[str, list[Any]]] = {
    exact: {
        SMALL: [[32, 24]],
        "cora": [[16, 12, 10, 9, 8, 7, 6]],
        "citeseer": [[16, 12, 10, 9, 8, 7, 6]],
        "ca-hepph": [[32]],
        "pubmed": [[48]],
        "blogcatalog": [[128]],
    },
    curves: {SMALL: [[32]], "cora": [[16, 128]], "ca-hepph": [[32, 128]]},
    uses: {
        SMALL: [32, ["random", "smooth"], 300],
        "cora": [16, ["random", "smooth"], 300],
        "blogcatalog": [128, ["smooth"], 100],
    },
    overlaps: {SMALL: [[8]]} | dict.fromkeys(["cora", "citeseer"], [[8, 32, 128, 256, 512, 1024]]),
    nonlinearities: {SMALL: [8], "cora": [128], "citeseer": [128], "hi-ii-14": [128]},
}
NAMES = {study.__name__: study for study in STUDIES}


def compute(study: str, name: str) -> pd.DataFrame:
    """Run one study on one of its graphs."""
    with threads(1):
        return pd.DataFrame(NAMES[study](name, *STUDIES[NAMES[study]][name])).assign(dataset=name)


def record(study: str) -> None:
    """Run a study on all of its graphs, and replace its record."""
    require_choice("study", study, NAMES)
    settings = STUDIES[NAMES[study]]
    table = pd.concat([compute(study, name) for name in progress(settings, study)])
    rows = ",\n".join(table.to_json(orient="records", lines=True, double_precision=4).splitlines())
    with atomic_write(FOLDER / f"{study}.json") as draft:
        text = f'{{"settings":{json.dumps(settings)},\n"rows":[\n{rows}\n]}}\n'
        draft.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or NAMES:
        record(wanted)
