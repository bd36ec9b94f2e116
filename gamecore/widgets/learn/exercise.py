"""Exercises on the page: a puzzle to play, or a question to answer before the replay shows why."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.classroom.journal import Journal, Recorder
from gamecore.draw.scene import Area, Scene
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.lessons import misses
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import Exercise, refusal_of
from gamecore.lessons.replies import is_right, read_reply
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.learn import answers, my_work
from gamecore.widgets.learn.exercise_list import ExerciseList
from gamecore.widgets.learn.practice import another_button
from gamecore.widgets.play.player import side_board
from gamecore.widgets.play.replay import Replay
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.text import Text, join, phrase

_MOVES_LISTED = 7


def widget_for(exercise: Exercise, *, rehearsal: bool = False) -> Puzzle | Question:
    """A rehearsal, which is a teacher's own try, stays out of the learner's work."""
    return (Question if exercise.ask else Puzzle)(exercise, rehearsal=rehearsal)


class Brief:
    """An exercise's title and task, its hints one at a time, and the record of what is tried."""

    def __init__(self, panel: Panel, board: GameBoard, exercise: Exercise, rehearsal: bool) -> None:
        self._panel, self._board, self._exercise, self.shown = panel, board, exercise, 0
        self.button = panel.button("", self._next_hint)
        self.help = w.HTML()
        """Where the panel shows the hints, and its verdict."""
        self.recorder = Recorder(Journal() if rehearsal else my_work.journal(), exercise)
        if not rehearsal:
            self.others = ExerciseList(panel, board.tabs, exercise, widget_for)
            my_work.add_tab(panel, widget_for)

    def _next_hint(self) -> None:
        self.shown = min(self.shown + 1, len(self._exercise.hints))
        self.recorder.hinted(self.shown)
        self._panel.reveal(self.help)

    def lines(self) -> list[Text | str]:
        return [Text(*self._exercise.title), Text(*self._exercise.task)]

    def task(self) -> str:
        title, task = (markup.escape(line, self._panel.lang) for line in self.lines())
        return f"<div>{markup.lead_in(title)} {task}</div>"

    def hints(self) -> str:
        """The latest comes first, where it is seen."""
        hints, lang = self._exercise.hints, self._panel.lang
        label = phrase("exercise.hint-n-left", n=len(hints) - self.shown)
        self.button.description, self.button.disabled = label.say(lang), self.shown == len(hints)
        show_if(self.button, hints)
        given = enumerate(hints[: self.shown], 1)
        lines = [phrase("exercise.hint-n", n=n, hint=Text(*words)) for n, words in given]
        return "".join(markup.note(line, lang=lang) for line in reversed(lines))

    def moral(self) -> str:
        """The explanation and the rule, which come last."""
        exercise, book, lang = self._exercise, self._board.game.rules.book, self._panel.lang
        why = markup.block("", exercise.explanation and Text(*exercise.explanation), lang)
        rule = exercise.rule and markup.statement(book.rule(exercise.rule), lang)
        return f'<div class="gc-note">{why}{rule or ""}</div>' if why or rule else ""


