"""What belongs to nobody: the round, the planet and its thresholds, the decks and the discards."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.sillage.components import COLOURS, Kind
from gamecore.sillage.rules.state import State
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import art, motion, words
from gamecore.sillage.table.cards import draw_card
from gamecore.sillage.table.layout import layout_of
from gamecore.sillage.table.pointer import Pointer
from gamecore.words.text import Text, join, phrase

_WIDTH = 144


def draw_centre(scene: Scene, pointer: Pointer) -> None:
    view, layout = pointer.view, layout_of(scene)
    title = phrase("sillage.round-n", n=view.round)
    if view.setup.rounds != "all":
        title = phrase("sillage.round-n-of-all", n=view.round, all=view.setup.rounds)
    draw_planet(scene, view, title)
    for kind, box in zip(Kind, layout.decks, strict=True):
        _deck(scene, pointer, kind, box)
    _discards(scene, pointer, layout.discards)


def draw_planet(scene: Scene, view: State, title: Text) -> None:
    layout = layout_of(scene)
    (x, y), globe = layout.title, layout.planet
    scene.text(x, y, title, 13 if scene.tall else 15, bold=True, fit=_WIDTH)
    scene.part("round", x - 68, y - 8, 136, 17)
    name = phrase("sillage.practice-pack") if view.pack.name == "practice" else view.pack.name
    scene.text(*layout.pack, name, 12, theme.MUTED, fit=_WIDTH)
    (x, y), planet = layout.name, view.world if view.planet else None
    scene.part("thresholds", *layout.thresholds)
    world = Box.around([globe.grown(2), Box(x - 56, y - 9, 112, 35)])
    scene.part("planet", *world)
    scene.area("planet", *Box.around([world, layout.thresholds]), words.planet_tip(view))
    with scene.piece(*globe.centre, key="the planet", motion="flip"):
        if planet:
            art.planet(scene, 0, 0, globe.w / 2, planet)
        else:
            scene.circle(0, 0, globe.w / 2, theme.PANEL, stroke=theme.LINE)
            scene.text(0, 0, "?", 30, theme.GREY)
    if planet:
        scene.text(x, y, planet.label, 17, bold=True, fit=_WIDTH)
        ink = art.HABITATS[planet.habitat][1]
        span = scene.text(x + 8, y + 18, BOOK.word(planet.habitat), 13, ink)
        art.habitat(scene, x - span / 2 - 2, y + 18, 6, planet.habitat)
        _thresholds(scene, view, layout.thresholds)


def _thresholds(scene: Scene, view: State, box: Box) -> None:
    apply, r, gap = view.setup.has_thresholds, box.h * 0.29, box.w * 0.37
    x, y = box.centre[0], box.y + r * 1.25
    for dx, colour in zip((-gap, 0, gap), COLOURS, strict=True):
        art.sphere(scene, x + dx, y, r, colour, view.world.thresholds[colour], dim=not apply)
    if apply:
        for dx in (-gap / 2 - 1, gap / 2 - 2):
            scene.text(x + dx, y, phrase("sillage.or"), 12, theme.MUTED)
    else:
        scene.line([(box.x, y), (box.right, y)], theme.GREY, 1.5)
    note = phrase("sillage.thresholds-note" if apply else "sillage.thresholds-none")
    scene.text(x, box.bottom - 8, note, 12, theme.MUTED, fit=box.w)


def _deck(scene: Scene, pointer: Pointer, kind: Kind, box: Box) -> None:
    view, (x, y, _, h) = pointer.view, box
    deck, discards, name = view.decks[kind], view.discards[kind], view.pack.tables[kind]
    art.back(scene, x + 11, y + h / 2, 20, h - 2, kind, len(deck))
    if not scene.tall:
        scene.text(x + 23, y + h / 2, phrase(f"sillage.deck-{name}"), 12, theme.MUTED, align="left")
    thrown = join([view.pack.label[card] for card in discards] or ["—"], ", ")
    tip = phrase("sillage.tip-deck", kind=BOOK.word(name), n=len(deck), discards=thrown)
    move = f"extra {kind!s}" if pointer.legal and kind in (Kind.ACTION, Kind.POUKRAM) else None
    scene.part(f"deck {kind!s}", *box)
    scene.area(f"deck {kind!s}", *box, tip, move=move)


def _discards(scene: Scene, pointer: Pointer, box: Box) -> None:
    """The cards just thrown lie face up, so that a Poukram can be read after it is played."""
    pack, (x, y), tip = pointer.view.pack, box.centre, phrase("sillage.tip-discards")
    scene.rect(*box, stroke=theme.LINE, radius=6)
    scene.part("discards", *box)
    if pointer.card:
        scene.text(x, y, phrase("sillage.discard-it"), 13, theme.LEGAL, fit=box.w - 2)
        parts.highlight(scene, *box)
        scene.areas.append(pointer.click("discards", box, tip, f"discard {pointer.card}"))
        return
    for card in motion.thrown(pointer):
        if card in pack.alien:
            art.alien(scene, x, y, box.w, pack.alien[card], sideways=False)
        else:
            draw_card(scene, box, pack.playable[card], path=motion.from_hand(scene, pointer, card))
    scene.rect(*box, theme.fade(theme.GROUND, 0.35), radius=6)
    scene.rect(box.x + 1, box.y + 19, box.w - 2, 18, theme.GROUND)
    scene.text(x, box.y + 28, phrase("sillage.discards"), 12, theme.MUTED)
    scene.areas.append(pointer.idle("discards", box, tip))
