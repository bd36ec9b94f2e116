"""Each player's side of the table: alien, score, hand, three gauges and the Actions laid."""

from __future__ import annotations

import math

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.sillage.pack import ACTION, BACKS, COLOURS, LASTING, POUKRAM, Side
from gamecore.sillage.rules import targets
from gamecore.sillage.rules.influence import (
    Verdict,
    at_home,
    card_spheres,
    spheres,
    verdicts,
    worth,
)
from gamecore.sillage.rules.state import SEATS, Laid, State, scores
from gamecore.sillage.rules.wording import effect_text
from gamecore.sillage.table import art, words
from gamecore.sillage.table.aim import HAND_OF, Aim
from gamecore.sillage.table.layout import (
    CAPTION_HEIGHT,
    NAME_HEIGHT,
    PLANET_AT,
    Box,
    captioned_grid,
    grid,
    seat_boxes,
)
from gamecore.words.text import Text, phrase


def draw_seats(scene: Scene, aim: Aim) -> None:
    cells: dict[str, Box] = {}
    for player, box in enumerate(seat_boxes(aim.view.setup.players)):
        cells |= _Seat(scene, aim, player, box).draw()
    if aim.card and aim.target in cells:
        _side_chooser(scene, aim, aim.card, aim.target, cells[aim.target])


