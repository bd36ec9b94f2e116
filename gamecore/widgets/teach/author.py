"""Making an exercise in five steps, on the same board that the learner will see."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.bots.names import usual_bot
from gamecore.classroom.draft import Desk, Draft
from gamecore.classroom.sketch import Sketch
from gamecore.draw.scene import Scene
from gamecore.engine.game import Game
from gamecore.engine.registry import game_names, rules_of
from gamecore.engine.rules import Viewer
from gamecore.lessons.exercises import Exercise, exercise_from_bytes
from gamecore.lessons.replies import YES_NO
from gamecore.widgets.board.moves import MoveControls, RealDice
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.board.position_form import PositionForm
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import grow, row, show_if, style_if
from gamecore.widgets.play.game_form import FilesForm, NewGameForm
from gamecore.widgets.teach.author_files import DraftKeeper, SaveForm
from gamecore.widgets.teach.author_forms import GoalForm, WordsForm
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

STAGES = {
    stage: (phrase(f"editor.step-{stage}"), phrase(f"editor.step-{stage}-guide"))
    for stage in ("position", "solution", "goal", "words", "save")
}


class Author(PlayPanel):
    """`exercise()` is the exercise as it stands."""

    description = "gamecore exercise editor"

    def __init__(self, source: Game | Exercise) -> None:
        super().__init__()
        self._source_given = source if isinstance(source, Exercise) else source.fork()
        self.desk = desk = Desk(*self._first_draft())
        self.stage = "position"
        self.moves = moves = MoveControls(self, desk.draft.opening)
        board = moves.board
        self.board, self.tabs, self.real_dice = board.view, board.tabs, RealDice(self, moves)
        self.new_game = NewGameForm(self, board, lambda game, _: self.take(Draft(game)))
        self.files = FilesForm(self, board, lambda game, _: self.take(Draft(game)))
        self.question = AskFirst(self)

        self.stage_buttons = {
            stage: self.button(title, partial(self.go_to, stage))
            for stage, (title, _) in STAGES.items()
        }
        games = [(rules_of(name).title, name) for name in game_names()]
        self.game_choice = self.dropdown(phrase("editor.game"), games, self._switch_game)
        self.file = self.upload(phrase("editor.edit-file"), self._open)
        self.bot_button = self.button(phrase("editor.let-bot-move"), self._bot_move)
        self.clear_button = self.button(phrase("editor.start-again"), self._clear)
        self.position = PositionForm(self, lambda: desk.draft, self._show_stage_game)
        self.goal, self.words = GoalForm(self, desk), WordsForm(self, desk)
        self.saving = SaveForm(self, desk)
        self.keeper = DraftKeeper(self, desk, self.question, self.take)
        self._guide, self.status = w.HTML(), w.HTML()

        board.tabs.settings(self.real_dice.switch, self.file)
        extras = self.bot_button, self.clear_button
        self._actions = moves.action_row(*extras, first=[self.real_dice.button])
        steps = row(*self.stage_buttons.values()).add_class("gc-tabs").add_class("gc-steps")
        self._source = row(self.game_choice)
        self._table = w.VBox([board.top, board.canvas, self._actions, board.under])
        self._messages = w.HBox([self.notice])  # for the steps that hide the board
        self.lay_out(
            self.keeper.widget,
            self.question.widget,
            steps,
            row(grow(self._guide), self._source),
            self.goal.widget,
            self.words.widget,
            self.status,
            self.saving.widget,
            self._messages,
            self._table,
            moves.keyboard,
            self.position.widget,
            board.footer,
        )

    @property
    def game(self) -> Game:
        return self.moves.game

    def exercise(self) -> Exercise:
        """Raises a `GameError` that says what is still to be done."""
        return self.desk.exercise()

    def play(self, move: str) -> None:
        self.moves.play(move)

    # Which game is on the board

    def _first_draft(self) -> tuple[Draft, Sketch]:
        source = self._source_given
        if isinstance(source, Exercise):
            return Draft.of(source), Sketch.of(source)
        return Draft(source.fork()), Sketch()

    def start_afresh(self) -> None:
        self.desk.clear(*self._first_draft())
        self.keeper.start_afresh()
        self.go_to("position")

    def go_to(self, stage: str) -> None:
        self.stage = stage
        self.question.withdraw()
        self._show_stage_game()
        if stage == "solution" and (lost := self.desk.draft.solution.lost):
            self.tell(phrase("editor.solution-cut", n=lost), "wrong")

    def take(
        self, draft: Draft, sketch: Sketch | None = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """Work on another position, with its own goal and words if it has any."""

        def replace() -> None:
            self.desk.take(draft, sketch)
            self.go_to("position")
            then()

        if not self.desk.would_lose(draft.title, words=sketch is not None):
            replace()
            return
        lost = phrase("editor.replaces-all") if sketch else phrase("editor.replaces-position")
        keep = phrase("editor.keep-work"), self.question.withdraw
        self.question.ask(
            lost(game=draft.opening.rules.title), keep, (phrase("editor.replace"), replace)
        )

    def _show_stage_game(self) -> None:
        draft = self.desk.draft
        self.moves.load(draft.opening if self.stage == "position" else draft.solution)

    def _switch_game(self, title: str) -> None:
        self.desk.switch(title)
        self.go_to("position")

    def _open(self, name: str, content: bytes) -> None:
        exercise = exercise_from_bytes(name, content)
        self.take(Draft.of(exercise), Sketch.of(exercise))

    # Moves

    @property
    def _playing(self) -> bool:
        return self.stage in ("position", "solution")

    def viewer(self) -> Viewer:
        return "all"

    def waiting_for(self) -> Text | None:
        return None if self._playing else phrase("editor.solution-ends")

    def moved(self) -> None:
        if self.stage == "solution":
            self.desk.draft.solution_changed()

    def _bot_move(self) -> None:
        if self.game.player is not None:
            rules = self.game.rules
            self.play(Bot(rules, usual_bot(rules)).choose(self.game))

    def _clear(self) -> None:
        self.desk.draft.clear_solution()
        self._show_stage_game()

    # Showing

    def heading(self) -> list[Text | str]:
        return [join((title for title, _ in STAGES.values()), "  →  "), STAGES[self.stage][1]]

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        return self.moves.notice() if self._playing else ""

    def refresh(self) -> None:
        stage, playing = self.stage, self._playing
        if playing or stage == "goal":
            self.moves.refresh()
            self.real_dice.refresh()
        for name, button in self.stage_buttons.items():
            style_if(button, "gc-open", name == stage)
        for name, form in (("position", self.position), ("goal", self.goal), ("words", self.words)):
            show_if(form.widget, name == stage)
            if name == stage:
                form.fill()
        show_if(self._source, stage == "position")
        show_if(self._table, playing or stage == "goal")
        show_if(self._messages, stage in ("words", "save"))
        show_if(self._actions, playing)
        show_if(self.moves.keyboard, playing)
        show_if(self.moves.board.footer, playing)
        show_if(self.saving.widget, stage == "save")
        show_if(self.clear_button, stage == "solution")
        show_if(self.bot_button, self.game.player is not None)
        self.game_choice.value = self.game.rules.name
        self._guide.value = markup.block("gc-quiet", STAGES[stage][1], self.lang)
        self.status.value = "" if stage == "position" else self._status()
        self.question.refresh()
        self.keeper.refresh()

    def _status(self) -> str:
        try:
            exercise = self.exercise()
        except GameError as error:
            self.saving.fill(None)
            return markup.note(phrase("editor.to-do", x=error.text), lang=self.lang)
        if self.stage == "save":
            self.saving.fill(exercise)
        ready = phrase("editor.puzzle-ready")
        if exercise.ask:
            number = exercise.answer()
            answer = YES_NO["yes" if number else "no"] if exercise.ask.legal else str(number)
            ready = phrase("editor.question-ready", a=answer)
        return markup.note(ready, "right", self.lang)
