"""The strip along the bottom: a hand spread out, the aliens to choose from, or those implanted."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.sillage.components import BACKS, Action, Kind
from gamecore.sillage.rules.influence import at_home, worth
from gamecore.sillage.rules.state import BookPhase, State, Step, scores
from gamecore.sillage.rules.wording import BOOK, effect_text, side_name
from gamecore.sillage.table import art, words
from gamecore.sillage.table.layout import layout_of
from gamecore.sillage.table.pointer import Pointer
from gamecore.words.text import Text, join, labelled, phrase


def draw_tray(scene: Scene, pointer: Pointer) -> None:
    view, layout, moves = pointer.view, layout_of(scene), pointer.focus.moves
    if view.offer:
        title = phrase("sillage.tray-offer", who=view.navis + 1)
        for card, slot in zip(view.offer, _wide_slots(scene, len(view.offer), 178), strict=True):
            _alien(scene, pointer, card, slot)
    elif view.step == Step.ASK and moves:
        title = phrase("sillage.tray-mixes")
        for move, slot in zip(moves, layout.slots(len(moves)), strict=True):
            _mix(scene, view, move, slot)
    elif any(view.hands) or view.phase == BookPhase.HANDS:
        title = _hand(scene, pointer)
    else:
        title = phrase("sillage.tray-implanted")
        for player, slot in enumerate(_wide_slots(scene, view.setup.players, 300)):
            _implanted(scene, view, player, slot)
    x, y = scene.width / 2, layout.tray.y - 8
    span = scene.text(x, y, title, 12, theme.MUTED, bold=True)
    scene.part("tray-title", x - span / 2, y - 7, span, 14)
    scene.part("tray", 2, layout.tray.y - 14, scene.width - 4, layout.tray.h + 13)


def _wide_slots(scene: Scene, count: int, widest: float) -> list[Box]:
    """Upright, they take two rows sooner than cards do."""
    layout = layout_of(scene)
    return (layout._replace(across=2) if scene.tall else layout).slots(count, widest)


def _hand(scene: Scene, pointer: Pointer) -> Text:
    view, player, layout = pointer.view, pointer.shown_hand(), layout_of(scene)
    hand = sorted(view.hands[player], key=view.pack.kind.__getitem__)
    extras = pointer.focus.moves if view.step == Step.EXTRA else ()
    slots = layout.slots(len(hand) + bool(extras))
    for card, slot in zip(hand, slots, strict=False):
        scene.part(f"hand {player + 1}", *slot)
        if card in BACKS:
            _back(scene, view.pack.kind[card], slot)
        else:
            _face(scene, view, card, slot)
            _hand_area(scene, pointer, card, slot)
    for kind, move in zip(Kind, extras, strict=False):
        x, y, w, h = slots[-1]
        half = Box(x, y + kind * (h / 2 + 2), w, h / 2 - 2)
        art.back(scene, *half.centre, half.w, half.h, kind, f"+ {kind.name.title()}")
        parts.highlight(scene, *half)
        scene.part("extra", *half)
        scene.area(move, *half, words.move_label(view, move), move=move)
    if not hand:
        scene.text(*layout.tray.centre, phrase("sillage.tray-empty"), 12, theme.GREY)
    return phrase("sillage.hand-of", who=player + 1)


def _back(scene: Scene, kind: Kind, slot: Box) -> None:
    art.back(scene, *slot.centre, slot.w, slot.h, kind, kind.name.title())
    scene.area(f"back {slot.x:.0f} {slot.y:.0f}", *slot, phrase("sillage.tip-hidden"))


def _face(scene: Scene, view: State, name: str, slot: Box) -> None:
    card, ink = view.pack.playable[name], art.KIND_INKS[view.pack.kind[name]]
    left, top, w = -slot.w / 2, -slot.h / 2, slot.w
    scene.part(f"card {name}", *slot)
    with scene.piece(*slot.centre, key=name):
        fill = theme.blend(ink, theme.PANEL, 0.86)
        scene.rect(left, top, w, slot.h, fill, stroke=theme.fade(ink, 0.8), radius=6)
        scene.text(left + 5, top + 11, card.label, 13, align="left", bold=True, fit=w - 10)
        if isinstance(card, Action):
            scene.polygon([(left + 5, top + 26), (left + 11, top + 31), (left + 5, top + 36)], ink)
            for number, side in enumerate(card.sides):
                x = left + 24 + 24 * number
                art.sphere(scene, x, top + 31, 8 if number else 9.5, *side, dim=number > 0)
        else:
            scene.text(left + 5, top + 30, "Poukram", 12, ink, align="left", bold=True)
        text, tone = effect_text(card), theme.INK
        if isinstance(card, Action) and not card.effect:
            text, tone = phrase("sillage.card-brings", side=side_name(card.sides[0])), theme.MUTED
        art.card_text(scene, Box(left + 5, top + 43, w - 9, slot.h - 44), text, tone)


def _hand_area(scene: Scene, pointer: Pointer, card: str, slot: Box) -> None:
    view = pointer.view
    key, tip = f"hand {card}", words.card_tip(view, card)
    if f"discard {card}" not in pointer.legal:
        scene.area(key, *slot, tip, move=f"play {card}" if pointer.legal else None)
    elif view.step == Step.DISCARD:
        parts.highlight(scene, *slot)
        scene.area(key, *slot, tip, move=f"discard {card}")
    else:
        if card == pointer.card:
            parts.highlight(scene, *slot, picked=True)
        if pointer.after and card == pointer.studied and card in view.pack.action:
            tip = join([tip, words.changes(view, pointer.after)], " — ")
        if card != pointer.card:
            scene.area(key, *slot, tip, pick=(card,))
        elif pointer.needs_target(card):
            scene.area(key, *slot, tip, pick=())
        else:
            scene.area(key, *slot, tip, move=f"play {card}")


def _alien(scene: Scene, pointer: Pointer, name: str, slot: Box) -> None:
    view, y = pointer.view, slot.centre[1]
    scene.part("offer", *slot)
    if name in BACKS:
        _back(scene, Kind.ALIEN, slot)
        return
    alien, home = view.pack.alien[name], at_home(view, name)
    h = 76 if slot.w > 160 else 62
    x, width = slot.x + h * 0.74 + 12, slot.w - h * 0.74 - 14
    scene.rect(*slot, theme.PANEL, radius=6)
    art.alien(scene, slot.x + h * 0.37 + 6, y, h * 0.78 if home else h, alien, sideways=home)
    scene.text(x, y - 22, alien.label, 13, align="left", bold=True, fit=width)
    scene.text(x, y - 4, BOOK.word(alien.habitat), 12, art.HABITATS[alien.habitat][1], align="left")
    here = phrase("sillage.offer-at-home" if home else "sillage.offer-away", n=worth(view, name))
    scene.text(x, y + 21, here, 13, theme.PICKED if home else theme.INK, align="left", fit=width)
    move = f"keep {name}" if pointer.legal else None
    if move in pointer.legal:
        parts.highlight(scene, *slot)
    scene.area(f"offer {name}", *slot, words.alien_tip(view, name), move=move)


def _implanted(scene: Scene, view: State, player: int, slot: Box) -> None:
    won = view.won[player]
    scene.rect(*slot, theme.PANEL, radius=6)
    total = labelled(player_name(player), f"★ {scores(view)[player]}")
    scene.text(slot.x + 8, slot.y + 13, total, 12, align="left", bold=True)
    pitch = min(60, (slot.w - 66) / max(1, len(won) - 1))
    for number, (name, value) in enumerate(won):
        alien = view.pack.alien[name]
        x, y = slot.x + 33 + pitch * number, slot.centre[1] + 10
        art.alien(scene, x, y, 56, alien, sideways=value == alien.home_value)
    scene.part(f"implanted {player + 1}", *slot)
    scene.area(f"implanted {player}", *slot, words.score_tip(view, player))


def _mix(scene: Scene, view: State, move: Move, slot: Box) -> None:
    (actions, poukrams), (x, y) = map(int, move.args), slot.centre
    scene.rect(*slot, theme.PANEL, radius=6)
    for number, kind in enumerate([Kind.ACTION] * actions + [Kind.POUKRAM] * poukrams):
        art.back(scene, x + 17 * (number - 2.5), y - 20, 15, 26, kind, kind.name[0])
    label = words.move_label(view, move)
    for row, line in enumerate(scene.say(label).split(", ")):
        scene.text(x, y + 10 + 17 * row, line, 12)
    parts.highlight(scene, *slot)
    scene.area(move, *slot, label, move=move)
