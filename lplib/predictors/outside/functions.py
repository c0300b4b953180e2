"""Models trained elsewhere: a function that scores pairs or rows."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from time import perf_counter
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import note, require_whole
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ids import read_ids
from lplib.graphs.readers.unpack import reading
from lplib.parallel import progress
from lplib.predictors.contract import BLOCK_ENTRIES, Scorer
from lplib.predictors.matching import match_ids, sides
from lplib.predictors.scanning import EXTREME, as_scores
from lplib.predictors.tall import whole_rows


@dataclass(eq=False, repr=False)
class _FunctionScorer(Scorer):
    """Calls a user's function from one thread, in the model's own numbering of the vertices."""

    function: Callable[..., Any]
    ids: Any = None
    _: KW_ONLY
    target_ids: Any = None
    batch_size: int = BLOCK_ENTRIES
    thread_safe = False
    has_warned = False  # a model that is measured after every epoch is told its speed only once

    def __post_init__(self) -> None:
        require_whole("batch_size", self.batch_size)
        given = self.ids, self.target_ids
        self.model_ids = [None if ids is None else read_ids(ids) for ids in given]

    def prepare(self, train: Graph) -> Scorer:
        self.vertex_count, self.seconds, self.scored = train.vertex_count, 0.0, 0
        self.first_target = train.first_target
        self.pair_count = len(train.source_ids) * len(train.target_ids)
        (first, second), (sources, targets) = self.model_ids, sides(train)
        second = first if second is None and train.kind != "bipartite" else second
        self.model_size = len(train.target_ids if second is None else second)
        # Where each vertex is among the model's rows and its columns, or else -1.
        self.row_of, self.column_of = np.full((2, train.vertex_count), -1)
        with reading("The model"):
            self.row_of[sources] = match_ids(first, train, "The model", sources)
            is_same = second is first and train.kind != "bipartite"
            found = self.row_of if is_same else match_ids(second, train, "The model", targets)
            self.column_of[targets] = found
        return self

    def call(self, shape: tuple[int, ...], *arguments: IntArray) -> FloatArray:
        """The function's scores. After a few seconds, say how long a whole pass will take."""
        start = perf_counter()
        scores = as_scores(self.function(*arguments), shape)
        self.seconds, self.scored = self.seconds + perf_counter() - start, self.scored + scores.size
        minutes = self.seconds / self.scored * self.pair_count / 60
        if self.seconds >= 2 and minutes >= 1 and not _FunctionScorer.has_warned:
            _FunctionScorer.has_warned = True
            note(
                f"at this rate, the model takes about {minutes:,.1f} minutes to rank for every "
                "vertex. sample=1000 ranks for fewer."
            )
        return scores


@dataclass(eq=False, repr=False)
class PairScorer(_FunctionScorer):
    """A model given as a function that scores pairs.

    Parameters
    ----------
    function
        ``function(sources, targets)`` takes two int64 arrays of positions in ``ids``, and returns
        one score for each pair. It is called from one thread.
    ids
        The ids in the model's order. They may be left out if vertex i has the id i.
    target_ids
        For a bipartite graph, the same for the second side, which has positions of its own.
    batch_size
        The most pairs in one call.
    symmetric
        Promises that (i, j) scores as (j, i), which saves calls.
    """

    _: KW_ONLY
    batch_size: int = 2**16
    symmetric: bool = False

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        first, second = self.row_of[sources], self.column_of[targets]
        known = np.flatnonzero((first >= 0) & (second >= 0))
        scores = np.full(len(sources), -EXTREME)
        for start in progress(range(0, len(known), self.batch_size), "calling the model"):
            batch = known[start : start + self.batch_size]
            scores[batch] = self.call(batch.shape, first[batch], second[batch])
        return scores

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        targets = np.arange(self.first_target, self.vertex_count)
        scores = self.pairs(np.repeat(vertices, len(targets)), np.tile(targets, len(vertices)))
        return whole_rows(scores.reshape(len(vertices), len(targets)), self.first_target)


class RowScorer(_FunctionScorer):
    """A model given as a function that scores some vertices against all.

    Parameters
    ----------
    function
        ``function(vertices)`` takes an int64 array of positions in ``ids``, and returns a row for
        each, with a column for each id. It is called from one thread.
    ids
        The ids in the model's order. They may be left out if vertex i has the id i.
    target_ids
        For a bipartite graph, the same for the second side, which has positions of its own.
    batch_size
        The most scores in one call, unless a single row has more.
    """

    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        known = np.flatnonzero(self.row_of[vertices] >= 0)
        columns = self.column_of[self.first_target :]
        scores = np.full((len(vertices), len(columns)), -EXTREME)
        step = max(1, self.batch_size // self.model_size)
        for start in range(0, len(known), step):
            batch = known[start : start + step]
            rows = self.call((len(batch), self.model_size), self.row_of[vertices[batch]])
            scores[batch] = np.where(columns >= 0, rows[:, columns], -EXTREME)
        return whole_rows(scores, self.first_target)
