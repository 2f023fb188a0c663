"""Loaded by PYTHONPATH into each Python process of a grader. It waits for a test runner to be imported."""

import importlib
import os
import sys

WATCHERS = {
    "_pytest.config": "bench_probe_pytest",
    "unittest": "bench_probe_unittest",
    "sympy.testing.runtests": "bench_probe_sympy",
    "sympy.utilities.runtests": "bench_probe_sympy",
}
HERE = os.path.dirname(os.path.abspath(__file__))


def load(name: str) -> object:
    """Imports a module of this folder, which is no longer on the search path."""
    sys.path.insert(0, HERE)
    try:
        return importlib.import_module(name)
    finally:
        sys.path.remove(HERE)


class ImportWatcher:
    """Lets the usual finders load a runner, and then hands it to our module for that runner."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> object:
        # Removed during the search below, which asks this finder too.
        watcher = WATCHERS.pop(name, None)
        if watcher is None:
            return None
        from importlib.util import find_spec

        try:
            spec = find_spec(name)
        finally:
            WATCHERS[name] = watcher
        if spec is None or spec.loader is None:
            return spec
        execute = spec.loader.exec_module

        def exec_module(module: object) -> None:
            execute(module)  # type: ignore[arg-type]
            load(watcher).watch(module)  # type: ignore[attr-defined]

        spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec


sys.path[:] = [entry for entry in sys.path if entry != HERE]
if "BENCH_PROBE_DIR" in os.environ and "BENCH_PROBE_NESTED" not in os.environ:
    sys.meta_path.insert(0, ImportWatcher())  # type: ignore[arg-type]
    load("bench_probe").notice_script()  # type: ignore[attr-defined]

# This file shadows the system's or the project's own sitecustomize, which must still run.
this = sys.modules.pop("sitecustomize")
try:
    importlib.import_module("sitecustomize")
except ModuleNotFoundError as error:
    sys.modules["sitecustomize"] = this
    if error.name != "sitecustomize":
        raise
