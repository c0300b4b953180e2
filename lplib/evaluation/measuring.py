"""Fit methods on a split's training edges, and measure them on its test edges."""

from collections.abc import Mapping, Sequence
from functools import partial
from inspect import signature
from typing import Any

from lplib.errors import InputError, note, require_whole
from lplib.evaluation.diagnosis import describe_lists
from lplib.evaluation.guards import check_fitted, check_predictor, check_splits
from lplib.evaluation.repeated import Repeated
from lplib.evaluation.result import Result
from lplib.graphs.graph import Graph
from lplib.graphs.loading import load_split
from lplib.graphs.splits import DEFAULT_TEST_SIZE, Split
from lplib.metrics.measure import DEFAULT_METRICS, K, Trial
from lplib.parallel import progress
from lplib.predictors.fitting import fit, is_fitted, label_of
from lplib.predictors.scoring import scorer, scoring_of

DEFAULTS = {"undirected": "adamic_adar", "bipartite": "l3", "directed": "reranker"}


def evaluate(
    split: Split | Graph | Sequence[Split],
    methods: Any = None,
    k: K | Sequence[K] = 10,
    *,
    metrics: str | Sequence[str] | None = None,
    protocol: str | Sequence[str] = "exact",
    scope: str = "test",
    score: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    seeds: int = 1,
    lists: bool = False,
) -> Any:
    """Fit methods to a split's training edges, and measure them on its test edges.

    Parameters
    ----------
    split
        A Split; or a Graph, which is then split with ``seed``; or a list of Splits, one a seed.
    methods
        One predictor, a list, or a dictionary by label. A predictor is a method or its name, an
        estimator shaped like karateclub's, vectors, or a Scorer. A method of your own is given
        ``seed`` and ``validation`` (``split.validation``) if it has such parameters. The default
        is Adamic-Adar, or L3 on a bipartite graph, or the reranker on a directed one.
    k
        The length of each vertex's list: a number, ``"degree"``, or several of these.
    metrics
        Which to compute. The default is ``vcmpr``, ``vcndcg``, ``vcauc``, ``roc_auc``, ``pr_auc``
        and ``hits``. There are also ``precision``, ``recall`` and ``mrr``.
    protocol
        ``"exact"`` is ours: every vertex with a test edge counts once. ``"published"`` repeats the
        choices of the code behind the paper's tables. A list of both costs little more than one.
    scope
        ``"test"`` looks for the test edges. ``"all"`` looks for the training edges too, and so
        measures how well a model stores the graph.
    score
        How vectors are scored: ``"hadamard"``, ``"dot"`` or ``"cosine"``. Vectors that were fitted
        elsewhere need it. Those fitted here get the paper's Hadamard classifier, unless they
        have weights of their own, or are the two tables of a bipartite or directed graph.
    sample
        Rank for only this many random vertices, each against all of its candidates.
    seed
        Fixes the fits, the negatives and the sample.
    seeds
        Run this many seeds, from ``seed`` up. Each splits a Graph afresh, and fits every method.
    lists
        Also make each method's lists, so that ``diagnose`` can say what they lean on.

    Returns
    -------
    Result, or Repeated if there are several seeds
        Its ``summary()`` is the table of metrics. A list of protocols gives a dictionary of these.

    Examples
    --------
    >>> split = Split([(0, 1), (1, 2), (2, 3)], [(0, 2)])
    >>> evaluate(split, "common_neighbors", k=1).summary().iloc[0, :4].tolist()
    ['common_neighbors', 'vcmpr', 1, np.float64(1.0)]
    """
    splits = seeded_splits(split, seed, seeds)
    metrics = [metrics] if isinstance(metrics, str) else metrics or DEFAULT_METRICS
    protocols: list[Any] = protocol if isinstance(protocol, list) and protocol else [protocol]
    trials = [
        Trial(one, k, protocols, scope, sample, own_seed, metrics)
        for own_seed, one in enumerate(splits, seed)
    ]
    predictors = _labelled(DEFAULTS[splits[0].train.kind] if methods is None else methods)
    for label, predictor in predictors.items():  # every mistake is named before any long fit
        check_predictor(label, predictor, score, splits[0].train)
        if is_fitted(predictor) and scope == "test":
            check_splits(label, splits)
    for name in protocols:
        _remark(trials[0], name)
    runs = [_run(trial, predictors, score, lists) for trial in progress(trials, "seeds")]
    repeated = {name: Repeated([run[name] for run in runs]) for name in protocols}
    found = runs[0] if len(runs) == 1 else repeated
    return found[protocol] if isinstance(protocol, str) else found


