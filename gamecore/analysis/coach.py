"""Hints: the expert's best moves, with what each does and its chance of winning."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamecore.bots.bot import Bot, View
from gamecore.draw.table import table_of
from gamecore.engine.events import Entry, Event
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

ASSUMPTION = phrase("coach.assumption")
HINTS = 3
_SENTENCES = 4


class Hint(NamedTuple):
    move: Move
    chance: float
    label: Text | str
    effect: Text

    def __repr__(self) -> str:
        return f"{self.move}: {percent(self.chance)}. {self.effect}"


def percent(chance: float) -> Text:
    """An estimate is never rounded to certainty."""
    near = chance if chance in (0, 1) else min(0.999, max(0.001, chance))
    shown = "{p:.1%}" if 0 < near < 0.1 or 0.9 < near < 1 else "{p:.0%}"
    return Text(shown, shown, p=float(near))


def expert_for(game: Game) -> Any:
    """The expert's brain. Raises a `GameError` if there is none for this game and pack."""
    bot = Bot(game.rules, "expert")
    bot.check(game.pack)
    return bot.brain


def hints(game: Game) -> list[Hint]:
    if game.player is None:
        raise GameError(phrase("coach.there-is-no-move"))
    view, table = View.of(game), table_of(game.rules)
    rated = expert_for(game).rate(view, game.legal_moves())[:HINTS]
    return [Hint(m, p, table.move_label(view.state, m), effect_of(view, m)) for m, p in rated]


def effect_of(view: View, move: Move) -> Text:
    """The first events of a move, in their public wording: its secrets here are only guesses."""
    entries: list[Entry] = []
    view.rules.apply(view.guess(), move, lambda kind, s, /, **v: entries.append((kind, s, v)))
    return join(Event(view.rules, entry, "public", None).text for entry in entries[:_SENTENCES])
