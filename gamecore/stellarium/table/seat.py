"""One player's side: their planets and entities, their meteorites, and their power tiles."""

from __future__ import annotations

from collections import Counter

from gamecore.draw import parts, theme
from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import life, planets, turn
from gamecore.stellarium.rules.gap import WATER
from gamecore.stellarium.rules.powers import TILE_POWERS
from gamecore.stellarium.rules.score import planet_points, score
from gamecore.stellarium.rules.state import ACTION, ANY_TIME, COLLIDE, OVER, Being
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.painter import TILE, Click, Painter
from gamecore.words.text import Text, join, phrase

TOP, WIDTH = 216, 446
_SYSTEM, _HAND, _POWERS = TOP + 24, TOP + 127, TOP + 182
_NOT_YOURS = phrase("stellarium.that-power-is-your-opponents")


def draw(p: Painter, player: int) -> None:
    state, seat, x = p.state, p.state.seats[player], 2 + player * (WIDTH + 4)
    playing = player == state.player and state.phase != OVER
    edge = art.SEATS[player] if playing else None
    p.scene.rect(x, TOP, WIDTH, 222, theme.PANEL, stroke=edge, width=1.5, radius=7)
    _header(p, player, x)
    homeless = [being for being in seat.entities if not being.planet]
    step = (WIDTH - 6) / (turn.LAST_PLANET + len(homeless))
    for slot in range(turn.LAST_PLANET):
        left = x + 4 + slot * step
        if slot < len(seat.planets):
            _planet(p, player, left, step - 2, seat.planets[slot])
        else:
            _orbit(p, player, left, step - 2, slot + 1)
    for slot, being in enumerate(homeless, turn.LAST_PLANET):
        _being(p, player, x + 4 + slot * step, step - 2, being)
    _hand(p, player, x + 5)
    _powers(p, player, x + 5)


def _header(p: Painter, player: int, x: float) -> None:
    scene, state, seat, y = p.scene, p.state, p.state.seats[player], TOP + 12
    name, points = p.focus.name(player), score(state, player)
    scene.text(x + 8, y, name, 12, art.SEATS[player], align="left", bold=True, fit=140)
    levels = phrase("stellarium.levels", n=planets.levels(state, seat))
    scene.text(x + 156, y, levels, 11, align="left")
    tip = join([tips.rule("level-gate"), tips.rule("levels")])
    p.area(f"levels {player}", (x + 152, TOP + 2, 64, 20), tip)

    hidden = HIDDEN in seat.tokens
    counts = Counter(seat.tokens)
    for index, (value, count) in enumerate(counts.items() or [("", 0)]):
        art.token(scene, x + 234 + index * 41, y, 7.5, value)
        scene.text(x + 244 + index * 41, y, f"×{count}", 10, theme.MUTED, align="left")
    p.area(f"tokens {player}", (x + 222, TOP + 2, 124, 20), tips.rule("affinity"))

    total = phrase("stellarium.nmore-pts", n=sum(points), more="+?" * hidden)
    scene.text(x + WIDTH - 8, y, total, 12, art.GOLD, align="right", bold=True)
    detail = phrase("stellarium.planets-planets-affinity")
    tip = detail(**{**points._asdict(), "tokens": "?" if hidden else points.tokens})
    p.area(f"score {player}", (x + 356, TOP + 2, 86, 20), tip)


def _orbit(p: Painter, player: int, x: float, w: float, number: int) -> None:
    """The place of a planet that is yet to be made."""
    scene, middle = p.scene, x + w / 2
    scene.circle(middle, _SYSTEM + 24, 14, stroke=theme.LINE)
    scene.text(middle, _SYSTEM + 24, number, 11, theme.MUTED)
    tip = phrase("stellarium.place-for-planet-number-n", n=number)
    if gate := planets.GATES.get(number):
        shut = planets.levels(p.state, p.state.seats[player]) < gate
        label = phrase("stellarium.needs-n-levels", n=gate)
        colour = theme.ORANGE if shut else theme.GREEN
        scene.paragraph(middle, _SYSTEM + 52, label, 52, 10, colour, align="center")
        tip = join([tip, tips.rule("level-gate")])
    if number == turn.LAST_PLANET:
        tip = join([tip, tips.rule("end")])
    p.area(f"orbit {player} {number}", (x, _SYSTEM, w, 99), tip)


def _planet(p: Painter, player: int, x: float, w: float, name: str) -> None:
    scene, state, seat = p.scene, p.state, p.state.seats[player]
    card, being = (
        state.box.planets[name],
        next((b for b in seat.entities if b.planet == name), None),
    )
    scene.rect(x, _SYSTEM, w, 99, theme.GROUND, radius=6)
    with scene.piece(x + w / 2 - 3, _SYSTEM + 24, key=name):
        art.planet(scene, 0, 0, 16.5, card)
    art.points(scene, x + w - 10, _SYSTEM + 10, planet_points(state, seat, name))
    click = Click(f"{'vacate' if state.step == 'vacate' else 'inhabit'} {name}")
    p.area(name, (x, _SYSTEM, w, 43 if being else 99), tips.planet(state.box, name), click)
    if being:
        _being(p, player, x, w, being)
        return
    scene.text(x + w / 2, _SYSTEM + 50, card.name, 10, bold=True, fit=w - 4)
    art.icons(scene, x + w / 2, _SYSTEM + 70, card.cost, 11, w - 16)
    life_points = phrase("stellarium.n-with-life", n=card.inhabited)
    scene.text(x + w / 2, _SYSTEM + 90, life_points, 9.5, theme.MUTED, fit=w - 4)