def seeded_splits(
    source: Any, seed: int = 0, seeds: int = 1, test_size: float = DEFAULT_TEST_SIZE
) -> list[Split]:
    """A split for each seed: those that are given, or new ones of a Graph."""
    require_whole("seeds", seeds)
    require_whole("seed", seed, least=0)
    sources = list(source) if isinstance(source, list | tuple) else [source] * seeds
    if not sources or not all(isinstance(one, Split | Graph) for one in sources):
        raise InputError("evaluate takes a Split: call lplib.split(lplib.load(...)) first.")
    if seeds not in (1, len(sources)):
        raise InputError(f"{len(sources)} splits were given for {seeds} seeds.")
    return [load_split(one, None, test_size, own) for own, one in enumerate(sources, seed)]


def _remark(trial: Trial, protocol: str) -> None:
    split, scope = trial.split, trial.scope
    repeats = split.test.edge_count - split.unseen.edge_count
    if repeats and scope == "test":
        fate = "are left out of" if protocol == "exact" else "count as missed in"
        which = "every metric" if protocol == "exact" and split.negatives is None else "VCMPR"
        note(f"{repeats:,} test edges are also training edges, and {fate} {which}.")
    for cut in (cut for cut in trial.ks if trial.is_vacuous(protocol, ("vcmpr", cut))):
        note(
            f"no vertex has more than {cut} candidates, so every method has VCMPR@{cut} = 1. "
            "Choose a smaller k."
        )


def _run(
    trial: Trial, predictors: dict[str, Any], score: str | None, lists: bool
) -> dict[str, Result]:
    """Fit and measure every predictor on one split. Each protocol has a Result."""
    train, measured, scorings, leanings = trial.split.train, {}, {}, {}
    # Models that are fitted already go first, since a refusal of theirs should not have to wait.
    order = sorted(predictors, key=lambda label: not is_fitted(predictors[label]))
    for label in progress(order, "methods"):
        fitted = fit(_with_validation(predictors[label], trial.split), train, trial.seed)
        check_fitted(label, fitted, trial)
        scores = scorer(fitted, train, score, trial.seed)
        measured[label], scorings[label] = trial.measure(scores), scoring_of(fitted, score)
        if lists:
            leanings[label] = describe_lists(scores, trial)
    results = {}
    for name in trial.weights:
        measurements = {label: measured[label][name] for label in predictors}
        results[name] = Result(trial, name, measurements, scorings, leanings)
    return results


def _with_validation(predictor: Any, split: Split) -> Any:
    if callable(predictor) and "validation" in signature(predictor).parameters:
        return partial(predictor, validation=split.validation)
    return predictor


def _labelled(methods: Any) -> dict[str, Any]:
    if isinstance(methods, Mapping):
        labelled = {str(label): predictor for label, predictor in methods.items()}
    else:
        labelled = {}
        for predictor in methods if isinstance(methods, list | tuple) else [methods]:
            label, copy = label_of(predictor), 1
            if isinstance(predictor, str) and label in labelled:
                continue
            while label in labelled:
                label = f"{label_of(predictor)} ({(copy := copy + 1)})"
            labelled[label] = predictor
    if not labelled:
        raise InputError("Give at least one method.")
    return labelled