class Puzzle(Panel):
    """`solved` says whether the goal has been met."""

    description = "gamecore exercise"

    def __init__(self, exercise: Exercise, *, rehearsal: bool = False) -> None:
        super().__init__()
        self.exercise, self.game = exercise, Attempt(exercise)
        self.moves = moves = MoveControls(
            self,
            self.game,
            viewer=lambda: exercise.player,
            waiting_for=self._verdict,
            refused=self._refused,
            moved=self._moved,
        )
        board, moves.news = moves.board, self.game.first
        self.board, self.tabs = board.view, board.tabs
        self.brief = Brief(self, board, exercise, rehearsal)
        self.out_of_reach = False
        self._search: Job | None = None
        self._missed: tuple[Text, list[Event]] | None = None
        self._task, self.help = w.HTML(), self.brief.help
        self.restart_button = self.button(phrase("exercise.start-again"), self._restart)
        actions = moves.action_row(self.brief.button, self.restart_button)
        above = self._task, board.top, board.canvas, actions
        self.lay_out(*above, self.help, board.under, moves.keyboard, board.footer)

    @property
    def solved(self) -> bool:
        return self.game.status == "solved"

    def play(self, move: str) -> None:
        self.moves.play(move)

    def _verdict(self) -> Text | None:
        if self.game.status == "open":
            return None
        return phrase("exercise.solved" if self.solved else "exercise.goal-is-missed")

    def _refused(self, move: str, error: IllegalMove) -> None:
        self.brief.recorder.refused(self.game.own_moves, " ".join(move.split()), error.rule)

    def _moved(self) -> None:
        if self._search:
            self._search.cancel()
        self.out_of_reach, self._missed = False, None
        if self.game.status == "open" and not self.game.on_script:
            work = misses.searching(self.game)
            self._search = self.background(work, partial(self._searched, self.game.state))
        elif self.game.status != "open":
            self.reveal(self.help)
        self.brief.recorder.played(self.game.own_moves, self.solved)

    def _searched(self, state: object, reachable: bool | None) -> None:
        self.out_of_reach = reachable is False and state is self.game.state
        if self.out_of_reach:
            self.reveal(self.help)

    def _restart(self) -> None:
        self.game.restart()
        self.moves.changed(self.game.first)

    # Showing

    def _goal(self, marks: bool) -> Text:
        # A goal that must hold until its deadline is not reached before then.
        goals, judged = [], not self.exercise.hold or self.game.status != "open"
        for condition, value, met in self.game.progress():
            goal, now = condition.describe(self.game.rules), phrase("exercise.now", v=str(value))
            told = [goal] if condition.says or value is None else [goal, now]
            goals.append(join(["☑" if met and judged else "☐", *told]) if marks else goal)
        return join([self.exercise.deadline_text(), join(goals, " · ")], " → ")

    def _miss(self) -> tuple[Text, list[Event]]:
        """What to say of it, and the events that this tells."""
        table, game, me = self.moves.board.table, self.game, self.exercise.player
        states = [game.start, *(step.state for step in game.steps)]
        labels = [
            table.move_label(game.rules.view(states[number], me), step.move)
            for number, step in enumerate(game.steps)
            if number >= game.first and step.actor == me
        ]
        if len(labels) > _MOVES_LISTED:
            labels[: 1 - _MOVES_LISTED] = ["…"]
        played = phrase("exercise.you-played", moves=join(labels, " · "))
        events = misses.what_happened(game)
        return join([*misses.shortfall(game), played, *(event.text for event in events)]), events

    def heading(self) -> list[Text | str]:
        return [*self.brief.lines(), self._goal(marks=False)]

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        return "" if self.game.status == "failed" or self.out_of_reach else self.moves.notice()

    def refresh(self) -> None:
        moves, status, lang = self.moves, self.game.status, self.lang
        lost = phrase("exercise.out-of-reach") if self.out_of_reach else None
        if lost or status == "failed":
            self._missed = self._missed or self._miss()
        focus = moves.focus()
        miss, told = self._missed or (None, focus.events)
        if status != "open":  # while it is open, the lit parts would hide what can be clicked
            focus = focus._replace(lit=[part for event in told for part in event.parts])
        moves.refresh(prompt=lost or self._verdict(), focus=focus)
        self._task.value = self.brief.task() + markup.block("gc-goal", self._goal(marks=True), lang)
        hints = self.brief.hints()
        if self.solved:
            self.help.value = markup.note(self._verdict(), "right", lang) + self.brief.moral()
        else:
            self.help.value = markup.note(miss, "wrong", lang) + hints
        show_if(self.help, self.help.value)
        moves.board.make_room(self.help.value)


