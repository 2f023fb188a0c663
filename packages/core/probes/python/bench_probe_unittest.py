"""Reports the tests that unittest's own runner runs."""

import os
import sys
import traceback

import bench_probe as probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

STATUSES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addUnexpectedSuccess": "failed",
    "addExpectedFailure": "xfailed",
    "addSkip": "skipped",
    "addSubTest": "failed",
}

FALSE_CLAIMS: "dict[str, tuple[object, ...]]" = {
    "assertEqual": (1, 2),
    "assertNotEqual": (1, 1),
    "assertAlmostEqual": (1, 2),
    "assertListEqual": ([1], [2]),
    "assertTrue": (False,),
    "assertFalse": (True,),
    "assertIs": (1, None),
    "assertIn": (1, []),
    "assertRaises": (ValueError, int),
    "fail": (),
}


def watch(unittest: "Any") -> None:
    probe.watch_skips(unittest.SkipTest)
    start, run = unittest.TestProgram.parseArgs, unittest.TextTestRunner.run
    match_path = unittest.TestLoader._match_path
    scratch = probe.scratch_files()
    is_running = False

    def parse_args(self: "Any", *args: "Any") -> None:
        if not probe.runner:
            probe.begin("unittest")
        try:
            start(self, *args)
        except BaseException:
            # Bad arguments, as opposed to the task's code ending the process while its tests are loaded.
            *_, (frame, _) = traceback.walk_tb(sys.exc_info()[2])
            if frame.f_globals.get("__name__") in ("argparse", "unittest.loader"):
                probe.report("ended", unit="unittest")
            raise

    def is_test_file(self: "Any", name: str, path: str, pattern: str) -> bool:
        return os.path.abspath(path) not in scratch and bool(match_path(self, name, path, pattern))

    def run_watched(self: "Any", suite: "Any") -> "Any":
        nonlocal is_running
        if is_running or probe.runner not in ("", "unittest"):
            return run(self, suite)
        if not probe.runner:
            probe.begin("unittest")
        is_running = True
        waiting = {id(test): test for test in tests_in(suite)}
        make_result = self._makeResult
        self._makeResult = lambda: watched(make_result(), waiting)
        try:
            result = run(self, suite)
        finally:
            is_running = False
        # They never ran: their class or module was skipped or broke, or the run was stopped.
        for test in waiting.values():
            record(test, "skipped", imposed=bool(probe.imposed_reasons) or result.shouldStop)
        try_assertions(unittest)
        probe.report("ended", unit="unittest")
        return result

    unittest.TestProgram.parseArgs = parse_args
    unittest.TestLoader._match_path = is_test_file
    unittest.TextTestRunner.run = run_watched


def tests_in(suite: "Any") -> "Iterator[Any]":
    if hasattr(suite, "__iter__"):
        for test in suite:
            yield from tests_in(test)
    else:
        yield suite


def watched(result: "Any", waiting: "dict[int, Any]") -> "Any":
    """Reports each test once, when it stops, with the worst status of the test and its subtests."""
    said: dict[int, tuple[str, bool]] = {}

    def listen(name: str, status: str) -> None:
        add = getattr(result, name)

        def add_watched(test: "Any", *args: "Any") -> None:
            test_case = getattr(test, "test_case", test)
            verdict = (status, name == "addSkip" and args[0] in probe.imposed_reasons)
            if not hasattr(test_case, "_testMethodName"):
                # This entry is a class's or a module's set-up, not a test.
                if status == "failed":
                    probe.report("unloaded", unit=test.id())
            elif (name != "addSubTest" or args[1]) and said.get(id(test_case), ("",))[0] != "failed":
                said[id(test_case)] = verdict
            add(test, *args)

        setattr(result, name, add_watched)

    for name, status in STATUSES.items():
        listen(name, status)
    stop = result.stopTest

    def stop_watched(test: "Any") -> None:
        waiting.pop(id(test), None)
        record(test, *said.pop(id(test), ("skipped", True)))
        stop(test)

    result.stopTest = stop_watched
    return result


def record(test: "Any", status: str, imposed: bool) -> None:
    kind = type(test)
    if kind.__name__ == "_FailedTest":
        probe.report("unloaded", unit=test._testMethodName)
        return
    # The loader makes a test of its own for a module that was skipped.
    file = None if kind.__module__ == "unittest.loader" else getattr(sys.modules.get(kind.__module__), "__file__", None)
    place, _, title = test.id().rpartition(".")
    # As the runner prints it, before and since Python 3.11.
    aliases = [f"{title} ({place})", f"{title} ({test.id()})"]
    # On the line of the result, it prints the first line of a docstring instead.
    aliases += filter(None, [test.shortDescription()])
    probe.report(
        "test",
        id=test.id(),
        aliases=aliases,
        file=file and probe.path_of(file),
        names=[place, title],
        status=status,
        imposed=imposed,
    )


def try_assertions(unittest: "Any") -> None:
    """Runs tests of ours that must fail, now that the code under test has been loaded."""
    for name, args in FALSE_CLAIMS.items():

        def test(self: "Any", name: str = name, args: "tuple[object, ...]" = args) -> None:
            getattr(self, name)(*args)

        result = unittest.TestResult()
        unittest.TestSuite([type("Test", (unittest.TestCase,), {"test": test})("test")]).run(result)
        if not result.failures and not result.errors:
            probe.report("tampered", what=f"unittest's {name}")
