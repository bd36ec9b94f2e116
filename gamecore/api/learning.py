"""Guided games, exercises and questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gamecore.engine.registry import rules_of
from gamecore.formats import files

if TYPE_CHECKING:
    from gamecore.widgets.learn.my_work import ExerciseOpener
    from gamecore.widgets.learn.practice import Practice
    from gamecore.widgets.learn.puzzle import Puzzle
    from gamecore.widgets.learn.question import QuestionPanel
    from gamecore.widgets.learn.rulebook import RulebookView
    from gamecore.widgets.learn.tutorial import Tutorial


def tutorial(game: str) -> Tutorial:
    """A first game with a guide, for someone who has never seen it. It keeps its place.

    Args:
        game: "skies", "stellarium" or "sillage".

    >>> guided_game = gamecore.tutorial("skies")
    """
    from gamecore.lessons.guide import find_guide
    from gamecore.widgets.learn.tutorial import Tutorial

    return Tutorial(find_guide(game))


def exercise(source: files.PathLike | None = None) -> Puzzle | QuestionPanel | ExerciseOpener:
    """A puzzle to play or a question to answer, which the rules judge. It has `solved`.

    Args:
        source: One of the names that `exercises` lists, or an exercise's file. With neither, it
            shows a button that asks for the file.

    >>> puzzle = gamecore.exercise("skies/use-the-gun")
    >>> puzzle.play("place g3 A1")
    >>> puzzle.solved
    True
    """
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.learn.exercise import widget_for
    from gamecore.widgets.learn.my_work import ExerciseOpener

    return ExerciseOpener(widget_for) if source is None else widget_for(find_exercise(source))


def predict(
    question: str | tuple[str, str],
    answer: object = ...,
    *,
    choices: Iterable[object] | None = None,
) -> QuestionPanel:
    """Ask for a prediction, and show the answer only once the learner has committed to one.

    Args:
        question: One text, or an (English, French) pair. Or the name of a lesson's question, which
            needs no answer: it comes with a position, and the rules work it out.
        answer: A whole number, a `Fraction`, `True` or `False`, or else one of the choices.
        choices: What the buttons offer: numbers, texts or pairs. With none, a number is typed.

    >>> guess = gamecore.predict("How many faces do two dice have?", 12)
    >>> guess.answer("12")
    >>> guess.solved
    True
    >>> gamecore.predict("skies/four-on-a-gun")
    <gamecore prediction>
    """
    from gamecore.lessons.asking import from_answer, from_question
    from gamecore.lessons.questions import Question, find_prediction
    from gamecore.widgets.learn.question import prediction

    if answer is ...:
        return prediction(from_question(Question(find_prediction(question))))
    return prediction(from_answer(question, answer, choices))


def practice(game: str, *, seed: int | None = None) -> Practice:
    """Endless short questions on a game's rules, most often on those that you have got wrong.

    Args:
        game: "skies", "stellarium" or "sillage".
        seed: A whole number that fixes the questions, as long as the answers are the same.

    >>> gamecore.practice("skies", seed=0)
    <gamecore practice>
    """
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
    """The names of the worked examples.

    Args:
        game: The game whose examples are wanted. By default, all games.

    >>> gamecore.examples("skies")[0]
    'skies/descent'
    """
    from gamecore.lessons.examples import bundled

    return list(bundled("examples", game))


def exercises(game: str | None = None) -> list[str]:
    """The names of the exercises.

    Args:
        game: The game whose exercises are wanted. By default, all games.

    >>> gamecore.exercises("skies")[0]
    'skies/first-fall'
    """
    from gamecore.lessons.examples import bundled

    return list(bundled("exercises", game))