class Question(Panel):
    """The replay stays locked until the learner commits. `solved` says if they were right."""

    description = "gamecore question"

    def __init__(self, exercise: Exercise, *, rehearsal: bool = False) -> None:
        assert exercise.ask is not None
        super().__init__()
        self.exercise, self._ask, self._answer = exercise, exercise.ask, exercise.answer()
        self.reply: str | None = None
        self.replay = replay = Replay(
            self, exercise.solved(), exercise.player, side_board, on_click=self._clicked
        )
        moments, opening = replay.timeline.moments, len(exercise.opening)
        replay.earliest = max(n for n, moment in enumerate(moments) if moment.moves <= opening)
        replay.stand_at(replay.earliest)
        self.tabs = replay.board.tabs
        listed: list[answers.Choice] = [(choice, choice) for choice in self._ask.choices]
        yes_or_no = self._ask.legal or self._ask.choices == ["yes", "no"]
        self.choices = answers.YES_NO if yes_or_no else listed
        self.brief = Brief(self, replay.board, exercise, rehearsal)
        self.bar = answers.AnswerBar(self, self.choices, self.answer)
        self.bar.widget.children += (self.brief.button,)
        self._task, self.help, self._moral = w.HTML(), grow(self.brief.help), w.HTML()
        self.another_button = (
            None if rehearsal else another_button(self, exercise.game, exercise.rule)
        )
        verdict = row(self.help, *filter(None, [self.another_button]))
        self.lay_out(
            self._task, self.bar.widget, verdict, *replay.parts, self._moral, replay.board.footer
        )

    @property
    def game(self) -> Game:
        return self.replay.game

    @property
    def solved(self) -> bool:
        return self.reply is not None and is_right(self.reply, self._answer)

    def answer(self, reply: str) -> None:
        if self.reply is not None:
            raise GameError(phrase("exercise.you-have-answered"))
        read_reply(reply)
        self.reply = reply
        if not self.solved:
            self.replay.go(self._working())
        self.brief.recorder.answered(reply, self.solved)

    def _working(self) -> int:
        """The moment that shows why: the last event under the exercise's rule, or the end."""
        timeline, rule = self.replay.timeline, self.exercise.rule
        later = range(self.replay.earliest + 1, timeline.last + 1)
        found = [n for n in later if (event := timeline.moments[n].event) and event.rule == rule]
        return found[-1] if found else timeline.last

    def _clicked(self, area: Area | None) -> None:
        if self.reply is None:
            self.tell(phrase("exercise.study-board"))
        else:
            self.replay.clicked(area)

    def heading(self) -> list[Text | str]:
        return [*self.brief.lines(), answers.offered(self.choices)]

    def picture(self) -> Scene:
        return self.replay.board.view.scene

    def idle_notice(self) -> str:
        """The moral states its rule, which need not stand twice."""
        event = self.replay.event
        stated = self._moral.value and event and event.rule == self.exercise.rule
        return "" if stated else self.replay.notice()

    def _verdict(self, reply: str) -> str:
        said: Text | str
        truth: Text | str
        said, truth = answers.as_typed(reply), answers.show_number(self._answer)
        if self.choices is answers.YES_NO:
            said, truth = (answers.YES_NO[not n][0] for n in (read_reply(reply), self._answer))
        legal = self._ask.legal
        text, rule = answers.verdict(self.solved, said, truth), None
        if error := legal and refusal_of(self.game, legal):
            text, rule = join([text, error.text]), self.game.rules.book.rules[error.rule]
        return markup.note(text, "right" if self.solved else "wrong", self.lang, rule)

    def refresh(self) -> None:
        replay, answered = self.replay, self.reply is not None
        self._task.value = self.brief.task()
        replay.refresh(prompt=None if answered else phrase("exercise.study-board"))
        hints = self.brief.hints()
        self.help.value = hints if self.reply is None else self._verdict(self.reply)
        show_if(self.bar.widget, not answered)
        show_if(replay.controls, answered)
        if self.another_button:
            show_if(self.another_button, answered and not self.solved)
        explained = answered and replay.index >= self._working()
        self._moral.value = self.brief.moral() if explained else ""
