"""The faces of Actions and Poukrams: whole, or as much as a crowded seat has room for."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point
from gamecore.sillage.components import Action, Playable, Side
from gamecore.sillage.rules.aiming import Guard, Lasting, effect_of
from gamecore.sillage.rules.wording import BOOK, effect_text, side_name
from gamecore.sillage.table import art
from gamecore.sillage.table.layout import WHOLE_CARD
from gamecore.words.text import Text, labelled, phrase

_PAPER, _LEADING, _UP, _DIAL = "#f3eddc", 13, -90, 0.46
_NAMED = 40
"""The least height of a card that has a strip for its name and its sign."""


def draw_card(
    scene: Scene,
    box: Box,
    card: Playable,
    side: Side | None = None,
    bearing: float = _UP,
    *,
    bonus: str = "",
    path: Sequence[Point] = (),
    moves: bool = True,
) -> None:
    """An Action points `side`, or its starting side, along `bearing`.

    With a `path`, it comes face down and turns over. A copy of a card on the table never `moves`.
    """
    (x, y), face = box.centre, Box(-box.w / 2, -box.h / 2, box.w, box.h)
    side = side or (card.sides[0] if isinstance(card, Action) else None)
    whole = box.w >= WHOLE_CARD[0] - 2 and box.h >= WHOLE_CARD[1]

    def dial(x: float, y: float, room: Box) -> None:
        if side and isinstance(card, Action):
            angle = bearing - 360 / len(card.sides) * card.sides.index(side)
            r, key = min(room.w, room.h) * _DIAL, f"{card.id} sides" if moves else None
            dx, dy = (0, r / 12) if bearing == _UP else (r / 12, 0)  # room for its arrow
            with scene.piece(x + room.centre[0] + dx, y + room.centre[1] + dy, angle, key=key):
                art.dial(scene, r, card, side, angle)

    key = card.id if moves else None
    with scene.piece(x, y, key=key, path=path, motion="flip" if path else "slide"):
        room = (_whole if whole else _compact)(scene, face, card, side)
        if isinstance(effect_of(card), Guard) and box.h >= _NAMED:
            art.shield(scene, face.right - 9, face.y + 9 + 19 * whole)
        elif bonus and box.h >= _NAMED:
            art.badge(scene, face.right - 13, face.y + 8 + 19 * whole, bonus)
        if path:
            dial(0, 0, room)
    if not path:  # a piece of its own, which can turn while the card stays upright
        dial(x, y, room)


def _whole(scene: Scene, face: Box, card: Playable, side: Side | None) -> Box:
    """A name, a picture and a text. Gives the room for the sides."""
    text = effect_text(card)
    if side and not card.effect:
        text = phrase("sillage.card-brings", side=side_name(side))
    lines = theme.wrap(scene.say(text), face.w - 6, 12)
    height = min(max(3, len(lines)), (face.h - 44) // _LEADING) * _LEADING + 4
    picture = Box(face.x + 2, face.y + 18, face.w - 4, face.h - 20 - height)
    _frame(scene, face, card, side, picture)
    _write(scene, picture._replace(y=picture.bottom, h=height), lines)
    (x, y), r = picture.centre, min(picture.h * 0.46, 25)
    if not isinstance(card, Action):
        art.poukram(scene, x - r * 0.6, y, r, card.name)
        ink = art.INKS[card.colour] if card.colour else theme.INK
        art.emblem(scene, x + r * 1.1, y, max(10, r * 0.6), card.effect, ink)
    elif picture.h * _DIAL < art.LEAST_DIAL:
        for number, other in enumerate(each for each in card.sides if each != side):
            art.sphere(scene, x + 2 + 18 * number, y, 8, *other, dim=True)
        return picture._replace(w=34)
    else:
        art.emblem(scene, picture.x + 10, picture.y + 11, 8, card.effect, theme.INK)
    return picture


def _compact(scene: Scene, face: Box, card: Playable, side: Side | None) -> Box:
    """A text that still acts is given whole if it fits, and else in brief."""
    named = face.h >= _NAMED
    top = face.y + (15 if named else 2)
    body = Box(face.x + 2, top, face.w - 4, face.bottom - top - 2)
    _frame(scene, face, card, side, body, named)
    lasts = isinstance(effect_of(card), Lasting)
    texts: list[Text | str] = [effect_text(card), _brief(card)] if lasts else []
    if not named:  # the name takes the text's place, unless both fit
        name = _shortened(scene, card, body.w - 26)
        texts = [*(labelled(card.label, text) for text in texts), *texts, name]
    for text in texts:
        for left in (min(body.h + 4, 68), min(body.h + 2, 44), 0, 24):  # 0: under the sides
            top = 0 if left else max(22, body.h - 2 * _LEADING - 1)
            paper = Box(body.x + left, body.y + top, body.w - left, body.h - top)
            lines = theme.wrap(scene.say(text), paper.w - 2, 12)
            widest = max(theme.text_width(line, 12) for line in lines)
            if widest <= paper.w - 2 and len(lines) * _LEADING <= paper.h + 2:
                _write(scene, paper, lines)
                return body._replace(w=left) if left else body._replace(h=top)
    return body


def _frame(
    scene: Scene, face: Box, card: Playable, side: Side | None, picture: Box, named: bool = True
) -> None:
    colour = side.colour if side else None
    scene.rect(*face, art.INKS[colour] if colour else theme.PURPLE, stroke=theme.DARK, radius=6)
    art.landscape(scene, picture, card.name, colour)
    if named:
        bold = theme.text_width(scene.say(card.label), 12, bold=True) <= face.w - 4
        name, y = _shortened(scene, card, face.w - 2), (face.y + picture.y) / 2 + 0.5
        scene.text(0, y, name, 12, theme.DARK, bold=bold)


def _write(scene: Scene, paper: Box, lines: list[str]) -> None:
    """Set tighter than a paragraph. What does not fit is cut."""
    scene.rect(*paper, _PAPER, radius=4)
    (x, y), most = paper.centre, int((paper.h + 2) // _LEADING)
    lines = [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines
    for row, line in enumerate(lines):
        scene.text(
            x, y + _LEADING * (row - (len(lines) - 1) / 2), line, 12, theme.DARK, fit=paper.w
        )


def _brief(card: Playable) -> Text:
    colour, habitat = (BOOK.word(word) if word else "" for word in (card.colour, card.habitat))
    if card.effect not in ("anchor", "armour", "multiply", "native", "seal", "shield", "team"):
        return effect_text(card)  # an effect that someone has added
    return phrase(f"sillage.brief-{card.effect}", n=card.amount, colour=colour, habitat=habitat)


def _shortened(scene: Scene, card: Playable, width: float) -> str:
    """Cut rather than shrunk: pointing at the card shows it whole."""
    name = scene.say(card.label)
    while len(name) > 2 and theme.text_width(name, 12) > width:
        name = name.removesuffix(".")[:-1] + "."
    return name
