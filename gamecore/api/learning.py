"""Guided games, exercises and questions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamecore.engine.registry import rules_of
from gamecore.formats import files
from gamecore.words.text import Text

if TYPE_CHECKING:
    from gamecore.widgets.learn.answers import Prediction
    from gamecore.widgets.learn.exercise import Puzzle, Question
    from gamecore.widgets.learn.my_work import ExerciseOpener
    from gamecore.widgets.learn.practice import NamedPrediction, Practice
    from gamecore.widgets.learn.rulebook import RulebookView
    from gamecore.widgets.learn.tutorial import Tutorial


def tutorial(game: str) -> Tutorial:
    """A first game with a guide, for someone who has never seen it. It keeps its place."""
    from gamecore.lessons.guide import find_guide
    from gamecore.widgets.learn.tutorial import Tutorial

    return Tutorial(find_guide(game))


def exercise(source: files.PathLike | None = None) -> Puzzle | Question | ExerciseOpener:
    """An exercise that checks the answer: a name such as "skies/line-them-up", or a file.

    With neither, it is a button that asks for the file.
    """
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.learn.exercise import widget_for
    from gamecore.widgets.learn.my_work import ExerciseOpener

    return ExerciseOpener(widget_for) if source is None else widget_for(find_exercise(source))


def predict(
    question: str | tuple[str, str], answer: object = ..., *, choices: Sequence[object] = ()
) -> Prediction | NamedPrediction:
    """Ask for a prediction, and show `answer` only once the learner has committed to one.

    The question, and any choice in words, is one text or an (English, French) pair. The name of a
    lesson's question needs no answer: it comes with a position, and the rules work it out.
    """
    from gamecore.lessons.questions import find_prediction
    from gamecore.widgets.learn.answers import Prediction
    from gamecore.widgets.learn.practice import NamedPrediction

    if answer is ...:
        return NamedPrediction(find_prediction(question))
    text = Text(question, question) if isinstance(question, str) else Text(*question)
    return Prediction(text, answer, choices)


def practice(game: str, *, seed: int | None = None) -> Practice:
    """Endless short questions on a game's rules, most often on those that you have got wrong."""
    from gamecore.widgets.learn.practice import Practice

    return Practice(rules_of(game), seed=seed)


def rulebook(game: str) -> RulebookView:
    """A game's rules in the order of play, to search in English or French.

    Args:
        game: "skies", "stellarium" or "sillage".

    >>> gamecore.rulebook("skies")
    <gamecore rulebook>
    """
    from gamecore.widgets.learn.rulebook import RulebookView

    return RulebookView(rules_of(game))


def examples(game: str | None = None) -> list[str]:
    """The names of the worked examples."""
    from gamecore.lessons.examples import bundled

    return list(bundled("examples", game))


def exercises(game: str | None = None) -> list[str]:
    """The names of the exercises."""
    from gamecore.lessons.examples import bundled

    return list(bundled("exercises", game))
