"""Each player's side of the table: alien, score, hand, three gauges and the Actions laid."""

from __future__ import annotations

import math

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.sillage.components import BACKS, COLOURS, Action, Colour, Kind, Side
from gamecore.sillage.rules.aiming import Guard, Lasting, effect_of
from gamecore.sillage.rules.effects import Multiply
from gamecore.sillage.rules.hands import HAND
from gamecore.sillage.rules.implant import Verdict, verdicts
from gamecore.sillage.rules.influence import at_home, card_spheres, spheres, worth
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import BookPhase, Laid, scores
from gamecore.sillage.rules.wording import effect_text
from gamecore.sillage.table import art, words
from gamecore.sillage.table.layout import NAME_HEIGHT, SMALLEST_TURNING, captioned, grid, layout_of
from gamecore.sillage.table.pointer import HAND_OF, Pointer
from gamecore.words.text import Text, phrase

_GAUGES = 132


def draw_seats(scene: Scene, pointer: Pointer) -> None:
    view = pointer.view
    standings = verdicts(view) if view.planet else None
    for player, box in enumerate(layout_of(scene).seats(view.setup.players)):
        cells = _Seat(scene, pointer, player, box, standings[player] if standings else None).draw()
        if pointer.target and pointer.target in cells:
            _side_chooser(scene, pointer, pointer.target, cells[pointer.target], box)


