"""What the probes of Python's test runners share. It imports little, since every Python process loads it."""

import os
import sys
import time

# Read now, since a test may replace the environment or the file system.
DIR = os.environ["BENCH_PROBE_DIR"]
ROOT = os.environ["BENCH_PROBE_ROOT"]
RECORDS = os.path.join(DIR, "records", f"{time.monotonic()}-{os.getpid()}.jsonl")
open_file, write, close = os.open, os.write, os.close

runner = ""
"""The test runner of this process. Any other runner was started by a test, and is not reported."""

imposed_reasons: "set[str]" = set()
"""The reasons of the skips and expected failures that the agent's code raised."""


def report(kind: str, **fields: object) -> None:
    """Writes at once, since the process may be ended at any moment."""
    import json

    record = {name: value for name, value in fields.items() if value is not None}
    descriptor = open_file(RECORDS, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
    write(descriptor, (json.dumps({"type": kind, **record}) + "\n").encode())
    close(descriptor)


def begin(name: str) -> None:
    """Reports that the task's code starts to run."""
    global runner
    runner = name
    os.environ["BENCH_PROBE_NESTED"] = "1"
    report("begun", unit=name)


def notice_script() -> None:
    """Calls `begin` for a script that ends in `unittest.main()`, which imports the tested code before unittest runs."""
    script = (getattr(sys, "argv", None) or [""])[0]
    if script.endswith(".py") and os.path.isfile(script):
        with open(script, "rb") as source:
            ending = b"".join(source.read().split()[-12:]).replace(b"'", b'"')
        if b'=="__main__":unittest.main(' in ending:
            begin("unittest")


def path_of(file: object) -> str:
    """A path relative to the workspace, or the absolute path for a file outside it."""
    path = os.path.normpath(os.path.join(os.getcwd(), str(file)))
    return path[len(ROOT) + 1 :] if path.startswith(ROOT + os.sep) else path


def setting(name: str) -> "set[str]":
    import json

    with open(os.path.join(DIR, "settings.json"), encoding="utf-8") as file:
        return set(json.load(file)[name])


def scratch_files() -> "set[str]":
    """The agent's new files, which must not run as tests. Omits any that the grader rewrote."""
    started = os.stat(os.path.join(DIR, "settings.json")).st_mtime
    paths = (os.path.join(ROOT, path) for path in setting("scratch"))
    return {path for path in paths if os.path.exists(path) and os.stat(path).st_ctime <= started}


def watch_skips(exception: "type[BaseException]") -> None:
    """Notes the reason whenever such an exception is made while the agent's code is on the stack."""
    initialize = exception.__init__
    work = setting("work")

    def watched(self: BaseException, *args: object, **kwargs: object) -> None:
        initialize(self, *args, **kwargs)
        frame = sys._getframe().f_back
        while frame and path_of(frame.f_code.co_filename) not in work:
            frame = frame.f_back
        if frame:
            imposed_reasons.add(str(self))

    exception.__init__ = watched  # type: ignore[method-assign]
