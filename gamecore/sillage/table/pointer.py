"""What the pointer is doing: which card is picked, what a click would try, and its preview."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.sillage.components import Action
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.aiming import OnAnAction, OnAPlayer, effect_of
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import BookPhase, Laid, State, Step, owner_of
from gamecore.sillage.table import words
from gamecore.words.text import Text, join, phrase

HAND_OF = "?hand"
"""`(HAND_OF, "2")` is the pick that spreads out that player's hand."""


class Click(NamedTuple):
    """An area, but for where it lies."""

    key: str
    tip: Text
    move: str | None = None
    pick: tuple[str, ...] | None = None
    why: Text | None = None

    def over(self, scene: Scene, box: Box) -> None:
        scene.area(self.key, *box, self.tip, move=self.move, pick=self.pick, why=self.why)


class Pointer:
    """A pick is `(card,)`, then `(card, target)` while the target's new side is chosen.

    An area that tries a move has that move in its key, so hovering previews it.
    """

    def __init__(self, view: State, focus: Focus) -> None:
        self.view, self.focus = view, focus
        self.legal = set(focus.moves)
        self.player = view.actor if view.step == Step.DISCARD else view.turn
        self.playing = bool(self.legal) and view.step in (Step.PLAY, Step.DISCARD)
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
            return SILLAGE.resolve(self.view, Move(move))
        if self.studied and self.view.step == Step.PLAY:
            return SILLAGE.resolve(self.view, Move.of("play", self.studied))
        return None

    @property
    def in_round(self) -> bool:
        return self.view.phase not in (BookPhase.IMPLANT, BookPhase.OVER)

    @property
    def lays(self) -> bool:
        """Whether a click on one's own seat lays the picked card."""
        return self.card in self.view.pack.action and f"play {self.card}" in self.legal

    def plays_on(self, card: str | None, *aim: str) -> list[Move]:
        start = " ".join(["play", card or "", *aim, ""])
        return [move for move in self.focus.moves if card and f"{move} ".startswith(start)]

    def needs_target(self, card: str) -> bool:
        return any(len(move.args) > 1 for move in self.plays_on(card))

    def guard_of(self, owner: int, laid: Laid) -> Action | None:
        """The Action that keeps the picked card off this one."""
        card = self.view.pack.playable.get(self.card or "")
        if card is None or not isinstance(effect := effect_of(card), OnAnAction):
            return None
        obstacle = effect.spares(self.view, card, owner, laid)
        return obstacle.guard if obstacle else None

    def click(self, key: str, tip: Text, move: str) -> Click:
        """It tries a move. A legal one says what it would change; the rules explain any other."""
        if self.playing and move in self.legal:
            change = words.changes(self.view, SILLAGE.resolve(self.view, Move(move)))
            tip = join([words.move_label(self.view, Move(move)), change], " — ")
        return Click(f"{key}|{move}", tip, move)

    def on_action(self, target: str, tip: Text) -> Click | None:
        """None if the picked card goes to the seat under this Action."""
        key, found = f"action {target}", owner_of(self.view, target)
        if self.card is None or found is None:
            return self.idle(key, tip)
        effect = effect_of(self.view.pack.playable[self.card])
        moves, owner = self.plays_on(self.card, target), found[0]
        if len(moves) > 1:
            return Click(key, tip, pick=(self.card, target))
        own = owner == self.player and not isinstance(effect, OnAnAction)
        if own or isinstance(effect, OnAPlayer):
            return None
        return self.click(key, tip, moves[0] if moves else f"play {self.card} {target}")

    def on_seat(self, player: int, tip: Text, part: str = "seat") -> Click:
        key = f"{part} {player}"
        move = f"play {self.card}" + ("" if player == self.player else f" {SEATS[player]}")
        return self.click(key, tip, move) if self.card else self.idle(key, tip)

    def idle(self, key: str, tip: Text) -> Click:
        return Click(key, tip, why=phrase("sillage.pick-first") if self.playing else None)

    def shown_hand(self) -> int:
        """Whose hand is spread out: one that is pointed at, else the viewer's or the actor's."""
        kind, _, seat = (self.focus.hover or "").partition(" ")
        if kind == "fan" and seat.isdigit():
            return int(seat)
        if self.focus.picked[:1] == (HAND_OF,):
            return int(self.focus.picked[1])
        return self.focus.viewer if isinstance(self.focus.viewer, int) else self.player