class _Seat:
    def __init__(
        self, scene: Scene, pointer: Pointer, player: int, box: Box, verdict: Verdict | None
    ) -> None:
        self.scene, self.pointer, self.view = scene, pointer, pointer.view
        self.player, self.box, self.verdict = player, box, verdict
        self.row = 17 if box.h < 150 else 20
        self.left, self.right = box.x + 64, box.right - _GAUGES
        """Between the alien and the gauges."""

    def line(self, number: float) -> float:
        return self.box.y + 2 + self.row * (number + 0.5)

    def mark(self, part: str, box: Box) -> None:
        self.scene.part(f"{part} {self.player + 1}", *box)

    def area(self, box: Box, tip: Text, part: str = "seat") -> None:
        """With a card picked, the whole seat is one target."""
        if part == "seat" or not self.pointer.card:
            self.pointer.on_seat(self.player, tip, part).over(self.scene, box)

    def draw(self) -> dict[str, Box]:
        scene, pointer, view, (x, y, w, h) = self.scene, self.pointer, self.view, self.box
        acting = self.player == pointer.player and pointer.in_round
        edge = theme.MUTED if acting else None
        scene.rect(x, y, w, h, theme.PANEL, stroke=edge, width=1.5, radius=7)
        own = self.player == pointer.player and f"play {pointer.card}" in pointer.legal
        if own or pointer.plays_on(pointer.studied, SEATS[self.player]):
            parts.highlight(scene, x, y, w, h)
        self.mark("seat", self.box)
        self.area(self.box, words.standing(view, self.player))
        self._alien()
        self._name(acting)
        self._fan()
        for number, colour in enumerate(COLOURS):
            self._gauge(self.right, self.line(number), colour)
        top = 3 * self.row + 3
        self.mark("gauges", Box(self.right, y + 2, _GAUGES - 2, top - 3))
        return self._table(Box(x + 4, y + top, w - 8, h - top - 1))

    def _alien(self) -> None:
        scene, view, name = self.scene, self.view, self.view.aliens[self.player]
        x, y, h = self.box.x + 32, self.line(1) + 1, 3 * self.row - 5
        self.mark("alien", box := Box(x - 29, y - h / 2, 58, h))
        if name is None:
            scene.rect(x - h * 0.37, y - h / 2, h * 0.74, h, stroke=theme.RAISED, radius=4)
            return
        art.alien(scene, x, y, h, view.pack.alien[name], sideways=at_home(view, name))
        self.area(box, words.alien_tip(view, name), "alien")

    def _name(self, acting: bool) -> None:
        scene, view, x, y = self.scene, self.view, self.left, self.line(0)
        width, navis = self.right - x - 2, view.navis == self.player
        name = scene.say(self.pointer.focus.name(self.player))
        ink = theme.PICKED if acting else theme.INK
        span = scene.text(x, y, name, 12, ink, align="left", bold=True, fit=width - 18 * navis)
        self.mark("name", Box(x, y - 8, span + 20 * navis, 16))
        if navis:
            art.navis(scene, x + span + 11, y)
            scene.part("navis", x + span + 3, y - 8, 16, 16)
        y, points = self.line(1), scores(view)[self.player]
        span = scene.text(x, y, f"★ {points}", 12, theme.PICKED, align="left", bold=True)
        self.mark("score", box := Box(x, y - 8, span + 4, 16))
        self.area(box, words.score_tip(view, self.player), "score")
        if alien := view.aliens[self.player]:
            implants = self.verdict is not None and self.verdict.implants
            stake = f"{scene.say(view.pack.label[alien])} +{worth(view, alien)}"
            stake, ink = (f"{stake} ✓", theme.LEGAL) if implants else (stake, theme.MUTED)
            x += span + 9
            span = scene.text(x, y, stake, 12, ink, align="left", fit=self.right - x)
            self.mark("alien", Box(x, y - 8, span, 16))
            self.mark("stake", Box(x, y - 8, self.right - x, 16))

    def _fan(self) -> None:
        """The hand in small: backs, or the faces that the viewer has seen in another's."""
        scene, view, hand = self.scene, self.view, self.view.hands[self.player]
        x, y, h = self.left, self.line(2), self.row - 1
        pitch = min(h + 3, (self.right - x - 4) / max(1, len(hand)))
        for number, card in enumerate(sorted(hand, key=view.pack.kind.__getitem__)):
            at, kind = x + pitch * (number + 0.5), view.pack.kind[card]
            if card in BACKS or self.player == self.pointer.focus.viewer:
                art.back(scene, at, y, pitch - 3, h, kind, kind.name[0])
            elif kind == Kind.POUKRAM:
                art.small_poukram(scene, at, y, pitch - 3, h, scene.say(view.pack.label[card]))
            else:
                art.sphere(scene, at, y, h * 0.46, *view.pack.action[card].sides[0])
        self.mark("hand", box := Box(x, y - h / 2, pitch * max(1, len(hand)), h))
        tip, pick = words.hand_tip(view, self.player), (HAND_OF, str(self.player))
        if hand and not self.pointer.card:
            pinned = self.pointer.focus.picked == pick
            scene.area(f"fan {self.player}", *box, tip, pick=() if pinned else pick)

    def _gauge(self, x: float, y: float, colour: Colour) -> None:
        scene, view, verdict, ink = self.scene, self.view, self.verdict, art.INKS[colour]
        now = spheres(view, self.player)[colour]
        then = spheres(self.pointer.after or view, self.player)[colour]
        mark, written = 0, str(now)
        if verdict and view.setup.has_thresholds:
            mark = view.world.thresholds[colour]
            written = f"{now}/{mark}"
        elif verdict:
            mark = verdict.against
            written = scene.say(phrase("sillage.gauge-contest", n=now, against=mark))
        art.sphere(scene, x + 6, y, 5, colour)
        cells = min(12, max(6, mark + 1, now, then))
        pitch, left = 54 / cells, x + 19
        for cell in range(cells):
            fill = ink if cell < min(now, then) else theme.RAISED
            changing = min(now, then) <= cell < max(now, then)
            fill = theme.blend(ink, fill, 0.45) if changing and then > now else fill
            edge = theme.PICKED if changing else None
            scene.rect(left + cell * pitch, y - 3, pitch - 1.5, 6, fill, stroke=edge, radius=1.5)
        if 0 < mark <= cells:
            tick = left + mark * pitch - 0.75
            scene.line([(tick, y - 6.5), (tick, y + 6.5)], theme.INK, 2)
        reached = now >= mark and view.setup.players > 2
        decides = verdict and verdict.implants and (reached or verdict.colour == colour)
        text, ink = (f"{written}✓", theme.LEGAL) if decides else (written, theme.INK)
        if then != now:
            text, ink = f"{now}→{then}", theme.PICKED
        scene.text(x + 77, y, text, 12, ink, align="left", bold=then != now)

    def _table(self, room: Box) -> dict[str, Box]:
        row, action = self.view.tables[self.player], self.view.pack.action
        if not row:
            self._recap(room)
        lasting = [isinstance(effect_of(action[laid.card]), Lasting) for laid in row]
        roomy = captioned(room, lasting) if row else []
        cells = roomy or grid(room, len(row))
        for laid, cell, lasts in zip(row, cells, lasting, strict=True):
            self._action(laid, cell, caption=lasts and bool(roomy))
        self.mark("table", Box.around(cells) if cells else room)
        return {laid.card: cell for laid, cell in zip(row, cells, strict=True)}

    def _action(self, laid: Laid, cell: Box, caption: bool) -> None:
        scene, view, pointer = self.scene, self.view, self.pointer
        card, width = view.pack.action[laid.card], 66 if caption else cell.w
        face = cell.h - NAME_HEIGHT
        x, y, r = cell.x + width / 2, cell.y + face / 2 + 1, min(width, face) * 0.44
        if caption:
            scene.rect(*cell.grown(-1), theme.blend(theme.PANEL, theme.RAISED, 0.45), radius=6)
        if pointer.plays_on(pointer.studied, card.id):
            parts.highlight(scene, *cell.grown(-1))
        planet_x, planet_y = layout_of(scene).planet
        if min(width, face) >= SMALLEST_TURNING:
            bearing = math.degrees(math.atan2(planet_y - y, planet_x - x))
            art.action(scene, x, y, r, card, laid.side, bearing)
            corner = (x + r * (0.85 if x > planet_x else -0.85), y - r * 0.8)
        else:
            art.flat_action(scene, x, y, width, card, laid.side)
            corner = (x + min(width / 2 - 8, 34), y - 10)
        scene.text(x, cell.y + face + 6, _shortened(scene.say(card.label), width - 1), 12)
        if caption:
            text = Box(cell.x + width + 5, cell.y, cell.w - width - 6, cell.h)
            art.card_text(scene, text, effect_text(card), theme.MUTED, centred=True)
        self._sign(card, laid, *corner)
        if pointer.guard_of(self.player, laid):
            art.shield(scene, corner[0], 2 * y - corner[1] - 4, 10)
        if pointer.after and all(a.card != card.id for a in pointer.after.tables[self.player]):
            for lean in (-r * 0.7, r * 0.7):
                scene.line([(x - lean, y - r * 0.7), (x + lean, y + r * 0.7)], theme.PICKED, 3)
        scene.part(f"action {card.id}", *cell)
        if click := pointer.on_action(card.id, words.laid_tip(view, laid)):
            click.over(scene, cell)

    def _sign(self, card: Action, laid: Laid, x: float, y: float) -> None:
        """What a lasting effect does, at a glance."""
        view, effect = self.view, effect_of(card)
        brings = card_spheres(view.pack, view.world.habitat, view.tables[self.player], laid)
        if isinstance(effect, Guard):
            art.shield(self.scene, x, y, 7)
        elif isinstance(effect, Multiply):
            art.badge(self.scene, x, y, f"×{card.amount}")
        elif brings != laid.side.spheres:
            art.badge(self.scene, x, y, f"+{brings - laid.side.spheres}")

    def _recap(self, room: Box) -> None:
        scene, view, recap, (x, y) = self.scene, self.view, self.view.recap, room.centre
        if self.player == self.pointer.player and self.pointer.lays:
            scene.text(x, y, phrase("sillage.lay-it-here"), 13, theme.LEGAL, bold=True)
            return
        under_way = view.phase == BookPhase.PLAY and len(view.hands[self.player]) < HAND
        if recap is None or under_way or not self.pointer.in_round:
            scene.text(x, y, phrase("sillage.no-action-laid"), 12, theme.GREY)
            return
        implanted = recap.aliens[self.player] in dict(view.won[self.player])
        ink = theme.LEGAL if implanted else theme.MUTED
        scene.text(x, y - 11, words.last_round(view, recap, self.player), 12, ink, fit=room.w)
        for dx, colour, n in zip((-26, 0, 26), COLOURS, recap.spheres[self.player], strict=True):
            art.sphere(scene, x + dx, y + 10, 9, colour, n, dim=True)


