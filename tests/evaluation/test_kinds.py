"""Bipartite and directed graphs, against sorting every list by hand."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import lplib
from lplib import Embedding, Graph, InputError, PairScorer, RowScorer, Split, TopLists
from lplib.graphs.negatives import all_non_edges, sample_non_edges
from lplib.metrics.measure import VERTEX_METRICS
from lplib.predictors import METHODS

SHAPES = {"undirected": (22, 22), "directed": (22, 22), "bipartite": (15, 27)}
KINDS = ["directed", "bipartite"]


def random_graph(kind, rng, shape=None, chances=0.25):
    shape = shape or SHAPES[kind]
    edges = np.argwhere(rng.random(shape) < chances)
    options = {} if kind == "undirected" else {kind: True}
    return Graph.from_edges(edges, shape if kind == "bipartite" else shape[0], **options)


def grouped(kind, seed=0):
    """Group g points at group g + 1."""
    groups = np.arange(240) // 20
    chances = np.where((groups[:, None] + 1) % 12 == groups, 0.5, 0.005)
    return random_graph(kind, np.random.default_rng(seed), (240, 240), chances)


def by_hand(scores, true, k):
    """One vertex's metrics, from the scores of its candidates and which of them are true."""
    order, r = np.sort(scores)[::-1], true.sum()
    chances = np.array([true[scores == score].mean() for score in order])
    hits, discounts = chances[:k].sum(), 1 / np.log2(np.arange(len(scores)) + 2)
    reciprocals = [
        np.mean(1 / (np.sum(scores[~true] > x) + 1 + np.arange(np.sum(scores[~true] == x) + 1)))
        for x in scores[true]
    ]
    return {
        "vcmpr": hits / min(k, r),
        "vcndcg": chances[:k] @ discounts[:k] / discounts[: min(k, r)].sum(),
        "precision": hits / k,
        "recall": hits / r,
        "vcauc": roc_auc_score(true, scores),
        "mrr": np.mean(reciprocals),
    }


