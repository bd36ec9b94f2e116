"""Each player's row: alien, score, hand, three gauges and the Actions laid."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.sillage.components import BACKS, COLOURS, Colour
from gamecore.sillage.rules.aiming import Lasting, OnAnAction, effect_of
from gamecore.sillage.rules.effects import Multiply
from gamecore.sillage.rules.implant import Verdict, verdicts
from gamecore.sillage.rules.influence import at_home, card_spheres, spheres, worth
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import Laid, State, owner_of, scores
from gamecore.sillage.table import art, motion, words
from gamecore.sillage.table.cards import draw_card
from gamecore.sillage.table.layout import WIDE, laid_cells, layout_of
from gamecore.sillage.table.pointer import HAND_OF, Pointer
from gamecore.words.text import Text, join, phrase


def draw_seats(scene: Scene, pointer: Pointer) -> None:
    view = pointer.view
    standings = verdicts(view) if view.planet else [None] * view.setup.players
    for player, verdict in enumerate(standings):
        _Seat(scene, pointer, player, verdict).draw()


def draw_close_up(scene: Scene, view: State, focus: Focus) -> None:
    """The whole card of the Action that is pointed at, beside it."""
    name = (focus.hover or "").partition("|")[0].removeprefix("action ")
    if not focus.picked and (found := owner_of(view, name)):
        (cell,), (_, _, w, h) = scene.parts[f"action {name}"], WIDE.discards
        x = cell.x - w - 4 if cell.x > w + 4 else cell.right + 4
        box, bearing = Box(x, max(4, cell.centre[1] - h / 2), w, h), layout_of(scene).bearing
        scene.rect(*box.grown(3), theme.INK, radius=8)
        draw_card(scene, box, view.pack.action[name], found[1].side, bearing, moves=False)


class _Seat:
    def __init__(
        self, scene: Scene, pointer: Pointer, player: int, verdict: Verdict | None
    ) -> None:
        self.scene, self.pointer, self.view = scene, pointer, pointer.view
        self.player, self.verdict = player, verdict
        self.boxes = layout_of(scene).seat(player, self.view.setup.players)
        self.takes_the_card = player == pointer.player and f"play {pointer.card}" in pointer.legal

    def mark(self, part: str, box: Box, tip: Text | None = None) -> None:
        """With a card picked, the whole seat is one target."""
        self.scene.part(f"{part} {self.player + 1}", *box)
        if tip and (part == "seat" or not self.pointer.card):
            key = f"{part} {self.player}"
            self.scene.areas.append(self.pointer.on_seat(key, self.player, box, tip))

    def draw(self) -> None:
        scene, pointer, box = self.scene, self.pointer, self.boxes.whole
        acting = self.player == pointer.player and pointer.in_round
        scene.rect(*box, theme.RAISED if acting else theme.PANEL, radius=7)
        if self.takes_the_card or pointer.plays_on(pointer.studied, SEATS[self.player]):
            parts.highlight(scene, *box)
        self.mark("seat", box, words.standing(self.view, self.player))
        self._alien()
        self._name(acting)
        self._fan()
        x, y, w, h = self.boxes.gauges
        for number, colour in enumerate(COLOURS):
            self._gauge(Box(x + w / 3 * number, y, w / 3 - 3, h), colour)
        self.mark("gauges", self.boxes.gauges)
        self._table(self.boxes.table)

    def _alien(self) -> None:
        """Once it is counted, what came of it takes its place."""
        scene, view, name = self.scene, self.view, self.view.aliens[self.player]
        box, (x, y) = self.boxes.alien, self.boxes.alien.centre
        self.mark("alien", box, words.alien_tip(view, name) if name else None)
        if name:
            art.alien(scene, x, y, box.h, view.pack.alien[name], sideways=at_home(view, name))
        else:
            scene.rect(x - box.h * 0.37, box.y, box.h * 0.74, box.h, stroke=theme.LINE, radius=4)
        counted = view.recap and not self.pointer.in_round and view.recap.aliens[self.player]
        if not (alien := name or counted):
            return
        won = dict(view.won[self.player]).get(alien)
        good = bool(self.verdict and self.verdict.implants) if name else won is not None
        ink, stake = theme.LEGAL if good else theme.MUTED, self.boxes.stake
        if not name:
            sign = f"+{won}" if good else "✗"
            scene.text(x, y, sign, round(box.h * 0.4), ink if good else theme.DANGER, bold=True)
        value = [f"+{worth(view, name)}" + " ✓" * good] if name else []
        text = join([view.pack.label[alien], *value])
        scene.text(stake.x, stake.centre[1], text, 12, ink, align="left", fit=stake.w + 3)
        self.mark("alien", stake)
        self.mark("stake", stake)

    def _name(self, acting: bool) -> None:
        scene, view, box, score = self.scene, self.view, self.boxes.name, self.boxes.score
        y, navis = box.centre[1], view.navis == self.player
        name, ink = self.pointer.focus.name(self.player), theme.PICKED if acting else theme.INK
        size, room = min(15, box.h // 1), box.w - 17 * navis
        bold = theme.text_width(scene.say(name), 12, bold=True) <= room
        span = scene.text(box.x, y, name, size, ink, align="left", bold=bold, fit=room)
        self.mark("name", box._replace(w=span + 19 * navis))
        if navis:
            with scene.piece(box.x + span + 10, y, key="the first player"):
                art.navis(scene, 0, 0, min(8, box.h / 2))
            scene.part("navis", box.x + span + 2, y - 8, 16, 16)
        points, y = scores(view)[self.player], score.centre[1]
        scene.polygon(parts.ring(score.x + 8, y, [9, 4] * 5), theme.PICKED)
        size, room = min(34, score.h // 1), score.w - 18
        scene.text(score.x + 19, y, points, size, theme.PICKED, align="left", bold=True, fit=room)
        self.mark("score", score, words.score_tip(view, self.player))

    def _fan(self) -> None:
        """The hand in small: backs, or the faces that the viewer has seen in another's."""
        scene, view, pointer, box = self.scene, self.view, self.pointer, self.boxes.hand
        hand, in_tray = motion.in_order(view, self.player), self.player == pointer.shown_hand()
        for number, place in enumerate(motion.fan(scene, view, self.player, len(hand))):
            card, kind = hand[number], view.pack.kind[hand[number]]
            path = [] if in_tray else motion.to_hand(scene, pointer, self.player, number)
            with scene.piece(*place.centre, path=path):
                if card in BACKS or self.player == pointer.focus.viewer:
                    art.back(scene, 0, 0, place.w, place.h, kind, kind.name[0])
                else:
                    art.known(scene, 0, 0, place.h, view.pack.playable[card])
        self.mark("hand", box)
        tip, pick = words.hand_tip(view, self.player), (HAND_OF, str(self.player))
        if hand and not pointer.card:
            pinned = pointer.focus.picked == pick
            scene.area(f"fan {self.player}", *box, tip, pick=() if pinned else pick)

    def _gauge(self, box: Box, colour: Colour) -> None:
        """A tank, which is full at the threshold, or once it beats the opponent's best colour."""
        scene, view, verdict, ink = self.scene, self.view, self.verdict, art.INKS[colour]
        now = spheres(view, self.player)[colour]
        then = spheres(self.pointer.after or view, self.player)[colour]
        full, text = 1, str(now)
        if verdict and view.setup.has_thresholds:
            full = view.world.thresholds[colour]
            text = f"{now}/{full}"
        elif verdict:
            full = verdict.against + 1
            text = scene.say(phrase("sillage.gauge-contest", n=now, against=verdict.against))
        reached = now >= full and view.setup.players > 2
        decides = bool(verdict and verdict.implants and (reached or verdict.colour == colour))
        (_, _, w, h), key = box, f"gauge {self.player} {colour}"
        level, top = max(3, h * min(1, now / full)), -h / 2 + min(14, h * 0.23)
        with scene.piece(*box.centre, key=key, motion="stretch", during=(0.4, 1)):
            scene.rect(-w / 2, -h / 2, w, h, theme.blend(ink, theme.DARK, 0.88), radius=5)
            fill = theme.blend(ink, theme.DARK, 0.25 if decides else 0.5)
            scene.rect(-w / 2, h / 2 - level, w, level, fill, radius=5)
            edge = theme.INK if decides else theme.fade(ink, 0.4)
            scene.rect(-w / 2, -h / 2, w, h, stroke=edge, width=1 + 1.5 * decides, radius=5)
            art.sphere(scene, -10 * decides, top, 5 if h < 60 else 7, colour)
            tick = parts.scaled(9, top, 5 if h < 60 else 7, (-1, 0), (-0.3, 0.8), (1, -0.9))
            scene.line(
                tick, theme.fade(theme.INK, decides), 3
            )  # always there, so that it stretches
            text, ink = (text, theme.INK) if then == now else (f"{now}→{then}", theme.PICKED)
            text = text if theme.text_width(text, 12, bold=True) <= w - 3 else str(then)
            scene.text(0, min(7, h * 0.18), text, min(26, h // 2), ink, bold=True, fit=w - 3)

    def _table(self, room: Box) -> None:
        scene, row, action = self.scene, self.view.tables[self.player], self.view.pack.action
        if not row:
            scene.rect(*room.grown(-3), stroke=theme.fade(theme.LINE, 0.6), radius=6)
            if self.takes_the_card and self.pointer.card in action:
                scene.text(*room.centre, phrase("sillage.lay-it-here"), 15, theme.LEGAL, bold=True)
            else:
                scene.text(*room.centre, phrase("sillage.no-action-laid"), 12, theme.GREY)
        cells = laid_cells(room, [isinstance(effect_of(action[a.card]), Lasting) for a in row])
        for laid, cell in zip(row, cells, strict=True):
            self._action(laid, cell)
        self.mark("table", Box.around(cells) if cells else room)

    def _action(self, laid: Laid, cell: Box) -> None:
        scene, view, pointer = self.scene, self.view, self.pointer
        card, (x, y) = view.pack.action[laid.card], cell.centre
        more = card_spheres(view.pack, view.world.habitat, view.tables[self.player], laid)
        bonus = f"+{more - laid.side.spheres}" if more != laid.side.spheres else ""
        bonus = f"×{card.amount}" if isinstance(effect_of(card), Multiply) else bonus
        path, bearing = motion.from_hand(scene, pointer, card.id), layout_of(scene).bearing
        draw_card(scene, cell.grown(-1.5), card, laid.side, bearing, bonus=bonus, path=path)
        if pointer.plays_on(pointer.studied, card.id):
            parts.highlight(scene, *cell, picked=card.id == pointer.target)
        elif isinstance(pointer.effect, OnAnAction):  # out of the picked card's reach
            scene.rect(*cell, theme.fade(theme.PANEL, 0.55), radius=6)
        if pointer.is_guarded(self.player, laid):
            art.shield(scene, cell.x + 10, cell.y + 22, 10)
        if pointer.after and all(a.card != card.id for a in pointer.after.tables[self.player]):
            for lean in (-14, 14):
                scene.line([(x - lean, y - 14), (x + lean, y + 14)], theme.PICKED, 4)
        scene.part(f"action {card.id}", *cell)
        if area := pointer.on_action(card.id, self.player, cell, words.laid_tip(view, laid)):
            scene.areas.append(area)
