"""What puzzles and questions share: the task, the hints, the record of what is tried, the moral."""

from __future__ import annotations

import ipywidgets as w

from gamecore.classroom.journal import Journal, Recorder, journal
from gamecore.lessons.exercises import Exercise
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, announced, show_if
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, phrase


class Brief:
    """Lay out `button`, which gives the hints one at a time.

    A rehearsal, which is a teacher's own try, stays out of the learner's work.
    """

    def __init__(self, panel: Panel, exercise: Exercise, *, rehearsal: bool) -> None:
        self._panel, self._exercise, self._rehearsal = panel, exercise, rehearsal
        self.button = panel.button("", self._next_hint)
        self.help = announced(w.HTML())
        """Where the panel shows the hints, and its verdict."""
        self.start_afresh()

    def start_afresh(self) -> None:
        self.shown = 0
        self.recorder = Recorder(Journal() if self._rehearsal else journal(), self._exercise)

    def _next_hint(self) -> None:
        self.shown = min(self.shown + 1, len(self._exercise.hints))
        self.recorder.hinted(self.shown)
        self._panel.reveal(self.help)

    def hints(self) -> str:
        """As HTML. The latest comes first, where it is seen."""
        hints, lang = self._exercise.hints, self._panel.lang
        label = phrase("exercise.hint-n-left", n=len(hints) - self.shown)
        self.button.description = label.say(lang)
        show_if(self.button, self.shown < len(hints))
        given = enumerate(hints[: self.shown], 1)
        lines = [phrase("exercise.hint-n", n=n, hint=Text(*words)) for n, words in given]
        return "".join(markup.note(line, lang=lang) for line in reversed(lines))


def task(title: Text | None, words: Text, done: Text | None, lang: str) -> str:
    """`done` is what the learner made of it on an earlier visit."""
    lead_in = markup.lead_in(markup.escape(title, lang)) if title else ""
    badge = f' <span class="gc-chip">{markup.escape(done, lang)}</span>' if done else ""
    return f'<div class="gc-task">{lead_in} {markup.escape(words, lang)}{badge}</div>'


def moral(why: Text | str, rule: Rule | None, lang: str) -> str:
    """The explanation, and the rule last."""
    said = markup.block("", why, lang) + (markup.statement(rule, lang) if rule else "")
    return said and f'<div class="gc-note">{said}</div>'