@pytest.mark.parametrize(("kind", "form"), list(product(SHAPES, ["vectors", "rows", "pairs"])))
@pytest.mark.parametrize("metrics", [VERTEX_METRICS, ["recall", "vcndcg"]])
def test_every_vertex_metric_equals_brute_force_on_scores_full_of_ties(kind, form, metrics):
    rng = np.random.default_rng(list(f"{kind}{form}".encode()))
    split = lplib.split(random_graph(kind, rng), 0.3, validation_size=0.1)
    left, right = (rng.integers(-1, 2, (count, 2)) for count in SHAPES[kind])
    scores = left @ right.T
    model = {
        "vectors": Embedding(left, right),
        "rows": RowScorer(scores.__getitem__),
        "pairs": PairScorer(lambda sources, targets: scores[sources, targets]),
    }[form]
    result = lplib.evaluate(split, model, 4, metrics=metrics, score="dot")
    found = result.per_vertex().pivot(index="vertex", columns="metric", values="value")
    known, test = (part.biadjacency.toarray() > 0 for part in (split.known, split.test))
    known |= np.eye(*known.shape, dtype=bool) & (kind != "bipartite")
    slow = pd.DataFrame(
        {
            str(vertex): by_hand(scores[vertex, ~known[vertex]], true[~known[vertex]], 4)
            for vertex, true in enumerate(test)
            if true.any()
        }
    ).T
    assert set(found.index) == set(slow.index) and set(found) == set(metrics)
    np.testing.assert_allclose(found, slow.loc[found.index, found.columns], atol=1e-9, rtol=0)
    for row in result.summary().itertuples():
        weights = test.sum(axis=1)[slow.index.astype(int)] if row.metric == "mrr" else None
        assert row.value == pytest.approx(np.average(slow[row.metric], weights=weights), abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_pair_metrics_keep_the_order_of_a_pair_and_draw_negatives_of_its_kind(kind):
    rng = np.random.default_rng(0)
    split, scores = lplib.split(random_graph(kind, rng)), rng.integers(6, size=SHAPES[kind])
    result = lplib.evaluate(split, RowScorer(scores.__getitem__), 100, metrics=None)
    shift, found = [0, split.train.first_target], result.summary().set_index("metric").value
    positive, negative, pool = (scores[*(pairs - shift).T] for pairs in result.trial.pairs)
    labels, both = np.arange(2 * len(positive)) < len(positive), np.r_[positive, negative]
    assert found.roc_auc == pytest.approx(roc_auc_score(labels, both), abs=1e-9)
    assert found.pr_auc == pytest.approx(average_precision_score(labels, both), abs=1e-9)
    assert found.hits == pytest.approx(np.mean(positive > np.sort(pool)[-100]), abs=1e-9)
    free = {
        (source, target + shift[1])
        for source, target in np.argwhere(split.whole.biadjacency.toarray() == 0)
        if source != target + shift[1]
    }
    assert set(map(tuple, all_non_edges(split.whole))) == free
    assert set(map(tuple, sample_non_edges(split.whole, 9000, rng))) == free


@pytest.mark.parametrize("kind", ["bipartite", "directed"])
def test_two_tables_from_a_method_are_scored_by_their_product_by_default(kind):
    rng = np.random.default_rng(0)
    split = lplib.split(random_graph(kind, rng))
    left, right = (rng.normal(size=(size, 4)) for size in SHAPES[kind])
    found = lplib.evaluate(split, lambda graph: lplib.Embedding(left, right)).summary()
    product = lplib.evaluate(split, RowScorer((left @ right.T).__getitem__)).summary()
    assert set(found.scoring) == {"dot"}
    np.testing.assert_allclose(found.value, product.value)


def test_a_perfect_directed_oracle_scores_1_and_its_reverse_does_not():
    split = lplib.split(grouped("directed"))
    truth = split.whole.arcs.toarray()
    models = {"oracle": RowScorer(truth.__getitem__), "reverse": RowScorer(truth.T.__getitem__)}
    values = lplib.evaluate(split, models).summary().groupby("method").value
    np.testing.assert_allclose(values.get_group("oracle"), 1)
    assert values.get_group("reverse").iloc[0] < 0.1


@pytest.mark.parametrize(("kind", "name"), list(product(KINDS, ["reranker", "propagation"])))
def test_our_entries_use_the_kind(kind, name):
    split = lplib.split(grouped(kind))
    # Knowing the groups gives about 0.75. Ignoring directions doubles the likely candidates.
    assert lplib.evaluate(split, name, metrics="vcmpr").summary().value[0] > 0.65


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_runs_or_suggests_another(kind):
    split = lplib.split(random_graph(kind, np.random.default_rng(0)))
    for name in (name for name in METHODS if not name.startswith("graphsage")):
        if kind == "bipartite" and METHODS[name].family == "Neighbourhoods":
            with pytest.raises(InputError, match="Try l3"):
                lplib.evaluate(split, name)
        else:
            assert lplib.evaluate(split, name, 3).summary().value.between(0, 1).all()
    assert lplib.evaluate(split, k=3).summary().value[0] > 0


def named(kind):
    """Ids that count from 1, and that the two sides share."""
    edges = grouped(kind).edges % 240
    labels = np.arange(240)[::-1] + 1
    return Graph.from_labels(
        edges, (labels, labels) if kind == "bipartite" else labels, **{kind: True}
    )


@pytest.mark.parametrize("kind", KINDS)
def test_one_model_scores_alike_from_memory_files_functions_and_lists(kind, tmp_path):
    lplib.write_split(made := lplib.split(named(kind), validation_size=0.1), tmp_path)
    split = lplib.load_split(tmp_path)
    train, fitted = split.train, lplib.fit("propagation", made.train)
    lplib.write_embedding(fitted, train, tmp_path / "model.npz")
    right = fitted.vectors[train.first_target :] if fitted.context is None else fitted.context
    left = pd.DataFrame(fitted.vectors[:240] * fitted.weights, train.source_ids)[::-1]
    right = pd.DataFrame(right, train.target_ids).sample(frac=1, random_state=0)
    left.to_csv(tmp_path / "left.csv"), right.to_csv(tmp_path / "right.csv")
    scores = left.to_numpy() @ right.to_numpy().T
    models = [
        lplib.read_embedding(tmp_path / "model.npz", train),
        lplib.read_embedding(tmp_path / "left.csv", train, context=tmp_path / "right.csv"),
        Embedding(left, right),
        RowScorer(scores.__getitem__, left.index, target_ids=right.index),
        TopLists(lplib.predict(train, fitted, 20, score="dot")),
    ]
    expected = lplib.evaluate(made, fitted, score="dot", metrics="vcmpr").summary().value[0]
    found = lplib.evaluate(split, models, score="dot", metrics="vcmpr").summary()
    np.testing.assert_allclose(found.value, expected, atol=1e-9)
    lplib.write_embedding(lplib.fit("randne", split.whole), train, tmp_path / "leaky.npz")
    with pytest.raises(InputError, match="holds test edges"):
        lplib.evaluate(split, lplib.read_embedding(tmp_path / "leaky.npz", train), score="dot")


def test_one_table_of_vectors_cannot_serve_two_sides_that_share_ids():
    split = lplib.split(named("bipartite"))
    with pytest.raises(InputError, match="--context"):
        lplib.evaluate(split, pd.DataFrame(np.eye(240), split.train.source_ids), score="dot")


def test_each_side_of_a_split_counts_from_zero():
    split = Split([(0, 0), (1, 0), (1, 1)], [(0, 1)], (2, 5), bipartite=True)
    assert split.train.biadjacency.toarray()[:, :2].tolist() == [[1, 0], [1, 1]]
    assert lplib.evaluate(split, k=1).summary().value[0] == 1
    assert lplib.predict(split.train, "l3", 1, vertices=[0]).target.tolist() == ["1"]


@pytest.mark.parametrize(("kind", "count"), list(product(SHAPES, [7, 120, 10_000])))
def test_the_top_pairs_are_those_of_sorting_all_pairs(kind, count):
    rng = np.random.default_rng(0)
    graph, scores = random_graph(kind, rng), rng.random(SHAPES[kind]) ** 3
    scores[3] += 1
    found = lplib.predict(graph, RowScorer(scores.__getitem__), top=count)
    scores = (scores + scores.T) / 2 if kind == "undirected" else scores
    pairs = all_non_edges(graph) - [0, graph.first_target]
    best = pairs[np.argsort(-scores[*pairs.T])[:count]]
    assert found[["source", "target"]].astype(int).to_numpy().tolist() == best.tolist()


def test_a_top_pair_says_what_links_it():
    graph = lplib.load([("ann", "bo"), ("bo", "cy"), ("cy", "di")])
    found = lplib.predict(graph, "common_neighbors", top=3).set_index(["source", "target"])
    assert found.via.to_dict() == {
        ("cy", "ann"): "bo",
        ("bo", "di"): "cy",
        ("di", "ann"): "cy - bo",
    }
