"""A lesson's side of a live class. It only reads and writes the store: a script does the talking.

That script, `site/live/web/pupil.js`, keeps what the teacher has decided under `/class.txt`, and
sends the teacher the learner's work, and each note under `class/`.
"""

from __future__ import annotations

import hashlib
import json
import time
from contextlib import suppress

from gamecore import host
from gamecore.formats.schema import Model
from gamecore.store import store

SAVED_CHOICES = "gamecore-choices"
"""In the metadata of a computed question's saved picture."""
MAX_VOTE = 80
_FRESH_SECONDS = 300
"""The script keeps renewing the orders. Old ones must not hold a later, plain site's answers."""


class Orders(Model):
    held: list[str]
    """The questions whose answers wait for the teacher."""
    shown: list[str]
    pool: str
    """It changes when the teacher empties the pool of dice."""
    computed: dict[str, str]
    """The name of each question that a cell computes, by that cell's `place`."""
    trials: list[str]
    """The places of the explorers in which a held question can be tried, but not looked up."""


def orders() -> Orders | None:
    """None outside a live class."""
    for entry in store().entries("/class.txt"):
        with suppress(ValueError):
            if time.time() - entry.time < _FRESH_SECONDS:
                return Orders.model_validate_json(entry.text)
    return None


def is_seated() -> bool:
    """Whether this learner has joined a class that is under way."""
    return bool(orders() and store().get("work/seat.txt"))


def held() -> list[str]:
    return told.held if (told := orders()) else []


def place(lesson: str, cell: str | None) -> str:
    return f"{lesson} {cell}"


def here() -> str:
    """The place of the cell that is running."""
    return place(host.notebook(), host.cell_id())


def as_a_vote(index: int, words: str) -> str:
    """A choice of a computed question. Its number is the same in every language."""
    return f"{index + 1}. {words}"[:MAX_VOTE]


def add_rolls(test: object, successes: int, tries: int) -> None:
    """To the class's pool. `test` is plain data that says what was rolled for."""
    if told := orders():
        key = f"class/dice-{_digest(test)}.txt"
        before = json.loads(store().get(key) or "{}")
        if before.get("pool") == told.pool:
            successes, tries = successes + before["successes"], tries + before["tries"]
        rolls = {"pool": told.pool, "test": test, "successes": successes, "tries": tries}
        store().put(key, json.dumps(rolls))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]
