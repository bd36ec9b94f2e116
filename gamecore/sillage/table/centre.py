"""The middle of the table: the round, the planet and its thresholds, the decks and the discards."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.sillage.pack import ACTION, COLOURS, KINDS, POUKRAM
from gamecore.sillage.rules.state import State
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import art, words
from gamecore.sillage.table.aim import Aim
from gamecore.sillage.table.layout import PLANET_AT
from gamecore.words.text import Text, join, labelled, phrase

_X, _LEFT, _WIDTH = PLANET_AT[0], 366, 168
_DECKS = ("Actions", "Poukr.", phrase("sillage.planets"), "Aliens")


def draw_centre(scene: Scene, aim: Aim) -> None:
    draw_planet(scene, aim.view, _round(aim.view))
    _decks(scene, aim)
    _discards(scene, aim)


def draw_planet(scene: Scene, view: State, title: Text) -> None:
    art.stars(scene, _LEFT, 80, _WIDTH, 120)
    scene.text(_X, 14, title, 13, bold=True, fit=_WIDTH)
    bundled = view.pack.name == "practice"
    scene.text(_X, 30, words.PRACTICE if bundled else view.pack.name, 10, theme.MUTED, fit=_WIDTH)
    _planet(scene, view)
    scene.area("planet", _LEFT, 42, _WIDTH, 200, words.planet_tip(view))


def _round(view: State) -> Text:
    if view.setup.rounds == "all":
        return phrase("sillage.round-n", n=view.round)
    return phrase("sillage.round-n-of-all", n=view.round, all=view.setup.rounds)


def _planet(scene: Scene, view: State) -> None:
    if view.planet is None:
        scene.circle(*PLANET_AT, 48, theme.PANEL, stroke=theme.LINE)
        scene.text(*PLANET_AT, "?", 30, theme.GREY)
        return
    planet = view.pack.planet[view.planet]
    scene.text(_X, 53, planet.label, 15, bold=True, fit=_WIDTH)
    ink = art.HABITATS[planet.habitat][1]
    span = scene.text(_X + 8, 71, BOOK.word(planet.habitat), 11, ink)
    art.habitat(scene, _X - span / 2 - 2, 71, 6, planet.habitat)
    art.planet(scene, *PLANET_AT, 48, planet)
    ignored = view.setup.players == 2 and not view.setup.duel_threshold
    for dx, colour in zip((-57, 0, 57), COLOURS, strict=True):
        art.sphere(scene, _X + dx, 215, 13, colour, planet.thresholds[colour], dim=ignored)
        if not ignored:
            scene.text(_X + dx, 238, words.FIELDS[colour], 9, theme.MUTED)
    if ignored:
        note = phrase("sillage.duel-best-colour-wins")
        scene.text(_X, 238, note, 9.5, theme.MUTED, fit=_WIDTH)
    for gap in () if ignored else (-28.5, 28.5):
        scene.text(_X + gap, 215, phrase("sillage.or"), 10, theme.MUTED)


def _decks(scene: Scene, aim: Aim) -> None:
    view = aim.view
    for kind, label in enumerate(_DECKS):
        x, deck, discards = _LEFT + 21 + 42 * kind, view.decks[kind], view.discards[kind]
        art.back(scene, x, 269, 28, 32, kind, len(deck))
        scene.text(x, 293, label, 9, theme.MUTED)
        tip = phrase(
            "sillage.deck-of-kind",
            kind=BOOK.word(KINDS[kind] + "s"),
            n=len(deck),
            discards=join([view.pack.label[card] for card in discards] or ["—"], ", "),
        )
        move = f"extra {KINDS[kind]}" if aim.legal and kind in (ACTION, POUKRAM) else None
        if move in aim.legal:
            parts.highlight(scene, x - 17, 250, 34, 38)
        scene.area(f"deck {KINDS[kind]}", x - 20, 250, 40, 50, tip, move=move)


def _discards(scene: Scene, aim: Aim) -> None:
    box = (_LEFT + 2, 306, _WIDTH - 4, 34)
    scene.rect(*box, theme.PANEL, stroke=theme.LINE, radius=6)
    tip = phrase("sillage.discarded-card-has-no-effect")
    if aim.card:
        parts.highlight(scene, *box)
        scene.text(_X, 323, phrase("sillage.discard-it"), 12, theme.LEGAL, bold=True)
        area = aim.click("discards", tip, f"discard {aim.card}")
    else:
        thrown = [e for e in aim.focus.events if e.kind in ("poukram", "discard", "forced")]
        label = phrase("sillage.discards")
        text = labelled(label, thrown[-1].values["card"]) if thrown else label
        scene.text(_X, 323, text, 11, theme.INK if thrown else theme.GREY, fit=_WIDTH - 12)
        area = aim.idle("discards", tip)
    scene.area(area.pop("key"), *box, **area)
