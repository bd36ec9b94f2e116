"""The controls that a panel makes: each follows the language, and acts inside its boundary."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w

from gamecore.widgets.frame.background import lock
from gamecore.widgets.frame.page import Message, Page
from gamecore.words.text import Text, say

Choices = Iterable[tuple[Text | str, object]]


class Controls:
    """The half of `Panel` that makes controls."""

    page: Page

    def __init__(self) -> None:
        self._relabel: list[Callable[[], None]] = []
        self._updating = False

    @property
    def lang(self) -> str:
        raise NotImplementedError

    def act(self, action: Callable[..., object], *args: object, quietly: bool = False) -> None:
        raise NotImplementedError

    def label(self, control: w.Widget, text: Text | str, trait: str = "description") -> w.Widget:
        """Keep a trait of a control in the current language."""
        self._relabel.append(lambda: setattr(control, trait, say(text, self.lang)))
        if text:
            setattr(control, trait, say(text, self.lang))
        return control

    def button(
        self,
        text: Text | str,
        action: Callable[[], object],
        *,
        main: bool = False,
        repeats: bool = False,
    ) -> w.Button:
        """A double click presses it once, unless it `repeats`, as Next and Undo do."""

        def clicked(_: object) -> None:
            self.act(action)
            self.page.answered()

        classes = ["gc-button", *["gc-repeats"] * repeats]
        button = w.Button(button_style="primary" if main else "", _dom_classes=classes)
        button.on_click(clicked)
        return self.label(button, text) if text else button

    def watch(
        self, control: w.Widget, action: Callable[..., object] | None = None, trait: str = "value"
    ) -> w.Widget:
        """Call `action` with each value that the user gives a control, then update."""

        def changed(change: dict[str, object]) -> None:
            with lock:
                if not self._updating:
                    self.act(action or (lambda _: None), change["new"])

        control.observe(changed, trait)
        return control

    def tick(self, text: Text | str, action: Callable[[bool], object] | None = None) -> w.Checkbox:
        return self.watch(self.label(w.Checkbox(indent=False), text), action)

    def dropdown(
        self,
        text: Text | str,
        choices: Choices,
        action: Callable[..., object] | None = None,
    ) -> w.Dropdown:
        control, choices = w.Dropdown(), list(choices)
        self.offer(control, choices)
        if choices:
            self._relabel.append(lambda: self.offer(control, choices))
        return self.watch(self.label(control, text), action)

    def offer(self, control: w.Dropdown, choices: Choices) -> None:
        """Set the options of a drop-down, keeping its value if that is still among them."""
        options = tuple((say(text, self.lang), value) for text, value in choices)
        if options != tuple(control.options):
            values, kept = [value for _, value in options], control.value
            with control.hold_sync():
                control.options = options
                control.index = (values.index(kept) if kept in values else 0) if values else None

    def text_box(self, text: Text | str, submit: Callable[[str], object]) -> w.Text:
        """A box whose text is submitted with Enter."""
        box = w.Text().add_class("gc-text-box")
        entered: list[str] = []

        def submit_entered(_: object = None) -> None:
            with lock:
                texts, entered[:] = list(entered), []
                for each in texts:
                    self.act(submit, each)
                    self.page.answered()

        def enter(message: Message) -> None:
            # If the last keys are still on their way, wait: they would refill an emptied box.
            entered.append(message["text"])
            if box.value == message["text"]:
                submit_entered()

        box.observe(submit_entered, "value")
        box.on_msg(lambda *_: self.act(submit, box.value))  # where our script does not run
        self.page.route(box, enter)
        return self.label(box, text)

    def upload(
        self, text: Text | str, read: Callable[[str, bytes], object], accept: str = ".json,.txt"
    ) -> w.FileUpload:
        """A button that gives `read` the name and the content of a file."""
        control = w.FileUpload(accept=accept, icon="", tooltip="")

        def uploaded(chosen: tuple[dict[str, Any], ...]) -> None:
            if chosen:
                control.value = ()
                read(chosen[0]["name"], bytes(chosen[0]["content"]))

        return self.watch(self.label(control, text), uploaded)
