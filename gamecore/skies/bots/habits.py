"""The expert held to a rule of thumb, which measures what that rule costs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamecore.bots.bot import Specialist
from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.formats.packs import Pack
from gamecore.skies.bots.expert import Expert, best_move
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import Text, phrase, quote

Allows = Callable[[View, str, str], object]


class Habit(Specialist):
    def __init__(self, allows: Allows) -> None:
        if not callable(allows):
            raise BadSetup(phrase("skies.habit-not-a-function", value=quote(allows)))
        self.allows = allows
        self.__name__ = getattr(allows, "__name__", "habit").replace("<lambda>", "habit")
        self.best_move: Callable[[State, Sequence[Move]], Move] = best_move
        """A simulation puts the compiled search here."""

    def check(self, rules: PhasedRules, pack: Pack) -> None:
        Expert().check(rules, pack)

    def caveat(self, pack: Pack) -> Text | None:
        return Expert().caveat(pack)

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        best = self.best_move(view.state, ())
        if best in moves and (best.verb != "place" or self._permits(view, best)):
            return best
        kept = [m for m in moves if m.verb == "place" and self._permits(view, m)]
        if kept:
            return self.best_move(view.state, kept)
        return best if best in moves else Expert().choose(view, moves)

    def _permits(self, view: View, placement: Move) -> bool:
        verdict = self.allows(view, *placement.args)
        if verdict is None:  # taken as a no, it would forbid everything and so change nothing
            raise GameError(phrase("skies.habit-gave-none", move=placement))
        return bool(verdict)
