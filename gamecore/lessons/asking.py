"""A question ready to be put to a learner, on a screen or on paper, wherever it comes from."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from gamecore.engine.game import Game
from gamecore.formats.schema import plain
from gamecore.lessons.exercises import Exercise, refusal_of
from gamecore.lessons.questions import Asked, Named, Question
from gamecore.lessons.replies import YES_NO, as_typed, is_right, show_number
from gamecore.lessons.timeline import Timeline
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, either, join, phrase, quote


@dataclass(frozen=True)
class Asking:
    asked: Asked
    source: Exercise | Question | None = None
    """What the learner's work records. A question that a cell computes has none."""
    title: Text | None = None
    timeline: Timeline | None = None
    """The game, played on to where the answer is seen."""
    opening: int = 0
    """How many of its moves come before the question."""
    rule: Rule | None = None
    refusal: IllegalMove | None = None

    @property
    def choices(self) -> dict[str, Text | str]:
        """The label of each reply on offer. With none, a number is typed."""
        choices = self.asked.choices
        if isinstance(choices, Mapping):
            return dict(choices)
        if isinstance(self.asked.answer, bool):
            return dict(YES_NO)
        return {str(choice): str(choice) for choice in choices}

    def lines(self) -> list[Text | str]:
        """The question for a page with no buttons."""
        offer = phrase("exercise.choose", choices=either(self.choices.values()))
        return [*filter(None, [self.title]), self.asked.task, offer if self.choices else ""]

    def label(self, reply: str) -> Text | str:
        return self.choices.get(reply) or as_typed(reply)

    def right_answer(self) -> Text | str:
        answer = self.asked.answer
        offered = (label for reply, label in self.choices.items() if self.asked.accepts(reply))
        return next(offered, answer if isinstance(answer, str) else show_number(answer))

    def verdict(self, reply: str) -> Text:
        if self.asked.accepts(reply):
            return phrase("exercise.right-answer", answer=self.right_answer())
        return phrase("exercise.wrong-answer", reply=self.label(reply), answer=self.right_answer())

    def working(self) -> Text | str:
        """How the answer comes about: in the question's own words, or else as it happened."""
        told = [self.asked.working] if self.asked.working else []
        if not told and self.timeline:
            last = self.shown_at if self.asked.moment else self.timeline.last
            events = self.timeline.events(self.asked_at + 1, last)
            told = [event.text for event in events if not event.routine or self._shows(event.rule)]
        told = [self.refusal.text, *told] if self.refusal else told
        return join(told) if told else ""

    @property
    def asked_at(self) -> int:
        """The moment of the timeline at which the question is put."""
        moments = self.timeline.moments if self.timeline else []
        return sum(0 < moment.moves <= self.opening for moment in moments)

    @property
    def shown_at(self) -> int:
        """The moment that best shows why: the one that the question names, or else its rule's."""
        assert self.timeline
        later = list(enumerate(self.timeline.moments))[self.asked_at + 1 :]
        named = [n for n, m in later if m.event and m.event.kind == self.asked.moment]
        cited = [n for n, m in later if m.event and self._shows(m.event.rule)]
        if isinstance(self.source, Exercise) and cited:
            return cited[-1]
        return named[0] if named else self.timeline.last

    def _shows(self, rule_id: str) -> bool:
        return self.rule is not None and self.rule.id == rule_id


def from_question(question: Question) -> Asking:
    """A lesson's prediction, or a question of practice."""
    posed, case, asked, game = question.posed, question.case, question.asked, question.game.fork()
    if isinstance(posed, Named) and posed.choices:
        asked = asked._replace(choices=posed.choices)
    if case.move and not case.refusal:
        game.play(case.move)
    return Asking(
        asked,
        question,
        Text(*posed.title) if isinstance(posed, Named) else None,
        Timeline(game, case.player),
        len(question.game.steps),
        _rule(game, case.refusal.rule if case.refusal else question.rule.id),
        case.refusal,
    )


def from_exercise(exercise: Exercise) -> Asking:
    assert exercise.ask
    ask, answer, game = exercise.ask, exercise.answer(), exercise.solved()
    if ask.legal or ask.choices == ["yes", "no"]:
        answer = bool(answer)
    working = exercise.explanation and Text(*exercise.explanation)
    refusal = refusal_of(game, ask.legal) if ask.legal else None
    hidden = ["chance"] if "chance" in (ask.fact or "") else []  # a board may print that chance
    return Asking(
        Asked(Text(*exercise.task), answer, ask.choices, working, hidden=hidden),
        exercise,
        Text(*exercise.title),
        Timeline(game, exercise.player),
        len(exercise.opening),
        _rule(game, exercise.rule or (refusal.rule if refusal else None)),
        refusal,
    )


def from_answer(question: object, answer: object, choices: object) -> Asking:
    """A question with no board, whose answer a cell has computed. All three are a user's values."""
    task, answer = _words(question), _value(answer)
    if task is None:
        raise GameError(phrase("exercise.bad-question", question=quote(question)))
    if isinstance(choices, str | bytes) or not isinstance(choices, Iterable | None):
        raise GameError(phrase("exercise.bad-choices", choices=quote(choices)))
    values = [] if choices is None else [_value(choice) for choice in choices]
    if not values and isinstance(answer, int | Fraction):
        return Asking(Asked(task, answer))
    right = [str(number) for number, value in enumerate(values) if _is_answer(value, answer)]
    if not right:
        raise GameError(phrase("exercise.bad-answer", answer=quote(answer)))
    labels = {str(number): _label(value) for number, value in enumerate(values)}
    return Asking(Asked(task, right[0], labels))


def _rule(game: Game, rule_id: str | None) -> Rule | None:
    return game.rules.book.rule(rule_id) if rule_id else None


def _value(given: object) -> object:
    value = plain(given)
    return tuple(value) if isinstance(value, list) else value


def _words(value: object) -> Text | None:
    match value:
        case str():
            return Text(value, value)
        case [str(english), str(french)]:
            return Text(english, french)
    return None


def _label(value: object) -> Text:
    if isinstance(value, bool):
        return YES_NO["yes" if value else "no"]
    if isinstance(value, int | Fraction):
        return show_number(value)
    return _words(value) or Text(str(value), str(value))


def _is_answer(value: object, answer: object) -> bool:
    if isinstance(value, str) and isinstance(answer, int | Fraction):
        with suppress(GameError):  # a choice such as "more"
            return is_right(value, answer)
    # A table or a column answers `==` with another table.
    return isinstance(value, Hashable) and isinstance(answer, Hashable) and value == answer
