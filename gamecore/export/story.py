"""A record or a worked example as rows of slides, which every format then draws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.game import Game
from gamecore.engine.rules import NOBODY, Viewer
from gamecore.lessons.asking import Asking
from gamecore.lessons.examples import REFUSED, Example
from gamecore.lessons.exercises import refusal_of
from gamecore.lessons.timeline import Timeline
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, join, phrase

_START = phrase("export.position-at-start")


class Slide(NamedTuple):
    scene: Scene
    view: object
    clock: Text
    sentence: Text
    rule: Rule | None
    refused: bool = False


class Reel:
    """One way to play: a slide for each moment, then one for a move that the rules refuse.

    A slide lights what its events touch and, if `close`, closes in on that.
    """

    def __init__(
        self,
        game: Game,
        viewer: Viewer,
        label: Text | str = "",
        refused: str | None = None,
        *,
        close: bool = False,
    ) -> None:
        self.label, self.rules, self.close = label, game.rules, close
        self.timeline = Timeline(game, viewer)
        self._tried = refused
        self._refusal = refusal_of(game, refused) if refused else None
        self.last = self.timeline.last + (self._refusal is not None)

    def stops(self, unit: str) -> list[int]:
        """Where a step by "event", "move", "phase" or "round" lands, with both ends."""
        stops = [0]
        while stops[-1] < self.timeline.last:
            stops.append(self.timeline.step(stops[-1], unit, 1))
        return sorted({*stops, self.last})

    def rule_at(self, index: int) -> Rule | None:
        """The rule that the slide shows."""
        cause = self._refusal if index > self.timeline.last else self.timeline.moments[index].event
        return self.rules.book.rules[cause.rule] if cause else None

    def slide(self, index: int, since: int | None = None, *, whole: bool = False) -> Slide:
        """`since` is the slide shown before, if that is not the one just before."""
        timeline, book = self.timeline, self.rules.book
        at = min(index, timeline.last)
        moment, view = timeline.moments[at], timeline.view(at)
        news = timeline.events(index if since is None else since + 1, index)
        lit = [part for event in news for part in event.parts]
        focus = Focus(timeline.viewer, events=news, lit=lit, close=self.close and not whole)
        table = table_of(self.rules)
        scene, shown = table.scene(view, focus), table.shown(view, focus)
        number, phase = moment.clock if shown is view else self.rules.clock(shown)
        clock = join([book.word("round"), number, "·", book.word(phase)])
        if self.rules.actor(view) == NOBODY:
            clock = join([clock, table.result(view)[0]], " · ")
        if self._refusal and index > timeline.last:
            tried = table.move_label(view, self.rules.parse(timeline.game.state, self._tried or ""))
            sentence = REFUSED(move=tried, why=self._refusal.text)
            return Slide(scene, view, clock, sentence, self.rule_at(index), refused=True)
        sentence = join(event.text for event in news) if news else _START
        return Slide(scene, view, clock, sentence, self.rule_at(index))

    def last_shown(self) -> object:
        """The state to compare: a table that the last move has just cleared stays in sight."""
        timeline, last = self.timeline, self.timeline.last
        return table_of(self.rules).shown(
            timeline.view(last), Focus(events=timeline.events(0, last))
        )

    def final_board(self) -> Scene:
        """With nothing lit."""
        view = self.timeline.view(self.timeline.last)
        return table_of(self.rules).scene(view, Focus(self.timeline.viewer))

    def slides(self, unit: str = "event") -> Iterator[Slide]:
        for since, index in pairwise([-1, *self.stops(unit)]):
            yield self.slide(index, since)


class Story(NamedTuple):
    title: Text | str
    intro: Text | str
    reels: list[Reel]
    compared: Sequence[str] = ()
    """The parts of the board in which to compare the plans."""

    def ending(self) -> Slide | None:
        """If there are several plans, their ends side by side."""
        if len(self.reels) < 2:
            return None
        ends = [(reel.label, reel.last_shown()) for reel in self.reels]
        focus = Focus(self.reels[0].timeline.viewer, lit=self.compared)
        scene = table_of(self.reels[0].rules).side_by_side(ends, focus)
        return Slide(
            scene, None, phrase("export.side-by-side"), phrase("export.how-they-end"), None
        )

    @classmethod
    def of_game(cls, game: Game, viewer: Viewer = "public") -> Story:
        return cls(game.rules.title, "", [Reel(game, game.viewer(viewer))])

    @classmethod
    def of_example(cls, example: Example, viewer: Viewer = "all") -> Story:
        reels = []
        for number, plan in enumerate(example.plans):
            game, label = example.replay(number), Text(*plan.label) if any(plan.label) else ""
            reels.append(Reel(game, game.viewer(viewer), label, plan.refused, close=True))
        return cls(example.heading, Text(*example.story), reels, example.compared_parts())


def asked_scene(asking: Asking, lang: str) -> Scene | None:
    """What a question shows until it is answered, if anything."""
    asked, timeline = asking.asked, asking.timeline
    if asked.picture:
        scene: Scene = asked.picture(lang)
        return scene
    if timeline is None:
        return None
    focus = Focus(timeline.viewer, lit=asked.parts, hidden=asked.hidden)
    return table_of(timeline.game.rules).scene(timeline.view(asking.asked_at), focus, lang)
