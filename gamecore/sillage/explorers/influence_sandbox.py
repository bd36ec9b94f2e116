"""Sillage: lay out, turn and attack Actions freely, and see who would implant and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import ipywidgets as w

from gamecore.draw import theme
from gamecore.draw.scene import Area, Scene
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.formats.files import Json
from gamecore.formats.packs import PackSource
from gamecore.sillage.components import Alien, Planet
from gamecore.sillage.explorers.sandbox import Sandbox
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.aiming import OnAnAction
from gamecore.sillage.rules.setup import MAX_PLAYERS
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import words
from gamecore.sillage.table.centre import draw_planet
from gamecore.sillage.table.layout import UPRIGHT, WIDE
from gamecore.sillage.table.pointer import Pointer
from gamecore.sillage.table.seats import draw_close_up, draw_seats
from gamecore.sillage.table.tray import draw_tray
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.frame.tabs import Fold
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, labelled, phrase

T = TypeVar("T")
_ACTIONS, _POUKRAMS = 4, 3
_HOW = phrase("sillage.sandbox-how")


def _label(box: Sandbox, move: str) -> Text:
    verb, *rest = move.split()
    if verb == "play":
        return words.move_label(box.state, Move(move))
    who = int(rest[-1]) + 1 if verb in ("lay", "seat") else ""
    return phrase(f"sillage.sandbox-move-{verb}", card=box.state.pack.label.get(rest[0]), who=who)


class _FreePointer(Pointer):
    """The table's clicks, with free ones where a game would refuse."""

    def __init__(self, box: Sandbox, hand: Sequence[str], focus: Focus, tool: str) -> None:
        view = box.holding(hand)
        super().__init__(SILLAGE, view, focus._replace(moves=SILLAGE.legal_moves(view)))
        self.box, self.tool = box, tool
        move = (focus.hover or "").rpartition("|")[2]
        if move in box.free_moves(self.card):
            self.after = box.after(move).state

    def _free(self, key: str, box: Box, tip: Text, move: str) -> Area:
        if move not in self.box.free_moves(self.card):
            return Area(key, *box, tip)
        change = words.changes(self.view, self.box.after(move).state)
        return self.click(key, box, join([tip, _label(self.box, move), change], " — "), move)

    def on_action(self, target: str, owner: int, box: Box, tip: Text) -> Area | None:
        if isinstance(self.effect, OnAnAction) or self.card in self.box.poukrams():
            return super().on_action(target, owner, box, tip)
        return self._free(f"action {target}", box, tip, f"{self.tool} {target}")

    def on_seat(self, key: str, player: int, box: Box, tip: Text) -> Area:
        if self.card is None:
            return self.click(key, box, tip, f"seat {player}")
        if self.card in self.view.pack.action:
            return self._free(key, box, tip, f"lay {self.card} {player}")
        return super().on_seat(key, player, box, tip)


def _window(cards: Sequence[T], first: T, count: int) -> list[T]:
    start = cards.index(first) if first in cards else 0
    return [*cards[start:], *cards[:start]][:count]


