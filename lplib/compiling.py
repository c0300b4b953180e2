"""How every inner loop is compiled, and where its machine code is kept."""

import sys
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event

# All of fastmath but its promise that no number is NaN or infinite. Training can diverge, and a
# kernel that had relied on that promise would then index outside its arrays.
FAST = {"reassoc", "contract", "arcp", "afn", "nsz"}
TINY = 5000  # numbers in all of a call's arguments: Python needs some milliseconds for them

_LIBRARY = Path(__file__).parent
_SHARED = [Path(__file__), *sorted(_LIBRARY.glob("kernels/*.py"))]
# Numba notices an edit only to a kernel's own file, so the folder is named for the shared ones.
_VERSION = sha256(b"".join(path.read_bytes() for path in _SHARED)).hexdigest()[:12]


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """``numba.njit``, releasing the GIL, and cached on disk wherever that is possible.

    A kernel may use what is in its own file and in ``lplib.kernels``, and nothing else of lplib.
    """
    options |= {"nogil": True, "no_cfunc_wrapper": True}

    def compile_lazily(function: Callable[..., Any]) -> Any:
        config: Any = numba.config
        users_folder = config.CACHE_DIR
        config.CACHE_DIR = str(Path(users_folder or _LIBRARY / "__pycache__", _VERSION))
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:  # no folder can be written, not even the user's own cache
            return numba.njit(**options)(function)
        finally:
            config.CACHE_DIR = users_folder

    return compile_lazily


def python_if_tiny(compiled: Any) -> Any:
    """Spare a first example the wait for a kernel, by running it as Python on tiny arguments.

    The kernel must give the same bits either way, so it has no fastmath and no SIMD, and what it
    calls is marked ``register_jitable``. Other kernels cannot call it.
    """

    @wraps(compiled.py_func)
    def run(*arguments: Any) -> Any:
        is_spared = not compiled.signatures and _size(arguments) < TINY
        return (compiled.py_func if is_spared else compiled)(*arguments)

    return run


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, tuple) else np.size(value)


class _Notice(event.Listener):
    """Explains the wait, once. Numba sends no event for a kernel that it finds on disk."""

    is_given = False

    def on_start(self, started: Any) -> None:
        if not self.is_given and started.data["dispatcher"].__module__.startswith("lplib."):
            self.is_given = True
            print("note: compiling for this processor; later runs will not wait.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Notice())  # type: ignore[no-untyped-call]
