"""What every widget shares: one boundary for errors, two languages, and a picture to save."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import ipywidgets as w

from gamecore.draw import picture
from gamecore.draw.picture import Bundle
from gamecore.draw.scene import Scene
from gamecore.engine.game import Game
from gamecore.engine.registry import rule_named
from gamecore.store import store
from gamecore.widgets.frame import cells, markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.background import lock as lock
from gamecore.widgets.frame.following import follow
from gamecore.widgets.frame.page import Message, Page
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, language, on_language_change, phrase, say, switch_language
from gamecore.work import Work

T = TypeVar("T")
RUN_ALL = phrase("page.saved-picture")

unexpected: list[Exception] = []
"""What the boundary caught besides a `GameError`. The tests assert that it stays empty."""
_panels: weakref.WeakSet[Panel] = weakref.WeakSet()


class Panel:
    """A widget. A subclass builds its controls once, calls `lay_out`, and fills them in `refresh`.

    Controls made with `button`, `dropdown` and `watch` run inside the error boundary, follow the
    language, and are followed by `update`. Values that `refresh` sets trigger no callback.
    """

    description = "gamecore widget"
    """Its stable plain text in a saved notebook."""
    speaks_for: Callable[[], Game] | None = None
    """Gives the game whose own language, if it has one, is the panel's."""

    def __init__(self) -> None:
        self.widget = w.VBox().add_class("gc")
        self.notice = announced(w.HTML())
        """Shows what `tell` says. Give it a place in the layout."""
        self.page = Page(self._update_quietly)
        self._jobs: list[Job] = []
        self._on_store: list[Callable[[], object]] = []
        self._used = self._closed = False
        self._told: tuple[object, str, Rule | None] = ("", "", None)
        self._relabel: list[Callable[[], None]] = []
        self._labelled_in: str | None = None
        self._updating = False
        self._own: tuple[Any, ...] = ()
        self._back: Any = None
        self.language_button = self.button(phrase("page.other-language"), self._switch_language)
        cells.hold(self)

    @property
    def lang(self) -> str:
        return (self.speaks_for and self.speaks_for().lang) or language()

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
        self._own = (self.page, *children)
        self.widget.children = self._own
        self.update()
        _panels.add(self)
        follow(store(), self._store_changed)

    def update(self) -> None:
        if self._closed:
            return
        with lock:
            updating, self._updating = self._updating, True
            try:
                if self._labelled_in != self.lang:
                    self._labelled_in = self.lang
                    self.page.speak(self.lang)
                    for relabel in self._relabel:
                        relabel()
                self.refresh()
                self._show_notice()
            finally:
                self._updating = updating

    def tell(self, text: object, tone: str = "", rule: Rule | None = None) -> None:
        """Say something until the next action. `tone` is "wrong", "right" or empty."""
        self._told = (text, tone, rule)

    @property
    def refusal(self) -> str:
        """The notice's HTML, if it says that something went wrong."""
        text, tone, rule = self._told
        return markup.note(text, tone, self.lang, rule) if tone == "wrong" else ""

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
                self._used = True
            try:
                try:
                    action(*args)
                except GameError as error:
                    self.explain(error)
                self.update()
            except Exception as error:
                unexpected.append(error)
                logging.getLogger("gamecore").exception("A widget failed")
                self.tell(phrase("page.fault", error=repr(error)), "wrong")
                self._show_notice()

    def explain(self, error: GameError) -> None:
        rule = rule_named(error.rule) if isinstance(error, IllegalMove) else None
        self.tell(error.text, "wrong", rule)

    def visit(self, other: Panel, back: Text) -> None:
        """Show another widget in this one's place, under a button that comes back."""
        if self._back is None:
            self._back = self.button("", self._return).add_class("gc-back")
            self._relabel.append(self._label_back)
        self._way_back = back
        self._label_back()
        other._come_back()
        self.widget.children = (self.page, self._back, other.widget)
        self.page.reveal()

    def _return(self) -> None:
        self._come_back()
        self.page.reveal()

    def _come_back(self) -> None:
        self.widget.children = self._own

    def _label_back(self) -> None:
        self._back.description = f"← {self._way_back.say(self.lang)}"

    def reveal(self, control: Any) -> None:
        """Scroll to something that has just appeared, if it is off screen."""
        self.page.reveal(control)

    def close(self) -> None:
        """Stop its work and release its widgets. From then on it shows as a picture."""
        if not self._closed:
            self._closed = True
            for job in self._jobs:
                job.cancel()
            _panels.discard(self)
            cells.release(self)

    # What happens between clicks

    def background(
        self,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[GameError], object] | None = None,
    ) -> Job:
        """Start some work. Its result, or its `GameError`, arrives inside the error boundary."""

        def fail(error: Exception) -> None:
            if not (failed and isinstance(error, GameError)):
                raise error
            failed(error)

        job = Job(
            work,
            lambda result: self.act(done or (lambda _: None), result, quietly=True),
            lambda error: self.act(fail, error, quietly=True),
        )
        job.running = not self._closed
        self._jobs = [*(each for each in self._jobs if each.running), job]
        return job

    def wait(self) -> None:
        """Finish its background work now, with any that this gives rise to."""
        while job := next((job for job in self._jobs if job.running), None):
            job.wait()

    def follow_store(self, action: Callable[[], object] | None = None) -> None:
        """Call `action`, then update, whenever the store arrives or changes."""
        self._on_store.append(action or (lambda: None))
        if self._own:  # or what is missing from a closed folder would go unexplained
            self._show_notice()

    def _store_changed(self) -> None:
        if self._closed or self._updating:
            return
        for action in self._on_store:
            self.act(action, quietly=True)
        if self._used and not self._on_store:
            self._show_notice()

    def _update_quietly(self) -> None:
        self.act(lambda: None, quietly=True)

    # Controls

    def label(self, control: Any, text: Text | str, trait: str = "description") -> Any:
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
    ) -> Any:
        """A double click presses it once, unless it `repeats`, as Next and Undo do."""

        def clicked(_: object) -> None:
            self.act(action)
            self.page.answered()

        classes = ["gc-button", *["gc-repeats"] * repeats]
        button = w.Button(button_style="primary" if main else "", _dom_classes=classes)
        button.on_click(clicked)
        return self.label(button, text) if text else button

    door = button
    """A button whose action visits another widget."""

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
    ) -> Any:
        """A button that gives `read` the name and the content of a file."""
        control = w.FileUpload(accept=accept, icon="", tooltip="")

        def uploaded(chosen: tuple[dict[str, Any], ...]) -> None:
            if chosen:
                control.value = ()
                read(chosen[0]["name"], bytes(chosen[0]["content"]))

        return self.watch(self.label(control, text), uploaded)

    def _show_notice(self) -> None:
        text, tone, rule = self._told
        told = markup.note(text, tone, self.lang, rule) or self.idle_notice()
        problem = store().problem if self._used or self._on_store else None
        self.notice.value = told + markup.note(problem, "wrong", self.lang)

    def _switch_language(self) -> None:
        other = "en" if self.lang == "fr" else "fr"
        if self.speaks_for:
            self.speaks_for().lang = None
        switch_language(other)

    def __repr__(self) -> str:
        return f"<{self.description}>"

    def still(self) -> Bundle:
        """What stands for it where it cannot be live."""
        return picture.bundle(
            picture.captioned(self.picture(), self.heading(), RUN_ALL), repr(self)
        )

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        with lock:
            cells.hold(self)
            return cells.output(self.widget, self.still())


def row(*children: Any) -> Any:
    """Controls side by side, wrapping where the window is narrow."""
    return w.HBox(children).add_class("gc-row")


def grow(control: Any) -> Any:
    """Let a control take the rest of its row."""
    return control.add_class("gc-grow")


def announced(control: Any) -> Any:
    """Have a screen reader tell each change of its text."""
    return control.add_class("gc-status")


def show_if(control: Any, shown: object) -> None:
    control.layout.display = None if shown else "none"


def style_if(control: Any, css: str, applies: object) -> None:
    (control.add_class if applies else control.remove_class)(css)


def close_all() -> None:
    """For a page that keeps its kernel from one lesson to the next."""
    for panel in list(_panels):
        panel.close()


def _follow_language() -> None:
    for panel in list(_panels):
        if panel._labelled_in != panel.lang:
            panel._update_quietly()


on_language_change(_follow_language)
