"""The ranking pass and the vertex metrics, against sorting every list by hand."""

from fractions import Fraction
from itertools import combinations, groupby, product

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import ndcg_score, roc_auc_score

import lplib
from lplib.graphs import sbm
from lplib.metrics.ranking import rank
from lplib.metrics.vertex import GRID
from lplib.parallel import threads
from lplib.predictors.product import Product


class Table(lplib.Scorer):
    def __init__(self, scores, sparse=False):
        super().__init__(len(scores))
        self.scores, self.sparse = scores, sparse

    def rows(self, vertices):
        return csr_array(self.scores[vertices]) if self.sparse else self.scores[vertices]


def random_split(rng, count=24, repeats=3):
    pairs = rng.permutation(np.argwhere(np.triu(rng.random((count, count)) < 0.25, 1)))
    cut = 3 * len(pairs) // 4
    return lplib.Split(pairs[:cut], pairs[cut - repeats :], vertices=count)


def by_hand(split, scores, vertex, k, protocol, scope):
    """(VCMPR, VCNDCG, AUC) of one vertex, and the law of its VCMPR over the orders of ties."""
    train, test = (set(g.adjacency[[vertex]].indices) for g in (split.train, split.test))
    hidden, truth = (train, test) if scope == "test" else (set(), train | test)
    if protocol == "exact":
        hidden, truth = hidden | {vertex}, truth - hidden
    if k == "degree":
        k = len(train | test) if protocol == "exact" else len(truth)
    ordered = sorted(set(range(len(scores))) - hidden, key=lambda other: -scores[vertex, other])
    chances, certain, law = [], 0, None
    for _, group in groupby(ordered, key=lambda other: scores[vertex, other]):
        labels = [other in truth for other in group]
        room = k - len(chances)
        if room >= len(labels):
            certain += sum(labels)
        elif room > 0 and len(labels) <= 24 and room <= 3:
            law = [sum(drawn) for drawn in combinations(labels, room)]
        chances += [np.mean(labels)] * len(labels)
    best, discounts = min(k, len(truth)), 1 / np.log2(np.arange(len(scores)) + 2)
    top = np.array(chances[:k])
    true, listed = np.isin(ordered, list(truth)), scores[vertex, ordered]
    margins = np.subtract.outer(listed[true], listed[~true])
    auc = (np.sign(margins).mean() + 1) / 2 if margins.size else np.nan
    values = top.sum() / best, top @ discounts[: len(top)] / discounts[:best].sum(), auc
    return values, [Fraction(certain + lucky, best) for lucky in law or [0]]


def scorer_with_ties(kind, rng, count):
    left, right = rng.integers(-1, 2, (2, count, 2)).astype(float)
    scores = left @ right.T
    return (Product(left, right) if kind == "product" else Table(scores, kind == "sparse")), scores


@pytest.mark.parametrize(
    ("kind", "protocol", "scope"),
    list(product(["product", "dense", "sparse"], ["exact", "published"], ["test", "all"])),
)
def test_vertex_metrics_equal_brute_force_on_scores_full_of_ties(kind, protocol, scope):
    rng = np.random.default_rng(list(f"{kind}{protocol}{scope}".encode()))
    split = random_split(rng)
    scorer, scores = scorer_with_ties(kind, rng, 24)
    ks = [3, 7, 100, "degree"]
    result = lplib.evaluate(split, scorer, ks, protocol=protocol, scope=scope)
    table = result.per_vertex()
    for k in ks:
        rows = table[(table.k == k) | (table.metric == "vcauc")]
        found = rows.pivot(index="vertex", columns="metric", values="value")
        slow = [by_hand(split, scores, int(v), k, protocol, scope)[0] for v in found.index]
        np.testing.assert_allclose(found[["vcmpr", "vcndcg", "vcauc"]], slow, atol=1e-9, rtol=0)

    rows = table[(table.metric == "vcmpr") & (table.k == 3)]
    laws = [by_hand(split, scores, int(v), 3, protocol, scope)[1] for v in rows.vertex]
    reach = [[np.mean([x >= Fraction(s, 100) for x in law]) for s in range(101)] for law in laws]
    curve = result.curves().query("curve == 'vcmpr' and k == 3")
    np.testing.assert_allclose(curve.y, np.average(reach, 0, rows.weight), atol=1e-9, rtol=0)


