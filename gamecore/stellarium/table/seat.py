"""One player's side: their planets and entities, their meteorites, and their power tiles."""

from __future__ import annotations

from collections import Counter

from gamecore.draw import parts, theme
from gamecore.draw.shapes import Box, Motion
from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import dice, planets
from gamecore.stellarium.rules.elements import WATER
from gamecore.stellarium.rules.end import LAST_PLANET, planet_points, score
from gamecore.stellarium.rules.powers import EntityPower
from gamecore.stellarium.rules.state import ACTION, ANY_TIME, COLLIDE, OVER, PLAYERS, Being
from gamecore.stellarium.rules.tile_powers import TILE_POWERS
from gamecore.stellarium.table import art, cards, dice_art, tips
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.painter import TILE, Click, Painter
from gamecore.words.text import Text, join, phrase

_HEADER, _HAND = 26, 46
_ORB = 46
"""The width of the picture in a planet's place. Its words stand to the right."""


def draw(p: Painter, player: int, box: Box) -> None:
    state, seat, colour = p.state, p.state.seats[player], art.SEATS[player]
    edge = colour if player == state.player and state.phase is not OVER else None
    p.scene.rect(*box, theme.blend(theme.GROUND, colour, 0.09), stroke=edge, width=2, radius=10)
    p.scene.part(f"seat {player}", *box)
    _header(p, player, box._replace(h=_HEADER))
    x, w, chips = box.x + 2, box.w - 4, _chips(p, player, box.w - 4)
    floor = box.bottom - 2 - max(24, 17 * len(chips))
    system = Box(x, box.y + _HEADER, w, floor - _HAND - box.y - _HEADER)
    p.scene.part(f"system {player}", *system)
    homeless = [being for being in seat.entities if not being.planet]
    to_come = range(len(seat.planets) + 1, LAST_PLANET + 1)
    places = iter(grid(system, max(LAST_PLANET, len(seat.planets) + len(homeless)), 3))
    for name in seat.planets:
        _planet(p, player, next(places), name)
    for being in homeless:
        _being(p, player, next(places), being)
    # An entity with no planet takes the room of a place that says nothing, if there is one.
    for number in sorted(sorted(to_come, key=planets.GATES.__contains__)[len(homeless) :]):
        _orbit(p, player, next(places), number)
    _hand(p, player, Box(x, floor - _HAND, w, _HAND))
    if p.shows(f"powers {player}"):
        _powers(p, player, Box(x, floor, w, box.bottom - 2 - floor), chips)


def _header(p: Painter, player: int, box: Box) -> None:
    """From the right: the score, the tokens, the levels, and the name in the room that is left."""
    scene, state, seat, y = p.scene, p.state, p.state.seats[player], box.centre[1] + 1
    points, hidden = score(state, player), HIDDEN in seat.tokens
    total = f"{sum(points)}{'+?' * hidden}"
    wide = theme.text_width(total, 18, bold=True) + 12
    x = box.right - 4 - wide
    scene.rect(x, y - 11, wide, 22, art.GOLD, radius=11)
    scene.text(x + wide / 2, y, total, 18, theme.DARK, bold=True)
    detail = {**points._asdict(), "tokens": "?" if hidden else points.tokens}
    p.part(f"score {player}", Box(x, y - 11, wide, 22), phrase("stellarium.score-detail", **detail))
    if p.shows(part := f"tokens {player}"):
        held = Counter(seat.tokens).items() or [("", 0)]
        x -= 39 * len(held) + 2
        for index, (value, count) in enumerate(held):
            art.token(scene, x + 9 + index * 39, y, 7.5, value)
            scene.text(x + 18 + index * 39, y, f"×{count}", 12, theme.MUTED, align="left")
        p.part(part, Box(x, y - 11, 39 * len(held), 22), tips.rule("affinity"))
    if p.shows(part := f"levels {player}"):
        levels = phrase("stellarium.levels", n=planets.levels(state, seat))
        wide = scene.text(x - 5, y, levels, align="right") + 6
        x -= wide + 2
        p.part(part, Box(x, y - 11, wide, 22), join(map(tips.rule, ["level-gate", "levels"])))
    _name(p, box.x + 6, y, p.focus.name(player), x - box.x - 6, art.SEATS[player])