class _Seat:
    def __init__(self, scene: Scene, aim: Aim, player: int, box: Box) -> None:
        self.scene, self.aim, self.view, self.player, self.box = scene, aim, aim.view, player, box
        self.row = 15 if box.h < 150 else 19
        self.verdict = verdicts(self.view)[player] if self.view.planet else None

    def line(self, number: float) -> float:
        return self.box.y + 3 + self.row * (number + 0.5)

    def draw(self) -> dict[str, Box]:
        scene, aim, view, (x, y, w, h) = self.scene, self.aim, self.view, self.box
        acting = self.player == aim.player and view.phase not in ("implant", "over")
        edge = theme.MUTED if acting else None
        scene.rect(x, y, w, h, theme.PANEL, stroke=edge, width=1.5, radius=7)
        own = self.player == aim.player and f"play {aim.card}" in aim.legal
        if own or aim.plays_on(aim.studied, SEATS[self.player]):
            parts.highlight(scene, x, y, w, h)
        self.area(self.box, words.standing(view, self.player))
        self._alien()
        self._name(acting)
        self._fan()
        for number, colour in enumerate(COLOURS):
            self._gauge(x + w - 132, self.line(number), colour)
        top = 3 * self.row + 5
        room = Box(x + 4, y + top, w - 8, h - top - 1)
        if not view.tables[self.player]:
            self._recap(room)
        table = view.tables[self.player]
        lasting = any(view.pack.action[laid.card].effect in LASTING for laid in table)
        roomy = captioned_grid(room, len(table)) if lasting else []
        boxes = roomy or grid(room, len(table))
        cells = {laid.card: cell for laid, cell in zip(table, boxes, strict=True)}
        for laid in table:
            self._action(laid, cells[laid.card], CAPTION_HEIGHT if roomy else 0)
        return cells

    def area(self, box: Box, tip: Text, part: str = "seat") -> None:
        self.scene.area(**box._asdict(), **self.aim.on_seat(self.player, tip, part))

    def _alien(self) -> None:
        scene, view, name = self.scene, self.view, self.view.aliens[self.player]
        x, y, h = self.box.x + 32, self.line(1), 3 * self.row - 4
        if name is None:
            scene.rect(x - h * 0.37, y - h / 2, h * 0.74, h, stroke=theme.RAISED, radius=4)
            return
        art.alien(scene, x, y, h, view.pack.alien[name], sideways=at_home(view, name))
        self.area(Box(x - 28, y - h / 2, 56, h), words.alien_tip(view, name), "alien")

    def _name(self, acting: bool) -> None:
        scene, view, x, y = self.scene, self.view, self.box.x + 64, self.line(0)
        name = ("▸ " if acting else "") + self.aim.focus.name(self.player).say(scene.lang)
        span = scene.text(x, y, name, 11, align="left", bold=True, fit=138)
        if view.navis == self.player:
            art.navis(scene, x + span + 11, y)
        y, points = self.line(1), scores(view)[self.player]
        span = scene.text(x, y, f"★ {points}", 11, theme.PICKED, align="left", bold=True)
        self.area(Box(x, y - 7, span + 4, 14), words.score_tip(view, self.player), "score")
        if alien := view.aliens[self.player]:
            implants = self.verdict is not None and self.verdict.implants
            stake = f"{view.pack.label[alien].say(scene.lang)} +{worth(view, alien)}"
            stake, ink = (f"{stake} ✓", theme.LEGAL) if implants else (stake, theme.MUTED)
            scene.text(x + span + 9, y, stake, 10, ink, align="left", bold=implants, fit=146 - span)

    def _fan(self) -> None:
        """The hand in small: backs, or the faces that the viewer knows."""
        scene, view, hand = self.scene, self.view, self.view.hands[self.player]
        x, y, h = self.box.x + 64, self.line(2), self.row - 1
        pitch = min(h + 3, 154 / max(1, len(hand)))
        for number, card in enumerate(sorted(hand, key=view.pack.kind.__getitem__)):
            at, kind = x + pitch * (number + 0.5), view.pack.kind[card]
            if card in BACKS:
                art.back(scene, at, y, pitch - 3, h, kind, "A" if kind == ACTION else "P")
            elif kind == POUKRAM:
                art.small_poukram(scene, at, y, pitch - 2, h, view.pack.label[card].say(scene.lang))
            else:
                art.sphere(scene, at, y, h * 0.46, *view.pack.action[card].sides[0])
        if hand:
            box, tip = Box(x, y - h / 2, pitch * len(hand), h), words.hand_tip(view, self.player)
            if self.aim.card:
                self.area(box, tip, "held")
            else:
                pick = (HAND_OF, str(self.player))
                pinned = self.aim.focus.picked == pick
                scene.area(f"fan {self.player}", *box, tip, pick=() if pinned else pick)

    def _gauge(self, x: float, y: float, colour: str) -> None:
        scene, view, ink = self.scene, self.view, art.INKS[colour]
        now = spheres(view, self.player)[colour]
        then = spheres(self.aim.after or view, self.player)[colour]
        mark, written = _goal(view, self.verdict, colour)
        art.sphere(scene, x + 6, y, 5, colour)
        cells = min(12, max(6, mark + 1, now, then))
        pitch, left = 66 / cells, x + 16
        for cell in range(cells):
            fill = ink if cell < min(now, then) else theme.RAISED
            changing = min(now, then) <= cell < max(now, then)
            fill = theme.blend(ink, fill, 0.45) if changing and then > now else fill
            edge = theme.PICKED if changing else None
            scene.rect(left + cell * pitch, y - 4, pitch - 1.5, 8, fill, stroke=edge, radius=1.5)
        if 0 < mark <= cells:
            tick = left + mark * pitch - 0.75
            scene.line([(tick, y - 6.5), (tick, y + 6.5)], theme.INK, 2)
        verdict = self.verdict
        won = verdict is not None and verdict.implants and now >= mark
        won = won and (view.setup.players > 2 or now == (verdict and verdict.spheres))
        text, ink = (f"{now}{written}✓", theme.LEGAL) if won else (f"{now}{written}", theme.INK)
        if then != now:
            text, ink = f"{now}→{then}", theme.PICKED
        scene.text(x + 85, y, text, 10.5, ink, align="left", bold=won or then != now, fit=46)

    def _action(self, laid: Laid, cell: Box, caption: float) -> None:
        scene, view, aim = self.scene, self.view, self.aim
        face = cell.h - NAME_HEIGHT - caption
        card, r = view.pack.action[laid.card], min(cell.w, face) * 0.44
        x, y = cell.x + cell.w / 2, cell.y + face / 2
        if aim.plays_on(aim.studied, card.id):
            picked = card.id == aim.target
            parts.highlight(scene, cell.x + 1, cell.y, cell.w - 2, cell.h - 1, picked=picked)
        bearing = math.degrees(math.atan2(PLANET_AT[1] - y, PLANET_AT[0] - x))
        art.action(scene, x, y, r, card, laid.side, bearing)
        size = 9 if cell.w < 66 else 10.5
        label = _shortened(card.label.say(scene.lang), size, cell.w - 2)
        scene.text(x, cell.y + face + 5, label, size)
        if caption and card.effect in LASTING:
            text, top = effect_text(card), cell.y + face + 17
            scene.paragraph(x, top, text, cell.w - 4, 9, theme.MUTED, align="center", lines=3)
        corner = (x + r * (0.85 if x > PLANET_AT[0] else -0.85), y - r * 0.8)
        if card in targets.guards_of(view, self.player):
            art.shield(scene, *corner)
        elif card.effect == "multiply":
            art.badge(scene, *corner, f"×{card.amount}")
        elif bonus := card_spheres(view, view.tables[self.player], laid) - laid.side.spheres:
            art.badge(scene, *corner, f"+{bonus}")
        if aim.after and all(each.card != card.id for each in aim.after.tables[self.player]):
            for lean in (-r * 0.7, r * 0.7):
                scene.line([(x - lean, y - r * 0.7), (x + lean, y + r * 0.7)], theme.PICKED, 3)
        scene.area(**cell._asdict(), **aim.on_action(card.id, words.laid_tip(view, laid)))

    def _recap(self, room: Box) -> None:
        scene, view, recap = self.scene, self.view, self.view.recap
        x, y = room.x + room.w / 2, room.y + room.h / 2
        if recap is None or view.phase in ("implant", "over"):
            scene.text(x, y, phrase("sillage.no-action-laid"), 10, theme.GREY)
            return
        implanted = recap.aliens[self.player] in dict(view.won[self.player])
        ink = theme.LEGAL if implanted else theme.MUTED
        scene.text(x, y - 11, words.last_round(view, recap, self.player), 10.5, ink, fit=room.w)
        for dx, colour, count in zip(
            (-26, 0, 26), COLOURS, recap.spheres[self.player], strict=True
        ):
            art.sphere(scene, x + dx, y + 10, 9, colour, count, dim=True)


