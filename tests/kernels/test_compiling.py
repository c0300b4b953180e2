import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import lplib
from lplib import compiling

ROOT = Path(lplib.__file__).parent
USER = """
from lplib.compiling import kernel
from lplib.kernels.shared import answer

@kernel()
def doubled():
    return 2 * answer()
"""
SHARED = "from lplib.compiling import kernel\n@kernel()\ndef answer():\n    return {}\n"


def doubled(folder, answer, **settings):
    (folder / "lplib/kernels").mkdir(parents=True, exist_ok=True)
    (folder / "lplib/kernels/shared.py").write_text(SHARED.format(answer))
    if not (folder / "lplib/user.py").exists():
        (folder / "lplib/__init__.py").touch()
        (folder / "lplib/user.py").write_text(USER)
        shutil.copy(ROOT / "compiling.py", folder / "lplib")
    command = [sys.executable, "-Bc", "from lplib.user import doubled; print(doubled())"]
    return int(subprocess.check_output(command, cwd=folder, env=os.environ | settings))


def test_an_edit_to_a_shared_kernel_reaches_the_kernels_that_call_it(tmp_path):
    assert [doubled(tmp_path, 1), doubled(tmp_path, 21)] == [2, 42]
    assert os.environ.get("NUMBA_CACHE_DIR") or list(tmp_path.rglob("user.doubled*.nbc"))


def test_kernels_run_where_nothing_can_be_cached(tmp_path):
    # Files stand where the folders would go, which stops even root.
    (tmp_path / "lplib").mkdir()
    (blocked := tmp_path / "lplib/__pycache__").touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    assert doubled(tmp_path, 3, **homes) == 6


def test_a_kernel_that_another_file_uses_is_among_the_shared_ones():
    for path in ROOT.rglob("*.py"):
        if re.search("^@(kernel|inlined)", path.read_text(encoding="utf-8"), re.M):
            name = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
            for value in vars(import_module(name)).values():
                home = getattr(value, "py_func", None) and value.py_func.__module__
                assert home in (None, name) or home.startswith("lplib.kernels"), (name, value)


def test_the_wait_is_explained_once_and_only_while_compiling(tmp_path, capfd):
    doubled(tmp_path, 1)
    assert capfd.readouterr().err.count("note: compiling") == 1  # for two kernels
    doubled(tmp_path, 1)
    assert not capfd.readouterr().err


def test_a_tiny_graph_compiles_nothing_and_gets_the_same_bits(tmp_path, monkeypatch):
    script = (
        "graph = lplib.graphs.sbm(2, 5, 0.8, 0.2)\n"
        "lists = lplib.predict(graph, 'adamic_adar', 3)\n"
        "values = lplib.evaluate(lplib.split(graph), 'resource_allocation', 2).summary()\n"
        "nine = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (3, 5), (4, 5), (5, 6)]\n"
        "default = lplib.predict(lplib.Graph.from_edges(nine))\n"
        "found = lists.to_csv() + values.to_csv() + default.to_csv()\n"
    )
    command = [sys.executable, "-c", f"import lplib\n{script}print(found, end='')"]
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    in_python = subprocess.check_output(command, env=settings, text=True)
    assert not list(tmp_path.rglob("*.nbc"))
    monkeypatch.setattr(compiling, "TINY", 0)
    exec(script, compiled := {"lplib": lplib})
    assert in_python.split() == compiled["found"].split()
