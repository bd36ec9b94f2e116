"""The one panel for every question: commit to a reply, then see the answer and its working."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

import ipywidgets as w

from gamecore.classroom import live
from gamecore.classroom.journal import Done, journal
from gamecore.classroom.practice import Examiner, kinds_by_rule
from gamecore.draw.picture import Bundle
from gamecore.draw.scene import Area, Scene
from gamecore.export.story import asked_scene
from gamecore.lessons.asking import Asking, from_question
from gamecore.lessons.exercises import Exercise
from gamecore.lessons.questions import Kind, Named, Question
from gamecore.lessons.timeline import Timeline
from gamecore.store import store
from gamecore.widgets.board.copy_link import CopyLink
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, announced, grow, row, show_if, style_if
from gamecore.widgets.learn import brief, my_work
from gamecore.widgets.play.player import side_board
from gamecore.widgets.play.replay import Replay
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, say


class AnswerBar:
    """A button for each choice, or else a box to type in."""

    def __init__(self, panel: QuestionPanel) -> None:
        self._panel, self._spare = panel, list[w.Button]()
        self.box = panel.text_box(phrase("exercise.your-answer"), panel.commit)
        check = phrase("exercise.check")
        self._check = panel.button(check, lambda: panel.commit(self.box.value), main=True)
        self.widget = row()

    def offer(self, asking: Asking, *others: w.Widget) -> None:
        """`others` stand at the end of the row."""
        choices, panel = asking.choices, self._panel
        self._choices, self.box.value = choices, ""
        self._is_chance = isinstance(asking.asked.answer, Fraction) and asking.asked.answer < 1
        for number in range(len(self._spare), len(choices)):
            self._spare.append(panel.button("", partial(self._choose, number), main=True))
        self.buttons = self._spare[: len(choices)] or [self._check]
        self.widget.children = (*([] if choices else [self.box]), *self.buttons, *others)

    def refresh(self) -> None:
        lang = self._panel.lang
        self.box.placeholder = phrase("exercise.fraction-hint").say(lang) if self._is_chance else ""
        for button, label in zip(self._spare, self._choices.values(), strict=False):
            button.description = say(label, lang)

    def _choose(self, number: int) -> None:
        self._panel.commit(list(self._choices)[number])


class QuestionPanel(Panel):
    """A prediction, an exercise's question, or practice.

    It begins with its `own` question. `asking` is the one on show, which may be another like it.
    `answer` commits the learner to a `reply`, and `show_answer` is the one way to the verdict.

    Attributes:
        solved: Whether its own question was answered rightly.
        held: Whether the answer waits for a call of `show_answer`, as it does in a class's vote.
    """

    description = "gamecore prediction"
    others: object = None
    """The list of the other exercises, if it has one."""
    more_label = phrase("practice.another")

    def __init__(self, own: Asking, *, rehearsal: bool = False) -> None:
        super().__init__()
        self.own, self.solved, self.held = own, False, False
        self._in_a_vote, self._place = False, live.here()
        self.reply: str | None = None
        self._early_reply: str | None = None
        self.brief: brief.Brief | None = None
        if isinstance(own.source, Exercise):
            self.description = "gamecore question"
            self.brief = brief.Brief(self, own.source, rehearsal=rehearsal)
        self._task, self._working = announced(w.HTML()), w.HTML()
        self.help = grow(self.brief.help if self.brief else announced(w.HTML()))
        """Shows the hints, then the verdict."""
        self.bar = AnswerBar(self)
        self.more_button = self.button(self.more_label, self.ask_another, main=True)
        self.examiner: Examiner | None = None
        self.replay: Replay | None = None
        self._board: tuple[w.Widget, ...] = (self._working, self.notice)
        if own.timeline:
            self._add_board(own.timeline, rehearsal)
        self._pose(own)

    def _add_board(self, timeline: Timeline, rehearsal: bool) -> None:
        game, rule = timeline.game, self.own.rule
        replay = Replay(self, game, timeline.viewer, side_board, on_click=self._clicked)
        self.replay, self.tabs = replay, replay.board.tabs
        self._link = CopyLink(self, lambda: replay.timeline.game, lambda: replay.index)
        self.tabs.settings(self._link.widget)
        after = replay.parts.index(replay.controls) + 1
        parts = *replay.parts[:after], self._working, *replay.parts[after:]
        self._board = (*parts, replay.board.footer)
        can_practise = rule is not None and rule.id in kinds_by_rule(game.rules)
        if not rehearsal and (can_practise or isinstance(self.own.source, Question)):
            self.examiner = Examiner(game.rules)

    def arrange(self, *below: w.Widget) -> None:
        """To be called once, when all its parts are made."""
        after = row(self.help, self.more_button)
        self.lay_out(self._task, self.bar.widget, after, *self._board, *below)
        self.follow_store(self._store_has_changed)
        self.act(self._follow_the_class, quietly=True)

    # Answering

    def commit(self, reply: str) -> None:
        """On a click. Only the browser's store can tell whether a teacher holds the answer."""
        if store().ready:
            self.answer(reply)
        else:
            self.asking.asked.accepts(reply)  # what is no answer is refused at once
            self._early_reply = self._early_reply or reply

    def _store_has_changed(self) -> None:
        self._follow_the_class()
        if store().ready and (reply := self._early_reply):
            self._early_reply = None
            if self.reply is None:
                self.answer(reply)

    def answer(self, reply: str) -> None:
        self._follow_the_class()
        if self.reply is not None:
            raise GameError(phrase("exercise.you-have-answered"))
        right = self.asking.asked.accepts(reply)  # what is no answer is refused, and costs nothing
        self.reply, source = reply, self.asking.source
        if self.asking is self.own:
            self.solved = right
        if isinstance(source, Question):
            journal().keep_answer(source, reply)
        elif self.brief:
            self.brief.recorder.answered(reply, right)
        elif self._name:
            journal().keep_vote(self._name, self.own.asked.task, self._as_a_vote(reply), right)
        if not self.held:
            self.show_answer()

    @property
    def _name(self) -> str:
        """What a live class calls its own question. One of practice has no name."""
        source = self.own.source
        named = source.posed if isinstance(source, Question) else source
        if named is None:
            return orders.computed.get(self._place, "") if (orders := live.orders()) else ""
        return named.name if isinstance(named, Named | Exercise) else ""

    def _follow_the_class(self) -> None:
        """Hold the answer while the teacher does, and show it when they do."""
        orders, was_held = live.orders(), self._in_a_vote
        is_open = self.asking is self.own and not self.answer_is_shown
        self._in_a_vote = bool(orders and is_open and self._name in orders.held)
        if self._in_a_vote:
            self.held, self.reply = True, self.reply or self._first_reply()
        elif was_held:
            self.held = False
            if self.reply is not None or (orders and self._name in orders.shown):
                self.show_answer()

    def _as_a_vote(self, reply: str) -> str:
        if reply in (choices := self.own.choices):
            return live.as_a_vote(list(choices).index(reply), say(choices[reply], self.lang))
        return "".join(reply.split())

    def _first_reply(self) -> str | None:
        """A reload gives no second vote."""
        said = done.answer if (done := self._done()) else None
        if said and not self.own.source and self.own.choices:
            by_number = {str(n): reply for n, reply in enumerate(self.own.choices, 1)}
            return by_number.get(said.partition(". ")[0])
        return said

    def show_answer(self) -> None:
        self.answer_is_shown = True
        if self.replay and self.asking.timeline:
            self.replay.timeline = self.asking.timeline
            self.replay.go(self.asking.shown_at)
            self.replay.board.animate = True
        self._hand_focus_to(self.more_button)

    def start_afresh(self) -> None:
        self.solved = False
        if self.brief:
            self.brief.start_afresh()
        self._pose(self.own)
        self._follow_the_class()

    def _clicked(self, area: Area | None) -> None:
        if self.replay and self.answer_is_shown:
            self.replay.clicked(area)
        else:
            self.tell(phrase("exercise.study-board"))

    # Another like it

    def next_kind(self, examiner: Examiner) -> Kind:
        source, rule = self.asking.source, self.asking.rule
        if isinstance(source, Question):
            return source.kind
        return examiner.next_kind({}, rule.id if rule else "")

    def ask_another(self) -> None:
        def found(question: Question) -> None:
            self._pose(from_question(question))
            self._hand_focus_to(self.bar.widget.children[0])

        def failed(error: GameError) -> None:
            self._looking = False
            self.explain(error)

        if self.examiner and not self._looking:
            self._looking = True
            self.background(self.examiner.find(self.next_kind(self.examiner)), found, failed)

    def _pose(self, asking: Asking) -> None:
        self.asking, self.answer_is_shown, self._looking = asking, False, False
        self.reply = None
        self.bar.offer(asking, *([self.brief.button] if self.brief and asking is self.own else []))
        if self.replay and (timeline := asking.timeline):
            self.replay.load(timeline.game, timeline.viewer)
            # The replay stops at the question, so that no key or control can reach the answer.
            self.replay.timeline = Timeline(timeline.game.fork(asking.opening), timeline.viewer)
            self.replay.earliest = asking.asked_at
            self.replay.stand_at(asking.asked_at)

    def _hand_focus_to(self, control: w.Widget) -> None:
        """The control that had the keyboard has just been hidden."""
        self.update()
        control.focus()

    # Showing

    def heading(self) -> list[Text | str]:
        return self.asking.lines()

    def picture(self) -> Scene:
        """Always as it is asked, so that a saved notebook gives no answer away."""
        return asked_scene(self.asking, self.lang) or Scene(height=0)

    def still(self) -> Bundle:
        """With a computed question's choices, for a class that votes on the saved page."""
        data, about = super().still()
        choices = [say(label, self.lang) for label in self.own.choices.values()]
        return data, about if self.own.source else {**about, live.SAVED_CHOICES: choices}

    def idle_notice(self) -> str:
        """The rule of the event on show, unless the working states it already."""
        event, rule = self.replay and self.replay.event, self.asking.rule
        stated = event and rule and event.rule == rule.id
        return self.replay.notice() if self.replay and not stated else ""

    def refresh(self) -> None:
        asking, shown, lang = self.asking, self.answer_is_shown, self.lang
        is_own, done = asking is self.own, self._done_before()
        self._task.value = brief.task(asking.title, asking.asked.task, done, lang)
        hints = self.brief.hints() if self.brief and is_own else ""
        self.help.value = self._judgement() or hints
        self._working.value = brief.moral(asking.working(), asking.rule, lang) if shown else ""
        self.bar.refresh()
        show_if(self.bar.widget, self.reply is None and not shown)
        show_if(self.more_button, shown and self.examiner)
        # The page veils the cells that follow a lesson's prediction.
        is_prediction = self.description == QuestionPanel.description
        style_if(self.widget, "gc-asking", is_prediction and is_own and not (shown or done))
        if self.replay:
            self._refresh_board(self.replay)

    def _done_before(self) -> Text | None:
        """What the learner's work says of a question that they meet again."""
        is_fresh = self.asking is self.own and self.reply is None and not self.held
        done = self._done() if is_fresh and self._name else None
        return done.text if done and done.answer is not None else None

    def _done(self) -> Done | None:
        return self.brief.recorder.done() if self.brief else journal().done(self._name)

    def _judgement(self) -> str:
        asking, reply = self.asking, self.reply
        if reply is None:  # a teacher may show the answer to one who gave none
            told = phrase("exercise.answer-is", answer=asking.right_answer())
            return markup.note(told, lang=self.lang) if self.answer_is_shown else ""
        if not self.answer_is_shown:
            return markup.note(phrase("exercise.held", reply=asking.label(reply)), lang=self.lang)
        tone = "right" if asking.asked.accepts(reply) else "wrong"
        return markup.note(asking.verdict(reply), tone, self.lang)

    def _refresh_board(self, replay: Replay) -> None:
        asked, shown, focus = self.asking.asked, self.answer_is_shown, replay.focus()
        focus = focus._replace(lit=[*asked.parts, *focus.lit], hidden=() if shown else asked.hidden)
        figure = asked.figure if shown else asked.picture
        has_steps = replay.earliest < replay.timeline.last
        if self._looking:
            prompt: Text | None = phrase("practice.looking")
        elif not shown:
            prompt = phrase("exercise.study-board" if self.reply is None else "practice.as-asked")
        else:
            prompt = None if has_steps else phrase("practice.as-asked")
        replay.refresh(prompt=prompt, focus=focus, scene=figure(self.lang) if figure else None)
        self._link.refresh()
        for part in (replay.board.top, replay.board.view.tip):
            show_if(part, not figure)
        for control in (replay.back_button, replay.next_button):
            show_if(control, has_steps)
        show_if(replay.take_over_button, shown)


def prediction(asking: Asking) -> QuestionPanel:
    panel = QuestionPanel(asking)
    if panel.replay:
        my_work.add_tab(panel)
    panel.arrange()
    return panel
