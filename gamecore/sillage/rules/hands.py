"""Everyone draws three Actions and three Poukrams, or any six cards with two players.

Nävis then takes one more card of either kind.
"""

from __future__ import annotations

from gamecore.engine.cards import replaced
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Log
from gamecore.sillage.pack import ACTION, KINDS, POUKRAM
from gamecore.sillage.rules.state import NAMES, State, clockwise, draw_to_hand

HAND = 6
USUAL = (3, 3)
SPLITS = [spell("ask", actions, HAND - actions) for actions in range(HAND + 1)]
EXTRAS = [spell("extra", KINDS[ACTION]), spell("extra", KINDS[POUKRAM])]


def held(state: State, player: int) -> tuple[int, int]:
    """How many Actions and Poukrams are in a hand. Their backs show it to all."""
    kind, hand = state.pack.kind, state.hands[player]
    poukrams = [kind[card] for card in hand].count(POUKRAM)
    return len(hand) - poukrams, poukrams


def advance(state: State) -> State:
    players, navis = state.setup.players, state.navis
    order, wanted = clockwise(navis, players), state.wanted
    if None in wanted:
        if players == 2:
            undecided = next(player for player in order if wanted[player] is None)
            return state._replace(phase="hands", step="ask", turn=undecided)
        wanted = tuple(split or USUAL for split in wanted)
    for player in order:
        actions, poukrams = wanted[player] or USUAL
        if len(state.hands[player]) < actions + poukrams:
            step = "action" if held(state, player)[ACTION] < actions else "poukram"
            return state._replace(phase="hands", step=step, turn=player, wanted=wanted)
    if len(state.hands[navis]) == HAND:
        return state._replace(phase="hands", step="extra", turn=navis, wanted=wanted)
    return state._replace(phase="play", step="play", turn=navis, wanted=(None,) * players)


def ask(state: State, move: Move, log: Log) -> State:
    actions, poukrams = map(int, move.args)
    state = state._replace(wanted=replaced(state.wanted, state.turn, (actions, poukrams)))
    log("ask", state, who=NAMES[state.turn], actions=actions, poukrams=poukrams)
    return advance(state)


def extra(state: State, move: Move, log: Log) -> State:
    (kind,) = move.args
    actions, poukrams = held(state, state.navis)
    split = (actions + 1, poukrams) if kind == KINDS[ACTION] else (actions, poukrams + 1)
    state = state._replace(wanted=replaced(state.wanted, state.navis, split))
    log("extra", state, who=NAMES[state.navis], kind=kind)
    return advance(state)


def draw(state: State, card: str, log: Log) -> State:
    return advance(draw_to_hand(state, state.turn, card, "draw", log))
