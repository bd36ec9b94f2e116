"""What opens over the table: a choice that is due, a menu of moves, or a card seen large."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.rules.elements import ELEMENTS, NAMES
from gamecore.stellarium.rules.state import State
from gamecore.stellarium.table import art, cards, dice_art, layout, tips
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.painter import MENU, TILE, Click, Painter, beginning
from gamecore.words.text import Text, phrase


def draw(p: Painter) -> None:
    state = p.state
    if state.drawn:
        places = _open(p, phrase("stellarium.keep-meteorite"), 4)
        for name, box in zip(state.drawn, places, strict=False):
            p.tile(name, box.grown(-3), Click(f"keep {name}"))
    elif "take" in p.verbs:
        _take(p)
    elif state.step == "exchange":
        _exchange(p)
    elif "replace" in p.verbs:
        _replace(p)
    elif (tile := p.picked(TILE)) in state.seat.tiles:
        _recycle(p, str(tile))
    elif moves := beginning(p.moves, p.picked(MENU) or "?"):
        columns = 1 + (len(moves) > (4 if p.scene.tall else 6))
        places = _open(p, phrase("stellarium.menu-title"), max(4, len(moves)), columns)
        for move, box in zip(moves, places, strict=False):
            label = tips.move_label(state, move)
            p.chip(move, box, label, label, Click(move))


def magnify(scene: Scene, state: State, name: str | None) -> None:
    """The card under the pointer or the finger, where it hides neither itself nor a choice."""
    area, box = scene.area_named(name), state.box
    # A meteorite that is about to collide would hide what the planet lacks.
    known = {*box.planets, *box.entities, *(() if state.collision else box.tiles)}
    if area and area.key in known and not scene.area_named("dialog"):
        place = (layout.TALL if scene.tall else layout.WIDE).dialog
        above = Box(place.x, 2, place.w, place.y + 14)
        cards.large(scene, above if place.meets(area.box) else place, state, area.key)


def _open(p: Painter, title: Text, count: int, columns: int = 0) -> list[Box]:
    box = p.dialog
    p.scene.rect(*box, theme.DARK, stroke=theme.PICKED, width=2, radius=10)
    art.lines(p.scene, Box(*box[:3], 42).grown(-4), title, theme.PICKED, 13, bold=True)
    p.scene.part("stage", *box)
    p.scene.area("dialog", *box, title, pick=())
    return grid(box.grown(-5), count, columns or 2, top=36)


def _take(p: Painter) -> None:
    places = _open(p, phrase("stellarium.take-fragment"), len(ELEMENTS))
    for element, box in zip(ELEMENTS, places, strict=True):
        x, y = box.centre
        dice_art.fragment(p.scene, x, y - 9, 40, element)
        p.scene.text(x, y + 22, NAMES[element], 14)
        p.area(f"take {element}", box, tips.rule("fragment"), Click(f"take {element}"))


def _exchange(p: Painter) -> None:
    places = _open(p, phrase("stellarium.exchange-tokens", n=len(p.state.returned)), 4)
    tokens = p.state.seat.tokens
    for value, box in zip(dict.fromkeys(tokens), places, strict=False):
        x, y = box.centre
        art.token(p.scene, x, y - 9, 17, value)
        p.scene.text(x, y + 22, f"×{tokens.count(value)}", 14)
        click = Click(None if value == HIDDEN else f"return {value}")
        p.area(f"return {value}", box, tips.power("entity", "exchange"), click)


def _replace(p: Painter) -> None:
    """Over the cards on offer, since any of the deck may be chosen too."""
    whole, moves = Box.around([p.at.planets, p.at.display]), beginning(p.moves, "replace")
    p.scene.rect(*whole, theme.DARK, stroke=theme.PICKED, width=2, radius=10)
    p.scene.area("menu", *whole, tips.word("due-replace"))
    places = grid(whole.grown(-5), max(12, len(moves)), 3 if p.scene.tall else 6)
    for move, box in zip(moves, places, strict=False):
        name = move.args[0]
        p.chip(name, box, p.state.name(name), tips.entity(p.state.box, name), Click(move), 14)


def _recycle(p: Painter, name: str) -> None:
    box = p.dialog
    _open(p, phrase("stellarium.prompt-recycle"), 0)
    cards.large(p.scene, box._replace(h=box.h - 42), p.state, name)
    recycle, keep = grid(box.grown(-3), 2, 2, top=box.h - 43)
    label, tip = phrase("stellarium.recycle-it"), tips.rule("recycle")
    p.chip("recycle", recycle, label, tip, Click(f"recycle {name}"), 14)
    label = phrase("stellarium.keep-it")
    p.chip("cancel", keep, label, label, Click(pick=()), 14)