def _being(p: Painter, player: int, x: float, w: float, being: Being) -> None:
    scene, state, y = p.scene, p.state, _SYSTEM + 44
    card, side, odds = state.box.entities[being.id], state.side(being), p.chances.get(being.id)
    tint = theme.blend(theme.GROUND, dice_art.COLOURS[card.affinity], 0.16)
    scene.rect(x, y, w, 55, tint, radius=6)
    with scene.piece(x + 14, y - 13, key=f"{being.id} alive"):
        art.creature(scene, 0, 0, 11, being.id, card.affinity, being.evolved)
    scene.text(x + w / 2, y + 9, side.name, 10, bold=True, fit=w - 3)
    scene.text(x + w / 2, y + 21, tips.power_label(side), 9, theme.MUTED, fit=w - 1)
    tip: list[Text | str] = [tips.entity(state.box, being.id, being.evolved)]
    if being.evolved:
        label = phrase("stellarium.level-n", n=side.level)
        scene.text(x + w / 2, y + 41, label, 10, art.GOLD, bold=True, fit=w - 3)
    else:
        need = card.sides[1].test
        if player == state.player:
            test = life.test_for(state, being.id)
            need = test.need
            tip.append(tips.changed(test))
        art.gaps(scene, x + w / 2, y + 35, need, min(10, w / 6.3))
        evolve = phrase("stellarium.evolve")
        if odds is None:
            scene.text(x + w / 2, y + 47, phrase("stellarium.to-evolve"), 9, theme.MUTED, fit=w - 2)
        else:
            scene.text(x + 3, y + 47, evolve, 9, theme.MUTED, align="left", fit=w - 36)
            p.chance(x + w - 3, y + 47, odds, 9.5)
            tip.append(tips.chance(odds))
    if being.curse:
        dice_art.die(scene, x + w - 11, y - 11, 17, WATER, 4, 4)
        tip.append(tips.BOOK.sentence("cursed", {}))
    p.area(being.id, (x, y, w, 55), join(tip), _being_click(p, player, being))
    if state.test and state.test.entity == being.id:
        parts.highlight(scene, x, y, w, 55, picked=True)


def _being_click(p: Painter, player: int, being: Being) -> Click:
    state, side = p.state, p.state.side(being)
    if state.step == "regress":
        return Click(f"regress {being.id}")
    verbs = {
        "reroll-water": "reroll water",
        **{power: f"{power} {side.element}" for power in ("reroll", "set")},
        **{power: power for power in ("waive", "swap", "retype")},
    }
    if player == state.player and state.step not in (ACTION, "evolve") and side.power in verbs:
        return p.any_of(verbs[side.power])
    return Click(f"evolve {being.id}")


def _hand(p: Painter, player: int, x: float) -> None:
    state, tiles = p.state, p.state.seats[player].tiles
    rows = 1 if len(tiles) <= 9 else 2 if len(tiles) <= 22 else 3
    columns = max(8, -(-len(tiles) // rows))
    w, h = (WIDTH - 7) / columns, 54 / rows
    for index, name in enumerate(tiles):
        box = (x + index % columns * w, _HAND + index // columns * h, w - 3, h - 3)
        if state.step == "steal":
            click = Click(f"steal {name}")
        elif player == state.player and state.step in ANY_TIME:
            click = Click(pick=(TILE, name))
        else:
            click = Click(f"{'add' if state.step == COLLIDE else 'recycle'} {name}")
        p.tile(name, box, click)
    if not tiles:
        none = phrase("stellarium.no-meteorites")
        p.scene.text(x + 4, _HAND + 25, none, 10, theme.MUTED, align="left")


def _powers(p: Painter, player: int, x: float) -> None:
    state, seat = p.state, p.state.seats[player]
    counts = {power: n for power in TILE_POWERS if (n := len(state.held(seat, power)))}
    if not counts:
        hint = phrase("stellarium.power-tiles-come-here-when")
        p.scene.text(x + 4, _POWERS + 18, hint, 10, theme.MUTED, align="left")
    columns = 4 if len(counts) <= 8 else 5
    w = (WIDTH - 7) / columns
    for index, (power, count) in enumerate(counts.items()):
        box = (x + index % columns * w, _POWERS + index // columns * 19.5, w - 3, 17)
        label = join([tips.word(f"tile-{power}"), f"×{count}" * (count > 1)])
        mine = player == STELLARIUM.actor(state)
        click = p.any_of(f"use {power}") if mine else Click(why=_NOT_YOURS)
        p.chip(f"{power} {player}", box, label, tips.power("tile", power), click)
