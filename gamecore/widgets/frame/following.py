"""Telling the widgets that the store has arrived or changed, or that the next learner is here."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from weakref import WeakMethod

from gamecore.store import Store
from gamecore.widgets.frame.background import Job, has_loop
from gamecore.work import Work

_POLL_SECONDS = 1.0
_SETTLE_SECONDS = 0.1
_Method = Callable[[], None]


class _Followers:
    def __init__(self, followed: Store) -> None:
        self._store = followed
        self._methods: list[WeakMethod[_Method]] = []
        self._on_handover: list[WeakMethod[_Method]] = []
        self._learner = followed.learner if followed.ready else None
        self._polling = self._telling = False
        followed.listeners.append(self._changed)

    def add(self, method: _Method, handed_over: _Method | None) -> None:
        self._methods.append(WeakMethod(method))
        if handed_over:
            self._on_handover.append(WeakMethod(handed_over))
        if self._store.folder and not self._polling and has_loop():
            self._polling = True
            Job(self._poll())

    def _poll(self) -> Work[None]:
        while True:
            yield _POLL_SECONDS
            self._store.poll()

    def _changed(self) -> None:
        before, self._learner = self._learner, self._store.learner if self._store.ready else None
        if before not in (None, self._learner):  # at once, or a click could cross to the newcomer
            self._on_handover = [method for method in self._on_handover if method()]
            for follower in filter(None, [method() for method in self._on_handover]):
                follower()
        # The click that saved something is answered first.
        if not self._telling:
            self._telling = True
            job = Job(self._tell())
            if not has_loop():
                job.wait()

    def _tell(self) -> Work[None]:
        yield _SETTLE_SECONDS
        self._telling = False
        self._methods = [method for method in self._methods if method()]
        for method in list(self._methods):
            if follower := method():
                follower()
            yield None


_followers = cache(_Followers)


def follow(followed: Store, changed: _Method, handed_over: _Method | None = None) -> None:
    """Call one method after each change, and another for each new learner, while they live."""
    _followers(followed).add(changed, handed_over)
