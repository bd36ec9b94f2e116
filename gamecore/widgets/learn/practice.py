"""Endless practice: questions on the rules that the learner knows least."""

from __future__ import annotations

import ipywidgets as w

from gamecore.classroom.journal import journal
from gamecore.classroom.marking import rules_known
from gamecore.classroom.practice import KNOWN_AFTER, Examiner, Standing
from gamecore.engine.phased import PhasedRules
from gamecore.lessons.asking import from_question
from gamecore.lessons.questions import Kind, Question
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import grow, row
from gamecore.widgets.learn import my_work
from gamecore.widgets.learn.question import QuestionPanel
from gamecore.words.errors import BadSetup
from gamecore.words.text import phrase
from gamecore.work import finish


class Practice(QuestionPanel):
    description = "gamecore practice"
    more_label = phrase("practice.next")

    def __init__(self, rules: PhasedRules, *, seed: int | None = None) -> None:
        examiner = Examiner(rules, seed)
        if not examiner.kinds:
            raise BadSetup(phrase("practice.no-questions", game=rules.title))
        self._rules, self._rule, self._practised = rules, "", list(examiner.kinds)
        super().__init__(from_question(finish(examiner.find(self.next_kind(examiner)))))
        self.examiner = examiner
        titles = [(rules.book.rules[each].title, each) for each in examiner.kinds]
        choices = [(phrase("practice.all-rules"), ""), *titles]
        self.about = self.dropdown(phrase("practice.about"), choices, self._choose_rule)
        self._summary, self.known = grow(w.HTML()), w.HTML()
        my_work.add_tab(self)
        self.arrange(row(self._summary, self.about), self.known)
        self.follow_store(self._read_standings)

    @property
    def question(self) -> Question:
        assert isinstance(self.asking.source, Question)
        return self.asking.source

    def next_kind(self, examiner: Examiner) -> Kind:
        self._read_standings()
        return examiner.next_kind(self._standings, self._rule)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._rule = ""
        self._read_standings()

    def _read_standings(self) -> None:
        self._standings = journal().standings(self._rules.name)

    def _choose_rule(self, rule: str) -> None:
        self._rule = rule
        if rule and rule != self.question.rule.id:
            self.ask_another()

    def refresh(self) -> None:
        super().refresh()
        self.about.value = self._rule
        known = rules_known(self._rules.name, self._standings)
        summary = phrase("practice.known", done=known.done, of=known.of, n=KNOWN_AFTER)
        self._summary.value = markup.block("", summary, self.lang)
        self.known.value = "".join(map(self._chip, self._practised))

    def _chip(self, rule: str) -> str:
        standing, lang = self._standings.get(rule, Standing()), self.lang
        streak = min(standing.streak, KNOWN_AFTER)
        sign = "✓" if standing.known else "●" * streak + "○" * (KNOWN_AFTER - streak)
        label = phrase("practice.streak", n=streak, of=KNOWN_AFTER).say(lang)
        words = markup.escape(self._rules.book.rules[rule].title, lang)
        if standing.slips:
            words += f" <i>({markup.escape(phrase('practice.to-work-on'), lang)})</i>"
        tone = "gc-shaky" if standing.slips else "gc-known" if standing.known else ""
        dots = f'<b role="img" aria-label="{label}">{sign}</b>'
        return f'<span class="gc-chip {tone}">{dots} {words}</span>'
