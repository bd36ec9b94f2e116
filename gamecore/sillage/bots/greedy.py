"""The `greedy` bot: it tries each move, and keeps the one that leaves it the best table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from gamecore.bots.bot import View
from gamecore.engine.moves import Move
from gamecore.engine.rules import silent
from gamecore.sillage.bots.worth import Glance
from gamecore.sillage.game import Sillage
from gamecore.sillage.rules import play
from gamecore.sillage.rules.aiming import Aim, effect_of
from gamecore.sillage.rules.influence import worth
from gamecore.sillage.rules.state import BookPhase, State, Step

_DUEL_ACTIONS = 4


def greedy(view: View, moves: Sequence[Move]) -> Move:
    """The move that looks best at once. It does not ask what the others will do next."""
    state: State = view.state
    if state.phase != BookPhase.PLAY:
        return before_play(state, moves)
    rules = cast(Sillage, view.rules)
    shuffled = view.rng.sample(moves, len(moves))
    if not rules.based_on:
        shuffled = _worth_weighing(state, shuffled)
    if len(shuffled) == 1:
        return shuffled[0]
    leads = list(map(Glance(state, view.player).lead, _outcomes(rules, state, shuffled)))
    best = round(max(leads), 9)
    near = (each for each in zip(shuffled, leads, strict=True) if each[1] > best - 1e-9)
    equals = [move for move, lead in near if round(lead, 9) == best]  # rounding is slow
    return max(equals, key=lambda move: move.verb)  # laying a card beats throwing it away


def _outcomes(rules: Sillage, state: State, moves: list[Move]) -> Iterator[State]:
    """The table just after each move. A card is put down once for all its targets."""
    put_down: dict[str, State] = {}
    playable, read, printed = state.pack.playable, rules.read, not rules.based_on
    for move in moves:
        verb, args = read(move)
        if printed and verb == "play":
            name, aim = str(args[0]), cast(Aim, args[1:])
            card = playable[name]
            if name not in put_down:
                put_down[name] = play.put_down(state, silent, card)
            yield effect_of(card).fire(put_down[name], silent, card, aim)
        else:
            yield rules.resolve(state, move)


def _worth_weighing(state: State, moves: list[Move]) -> list[Move]:
    """A card that needs no target is better played, and all Poukrams are alike to throw away."""
    kept, poukram_kept = [], False
    for move in moves:
        if move.startswith("discard"):
            card = move.removeprefix("discard ")
            is_poukram = card not in state.pack.action
            if f"play {card}" in moves or (is_poukram and poukram_kept):
                continue
            poukram_kept |= is_poukram
        kept.append(move)
    return kept


def before_play(state: State, moves: Sequence[Move]) -> Move:
    if state.step == Step.KEEP:
        return max(moves, key=lambda move: worth(state, move.args[0]))
    if state.step == Step.ASK:
        return min(moves, key=lambda move: abs(int(move.args[0]) - _DUEL_ACTIONS))
    return max(moves, key=lambda move: move.args == ["action"])
