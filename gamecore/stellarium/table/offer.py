"""The top of the table: the planets on offer, the display, and the menus that cover them."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.engine.moves import Move
from gamecore.stellarium.rules import life
from gamecore.stellarium.rules.gap import NAMES
from gamecore.stellarium.rules.notation import read
from gamecore.stellarium.rules.state import ACTION
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.painter import MENU, Click, Painter, beginning
from gamecore.words.text import Text, join, phrase

TOP, HEIGHT = 22, 96
PLANET_WIDTH, ENTITY_WIDTH = 62, 80


def draw(p: Painter) -> None:
    scene, state = p.scene, p.state
    parts.panel(scene, 2, 2, 392, 120, phrase("stellarium.planets-to-create"))
    title = phrase("stellarium.entities-gaps-that-their-test")
    parts.panel(scene, 398, 2, 500, 120, title)
    if p.chances and state.phase == ACTION:
        label = phrase("stellarium.your-chance-now")
        scene.text(890, 13, label, 10, theme.MUTED, align="right")
    for pile, name in enumerate(state.planets):
        x = 5 + pile * (PLANET_WIDTH + 2.8)
        if name:
            _planet(p, x, name)
        else:
            scene.rect(x, TOP, PLANET_WIDTH, HEIGHT, stroke=theme.RAISED, radius=6)
    for place, name in enumerate(state.display):
        _entity(p, 401 + place * (ENTITY_WIDTH + 2.8), name)


def _planet(p: Painter, x: float, name: str) -> None:
    scene, state, card, w = p.scene, p.state, p.state.box.planets[name], PLANET_WIDTH
    scene.rect(x, TOP, w, HEIGHT, theme.GROUND, radius=6)
    with scene.piece(x + w / 2, TOP + 21, key=name):
        art.planet(scene, 0, 0, 17, card)
    scene.text(x + w / 2, TOP + 46, card.name, 10, bold=True, fit=w - 4)
    art.icons(scene, x + w / 2, TOP + 64.5, card.cost, 11, w - 10)
    art.worth(scene, x + w / 2, TOP + 86, card)
    beneath = sum(state.box.planets[other].pile == card.pile for other in state.stacked)
    more = phrase("stellarium.n-more-in-its-pile", n=beneath)
    tip = join([tips.planet(state.box, name), more])
    p.area(name, (x, TOP, w, HEIGHT), tip, Click(f"create {name}"))
    if state.collision and state.collision.planet == name:
        parts.highlight(scene, x, TOP, w, HEIGHT, picked=True)


def _entity(p: Painter, x: float, name: str) -> None:
    scene, state, card, w = p.scene, p.state, p.state.box.entities[name], ENTITY_WIDTH
    side, colour, odds = card.sides[0], dice_art.COLOURS[card.affinity], p.chances.get(name)
    test = life.test_for(state, name)
    with scene.piece(x, TOP, key=name):
        scene.rect(0, 0, w, HEIGHT, theme.blend(theme.GROUND, colour, 0.14), radius=6)
        art.creature(scene, w / 2 - 1, 20, 14, name, card.affinity)
        dice_art.fragment(scene, 11, 11, 15, card.affinity)
        scene.text(w / 2, 44, side.name, 10.5, bold=True, fit=w - 4)
        scene.text(w / 2, 57, tips.power_label(side), 9.5, theme.MUTED, fit=w - 4)
        scene.rect(3, 65, w - 6, 28, theme.GROUND, radius=4)
        art.gaps(scene, w / 2, 79 if odds is None else 73, test.need)
        if odds is not None:
            scene.rect(7, 85, 30, 4, theme.RAISED)
            scene.rect(7, 85, 30 * float(odds), 4, theme.MUTED)
            p.chance(w - 6, 86.5, odds)
    tip = join(
        [
            tips.entity(state.box, name),
            tips.changed(test),
            "" if odds is None else tips.chance(odds),
        ]
    )
    verb = "replace" if state.step == "replace" else "life"
    p.area(name, (x, TOP, w, HEIGHT), tip, Click(f"{verb} {name}"))
    if state.test and state.test.entity == name:
        parts.highlight(scene, x, TOP, w, HEIGHT, picked=True)
    if p.moves and state.step == ACTION:
        click = p.any_of(f"cycle {name}", f"cycle {name} board")
        scene.text(x + w - 11, TOP + 11, "↻", 14, theme.LEGAL if p.allows(click) else theme.LINE)
        cycle = phrase("stellarium.cycle-spend-1-element-fragment")
        tip = cycle(element=NAMES[card.affinity], name=side.name)
        scene.area(f"cycle {name}", x + w - 21, TOP, 21, 22, tip, move=click.move, pick=click.pick)


def menu(p: Painter) -> None:
    """The moves among which the player must now choose, over the cards on offer."""
    start = "replace" if p.state.step == "replace" else p.picked(MENU)
    moves = beginning(p.moves, start) if start else []
    if not moves:
        return
    scene, title = p.scene, phrase("stellarium.choose-or-click-here")
    if start == "replace":
        title = tips.word("due-replace")
    scene.rect(2, 2, 896, 120, theme.DARK, stroke=theme.PICKED, radius=7)
    scene.text(12, 14, title, 11, theme.PICKED, align="left", bold=True)
    scene.area("menu", 2, 2, 896, 120, title, pick=())
    columns = 4 if len(moves) <= 12 else 6 if len(moves) <= 24 else 10
    w, h = 884 / columns, min(31, 94 / -(-len(moves) // columns))
    for index, move in enumerate(moves):
        box = (10 + index % columns * w, 26 + index // columns * h, w - 4, h - 4)
        p.chip(move, box, *_choice(p, move), Click(move))


def _choice(p: Painter, move: Move) -> tuple[Text, Text]:
    verb, words = read(move)
    if verb != "replace":
        return tips.move_label(p.state, move), tips.move_label(p.state, move)
    side = p.state.box.entities[words[0]].sides[0]
    return join([side.name, tips.power_label(side)], " · "), tips.entity(p.state.box, words[0])