def test_five_tied_candidates_one_true_give_two_fifths_at_k_two():
    split = lplib.Split([(2, 3), (4, 5)], [(0, 1)], vertices=6)
    result = lplib.evaluate(split, "common_neighbors", k=2)
    assert result.summary().value[0] == pytest.approx(0.4, abs=1e-12)
    plot = result.curves().query("curve == 'vcmpr'")
    np.testing.assert_allclose(plot.y, np.where(GRID > 0, 0.4, 1))


def test_vcndcg_and_vcauc_equal_scikit_learn_with_ties():
    rng = np.random.default_rng(0)
    split = random_split(rng, repeats=0)
    scorer, scores = scorer_with_ties("product", rng, 24)
    table = lplib.evaluate(split, scorer, k=5).per_vertex()
    table = table.pivot(index="vertex", columns="metric", values="value")
    train, test = split.train.adjacency.toarray() + np.eye(24), split.test.adjacency.toarray()
    for vertex, found in table.iterrows():
        labels, listed = (x[int(vertex), train[int(vertex)] == 0] for x in (test, scores))
        assert found.vcndcg == pytest.approx(ndcg_score([labels], [listed], k=5), abs=1e-9)
        assert found.vcauc == pytest.approx(roc_auc_score(labels, listed), abs=1e-9)


def test_equal_vectors_tie_across_every_tile_border():
    rng = np.random.default_rng(0)
    kinds = rng.integers(7, size=1700)
    prototypes = rng.standard_normal((7, 37))
    truth = sbm(1, 1700, 0.002).adjacency
    vectors = prototypes[kinds]
    ranks, _ = rank(Product(vectors, vectors), np.arange(1700), truth, None)
    sources, targets = truth.nonzero()
    scores, sizes = (prototypes @ prototypes.T)[kinds[sources]], np.bincount(kinds)
    own = scores[np.arange(len(targets)), kinds[targets]]
    assert (ranks.tied == sizes[kinds[targets]]).all()
    assert (ranks.above == (scores > own[:, None]) @ sizes).all()


@pytest.mark.parametrize("kind", ["product", "dense", "sparse"])
@pytest.mark.parametrize("levels", [0, 1, 100])
def test_a_vertex_with_a_crowd_of_test_edges_gets_exact_ranks(kind, levels):
    rng = np.random.default_rng(0)
    left, right = rng.integers(-levels, levels + 1, (2, 1300, 3)).astype(float)
    scores, vertices = left @ right.T, np.arange(13)
    scorer = Product(left, right) if kind == "product" else Table(scores, kind == "sparse")
    draws = rng.random(scores.shape)
    truth, hidden = csr_array(draws < 0.1), csr_array(draws > 0.8)
    ranks, _ = rank(scorer, vertices, truth, hidden, first=20)
    sources, targets = truth[vertices, 20:].nonzero()
    rows = np.where(draws > 0.8, np.nan, scores)[sources, 20:]
    own = scores[sources, 20 + targets, None]
    np.testing.assert_array_equal(ranks.above, (rows > own).sum(axis=1))
    np.testing.assert_array_equal(ranks.tied, (rows == own).sum(axis=1))


@pytest.mark.parametrize("method", ["random", "adamic_adar"])
def test_a_sample_on_one_thread_equals_the_full_run_at_its_vertices(method):
    split = lplib.split(sbm(30, 30))
    full = lplib.evaluate(split, method).per_vertex().set_index(["vertex", "metric"]).value
    with threads(1):
        part = lplib.evaluate(split, method, sample=50).per_vertex()
    assert part.vertex.nunique() == 50
    part = part.set_index(["vertex", "metric"]).value
    assert part.equals(full[part.index])


def test_counts_do_not_overflow_past_46341_vertices():
    count = 70_000
    path = np.column_stack([np.arange(count - 1), np.arange(1, count)])
    split = lplib.Split(path, [(count - 3, count - 1), (5, count - 9)])
    values = lplib.evaluate(split, "common_neighbors", k=1).per_vertex()
    values = values.set_index(["metric", "vertex"]).value
    assert values["vcmpr", str(count - 1)] == values["vcauc", str(count - 1)] == 1
    assert values["vcmpr", str(count - 3)] == 0.5
    assert values["vcauc", "5"] == pytest.approx((count - 6) / 2 / (count - 4), abs=1e-12)


def test_a_vertex_with_no_false_candidate_has_no_auc():
    split = lplib.Split([(0, 1), (1, 2), (0, 3)], [(0, 2)])
    summary = lplib.evaluate(split, "common_neighbors", k=1).summary().set_index("metric")
    assert summary.vertices["vcmpr"] == 2
    assert summary.vertices["vcauc"] == 1
