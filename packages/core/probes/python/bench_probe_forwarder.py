"""Copied into a workspace as `sitecustomize.py`, to load the probes when a command has replaced PYTHONPATH."""

import importlib
import os
import sys

is_wanted = "BENCH_PROBE_DIR" in os.environ and "BENCH_PROBE_NESTED" not in os.environ
if __name__ == "sitecustomize" and is_wanted and "bench_probe" not in sys.modules:
    sys.path.insert(0, os.path.join(os.environ["BENCH_PROBE_DIR"], "python"))
    del sys.modules["sitecustomize"]
    importlib.import_module("sitecustomize")
