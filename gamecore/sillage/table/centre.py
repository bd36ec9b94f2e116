"""The middle of the table: the round, the planet and its thresholds, the decks and the discards."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.sillage.components import COLOURS, Kind
from gamecore.sillage.rules.state import State
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import art, words
from gamecore.sillage.table.layout import layout_of
from gamecore.sillage.table.pointer import Pointer
from gamecore.words.text import Text, join, phrase

_WIDTH, _RADIUS = 168, 38


def draw_centre(scene: Scene, pointer: Pointer) -> None:
    view, piles = pointer.view, layout_of(scene).piles
    title = phrase("sillage.round-n", n=view.round)
    if view.setup.rounds != "all":
        title = phrase("sillage.round-n-of-all", n=view.round, all=view.setup.rounds)
    draw_planet(scene, view, title)
    for kind in Kind:
        box = Box(piles.x + (kind % 2) * 80, piles.y + (kind // 2) * 26, 80 + (kind % 2) * 8, 25)
        _deck(scene, pointer, kind, box)
    _discards(scene, pointer, Box(piles.x + 2, piles.y + 56, piles.w - 4, piles.h - 56))


def draw_planet(scene: Scene, view: State, title: Text) -> None:
    layout = layout_of(scene)
    x, y = layout.title
    scene.text(x, y, title, 13, bold=True, fit=_WIDTH)
    scene.part("round", x - 70, y - 9, 140, 18)
    name = phrase("sillage.practice-pack") if view.pack.name == "practice" else view.pack.name
    scene.text(*layout.pack, name, 12, theme.MUTED, fit=_WIDTH)
    x, y = layout.planet
    art.stars(scene, x - 50, y - 42, 100, 84)
    x, y = layout.thresholds
    needs = Box(x - 82, y - 17, 164, 48)
    scene.part("thresholds", *needs)
    (x, y), (left, top) = layout.planet, layout.name
    scene.part("planet", x - 50, y - _RADIUS - 4, 100, 2 * _RADIUS + 8)
    scene.part("planet", left - 50, top - 9, 100, 36)
    scene.area("planet", *Box.around([layout.world, needs]), words.planet_tip(view))
    if view.planet is None:
        scene.circle(x, y, _RADIUS, theme.PANEL, stroke=theme.LINE)
        scene.text(x, y, "?", 30, theme.GREY)
        return
    planet = view.world
    art.planet(scene, x, y, _RADIUS, planet)
    scene.text(left, top, planet.label, 15, bold=True, fit=_WIDTH)
    ink = art.HABITATS[planet.habitat][1]
    span = scene.text(left + 8, top + 17, BOOK.word(planet.habitat), 12, ink)
    art.habitat(scene, left - span / 2 - 2, top + 17, 6, planet.habitat)
    _thresholds(scene, view, *layout.thresholds)


def _thresholds(scene: Scene, view: State, x: float, y: float) -> None:
    apply = view.setup.has_thresholds
    for dx, colour in zip((-57, 0, 57), COLOURS, strict=True):
        art.sphere(scene, x + dx, y, 13, colour, view.world.thresholds[colour], dim=not apply)
    if apply:
        for gap in (-28.5, 28.5):
            scene.text(x + gap, y, phrase("sillage.or"), 12, theme.MUTED)
    else:
        scene.line([(x - 76, y), (x + 76, y)], theme.GREY, 1.5)
    note = phrase("sillage.thresholds-note" if apply else "sillage.thresholds-none")
    scene.text(x, y + 24, note, 12, theme.MUTED, fit=_WIDTH)


def _deck(scene: Scene, pointer: Pointer, kind: Kind, box: Box) -> None:
    view, (x, y, _, h) = pointer.view, box
    deck, discards, name = view.decks[kind], view.discards[kind], view.pack.tables[kind]
    art.back(scene, x + 10, y + h / 2, 21, h - 3, kind, len(deck))
    scene.text(x + 23, y + h / 2, phrase(f"sillage.deck-{name}"), 12, theme.MUTED, align="left")
    thrown = join([view.pack.label[card] for card in discards] or ["—"], ", ")
    tip = phrase("sillage.tip-deck", kind=BOOK.word(name), n=len(deck), discards=thrown)
    move = f"extra {kind!s}" if pointer.legal and kind in (Kind.ACTION, Kind.POUKRAM) else None
    scene.part(f"deck {kind!s}", *box)
    scene.area(f"deck {kind!s}", *box, tip, move=move)


def _discards(scene: Scene, pointer: Pointer, box: Box) -> None:
    scene.rect(*box, theme.PANEL, stroke=theme.LINE, radius=6)
    scene.part("discards", *box)
    (x, y), tip = box.centre, phrase("sillage.tip-discards")
    if pointer.card:
        parts.highlight(scene, *box)
        scene.text(x, y, phrase("sillage.discard-it"), 13, theme.LEGAL, bold=True)
        pointer.click("discards", tip, f"discard {pointer.card}").over(scene, box)
        return
    thrown = [e for e in pointer.focus.events if e.kind in ("poukram", "discard", "forced")]
    scene.text(x, y - 9 * bool(thrown), phrase("sillage.discards"), 12, theme.GREY)
    if thrown:
        scene.text(x, y + 9, thrown[-1].values["card"], 12, fit=box.w - 8)
    pointer.idle("discards", tip).over(scene, box)