def _goal(view: State, verdict: Verdict | None, colour: str) -> tuple[int, str]:
    """Where a gauge's mark stands, and how it is written after the count."""
    if verdict is None:
        return 0, ""
    if view.setup.players == 2 and not view.setup.duel_threshold:
        return verdict.against, f" v {verdict.against}"
    need = view.pack.planet[view.planet or ""].thresholds[colour]
    return need, f"/{need}"


def _shortened(name: str, size: float, width: float) -> str:
    """Cut rather than shrunk: the tip has the whole name."""
    while len(name) > 2 and theme.text_width(name, size) > width:
        name = name.removesuffix(".")[:-1] + "."
    return name


def _side_chooser(scene: Scene, aim: Aim, card: str, target: str, cell: Box) -> None:
    moves = aim.plays_on(card, target)
    w, h = max(50 * len(moves), 100) + 8, 62
    # Beside the card, on the planet's side, where it hides no gauge.
    x = cell.x + cell.w if cell.x < PLANET_AT[0] else cell.x - w
    y = cell.y + (cell.h - h) / 2
    scene.rect(x, y, w, h, theme.DARK, stroke=theme.PICKED, width=2, radius=8)
    question = phrase("sillage.which-side")
    scene.text(x + w / 2, y + 11, question, 10.5, theme.PICKED, bold=True)
    scene.area("chooser", x, y, w, h, question)
    for number, move in enumerate(moves):
        at, side = x + w / 2 + 50 * (number - (len(moves) - 1) / 2), Side.read(move.args[-1])
        assert side
        art.sphere(scene, at, y + 39, 15, *side)
        scene.area(x=at - 25, y=y + 18, w=50, h=42, **aim.click("side", question, move))
