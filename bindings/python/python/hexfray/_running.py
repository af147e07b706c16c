"""Waits for a study that runs on threads of its own: shows its progress, sends out its jobs, and takes Ctrl-C."""

import contextlib
import sys
import time
from collections.abc import Callable, Sequence
from typing import TypedDict

from . import _native
from ._executors import Dispatcher, Executor
from ._values import to_json
from .errors import HexfrayError, Interrupted
from .result import Result

# A cluster may grow or shrink while a study runs.
_SECONDS_BETWEEN_COUNTS = 2.0
_SECONDS_BETWEEN_REPORTS = 0.2


class Options(TypedDict, total=False):
    """What every study takes. All but the last two are the program's flags of the same name."""

    n: int
    """How many battles to fight for each result."""
    seed: int
    """Which dice; 1 by default."""
    threads: int
    """How many threads; by default, one for each core."""
    practice: bool
    """Whether each side learns the scenario before it is measured."""
    practice_battles: int
    """How many battles one run of practice spends."""
    practice_seed: int
    """The dice of practice."""
    practice_runs: int
    """How many seeds of practice are tried."""
    policies: Sequence[str]
    """Runs the study under each of these policies, and lists the conclusions that flip."""
    executor: Executor | None
    """Where the battles are fought: a `concurrent.futures` executor, or a Dask client."""
    progress: bool | Callable[[int, int], object]
    """Whether to show progress, as it does in a terminal or a notebook; or a function of the done and the expected."""


def run(start: Callable[[str, int], _native.Run], options: Options) -> Result:
    """`start` takes the native options, and the executor's capacity."""
    executor = options.get("executor")
    dispatcher = None if executor is None else Dispatcher(executor)
    native = {key: value for key, value in options.items() if key not in ("executor", "progress") and value is not None}
    progress = options.get("progress", sys.stderr.isatty() or "ipykernel" in sys.modules)
    line = _ProgressLine()
    study = start(to_json(native), dispatcher.capacity() if dispatcher else 0)
    try:
        _follow(study, dispatcher, line.show if progress is True else progress or None)
    except KeyboardInterrupt:
        study.cancel()
        partial = None
        with contextlib.suppress(HexfrayError):
            partial = Result(study.finish())
        raise Interrupted(partial) from None
    except BaseException:
        study.cancel()
        raise
    finally:
        line.clear()
        if dispatcher:
            dispatcher.cancel()
    return Result(study.finish())


def _follow(study: _native.Run, dispatcher: Dispatcher | None, report: Callable[[int, int], object] | None) -> None:
    counted = reported = time.monotonic()
    goes_on = True
    while goes_on:
        job, goes_on = study.poll()
        now = time.monotonic()
        if dispatcher and job:
            dispatcher.submit(job)
        if dispatcher and now > counted + _SECONDS_BETWEEN_COUNTS:
            study.set_capacity(dispatcher.capacity())
            counted = now
        if report and (now > reported + _SECONDS_BETWEEN_REPORTS or not goes_on) and (progress := study.progress()):
            report(*progress)
            reported = now


class _ProgressLine:
    """One line of standard error, which a short study never writes."""

    def __init__(self) -> None:
        self._width = 0
        self._shown_from = time.monotonic() + 0.5

    def show(self, done: int, expected: int) -> None:
        if time.monotonic() > self._shown_from:
            self._write(f"{done:,} of {expected:,} ({done / max(expected, 1):.0%})")

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        self._width = max(self._width, len(text))
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
