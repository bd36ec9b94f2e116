"""The faces of planets and entities: as they lie on offer, and any card seen large."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.components import Planet
from gamecore.stellarium.rules.elements import NAMES, NOTHING, Mix
from gamecore.stellarium.rules.state import Being, State
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.words.text import Text, join, phrase

HEAD = 82
"""The height of a large card without its text."""


def need(state: State, entity: str) -> Mix:
    """The gaps of an entity's next test, if it has one."""
    being = state.seat.being(entity) or state.rival.being(entity)
    if being and being.evolved:
        return NOTHING
    if state.rival.being(entity):
        return state.box.entities[entity].sides[1].test
    if state.test and state.test.entity == entity:
        return state.test.need
    return dice.test_for(state, entity).need


def planet(scene: Scene, box: Box, name: str, card: Planet, lit: Mix | None = None) -> None:
    """The icons of its cost that lie beyond `lit` are faint."""
    x, y, w, h = box
    scene.rect(*box, theme.PANEL, radius=8)
    scene.text(x + w / 2, y + 12, card.name, 14, bold=True, fit=w - 6)
    with scene.piece(x + w * 0.34, y + h / 2, key=name):
        art.planet(scene, 0, 0, min(h / 2 - 21, w / 4), card)
    dx, dy = (0, 12) if h > 90 else (12, 0)
    art.points(scene, x + w - 16 - 2 * dx, y + h / 2 - dy, card.empty)
    art.points(scene, x + w - 16, y + h / 2 + dy, card.inhabited, lit=False)
    art.icons(scene, x + w / 2, y + h - 13, card.cost, 20, w - 6, lit)


def entity(scene: Scene, box: Box, state: State, name: str) -> None:
    x, y, w, h = box
    card = state.box.entities[name]
    with scene.piece(x, y, key=f"card {name}"):
        scene.rect(0, 0, w, h, art.tint(card.affinity), radius=8)
        dice_art.fragment(scene, 11, 12, 16, card.affinity)
        scene.text(22, 12, card.name, 14, align="left", bold=True, fit=w - 40)
        art.gaps(scene, w * 0.68, h / 2 - 11, need(state, name), 16, w * 0.62)
        art.lines(scene, Box(2, h - 30, w - 4, 28), tips.power_label(card.sides[0]), theme.INK)
    with scene.piece(x + 21, y + h / 2 - 3, key=name):
        art.creature(scene, 0, 0, 16, name, card.affinity)


def large(scene: Scene, box: Box, state: State, name: str, key: str | None = None) -> None:
    """Its picture and its numbers and, if the box has room, all that it does in words."""
    (x, y, w, h), cards = box, state.box
    middle, room = x + (w + 84) / 2, w - 92
    colour = art.tint(cards.entities[name].affinity) if name in cards.entities else theme.RAISED
    scene.rect(*box, colour, stroke=theme.LINE, radius=10)
    title: Text = phrase("stellarium.a-meteorite") if name in cards.tiles else state.name(name)
    if name in cards.tiles:
        art.tile(scene, x + 44, y + 42, 78, 66, cards.tiles[name])
        art.icons(scene, middle, y + 54, cards.tiles[name].core, 26, room)
        said = [tips.recycling(cards, name)]
    elif name in cards.planets:
        card = cards.planets[name]
        art.planet(scene, x + 46, y + 42, 28, card)
        scene.text(middle, y + 40, tips.word(card.size), 13, theme.MUTED, fit=room)
        art.icons(scene, middle, y + 64, card.cost, 20, room)
        said = tips.planet_text(card)
    else:
        being = state.seat.being(name) or state.rival.being(name) or Being(name)
        affinity = cards.entities[name].affinity
        with scene.piece(x + 44, y + 47, key=key, motion="flip" if being.evolved else "slide"):
            art.creature(scene, 0, 0, 27, name, affinity, being.evolved)
        dice_art.fragment(scene, x + 14, y + 14, 20, affinity)
        level = phrase("stellarium.level-n", n=state.side(being).level)
        scene.text(middle, y + 40, join([level, NAMES[affinity]], " · "), 13, theme.MUTED, fit=room)
        art.gaps(scene, middle, y + 64, need(state, name), 24, room)
        said = tips.entity_text(cards, being)
    scene.text(middle, y + 18, title, 20, bold=True, fit=room)
    if h > HEAD:
        _text(scene, Box(x + 9, y + HEAD + 4, w - 18, h - HEAD - 6), said)


def _text(scene: Scene, box: Box, paragraphs: list[Text]) -> None:
    """As large as fits. All but the first are dimmer."""

    def height(size: int) -> float:
        wrapped = (theme.wrap(scene.say(text), box.w, size) for text in paragraphs)
        return sum(len(lines) * size * 1.3 + 4 for lines in wrapped)

    size, y = next((size for size in (15, 14, 13) if height(size) <= box.h), 12), box.y + 7
    for number, text in enumerate(paragraphs):
        y = scene.paragraph(box.x, y, text, box.w, size, theme.MUTED if number else theme.INK) + 4
