import numpy as np
import pytest
from scipy.sparse import csr_array

import lplib
from lplib.predictors import tall

USERS, ITEMS = 300, 25
RNG = np.random.default_rng(0)
TABLE = lplib.Graph.from_edges(np.argwhere(RNG.random((USERS, ITEMS)) < 0.15), bipartite=True)
SPLIT = lplib.split(TABLE)


def scores(model):
    return csr_array(model.rows(np.arange(USERS))).toarray()


@pytest.mark.parametrize("name", ["l3", "rp3beta", "graph_filter"])
def test_adding_up_items_gives_the_scores_of_the_long_way(name, monkeypatch):
    quick = lplib.fit(name, SPLIT.train)
    assert isinstance(getattr(quick, "paths", quick), tall.ItemSums)
    monkeypatch.setattr(tall, "MOST_ITEMS", 0)
    slow = lplib.fit(name, SPLIT.train)
    assert not isinstance(getattr(slow, "paths", slow), tall.ItemSums)
    np.testing.assert_allclose(scores(quick), scores(slow), atol=1e-5)
    if name != "graph_filter":  # whose float32 sums leave no exact ties
        found, expected = (lplib.evaluate(SPLIT, model).summary() for model in (quick, slow))
        np.testing.assert_allclose(found.value, expected.value)


@pytest.mark.parametrize("name", ["l3", "rp3beta", "graph_filter", "ease"])
def test_the_columns_of_a_tall_tables_users_are_never_stored(name):
    assert lplib.fit(name, SPLIT.train).rows(np.arange(3)).nnz == 3 * ITEMS


def test_functions_on_a_tall_table_get_the_metrics_and_lists_of_their_vectors():
    users, items = (RNG.integers(-3, 4, (count, 4)).astype(float) for count in (USERS, ITEMS))
    products = users @ items.T  # with ties, zeros and negative scores
    vectors = lplib.Embedding(users, items)
    expected = lplib.evaluate(SPLIT, vectors, 5, score="dot").summary().value
    lists = lplib.predict(TABLE, vectors, 20, score="dot")
    for model in (
        lplib.RowScorer(products.__getitem__),
        lplib.PairScorer(lambda *at: products[at]),
    ):
        np.testing.assert_allclose(lplib.evaluate(SPLIT, model, 5).summary().value, expected)
        assert lplib.predict(TABLE, model, 20).equals(lists)
