"""What the pointer is doing: which card is picked, what a click would try, and its preview."""

from __future__ import annotations

from typing import Any

from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.sillage.pack import ON_A_PLAYER, ON_AN_ACTION
from gamecore.sillage.rules import play
from gamecore.sillage.rules.state import SEATS, State
from gamecore.sillage.table import words
from gamecore.words.text import Text, join, phrase

HAND_OF = "?hand"
"""`(HAND_OF, "2")` is the pick that spreads out that player's hand."""
_PICK_FIRST = phrase("sillage.pick-first")


class Aim:
    """A pick is `(card,)`, then `(card, target)` while the target's new side is chosen.

    An area that tries a move has that move as its key, so hovering previews it.
    """

    def __init__(self, view: State, focus: Focus) -> None:
        self.view, self.focus = view, focus
        self.legal = set(focus.moves)
        self.player = view.pending.player if view.step == "discard" and view.pending else view.turn
        self.playing = bool(self.legal) and view.step in ("play", "discard")
        hand = view.hands[self.player] if self.playing else ()
        picked = focus.picked if focus.picked and focus.picked[0] in hand else ()
        self.card = picked[0] if picked else None
        self.target = picked[1] if len(picked) > 1 else None
        hovered = (focus.hover or "").removeprefix("hand ")
        self.studied = hovered if hovered in hand else self.card
        """The card whose targets are framed."""
        self.after = self._preview(focus.hover)

    def _preview(self, hover: str | None) -> State | None:
        move = (hover or "").rpartition("|")[2]
        if self.playing and move in self.legal:
            return play.resolve(self.view, Move(move))
        if self.studied and self.view.step == "play":
            return play.resolve(self.view, Move.of("play", self.studied))
        return None

    def plays_on(self, card: str | None, *aim: str) -> list[Move]:
        start = ["play", card, *aim]
        return [move for move in self.focus.moves if move.split()[: len(start)] == start]

    def needs_target(self, card: str) -> bool:
        return any(len(move.args) > 1 for move in self.plays_on(card))

    def outcome(self, move: str) -> Text:
        """A legal move in words, and what it would change."""
        label = words.move_label(self.view, Move(move))
        return join([label, words.changes(self.view, play.resolve(self.view, Move(move)))], " — ")

    def click(self, key: str, tip: Text, move: str) -> dict[str, Any]:
        """The arguments of an area that tries a move. An illegal one is left to the rules."""
        if self.playing and move in self.legal:
            tip = self.outcome(move)
        return {"key": f"{key}|{move}", "tip": tip, "move": move}

    def on_action(self, target: str, tip: Text) -> dict[str, Any]:
        key = f"action {target}"
        if self.card is None:
            return self.idle(key, tip)
        card, moves = self.view.pack.playable[self.card], self.plays_on(self.card, target)
        if len(moves) > 1:
            return {"key": key, "tip": tip, "pick": (self.card, target)}
        owner = next(p for p, t in enumerate(self.view.tables) if any(a.card == target for a in t))
        if card.effect in ON_A_PLAYER or (card.effect not in ON_AN_ACTION and owner == self.player):
            return {**self.on_seat(owner, tip), "key": f"{key}|{self._seat_move(owner)}"}
        return self.click(key, tip, moves[0] if moves else f"play {self.card} {target}")

    def on_seat(self, player: int, tip: Text, part: str = "seat") -> dict[str, Any]:
        key = f"{part} {player}"
        return self.click(key, tip, self._seat_move(player)) if self.card else self.idle(key, tip)

    def _seat_move(self, player: int) -> str:
        return f"play {self.card}" + ("" if player == self.player else f" {SEATS[player]}")

    def idle(self, key: str, tip: Text) -> dict[str, Any]:
        return {"key": key, "tip": tip, "why": _PICK_FIRST if self.playing else None}

    def shown_hand(self) -> int:
        """Whose hand is spread out: one that is pointed at, else the viewer's or the actor's."""
        kind, _, seat = (self.focus.hover or "").partition(" ")
        if kind == "fan" and seat.isdigit():
            return int(seat)
        if self.focus.picked[:1] == (HAND_OF,):
            return int(self.focus.picked[1])
        return self.focus.viewer if isinstance(self.focus.viewer, int) else self.player
