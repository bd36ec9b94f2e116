"""Setting exercises, handing work in, and marking it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gamecore.api.games import new
from gamecore.engine.game import Game
from gamecore.formats import files

if TYPE_CHECKING:
    from gamecore.classroom.results import Results
    from gamecore.widgets.learn.my_work import MyWork
    from gamecore.widgets.teach.author import Author


def author(source: Game | files.PathLike = "skies") -> Author:
    """Make an exercise by clicking: from a game or its name, or from an exercise or its file."""
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.teach.author import Author

    if isinstance(source, str) and not set(source) & set("./\\"):
        source = new(source)
    return Author(source if isinstance(source, Game) else find_exercise(source))


def my_work() -> MyWork:
    """What you have done in the lessons, and the file of your attempts to hand in."""
    from gamecore.widgets.learn.exercise import widget_for
    from gamecore.widgets.learn.my_work import MyWork

    return MyWork(widget_for)


def results(folder: files.PathLike, *, exercises: Any = None) -> Results:
    """Mark a folder or a .zip of learners' files, by replaying every attempt.

    Your own exercises are read from the folder, or from `exercises`: a file, a folder or a list.
    """
    from gamecore.classroom.results import Results

    def on_a_page(marked: Results) -> object:
        from gamecore.widgets.teach.class_results import ResultsView

        return ResultsView(marked)._repr_mimebundle_()

    return Results(folder, exercises, on_a_page)
