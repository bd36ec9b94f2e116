"""The forms for an exercise's goal and for its words. They only show and change the sketch."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.classroom.draft import Desk
from gamecore.classroom.sketch import Line, Pair, measure_of
from gamecore.engine.rules import player_name
from gamecore.lessons.goals import DEADLINES, MAX_CONDITIONS, Measure
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase, say

_KINDS = [
    (phrase("editor.kind-puzzle"), "puzzle"),
    (phrase("editor.kind-number"), "number"),
    (phrase("editor.kind-legal"), "legal"),
]
_CHOOSE = phrase("editor.choose")
_MORE = "more"
"""The last choice of a short list, which lengthens it."""
_COURSE = phrase("editor.before-and-after")


class _Box:
    """A text box that is written to only when the sketch changes, never while it is typed in."""

    def __init__(
        self,
        panel: Panel,
        change: Callable[[str], object],
        kind: type[w.Text] = w.Text,
        **options: object,
    ) -> None:
        self._value, self._change = "", change
        self.widget = panel.watch(kind(**options), self._typed)

    def _typed(self, text: str) -> None:
        self._value = text
        self._change(text)

    def show(self, text: str) -> None:
        if text != self._value:
            self._value = self.widget.value = text


class _ConditionRow:
    def __init__(self, panel: Panel, desk: Desk, index: int, more: Callable[[], None]) -> None:
        self._desk, self._index = desk, index
        self.measure = grow(w.Dropdown()).add_class("gc-measure")
        panel.watch(self.measure, lambda key: more() if key == _MORE else self._choose(key))
        self.at_least = _Box(panel, lambda text: self._set(at_least=text))
        self.at_most = _Box(panel, lambda text: self._set(at_most=text))
        panel.label(self.at_least.widget.add_class("gc-number"), phrase("editor.at-least"))
        panel.label(self.at_most.widget.add_class("gc-number"), phrase("editor.at-most"))
        self.course = w.HTML()
        self.bounds = row(self.at_least.widget, self.at_most.widget, self.course)
        self.widget = row(self.measure, self.bounds)

    def _set(self, **changes: object) -> None:
        self._desk.sketch = self._desk.sketch.with_line(self._index, **changes)

    def _choose(self, key: str) -> None:
        """The bound starts as what the solution achieves."""
        desk = self._desk
        measure = Measure(**measure_of(key))
        start, end = desk.draft.course(measure, desk.draft.player(desk.sketch))
        bounds = {"at_least": "", "at_most": ""}
        if end is not None:
            bounds["at_most" if start is not None and end < start else "at_least"] = str(end)
        self._set(measure=key, **bounds)


class GoalForm:
    def __init__(self, panel: Panel, desk: Desk) -> None:
        self._panel, self._desk = panel, desk

        def setter(name: str) -> Callable[[object], None]:
            return lambda value: setattr(desk, "sketch", desk.sketch.but(**{name: value}))

        self.kind = panel.dropdown(phrase("editor.kind"), _KINDS, setter("kind"))
        self.player = panel.dropdown(phrase("editor.seat"), [], setter("player"))
        deadlines = [(text, name) for name, text in DEADLINES.items()]
        self.deadline = panel.dropdown(phrase("editor.deadline"), deadlines, setter("deadline"))
        self.hold = panel.tick(phrase("editor.hold"), setter("hold"))
        self.asked = panel.dropdown(
            phrase("editor.ask-for"),
            [],
            lambda key: self._list_every() if key == _MORE else setter("asked")(key),
        )
        self.choices = _Box(panel, setter("choices"), placeholder="1; 2; 3")
        panel.label(self.choices.widget, phrase("editor.choices"))
        self.move = _Box(panel, setter("move"), w.Combobox)
        panel.label(grow(self.move.widget), phrase("editor.move"))
        self.rows: list[_ConditionRow] = []
        self._rows, self._answer = w.VBox(), w.HTML()
        self._pages = {
            "puzzle": w.VBox([self._rows, row(self.deadline, self.hold)]),
            "number": row(
                grow(self.asked).add_class("gc-measure"), self.choices.widget, self._answer
            ),
            "legal": row(self.move.widget),
        }
        self._measured: object = None
        self._every = False
        self._measures: list[tuple[Text | str, str]] = []
        self.widget = w.VBox([row(self.kind, self.player), *self._pages.values()])

    def _list_every(self) -> None:
        self._every = True

    def fill(self) -> None:
        panel, sketch, draft = self._panel, self._desk.sketch, self._desk.draft
        rules, player = draft.opening.rules, draft.player(sketch)
        seats = range(rules.players(draft.opening.start))
        panel.offer(self.player, [(player_name(seat), seat) for seat in seats])
        show_if(self.player, len(seats) > 1)
        self.kind.value, self.player.value = sketch.kind, player
        self.deadline.value, self.hold.value = sketch.deadline, sketch.hold
        for kind, page in self._pages.items():
            show_if(page, kind == sketch.kind)
        now = draft.opening.state, draft.solution.state, player, self._every
        if self._measured != now:
            self._measured = now
            self._measures = [
                (label, key) for key, label in draft.measures(player, every=self._every).items()
            ]
            self._measures += [(phrase("editor.other-measures"), _MORE)] * (not self._every)
            self.move.widget.options = tuple(map(str, draft.solution.legal_moves()[:200]))
            self.move.widget.placeholder = next(iter(self.move.widget.options), "")
        self._offer_measures(self.asked, sketch.asked, _CHOOSE)
        self._answer.value = self._course(sketch.asked)
        self.choices.show(sketch.choices)
        self.move.show(sketch.move)
        self._fill_rows([*sketch.lines, Line()][:MAX_CONDITIONS])

    def _fill_rows(self, lines: list[Line]) -> None:
        while len(self.rows) < len(lines):
            self.rows.append(
                _ConditionRow(self._panel, self._desk, len(self.rows), self._list_every)
            )
        for number, (shown, line) in enumerate(zip(self.rows, lines, strict=False)):
            label = phrase("editor.and") if number else phrase("editor.goal")
            shown.measure.description = label.say(self._panel.lang)
            blank = phrase("editor.remove") if line.measure else _CHOOSE
            self._offer_measures(shown.measure, line.measure, blank)
            shown.at_least.show(line.at_least)
            shown.at_most.show(line.at_most)
            shown.course.value = self._course(line.measure)
            show_if(shown.bounds, line.measure)
        self._rows.children = [shown.widget for shown in self.rows[: len(lines)]]

    def _offer_measures(self, control: w.Dropdown, chosen: str, blank: Text) -> None:
        choices = [(blank, ""), *self._measures]
        if chosen not in [key for _, key in choices]:  # the solution has changed under it
            rules = self._desk.draft.opening.rules
            choices.insert(1, (Measure(**measure_of(chosen)).label(rules), chosen))
        self._panel.offer(control, choices)
        control.value = chosen

    def _course(self, key: str) -> str:
        desk = self._desk
        values = desk.draft.course(Measure(**measure_of(key)), desk.draft.player(desk.sketch))
        start, end = ("—" if value is None else str(value) for value in values)
        return markup.block("gc-quiet", key and _COURSE(a=start, b=end), self._panel.lang)


class _PairRow:
    def __init__(self, panel: Panel, change: Callable[[Pair], object], lines: int = 0) -> None:
        self._panel, self._change, self._pair = panel, change, ("", "")
        kind, size = (w.Textarea, {"rows": lines}) if lines else (w.Text, {})
        self.boxes = [_Box(panel, partial(self._typed, side), kind, **size) for side in (0, 1)]
        self.widget = w.HBox([grow(box.widget).add_class("gc-stacked") for box in self.boxes])

    def _typed(self, side: int, text: str) -> None:
        self._change((self._pair[0], text) if side else (text, self._pair[1]))

    def show(self, label: Text, pair: Pair) -> None:
        self._pair = pair
        names = phrase("editor.english"), phrase("editor.french")
        for side, box in enumerate(self.boxes):
            box.widget.description = join([label, names[side]], " · ").say(self._panel.lang)
            box.show(pair[side])


class WordsForm:
    _PARTS = (
        ("title", phrase("editor.title"), 0),
        ("task", phrase("editor.task"), 3),
        ("hints", phrase("editor.hints"), 3),
        ("explanation", phrase("editor.explanation"), 2),
    )

    def __init__(self, panel: Panel, desk: Desk) -> None:
        self._panel, self._desk = panel, desk
        self.parts = {
            name: _PairRow(panel, partial(self._set, name), lines) for name, _, lines in self._PARTS
        }
        self.rule = panel.dropdown(phrase("editor.rule"), [], partial(self._set, "rule"))
        self.says: list[_PairRow] = []
        self._says = w.VBox()
        parts = [part.widget for part in self.parts.values()]
        self.widget = w.VBox([*parts, self._says, row(self.rule)])

    def _set(self, name: str, value: object) -> None:
        self._desk.sketch = self._desk.sketch.but(**{name: value})

    def _set_says(self, index: int, says: Pair) -> None:
        self._desk.sketch = self._desk.sketch.with_line(index, says=says)

    def fill(self) -> None:
        panel, sketch = self._panel, self._desk.sketch
        for name, label, _ in self._PARTS:
            self.parts[name].show(label, getattr(sketch, name))
        lines = sketch.lines if sketch.kind == "puzzle" else []
        while len(self.says) < len(lines):
            self.says.append(_PairRow(panel, partial(self._set_says, len(self.says))))
        own = phrase("editor.own-wording")
        for number, (shown, line) in enumerate(zip(self.says, lines, strict=False), 1):
            shown.show(own(n=number), line.says)
        self._says.children = [shown.widget for shown in self.says[: len(lines)]]
        rules = self._desk.draft.opening.rules.book.rules
        titles = sorted((say(rule.title, panel.lang), rule.id) for rule in rules.values())
        panel.offer(self.rule, [(phrase("editor.none"), ""), *titles])
        self.rule.value = sketch.rule if sketch.rule in rules else ""
