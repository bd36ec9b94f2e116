"""One player's side: their planets and entities, their meteorites, and their power tiles."""

from __future__ import annotations

from collections import Counter
from functools import partial

from gamecore.draw import parts, theme
from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import dice, planets
from gamecore.stellarium.rules.elements import WATER
from gamecore.stellarium.rules.end import LAST_PLANET, planet_points, score
from gamecore.stellarium.rules.powers import EntityPower
from gamecore.stellarium.rules.state import ACTION, ANY_TIME, COLLIDE, OVER, PLAYERS, Being
from gamecore.stellarium.rules.tile_powers import TILE_POWERS
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.layout import SEAT, WIDTH
from gamecore.stellarium.table.painter import TILE, Click, Painter
from gamecore.words.text import Text, join, phrase

_SYSTEM, _BEING, _HAND, _POWERS = 22, 60, 131, 179
"""The top of each row."""
_SLOT = _HAND - _SYSTEM - 2


def draw(p: Painter, player: int) -> None:
    state, seat = p.state, p.state.seats[player]
    edge = art.SEATS[player] if player == state.player and state.phase is not OVER else None
    p.scene.rect(0, 0, WIDTH, SEAT, theme.PANEL, stroke=edge, width=1.5, radius=7)
    p.scene.part(f"seat {player}", 0, 0, WIDTH, SEAT)
    p.scene.part(f"system {player}", 3, _SYSTEM, WIDTH - 6, _SLOT)
    _header(p, player)
    homeless = [being for being in seat.entities if not being.planet]
    to_come = range(len(seat.planets) + 1, LAST_PLANET + 1)
    # An entity with no planet takes the room of a place that says nothing.
    spared = [number for number in to_come if number not in planets.GATES][: len(homeless)]
    row = [
        *(partial(_planet, name=name) for name in seat.planets),
        *(partial(_being, being=being) for being in homeless),
        *(partial(_orbit, number=number) for number in to_come if number not in spared),
    ]
    step = (WIDTH - 4) / len(row)
    for slot, drawn in enumerate(row):
        drawn(p, player, 3 + slot * step, step - 2)
    _hand(p, player)
    _powers(p, player)


def _header(p: Painter, player: int) -> None:
    scene, state, seat, y = p.scene, p.state, p.state.seats[player], 11.5
    name, points = p.focus.name(player), score(state, player)
    scene.text(8, y, name, 12, art.SEATS[player], align="left", bold=True, fit=152)
    if p.shows(part := f"levels {player}"):
        scene.text(166, y, phrase("stellarium.levels", n=planets.levels(state, seat)), align="left")
        p.part(part, (162, 2, 72, 19), join(map(tips.rule, ["level-gate", "levels"])))

    hidden = HIDDEN in seat.tokens
    if p.shows(part := f"tokens {player}"):
        for index, (value, count) in enumerate(Counter(seat.tokens).items() or [("", 0)]):
            art.token(scene, 248 + index * 42, y, 8, value)
            scene.text(258 + index * 42, y, f"×{count}", 12, theme.MUTED, align="left")
        p.part(part, (236, 2, 128, 19), tips.rule("affinity"))

    total = phrase("stellarium.points-seen" if hidden else "stellarium.points", n=sum(points))
    scene.text(WIDTH - 8, y, total, 12, art.GOLD, align="right", bold=True)
    detail = {**points._asdict(), "tokens": "?" if hidden else points.tokens}
    p.part(f"score {player}", (366, 2, 76, 19), phrase("stellarium.score-detail", **detail))


def _orbit(p: Painter, player: int, x: float, w: float, number: int) -> None:
    """The place of a planet that is yet to be made."""
    scene, middle = p.scene, x + w / 2
    scene.circle(middle, _SYSTEM + 22, 14, stroke=theme.LINE)
    scene.text(middle, _SYSTEM + 22, number, 12, theme.MUTED)
    if not p.shows(part := f"orbit {player} {number}"):
        return
    tip = phrase("stellarium.place-for-planet-number-n", n=number)
    if gate := planets.GATES.get(number):
        colour = (
            theme.ORANGE if planets.gate(p.state, p.state.seats[player], number) else theme.GREEN
        )
        label = phrase("stellarium.needs-n-levels", n=gate)
        scene.paragraph(middle, _SYSTEM + 52, label, 60, 12, colour, align="center")
        tip = join([tip, tips.rule("level-gate")])
    if number == LAST_PLANET:
        tip = join([tip, tips.rule("end")])
    p.part(part, (x, _SYSTEM, w, _SLOT), tip)


def _planet(p: Painter, player: int, x: float, w: float, name: str) -> None:
    scene, state, seat = p.scene, p.state, p.state.seats[player]
    card, middle = state.box.planets[name], x + w / 2
    being = next((being for being in seat.entities if being.planet == name), None)
    scene.rect(x, _SYSTEM, w, _SLOT, theme.GROUND, radius=6)
    with scene.piece(middle - 1, _SYSTEM + 20, key=name):
        art.planet(scene, 0, 0, 16, card)
    art.points(scene, x + w - 11, _SYSTEM + 11, planet_points(state, seat, name))
    click = Click(f"{'vacate' if state.step == 'vacate' else 'inhabit'} {name}")
    box = (x, _SYSTEM, w, _BEING - _SYSTEM if being else _SLOT)
    p.card(name, box, tips.planet(state.box, name), click)
    if being:
        _being(p, player, x, w, being)
        return
    p.name(middle, _SYSTEM + 48, card.name, w - 2)
    art.icons(scene, middle, _SYSTEM + 70, card.cost, 13, w - 10)
    life_points = phrase("stellarium.n-with-life", n=card.inhabited)
    scene.text(middle, _SYSTEM + 96, life_points, 12, theme.MUTED, fit=w - 2)


