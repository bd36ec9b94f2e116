"""Whose chance: each level of the coach assumes that a bot of some strength plays on."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.bots.bot import Bot
from gamecore.bots.judge import Judge
from gamecore.bots.names import bot_name
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import resolve
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import Text, phrase

_PLAYERS = {
    "greedy": (phrase("coach.beginner"), phrase("coach.a-beginner")),
    "apprentice": (phrase("coach.regular"), phrase("coach.a-regular")),
    "expert": (phrase("coach.expert"), phrase("coach.an-expert")),
}
"""The level that each bot stands for: as a title, and within a sentence."""


class Level(NamedTuple):
    bot: str
    judge: Judge
    who: Text
    """Whose chances these are, such as "a beginner"."""


def level_bots(rules: PhasedRules) -> list[str]:
    """The bot of each level, the weakest first. It loads none of them."""
    return list(rules.levels) or (["expert"] if "expert" in rules.bots else [])


def is_coached(rules: PhasedRules) -> bool:
    return bool(level_bots(rules))


def level_title(bot: str) -> Text | str:
    return _PLAYERS[bot][0] if bot in _PLAYERS else bot


def whose(rules: PhasedRules, bot: str) -> Text:
    if len(rules.levels) > 1 and bot in _PLAYERS:
        return _PLAYERS[bot][1]
    return phrase("coach.the-bot", bot=bot_name(bot))


def level_of(game: Game, bot: str | Bot | None = None) -> Level:
    """That bot's level, or else the weakest. Raises a `GameError` if the game has no such level."""
    rules, bots = game.rules, level_bots(game.rules)
    if not bots:
        raise GameError(phrase("coach.no-coach", title=rules.title))
    asked = bot.name if isinstance(bot, Bot) else bots[0] if bot is None else bot
    name = one_of(asked, bots, phrase("coach.level"))
    player = Bot(rules, name)
    player.check(game.pack)
    judge = resolve(rules.levels[name])() if rules.levels else player.brain
    if not isinstance(judge, Judge):
        raise GameError(phrase("coach.no-coach", title=rules.title))
    return Level(name, judge.under(rules), whose(rules, name))
