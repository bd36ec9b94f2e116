"""What every widget shares: one boundary for errors, its notice, and a picture to save."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Callable
from typing import TypeVar

import ipywidgets as w

from gamecore.draw import picture
from gamecore.draw.picture import Bundle
from gamecore.draw.scene import Scene
from gamecore.engine.game import Game
from gamecore.engine.registry import rule_named, rules_of
from gamecore.engine.rules import resolve
from gamecore.store import store
from gamecore.widgets.frame import cells, language_switch, markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.background import lock as lock
from gamecore.widgets.frame.controls import Controls
from gamecore.widgets.frame.following import follow
from gamecore.widgets.frame.page import Message, Page
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, language, on_language_change, phrase
from gamecore.work import Work

T = TypeVar("T")
RUN_ALL = phrase("page.saved-picture")
_RULEBOOK = "gamecore.widgets.learn.rulebook:RulebookView"

unexpected: list[Exception] = []
"""What the boundary caught besides a `GameError`. The tests assert that it stays empty."""
_panels: weakref.WeakSet[Panel] = weakref.WeakSet()


class Panel(Controls, cells.Closable):
    """A widget. A subclass builds its controls once, calls `lay_out`, and fills them in `refresh`.

    Controls made with `button`, `dropdown` and `watch` run inside the error boundary, follow the
    language, and are followed by `update`. Values that `refresh` sets trigger no callback.
    """

    description = "gamecore widget"
    """Its stable plain text in a saved notebook."""
    speaks_for: Callable[[], Game] | None = None
    """Gives the game whose own language, if it has one, is the panel's."""

    def __init__(self) -> None:
        super().__init__()
        language_switch.settle()
        self.widget = w.VBox().add_class("gc")
        self.notice = announced(w.HTML())
        """Shows what `tell` says. Give it a place in the layout."""
        self.page = Page(self._update_quietly)
        self._jobs: list[Job] = []
        self._on_store: list[Callable[[], object]] = []
        self._used = self._closed = False
        self._told: tuple[object, str, Rule | None] = ("", "", None)
        self._labelled_in: str | None = None
        self._own: tuple[w.Widget, ...] = ()
        self._back: w.Button | None = None
        self._guest: Panel | None = None
        self._rulebook: Panel | None = None
        self._switch = language_switch.controls()
        self.page.on("rule", self._open_rule)
        self.page.on("language", self._switch_language)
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

    def start_afresh(self) -> None:
        """Another learner has taken over: forget the last one's moves, answers and hints."""

    def lay_out(self, *children: w.Widget) -> None:
        self._own = children
        self._arrange()
        self.update()
        _panels.add(self)
        follow(store(), self._store_changed, self._next_learner)

    def _arrange(self) -> None:
        body = (self._back, self._guest.widget) if self._guest else self._own
        self.widget.children = (self.page.anchor, *self._switch, *body)

    def update(self) -> None:
        if self._closed:
            return
        with lock:
            updating, self._updating = self._updating, True
            try:
                if self._labelled_in != self.lang:
                    self._labelled_in = self.lang
                    self.page.speak(self.lang)
                    for switch in self._switch:
                        language_switch.label(switch, self.lang)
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
    def told(self) -> str:
        """What `tell` last said, as HTML."""
        text, tone, rule = self._told
        return markup.note(text, tone, self.lang, rule)

    @property
    def refusal(self) -> str:
        """The same, if it says that something went wrong."""
        return self.told if self._told[1] == "wrong" else ""

    def idle_notice(self) -> str:
        """The notice's HTML while there is nothing to tell."""
        return ""

    def act(self, action: Callable[..., object], *args: object, quietly: bool = False) -> None:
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
        self._guest = other
        self._arrange()
        self.page.reveal()

    def _return(self) -> None:
        self._come_back()
        self.page.reveal()

    def _come_back(self) -> None:
        self._guest = None
        self._arrange()

    def _label_back(self) -> None:
        assert self._back
        self._back.description = f"← {self._way_back.say(self.lang)}"

    def _open_rule(self, message: Message) -> None:
        """A link names a game, or one of its rules, as in "skies.arrow"."""
        self.act(self._visit_rulebook, message["rule"], quietly=True)

    def _visit_rulebook(self, name: str) -> None:
        game, _, rule = name.partition(".")
        if self._rulebook:
            self._rulebook.close()
        self._rulebook = view = resolve(_RULEBOOK)(rules_of(game), rule and name)
        self.visit(view, phrase("page.back"))

    def reveal(self, control: w.Widget) -> None:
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

    def _next_learner(self) -> None:
        if not self._closed:
            for job in self._jobs:
                job.cancel()
            self._come_back()
            self.tell("")
            self.act(self.start_afresh, quietly=True)

    def _update_quietly(self) -> None:
        self.act(lambda: None, quietly=True)

    def _show_notice(self) -> None:
        told = self.told or self.idle_notice()
        problem = store().problem if self._used or self._on_store else None
        self.notice.value = told + markup.note(problem, "wrong", self.lang)

    def _switch_language(self, _: Message) -> None:
        language_switch.choose(self.lang, [p.speaks_for() for p in _panels if p.speaks_for])
        _follow_language()

    # In a notebook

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


def row(*children: w.Widget) -> w.HBox:
    """Controls side by side, wrapping where the window is narrow."""
    return w.HBox(children).add_class("gc-row")


def grow(control: w.Widget) -> w.Widget:
    """Let a control take the rest of its row."""
    return control.add_class("gc-grow")


def announced(control: w.Widget) -> w.Widget:
    """Have a screen reader tell each change of its text."""
    return control.add_class("gc-status")


def show_if(control: w.Widget, shown: object) -> None:
    control.layout.display = None if shown else "none"


def style_if(control: w.Widget, css: str, applies: object) -> None:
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
