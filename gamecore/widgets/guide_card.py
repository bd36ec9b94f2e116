"""The card over a guided game: how far along it is, the rule at hand, and the next thing to do."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w

from gamecore.engine.events import Event
from gamecore.lessons.guided_game import GuidedGame, Stage
from gamecore.widgets import markup
from gamecore.widgets.base import Panel, announced, grow, show_if, style_if
from gamecore.words.text import Text, join, phrase

Lines = tuple[Text | str, Text | str]
"""What to know, and what to do."""


class GuideCard:
    """In free play, it explains each rule that the script left out, the first time it fires."""

    def __init__(
        self, panel: Panel, go_on: Callable[[], object], show_me: Callable[[], object]
    ) -> None:
        self._panel = panel
        self._known: set[str] = set()
        self._followed = 0
        self.new_rules: list[Event] = []
        """The first event of each rule that waits to be read."""
        self._progress, self._words = w.HTML(), announced(grow(w.HTML()))
        # One button, so that it keeps the keyboard's focus from step to step.
        self.next_button = panel.button("", go_on, main=True)
        self.show_button = panel.button(phrase("guide.show-me"), show_me)
        side = w.VBox([self._progress, self.next_button, self.show_button]).add_class(
            "gc-guide-side"
        )
        self.widget = w.HBox([self._words, side]).add_class("gc-guide")

    def start(self, game: GuidedGame) -> None:
        """Rules that fired in free play before a reload have been explained."""
        self._followed, self.new_rules = len(game.steps), []
        self._known = {event.rule for event in game.free_events(0)}

    def follow(self, game: GuidedGame) -> None:
        for event in game.free_events(self._followed):
            if event.rule not in self._known | game.taught:
                self._known.add(event.rule)
                self.new_rules.append(event)
        self._followed = len(game.steps)

    def rule_read(self) -> None:
        del self.new_rules[:1]

    def lines(self, game: GuidedGame) -> Lines:
        step = game.step
        if self.new_rules:
            rule = game.rules.book.rules[self.new_rules[0].rule]
            stated = game.rules.book.statement(rule.id.partition(".")[2])
            return join([self.new_rules[0].text, stated]), phrase(
                "guide.new-rule", title=rule.title
            )
        if step is None:
            return ("", phrase("guide.over")) if game.over else (Text(*game.guide.ending), "")
        say, do, then = (Text(*words) if words else "" for words in (step.say, step.do, step.then))
        if game.stage is Stage.DONE:
            return (then, "") if game.played_a_part else (join(filter(None, [say, then])), do)
        if game.stage is Stage.DETOUR:
            return phrase("guide.detour"), phrase("guide.then-try", do=do)
        if game.stage is Stage.ASTRAY:
            return self._astray(game), phrase("guide.then-try", do=do)
        return say, do

    def _astray(self, game: GuidedGame) -> Text:
        assert game.step
        played = next(s.move for s in reversed(game.steps) if s.actor == game.guide.player)
        if played in game.step.instead:
            return Text(*game.step.instead[played])
        missed = (p for p in game.progress() if not p.met and p.value is not None)
        if short := next(missed, None):
            wanted = short.condition.describe(game.rules)
            return phrase("guide.missed", wanted=wanted, value=str(short.value))
        return phrase("guide.astray")

    def refresh(self, game: GuidedGame, can_show: bool) -> None:
        lang, total, stage = self._panel.lang, len(game.guide.step), game.stage
        know, do = self.lines(game)
        blocks = [markup.block("", know, lang), markup.block("gc-guide-do", do, lang)]
        self._words.value = "".join(reversed(blocks) if self.new_rules else blocks)
        far = phrase("guide.finished" if game.finished else "guide.step")(
            n=game.index + 1, of=total
        )
        bar = f'<progress max="{total}" value="{game.reached}"></progress>'
        self._progress.value = f"<label>{markup.escape(far, lang)}{bar}</label>"
        astray = stage in (Stage.ASTRAY, Stage.DETOUR)
        label = phrase("guide.take-back" if astray else "guide.next")
        if self.new_rules:
            label = phrase("guide.next-rule" if self.new_rules[1:] else "guide.understood")
        self.next_button.description = label.say(lang)
        show_if(self.next_button, astray or stage is Stage.DONE or self.new_rules)
        show_if(self.show_button, can_show)
        style_if(self.widget, "gc-guide-astray", astray)
        style_if(self.widget, "gc-guide-done", stage is Stage.DONE and game.played_a_part)