class InfluenceSandbox(Panel):
    """`position()` gives the layout, in a form that `influence_sandbox` takes back."""

    description = "gamecore influence sandbox"

    def __init__(self, players: int, position: object, duel: bool, pack: PackSource) -> None:
        self.box = Sandbox.start(players, position, duel, pack)
        super().__init__()
        self.board = BoardView(self, self._click, tall=UPRIGHT)
        self.picked: tuple[str, ...] = ()
        self._history: list[Sandbox] = []
        self._animate = False
        cards = self.box.state.pack

        def at_home(kind: Sequence[Alien | Planet]) -> list[tuple[Text | str, str]]:
            return [(labelled(card.label, BOOK.word(card.habitat)), card.id) for card in kind]

        counts = [(str(count), count) for count in range(2, MAX_PLAYERS + 1)]
        tools = [
            (phrase("sillage.sandbox-turns"), "spin"),
            (phrase("sillage.sandbox-removes"), "lift"),
        ]
        self.players = self.dropdown(
            phrase("sillage.players"), counts, lambda n: self._become(self.box.seating(n))
        )
        self.planet = self.dropdown(
            phrase("sillage.planet"),
            at_home(cards.planets),
            lambda p: self._become(self.box.on(p)),
        )
        self.seat = self.dropdown(
            phrase("sillage.sandbox-play-as"), [], lambda p: self.do(f"seat {p}")
        )
        self.alien = self.dropdown(
            "Alien", at_home(cards.aliens), lambda a: self._become(self.box.with_alien(a))
        )
        self.threshold = self.watch(
            self.label(w.Checkbox(indent=False), phrase("sillage.sandbox-thresholds")),
            lambda on: self._become(self.box.seating(2, on)),
        )
        first = _window(self.box.actions(), "drill", 1)  # the card that the lesson asks for
        self.action = self.dropdown("Action", [(cards.label[c], c) for c in first], self._pick)
        self.poukram = self.dropdown("Poukram", [], self._pick)
        self.more = self.button(phrase("sillage.sandbox-other-cards"), self._turn_page)
        self.tool = self.dropdown(phrase("sillage.sandbox-click"), tools)
        self.moves = self.dropdown(phrase("sillage.sandbox-moves"), [])
        self.do_button = self.button(
            phrase("sillage.sandbox-do"), lambda: self.do(self.moves.value)
        )
        self.undo_button = self.button(phrase("sillage.sandbox-undo"), self._undo)
        self.clear = self.button(
            phrase("sillage.sandbox-clear"), lambda: self._become(self.box.cleared())
        )
        self._verdicts = w.HTML()
        self.fold = Fold(
            self,
            row(self.players, self.seat, self.alien, self.threshold),
            row(self.action, self.poukram, self.more, self.tool),
            row(grow(self.moves), self.do_button, self.clear),
        )
        self.lay_out(
            self.board.canvas,
            row(self.planet, self.undo_button, self.fold.button).add_class("gc-actions"),
            w.HBox([half.add_class("gc-half") for half in (self.notice, self.board.tip)]),
            self._verdicts,
            self.fold.widget,
        )

    def position(self) -> Json:
        return self.box.position()

    def do(self, move: str) -> None:
        after = self.box.after(move)
        change = words.changes(self.box.state, after.state)
        self.tell(join([_label(self.box, move), change], " — "))
        self._become(after)

    def _become(self, box: Sandbox) -> None:
        self._history.append(self.box)
        self.box, self.picked, self._animate = box, (), True

    def _undo(self) -> None:
        if not self._history:
            raise GameError(phrase("sillage.sandbox-nothing-to-undo"))
        self.box, self.picked, self._animate = self._history.pop(), (), True

    def _pick(self, card: str) -> None:
        self.picked = (card,)

    def _turn_page(self) -> None:
        for control, count in ((self.action, _ACTIONS), (self.poukram, _POUKRAMS)):
            if control.options:
                control.index = (control.index + count) % len(control.options)
        self.picked = ()

    def _click(self, area: Area | None) -> None:
        if area and area.move:
            self.do(area.move)
        elif area and area.pick is not None:
            self.picked = area.pick
        else:
            self.picked = ()
            self.tell(_HOW)

    def _pointer(self) -> _FreePointer:
        hand = _window(self.box.actions(), self.action.value, _ACTIONS)
        if self.fold.unfolded or self.poukram.value in self.picked:
            hand += _window(self.box.poukrams(), self.poukram.value, _POUKRAMS)
        focus = Focus(self.box.state.turn, (), self.picked, self.board.hover)
        return _FreePointer(self.box, hand, focus, self.tool.value)

    def picture(self) -> Scene:
        scene, pointer = Scene(*self.board.size, self.lang), self._pointer()
        draw_planet(scene, pointer.view, phrase("sillage.sandbox"))
        if not scene.tall:
            scene.paragraph(WIDE.title[0], WIDE.tray.y, _HOW, 150, 12, theme.MUTED, align="center")
        draw_tray(scene, pointer)
        draw_seats(scene, pointer)
        draw_close_up(scene, pointer.view, pointer.focus)
        return scene

    def _standings(self) -> list[Text]:
        state = self.box.state
        return [words.standing(state, player) for player in range(state.setup.players)]

    def refresh(self) -> None:
        self.fold.refresh()
        box, state = self.box, self.box.state
        self.offer(self.seat, [(player_name(p), p) for p in range(state.setup.players)])
        for control, cards in ((self.action, box.actions()), (self.poukram, box.poukrams())):
            self.offer(control, [(state.pack.label[card], card) for card in cards])
        self.players.value, self.planet.value = state.setup.players, state.planet
        self.seat.value, self.alien.value = state.turn, state.aliens[state.turn]
        self.threshold.value = state.setup.duel_threshold
        show_if(self.threshold, state.setup.players == 2)
        pointer = self._pointer()
        moves = [*pointer.plays_on(pointer.card), *box.free_moves(pointer.card)]
        self.offer(self.moves, [(_label(box, move), move) for move in moves])
        self.undo_button.disabled = not self._history
        self._verdicts.value = "".join(
            markup.note(text, "right" if implants else "", self.lang)
            for text, implants in zip(self._standings(), box.implanting(), strict=True)
        )
        animate, self._animate = self._animate, False
        self.board.show(self.picture(), animate=animate)
