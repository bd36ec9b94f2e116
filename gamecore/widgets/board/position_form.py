"""The form that edits a position, one part of the table at a time, once that is chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.classroom.draft import Draft
from gamecore.lessons.fields import Field
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import phrase, say

_ADD = phrase("editor.add")


class _Control:
    """Shows a field of any kind. A list is a row of buttons, each of which removes its item."""

    def __init__(self, panel: Panel, change: Callable[[object], object]) -> None:
        self._panel, self._change = panel, change
        self.field: Field | None = None
        self.number = panel.watch(w.IntText().add_class("gc-number"), change)
        self.choice = panel.watch(w.Dropdown(), self._chosen)
        self.chips: list[w.Button] = []
        self._label = w.Label()
        self.widget = row()

    def show(self, field: Field) -> None:
        self.field, panel = field, self._panel
        label, many = field.label.say(panel.lang), field.kind == "many"
        self.widget.layout.width = "100%" if many else None
        if field.kind == "number":
            self.number.description, self.number.value = label, field.value
            self.widget.children = [self.number]
            return
        values = [value for _, value in field.choices]
        numbered = [(text, number) for number, (text, _) in enumerate(field.choices)]
        known = not many and field.value in values
        panel.offer(self.choice, numbered if known else [(_ADD if many else "", -1), *numbered])
        self.choice.description = label
        self.choice.value = values.index(field.value) if known else -1
        items = field.value if many else []
        while len(self.chips) < len(items):
            self.chips.append(panel.button("", partial(self._remove, len(self.chips))))
        for chip, item in zip(self.chips, items, strict=False):
            name = field.choices[values.index(item)][0] if item in values else item
            chip.description = f"{say(name, panel.lang)} ×"
            chip.tooltip = phrase("editor.remove-title").say(panel.lang)
        self.choice.layout.width = "22em" if many else None
        self.widget.children = [self.choice, *self.chips[: len(items)]]

    def _chosen(self, number: int) -> None:
        if self.field and 0 <= number < len(self.field.choices):
            value = self.field.choices[number][1]
            self._change([*self.field.value, value] if self.field.kind == "many" else value)

    def _remove(self, index: int) -> None:
        if self.field and self.field.kind == "many":
            self._change([item for n, item in enumerate(self.field.value) if n != index])


class PositionForm:
    """It edits the opening of the `draft`, and then calls `edited`."""

    def __init__(
        self, panel: Panel, draft: Callable[[], Draft], edited: Callable[[], object]
    ) -> None:
        self._panel, self._draft, self._edited = panel, draft, edited
        self._shown: object = None
        self._indices: list[int] = []
        self.controls: list[_Control] = []
        self.group = panel.dropdown(phrase("editor.edit"), [])
        self.objection = grow(w.HTML())
        undo = phrase("editor.drop-these-edits")
        self.revert = panel.button(undo, lambda: draft().revert())
        self._fields = row()
        self.widget = w.VBox([row(self.group, self.objection, self.revert), self._fields])

    def control(self, label: str) -> _Control:
        """The control of the open group that has this English label."""
        shown = self.controls[: len(self._indices)]
        return next(c for c in shown if c.field and c.field.label.say("en") == label)

    def fill(self) -> None:
        panel, draft = self._panel, self._draft()
        now = (draft.opening.state, draft.objection, self.group.value, panel.lang)
        if self._shown == now:
            return  # a hover must not disturb a number that is being typed
        fields = draft.fields()
        groups = {field.group.say("en"): field.group for field in fields}
        panel.offer(
            self.group, [(phrase("editor.choose"), ""), *((g, key) for key, g in groups.items())]
        )
        self._indices = [n for n, f in enumerate(fields) if f.group.say("en") == self.group.value]
        while len(self.controls) < len(self._indices):
            self.controls.append(_Control(panel, partial(self._edit, len(self.controls))))
        for control, index in zip(self.controls, self._indices, strict=False):
            control.show(fields[index])
        self._fields.children = [each.widget for each in self.controls[: len(self._indices)]]
        self.objection.value = markup.note(draft.objection, "wrong", panel.lang)
        show_if(self.revert, draft.objection)
        show_if(self.widget, fields)
        self._shown = (draft.opening.state, draft.objection, self.group.value, panel.lang)

    def _edit(self, slot: int, value: object) -> None:
        self._shown = None
        if slot < len(self._indices):
            self._draft().edit(self._indices[slot], value)
            self._edited()
