"""How long each event takes, and where the card that it moves comes from.

A card that was in sight moves by its key. A hidden one has no key, and its path depends only on
what all can see: its back, and the hands that it leaves and enters.
"""

from __future__ import annotations

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point
from gamecore.draw.table import Pace
from gamecore.engine.events import Event
from gamecore.sillage.components import BACKS, Kind
from gamecore.sillage.rules.state import State, Step
from gamecore.sillage.table.layout import layout_of
from gamecore.sillage.table.pointer import Pointer

MARKED = ("lay", "turn", "take", "remove", "sweep", "steal", "swap", "look", "forced", "discard")
"""The events whose parts stay framed."""
_PLAYED = ("lay", "poukram", "discard", "forced")
_SECONDS = {
    **dict.fromkeys([*MARKED, *_PLAYED, "keep", "planet", "implant", "fail"], 0.45),
    **dict.fromkeys(["draw", "offer", "away"], 0),
    "draw-seen": 0.1,
}


def pace(event: Event) -> Pace:
    """The count waits once the last player's alien is settled, with the whole table in sight."""
    state: State = event.state
    settled = state.step == Step.COUNT and not any(state.aliens) and event.kind != "count"
    waits = settled and event.values.get("who") == state.setup.players
    seconds = _SECONDS.get(event.kind, _SECONDS.get(event.kind.removesuffix("-seen"), 0.25))
    return Pace(seconds, waits)


def in_order(view: State, player: int) -> list[str]:
    return sorted(view.hands[player], key=view.pack.kind.__getitem__)


def fan(scene: Scene, view: State, player: int, count: int) -> list[Box]:
    """Places for a hand in small, in its seat."""
    x, y, w, h = layout_of(scene).seat(player, view.setup.players).hand
    pitch = w / max(7, count)
    return [Box(x + pitch * number, y, pitch - 1, h) for number in range(count)]


def from_hand(scene: Scene, pointer: Pointer, card: str) -> list[Point]:
    """The path of a card that has just been played, unless its face was in the tray."""
    view, event = pointer.view, pointer.focus.events[-1] if pointer.focus.events else None
    if not event or event.kind not in _PLAYED or event.values["id"] != card:
        return []
    player = event.values["who"] - 1
    in_tray, count = player == pointer.shown_hand(), len(view.hands[player]) + 1
    if in_tray and pointer.focus.viewer != "public":
        return []
    places = layout_of(scene).slots(count) if in_tray else fan(scene, view, player, count)
    kind = view.pack.kind
    return [places[sum(kind[held] <= kind[card] for held in view.hands[player])].centre]


def to_hand(scene: Scene, pointer: Pointer, player: int, place: int) -> list[Point]:
    """The path of the card at this place in a hand, if it has just been drawn or stolen."""
    view, values = pointer.view, pointer.focus.events[-1].values if pointer.focus.events else {}
    kind = pointer.focus.events[-1].kind.removesuffix("-seen") if values else ""
    if kind not in ("draw", "bonus-draw", "steal") or values["who"] != player + 1:
        return []
    deck, hand = Kind[values["kind"].upper()], in_order(view, player)
    card = values["id"] if values.get("id") in hand else BACKS[deck]
    if card not in hand or hand.index(card) != place:
        return []
    if kind == "steal":
        return [fan(scene, view, values["victim"] - 1, 1)[0].centre]
    return [layout_of(scene).decks[deck].centre]


def thrown(pointer: Pointer) -> list[str]:
    """The cards that the last events have sent to the discards, in that order."""
    view, values = pointer.view, [event.values for event in pointer.focus.events[-4:]]
    cards = [card for each in values for card in each.get("ids", [each.get("id")]) if card]
    return [c for c in dict.fromkeys(cards) if c in view.discards[view.pack.kind[c]]]
