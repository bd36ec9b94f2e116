"""Making an exercise in five steps, on the same board that the learner will see."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.classroom.draft import Draft
from gamecore.classroom.sketch import Sketch
from gamecore.engine.game import Game
from gamecore.engine.registry import game_names, rules_of
from gamecore.lessons.exercises import Exercise, exercise_from_bytes
from gamecore.widgets import answers, markup
from gamecore.widgets.author_files import DraftKeeper, SaveForm
from gamecore.widgets.author_forms import GoalForm, WordsForm
from gamecore.widgets.author_position import PositionForm
from gamecore.widgets.base import grow, row, show_if
from gamecore.widgets.player import Player
from gamecore.widgets.seats import Seating
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

STAGES = {
    "position": (
        phrase("editor.1-position"),
        phrase("editor.play-every-seat-up"),
    ),
    "solution": (
        phrase("editor.2-solution"),
        phrase("editor.play-solution-for-every-seat"),
    ),
    "goal": (
        phrase("editor.3-goal"),
        phrase("editor.any-play-that-meets-goal"),
    ),
    "words": (
        phrase("editor.4-words"),
        phrase("editor.one-language-is-enough"),
    ),
    "save": (
        phrase("editor.5-try-and-save"),
        phrase("editor.give-file-to-your-learners"),
    ),
}


class Author(Player):
    """`exercise()` is the exercise as it stands."""

    description = "gamecore exercise editor"
    _built = False

    def __init__(self, source: Game | Exercise) -> None:
        if isinstance(source, Exercise):
            self.draft, self.sketch = Draft.of(source), Sketch.of(source)
        else:
            self.draft, self.sketch = Draft(source.fork()), Sketch()
        self.stage = "position"
        self._set_aside: dict[str, Draft] = {}
        self._checked: tuple[object, Exercise | GameError] | None = None
        super().__init__(self.draft.opening, open_hands=True)
        self._offer = self.tabs.open = None
        self.keyboard.children = [self.move_list, self.play_button, self.move_box, self.real_dice]
        show_if(self.new_game.seats_row, False)

        self.stage_buttons = {
            stage: self.button(title, partial(self.go_to, stage))
            for stage, (title, _) in STAGES.items()
        }
        games = [(rules_of(name).title, name) for name in game_names()]
        self.game_choice = self.dropdown(phrase("editor.game"), games, self._switch_game)
        self.file = self.upload(phrase("editor.edit-file"), self._open)
        self.bot_button = self.button(phrase("editor.let-bot-move"), self._bot_move)
        self.clear_button = self.button(phrase("editor.start-again"), self._clear)
        self.position, self.goal, self.words = PositionForm(self), GoalForm(self), WordsForm(self)
        self.saving, self.keeper = SaveForm(self), DraftKeeper(self)
        self._guide, self.status = w.HTML(), w.HTML()

        self.top.children = self.top.children[:1]
        actions = self.action_row(self.roll_button, self.bot_button, self.clear_button)
        steps = row(*self.stage_buttons.values()).add_class("gc-tabs").add_class("gc-steps")
        self._source = row(self.game_choice, self.file)
        self._table = w.VBox([self.top, self.board.canvas, self.under_board])
        self._moves = w.VBox([actions, self.keyboard])
        self._messages = w.HBox([self.notice])  # for the steps that hide the board
        self._built = True
        self.lay_out(
            self.keeper.widget,
            w.HBox([grow(steps), self.language_button]),
            row(grow(self._guide), self._source),
            self.goal.widget,
            self.words.widget,
            self.status,
            self.saving.widget,
            self._messages,
            self._table,
            self._moves,
            self.position.widget,
            self.footer,
        )

    def exercise(self) -> Exercise:
        """Raises a `GameError` that says what is still to be done."""
        if self.draft.objection:
            mend = phrase("editor.mend-position-step-1")
            raise GameError(mend(x=self.draft.objection))
        key = (self.draft.opening.state, self.draft.solution.state, self.draft, self.sketch)
        if self._checked is None or self._checked[0] != key:
            try:
                self._checked = key, self.draft.exercise(self.sketch)
            except GameError as error:
                self._checked = key, error
        if isinstance(self._checked[1], GameError):
            raise GameError(self._checked[1].text)
        return self._checked[1]

    # Which game is on the board

    def go_to(self, stage: str) -> None:
        self.stage = stage
        self.show_stage_game()
        if stage == "solution" and (lost := self.draft.solution.lost):
            cut = phrase("editor.position-has-changed")
            self.tell(cut(n=lost), "wrong")

    def show_stage_game(self) -> None:
        game = self.draft.opening if self.stage == "position" else self.draft.solution
        super().load(game, [])
        self._news = len(game.steps)

    def take(self, draft: Draft, sketch: Sketch) -> None:
        self._set_aside[self.draft.opening.rules.name] = self.draft
        known = sketch.rule in draft.opening.rules.book.rules
        self.draft, self.sketch = draft, sketch if known else sketch.but(rule="")
        self.go_to("position")

    def load(self, game: Game, bots: Seating = None, *, resumed: Path | None = None) -> None:
        """A new game or a saved one becomes the position."""
        self.take(Draft(game), self.sketch)

    def _switch_game(self, name: str) -> None:
        self.take(self._set_aside.get(name) or Draft(Game(rules_of(name))), self.sketch)

    def _open(self, name: str, content: bytes) -> None:
        exercise = exercise_from_bytes(name, content)
        self.take(Draft.of(exercise), Sketch.of(exercise))

    # Moves

    def waiting_for(self) -> Text | None:
        if self.stage in ("position", "solution"):
            return None
        return phrase("editor.this-is-where-your-solution")

    def moved(self) -> None:
        if self.stage == "solution":
            self.draft.solution_changed()

    def _bot_move(self) -> None:
        if self.game.player is not None:
            rules = self.game.rules
            bot = Bot(rules, "greedy" if "greedy" in rules.bots else "random")
            bot.check(self.game.pack)
            self.play(bot.choose(self.game))

    def _clear(self) -> None:
        self.draft.clear_solution()
        self.show_stage_game()

    # Showing

    def heading(self) -> list[Text | str]:
        return [join((title for title, _ in STAGES.values()), "  →  "), STAGES[self.stage][1]]

    def refresh(self) -> None:
        if not self._built:
            return
        stage, playing = self.stage, self.stage in ("position", "solution")
        if playing or stage == "goal":
            super().refresh()
        for name, button in self.stage_buttons.items():
            (button.add_class if name == stage else button.remove_class)("gc-open")
        for name, form in (("position", self.position), ("goal", self.goal), ("words", self.words)):
            show_if(form.widget, name == stage)
            if name == stage:
                form.fill()
        for control, shown in (
            (self._source, stage == "position"),
            (self._table, playing or stage == "goal"),
            (self._messages, stage in ("words", "save")),
            (self._moves, playing),
            (self.footer, playing),
            (self.saving.widget, stage == "save"),
            (self.clear_button, stage == "solution"),
            (self.bot_button, self.game.player is not None),
        ):
            show_if(control, shown)
        self.game_choice.value = self.game.rules.name
        self._guide.value = markup.block("gc-quiet", STAGES[stage][1], self.lang)
        self.status.value = "" if stage == "position" else self._status()
        self.keeper.keep(self.draft.saved(self.sketch))
        self.keeper.fill()

    def _status(self) -> str:
        try:
            exercise = self.exercise()
        except GameError as error:
            self.saving.fill(None)
            return markup.note(phrase("editor.to-do", x=error.text), lang=self.lang)
        if self.stage == "save":
            self.saving.fill(exercise)
        ready = phrase("editor.ready-your-solution-meets-goal")
        if exercise.ask:
            number = exercise.answer()
            answer = answers.YES_NO[not number][0] if exercise.ask.legal else str(number)
            ready = phrase("editor.ready-answer-is", a=answer)
        return markup.note(ready, "right", self.lang)