def _being(p: Painter, player: int, x: float, w: float, being: Being) -> None:
    scene, state, y, middle = p.scene, p.state, _BEING, x + w / 2
    card, side, odds = state.box.entities[being.id], state.side(being), p.chances.get(being.id)
    box = (x, y, w, _SYSTEM + _SLOT - y)
    scene.rect(*box, theme.blend(theme.GROUND, dice_art.COLOURS[card.affinity], 0.16), radius=6)
    with scene.piece(x + 13, y - 12, key=f"{being.id} alive"):
        art.creature(scene, 0, 0, 11, being.id, card.affinity, being.evolved)
    p.name(middle, y + 8, side.name, w - 2)
    p.power(middle, y + 27.5, side, w - 1)
    tip: list[Text | str] = [tips.entity(state.box, being.id, being.evolved)]
    if being.evolved:
        label = phrase("stellarium.level-n", n=side.level)
        scene.text(middle, y + 55, label, 12, art.GOLD, bold=True, fit=w - 2)
    else:
        need = card.sides[1].test
        if player == state.player:
            test = dice.test_for(state, being.id)
            need = test.need
            tip += [tips.changed(test), tips.chance(state, odds)]
        art.gaps(scene, middle, y + 48, need)
        if odds is None:
            scene.text(middle, y + 61, phrase("stellarium.to-evolve"), 12, theme.MUTED, fit=w - 2)
        else:
            if w - p.chance(x + w - 4, y + 61, odds) > 25:
                art.crown(scene, x + 14, y + 70, 9)
    if being.curse:
        dice_art.die(scene, x + w - 12, y - 9, 20, WATER, dice.CURSED_DIE, dice.CURSED_DIE)
        tip.append(tips.BOOK.sentence("cursed", {}))
    p.card(being.id, box, join(tip), _being_click(p, player, being))
    if state.test and state.test.entity == being.id:
        parts.highlight(scene, *box, picked=True)


def _being_click(p: Painter, player: int, being: Being) -> Click:
    state, side = p.state, p.state.side(being)
    if state.step == "regress":
        return Click(f"regress {being.id}")
    acting = player == state.player and state.step not in (ACTION, "evolve")
    if acting and isinstance(side.power, EntityPower) and side.power.verb:
        return p.any_of(f"{side.power.verb.name} {side.element or side.power.die or ''}".strip())
    return Click(f"evolve {being.id}")


def _hand(p: Painter, player: int) -> None:
    state, tiles = p.state, p.state.seats[player].tiles
    p.scene.part(f"hand {player}", 3, _HAND, WIDTH - 6, 45)
    # A meteorite that collides leaves a hole, so that the next click finds the others in place.
    colliding = state.collision.tiles if state.collision and player == state.player else ()
    places = sorted((*tiles, *colliding))
    rows = 1 if len(places) <= 9 else 2 if len(places) <= 22 else 3
    columns = max(6, -(-len(places) // rows))
    w, h = (WIDTH - 4) / columns, 47 / rows
    for name in tiles:
        index = places.index(name)
        box = (3 + index % columns * w, _HAND + index // columns * h, w - 2, h - 2)
        if state.step == "steal":
            click = Click(f"steal {name}")
        elif player == state.player and state.step in ANY_TIME:
            click = Click(pick=(TILE, name))
        else:
            click = Click(f"{'add' if state.step == COLLIDE else 'recycle'} {name}")
        p.tile(name, box, click)
    if not tiles:
        p.scene.text(
            8, _HAND + 22, phrase("stellarium.no-meteorites"), 12, theme.MUTED, align="left"
        )


def _powers(p: Painter, player: int) -> None:
    state, height = p.state, SEAT - _POWERS - 1
    if not p.shows(f"powers {player}"):
        return
    held = Counter(power.name for power in state.held(state.seats[player]))
    p.scene.part(f"powers {player}", 3, _POWERS, WIDTH - 6, height - 2)
    if not held:
        hint = phrase("stellarium.powers-come-here", other=PLAYERS[1 - player])
        p.scene.text(8, _POWERS + 15, hint, 12, theme.MUTED, align="left", fit=WIDTH - 16)
    columns, h = 4 if len(held) <= 8 else 5, height if len(held) <= 4 else height / 2
    w = (WIDTH - 4) / columns
    for index, power in enumerate(name for name in TILE_POWERS if name in held):
        box = (3 + index % columns * w, _POWERS + index // columns * h, w - 2, h - 2)
        label = join([tips.word(f"tile-{power}"), f"×{held[power]}" * (held[power] > 1)])
        click = Click(why=phrase("stellarium.that-power-is-your-opponents"))
        if player == STELLARIUM.actor(state):
            click = p.any_of(f"use {power}")
        p.chip(f"{power} {player}", box, label, tips.power("tile", power), click)
