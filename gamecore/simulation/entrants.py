"""The bots of a simulation. A learner's bot starts every game as it was when the run began.

That is what makes a table the same for any number of workers: no game can leave anything behind
for the next, whether in the bot, in a global of the notebook, or in the `random` module.
"""

from __future__ import annotations

import copy
import io
import pickle
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping, Set
from contextlib import contextmanager
from functools import _lru_cache_wrapper, lru_cache
from types import ModuleType

import cloudpickle
import numpy as np

from gamecore.bots.bot import Bot
from gamecore.engine.luck import Luck
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import resolve
from gamecore.formats.schema import plain
from gamecore.words.errors import BadSetup
from gamecore.words.terminal import one_line
from gamecore.words.text import phrase

_MODULES_PLACE = 1 << 41  # far from any place that a game's chance or a view uses
_modules_lock = threading.RLock()


class Entrant:
    """A named bot that can be sent to a worker. `bundled` is its name if it is one of ours."""

    def __init__(self, rules: PhasedRules, source: object, name: object = None) -> None:
        bot = Bot(rules, source)
        self.rules = rules
        self.name = one_line(bot.name if name is None else name).replace("<lambda>", "bot")
        self.bundled = bot.name if isinstance(source, str) or _is_bundled(bot) else None
        self.frozen = b"" if self.bundled else _freeze(bot)

    def under(self, rules: PhasedRules) -> Entrant:
        """The same bot, to play a house rule of its game."""
        other = copy.copy(self)
        other.rules = rules
        return other

    def fresh(self, generator: random.Random | None = None) -> Bot:
        bot = Bot(self.rules, self.bundled or _Thawer(self.frozen, generator).load())
        bot.name = self.name
        return bot


def enter(rules: PhasedRules, bots: object) -> list[Entrant]:
    """One bot, a list of bots, or a dict of them by name."""
    if isinstance(bots, Mapping):
        return [Entrant(rules, source, name) for name, source in bots.items()]
    return [Entrant(rules, source) for source in listed(bots)]


def is_several(things: object) -> bool:
    """True for a list, an array or the like. A set is none, since its order varies."""
    is_one = isinstance(things, str | bytes | Set) or callable(things)
    if isinstance(things, np.ndarray):
        return things.ndim > 0
    return isinstance(things, Iterable) and (isinstance(things, KeysView) or not is_one)


def listed(things: object) -> list[object]:
    """One thing or several, as a list."""
    each = list(things) if isinstance(things, Iterable) and is_several(things) else [things]
    return [plain(thing) for thing in each]


def told_apart(names: Iterable[str]) -> list[str]:
    """Two bots called "greedy" become "greedy 1" and "greedy 2"."""
    names = list(names)
    counts, distinct = Counter(names), list[str]()
    for name in names:
        number, label = 0, name
        while counts[name] > 1 and (label in counts or label in distinct):
            number += 1
            label = f"{name} {number}"
        distinct.append(label)
    return distinct


@contextmanager
def seeded_modules(seed: int) -> Iterator[random.Random]:
    """Make `random` and `numpy.random` repeat with a game's seed, and then put them back.

    It yields the game's own generator, which bots defined in a cell get in place of `random`.
    """
    with _modules_lock:
        before, numpy_before = random.getstate(), np.random.get_state()
        luck = Luck(seed, _MODULES_PLACE)
        random.seed(luck.below(2**53))
        np.random.seed(luck.below(2**32))
        try:
            yield _OwnRandom(luck.below(2**53))
        finally:
            random.setstate(before)
            np.random.set_state(numpy_before)


def _is_bundled(bot: Bot) -> bool:
    """True for `gamecore.bot(game, "expert")`, but not for a learner's function of that name."""
    if bot.name != "random" and bot.name not in bot.rules.bots:
        return False
    ours = Bot(bot.rules, bot.name).brain
    return bot.brain is ours or type(bot.brain) is resolve(bot.rules.bots.get(bot.name))


class _OwnRandom(random.Random):
    """Stands in for the `random` module, which other threads draw from too (Dask's do)."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(random, name)


class _Thawer(pickle.Unpickler):
    def __init__(self, frozen: bytes, generator: random.Random | None) -> None:
        super().__init__(io.BytesIO(frozen))
        self._generator = generator or random

    def persistent_load(self, name: str) -> random.Random | ModuleType:
        return self._generator


class _Freezer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, thing: object) -> str | None:
        # `from random import choice` gives a method of the module's hidden generator.
        hidden = random.choice.__self__  # type: ignore[attr-defined]
        return "random" if thing is random or thing is hidden else None

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, _lru_cache_wrapper) and thing.__module__ in ("__main__", None):
            # By its name, a cell's `@cache` function would be shared, or not found by a worker.
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        reduced = super().reducer_override(thing)
        if isinstance(thing, type) and isinstance(reduced, tuple) and len(reduced) > 2:
            # With its tracking id, a class would come back as the notebook's own class, and
            # have its methods overwritten by copies that no longer see the notebook's globals.
            make, (*arguments, _, extra), *rest = reduced
            return make, (*arguments, None, extra), *rest
        return reduced


def _cached(function: Callable[..., object], settings: Mapping[str, int]) -> object:
    return lru_cache(settings["maxsize"], bool(settings["typed"]))(function)


def _freeze(bot: Bot) -> bytes:
    file = io.BytesIO()
    try:
        _Freezer(file).dump(bot.brain)
        _Thawer(file.getvalue(), None).load()
    except Exception as error:
        message = phrase("simulation.bot-not-copied")
        raise BadSetup(message(name=bot.name, why=str(error))) from error
    return file.getvalue()
