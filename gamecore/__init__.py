"""Learn, teach and study three tabletop games in Jupyter notebooks."""

from gamecore.api.boards import example, play, step
from gamecore.api.coaching import analyse, hints, review
from gamecore.api.games import bot, house_rule, load, new, pack, rule, set_language
from gamecore.api.learning import (
    examples,
    exercise,
    exercises,
    practice,
    predict,
    rulebook,
    tutorial,
)
from gamecore.api.measuring import compare, download_bot, estimate, odds, simulate, tournament
from gamecore.api.teaching import author, my_work, results
from gamecore.engine.game import Game
from gamecore.engine.registry import register
from gamecore.words.errors import BadFile, BadSetup, GameError, IllegalMove, NotAMove

__version__ = "0.2.0"
__all__ = [
    "BadFile",
    "BadSetup",
    "Game",
    "GameError",
    "IllegalMove",
    "NotAMove",
    "analyse",
    "author",
    "bot",
    "compare",
    "download_bot",
    "estimate",
    "example",
    "examples",
    "exercise",
    "exercises",
    "hints",
    "house_rule",
    "load",
    "my_work",
    "new",
    "odds",
    "pack",
    "play",
    "practice",
    "predict",
    "register",
    "results",
    "review",
    "rule",
    "rulebook",
    "set_language",
    "simulate",
    "step",
    "tournament",
    "tutorial",
]
