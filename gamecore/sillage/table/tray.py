"""The strip along the bottom: a hand spread out, the aliens to choose from, or those implanted."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.engine.moves import Move
from gamecore.sillage.pack import ACTION, ALIEN, BACKS, POUKRAM, Action
from gamecore.sillage.rules.hands import EXTRAS, SPLITS
from gamecore.sillage.rules.influence import at_home, worth
from gamecore.sillage.rules.state import NAMES, State, scores
from gamecore.sillage.rules.wording import BOOK, effect_text
from gamecore.sillage.table import art, words
from gamecore.sillage.table.aim import Aim
from gamecore.sillage.table.layout import Box
from gamecore.words.text import Text, join, labelled, phrase

_TOP, _HEIGHT = 359, 77
_KIND_NAMES = {ACTION: "Action", POUKRAM: "Poukram", ALIEN: "Alien"}


def draw_tray(scene: Scene, aim: Aim) -> None:
    view = aim.view
    if view.offer:
        title = phrase("sillage.aliens-drawn-by-who", who=NAMES[view.navis])
        for card, slot in zip(view.offer, _slots(len(view.offer), 172), strict=True):
            _alien(scene, aim, card, slot)
    elif view.step == "ask" and aim.legal:
        title = phrase("sillage.six-cards-in-any-mix")
        for move, slot in zip(SPLITS, _slots(len(SPLITS)), strict=True):
            _split(scene, view, move, slot)
    elif any(view.hands) or view.phase == "hands":
        title = _hand(scene, aim)
    else:
        title = phrase("sillage.implanted-aliens")
        for player, slot in enumerate(_slots(view.setup.players, 300)):
            _implanted(scene, view, player, slot)
    scene.text(scene.width / 2, _TOP - 9, title, 10, theme.MUTED, bold=True)


def _slots(count: int, widest: float = 140) -> list[Box]:
    pitch = min(widest, 896 / max(1, count))
    left = 450 - pitch * count / 2
    return [Box(left + pitch * i + 2, _TOP, pitch - 4, _HEIGHT) for i in range(count)]


def _hand(scene: Scene, aim: Aim) -> Text:
    view, player = aim.view, aim.shown_hand()
    hand = sorted(view.hands[player], key=view.pack.kind.__getitem__)
    choosing = view.step == "extra" and bool(aim.legal)
    slots = _slots(len(hand) + choosing)
    for card, slot in zip(hand, slots, strict=False):
        if card in BACKS:
            _back(scene, view.pack.kind[card], slot)
        else:
            _face(scene, view, card, slot)
            _hand_area(scene, aim, card, slot)
    for number, move in enumerate(EXTRAS if choosing else ()):
        half = slots[-1]._replace(y=_TOP + number * 40, h=37)
        art.back(scene, *_middle(half), half.w, half.h, number, f"+ {_KIND_NAMES[number]}")
        parts.highlight(scene, *half)
        scene.area(move, *half, words.move_label(view, move), move=move)
    if not hand:
        scene.text(450, _TOP + _HEIGHT / 2, phrase("sillage.no-card"), 11, theme.GREY)
    return phrase("sillage.hand-of-who", who=NAMES[player])


def _middle(slot: Box) -> tuple[float, float]:
    return slot.x + slot.w / 2, slot.y + slot.h / 2


def _back(scene: Scene, kind: int, slot: Box) -> None:
    art.back(scene, *_middle(slot), slot.w, slot.h, kind, _KIND_NAMES[kind])
    scene.area(f"back {slot.x:.0f}", *slot, phrase("sillage.hidden-card"))


def _face(scene: Scene, view: State, name: str, slot: Box) -> None:
    card, ink = view.pack.playable[name], art.KIND_INKS[view.pack.kind[name]]
    left, top, w = -slot.w / 2, -slot.h / 2, slot.w
    with scene.piece(*_middle(slot), key=name):
        fill = theme.blend(ink, theme.PANEL, 0.86)
        scene.rect(left, top, w, slot.h, fill, stroke=theme.fade(ink, 0.8), radius=6)
        scene.text(left + 6, top + 10, card.label, 11, align="left", bold=True, fit=w - 12)
        if isinstance(card, Action):
            scene.polygon([(left + 6, top + 22), (left + 12, top + 27), (left + 6, top + 32)], ink)
            for number, side in enumerate(card.sides):
                x = left + 23 + 22 * number
                art.sphere(scene, x, top + 27, 7.5 if number else 8.5, *side, dim=number > 0)
        else:
            scene.text(left + 6, top + 26, "POUKRAM", 9, ink, align="left", bold=True)
        tone = theme.INK if card.effect else theme.GREY
        scene.paragraph(left + 6, top + 44, effect_text(card), w - 9, 9.5, tone, lines=3)


def _hand_area(scene: Scene, aim: Aim, card: str, slot: Box) -> None:
    key, tip = f"hand {card}", words.card_tip(aim.view, card)
    move = f"{aim.view.step} {card}"
    if f"discard {card}" not in aim.legal:
        scene.area(key, *slot, tip, move=f"play {card}" if aim.legal else None)
    elif aim.view.step == "discard":
        parts.highlight(scene, *slot)
        scene.area(key, *slot, tip, move=move)
    else:
        if card == aim.card:
            parts.highlight(scene, *slot, picked=True)
        if aim.after and card == aim.studied and card in aim.view.pack.action:
            tip = join([tip, words.changes(aim.view, aim.after)], " — ")
        if card != aim.card:
            scene.area(key, *slot, tip, pick=(card,))
        elif aim.needs_target(card):
            scene.area(key, *slot, tip, pick=())
        else:
            scene.area(key, *slot, tip, move=move)


def _alien(scene: Scene, aim: Aim, name: str, slot: Box) -> None:
    view = aim.view
    if name in BACKS:
        _back(scene, ALIEN, slot)
        return
    alien, x, home = view.pack.alien[name], slot.x + 66, at_home(view, name)
    scene.rect(*slot, theme.PANEL, radius=6)
    art.alien(scene, slot.x + 33, slot.y + slot.h / 2, 67, alien, sideways=False)
    scene.text(x, slot.y + 16, alien.label, 12, align="left", bold=True, fit=slot.w - 70)
    ink = art.HABITATS[alien.habitat][1]
    scene.text(x, slot.y + 34, BOOK.word(alien.habitat), 10.5, ink, align="left")
    here = phrase("sillage.at-home") if home else phrase("sillage.worth-n")
    ink = theme.PICKED if home else theme.INK
    scene.text(x, slot.y + 58, here(n=worth(view, name)), 12, ink, align="left", bold=home)
    move = f"keep {name}" if aim.legal else None
    if move in aim.legal:
        parts.highlight(scene, *slot)
    scene.area(f"offer {name}", *slot, words.alien_tip(view, name), move=move)


def _implanted(scene: Scene, view: State, player: int, slot: Box) -> None:
    won = view.won[player]
    scene.rect(*slot, theme.PANEL, radius=6)
    total = labelled(NAMES[player], f"★ {scores(view)[player]}")
    scene.text(slot.x + 8, slot.y + 11, total, 10.5, align="left", bold=True)
    pitch = min(50, (slot.w - 56) / max(1, len(won) - 1))
    for number, (name, value) in enumerate(won):
        alien = view.pack.alien[name]
        x, y = slot.x + 28 + pitch * number, slot.y + 48
        art.alien(scene, x, y, 46, alien, sideways=value == alien.home_value)
    scene.area(f"implanted {player}", *slot, words.score_tip(view, player))


def _split(scene: Scene, view: State, move: Move, slot: Box) -> None:
    (actions, poukrams), (x, _) = map(int, move.args), _middle(slot)
    scene.rect(*slot, theme.PANEL, radius=6)
    for number, kind in enumerate([ACTION] * actions + [POUKRAM] * poukrams):
        art.back(scene, x + 18 * (number - 2.5), _TOP + 22, 16, 24, kind, _KIND_NAMES[kind][0])
    label = words.move_label(view, move)
    for row, line in enumerate(label.say(scene.lang).split(", ")):
        scene.text(x, _TOP + 49 + 15 * row, line, 11)
    parts.highlight(scene, *slot)
    scene.area(move, *slot, label, move=move)
