"""§ 4. Everyone draws three Actions and three Poukrams, or any six cards with two players.

Nävis then takes one more card of either kind.
"""

from __future__ import annotations

from gamecore.engine.cards import replaced
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Phase, Verb
from gamecore.sillage.components import Kind
from gamecore.sillage.rules.drawing import deck, draw_step, draw_to_hand
from gamecore.sillage.rules.state import State, Step, clockwise

HAND = 6
USUAL = (3, 3)


def held(state: State, player: int) -> tuple[int, int]:
    """How many Actions and Poukrams are in a hand. Their backs show it to all."""
    kind, hand = state.pack.kind, state.hands[player]
    poukrams = [kind[card] for card in hand].count(Kind.POUKRAM)
    return len(hand) - poukrams, poukrams


def advance(state: State, log: Log) -> State:
    players, navis = state.setup.players, state.navis
    order, wanted = clockwise(navis, players), state.wanted
    if None in wanted:
        if players == 2:
            undecided = next(player for player in order if wanted[player] is None)
            return state._replace(step=Step.ASK, turn=undecided)
        wanted = tuple(split or USUAL for split in wanted)
    for player in order:
        actions, poukrams = wanted[player] or USUAL
        if len(state.hands[player]) < actions + poukrams:
            step = Step.ACTION if held(state, player)[0] < actions else Step.POUKRAM
            return state._replace(step=step, turn=player, wanted=wanted)
    if len(state.hands[navis]) == HAND:
        return state._replace(step=Step.EXTRA, turn=navis, wanted=wanted)
    return state._replace(step=Step.PLAY, turn=navis, wanted=(None,) * players)


def ask(state: State, log: Log, actions: int, poukrams: int) -> State:
    state = state._replace(wanted=replaced(state.wanted, state.turn, (actions, poukrams)))
    log("ask", state, who=state.turn + 1, actions=actions, poukrams=poukrams)
    return state


def not_six(state: State, actions: int, poukrams: int) -> Refusal | None:
    return None if actions + poukrams == HAND else refuse("six-cards", n=actions + poukrams)


def extra(state: State, log: Log, kind: Kind) -> State:
    actions, poukrams = held(state, state.navis)
    split = (actions + 1, poukrams) if kind == Kind.ACTION else (actions, poukrams + 1)
    state = state._replace(wanted=replaced(state.wanted, state.navis, split))
    log("extra", state, who=state.navis + 1, kind=str(kind))
    return state


def _drawing(step: Step, kind: Kind) -> Phase[State]:
    def number(state: State) -> int:
        return 10 * state.turn + held(state, state.turn)[kind]

    return draw_step(step, draw_to_hand, pile=deck(kind), number=number)


ASK = Verb[State](
    "ask NUMBER NUMBER",
    ask,
    example="ask 4 2",
    options=lambda state: [(actions, HAND - actions) for actions in range(HAND + 1)],
    refusal=not_six,
)
EXTRA = Verb[State](
    "extra KIND",
    extra,
    example="extra action",
    options=lambda state: [(Kind.ACTION,), (Kind.POUKRAM,)],
)
STEPS = [
    Phase(Step.ASK, ASK),
    _drawing(Step.ACTION, Kind.ACTION),
    _drawing(Step.POUKRAM, Kind.POUKRAM),
    Phase(Step.EXTRA, EXTRA),
]
