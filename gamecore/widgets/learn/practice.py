"""The two quizzes: a lesson's prediction, and endless practice."""

from __future__ import annotations

from functools import cache
from typing import Any

import ipywidgets as w

from gamecore.classroom.journal import journal
from gamecore.classroom.marking import rules_known
from gamecore.classroom.practice import KNOWN_AFTER, Examiner, Standing, kinds_by_rule
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.lessons.questions import Kind, Named, Question
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, style_if
from gamecore.widgets.learn.quiz import Quiz
from gamecore.words.errors import BadSetup
from gamecore.words.text import phrase
from gamecore.work import finish


class NamedPrediction(Quiz):
    """`solved` says whether the lesson's own question was answered rightly."""

    description = "gamecore prediction"

    def __init__(self, named: Named) -> None:
        own = Question(named)
        super().__init__(own, Examiner(own.game.rules), phrase("practice.another"))
        self._own_question, self.solved = own, False
        self.arrange()

    def answer(self, reply: str) -> None:
        super().answer(reply)
        if self.question is self._own_question:
            self.solved = self.question.asked.accepts(reply)

    def refresh(self) -> None:
        super().refresh()
        unanswered = self.question is self._own_question and self.reply is None
        style_if(self.widget, "gc-asking", unanswered)


class Practice(Quiz):
    """On all of a game's rules, or to begin with on one `rule`."""

    description = "gamecore practice"

    def __init__(self, rules: PhasedRules, *, rule: str = "", seed: int | None = None) -> None:
        examiner = Examiner(rules, seed)
        if not examiner.kinds:
            raise BadSetup(phrase("practice.no-questions", game=rules.title))
        self._rule = rule
        first = examiner.next_kind(journal().standings(rules.name), rule)
        super().__init__(finish(examiner.find(first)), examiner, phrase("practice.next"))
        titles = [(rules.book.rules[each].title, each) for each in examiner.kinds]
        choices = [(phrase("practice.all-rules"), ""), *titles]
        self.about = self.dropdown(phrase("practice.about"), choices, self._choose_rule)
        self._summary, self.known = grow(w.HTML()), w.HTML()
        self._standings = self.journal.standings(rules.name)
        self.arrange(row(self._summary, self.about), self.known)
        self.follow_store(self._read_standings)

    def next_kind(self) -> Kind[Any]:
        self._read_standings()
        return self.examiner.next_kind(self._standings, self._rule)

    def _read_standings(self) -> None:
        self._standings = self.journal.standings(self.examiner.rules.name)

    def _choose_rule(self, rule: str) -> None:
        self._rule = rule
        if rule and rule != self.question.rule.id:
            self.ask_another()

    def refresh(self) -> None:
        super().refresh()
        self.about.value = self._rule
        known = rules_known(self.examiner.rules.name, self._standings)
        summary = phrase("practice.known", done=known.done, of=known.of, n=KNOWN_AFTER)
        self._summary.value = markup.block("", summary, self.lang)
        self.known.value = "".join(map(self._chip, self.examiner.kinds))

    def _chip(self, rule: str) -> str:
        standing, lang = self._standings.get(rule, Standing()), self.lang
        streak = min(standing.streak, KNOWN_AFTER)
        sign = "✓" if standing.known else "●" * streak + "○" * (KNOWN_AFTER - streak)
        label = phrase("practice.streak", n=streak, of=KNOWN_AFTER).say(lang)
        words = markup.escape(self.examiner.rules.book.rules[rule].title, lang)
        if standing.slips:
            words += f" <i>({markup.escape(phrase('practice.to-work-on'), lang)})</i>"
        tone = "gc-shaky" if standing.slips else "gc-known" if standing.known else ""
        dots = f'<b role="img" aria-label="{label}">{sign}</b>'
        return f'<span class="gc-chip {tone}">{dots} {words}</span>'


def another_button(panel: Panel, game: str, rule: str | None) -> w.Button | None:
    """It shows questions on that rule in the panel's place, if the game has any."""
    rules = rules_of(game)
    if rule is None or rule not in kinds_by_rule(rules):
        return None
    questions = cache(lambda: Practice(rules, rule=rule))

    def visit() -> None:
        panel.visit(questions(), phrase("practice.back-to-exercise"))

    return panel.button(phrase("practice.another"), visit, main=True)
