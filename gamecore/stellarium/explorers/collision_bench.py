"""Stellarium: pick meteorites, and see their cores add up against each planet's cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

import ipywidgets as w

from gamecore.draw import parts, theme
from gamecore.draw.scene import PHONE, WIDTH, Area, Scene
from gamecore.draw.shapes import Box
from gamecore.engine.luck import Luck
from gamecore.engine.records import Seed
from gamecore.formats.schema import Model, validate
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.rules.components import Planet, Tile
from gamecore.stellarium.rules.elements import Mix, total
from gamecore.stellarium.rules.phases import card_called
from gamecore.stellarium.rules.setup import PILES, new_game
from gamecore.stellarium.table import art, cards, tips
from gamecore.stellarium.table.layout import grid
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.frame.tabs import Fold
from gamecore.words.errors import BadSetup, IllegalMove, NotAMove
from gamecore.words.text import Text, join, phrase, quote, say

MOST_TILES, USUAL_TILES, MOST_PLANETS = 10, 7, 6


class _Settings(Model):
    tiles: object = None
    planets: object = None
    picked: object = ()
    seed: Seed = 0
    pack: object = None


def _named(given: object, known: Mapping[str, Tile | Planet], kind: str, most: int) -> list[str]:
    """Cards by id, or by name in either language."""
    what = phrase(f"stellarium.bench-{kind}")
    if not isinstance(given, list | tuple) or len(given) > most:
        raise BadSetup(
            phrase("stellarium.bench-list", what=what, n=most, like=str(list(known)[:2]))
        )
    found = []
    for name in given:
        try:
            found.append(card_called(str(name), known))
        except NotAMove as error:
            unknown = phrase("stellarium.bench-unknown", name=quote(name), what=what)
            raise BadSetup(join([unknown, error.text])) from None
    return list(dict.fromkeys(found))


class CollisionBench(Panel):
    """Takes `tiles`, `planets` and `picked` (lists of ids), and `seed` and `pack` for the deal."""

    description = "gamecore collision bench"
    tiles: list[str]
    planets: list[str]
    picked: list[str]

    def __init__(self, **settings: object) -> None:
        given = validate(_Settings, settings, BadSetup)
        self.box = box_of(STELLARIUM.load_pack(given.pack))
        self._seed, self._deals = given.seed, 0
        self._for_sale = [name for name, card in self.box.planets.items() if card.pile]
        self._deal()
        tiles, planets = self.box.tiles, {name: self.box.planets[name] for name in self._for_sale}
        self.tiles = _named(given.tiles or self.tiles, tiles, "tiles", MOST_TILES)
        self.planets = _named(given.planets or self.planets, planets, "planets", MOST_PLANETS)
        self.picked = _named(given.picked, {t: tiles[t] for t in self.tiles}, "picked", MOST_TILES)
        super().__init__()
        self.board = BoardView(self, self._click, height=370, repeats=True)
        self.ticks = [
            self.watch(w.Checkbox(indent=False), partial(self._tick, place))
            for place in range(MOST_TILES)
        ]
        self.deal_button = self.button(phrase("stellarium.deal-again"), self._deal)
        self.clear_button = self.button(phrase("stellarium.clear"), lambda: self.picked.clear())
        self.fold = Fold(self, *self.ticks, self.clear_button)
        self.lay_out(
            self.board.canvas,
            row(grow(self.notice), self.deal_button, self.fold.button),
            self.board.tip,
            self.fold.widget,
        )

    @property
    def cores(self) -> Mix:
        return total(self.box.tiles[name].core for name in self.picked)

    @property
    def made(self) -> list[str]:
        """The planets that the picked meteorites make."""
        return [name for name in self.planets if self._makes(name)]

    def _makes(self, planet: str) -> bool:
        """Whether the game would let all of them collide, and so create it."""
        state = new_game(self.box, 4)._replace(todo=(), planets=(planet,) * len(PILES))
        state = state.with_seats(state.seat._replace(hand=tuple(self.picked)))
        try:
            for move in (f"create {planet}", *(f"add {tile}" for tile in self.picked)):
                state = STELLARIUM.apply(state, STELLARIUM.check(state, move))
        except IllegalMove:
            return False
        return planet in state.seats[0].planets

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

    def _differences(self, planet: str) -> list[tuple[Text, Mix]]:
        cost = self.box.planets[planet].cost
        return [
            (phrase("stellarium.missing"), cost.beyond(self.cores)),
            (phrase("stellarium.too-much"), self.cores.beyond(cost)),
        ]

    def _verdict(self, planet: str) -> Text:
        differences = self._differences(planet)
        lines = [join([text(what=mix.text), "."], "") for text, mix in differences if any(mix)]
        key = "stellarium.within-reach" if self._within_reach(planet) else "stellarium.out-of-reach"
        return join([tips.planet(self.box, planet), *lines, phrase(key)])

    def _recycling(self) -> tuple[Text, Text]:
        """What recycling the picked tiles would give to their owner, and to the opponent."""
        picked = [self.box.tiles[name] for name in self.picked]

        def counted(words: Iterable[str]) -> Text:
            counts = Counter(words).items()
            return join((join([tips.word(k), f" ×{n}" * (n > 1)], "") for k, n in counts), " · ")

        gain = phrase(
            "stellarium.recycled-for-you",
            n=len(picked),
            remnants=counted(f"remnant-{i}" for card in picked for i in card.remnant or ["none"]),
        )
        gift = phrase("stellarium.recycled-for-opponent")
        return gain, gift(powers=counted(f"tile-{card.power.name}" for card in picked))

    def _summary(self) -> Text:
        if not self.picked:
            return phrase("stellarium.bench-prompt")
        names = [self.box.planets[name].name for name in self.made]
        text = phrase("stellarium.bench-no-planet")
        if names:
            text = phrase("stellarium.bench-exact")
        return text(cores=self.cores.text, names=names)

    def heading(self) -> list[Text | str]:
        return [self._summary()]

    def idle_notice(self) -> str:
        return markup.note(self._summary(), "right" if self.made else "", self.lang)

    # In pictures

    def picture(self) -> Scene:
        """On an upright screen, each row folds in two. What recycling gives is under "More"."""
        folds = 2 if self.board.tall else 1
        planets = Box(1, 1, (PHONE if self.board.tall else WIDTH) - 2, 196 * folds)
        cores = planets._replace(y=planets.bottom, h=76)
        hand = planets._replace(y=cores.bottom, h=30 + 66 * folds)
        gifts = planets._replace(y=hand.bottom, h=76 * folds * self.fold.unfolded)
        scene = Scene(int(planets.right) + 1, int(gifts.bottom) + 1, self.lang)
        places = grid(planets, MOST_PLANETS, MOST_PLANETS // folds)
        for name, box in zip(self.planets, places, strict=False):
            self._draw_planet(scene, box, name)
        parts.panel(scene, *cores.grown(-1.5), phrase("stellarium.if-collided"))
        art.icons(scene, cores.centre[0], cores.centre[1] + 9, self.cores, 38, cores.w - 16)
        scene.area("cores", *cores, tips.rule("collision-exact"))
        self._draw_tiles(scene, hand.grown(-1.5), folds)
        if self.fold.unfolded:
            self._draw_gifts(scene, gifts.grown(-1.5))
        return scene

    def _draw_planet(self, scene: Scene, box: Box, name: str) -> None:
        card, (missing, excess) = self.box.planets[name], self._differences(name)
        parts.panel(scene, *box)
        cards.planet(scene, box._replace(h=112), name, card, self.cores if self.picked else None)
        x, y = box.centre[0], box.y + 122
        for (text, mix), ink in ((missing, theme.ORANGE), (excess, theme.DANGER)):
            if self.picked and any(mix):
                scene.text(x, y, text(what=""), 12, ink)
                art.icons(scene, x, y + 17, mix, min(16, (box.w - 8) / sum(mix)), box.w - 6)
                y += 37
        if name in self.made:
            scene.text(
                x, y + 26, phrase("stellarium.exactly"), 18, theme.LEGAL, bold=True, fit=box.w - 8
            )
            parts.highlight(scene, *box)
        scene.area(name, *box, self._verdict(name))

    def _draw_gifts(self, scene: Scene, box: Box) -> None:
        parts.panel(scene, *box, phrase("stellarium.if-recycled"))
        scene.area("recycling", *box, tips.rule("recycle"))
        y = box.y + 28
        if self.picked:
            for text, ink in zip(self._recycling(), (theme.INK, art.SEATS[1]), strict=True):
                y = scene.paragraph(box.x + 8, y, text, box.w - 16, 12, ink)

    def _draw_tiles(self, scene: Scene, box: Box, folds: int) -> None:
        parts.panel(scene, *box, phrase("stellarium.your-meteorites"))
        if self.box.name == "practice":
            scene.text(box.right - 8, box.y + 11, tips.PRACTICE, 12, theme.MUTED, align="right")
        count = max(USUAL_TILES, len(self.tiles))
        places = grid(box.grown(-3), count, -(-count // folds), top=17)
        for name, place in zip(self.tiles, places, strict=False):
            art.tile(scene, *place.centre, place.w - 4, place.h, self.box.tiles[name])
            if name in self.picked:
                parts.highlight(scene, *place, picked=True)
            scene.area(name, *place, tips.tile(self.box, name), pick=(name,))

    def refresh(self) -> None:
        self.fold.refresh()
        for place, tick in enumerate(self.ticks):
            show_if(tick, place < len(self.tiles))
            if place < len(self.tiles):
                name = tips.told_apart(self.box, self.tiles[place], self.tiles)
                tick.description = say(name, self.lang)
                tick.value = self.tiles[place] in self.picked
        self.board.show(self.picture())
