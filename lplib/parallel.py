"""Threads, progress bars and the memory check, shared by all long work."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import psutil
from tqdm import tqdm

from lplib.errors import LimitError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

SHORTAGE = "GB is free."  # how a refusal for lack of memory ends
_thread_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)


def thread_count() -> int:
    """The limit set by ``threads`` or by ``NUMBA_NUM_THREADS``; else every usable core."""
    from numba import config

    return _thread_limit.get() or config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


@contextmanager
def threads(count: int) -> Iterator[None]:
    """Limit lplib and BLAS to ``count`` threads inside a ``with`` block."""
    from threadpoolctl import threadpool_limits

    token = _thread_limit.set(count)
    try:
        with threadpool_limits(count):
            yield
    finally:
        _thread_limit.reset(token)


def one_blas_thread() -> AbstractContextManager[object]:
    """For small products, and for those of lplib's own threads, which BLAS would compete with."""
    return _blas_controller().limit(limits=1, user_api="blas")


@cache
def _blas_controller() -> Any:
    import scipy.linalg  # noqa: F401 (loads the BLAS that Numba calls, so that it is found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def progress(items: Iterable[Task], description: str, total: int | None = None) -> Iterable[Task]:
    """A bar on stderr once the work has taken a second; ``TQDM_DISABLE=1`` turns it off."""
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    hidden = not watched or bool(os.environ.get("TQDM_DISABLE"))
    return tqdm(items, description, total, leave=False, delay=1, disable=hidden)


def run_tasks(
    function: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    description: str,
    parallel: bool = True,
) -> list[Outcome]:
    """Apply a function that releases the GIL to each task, and return the outcomes in order."""
    tasks = list(tasks)
    if not parallel or len(tasks) < 2 or thread_count() == 1:
        return [function(task) for task in progress(tasks, description)]
    pool = ThreadPoolExecutor(thread_count())
    try:
        with one_blas_thread():
            return list(progress(pool.map(function, tasks), description, len(tasks)))
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the queue


def require_memory(needed: float, what: str) -> None:
    """Refuse up front what would take ``needed`` bytes, if this machine does not have them."""
    available = psutil.virtual_memory().available
    if needed > available:
        raise LimitError(
            f"{what} needs about {needed / 2**30:,.1f} GB of memory, "
            f"and {available / 2**30:,.1f} {SHORTAGE}"
        )
