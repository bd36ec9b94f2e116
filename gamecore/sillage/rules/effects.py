"""What happens when a card is played. Lasting effects are read by `influence` and `targets`."""

from __future__ import annotations

from collections.abc import Callable

from gamecore.engine.cards import add, remove, replaced
from gamecore.engine.rules import Log, silent
from gamecore.sillage.pack import ACTION, KINDS, LASTING, ON_A_PLAYER, Playable, Side
from gamecore.sillage.rules import targets
from gamecore.sillage.rules.state import (
    NAMES,
    SEATS,
    Laid,
    Pending,
    State,
    discarded,
    draw_to_hand,
    drawable,
    owner_of,
)
from gamecore.sillage.rules.wording import effect_text, side_name


def fire(state: State, card: Playable, aim: list[str], log: Log) -> State:
    """Apply the effect of a card that the player whose turn it is has just played."""
    effect = card.effect or ""
    if effect in LASTING:
        if log is not silent:
            log(effect, state, card=card.label, text=effect_text(card))
        return state
    if effect == "draw" and drawable(state, ACTION):
        return state._replace(pending=Pending(card.id, state.turn, card.amount))
    if not aim:
        declined = card.may and targets.aimed_plays(state, card)
        log("declined" if declined else "fizzle", state, who=NAMES[state.turn], card=card.label)
        return state
    if effect in ON_A_PLAYER:
        return _ON_A_PLAYER[effect](state, card, SEATS.index(aim[0]), log)
    if effect == "remove":
        return remove_action(state, aim[0], log)
    side = next(side for side in state.pack.action[aim[0]].sides if str(side) == aim[1])
    return (turn_action if effect == "turn" else _take_action)(state, aim[0], side, log)


def turn_action(state: State, card: str, side: Side, log: Log) -> State:
    owner, before = _find(state, card)
    table = tuple(Laid(card, side) if laid == before else laid for laid in state.tables[owner])
    state = state._replace(tables=replaced(state.tables, owner, table))
    old, new = side_name(before.side), side_name(side)
    log("turn", state, card=state.pack.label[card], who=NAMES[owner], old=old, new=new)
    return state


def remove_action(state: State, card: str, log: Log) -> State:
    owner, tables = _lifted(state, card)
    state = state._replace(tables=tables, discards=discarded(state, card))
    log("remove", state, card=state.pack.label[card], who=NAMES[owner])
    return state


def _take_action(state: State, card: str, side: Side, log: Log) -> State:
    (owner, tables), player = _lifted(state, card), state.turn
    state = state._replace(tables=replaced(tables, player, (*tables[player], Laid(card, side))))
    names = {"who": NAMES[player], "victim": NAMES[owner]}
    log("take", state, card=state.pack.label[card], side=side_name(side), **names)
    return state


def _find(state: State, card: str) -> tuple[int, Laid]:
    found = owner_of(state, card)
    assert found
    return found


def _lifted(state: State, card: str) -> tuple[int, tuple[tuple[Laid, ...], ...]]:
    """Whose Action it is, and the tables without it."""
    owner, _ = _find(state, card)
    rest = tuple(laid for laid in state.tables[owner] if laid.card != card)
    return owner, replaced(state.tables, owner, rest)


def _sweep(state: State, card: Playable, victim: int, log: Log) -> State:
    # All at once: a shield that is swept away has still covered the others.
    gone = targets.swept(state, card, victim)
    cards = [laid.card for laid in gone]
    rest = tuple(laid for laid in state.tables[victim] if laid not in gone)
    tables = replaced(state.tables, victim, rest)
    state = state._replace(tables=tables, discards=discarded(state, *cards))
    log("sweep", state, who=NAMES[victim], cards=[state.pack.label[name] for name in cards])
    return state


def _look(state: State, card: Playable, victim: int, log: Log) -> State:
    player, hand = state.turn, state.hands[victim]
    state = state._replace(seen=state.seen | {(player, name) for name in hand})
    secret = ((player, victim), {"cards": [state.pack.label.get(name, "?") for name in hand]})
    log("look", state, who=NAMES[player], victim=NAMES[victim], secret=secret)
    return state


def _swap(state: State, card: Playable, victim: int, log: Log) -> State:
    player, hands = state.turn, state.hands
    known = {(owner, name) for owner in (player, victim) for name in hands[owner]}
    hands = replaced(replaced(hands, player, hands[victim]), victim, hands[player])
    state = state._replace(hands=hands, seen=state.seen | known)
    log("swap", state, who=NAMES[player], victim=NAMES[victim], n=len(hands[player]))
    return state


def _raid(state: State, card: Playable, victim: int, log: Log) -> State:
    """Stealing waits for chance, and a forced discard for the victim's choice."""
    count = min(card.amount, len(state.hands[victim]))
    state = state._replace(pending=Pending(card.id, victim, count))
    kind = "raid" if card.effect == "steal" else "force"
    log(kind, state, who=NAMES[state.turn], victim=NAMES[victim], n=count)
    return state


_ON_A_PLAYER: dict[str, Callable[[State, Playable, int, Log], State]] = {
    "sweep": _sweep,
    "look": _look,
    "swap": _swap,
    "steal": _raid,
    "discard": _raid,
}


def steal_card(state: State, card: str, log: Log) -> State:
    assert state.pending
    thief, victim, kind = state.turn, state.pending.player, state.pack.kind
    # The others see only a back go, so they lose track of every card with that back.
    mixed = {name for name in state.hands[victim] if kind[name] == kind[card]}
    seen = {(p, name) for p, name in state.seen if p in (thief, victim) or name not in mixed}
    hands = replaced(state.hands, victim, remove(state.hands[victim], card))
    hands = replaced(hands, thief, add(hands[thief], card))
    state = _one_less(state)._replace(hands=hands, seen=frozenset({*seen, (victim, card)}))
    secret = ((thief, victim), {"card": state.pack.label[card]})
    names = {"who": NAMES[thief], "victim": NAMES[victim]}
    log("steal", state, kind=KINDS[kind[card]], secret=secret, **names)
    return state


def draw_card(state: State, card: str, log: Log) -> State:
    return draw_to_hand(_one_less(state), state.turn, card, "bonus-draw", log)


def _one_less(state: State) -> State:
    assert state.pending
    pending = state.pending._replace(left=state.pending.left - 1)
    return state._replace(pending=pending, effect_draws=state.effect_draws + 1)
