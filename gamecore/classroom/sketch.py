"""What a teacher has typed and chosen for an exercise, kept as it is, complete or not."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Literal

from pydantic import Field

from gamecore.classroom.attempts import file_stem
from gamecore.formats.schema import Count, Model
from gamecore.lessons.exercises import Exercise
from gamecore.lessons.goals import MAX_CONDITIONS, Measure
from gamecore.lessons.replies import read_reply
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

Pair = tuple[str, str]
"""English, then French. One that is left empty takes the other's text."""
BLANK: Pair = ("", "")


def measure_key(measure: Measure) -> str:
    return f"event:{measure.event}" if measure.event else f"fact:{measure.fact}"


def measure_of(key: str) -> dict[str, str]:
    kind, _, name = key.partition(":")
    return {"event" if kind == "event" else "fact": name}


class Line(Model):
    """One condition of a goal."""

    measure: str = ""
    at_least: str = ""
    at_most: str = ""
    says: Pair = BLANK


class Sketch(Model):
    kind: Literal["puzzle", "number", "legal"] = "puzzle"
    player: Count | None = None
    lines: list[Line] = Field(default_factory=list, max_length=MAX_CONDITIONS)
    deadline: Literal["move", "phase", "round", "game"] = "round"
    hold: bool = False
    asked: str = ""
    move: str = ""
    choices: str = ""
    title: Pair = BLANK
    task: Pair = BLANK
    hints: Pair = BLANK
    """One on each line."""
    explanation: Pair = BLANK
    rule: str = ""

    def but(self, **changes: object) -> Sketch:
        return self.model_copy(update=changes)

    def with_line(self, index: int, **changes: object) -> Sketch:
        """One past the last adds a line, and an empty measure removes it."""
        lines = [*self.lines, Line()]
        index = min(index, len(self.lines))
        lines[index] = lines[index].model_copy(update=changes)
        return self.but(lines=[line for line in lines if line.measure][:MAX_CONDITIONS])

    @staticmethod
    def of(exercise: Exercise) -> Sketch:
        ask = exercise.ask
        hints = ["\n".join(" ".join(h[side].split()) for h in exercise.hints) for side in (0, 1)]
        lines = [
            Line(
                measure=measure_key(c),
                at_least="" if c.at_least is None else str(c.at_least),
                at_most="" if c.at_most is None else str(c.at_most),
                says=_as_typed(c.says),
            )
            for c in exercise.goal
        ]
        return Sketch(
            kind="puzzle" if ask is None else "legal" if ask.legal else "number",
            player=exercise.player,
            lines=lines,
            deadline=exercise.deadline,
            hold=exercise.hold,
            asked=measure_key(ask) if ask and not ask.legal else "",
            move=(ask and ask.legal) or "",
            choices="; ".join(ask.choices) if ask else "",
            title=_as_typed(exercise.title),
            task=_as_typed(exercise.task),
            hints=_as_typed((hints[0], hints[1])),
            explanation=_as_typed(exercise.explanation),
            rule=exercise.rule or "",
        )

    def aim(self) -> dict[str, object]:
        """The fields of the exercise file that hold its goal or its question."""
        if self.kind == "legal" and self.move.strip():
            return {"ask": {"legal": self.move.strip()}}
        if self.kind == "number" and self.asked:
            choices = [choice for choice in re.split(r",\s|[;\s]", self.choices) if choice]
            return {"ask": {**measure_of(self.asked), "choices": choices}}
        if self.kind != "puzzle" or not self.lines:
            raise GameError(
                phrase("editor.no-goal" if self.kind == "puzzle" else "editor.no-question")
            )
        goal = [_condition(number, line) for number, line in enumerate(self.lines, 1)]
        return {"goal": goal, "deadline": self.deadline, "hold": self.hold}

    def wording(self) -> dict[str, object]:
        title, task = _both(self.title), _both(self.task)
        if not title or not task:
            raise GameError(phrase("editor.no-words"))
        english, french = ([h for h in side.splitlines() if h.strip()] for side in self.hints)
        return {
            "name": file_stem(title[0]) or "exercise",
            "title": title,
            "task": task,
            "hints": [_both(pair) for pair in zip_longest(english, french, fillvalue="")],
            "explanation": _both(self.explanation),
            "rule": self.rule or None,
        }


def _condition(number: int, line: Line) -> dict[str, object]:
    typed = {"at_least": line.at_least.strip(), "at_most": line.at_most.strip()}
    try:
        bounds = {name: read_reply(text) for name, text in typed.items() if text}
    except GameError:
        bounds = {}
    if not bounds:
        raise GameError(phrase("editor.no-bound", n=number))
    return {**measure_of(line.measure), **bounds, "says": _both(line.says)}


def _both(pair: Pair) -> Pair | None:
    english, french = (side.strip() for side in pair)
    return (english or french, french or english) if english or french else None


def _as_typed(pair: Pair | None) -> Pair:
    return BLANK if pair is None else (pair[0], "") if pair[0] == pair[1] else pair
