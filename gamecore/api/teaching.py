"""Setting exercises, handing work in, and marking it."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from gamecore.api.games import new
from gamecore.engine.game import Game
from gamecore.formats import files

if TYPE_CHECKING:
    from gamecore.classroom.collect import ExerciseSource
    from gamecore.classroom.results import Results
    from gamecore.classroom.roster import RosterSource
    from gamecore.widgets.learn.my_work import MyWork
    from gamecore.widgets.teach.author import Author
    from gamecore.widgets.teach.class_results import MarkingDesk


def author(source: Game | files.PathLike = "skies") -> Author:
    """Make an exercise by clicking, and save it as a file for your learners.

    Args:
        source: Where to start: a game's name, a game under way, or an exercise's name or file.

    >>> gamecore.author("skies/minus-one")
    <gamecore exercise editor>
    """
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.teach.author import Author

    if isinstance(source, str) and not set(source) & set("./\\"):
        source = new(source)
    return Author(source if isinstance(source, Game) else find_exercise(source))


def my_work() -> MyWork:
    """What you have done in each lesson, and the file of your attempts to hand in.

    >>> gamecore.my_work()
    <gamecore work>
    """
    from gamecore.widgets.learn.exercise import widget_for
    from gamecore.widgets.learn.my_work import MyWork

    return MyWork(widget_for)


@overload
def results(
    folder: files.PathLike,
    *,
    exercises: ExerciseSource | None = None,
    roster: RosterSource | None = None,
) -> Results: ...
@overload
def results() -> MarkingDesk: ...
def results(
    folder: files.PathLike | None = None,
    *,
    exercises: ExerciseSource | None = None,
    roster: RosterSource | None = None,
) -> Results | MarkingDesk:
    """Mark the files that a class handed in, by replaying every attempt.

    Args:
        folder: A folder, a .zip as a school's platform gives it, or one file. With none, you get
            a widget to drop the files on.
        exercises: Your own: a file, a folder, a name, or a list of those. By default, the exercise
            files in `folder` that are not a learner's.
        roster: The class list: a file as a spreadsheet saves it, or a list of names. It names
            the rows, and shows who handed in nothing.

    >>> gamecore.results(".", roster=["Ada Byron", "Nora Vidal"]).missing
    ['Ada Byron', 'Nora Vidal']
    """
    from gamecore.classroom.collect import Collection, given_exercises
    from gamecore.classroom.inbox import items_in
    from gamecore.classroom.results import Results
    from gamecore.classroom.roster import read_roster

    def on_a_page(marked: Results) -> object:
        from gamecore.widgets.teach.class_results import ResultsView

        return ResultsView(marked)._repr_mimebundle_()

    given = None if exercises is None else list(given_exercises(exercises))
    pupils = [] if roster is None else read_roster(roster)
    if folder is None:
        from gamecore.widgets.teach.class_results import MarkingDesk

        return MarkingDesk(given or [], pupils)
    return Results(Collection(items_in(folder), given, pupils), on_a_page)
