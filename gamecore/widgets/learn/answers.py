"""Committing to an answer before seeing it: the controls, and a prediction with no board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import ipywidgets as w

from gamecore.draw.scene import Scene
from gamecore.formats.schema import plain
from gamecore.lessons.replies import Number, is_right, read_reply
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if, style_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, either, phrase, quote

Choice = tuple[Text | str, str]
YES_NO: list[Choice] = [(phrase("exercise.yes"), "yes"), (phrase("classroom.no"), "no")]


class AnswerBar:
    """A button for each choice, or else a box to type in."""

    def __init__(
        self, panel: Panel, choices: Sequence[Choice], commit: Callable[[str], object]
    ) -> None:
        self._panel, self._commit = panel, commit
        self._spare: list[w.Button] = []
        self.box = panel.text_box(phrase("exercise.your-answer"), commit)
        check = phrase("exercise.check")
        self._check = panel.button(check, lambda: commit(self.box.value), main=True)
        self.widget = row()
        self.offer(choices)

    def offer(self, choices: Sequence[Choice]) -> None:
        """Those of another question."""
        self._choices, self.box.value = choices, ""
        for number in range(len(self._spare), len(choices)):
            self._spare.append(self._panel.button("", partial(self._choose, number), main=True))
        self.buttons = self._spare[: len(choices)] or [self._check]
        for button, (label, _) in zip(self._spare, choices, strict=False):
            self._panel.label(button, label)
        self.widget.children = (*([] if choices else [self.box]), *self.buttons)

    def _choose(self, number: int) -> None:
        self._commit(self._choices[number][1])


def show_number(number: Number) -> Text:
    if number.denominator == 1:
        return Text(str(number), str(number))
    return phrase("exercise.fraction", n=str(number), p=float(number))


def as_typed(reply: str) -> Text | str:
    """A percentage or a decimal stays as the learner gave it."""
    return reply.strip() if set(reply) & set("%.,") else show_number(read_reply(reply))


def verdict(right: bool, reply: object, answer: object) -> Text:
    if right:
        return phrase("exercise.right-answer", answer=answer)
    wrong = phrase("exercise.wrong-answer")
    return wrong(reply=reply, answer=answer)


def offered(choices: Sequence[Choice]) -> Text | str:
    """The choices as a line of a saved picture."""
    labels = either(label for label, _ in choices)
    return phrase("exercise.choose", c=labels) if choices else ""


class Prediction(Panel):
    """A question whose answer a cell has computed, hidden until the learner commits."""

    description = "gamecore prediction"

    def __init__(self, question: Text, answer: object, choices: Sequence[object]) -> None:
        super().__init__()
        answer, choices = plain(answer), [plain(choice) for choice in choices]
        self._question, self._answer = question, answer
        self.choices: list[Choice] = [(_label(choice), str(n)) for n, choice in enumerate(choices)]
        self._values = list(choices)
        if isinstance(answer, bool) and not choices:
            self.choices, self._values = [(YES_NO[n][0], str(n)) for n in (0, 1)], [True, False]
        if not any(map(self._is_answer, self._values or [answer])) or not (
            self._values or isinstance(answer, int | Fraction)
        ):
            message = phrase("exercise.bad-answer")
            raise GameError(message(a=quote(answer)))
        self._result: tuple[Text, str] | None = None
        self._text = grow(w.HTML())
        self.bar = AnswerBar(self, self.choices, self.answer)
        self.lay_out(row(self._text, self.language_button), self.bar.widget, self.notice)

    def answer(self, reply: str) -> None:
        value = self._values[int(reply)] if self._values else reply
        right = self._is_answer(value)
        said = _label(value) if self._values else as_typed(reply)
        self._result = verdict(right, said, _label(self._answer)), "right" if right else "wrong"

    def _is_answer(self, value: object) -> bool:
        if isinstance(value, str) and isinstance(self._answer, int | Fraction):
            return is_right(value, self._answer)
        return bool(value == self._answer)

    def idle_notice(self) -> str:
        return markup.note(*self._result, self.lang) if self._result else ""

    def refresh(self) -> None:
        self._text.value = markup.block("gc-prompt", self._question, self.lang)
        show_if(self.bar.widget, not self._result)
        style_if(self.widget, "gc-asking", not self._result)

    def picture(self) -> Scene:
        return Scene(height=0)

    def heading(self) -> list[Text | str]:
        return [self._question, offered(self.choices)]


def _label(value: object) -> Text | str:
    if isinstance(value, bool):
        return YES_NO[not value][0]
    if isinstance(value, int | Fraction):
        return show_number(value)
    return Text(*value) if isinstance(value, tuple) else str(value)
