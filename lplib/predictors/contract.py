"""The predictor contract.

A *method* is a function ``method(graph, *, seed, ...)`` that sees the training graph alone. It
returns vectors, which a scoring turns into a Scorer, or else a Scorer itself.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from lplib.arrays import FloatArray, IntArray
from lplib.errors import InputError
from lplib.graphs.graph import Graph
from lplib.graphs.readers.ids import read_ids
from lplib.graphs.readers.table import as_array
from lplib.kernels.sparse import look_up
from lplib.parallel import run_tasks
from lplib.predictors.matching import has_labels
from lplib.predictors.memory import Seen
from lplib.predictors.scanning import RowScanner, check_rows

BLOCK_ENTRIES = 2**21


@dataclass(frozen=True, eq=False)
class Embedding:
    """A vector for each vertex. The dot score of (i, j) is Σ weights · vectors[i] · y[j].

    Parameters
    ----------
    vectors
        One row a vertex. The index of a DataFrame gives the ``ids``.
    context
        The y of a model with two vectors a vertex. Otherwise y is ``vectors``. For a bipartite
        graph, ``vectors`` may hold the first side and ``context`` the second.
    weights
        A number for each coordinate, if the model has them.
    ids
        The id of each row, in any order. It may be left out if row i belongs to the id i, and in
        what a method returns, whose rows follow the graph that it was given.
    context_ids
        The same for ``context``, where they are other than ``ids``.
    seen_edges
        The edges that the model was trained on. ``fit`` and ``read_embedding`` fill it in.
    """

    vectors: FloatArray
    context: FloatArray | None = None
    weights: FloatArray | None = None
    _: KW_ONLY
    ids: Any = field(default=None, repr=False)
    context_ids: Any = field(default=None, repr=False)
    seen_edges: Seen = field(default=None, repr=False)

    def __post_init__(self) -> None:
        shape = tuple(np.shape(self.vectors))
        if len(shape) != 2 or 0 in shape:
            raise InputError(f"An embedding has one row a vertex, not the shape {shape}.")
        self._check("vectors", "ids", shape)
        if self.context is not None:
            self._check("context", "context_ids", (len(self.context), shape[1]))
        if self.weights is not None:
            self._check("weights", "", shape[1:])

    def _check(self, name: str, ids_name: str, shape: tuple[int, ...]) -> None:
        """Make a field an array of finite numbers, and its ids text."""
        values, ids = getattr(self, name), getattr(self, ids_name, None)
        array, ids = as_array(values), values.index if ids is None and has_labels(values) else ids
        if array.shape != shape or array.dtype.kind not in "biuf":
            raise InputError(f"The embedding's {name} must be numbers of shape {shape}.")
        if ids is not None:
            object.__setattr__(self, ids_name, ids := read_ids(ids))
            if len(ids) != len(array):
                raise InputError(f"{len(ids):,} ids need as many rows of numbers: {shape}.")
        if not np.isfinite(array).all():
            row = np.argwhere(~np.isfinite(array))[0, 0]
            owner = f"row {row}" if ids is None else repr(ids[row])
            raise InputError(f"Among the embedding's {name}, {owner} has NaN or infinity.")
        # A tensor shares its memory, and the next epoch would overwrite the best one.
        object.__setattr__(self, name, array.copy() if hasattr(values, "detach") else array)


class Scorer(ABC):
    """A fitted predictor. A higher score means a likelier edge. Only ``rows`` is required.

    Parameters
    ----------
    vertex_count
        The number of vertices. Vertex i is the one with the id ``graph.ids[i]``.
    first_target
        Where the items of a bipartite graph start, if ``rows`` stores only their columns.
    """

    symmetric = False
    """Whether (i, j) always scores as (j, i) does. If not, pair metrics average the two."""
    thread_safe = True
    """Whether several blocks may be scored at once."""
    depth: int | None = None
    """For top-k lists, the largest k that they support. They give the top-k metrics only."""
    seen_edges: Seen = None
    """The edges that it was trained on, if lplib knows them."""
    vertex_ids: pd.Index | None = None
    first_target = 0

    def __init__(self, vertex_count: int, first_target: int = 0) -> None:
        self.vertex_count, self.first_target = vertex_count, first_target

    @abstractmethod
    def rows(self, vertices: IntArray) -> FloatArray | csr_array:
        """Scores of each of ``vertices`` against every vertex. Sparse rows score the rest 0."""

    def pairs(self, sources: IntArray, targets: IntArray) -> FloatArray:
        """The score of each pair of ``sources`` and ``targets``. By default, from ``rows``."""
        order = np.argsort(sources, kind="stable")
        vertices, row_of = np.unique(sources[order], return_inverse=True)
        scores = np.zeros(len(sources))

        def fill(block: slice) -> None:
            own = slice(*np.searchsorted(row_of, [block.start, block.stop]))
            rows, wanted = self.checked_rows(vertices[block]), order[own]
            scores[wanted] = look_up(rows, row_of[own] - block.start, targets[wanted])

        run_tasks(fill, self.blocks(vertices), "scoring pairs", self.thread_safe)
        return scores

    def checked_rows(self, vertices: IntArray) -> FloatArray | csr_array:
        """The rows as the metrics read them. lplib's own scorers may spare the checks."""
        return check_rows(self, vertices)

    def wrap_rows(self, wrap: Callable[["Scorer"], "Scorer"]) -> "Scorer":
        """This scorer, with ``wrap`` around any part that needs a whole row to score one pair."""
        return wrap(self) if type(self).pairs is Scorer.pairs else self

    def row_sizes(self, vertices: IntArray) -> IntArray:
        """A bound on the entries that ``rows`` stores for each vertex."""
        return np.full(len(vertices), self.vertex_count - self.first_target)

    def blocks(self, vertices: IntArray) -> list[slice]:
        """Cut ``vertices`` into runs whose rows fit in the cache together."""
        block_of = np.cumsum(self.row_sizes(vertices) + 1) // BLOCK_ENTRIES
        starts = np.flatnonzero(np.diff(block_of, prepend=-1)).tolist()
        return [slice(*ends) for ends in zip(starts, [*starts[1:], len(vertices)], strict=False)]

    def scanner(self, first: int) -> RowScanner:
        """What reads this scorer's rows for a pass over the candidates from ``first`` on."""
        return RowScanner(self, first)

    def prepare(self, train: Graph) -> "Scorer":
        """Called with the training graph before use, for a scorer that was made without it."""
        if self.vertex_count != train.vertex_count:
            raise InputError(
                f"The model has {self.vertex_count:,} vertices, the graph {train.vertex_count:,}."
            )
        return self
