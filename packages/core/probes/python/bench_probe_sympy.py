"""Reports the tests that SymPy's own runner, `bin/test`, runs."""

import bench_probe as probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STATUSES = {
    "test_pass": "passed",
    "test_xpass": "passed",
    "test_xfail": "xfailed",
    "test_skip": "skipped",
    "test_fail": "failed",
    "test_exception": "failed",
    "import_error": "failed",
}


def watch(runtests: "Any") -> None:
    # Since SymPy 1.6 the runner has another module, and the old one only points to it.
    runner = getattr(runtests, "SymPyTests", None)
    if runner is None or runner.__module__ != runtests.__name__:
        return
    test_file = runner.test_file

    def test_file_watched(self: "Any", filename: str, *args: "Any", **kwargs: "Any") -> "Any":
        if probe.runner not in ("", "sympy"):
            return test_file(self, filename, *args, **kwargs)
        if not probe.runner:
            probe.begin("sympy")
            probe.report("ended", unit="sympy")
        file = probe.path_of(filename)
        reporter, self._reporter = self._reporter, Listener(self._reporter, file)
        probe.report("begun", unit=file)
        try:
            result = test_file(self, filename, *args, **kwargs)
        finally:
            self._reporter = reporter
        probe.report("ended", unit=file)
        return result

    runner.test_file = test_file_watched


class Listener:
    """Stands in for the runner's reporter during one file, and passes every call on to it."""

    def __init__(self, reporter: "Any", file: str) -> None:
        self.reporter = reporter
        self.file = file
        self.test = ""

    def __getattr__(self, name: str) -> "Any":
        method = getattr(self.reporter, name)

        def heard(*args: "Any") -> "Any":
            if self.test:
                probe.report(
                    "test", id=f"{self.file}::{self.test}", file=self.file, names=[self.test], status=STATUSES[name]
                )
            else:
                probe.report("unloaded", unit=self.file)
            return method(*args)

        return heard if name in STATUSES else method

    def entering_test(self, function: "Any") -> None:
        self.test = function.__name__
        self.reporter.entering_test(function)
