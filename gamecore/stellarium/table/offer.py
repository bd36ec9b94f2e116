"""The top of the table: the planets on offer, the display, and the menus that cover them."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.shapes import Box
from gamecore.engine.moves import Move
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.elements import NAMES
from gamecore.stellarium.rules.state import ACTION
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.layout import CARD, OFFER, WIDTH
from gamecore.stellarium.table.painter import MENU, Click, Painter, beginning
from gamecore.words.text import Text, join, phrase

_TOP, _HEIGHT = 20, 106


def _left(place: int) -> float:
    return 3 + place * (CARD + 2.8)


def planets(p: Painter) -> None:
    parts.panel(p.scene, 0, 0, WIDTH, OFFER, phrase("stellarium.planets-to-create"))
    p.scene.part("planets", 0, 0, WIDTH, OFFER)
    for pile, name in enumerate(p.state.planets):
        if name:
            _planet(p, _left(pile), name)
        else:
            p.scene.rect(_left(pile), _TOP, CARD, _HEIGHT, stroke=theme.RAISED, radius=6)


def _planet(p: Painter, x: float, name: str) -> None:
    scene, state, card, middle = p.scene, p.state, p.state.box.planets[name], x + CARD / 2
    box = (x, _TOP, CARD, _HEIGHT)
    scene.rect(*box, theme.GROUND, radius=6)
    with scene.piece(middle, _TOP + 21, key=name):
        art.planet(scene, 0, 0, 18, card)
    p.name(middle, _TOP + 48, card.name, CARD - 3)
    art.icons(scene, middle, _TOP + 70, card.cost, 13, CARD - 10)
    art.worth(scene, middle, _TOP + 94, card)
    beneath = sum(state.box.planets[other].pile == card.pile for other in state.stacked)
    tip = join([tips.planet(state.box, name), phrase("stellarium.n-more-in-its-pile", n=beneath)])
    p.card(name, box, tip, Click(f"create {name}"))
    if state.collision and state.collision.planet == name:
        parts.highlight(scene, *box, picked=True)


def display(p: Painter) -> None:
    scene, state = p.scene, p.state
    parts.panel(scene, 0, 0, WIDTH, OFFER, phrase("stellarium.display"))
    scene.part("display", 0, 0, WIDTH, OFFER)
    shown = state.phase is ACTION and p.chances
    label = tips.chance_label(state) if shown else phrase("stellarium.display-gaps")
    span = scene.text(WIDTH - 8, 11, label, 12, theme.MUTED, align="right", fit=WIDTH - 96)
    if p.shows("chance"):
        scene.part("chance", WIDTH - 10 - span, 2, span + 4, 17)
    for place, name in enumerate(state.display):
        _entity(p, _left(place), name)


def _entity(p: Painter, x: float, name: str) -> None:
    scene, state, card, w = p.scene, p.state, p.state.box.entities[name], CARD
    side, colour, odds = card.sides[0], dice_art.COLOURS[card.affinity], p.chances.get(name)
    test, box = dice.test_for(state, name), (x, _TOP, w, _HEIGHT)
    with scene.piece(x, _TOP, key=name):
        scene.rect(0, 0, w, _HEIGHT, theme.blend(theme.GROUND, colour, 0.14), radius=6)
        art.creature(scene, w / 2, 18, 13, name, card.affinity)
        dice_art.fragment(scene, 11, 11, 15, card.affinity)
        p.name(w / 2, 40, side.name, w - 3)
        p.power(w / 2, 60, side, w - 2)
        scene.rect(2, 74, w - 4, 30, theme.GROUND, radius=4)
        art.gaps(scene, w / 2, 89 if odds is None else 82, test.need)
        if odds is not None:
            room = w - 13 - p.chance(w - 4, 96, odds)
            scene.rect(6, 94, room, 4, theme.RAISED)
            scene.rect(6, 94, room * float(odds), 4, theme.MUTED)
    tip = join([tips.entity(state.box, name), tips.changed(test), tips.chance(state, odds)])
    p.card(name, box, tip, Click(f"{'replace' if state.step == 'replace' else 'life'} {name}"))
    if state.test and state.test.entity == name:
        parts.highlight(scene, *box, picked=True)
    if p.shows("cycle"):
        _cycle(p, Box(x + w - 24, _TOP, 24, 30), name)


def _cycle(p: Painter, box: Box, name: str) -> None:
    scene, card = p.scene, p.state.box.entities[name]
    scene.part("cycle", *box)
    if p.moves and p.state.step == ACTION:
        click = p.any_of(f"cycle {name}", f"cycle {name} board")
        scene.text(box.x + 13, box.y + 11, "↻", 18, theme.LEGAL if p.allows(click) else theme.LINE)
        tip = phrase("stellarium.cycle-tip", element=NAMES[card.affinity], name=card.name)
        tip = tip if p.state.deck else join([tip, tips.rule("cycle-back")])
        scene.area(f"cycle {name}", *box, tip, move=click.move, pick=click.pick)


def menu(p: Painter, box: Box) -> None:
    """The moves among which the player must now choose, over the cards on offer."""
    start = "replace" if p.state.step == "replace" else p.picked(MENU)
    choices = {move: _choice(p, move) for move in beginning(p.moves, start or "?")}
    if not choices:
        return
    scene, room = p.scene, box.w - 12
    title = tips.word("due-replace") if start == "replace" else phrase("stellarium.menu-title")
    scene.rect(*box, theme.DARK, stroke=theme.PICKED, radius=7)
    scene.text(box.x + 10, box.y + 13, title, 12, theme.PICKED, align="left", bold=True)
    scene.area("menu", *box, title, pick=())
    widest = max(theme.text_width(scene.say(label), 12) for label, _ in choices.values())
    fewest = -(-len(choices) // int((box.h - 28) // 20))
    columns = max(fewest, int(room // max(widest + 12, 140)), 1)
    w, h = room / columns, min(38, (box.h - 28) / -(-len(choices) // columns))
    for index, (move, words) in enumerate(choices.items()):
        row, column = divmod(index, columns)
        chip = (box.x + 8 + column * w, box.y + 27 + row * h, w - 4, h - 4)
        p.chip(move, chip, *words, Click(move))


def _choice(p: Painter, move: Move) -> tuple[Text, Text]:
    if move.verb != "replace":
        return tips.move_label(p.state, move), tips.move_label(p.state, move)
    side = p.state.box.entities[move.args[0]].sides[0]
    return join([side.name, tips.power_label(side)], " · "), tips.entity(p.state.box, move.args[0])
