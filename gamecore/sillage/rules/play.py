"""In turn, each player plays or discards one card, until no hand holds any."""

from __future__ import annotations

from gamecore.engine.cards import remove, replaced
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Log, Refusal, refuse, silent
from gamecore.sillage.pack import ACTION, Action
from gamecore.sillage.rules import effects, implant, targets
from gamecore.sillage.rules.state import NAMES, Laid, State, discarded, drawable
from gamecore.sillage.rules.wording import side_name


def advance(state: State, log: Log, *, played: bool = True) -> State:
    """Finish any effect under way, then pass the turn, unless nobody has `played` it yet."""
    pending = state.pending
    if pending:
        effect = state.pack.playable[pending.card].effect or ""
        cards = drawable(state, ACTION) if effect == "draw" else state.hands[pending.player]
        if pending.left and cards:
            return state._replace(step=effect)
        state, played = state._replace(pending=None), True
    if not any(state.hands):
        return implant.finish_round(state, log)
    player = (state.turn + played) % state.setup.players
    while not state.hands[player]:
        log("skip", state, who=NAMES[player])
        player = (player + 1) % state.setup.players
    return state._replace(step="play", turn=player)


def moves(state: State) -> list[Move]:
    hand, playable = state.hands[state.turn], state.pack.playable
    plays = [move for card in hand for move in targets.plays(state, playable[card])]
    return plays + [spell("discard", card) for card in hand]


def forced_discards(state: State) -> list[Move]:
    assert state.pending
    return [spell("discard", card) for card in state.hands[state.pending.player]]


def explain(state: State, move: Move, player: int) -> Refusal:
    """Why this `play` or `discard` is not among the moves."""
    card, *aim = move.args
    if card not in state.hands[player]:
        return refuse("not-in-hand", card=state.pack.label[card], who=NAMES[player])
    return targets.explain(state, state.pack.playable[card], aim)


def apply(state: State, move: Move, log: Log) -> State:
    return advance(resolve(state, move, log), log)


def resolve(state: State, move: Move, log: Log = silent) -> State:
    """The table just after a `play` or a `discard`, before the turn passes."""
    verb, name, *aim = move.split()
    pending, card = state.pending, state.pack.playable[name]
    player = pending.player if pending else state.turn
    hands = replaced(state.hands, player, remove(state.hands[player], name))
    seen = state.seen and frozenset(pair for pair in state.seen if pair[1] != name)
    if verb == "play" and isinstance(card, Action):
        tables = replaced(state.tables, player, (*state.tables[player], Laid(name, card.sides[0])))
        state = state._replace(hands=hands, seen=seen, tables=tables)
        log("lay", state, who=NAMES[player], card=card.label, side=side_name(card.sides[0]))
    else:
        pending = pending and pending._replace(left=pending.left - 1)
        discards = discarded(state, name)
        state = state._replace(hands=hands, seen=seen, discards=discards, pending=pending)
        kind = "poukram" if verb == "play" else "forced" if pending else "discard"
        log(kind, state, who=NAMES[player], card=card.label)
    return effects.fire(state, card, aim, log) if verb == "play" and card.effect else state


def steal(state: State, card: str, log: Log) -> State:
    return advance(effects.steal_card(state, card, log), log)


def draw(state: State, card: str, log: Log) -> State:
    return advance(effects.draw_card(state, card, log), log)
