"""Carries a study's jobs to an executor, and their answers back. Scheduling and retries are the executor's."""

import os
from collections.abc import Callable
from typing import Any, Protocol

from . import _native
from .errors import ExecutorError

BUILD = f"{_native.VERSION} ({_native.SOURCE_CHECKSUM})"


class Future(Protocol):
    def result(self) -> Any: ...  # noqa: ANN401
    def cancel(self) -> object: ...
    def add_done_callback(self, callback: Callable[[Any], None], /) -> object: ...


class Executor(Protocol):
    """Any `concurrent.futures` executor, or a Dask client."""

    @property
    def submit(self) -> Callable[..., Future]: ...


def run_job(build: str, request: bytes) -> bytes:
    """What a worker does."""
    if build != BUILD:
        raise ExecutorError(f"a worker has hexfray {BUILD}, and the study has {build}; install the same wheel on both")
    return _native.run_job(request)


class Dispatcher:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        # Dask forgets a job whose future nobody holds.
        self._pending: dict[int, Future] = {}

    def capacity(self) -> int:
        """How many jobs the executor can work on at once."""
        if threads_by_worker := getattr(self._executor, "nthreads", None):
            return max(1, sum(threads_by_worker().values()))
        return getattr(self._executor, "_max_workers", None) or os.cpu_count() or 1

    def submit(self, job: _native.Job) -> None:
        # Dask would otherwise hash each request, and take two that are alike for one.
        flags = {"pure": False} if hasattr(self._executor, "nthreads") else {}
        future = self._executor.submit(run_job, BUILD, job.request, **flags)
        self._pending[id(future)] = future
        future.add_done_callback(lambda _: self._deliver(future, job))

    def _deliver(self, future: Future, job: _native.Job) -> None:
        try:
            job.answer(future.result())
        except BaseException as error:
            job.fail(f"{type(error).__name__}: {error}")
        self._pending.pop(id(future), None)

    def cancel(self) -> None:
        for future in list(self._pending.values()):
            future.cancel()