def _name(p: Painter, x: float, y: float, name: Text, room: float, ink: str = theme.INK) -> None:
    bold = theme.text_width(p.scene.say(name), 12, bold=True) <= room
    p.scene.text(x, y, name, 14, ink, align="left", bold=bold, fit=room)


def _orbit(p: Painter, player: int, box: Box, number: int) -> None:
    """The place of a planet that is yet to be made."""
    scene, x, y = p.scene, box.x + _ORB / 2, box.centre[1]
    scene.circle(x, y, min(14, box.h / 2), stroke=theme.LINE)
    scene.text(x, y, number, 13, theme.GREY)
    if not p.shows(part := f"orbit {player} {number}"):
        return
    tip = phrase("stellarium.orbit", n=number)
    if gate := planets.GATES.get(number):
        shut = planets.gate(p.state, p.state.seats[player], number)
        label, words = phrase("stellarium.gate", n=gate), Box(box.x + 42, box.y, 68, box.h)
        art.lines(scene, words, label, theme.ORANGE if shut else theme.GREEN)
        tip = join([tip, tips.rule("level-gate")])
    p.part(part, box, join([tip, tips.rule("end") if number == LAST_PLANET else ""]))


def _planet(p: Painter, player: int, box: Box, name: str) -> None:
    scene, state, seat = p.scene, p.state, p.state.seats[player]
    card, (x, y, w, h) = state.box.planets[name], box
    being = next((being for being in seat.entities if being.planet == name), None)
    scene.rect(*box, theme.GROUND, radius=8)
    with scene.piece(x + _ORB / 2, y + h / 2, key=name):
        art.planet(scene, 0, 0, min(19, h / 2), card)
    art.points(scene, x + 10, y + 10, planet_points(state, seat, name))
    click = Click(f"{'vacate' if state.step == 'vacate' else 'inhabit'} {name}")
    if being:
        _being(p, player, box, being)
        scene.part(f"card {name}", *box)
        scene.area(name, x, y, 20, 20, tips.planet(state.box, name), move=click.move)
    else:
        _name(p, x + _ORB, y + h * 0.22, card.name, w - _ORB + 1)
        art.icons(scene, x + (w + _ORB) / 2, y + h * 0.68, card.cost, min(14, h * 0.3), w - _ORB)
        p.card(name, box, tips.planet(state.box, name), click)


def _being(p: Painter, player: int, box: Box, being: Being) -> None:
    scene, state, (x, y, w, h) = p.scene, p.state, box
    affinity, side = state.box.entities[being.id].affinity, state.side(being)
    odds, middle = p.chances.get(being.id), x + (w + _ORB) / 2
    motion: Motion = "flip" if p.just("evolve", "evolve-free", "flip", "regress") else "slide"
    with scene.piece(x + 32, y + h - 13, key=being.id, motion=motion):
        art.creature(scene, 0, 0, 11, being.id, affinity, being.evolved)
    rows = grid(box, 3 if odds is not None and h > 38 else 2, 1)
    _name(p, x + _ORB, rows[0].centre[1], side.name, w - _ORB)
    tip: list[Text | str] = [tips.entity(state.box, being.id, being.evolved)]
    if being.evolved:
        label = phrase("stellarium.level-n", n=side.level)
        scene.text(middle, rows[1].centre[1], label, 12, art.GOLD, bold=True)
    else:
        art.gaps(scene, middle, rows[1].centre[1], cards.need(state, being.id), 14, w - _ORB)
        if player == state.player:
            tip += [tips.changed(dice.test_for(state, being.id)), tips.chance(state, odds)]
    if odds is not None and rows[2:]:
        p.chance(middle, rows[2].centre[1], odds)
    if being.curse:
        dice_art.die(scene, x + 10, y + h - 10, 20, WATER, dice.CURSED_DIE, dice.CURSED_DIE)
        tip.append(tips.BOOK.sentence("cursed", {}))
    p.card(being.id, box, join(tip), _being_click(p, player, being))
    if state.test and state.test.entity == being.id:
        parts.highlight(scene, *box, picked=True)


