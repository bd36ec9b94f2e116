"""The stage: the collision, test or choice under way."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.engine.cards import HIDDEN
from gamecore.engine.moves import Move
from gamecore.stellarium.rules import dice, end
from gamecore.stellarium.rules.elements import ELEMENTS, NAMES, NOTHING, WATER, Element, total
from gamecore.stellarium.rules.state import (
    ADJUST,
    BOARD,
    FINISH,
    LOOSE,
    OVER,
    RESPOND,
    Collision,
    Test,
)
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.layout import STAGE, WIDTH
from gamecore.stellarium.table.painter import SOURCE, TILE, Box, Click, Painter
from gamecore.words.text import Text, join, phrase

_ACTIONS = {"create": "collision", "life": "test", "evolve": "evolving", "recycle": "recycle"}
"""Each verb that a turn may begin with, and its rule."""
_GO_ON, _BUTTON = ("ready", "settle", "allow"), 104
"""The moves that carry a test on, and the width of their button."""


def draw(p: Painter) -> None:
    state = p.state
    p.scene.rect(0, 0, WIDTH, STAGE, theme.PANEL, radius=7)
    p.scene.part("stage", 0, 0, WIDTH, STAGE)
    if state.drawn:
        _keep(p)
    elif "take" in p.verbs:
        _take(p)
    elif state.step == "exchange":
        _exchange(p)
    elif (tile := p.picked(TILE)) in state.seat.tiles:
        _recycle(p, str(tile))
    elif state.collision:
        _collision(p, state.collision)
    elif state.test:
        _test(p, state.test)
    elif state.phase is OVER and (reason := end.reason(state)):
        p.scene.paragraph(8, 14, tips.BOOK.sentence(reason, {}), WIDTH - 16, bold=True)
    else:
        _actions(p)


def _title(p: Painter, title: object) -> float:
    return p.scene.text(8, 11, title, align="left", bold=True, fit=WIDTH - 16)


def _slot(index: int, count: int) -> Box:
    """The place of one thing to choose, in a centred row."""
    return (WIDTH / 2 + (index - count / 2) * 78 + 3, 24, 72, 62)


def _actions(p: Painter) -> None:
    _title(p, phrase("stellarium.one-action-turn"))
    for index, (verb, rule) in enumerate(_ACTIONS.items()):
        y, can = 30 + index * 16.5, verb in p.verbs or not p.moves
        name = phrase(f"stellarium.action-{verb}")
        how = phrase(f"stellarium.how-to-{verb}" if p.moves else f"stellarium.about-{verb}")
        p.scene.text(8, y, name, 12, art.GOLD if can else theme.GREY, align="left", bold=can)
        how = how if can else phrase("stellarium.not-possible-now")
        p.scene.text(152, y, how, 12, theme.MUTED if can else theme.GREY, align="left", fit=290)
        p.area(f"about {rule}", (4, y - 8, WIDTH - 8, 16), tips.rule(rule))


def _keep(p: Painter) -> None:
    _title(p, phrase("stellarium.keep-meteorite"))
    for index, name in enumerate(p.state.drawn):
        p.tile(name, _slot(index, len(p.state.drawn)), Click(f"keep {name}"))


def _take(p: Painter) -> None:
    _title(p, phrase("stellarium.take-loose-fragment"))
    for index, element in enumerate(ELEMENTS):
        x, y, w, _ = box = _slot(index, len(ELEMENTS))
        dice_art.fragment(p.scene, x + w / 2, y + 22, 30, element)
        p.scene.text(x + w / 2, y + 49, NAMES[element])
        p.area(f"take {element}", box, tips.rule("fragment"), Click(f"take {element}"))


def _exchange(p: Painter) -> None:
    _title(p, phrase("stellarium.exchange-tokens", n=len(p.state.returned)))
    tokens = p.state.seat.tokens
    for index, value in enumerate(dict.fromkeys(tokens)):
        x, y, w, _ = box = _slot(index, len(set(tokens)))
        art.token(p.scene, x + w / 2, y + 23, 14, value)
        p.scene.text(x + w / 2, y + 50, f"×{tokens.count(value)}")
        click = Click(None if value == HIDDEN else f"return {value}")
        p.area(f"return {value}", box, tips.power("entity", "exchange"), click)


def _recycle(p: Painter, name: str) -> None:
    scene, box = p.scene, p.state.box
    art.tile(scene, 6, 14, 72, 64, box.tiles[name], name)
    scene.paragraph(86, 15, tips.recycling(box, name), 252, lines=5)
    label, tip = phrase("stellarium.recycle-it"), tips.rule("recycle")
    p.chip("recycle", (344, 10, 96, 33), label, tip, Click(f"recycle {name}"))
    label = phrase("stellarium.keep-it")
    p.chip("cancel", (344, 49, 96, 33), label, label, Click(pick=()))


def _collision(p: Painter, collision: Collision) -> None:
    scene, box, tiles = p.scene, p.state.box, collision.tiles
    card = box.planets[collision.planet]
    _title(p, phrase("stellarium.collision-planet", planet=card.name))
    step = min(64, 196 / max(1, len(tiles)))
    for index, name in enumerate(tiles):
        p.tile(name, (6 + index * step, 28, step - 2, 52 if step > 45 else 38))
    if not tiles:
        hint = phrase("stellarium.your-meteorites-collide-here")
        scene.paragraph(104, 46, hint, 170, 12, theme.MUTED, align="center")
    scene.arrow((204, 52), (224, 52), theme.MUTED)
    brought = total(box.tiles[name].core for name in tiles)
    art.icons(scene, 300, 32, total((brought, collision.missing)), 19, 146, brought)
    if collision.missing != NOTHING:
        missing = phrase("stellarium.missing", what=collision.missing.text)
        scene.paragraph(302, 62, missing, 160, align="center", lines=2)
    art.planet(scene, 410, 40, 22, card)
    p.area("collision", (226, 0, 220, STAGE), tips.rule("collision-exact"))


def _test(p: Painter, test: Test) -> None:
    scene, state = p.scene, p.state
    old, new = state.box.entities[test.entity].sides
    title = phrase("stellarium.test-for", name=old.name)
    if state.phase is FINISH:
        title = phrase("stellarium.test-failed" if test.missed else "stellarium.test-passed")
    elif state.seat.being(test.entity):
        title = join([old.name, "→", new.name])
    taken, count = _title(p, title), len(test.elements)
    # The button stands beside the dice: under an upright table, it would be off the screen.
    if count < len(ELEMENTS):
        width = WIDTH - _BUTTON - 4
        _go_on(p, (width, 27, _BUTTON - 2, 42))
    else:
        width, taken = WIDTH, taken + 70
        _go_on(p, (taken - 56, 1, 64, 19), brief=True)
    if (odds := p.chances.get(test.entity)) is not None:
        right = WIDTH - 12 - p.chance(WIDTH - 8, 11, odds)
        label = tips.chance_label(state, short=True)
        scene.text(right, 11, label, 12, theme.MUTED, align="right", fit=right - taken - 14)
        p.part("chance", (taken + 12, 0, WIDTH - taken - 12, 20), join([tips.chance(state, odds)]))
    room = min(146, (width - 2) / count)
    for index, element in enumerate(test.elements):
        _die(p, test, element, width / 2 + (index - (count - 1) / 2) * room, room)


def _go_on(p: Painter, box: Box, *, brief: bool = False) -> None:
    x, y, w, h = box
    for move in p.verbs.intersection(_GO_ON):
        label = (
            phrase(f"stellarium.briefly-{move}") if brief else tips.move_label(p.state, Move(move))
        )
        lines = theme.wrap(p.scene.say(label), w - 6, 12, bold=True)
        # Settling for a failure is allowed, but should not be what the eye goes to.
        fails = move == "settle" and p.state.test and p.state.test.missed
        fill, ink = (theme.LINE, theme.INK) if fails else (art.GOLD, theme.DARK)
        p.scene.rect(*box, fill, radius=6)
        top = y + h / 2 - 7.8 * (len(lines) - 1)
        p.scene.paragraph(x + w / 2, top, label, w - 6, 12, ink, align="center", bold=True)
        p.area(move, box, tips.word(f"due-{p.state.step}"), Click(move))


def _verdict(test: Test, element: Element, *, roomy: bool) -> tuple[Text, str]:
    need = test.need.of(element)
    if element is WATER:
        return phrase("stellarium.die-yardstick"), theme.MUTED
    if not (test.dice.of(element) and test.dice.water):
        return phrase("stellarium.die-needs", need=need), theme.INK
    short = element in test.missed
    label = phrase("stellarium.die-gap" if roomy else "stellarium.die-gap-narrow")
    label = label(gap=test.gap(element), need=need, sign="<" if short else "≥")
    return join([label, "✗" if short else "✓"]), theme.DANGER if short else theme.GREEN


def _die(p: Painter, test: Test, element: Element, x: float, room: float) -> None:
    scene, state, y = p.scene, p.state, 47
    sides = len(dice.faces(state, element))
    dice_art.die(scene, x, y, 46, element, sides, test.dice.of(element) or None)
    label, colour = _verdict(test, element, roomy=room > 130)
    scene.text(x, 81, label, 12, colour, bold=element is not WATER, fit=room - 2)
    scene.part(f"die {element}", x - room / 2 + 2, 21, room - 4, STAGE - 23)
    click = Click(f"use force {element}") if state.step == RESPOND else None
    tip = join([tips.rule("gap"), tips.rule("water-fragment") if element is WATER else ""])
    p.area(f"die {element}", (x - 27, y - 26, 54, 51), tip, click)
    if state.step != ADJUST or not p.moves:
        return
    source = LOOSE if state.seat.loose.of(element) and p.picked(SOURCE) != BOARD else BOARD
    rows, w = dice.stride(state), min(36, room / 2 - 29)
    h = 36 if rows == 1 else 25
    for step in dice.STEPS[: 2 * rows]:
        move = Move.of("spend", element, step, source)
        box = (x - 28 - w if step < 0 else x + 28, y + h * (abs(step) - 1 - rows / 2), w, h - 2)
        tip = join([tips.move_label(state, move), tips.rule("crossing")], ". ")
        p.chip(f"{element} {step!s}", box, str(step).replace("-", "−"), tip, Click(move))
