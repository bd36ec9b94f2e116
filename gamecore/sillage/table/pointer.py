"""What the pointer is doing: which card is picked, what a click would try, and its preview."""

from __future__ import annotations

from gamecore.draw.scene import Area
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.sillage.game import Sillage
from gamecore.sillage.rules.aiming import OnAnAction, OnAPlayer, effect_of
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import BookPhase, Laid, State, Step
from gamecore.sillage.table import words
from gamecore.words.text import Text, join, phrase

HAND_OF = "?hand"
"""`(HAND_OF, "2")` is the pick that spreads out that player's hand."""


class Pointer:
    """A pick is `(card,)`, then `(card, target)` while the target's new side is chosen.

    An area that tries a move has that move in its key, so hovering previews it.
    """

    def __init__(self, rules: Sillage, view: State, focus: Focus) -> None:
        self.rules, self.view, self.focus = rules, view, focus
        self.legal = set(focus.moves)
        self.player = view.actor if view.step == Step.DISCARD else view.turn
        self.playing = bool(self.legal) and view.step in (Step.PLAY, Step.DISCARD)
        hand = view.hands[self.player] if self.playing else ()
        picked = focus.picked if focus.picked and focus.picked[0] in hand else ()
        self.card = picked[0] if picked else None
        self.target = picked[1] if len(picked) > 1 else None
        self.effect = effect_of(view.pack.playable[self.card]) if self.card else None
        hovered = (focus.hover or "").removeprefix("hand ")
        self.studied = hovered if hovered in hand else self.card
        """The card whose targets are framed."""
        self.after = self._preview(focus.hover)

    def _preview(self, hover: str | None) -> State | None:
        move = (hover or "").rpartition("|")[2]
        if self.playing and move in self.legal:
            return self.rules.resolve(self.view, Move(move))
        if self.studied and self.view.step == Step.PLAY:
            return self.rules.resolve(self.view, Move.of("play", self.studied))
        return None

    @property
    def in_round(self) -> bool:
        return self.view.phase not in (BookPhase.IMPLANT, BookPhase.OVER)

    def plays_on(self, card: str | None, *aim: str) -> list[Move]:
        start = " ".join(["play", card or "", *aim, ""])
        return [move for move in self.focus.moves if card and f"{move} ".startswith(start)]

    def needs_target(self, card: str) -> bool:
        return any(len(move.args) > 1 for move in self.plays_on(card))

    def is_guarded(self, owner: int, laid: Laid) -> bool:
        """Whether a protection keeps the picked card off this Action."""
        if self.card is None or not isinstance(self.effect, OnAnAction):
            return False
        obstacle = self.effect.spares(self.view, self.view.pack.playable[self.card], owner, laid)
        return bool(obstacle and obstacle.guard)

    def click(self, key: str, box: Box, tip: Text, move: str) -> Area:
        """It tries a move. A legal one says what it would change; the rules explain any other."""
        if self.playing and move in self.legal:
            change = words.changes(self.view, self.rules.resolve(self.view, Move(move)))
            tip = join([words.move_label(self.view, Move(move)), change], " — ")
        return Area(f"{key}|{move}", *box, tip, move)

    def on_action(self, target: str, owner: int, box: Box, tip: Text) -> Area | None:
        """None if the picked card goes to the seat under this Action."""
        key, moves = f"action {target}", self.plays_on(self.card, target)
        if self.card is None:  # a finger taps it to read it, which is no mistake
            return Area(key, *box, tip, pick=() if self.playing else None)
        if len(moves) > 1:
            return Area(key, *box, tip, pick=(self.card, target))
        own = owner == self.player and not isinstance(self.effect, OnAnAction)
        if own or isinstance(self.effect, OnAPlayer):
            return None
        return self.click(key, box, tip, moves[0] if moves else f"play {self.card} {target}")

    def on_seat(self, key: str, player: int, box: Box, tip: Text) -> Area:
        move = f"play {self.card}" + ("" if player == self.player else f" {SEATS[player]}")
        return self.click(key, box, tip, move) if self.card else self.idle(key, box, tip)

    def idle(self, key: str, box: Box, tip: Text) -> Area:
        return Area(key, *box, tip, why=phrase("sillage.pick-first") if self.playing else None)

    def shown_hand(self) -> int:
        """Whose hand is spread out: one that is pointed at, else the viewer's or the actor's."""
        kind, _, seat = (self.focus.hover or "").partition(" ")
        if kind == "fan" and seat.isdigit():
            return int(seat)
        if self.focus.picked[:1] == (HAND_OF,):
            return int(self.focus.picked[1])
        return self.focus.viewer if isinstance(self.focus.viewer, int) else self.player
