"""Learn, teach and study three tabletop games in Jupyter notebooks."""

from gamecore import moved as moved
from gamecore.api import (
    author,
    bot,
    compare,
    estimate,
    example,
    examples,
    exercise,
    exercises,
    hints,
    load,
    my_work,
    new,
    odds,
    play,
    predict,
    results,
    review,
    rule,
    set_language,
    simulate,
    step,
)
from gamecore.engine.game import Game
from gamecore.words.errors import BadFile, BadSetup, GameError, IllegalMove, NotAMove

__version__ = "0.1.0"
__all__ = [
    "BadFile",
    "BadSetup",
    "Game",
    "GameError",
    "IllegalMove",
    "NotAMove",
    "author",
    "bot",
    "compare",
    "estimate",
    "example",
    "examples",
    "exercise",
    "exercises",
    "hints",
    "load",
    "my_work",
    "new",
    "odds",
    "play",
    "predict",
    "results",
    "review",
    "rule",
    "set_language",
    "simulate",
    "step",
]
