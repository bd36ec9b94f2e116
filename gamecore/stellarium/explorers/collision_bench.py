"""Stellarium: pick meteorites, and see their cores add up against each planet's cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

import ipywidgets as w

from gamecore.draw import parts, theme
from gamecore.draw.scene import Area, Scene
from gamecore.engine.luck import Luck
from gamecore.engine.records import Seed
from gamecore.formats.schema import Model, validate
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.rules.components import Planet, Tile
from gamecore.stellarium.rules.elements import NOTHING, Mix, total
from gamecore.stellarium.rules.phases import card_called
from gamecore.stellarium.rules.setup import PILES, new_game
from gamecore.stellarium.table import art, tips
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.frame.tabs import Fold
from gamecore.words.errors import BadSetup, IllegalMove, NotAMove
from gamecore.words.text import Text, join, phrase, quote, say

_PLANET_ROW, _SUM_ROW = 184, 88
HEIGHT, TALL_SIZE = 366, (450, 704)
MOST_TILES, USUAL_TILES, MOST_PLANETS = 10, 7, 6


class _Settings(Model):
    tiles: object = None
    planets: object = None
    picked: object = ()
    seed: Seed = 0
    pack: object = None


def _named(given: object, cards: Mapping[str, Tile | Planet], kind: str, most: int) -> list[str]:
    """Cards by id, or by name in either language."""
    what = phrase(f"stellarium.bench-{kind}")
    if not isinstance(given, list | tuple) or len(given) > most:
        raise BadSetup(
            phrase("stellarium.bench-list", what=what, n=most, like=str(list(cards)[:2]))
        )
    found = []
    for name in given:
        try:
            found.append(card_called(str(name), cards))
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
        self.board = BoardView(self, self._click, height=HEIGHT, tall=TALL_SIZE, repeats=True)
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

    def _difference(self, planet: str) -> list[tuple[Text, str]]:
        """What keeps the picked cores from being this planet, each with its colour."""
        cost = self.box.planets[planet].cost
        lines = [
            (phrase("stellarium.missing"), cost.beyond(self.cores), theme.ORANGE),
            (phrase("stellarium.too-much"), self.cores.beyond(cost), theme.DANGER),
        ]
        return [(text(what=mix.text), colour) for text, mix, colour in lines if mix != NOTHING]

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
        return gain, gift(powers=counted(f"tile-{card.power.name}" for card in cards))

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
        """On an upright screen, each row of the wide picture folds in two."""
        scene = Scene(*self.board.size, self.lang)
        folds = 2 if scene.tall else 1
        for place, name in enumerate(self.planets):
            row, column = divmod(place, MOST_PLANETS // folds)
            with scene.shifted(3 + column * 149.3, 3 + row * _PLANET_ROW):
                self._draw_planet(scene, name)
        with scene.shifted(3, 3 + folds * _PLANET_ROW):
            self._draw_sum(scene)
        with scene.shifted(3, 3 + folds * (_PLANET_ROW + _SUM_ROW)):
            self._draw_tiles(scene, folds)
        return scene

    def _draw_planet(self, scene: Scene, name: str) -> None:
        card, box = self.box.planets[name], (0, 0, 145, _PLANET_ROW - 4)
        parts.panel(scene, *box)
        art.planet(scene, 36, 31, 23, card)
        scene.text(107, 18, card.name, 12, bold=True, fit=72)
        art.worth(scene, 108, 42, card)
        art.icons(scene, 73, 72, card.cost, 17, 138, self.cores if self.picked else None)
        y = 93.0
        for text, colour in self._difference(name) if self.picked else ():
            y = scene.paragraph(73, y, text, 141, 12, colour, align="center", lines=3)
        if name in self.made:
            scene.text(73, 122, phrase("stellarium.exactly"), 16, theme.LEGAL, bold=True)
            parts.highlight(scene, *box)
        elif not self.picked:
            scene.paragraph(73, y + 6, card.cost.text, 136, 12, theme.MUTED, align="center")
        scene.area(name, *box, self._verdict(name))

    def _draw_sum(self, scene: Scene) -> None:
        high = _SUM_ROW - 4
        cores = (0, 0, 444 if scene.tall else 294, high)
        x, y, w, _ = gifts = (0, _SUM_ROW, 444, high) if scene.tall else (298, 0, 596, high)
        parts.panel(scene, *cores, phrase("stellarium.collided-they-bring"))
        parts.panel(scene, *gifts, phrase("stellarium.recycled-instead-they-give"))
        scene.area("cores", *cores, tips.rule("collision-exact"))
        scene.area("recycling", *gifts, tips.rule("recycle"))
        if self.picked:
            art.icons(scene, cores[2] / 2, 50, self.cores, 22, cores[2] - 16)
            line = y + 28.0
            for text, colour in zip(self._recycling(), (theme.INK, art.SEATS[1]), strict=True):
                line = scene.paragraph(x + 8, line, text, w - 16, 12, colour, lines=2)

    def _draw_tiles(self, scene: Scene, folds: int) -> None:
        width, across = scene.width - 6, -(-len(self.tiles) // folds)
        parts.panel(scene, 0, 0, width, 22 + folds * 66, phrase("stellarium.your-meteorites"))
        if self.box.name == "practice":
            scene.text(width - 8, 11, tips.PRACTICE, 12, theme.MUTED, align="right")
        for place, name in enumerate(self.tiles):
            row, column = divmod(place, across)
            box = (width / 2 + (column - across / 2) * 86 + 4, 23 + row * 66, 78, 60)
            art.tile(scene, *box, self.box.tiles[name], name)
            if name in self.picked:
                parts.highlight(scene, *box, picked=True)
            scene.area(name, *box, tips.tile(self.box, name), pick=(name,))

    def refresh(self) -> None:
        self.fold.refresh()
        for place, tick in enumerate(self.ticks):
            show_if(tick, place < len(self.tiles))
            if place < len(self.tiles):
                tick.description = say(self.box.tiles[self.tiles[place]].name, self.lang)
                tick.value = self.tiles[place] in self.picked
        self.board.show(self.picture())
