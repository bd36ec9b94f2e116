"""Stellarium: pick meteorites, and see their cores add up against each planet's cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any

import ipywidgets as w
from pydantic import Field

from gamecore.draw import parts, theme
from gamecore.draw.scene import Area, Scene
from gamecore.engine.luck import Luck
from gamecore.engine.records import Seed
from gamecore.formats.schema import Model, validate
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules.box import box_of
from gamecore.stellarium.rules.mix import NOTHING, Mix, total
from gamecore.stellarium.table import art, tips
from gamecore.widgets import markup
from gamecore.widgets.base import Panel, grow, row, show_if
from gamecore.widgets.board import BoardView
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import Text, join, phrase, say

HEIGHT = 350
MOST_TILES, USUAL_TILES, MOST_PLANETS = 10, 7, 6


class _Settings(Model):
    tiles: Annotated[list[str], Field(min_length=1, max_length=MOST_TILES)] | None = None
    planets: Annotated[list[str], Field(min_length=1, max_length=MOST_PLANETS)] | None = None
    picked: list[str] = Field(default_factory=list)
    seed: Seed = 0
    pack: Any = None


def _named(names: Iterable[str], known: Sequence[str], what: Text) -> list[str]:
    return list(dict.fromkeys(one_of(name, known, what) for name in names))


class CollisionBench(Panel):
    """Takes `tiles`, `planets` and `picked` (lists of ids), and `seed` and `pack` for the deal."""

    description = "gamecore collision bench"
    tiles: list[str]
    planets: list[str]
    picked: list[str]

    def __init__(self, **settings: Any) -> None:
        given = validate(_Settings, settings, BadSetup)
        self.box = box_of(STELLARIUM.load_pack(given.pack))
        self._seed, self._deals = given.seed, 0
        self._for_sale = [name for name, card in self.box.planets.items() if card.pile]
        self._deal()
        tile, planet = phrase("stellarium.tile"), phrase("stellarium.planet")
        self.tiles = _named(given.tiles or self.tiles, list(self.box.tiles), tile)
        self.planets = _named(given.planets or self.planets, self._for_sale, planet)
        self.picked = _named(given.picked, self.tiles, tile)
        super().__init__()
        self.board = BoardView(self, self._click, height=HEIGHT)
        self.ticks = [
            self.watch(w.Checkbox(indent=False), partial(self._tick, place))
            for place in range(MOST_TILES)
        ]
        self.deal_button = self.button(phrase("stellarium.deal-again"), self._deal)
        self.clear_button = self.button(phrase("stellarium.clear"), lambda: self.picked.clear())
        self.lay_out(
            row(grow(self.notice), self.clear_button, self.deal_button, self.language_button),
            self.board.canvas,
            row(*self.ticks),
            self.board.tip,
        )

    @property
    def cores(self) -> Mix:
        return total(self.box.tiles[name].core for name in self.picked)

    @property
    def made(self) -> list[str]:
        """The planets that the picked meteorites make."""
        return [name for name in self.planets if self.box.planets[name].cost == self.cores]

    def _deal(self) -> None:
        """A hand, and a planet from each pile: if it can, so that at least one can be made."""
        box = self.box
        piles = sorted({box.planets[name].pile for name in self._for_sale})
        for _ in range(20):
            self._deals += 1
            luck = Luck(self._seed, self._deals)
            self.tiles = sorted(luck.sample(list(box.tiles), min(USUAL_TILES, len(box.tiles))))
            self.planets = [
                luck.choice([name for name in self._for_sale if box.planets[name].pile == pile])
                for pile in piles
            ]
            if any(map(self._within_reach, self.planets)):
                break
        self.picked = []

    def _within_reach(self, planet: str) -> bool:
        return self.box.sums.can_make(self.box.planets[planet].cost, tuple(self.tiles))

    def _toggle(self, tile: str) -> None:
        (self.picked.remove if tile in self.picked else self.picked.append)(tile)

    def _tick(self, place: int, _: bool) -> None:
        self._toggle(self.tiles[place])

    def _click(self, area: Area | None) -> None:
        if area and area.pick:
            self._toggle(area.key)
        elif area and area.key in self.planets:
            self.tell(self._verdict(area.key))

    # In words

    def _difference(self, planet: str) -> list[tuple[Text, str]]:
        """What keeps the picked cores from being this planet, each with its colour."""
        cost = self.box.planets[planet].cost
        lines = [
            (phrase("stellarium.missing-m"), cost.beyond(self.cores), theme.ORANGE),
            (phrase("stellarium.too-much"), self.cores.beyond(cost), theme.DANGER),
        ]
        return [(text(m=mix.text), colour) for text, mix, colour in lines if mix != NOTHING]

    def _verdict(self, planet: str) -> Text:
        reach = phrase("stellarium.no-choice-of-these-meteorites")
        if self._within_reach(planet):
            reach = phrase("stellarium.these-meteorites-can-make-it")
        lines = [join([text, "."], "") for text, _ in self._difference(planet)]
        return join([tips.planet(self.box, planet), *lines, reach])

    def _recycling(self) -> tuple[Text, Text]:
        """What recycling the picked tiles would give to their owner, and to the opponent."""
        cards = [self.box.tiles[name] for name in self.picked]

        def counted(words: Iterable[str]) -> Text:
            counts = Counter(words).items()
            return join((join([tips.word(k), f" ×{n}" * (n > 1)], "") for k, n in counts), " · ")

        gain = phrase(
            "stellarium.you-new-tiles-remnants",
            n=len(cards),
            remnants=counted(f"remnant-{i}" for card in cards for i in card.remnant or ["none"]),
        )
        gift = phrase("stellarium.your-opponent")
        return gain, gift(powers=counted(f"tile-{card.power}" for card in cards))

    def _summary(self) -> Text:
        if not self.picked:
            return phrase("stellarium.click-meteorites-to-add-up")
        names = [self.box.planets[name].name for name in self.made]
        text = phrase("stellarium.cores-no-planet-costs-that")
        if names:
            text = phrase("stellarium.cores-exactly-names")
        return text(cores=self.cores.text, names=names)

    def heading(self) -> list[Text | str]:
        return [self._summary()]

    def idle_notice(self) -> str:
        return markup.note(self._summary(), "right" if self.made else "", self.lang)

    # In pictures

    def picture(self) -> Scene:
        scene = Scene(height=HEIGHT, lang=self.lang)
        for place, name in enumerate(self.planets):
            self._draw_planet(scene, 3 + place * 149.5, name)
        self._draw_sum(scene)
        parts.panel(scene, 3, 252, 894, 95, phrase("stellarium.your-meteorites"))
        if self.box.pack.name == "practice":
            scene.text(889, 263, tips.PRACTICE, 10, theme.MUTED, align="right")
        for place, name in enumerate(self.tiles):
            x, picked = 452 + (place - len(self.tiles) / 2) * 86, name in self.picked
            art.tile(scene, x + 6, 272, 70, 60, self.box.tiles[name])
            if picked:
                parts.highlight(scene, x + 6, 272, 70, 60, picked=True)
            scene.text(x + 41, 340, name, 10, theme.PICKED if picked else theme.MUTED, fit=80)
            scene.area(name, x + 4, 270, 74, 76, tips.tile(self.box, name), pick=(name,))
        return scene

    def _draw_planet(self, scene: Scene, x: float, name: str) -> None:
        card, middle = self.box.planets[name], x + 73
        parts.panel(scene, x, 3, 146, 166)
        art.planet(scene, x + 38, 36, 24, card)
        scene.text(x + 108, 22, card.name, 12, bold=True, fit=70)
        art.worth(scene, x + 108, 46, card)
        lit = self.cores if self.picked else None
        art.icons(scene, middle, 82, card.cost, 17, 138, lit)
        y = 107.0
        for text, colour in self._difference(name) if self.picked else ():
            y = scene.paragraph(middle, y, text, 140, 10, colour, align="center", lines=2) + 3
        if name in self.made:
            scene.text(middle, 128, phrase("stellarium.exactly"), 16, theme.LEGAL, bold=True)
            parts.highlight(scene, x, 3, 146, 166)
        elif not self.picked:
            scene.paragraph(middle, y, card.cost.text, 136, 10, theme.MUTED, align="center")
        scene.area(name, x, 3, 146, 166, self._verdict(name))

    def _draw_sum(self, scene: Scene) -> None:
        parts.panel(scene, 3, 173, 370, 75, phrase("stellarium.collided-they-bring"))
        title = phrase("stellarium.recycled-instead-they-give")
        parts.panel(scene, 377, 173, 520, 75, title)
        scene.area("cores", 3, 173, 370, 75, tips.rule("collision-exact"))
        scene.area("recycling", 377, 173, 520, 75, tips.rule("recycle"))
        if self.picked:
            art.icons(scene, 188, 218, self.cores, 22, 354)
            y = 199.0
            for text, colour in zip(self._recycling(), (theme.INK, art.SEATS[1]), strict=True):
                y = scene.paragraph(385, y, text, 504, 10.5, colour, lines=2)

    def refresh(self) -> None:
        for place, tick in enumerate(self.ticks):
            show_if(tick, place < len(self.tiles))
            if place < len(self.tiles):
                tick.description = say(self.box.tiles[self.tiles[place]].name, self.lang)
                tick.value = self.tiles[place] in self.picked
        self.board.show(self.picture())
