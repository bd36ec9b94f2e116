"""Learn, teach and study three tabletop games in Jupyter notebooks."""

from gamecore.api import (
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
    play,
    predict,
    results,
    review,
    rule,
    set_language,
    simulate,
    step,
)
from gamecore.engine.errors import BadFile, BadSetup, GameError, IllegalMove, NotAMove
from gamecore.engine.game import Game

__version__ = "0.1.0"
__all__ = [
    "BadFile",
    "BadSetup",
    "Game",
    "GameError",
    "IllegalMove",
    "NotAMove",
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
    "play",
    "predict",
    "results",
    "review",
    "rule",
    "set_language",
    "simulate",
    "step",
]
