"""Hints: the expert's best moves, with what each does and its chance of winning."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from gamecore.bots.bot import Bot, View
from gamecore.coach.sequels import effect_of
from gamecore.draw.table import table_of
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase
from gamecore.work import Work, finish

ASSUMPTION = phrase("coach.assumption")
HINTS = 3
SATURATED = 0.97
"""Above this, chances hardly tell moves apart, and the expert's second measure takes over."""
_LEVEL = 0.005
"""Saturated chances that lie this close are taken as equal."""
_SHORTLIST = 8
"""The most moves that get a second measure: the best of many is merely the most overrated."""
_NEARLY = 0.999


class Rated(NamedTuple):
    move: Move
    chance: float
    outlook: float | None = None
    """The second measure, such as the rounds needed to win. Lower is better."""


class Hint(NamedTuple):
    move: Move
    chance: float
    label: Text | str
    effect: Text
    outlook: Text | None = None

    def __repr__(self) -> str:
        outlook = f", {self.outlook}" if self.outlook else ""
        return f"{self.move}: {percent(self.chance)}{outlook}. {self.effect}"


def uncertain(chance: float) -> float:
    return min(_NEARLY, max(1 - _NEARLY, chance))


def percent(chance: float) -> Text:
    """An estimate is never rounded to certainty."""
    near = chance if chance in (0, 1) else uncertain(chance)
    shown = "{p:.1%}" if 0 < near < 0.1 or 0.9 < near < 1 else "{p:.0%}"
    return Text(shown, shown, p=float(near))


def expert_for(game: Game) -> Any:
    """The expert's brain. Raises a `GameError` if there is none for this game and pack."""
    bot = Bot(game.rules, "expert")
    bot.check(game.pack)
    return bot.brain


def caveats(game: Game) -> list[Text]:
    """What the expert has to say of a pack that it was not trained on."""
    expert = expert_for(game)
    caveat = expert.caveat(game.pack) if hasattr(expert, "caveat") else None
    return [caveat] if caveat else []


def estimating(expert: Any, state: Any, player: int) -> Work[float]:
    """The player's chance of winning from there."""
    yield None
    if hasattr(expert, "estimating"):
        chance: float = yield from expert.estimating(state, player)
    else:
        chance = expert.chance(state, player)
    return chance


def rating(expert: Any, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
    """Best first by chance. What rests on guessed secrets is never given as certain."""
    if hasattr(expert, "rating"):
        rated = yield from expert.rating(view, moves)
    else:
        rated = expert.rate(view, moves)
    return [Rated(move, uncertain(p) if view.rules.has_secrets else p) for move, p in rated]


def ranking(expert: Any, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
    """Best first. Moves that all but surely win go by the second measure, if there is one."""
    rated = yield from rating(expert, view, moves)
    if rated[0].chance < SATURATED or not hasattr(expert, "outlook"):
        return rated
    level = sum(each.chance >= rated[0].chance - _LEVEL for each in rated[:_SHORTLIST])
    outlooks: dict[Move, float] = {}
    for each in rated[: max(level, HINTS)]:
        yield None
        outlooks.update(expert.outlook(view, [each.move]))
    rated[:level] = sorted(rated[:level], key=lambda each: round(outlooks[each.move], 2))
    chances = accumulate((each.chance for each in rated), min)
    return [Rated(r.move, p, outlooks.get(r.move)) for r, p in zip(rated, chances, strict=True)]


def hinting(game: Game) -> Work[list[Hint]]:
    """The best moves, with the search's own chances."""
    if game.player is None:
        raise GameError(phrase("coach.there-is-no-move"))
    view, table, expert = View.of(game), table_of(game.rules), expert_for(game)
    ranked, found = (yield from ranking(expert, view, game.legal_moves())), []
    for move, chance, outlook in ranked[:HINTS]:
        label, words = table.move_label(view.state, move), None
        if outlook is not None and ranked[0].chance < 1:  # a sure win needs no second measure
            words = expert.outlook_words(outlook)
        found.append(Hint(move, chance, label, effect_of(view, move), words))
        yield None
    return found


def needs_checking(game: Game, found: list[Hint]) -> bool:
    return hasattr(expert_for(game), "checking") and 1 - SATURATED < found[0].chance < SATURATED


def checking(game: Game, found: list[Hint]) -> Work[list[Hint]]:
    """With a closer figure for the best move. The odds of all change alike."""
    rough = found[0].chance
    close = yield from expert_for(game).checking(View.of(game), found[0].move, rough)
    gain = close / (1 - close) * (1 - rough) / rough
    return [
        hint._replace(chance=hint.chance * gain / (hint.chance * (gain - 1) + 1), outlook=None)
        for hint in found
    ]


def hints(game: Game) -> list[Hint]:
    found = finish(hinting(game))
    return finish(checking(game, found)) if needs_checking(game, found) else found
