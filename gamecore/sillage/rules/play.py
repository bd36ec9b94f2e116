"""§ 5. In turn, each player plays or discards one card, until no hand holds any."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Args, Phase, Verb, each
from gamecore.sillage.components import Playable, Side
from gamecore.sillage.rules import implant
from gamecore.sillage.rules.aiming import Aim, effect_of
from gamecore.sillage.rules.notation import side_in_full
from gamecore.sillage.rules.state import Laid, State, Step, from_hand, to_discards, to_table
from gamecore.sillage.rules.wording import side_name


def advance(state: State, log: Log) -> State:
    """Go on with any effect under way, then pass the turn."""
    if pending := state.pending:
        effect = effect_of(state.pack.playable[pending.card])
        if pending.left and (step := effect.due(state)):
            return state._replace(step=step)
        state = state._replace(pending=None)
    return give_turn(state, log, (state.turn + 1) % state.setup.players)


def give_turn(state: State, log: Log, player: int) -> State:
    if not any(state.hands):
        return implant.finish_round(state, log)
    while not state.hands[player]:
        log("skip", state, who=player + 1)
        player = (player + 1) % state.setup.players
    return state._replace(step=Step.PLAY, turn=player)


def play(state: State, log: Log, name: str, *aim: str | Side) -> State:
    card = state.pack.playable[name]
    return effect_of(card).fire(put_down(state, log, card), log, card, aim)


def put_down(state: State, log: Log, card: Playable) -> State:
    """An Action stays in front of its player, and a Poukram is discarded. Its effect comes next."""
    player, name = state.turn, card.id
    state = from_hand(state, player, name)
    if action := state.pack.action.get(name):
        side = action.sides[0]
        state = to_table(state, player, Laid(name, side))
        log("lay", state, who=player + 1, card=card.label, id=name, side=side_name(side))
    else:
        state = to_discards(state, name)
        log("poukram", state, who=player + 1, card=card.label, id=name)
    return state


def aims(state: State, name: str) -> list[Aim]:
    """Every way to play a card. It goes without a target only if it says "may", or finds none."""
    card = state.pack.playable[name]
    found = effect_of(card).aims(state, card)
    return found if found and not card.may else [*found, ()]


def plays(state: State) -> list[Args]:
    return [(name, *aim) for name in state.hands[state.turn] for aim in aims(state, name)]


def bad_play(state: State, name: str, *aim: str | Side) -> Refusal | None:
    if refusal := not_in_hand(state, name):
        return refusal
    card = state.pack.playable[name]
    return None if aim in aims(state, name) else effect_of(card).explain(state, card, aim)


def discard(state: State, log: Log, name: str) -> State:
    state = to_discards(from_hand(state, state.turn, name), name)
    log("discard", state, who=state.turn + 1, card=state.pack.label[name], id=name)
    return state


def in_hand(state: State) -> list[tuple[str]]:
    return each(state.hands[state.actor])


def not_in_hand(state: State, name: str) -> Refusal | None:
    if name in state.hands[state.actor]:
        return None
    return refuse("not-in-hand", card=state.pack.label[name], who=state.actor + 1)


PLAY = Verb[State](
    "play PLAYABLE TARGET? SIDE?",
    play,
    example="play virus bunker blue",
    options=plays,
    refusal=bad_play,
    tidy=side_in_full,
)
DISCARD = Verb[State](
    "discard PLAYABLE",
    discard,
    example="discard bunker",
    options=in_hand,
    refusal=not_in_hand,
)
STEPS = [Phase(Step.PLAY, PLAY, DISCARD)]