def _shortened(name: str, width: float) -> str:
    """Cut rather than shrunk: the tip has the whole name."""
    while len(name) > 2 and theme.text_width(name, 12) > width:
        name = name.removesuffix(".")[:-1] + "."
    return name


def _side_chooser(scene: Scene, pointer: Pointer, target: str, cell: Box, seat: Box) -> None:
    """Over the Action itself, and within its seat, so that it is lit whenever that is."""
    moves = pointer.plays_on(pointer.card, target)
    w, h = max(46 * len(moves) + 6, 110, cell.w), max(78, cell.h)
    x = min(max(cell.centre[0] - w / 2, seat.x), seat.right - w)
    box = Box(x, min(cell.centre[1] - h / 2, seat.bottom - h), w, h)
    scene.rect(*box, theme.DARK, stroke=theme.PICKED, width=2, radius=8)
    middle, top, question = box.centre[0], box.centre[1] - 39, phrase("sillage.which-side")
    scene.text(middle, top + 11, pointer.view.pack.label[target], 12, bold=True, fit=w - 6)
    scene.text(middle, top + 25, question, 12, theme.PICKED, bold=True)
    scene.area("chooser", *box, question)
    scene.part(f"action {target}", *box)
    for number, move in enumerate(moves):
        at, side = middle + 46 * (number - (len(moves) - 1) / 2), Side.read(move.args[-1])
        assert side
        art.sphere(scene, at, top + 55, 15, *side)
        pointer.click("side", question, move).over(scene, Box(at - 23, top + 33, 46, 44))
