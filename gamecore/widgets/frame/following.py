"""Telling the widgets that the store has arrived or changed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from weakref import WeakMethod

from gamecore.store import Store
from gamecore.widgets.frame.background import Job, has_loop
from gamecore.work import Work

_POLL_SECONDS = 1.0
_SETTLE_SECONDS = 0.1


class _Followers:
    def __init__(self, followed: Store) -> None:
        self._store = followed
        self._methods: list[WeakMethod[Callable[[], None]]] = []
        self._polling = self._telling = False
        followed.listeners.append(self._changed)

    def add(self, method: Callable[[], None]) -> None:
        self._methods.append(WeakMethod(method))
        if self._store.folder and not self._polling and has_loop():
            self._polling = True
            Job(self._poll())

    def _poll(self) -> Work[None]:
        while True:
            yield _POLL_SECONDS
            self._store.poll()

    def _changed(self) -> None:
        """The click that saved something is answered first."""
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


def follow(followed: Store, method: Callable[[], None]) -> None:
    """Call a method after each change, for as long as its object lives."""
    _followers(followed).add(method)
