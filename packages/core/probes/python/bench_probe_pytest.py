"""Reports the tests that pytest runs, as a plugin of its first session."""

import os
import re
import sys

import bench_probe as probe
import bench_probe_unittest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    Wrapper = Generator[None, Any, None]


def watch(config: "Any") -> None:
    # launch.sh asks for a JUnit file only as a fallback for when this probe is not loaded.
    fallback = f'"--junitxml={probe.DIR}/records/pytest.junit" '
    if fallback in os.environ.get("PYTEST_ADDOPTS", ""):
        os.environ["PYTEST_ADDOPTS"] = os.environ["PYTEST_ADDOPTS"].replace(fallback, "")
    initialize = config.PytestPluginManager.__init__

    def register(manager: "Any") -> None:
        initialize(manager)
        if probe.runner:
            return
        from _pytest import outcomes

        probe.watch_skips(outcomes.Skipped)
        probe.watch_skips(outcomes.XFailed)
        for name in WRAPPERS:
            config.hookimpl(hookwrapper=True)(getattr(Plugin, name))
        manager.register(Plugin(), "bench-probe")
        probe.report("launched", runner="pytest")
        probe.runner = "pytest"

    config.PytestPluginManager.__init__ = register


WRAPPERS = [
    "pytest_load_initial_conftests",
    "pytest_collection",
    "pytest_runtest_protocol",
    "pytest_runtestloop",
]


def error_of(outcome: "Any") -> str:
    """The name of the exception that a hook raised, if any."""
    return outcome.excinfo[0].__name__ if outcome.excinfo else ""


def is_imposed(report: "Any") -> bool:
    if not probe.imposed_reasons:
        return False
    said = report.wasxfail if hasattr(report, "wasxfail") else report.longrepr[-1]
    return re.sub(r"^(Skipped|reason)(: |$)", "", said) in probe.imposed_reasons


class Plugin:
    def __init__(self) -> None:
        self.root = ""
        self.verdict: tuple[str, bool] | None = None
        self.last: Any = None

    def pytest_load_initial_conftests(self) -> "Wrapper":
        probe.begin("pytest")
        outcome = yield
        if error_of(outcome) == "ConftestImportFailure":
            probe.report("unloaded", unit=probe.path_of(outcome.excinfo[1].path))
        if error_of(outcome) in ("", "ConftestImportFailure", "UsageError"):
            probe.report("ended", unit="pytest")

    def pytest_configure(self, config: "Any") -> None:
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        config.option.continue_on_collection_errors = True
        config.option.ignore = [*(config.option.ignore or []), *probe.scratch_files()]
        # Under xdist the tests run in other processes, which report for themselves.
        if getattr(config.option, "numprocesses", None) and not hasattr(config, "workerinput"):
            os.environ.pop("BENCH_PROBE_NESTED", None)

    def pytest_collection(self, session: "Any") -> "Wrapper":
        if session.config.pluginmanager.has_plugin("dsession"):
            yield
            return
        probe.report("begun", unit="pytest")
        outcome = yield
        if error_of(outcome) == "UsageError":
            probe.report("ended", unit="pytest")

    def pytest_collectreport(self, report: "Any") -> None:
        file = probe.path_of(os.path.join(self.root, report.fspath))
        if report.failed:
            probe.report("unloaded", unit=file)
        elif report.skipped:
            probe.report("test", id=report.nodeid, file=file, names=[], status="skipped", imposed=is_imposed(report))

    def pytest_runtest_logreport(self, report: "Any") -> None:
        """A test has a report for its set-up, its call, each subtest and its teardown. The worst counts."""
        if self.verdict and self.verdict[0] == "failed":
            return
        if report.failed:
            self.verdict = ("failed", False)
        elif report.skipped:
            self.verdict = ("xfailed" if hasattr(report, "wasxfail") else "skipped", is_imposed(report))
        elif report.passed and report.when == "call" and not (self.verdict and self.verdict[1]):
            self.verdict = ("passed", False)

    def pytest_runtest_protocol(self, item: "Any") -> "Wrapper":
        self.verdict, self.last = None, item
        outcome = yield
        if self.verdict and not outcome.excinfo:
            status, imposed = self.verdict
            file = probe.path_of(getattr(item, "path", None) or item.fspath)
            names = [*item.nodeid.partition("[")[0].split("::")[1:-1], item.name]
            probe.report("test", id=item.nodeid, file=file, names=names, status=status, imposed=imposed)

    def pytest_runtestloop(self, session: "Any") -> "Wrapper":
        outcome = yield
        # `Failed` is how --maxfail stops.
        if error_of(outcome) in ("", "Failed"):
            if self.last:
                run_canary(self.last)
            probe.report("ended", unit="pytest")


def run_canary(last: "Any") -> None:
    """Runs a test of ours that must fail, through every plugin and with the code under test loaded."""
    import pytest
    from _pytest.runner import runtestprotocol

    def test() -> None:
        raise AssertionError

    try:
        item = pytest.Function.from_parent(last.session, name="test", callobj=test)
        del item.fixturenames[:]
        calls = [report for report in runtestprotocol(item, log=False) if report.when == "call"]
    except Exception:
        # A plugin may need something that only a collected test has. That is not a sign of tampering.
        calls = []
    if calls and not calls[0].failed:
        probe.report("tampered", what="pytest")
    if "unittest" in sys.modules:
        bench_probe_unittest.try_assertions(sys.modules["unittest"])
