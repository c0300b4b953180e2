import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import lplib
from lplib.graphs import sbm
from lplib.metrics.intervals import bootstrap, bootstrap_interval, mean_interval
from lplib.metrics.pairs import Levels
from lplib.metrics.protocols import PROTOCOLS
from lplib.metrics.vertex import GRID


@pytest.mark.parametrize("seed", range(5))
def test_areas_and_curves_equal_scikit_learn_with_ties(seed):
    rng = np.random.default_rng(seed)
    positive, negative = rng.integers(1, 9, 41), rng.integers(0, 8 + seed % 3, 67)
    labels, scores = np.repeat([1, 0], [41, 67]), np.concatenate([positive, negative])
    levels = Levels.of(positive, negative)
    precision, recall, _ = metrics.precision_recall_curve(labels, scores)
    assert levels.roc_auc() == pytest.approx(metrics.roc_auc_score(labels, scores), abs=1e-12)
    assert levels.pr_auc() == pytest.approx(metrics.average_precision_score(labels, scores))
    assert levels.pr_auc(trapezoid=True) == pytest.approx(metrics.auc(recall, precision))
    roc = np.interp(GRID, *metrics.roc_curve(labels, scores)[:2])
    np.testing.assert_allclose(levels.roc_curve(), roc, atol=1e-12)
    np.testing.assert_allclose(
        levels.pr_curve(), [precision[:-1][recall[:-1] >= x][-1] for x in GRID]
    )


@pytest.mark.parametrize("k", [1, 2, 10, 30, 31])
def test_hits_counts_positives_strictly_above_the_kth_negative(k):
    positive, negative = np.random.default_rng(k).integers(0, 12, (2, 30))
    expected = 1 if k > 30 else np.mean(positive > np.sort(negative)[-k])
    assert Levels.of(positive, negative).hits(k) == expected


def test_an_unweighted_interval_is_the_t_interval():
    values = np.random.default_rng(0).random(12)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_interval(values, np.full(12, 3.0))[1:] == pytest.approx(tuple(expected))


def test_bootstrap_intervals_cover_the_true_auc_about_95_percent_of_the_time():
    rng, truth, covered = np.random.default_rng(0), stats.norm.cdf(1 / np.sqrt(2)), []
    for seed in range(200):
        scores = rng.normal(1, 1, 150), rng.normal(0, 1, 150)
        _, low, high = bootstrap_interval(bootstrap(lambda at: [at.roc_auc()], *scores, seed)[0])
        covered.append(low < truth < high)
    assert 0.9 < np.mean(covered) < 0.99


def test_exact_negatives_are_never_edges_and_hits_uses_all_of_a_small_graphs():
    split = lplib.split(sbm(3, 10, 0.8, 0.2))
    positives, negatives, pool = PROTOCOLS["exact"].pairs(split, "test", seed=0)
    assert len(positives) == len(negatives) == split.test.edge_count
    assert len(np.unique(pool, axis=0)) == 30 * 29 // 2 - split.whole.edge_count
    for pairs in (negatives, pool):
        assert not split.whole.has_edges(pairs).any()
        assert (pairs[:, 0] != pairs[:, 1]).all()


def test_published_negatives_include_edges_and_its_pool_is_a_tenth():
    split = lplib.split(sbm(3, 20, 0.8, 0.2))
    _, negatives, pool = PROTOCOLS["published"].pairs(split, "test", seed=0)
    assert split.whole.has_edges(negatives).any()
    assert len(pool) == split.whole.edge_count // 10


def test_official_pairs_are_all_used_repeats_included():
    train, test = [(0, 1), (1, 2), (2, 3), (3, 4)], [(0, 2), (0, 2), (1, 0)]
    split = lplib.Split(train, test, negatives=[(0, 4), (0, 3), (1, 4)])
    summary = lplib.evaluate(split, "common_neighbors", k=1).summary().set_index("metric")
    assert summary.value["hits"] == pytest.approx(2 / 3)
    assert summary.vertices["vcmpr"] == 2


def test_an_asymmetric_score_is_averaged_over_both_directions():
    split, rng = lplib.split(sbm(3, 20)), np.random.default_rng(0)
    left, right = rng.integers(-3, 4, (2, 60, 3)).astype(float)
    models = [lplib.Embedding(left, right), lplib.Embedding(right, left)]
    auc = lplib.evaluate(split, models, score="dot").summary().query("metric == 'roc_auc'").value
    scores = left @ right.T + right @ left.T
    positives, negatives, _ = PROTOCOLS["exact"].pairs(split, "test", seed=0)
    expected = Levels.of(scores[*positives.T], scores[*negatives.T]).roc_auc()
    assert auc.tolist() == [expected, expected]
