"""The strip along the bottom: a hand spread out, a choice to make, or the aliens implanted."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.sillage.components import BACKS, Kind, Side
from gamecore.sillage.rules.influence import at_home, worth
from gamecore.sillage.rules.state import BookPhase, State, Step
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import art, motion, words
from gamecore.sillage.table.cards import draw_card
from gamecore.sillage.table.layout import layout_of, spread
from gamecore.sillage.table.pointer import Pointer
from gamecore.words.text import Text, join, phrase


def draw_tray(scene: Scene, pointer: Pointer) -> None:
    view, layout, moves = pointer.view, layout_of(scene), pointer.focus.moves
    if view.offer:
        title = phrase("sillage.tray-offer", who=view.navis + 1)
        for card, slot in zip(view.offer, layout.slots(len(view.offer)), strict=True):
            _alien(scene, pointer, card, slot)
    elif view.step == Step.ASK and moves:
        title = phrase("sillage.tray-mixes")
        for move, slot in zip(moves, layout.slots(len(moves)), strict=True):
            _mix(scene, view, move, slot)
    elif pointer.card and pointer.target:
        title = _sides(scene, pointer, pointer.card, pointer.target)
    elif any(view.hands) or view.phase in (BookPhase.HANDS, BookPhase.PLAY):
        title = _hand(scene, pointer)
    else:
        title, count = phrase("sillage.tray-implanted"), view.setup.players
        wide = spread(layout.tray, count, layout.tray.w / count, layout.tray.h)
        for player, slot in enumerate(layout.slots(count) if scene.tall else wide):
            _implanted(scene, view, player, slot if scene.tall else slot.grown(-2))
    x, y, w, h = layout.tray
    ink = theme.PICKED if pointer.target else theme.MUTED
    span = scene.text(x + w / 2, y - 6, title, 12, ink, bold=True)
    scene.part("tray-title", x + (w - span) / 2, y - 13, span, 14)
    for part in ("tray", *[f"card {pointer.card}"] * bool(pointer.target)):  # a guide lights either
        scene.part(part, x, y - 13, w, h + 13)


def _hand(scene: Scene, pointer: Pointer) -> Text:
    view, player, layout = pointer.view, pointer.shown_hand(), layout_of(scene)
    hand = motion.in_order(view, player)
    extras = pointer.focus.moves if view.step == Step.EXTRA else ()
    slots = layout.slots(len(hand) + bool(extras))
    # In a hand so large that its cards overlap, the one that is studied comes to the top.
    for number, card in sorted(enumerate(hand), key=lambda pair: pair[1] == pointer.studied):
        slot, path = slots[number], motion.to_hand(scene, pointer, player, number)
        scene.part(f"hand {player + 1}", *slot)
        if card in BACKS:
            with scene.piece(*slot.centre, path=path):
                art.back(
                    scene, 0, 0, slot.w, slot.h, kind := view.pack.kind[card], kind.name.title()
                )
            scene.area(f"back {number}", *slot, phrase("sillage.tip-hidden"))
        else:
            draw_card(scene, slot, view.pack.playable[card], path=path)
            scene.part(f"card {card}", *slot)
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


def _sides(scene: Scene, pointer: Pointer, card: str, target: str) -> Text:
    """The picked card, and its target as each side would leave it: well away from the finger."""
    pack, layout, moves = pointer.view.pack, layout_of(scene), pointer.plays_on(card, target)
    question = phrase("sillage.which-side", card=pack.label[target])
    first, *slots = layout.slots(len(moves) + 1)
    draw_card(scene, first, pack.playable[card])
    _hand_area(scene, pointer, card, first)
    for move, slot in zip(moves, slots, strict=True):
        side = Side.read(move.args[-1])
        draw_card(scene, slot, pack.action[target], side, layout.bearing, moves=False)
        parts.highlight(scene, *slot)
        scene.areas.append(pointer.click("side", slot, question, move))
    return question


def _alien(scene: Scene, pointer: Pointer, name: str, slot: Box) -> None:
    view, x = pointer.view, slot.centre[0]
    scene.part("offer", *slot)
    if name in BACKS:
        art.back(scene, *slot.centre, slot.w, slot.h, Kind.ALIEN, phrase("sillage.alien"))
        scene.area(f"back {x:.0f} {slot.y:.0f}", *slot, phrase("sillage.tip-hidden"))
        return
    alien, home, h = view.pack.alien[name], at_home(view, name), slot.h - 52
    scene.rect(*slot, theme.PANEL, radius=6)
    scene.text(x, slot.y + 11, alien.label, 13, bold=True, fit=slot.w - 4)
    art.alien(scene, x, slot.y + 21 + h / 2, h, alien, sideways=False)
    scene.text(x, slot.bottom - 23, BOOK.word(alien.habitat), 12, art.HABITATS[alien.habitat][1])
    here = phrase("sillage.offer-at-home" if home else "sillage.offer-away", n=worth(view, name))
    scene.text(x, slot.bottom - 9, here, 13, theme.PICKED if home else theme.INK, fit=slot.w - 4)
    move = f"keep {name}" if pointer.legal else None
    if move in pointer.legal:
        parts.highlight(scene, *slot)
    scene.area(f"offer {name}", *slot, words.alien_tip(view, name), move=move)


def _implanted(scene: Scene, view: State, player: int, slot: Box) -> None:
    scene.rect(*slot, theme.PANEL, radius=6)
    scene.text(slot.centre[0], slot.y + 11, player_name(player), 13, bold=True)
    room = Box(slot.x + 2, slot.y + 21, slot.w - 4, slot.h - 23)
    won = view.won[player]
    rows = [won] if len(won) * room.h / 2 <= room.w else [won[::2], won[1::2]]
    size = min(84, room.h / len(rows), max(40, room.w / max(1, len(rows[0]))))
    for number, row in enumerate(rows):
        line = room._replace(y=room.y + room.h / len(rows) * number, h=room.h / len(rows))
        for (name, value), place in zip(row, spread(line, len(row), size, size), strict=True):
            alien = view.pack.alien[name]
            art.alien(scene, *place.centre, size - 2, alien, sideways=value == alien.home_value)
    scene.part(f"implanted {player + 1}", *slot)
    scene.area(f"implanted {player}", *slot, words.score_tip(view, player))


def _mix(scene: Scene, view: State, move: Move, slot: Box) -> None:
    (actions, poukrams), (x, y) = map(int, move.args), slot.centre
    scene.rect(*slot, theme.PANEL, radius=6)
    for number, kind in enumerate([Kind.ACTION] * actions + [Kind.POUKRAM] * poukrams):
        row, column = divmod(number, 3)
        art.back(scene, x + 25 * (column - 1), y - 34 + 31 * row, 22, 28, kind, kind.name[0])
    label = words.move_label(view, move)
    for row, line in enumerate(scene.say(label).split(", ")):
        scene.text(x, y + 25 + 17 * row, line, 12)
    parts.highlight(scene, *slot)
    scene.area(move, *slot, label, move=move)
