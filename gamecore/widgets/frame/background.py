"""Work done between clicks, a slice at a time, on the kernel's own event loop.

Where no loop runs, as in a script, a job waits for `Job.wait`.
"""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from gamecore.work import Work

T = TypeVar("T")
_SLICE, _GAP = 0.010, 0.002
"""Seconds of work, then of rest in which the kernel reads its messages."""
_AFTER_A_GESTURE = 0.04

lock = threading.RLock()
"""JupyterLab can be set to run callbacks beside cells; one at a time may touch the widgets."""


class Job:
    def __init__(
        self,
        work: Work[T],
        done: Callable[[T], object] = lambda _: None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self.running = True
        self.due = time.monotonic()
        self._work, self._done, self._failed = work, done, failed
        _queue.add(self)

    def cancel(self) -> None:
        self.running = False

    def wait(self) -> None:
        """Do the rest now, without its pauses."""
        while self.running:
            self.advance()

    def advance(self) -> None:
        with lock:
            try:
                pause = next(self._work)
            except StopIteration as end:
                self._end(self._done, end.value)
            except Exception as error:
                self._end(self._failed or _raise, error)
            else:
                self.due = time.monotonic() + (pause or 0)

    def _end(self, tell: Callable[[T], object], outcome: T) -> None:
        if self.running:  # it may have cancelled itself
            self.running = False
            tell(outcome)


class _Queue:
    """One timer for all jobs, so that ten of them delay a click no more than one."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._timer: asyncio.TimerHandle | None = None

    def add(self, job: Job) -> None:
        if has_loop():
            self._jobs.append(job)
            self.rest(_GAP)

    def rest(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if (job := self._next()) and has_loop():
            delay = max(seconds, job.due - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(delay, self._work)

    def _next(self) -> Job | None:
        self._jobs = [job for job in self._jobs if job.running]
        return min(self._jobs, key=lambda job: job.due, default=None)

    def _work(self) -> None:
        end = time.monotonic() + _SLICE
        try:
            while (job := self._next()) and job.due <= time.monotonic() < end:
                job.advance()
        finally:
            self.rest(_GAP)


_queue = _Queue()


def give_way() -> None:
    """Let the answer to a click leave the kernel before more work is done."""
    _queue.rest(_AFTER_A_GESTURE)


def has_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _raise(error: Exception) -> None:
    raise error


NO_JOB = Job(None for _ in ())
"""Stands where no job has been started yet. It is not running, and may be cancelled."""
NO_JOB.cancel()
