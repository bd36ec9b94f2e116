"""The stage: a collision or a test, which takes the room of the cards on offer."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.shapes import Box
from gamecore.engine.moves import Move
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.elements import NOTHING, WATER, Element, total
from gamecore.stellarium.rules.state import ADJUST, BOARD, FINISH, LOOSE, RESPOND, Collision, Test
from gamecore.stellarium.table import art, cards, tips
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.number_line import PUSH, NumberLine
from gamecore.stellarium.table.painter import SOURCE, Click, Painter
from gamecore.words.text import join, phrase

_GO_ON = ("ready", "settle", "allow")
"""The moves that carry a test on."""
_IMPACT = (0.5, 1)


def shows_test(p: Painter) -> bool:
    """Once the entity has been born or has evolved, the cards on offer come back."""
    state, test = p.state, p.state.test
    if not test or state.phase is not FINISH or test.missed or test.entity in state.display:
        return bool(test)
    return p.just("succeed", "evolve") or "dice" in p.focus.lit or "stage" in p.focus.lit


def _set(p: Painter, name: str, key: str | None = None) -> None:
    at = p.at
    cards.large(p.scene, at.card, p.state, name, key)
    p.scene.part(f"card {name}", *at.card)
    p.scene.part("stage", *Box.around([at.bench, at.aside]))
    p.scene.rect(*at.bench, theme.fade(theme.PANEL, 0.75), radius=10)


def collision(p: Painter, now: Collision) -> None:
    """The planet grows with each meteorite. `seat.py` throws them."""
    scene, box, bench = p.scene, p.state.box, p.at.bench
    _set(p, now.planet)
    brought = total(box.tiles[name].core for name in now.tiles)
    cost, (x, y), room = total((brought, now.missing)), p.impact, bench.h * 0.3
    grown = 0.3 + 0.7 * sum(brought) / max(1, sum(cost))
    card = box.planets[now.planet]
    scene.circle(x, y, art.radius(card, room), stroke=theme.LINE, width=2)
    hit = p.just("add")
    with scene.piece(x, y, key=now.planet, motion="stretch", during=_IMPACT if hit else (0, 1)):
        art.planet(scene, 0, 0, room * grown, card)
    if hit:
        with scene.piece(x, y, motion="burst", during=_IMPACT):
            scene.polygon(parts.ring(0, 0, [room, room / 2] * 9), theme.fade(art.BLAST_EDGE, 0.8))
    art.icons(scene, x, bench.bottom - 54, cost, 38, bench.w - 20, brought)
    missing = phrase("stellarium.missing", what=now.missing.text)
    said = phrase("stellarium.exactly") if now.missing == NOTHING else missing
    scene.text(x, bench.bottom - 18, said, 17, bold=True, fit=bench.w - 8)
    p.area("collision", bench, tips.rule("collision-exact"))
    aside, count = p.at.aside, max(6, len(now.tiles))
    places = grid(aside, count, count if scene.tall else 2)
    for name, place in zip(now.tiles, places, strict=False):
        art.tile(scene, *place.centre, place.w, place.h, box.tiles[name])
        scene.part(f"card {name}", *place)
    if not now.tiles:
        art.lines(scene, aside.grown(-8), phrase("stellarium.collide-here"), theme.MUTED, 15)


def test(p: Painter, now: Test) -> None:
    scene, state = p.scene, p.state
    _set(p, now.entity, now.entity if now.entity in state.display else f"large {now.entity}")
    line = NumberLine(scene, p.at.bench, now, state.element_die)
    for event in p.focus.events:
        if event.kind in ("spend", "leap") and (element := event.values["element"]) in line.y:
            faces = event.values["old"], event.values["face"]
            parts.trail(scene, [line.spot(element, face).centre for face in faces], ring=False)
    pushed = p.just("cross", "discard-fragment")
    line.draw("roll" if p.just("roll") else "slide", PUSH if pushed else (0, 1))
    scene.part("dice", *Box.around(scene.boxes(["die"])))
    for element in now.elements:
        _controls(p, line, element)
    _verdict(p, now)
    for move in p.verbs.intersection(_GO_ON):
        # Settling for a failure is allowed, but should not be what the eye goes to.
        fails = move == "settle" and now.missed
        fill, ink = (theme.LINE, theme.INK) if fails else (art.GOLD, theme.DARK)
        label, size = tips.move_label(state, Move(move)), 14 if scene.tall else 18
        scene.rect(*p.at.button, fill, radius=8)
        art.lines(scene, p.at.button.grown(-4), label, ink, size, bold=True)
        p.area(move, p.at.button, tips.word(f"due-{state.step}"), Click(move))


def _verdict(p: Painter, now: Test) -> None:
    scene, state, aside, button = p.scene, p.state, p.at.aside, p.at.button
    key, ink = "to-roll", theme.INK
    if now.rolled:
        key, ink = ("narrow", theme.DANGER) if now.missed else ("wide", theme.LEGAL)
        key += "-settled" * (state.phase is FINISH)
    odds = p.chances.get(now.entity)
    beside = Box(aside.x, aside.y, button.x - aside.x - 4, aside.h)
    if odds is None or not scene.tall:
        box, size = (beside, 14) if scene.tall else (Box(*aside[:3], 110).grown(-8), 22)
        art.lines(scene, box, phrase(f"stellarium.verdict-{key}"), ink, size, bold=True)
    if odds is not None:
        x, y, w, h = box = beside if scene.tall else Box(aside.x, button.y - 60, aside.w, 48)
        p.chance(x + 36, y + h / 2, odds, 20)
        art.lines(scene, Box(x + 72, y, w - 74, h), tips.chance_label(state, True), theme.MUTED)
        p.part("chance", box, join([tips.chance(state, odds)]))


def _controls(p: Painter, line: NumberLine, element: Element) -> None:
    state = p.state
    place = line.spot(element, line.test.dice.of(element))
    p.dice[element] = place.centre
    click = Click(f"use force {element}") if state.step == RESPOND else None
    tip = join([tips.rule("gap"), tips.rule("water-fragment") if element is WATER else ""])
    p.area(f"die {element}", place, tip, click)
    if state.step != ADJUST or not p.moves:
        return
    source = LOOSE if state.seat.loose.of(element) and p.picked(SOURCE) != BOARD else BOARD
    rows = dice.stride(state)
    for step in dice.STEPS[: 2 * rows]:
        move, box = Move.of("spend", element, step, source), line.button(element, step, rows)
        tip = join([tips.move_label(state, move), tips.rule("crossing")], ". ")
        p.chip(f"{element} {step!s}", box, str(step).replace("-", "−"), tip, Click(move), 15)
