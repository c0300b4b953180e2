"""The schedule of stochastic gradient descent that the walk methods share.

Threads share the table without locks (Hogwild), so a seed fixes every bit only on one thread.
"""

from collections.abc import Callable

import numpy as np

from lplib.arrays import IntArray
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels.sgd import Floats, Table
from lplib.parallel import run_tasks

BATCH_VISITS = 2**16
TASKS, MOST_BATCHES = 500, 50  # the second is for one task, which Ctrl-C has to wait for
# On fewer vertices threads would mostly wait for each other's cache lines.
FEWEST_VERTICES_FOR_THREADS = 2000
# Sound training keeps every coordinate below about 10. Once it diverges they grow exponentially.
DIVERGED = 1000


def vectors_of(table: Table, graph: Graph, dim: int, limit: float = DIVERGED) -> Table:
    """The vertices' rows. An isolated vertex was never trained, and gets zeros."""
    if not -limit < table.min() <= table.max() < limit:
        raise InputError("Training diverged: the vectors grew without bound. Use a smaller rate.")
    return table[: graph.vertex_count, :dim] * (graph.degrees > 0)[:, None]


def budget(graph: Graph, samples: int | None, each: int) -> int:
    """``samples``, or else 1,000 a vertex up to ten million, and at least ``each`` a vertex."""
    if samples is None:
        active = int(np.count_nonzero(graph.degrees))
        return max(each * active, min(1000 * active, 10**7))
    require_whole("samples", samples)
    return samples


def descend(
    graph: Graph,
    train: Callable[[IntArray, Floats, np.random.Generator], None],
    walk_count: int,
    walk_length: int,
    rate: float,
    rng: np.random.Generator,
) -> None:
    """Call ``train(walk numbers, their rates, rng)`` on batches, as the rate falls linearly to 0.

    A batch's walks exist only while it is trained on, so memory is the same for any budget.
    """
    if not 0 < rate < np.inf:
        raise InputError(f"The learning rate must be positive and finite, not {rate}.")
    if not graph.edge_count:
        return
    batches = range(0, walk_count, max(1, BATCH_VISITS // walk_length))
    per_task = min(len(batches) // TASKS + 1, MOST_BATCHES)
    tasks = [batches[first : first + per_task] for first in range(0, len(batches), per_task)]

    def run(task: tuple[range, np.random.Generator]) -> None:
        firsts, task_rng = task
        for first in firsts:
            numbers = np.arange(first, min(first + batches.step, walk_count))
            train(numbers, (rate * (1 - numbers / walk_count)).astype(np.float32), task_rng)

    parallel = graph.vertex_count >= FEWEST_VERTICES_FOR_THREADS
    run_tasks(run, zip(tasks, rng.spawn(len(tasks)), strict=True), "training", parallel)
