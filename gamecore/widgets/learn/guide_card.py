"""The card over a guided game: how far along it is, the rule at hand, and the next thing to do."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w

from gamecore.coach.levels import is_coached
from gamecore.engine.events import Event
from gamecore.lessons.guided_game import GuidedGame, Status
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, announced, grow, show_if, style_if
from gamecore.words.text import Text, join, phrase

Lines = tuple[Text | str, Text | str]
"""What to know, and what to do."""


class GuideCard:
    """In free play, it explains each rule that the script left out, the first time it fires.

    A rule that has not been shown when the learner moves on is old news, and waits for next time.
    """

    def __init__(
        self, panel: Panel, go_on: Callable[[], object], worded: Callable[[Text | str], str]
    ) -> None:
        self._panel, self._worded = panel, worded
        self._known: set[str] = set()
        self._followed = self._index = 0
        self._step_is_new = False
        """A step's own words come first, and new rules wait behind them."""
        self.new_rules: list[Event] = []
        """The first event of each rule that waits to be read."""
        self._progress, self._words = w.HTML(), announced(grow(w.HTML()))
        # One button, so that it keeps the keyboard's focus from step to step.
        self.next_button = panel.button("", go_on, main=True).add_class("gc-next")
        side = w.VBox([self._progress, self.next_button]).add_class("gc-guide-side")
        self.widget = w.HBox([self._words, side]).add_class("gc-guide").add_class("gc-lead")

    def start(self, game: GuidedGame) -> None:
        """Rules that fired in free play before a reload have been explained."""
        self._followed, self.new_rules = len(game.steps), []
        self._known = {event.rule for event in game.free_events(0)}
        self._index, self._step_is_new = game.index, False

    def follow(self, game: GuidedGame) -> None:
        if any(step.actor == game.guide.player for step in game.steps[self._followed :]):
            self._known -= {event.rule for event in self._unseen}
            self.new_rules, self._step_is_new = [], False
        if game.index != self._index:
            self._index, self._step_is_new = game.index, True
        for event in game.free_events(self._followed):
            if event.rule not in self._known | game.taught:
                self._known.add(event.rule)
                self.new_rules.append(event)
        self._followed = len(game.steps)

    def read_on(self) -> None:
        self.new_rules, self._step_is_new = self._unseen, False

    @property
    def _rule(self) -> Event | None:
        """The new rule that the card shows."""
        return self.new_rules[0] if self.new_rules and not self._step_is_new else None

    @property
    def _unseen(self) -> list[Event]:
        return self.new_rules[1:] if self._rule else self.new_rules

    def lines(self, game: GuidedGame) -> Lines:
        step = game.step
        if event := self._rule:
            book = game.rules.book
            stated = book.statement(event.rule.partition(".")[2])
            title = phrase("guide.new-rule", title=book.rules[event.rule].title)
            return join([stated, phrase("guide.in-your-game", event=event.text)]), title
        if game.over and step is None:
            return "", phrase("guide.over")
        if step is None:
            tutor = [phrase("guide.tutor")] if is_coached(game.rules) else []
            return join([Text(*game.guide.ending), *tutor]), ""
        say, do, then = (Text(*words) if words else "" for words in (step.say, step.do, step.then))
        if game.stage is Status.DONE:
            return (then, "") if game.played_a_part else (join(filter(None, [say, then])), do)
        if game.stage is Status.DETOUR:
            return phrase("guide.detour"), phrase("guide.then-try", do=do)
        if game.stage is Status.ASTRAY:
            return self._astray(game), phrase("guide.then-try", do=do)
        return say, do

    def _astray(self, game: GuidedGame) -> Text:
        assert game.step
        played = next(s.move for s in reversed(game.steps) if s.actor == game.guide.player)
        if played in game.step.instead:
            return Text(*game.step.instead[played])
        missed = (p for p in game.progress() if not p.met and p.value is not None)
        if short := next(missed, None):
            aim = phrase("guide.missed", wanted=short.condition.describe(game.rules))
            so_far = phrase("guide.missed-by", value=str(short.value))
            # A goal in the guide's own words names no number, so its value would mean nothing.
            return join([aim, so_far]) if short.value and not short.condition.says else aim
        return phrase("guide.astray")

    def refresh(self, game: GuidedGame, refusal: str, news: str) -> None:
        """A `refusal` and the `news`, both in HTML, stand where the learner is reading."""
        lang, total, stage = self._panel.lang, len(game.guide.step), game.stage
        know, do = map(self._worded, self.lines(game))
        blocks = [refusal or markup.block("", know, lang), markup.block("gc-guide-do", do, lang)]
        if news and not (refusal or self._rule):
            blocks.append(f'<div class="gc-guide-news">{news}</div>')
        self._words.value = "".join(reversed(blocks) if self._rule else blocks)
        far = phrase("guide.finished" if game.finished else "guide.step")(
            n=game.index + 1, of=total
        )
        bar = f'<progress max="{total}" value="{game.reached}"></progress>'
        self._progress.value = f"<label>{markup.escape(far, lang)}{bar}</label>"
        astray = game.is_astray
        label = phrase("guide.take-back" if astray else "guide.next")
        if self.new_rules:
            label = phrase("guide.next-rule" if self._unseen else "guide.understood")
        self.next_button.description = label.say(lang)
        show_if(self.next_button, astray or stage is Status.DONE or self.new_rules)
        style_if(self.widget, "gc-guide-astray", astray)
        style_if(self.widget, "gc-guide-done", stage is Status.DONE and game.played_a_part)
