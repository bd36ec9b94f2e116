"""What every widget shares: one boundary for errors, two languages, and a picture to save."""

from __future__ import annotations

import logging
import threading
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w

from gamecore.draw import picture
from gamecore.draw.picture import Bundle
from gamecore.draw.scene import Scene
from gamecore.engine.registry import rule_named
from gamecore.widgets import markup
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, language, on_language_change, phrase, say, switch_language

RUN_ALL = phrase("widgets.run-all")
_BUG = phrase("widgets.that-did-not-work-through")

unexpected: list[Exception] = []
"""What the boundary caught besides a `GameError`. The tests assert that it stays empty."""
lock = threading.RLock()
"""Callbacks, cells and bots run on different threads; one at a time may touch the widgets."""
_panels: weakref.WeakSet[Panel] = weakref.WeakSet()


class Panel:
    """A widget. A subclass builds its controls once, calls `lay_out`, and fills them in `refresh`.

    Controls made with `button`, `dropdown` and `watch` run inside the error boundary, follow the
    language, and are followed by `update`. Values that `refresh` sets trigger no callback.
    """

    description = "gamecore widget"
    """Its stable plain text in a saved notebook."""

    def __init__(self) -> None:
        self.widget = w.VBox().add_class("gc")
        self.notice = w.HTML()
        """Shows what `tell` says. Give it a place in the layout."""
        self._style = w.HTML(markup.page_style(), layout={"display": "none"})
        self._told: tuple[object, str, Rule | None] = ("", "", None)
        self._relabel: list[Callable[[], None]] = []
        self._labelled_in: str | None = None
        self._updating = False
        self._own: tuple[Any, ...] = ()
        self._back: Any = None
        self.language_button = self.button(phrase("widgets.francais"), self._switch_language)

    @property
    def lang(self) -> str:
        return language()

    def refresh(self) -> None:
        """Bring the controls and the board up to date."""
        raise NotImplementedError

    def picture(self) -> Scene:
        """What a saved notebook shows in its place."""
        raise NotImplementedError

    def heading(self) -> list[Text | str]:
        """The lines above that picture."""
        return []

    def lay_out(self, *children: Any) -> None:
        self._own = (self._style, *children)
        self.widget.children = self._own
        self.update()
        _panels.add(self)

    def update(self) -> None:
        with lock:
            updating, self._updating = self._updating, True
            try:
                if self._labelled_in != self.lang:
                    self._labelled_in = self.lang
                    for relabel in self._relabel:
                        relabel()
                self.refresh()
                self._show_notice()
            finally:
                self._updating = updating

    def tell(self, text: object, tone: str = "", rule: Rule | None = None) -> None:
        """Say something until the next action. `tone` is "wrong", "right" or empty."""
        self._told = (text, tone, rule)

    def idle_notice(self) -> str:
        """The notice's HTML while there is nothing to tell."""
        return ""

    def act(self, action: Callable[..., object], *args: Any, quietly: bool = False) -> None:
        """The boundary: run an action and update. An error becomes a message on the page.

        An action run `quietly`, such as a hover, leaves the last message standing.
        """
        with lock:
            if not quietly:
                self.tell("")
            try:
                try:
                    action(*args)
                except GameError as error:
                    self.explain(error)
                self.update()
            except Exception as error:
                unexpected.append(error)
                logging.getLogger("gamecore").exception("A widget failed")
                self.tell(_BUG(error=repr(error)), "wrong")
                self._show_notice()

    def explain(self, error: GameError) -> None:
        rule = rule_named(error.rule) if isinstance(error, IllegalMove) else None
        self.tell(error.text, "wrong", rule)

    def visit(self, other: Panel, back: Text) -> None:
        """Show another widget in this one's place, under a button that comes back."""
        if self._back is None:
            self._back = self.door("", self._come_back).add_class("gc-back")
            self._relabel.append(self._label_back)
        self._way_back = back
        self._label_back()
        other._come_back()
        self.widget.children = (self._back, other.widget)

    def _come_back(self) -> None:
        self.widget.children = self._own

    def _label_back(self) -> None:
        self._back.description = f"← {self._way_back.say(self.lang)}"

    # Controls

    def label(self, control: Any, text: Text | str, trait: str = "description") -> Any:
        """Keep a trait of a control in the current language."""
        self._relabel.append(lambda: setattr(control, trait, say(text, self.lang)))
        if text:
            setattr(control, trait, say(text, self.lang))
        return control

    def button(self, text: Text | str, action: Callable[[], object], *, main: bool = False) -> Any:
        button = w.Button(button_style="primary" if main else "")
        button.on_click(lambda _: self.act(action))
        return self.label(button, text) if text else button

    def door(self, text: Text | str, action: Callable[[], object], *, main: bool = False) -> Any:
        """A button whose action visits another widget. The page scrolls to where that begins."""
        return self.button(text, action, main=main).add_class("gc-door")

    def watch(
        self, control: Any, action: Callable[[Any], object] | None = None, trait: str = "value"
    ) -> Any:
        """Call `action` with each value that the user gives a control, then update."""

        def changed(change: Any) -> None:
            with lock:
                if not self._updating:
                    self.act(action or (lambda _: None), change["new"])

        control.observe(changed, trait)
        return control

    def tick(self, text: Text | str, action: Callable[[bool], object] | None = None) -> Any:
        return self.watch(self.label(w.Checkbox(indent=False), text), action)

    def dropdown(
        self,
        text: Text | str,
        choices: Iterable[tuple[Text | str, Any]],
        action: Callable[[Any], object] | None = None,
    ) -> Any:
        control, choices = w.Dropdown(), list(choices)
        self.offer(control, choices)
        if choices:
            self._relabel.append(lambda: self.offer(control, choices))
        return self.watch(self.label(control, text), action)

    def offer(self, control: Any, choices: Iterable[tuple[Text | str, Any]]) -> None:
        """Set the options of a drop-down, keeping its value if that is still among them."""
        options = tuple((say(text, self.lang), value) for text, value in choices)
        if options != tuple(control.options):
            values, kept = [value for _, value in options], control.value
            with control.hold_sync():
                control.options = options
                control.index = (values.index(kept) if kept in values else 0) if values else None

    def text_box(self, text: Text | str, submit: Callable[[str], object]) -> Any:
        """A box whose text is submitted with Enter."""
        box = w.Text()

        def on_message(_: Any, content: dict[str, Any], __: Any) -> None:
            if content.get("event") == "submit":
                self.act(submit, box.value)

        box.on_msg(on_message)
        return self.label(box, text)

    def upload(self, text: Text | str, read: Callable[[str, bytes], object]) -> Any:
        """A button that gives `read` the name and the content of a file."""
        control = w.FileUpload(accept=".json,.txt", icon="")

        def uploaded(chosen: tuple[dict[str, Any], ...]) -> None:
            if chosen:
                control.value = ()
                read(chosen[0]["name"], bytes(chosen[0]["content"]))

        return self.watch(self.label(control, text), uploaded)

    def _show_notice(self) -> None:
        text, tone, rule = self._told
        self.notice.value = markup.note(text, tone, self.lang, rule) or self.idle_notice()

    def _switch_language(self) -> None:
        switch_language("en" if self.lang == "fr" else "fr")

    def __repr__(self) -> str:
        return f"<{self.description}>"

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        with lock:
            still = picture.captioned(self.picture(), self.heading(), RUN_ALL)
        data, metadata = picture.bundle(still, repr(self))
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {**data, "application/vnd.jupyter.widget-view+json": view}, metadata


def row(*children: Any) -> Any:
    """Controls side by side, wrapping where the window is narrow."""
    return w.HBox(children).add_class("gc-row")


def grow(control: Any) -> Any:
    """Let a control take the rest of its row."""
    return control.add_class("gc-grow")


def show_if(control: Any, shown: object) -> None:
    control.layout.display = None if shown else "none"


def style_if(control: Any, css: str, applies: object) -> None:
    (control.add_class if applies else control.remove_class)(css)


def _follow_language() -> None:
    for panel in list(_panels):
        if panel._labelled_in != panel.lang:
            panel.act(lambda: None, quietly=True)


on_language_change(_follow_language)