def _being_click(p: Painter, player: int, being: Being) -> Click:
    state, side = p.state, p.state.side(being)
    if state.step == "regress":
        return Click(f"regress {being.id}")
    if state.step == "vacate" and being.planet:
        return Click(f"vacate {being.planet}")
    acting = player == state.player and state.step not in (ACTION, "evolve")
    if acting and isinstance(side.power, EntityPower) and side.power.verb:
        return p.any_of(f"{side.power.verb.name} {side.element or side.power.die or ''}".strip())
    return Click(f"evolve {being.id}")


def _hand(p: Painter, player: int, box: Box) -> None:
    scene, state, tiles = p.scene, p.state, p.state.seats[player].tiles
    scene.part(f"hand {player}", *box)
    # A meteorite that collides leaves a hole, so that the next click finds the others in place.
    colliding = state.collision.tiles if state.collision and player == state.player else ()
    names = sorted((*tiles, *colliding))
    rows = 1 if len(names) <= 8 else 2 if len(names) <= 20 else 3
    columns = max(6, -(-len(names) // rows))
    for name, place in zip(names, grid(box, len(names), columns), strict=True):
        if name in colliding:
            if name == colliding[-1] and p.just("add"):
                way = [place.centre]
                with scene.piece(*p.impact, key=name, path=way, motion="vanish", during=(0, 0.6)):
                    art.tile(scene, 0, 0, place.w, place.h, state.box.tiles[name])
        elif state.step == "steal":
            p.tile(name, place, Click(f"steal {name}"))
        elif player == state.player and state.step in ANY_TIME:
            p.tile(name, place, Click(pick=(TILE, name)))
        else:
            p.tile(name, place, Click(f"{'add' if state.step == COLLIDE else 'recycle'} {name}"))
    if not names:
        scene.text(*box.centre, phrase("stellarium.no-meteorites"), 12, theme.MUTED)


def _chips(p: Painter, player: int, room: float) -> list[list[tuple[str, Text, float]]]:
    """Each kind of power tile held, with its label and its width, in as many rows as they need."""
    held = Counter(power.name for power in p.state.held(p.state.seats[player]))
    rows: list[list[tuple[str, Text, float]]] = []
    for power in (name for name in TILE_POWERS if name in held):
        label = join([tips.word(f"tile-{power}"), f"×{held[power]}" * (held[power] > 1)])
        wide = theme.text_width(p.scene.say(label), 12) + 10
        if not rows or sum(chip[2] for chip in rows[-1]) + wide > room:
            rows.append([])
        rows[-1].append((power, label, wide))
    return rows


def _powers(p: Painter, player: int, box: Box, rows: list[list[tuple[str, Text, float]]]) -> None:
    scene, state = p.scene, p.state
    scene.part(f"powers {player}", *box)
    if not rows:
        hint = phrase("stellarium.powers-come-here", other=PLAYERS[1 - player])
        scene.text(*box.centre, hint, 12, theme.GREY, fit=box.w)
    for chips, (x, y, _, h) in zip(rows, grid(box, len(rows), 1), strict=True):
        for power, label, wide in chips:
            place, x = Box(x, y, wide - 3, h), x + wide
            # A recycled meteorite turns over on its way here.
            motion: Motion = "flip" if p.just("recycle") else "slide"
            for name in state.seats[player].powers:
                if state.box.tiles[name].power.name == power:
                    with scene.piece(*place.centre, key=name, motion=motion):
                        art.chip(scene, Box(-place.w / 2, -h / 2, place.w, h), label)
            click = Click(why=phrase("stellarium.not-your-power"))
            if player == STELLARIUM.actor(state):
                click = p.any_of(f"use {power}")
            p.area(f"{power} {player}", place, tips.power("tile", power), click)
