"""All that the coach asks of a game: chances of winning, for a player of one strength."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.formats.packs import Pack
from gamecore.words.text import Text
from gamecore.work import Work

S = TypeVar("S", default=object)


class Rated(NamedTuple):
    move: Move
    chance: float
    """Of winning, just after the move."""


class Comparison(NamedTuple):
    """Two moves from one position."""

    played: Rated
    better: Rated
    error: float
    """A cost below this may be the judge's own error."""

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


class Judge(ABC, Generic[S]):
    """One level of a game's coach. Each chance assumes that the level's bot plays on.

    A game lists its judges in `PhasedRules.levels`. Making one must cost nothing.
    """

    costly: ClassVar[float] = 0.10
    """The loss of chance for which the tutor stops a player."""
    error: ClassVar[float] = 0.0
    """The usual error of the gap between two moves' chances."""
    sampled: ClassVar[bool] = False
    """True if its chances come from a few playouts, and so are too rough to add up."""

    @abstractmethod
    def estimating(self, state: S, player: int) -> Work[float]:
        """The player's chance of winning from a state, in any phase, from what they can see."""

    @abstractmethod
    def advising(self, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
        """Those of the legal `moves` that are worth playing, best first: one at least."""

    def glancing(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        """A quick guess at the first of `advising`. A review needs one for every decision."""
        return (yield from self.advising(view, moves))[0].move

    def comparing(self, view: View, played: Move, better: Move) -> Work[Comparison]:
        """The one way in which the tutor and reviews weigh a move against another."""
        rated = []
        for move in (played, better):
            after = view.rules.apply(view.guess(), move)
            rated.append(Rated(move, (yield from self.estimating(after, view.player))))
        return Comparison(rated[0], rated[1], self.error)

    def under(self, rules: PhasedRules[S]) -> Judge[S]:
        """The judge for these rules: its own game's, or that game's with a house rule."""
        return self

    def hurried(self, share: float) -> Judge[S]:
        """A rougher judge that takes about this share of the time, to go over a whole game."""
        return self

    def caveat(self, pack: Pack) -> Text | None:
        """What a reader should know of its chances with this pack."""
        return None
