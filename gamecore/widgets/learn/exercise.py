"""The panel for an exercise, with a tab from which the game's other exercises open."""

from __future__ import annotations

from gamecore.classroom.journal import journal
from gamecore.lessons.asking import from_exercise
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import Exercise, find_exercise
from gamecore.widgets.frame.base import Panel, grow, row
from gamecore.widgets.learn import my_work
from gamecore.widgets.learn.puzzle import Puzzle
from gamecore.widgets.learn.question import QuestionPanel
from gamecore.words.text import Text, join, phrase


def widget_for(exercise: Exercise, *, rehearsal: bool = False) -> Puzzle | QuestionPanel:
    """A rehearsal, which is a teacher's own try, stays out of the learner's work."""
    panel: Puzzle | QuestionPanel
    if exercise.ask:
        panel = QuestionPanel(from_exercise(exercise), rehearsal=rehearsal)
        panel.arrange()
    else:
        panel = Puzzle(exercise, rehearsal=rehearsal)
    if not rehearsal:
        panel.others = ExerciseList(panel, exercise)
        my_work.add_tab(panel, widget_for)
    return panel


class ExerciseList:
    """It stands on the first unsolved exercise after this one, and ticks those that are solved."""

    def __init__(self, panel: Puzzle | QuestionPanel, exercise: Exercise) -> None:
        self._panel, self._name = panel, exercise.name
        self._entries = bundled("exercises", exercise.game)
        self.opened: dict[str, Panel] = {}
        """By name. One that is opened again is as it was left."""
        self.choice = grow(panel.dropdown(phrase("exercise.exercise"), []))
        self.button = panel.button(phrase("player.open"), self._open, main=True)
        if set(self._entries) - {exercise.name}:
            page = row(self.choice, self.button)
            panel.tabs.add("exercises", phrase("exercise.more-exercises"), page, self._fill)

    def _fill(self) -> None:
        solved = {each.exercise for each in journal().revealed() if each.solved}
        names, fresh = list(self._entries), not self.choice.options
        here = names.index(self._name) if self._name in names else -1
        titles = {name: Text(*self._entries[name]["title"]) for name in names if name != self._name}
        choices = [(join([title, *["✓"] * (n in solved)]), n) for n, title in titles.items()]
        self._panel.offer(self.choice, choices)
        later = [name for name in names[here + 1 :] if name not in solved]
        if fresh and later:
            self.choice.value = later[0]

    def _open(self) -> None:
        name = self.choice.value
        if name not in self.opened:
            self.opened[name] = widget_for(find_exercise(name))
        self._panel.visit(self.opened[name], phrase("practice.back-to-exercise"))
