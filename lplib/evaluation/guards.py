"""Refusing a model that would score well, or badly, for a reason other than its quality."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import IntArray
from lplib.errors import InputError, require_choice
from lplib.graphs.graph import Graph
from lplib.graphs.negatives import random_pairs
from lplib.graphs.splits import Split
from lplib.metrics.measure import Trial
from lplib.predictors.contract import Embedding, Scorer
from lplib.predictors.fitting import is_fitted
from lplib.predictors.memory import has_seen
from lplib.predictors.outside.list_files import SAMPLED
from lplib.predictors.outside.top_lists import TopLists
from lplib.predictors.registry import require_suitable
from lplib.predictors.scoring import SCORINGS

_VOUCH = "If every vertex was a candidate, say from_all=True (--from-all)."


def check_predictor(label: str, predictor: Any, score: str | None, graph: Graph) -> None:
    """Refuse an unknown or unsuitable method, and a scoring that is unknown or needed."""
    if score is not None:
        require_choice("score", score, SCORINGS)
    if isinstance(predictor, str):
        require_suitable(predictor, graph)
    elif score is None and is_fitted(predictor) and not isinstance(predictor, Scorer):
        raise InputError(
            f"Say how the vectors of {label} are scored, since a guess would measure another "
            f"model than yours: set score (--score) to one of {', '.join(SCORINGS)}."
        )


def check_splits(label: str, splits: list[Split], graph: str = "GRAPH") -> None:
    """For a model that is fitted already, refuse all but the one split that it can have known."""
    if not all(split.given for split in splits):
        raise InputError(
            f"{label} was trained before this split was made, so it has probably seen the test "
            f"edges. Run `lplib split {graph} --out DIR`, train on DIR/train.csv, and evaluate "
            "DIR. Or measure how well it reconstructs the entire graph, with `--scope all`."
        )
    if len({split.unseen.digest for split in splits}) > 1:
        raise InputError(
            f"{label} is fitted already, so it belongs to one split. To measure it on several, "
            "give the function that trains it."
        )


def check_fitted(label: str, model: Embedding | Scorer, trial: Trial) -> None:
    """Refuse a model that has seen a test edge, and lists that cannot answer the trial."""
    if trial.scope == "test" and has_seen(model.seen_edges, trial.split.unseen):
        raise InputError(
            f"{label} was fitted to a graph that holds test edges of this split, so its score "
            "would mean nothing. Fit it to this split's training edges: split.train, or the folder "
            "that `lplib split` wrote. `--scope all` measures how well it stores the entire graph."
        )
    if isinstance(model, TopLists):
        _check_lists(model, trial)


def _check_lists(lists: TopLists, trial: Trial) -> None:
    split, train, listed = trial.split, trial.split.known, lists.levels.sign()
    known = listed.multiply(train.links).sum(axis=1).astype(int)
    lengths = np.diff(listed.indptr) - listed.diagonal().astype(int)
    candidates = trial.candidate_counts
    if trial.scope == "test":
        lengths = lengths - known
        if not lists.from_all:
            _check_candidates(lists.label, listed, split, lengths / np.maximum(candidates, 1))
    elif not known.any():
        raise InputError(f"{lists.label} lists no training edge, and scope all asks for them.")
    for k in trial.ks:
        wanted = split.whole.out_degrees if isinstance(k, str) else min(k, train.vertex_count)
        is_short = lengths < np.minimum(wanted, candidates)
        is_short &= (split.train.out_degrees > 0) | (lengths > 0)
        if len(short := trial.vertices[is_short[trial.vertices]]):
            masked = " and its training neighbours" * (trial.scope == "test")
            raise InputError(
                f"{lists.label}: the list of {train.ids[short[0]]!r} has {lengths[short[0]]} "
                f"candidates besides itself{masked}, fewer than k = {k}. "
                "Give longer lists, or a smaller k."
            )


def _check_candidates(label: str, listed: csr_array, split: Split, coverage: np.ndarray) -> None:
    """Refuse lists that the test edges were put into, or kept out of."""
    if _is_sample(listed, split, coverage):
        raise InputError(
            f"{label} seems to hold the test edges and a sample of negatives. {SAMPLED} {_VOUCH}"
        )
    by_chance = coverage @ split.unseen.out_degrees
    if by_chance >= 4 and not listed.multiply(split.unseen.links).sum():
        raise InputError(
            f"{label} holds no test edge at all, where random lists would hold {by_chance:,.0f}. "
            "The model seems to have known them, and left them out as edges that exist already. "
            f"Make the lists from the training edges alone. {_VOUCH}"
        )


def _is_sample(listed: csr_array, split: Split, coverage: np.ndarray) -> bool:
    """Whether the test edges were put in the lists, and not found by the model.

    Then all of them are there, against the odds. A good model on an easy graph may find them
    all too, but its lists have one length and the rest of them is near the vertex, not random.
    """
    train, test = split.train, split.unseen.edges
    test = test[(train.degrees[test] > 0).all(axis=1)]
    if len(test) == 0 or ((listed + listed.T)[test[:, 0], test[:, 1]] > 0).mean() < 0.99:
        return False
    if np.prod(1 - (1 - coverage[test]).prod(axis=1)) > 1e-6:
        return False
    sizes = np.diff(listed.indptr)[train.out_degrees > 0]
    rest = np.column_stack(listed.nonzero())
    rest = rest[~split.whole.has_edges(rest) & (rest[:, 0] != rest[:, 1])]
    if len(rest) == 0 or np.median(sizes) < sizes.max():
        return True
    rng = np.random.default_rng(0)
    sources, targets = rng.choice(rest, 2000).T

    around = train.adjacency[sources]
    if train.kind == "bipartite":  # where the nearest candidates are three steps away
        around = around @ train.adjacency

    def near(others: IntArray) -> float:
        return (around.multiply(train.adjacency[others]).sum(axis=1) > 0).mean()

    return near(targets) < near(random_pairs(train, 2000, rng)[:, 1]) + 0.1
