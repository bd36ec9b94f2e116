"""What comes from the bag, the decks and the reserve, and how fragments change hands."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.powers import PERMANENT
from gamecore.stellarium.rules.state import BOARD, Being, State
from gamecore.stellarium.rules.verbs import Verb, among, each

DRAWS, REVEALS, TOKENS, ROLLS = range(4)
LUCK = {
    **dict.fromkeys(["draw", "look", "stock"], DRAWS),
    **dict.fromkeys(["entity", "planet"], REVEALS),
    "token": TOKENS,
    "roll": ROLLS,
}
"""The tasks that chance settles, and the stream of luck that each draws on."""


def chance_done(state: State) -> State:
    stream = LUCK[state.step]
    luck = cards.replaced(state.luck, stream, state.luck[stream] + 1)
    return state._replace(todo=state.todo[1:], luck=luck)


def bare_stores(state: State) -> list[Being]:
    return [being for being in state.showing(state.seat, "store") if not being.tile]


def draw(state: State, log: Log, tile: str) -> State:
    kind, seat, name = state.step, state.seat, state.name(tile)
    state = chance_done(state)._replace(bag=cards.remove(state.bag, tile))
    if kind == "look":
        state = state._replace(drawn=cards.add(state.drawn, tile))
    elif kind == "stock":
        state = state.changed(seat.with_being(bare_stores(state)[0].id, tile=tile))
    else:
        state = state.changed(seat._replace(hand=cards.add(seat.hand, tile)))
    log(kind, state, who=state.who, tile=name)
    return state


def face_down(state: State) -> Pile:
    """The cards that the reveal now due could turn up."""
    kind, pile = state.todo[0]
    if kind == "entity":
        return state.deck or state.under
    return tuple(p for p in state.stacked if state.box.planets[p].pile == int(pile))


def reveal(state: State, log: Log, card: str) -> State:
    (kind, pile), rest = state.todo[0], cards.remove(face_down(state), card)
    state = chance_done(state)
    if kind == "entity":
        under = state.under if state.deck else ()
        state = state._replace(display=(*state.display, card), deck=rest, under=under)
    else:
        tops = cards.replaced(state.planets, int(pile) - 1, card)
        state = state._replace(planets=tops, stacked=cards.remove(state.stacked, card))
    log(f"reveal-{kind}", state, card=state.name(card))
    return state


def token(state: State, log: Log, value: str) -> State:
    seat = state.seat._replace(tokens=cards.add(state.seat.tokens, value))
    state = chance_done(state).changed(seat, reserve=cards.remove(state.reserve, value))
    log("token", state, who=state.who, secret=((state.player,), {"points": int(value)}))
    return state


def _no_such_token(state: State, value: str) -> Refusal | None:
    return None if value in state.reserve else refuse("token-reserve", points=int(value))


def gain(state: State, log: Log, element: str, event: str = "gain") -> State:
    """One loose fragment."""
    for seat in state.seats:
        for being in state.showing(seat, "destroy", element):
            if (side := state.side(being)).timing == PERMANENT:
                log("destroy-new", state, card=side.name, element=element)
                return state
    state = state.changed(state.seat._replace(loose=state.seat.loose.plus(element, 1)))
    log(event, state, who=state.who, element=element)
    return state


def take(state: State, log: Log, element: str) -> State:
    event = "compensate" if state.step == "compensate" else "gain"
    return gain(state.task_done(), log, element, event)


def _not_missed(state: State, element: str) -> Refusal | None:
    if state.step == "compensate" and state.test and element not in state.test.missed:
        return refuse("compensation", missed=state.test.missed)
    return None


def no_fragment(state: State, element: str, source: str) -> Refusal | None:
    if state.seat.fragments(source).of(element):
        return None
    return refuse("no-fragment", element=element, source=f"from-{source}")


def pay(state: State, element: str, source: str) -> State:
    """A fragment from the board crosses to the opponent. A loose one is discarded."""
    seat, rival = state.seat, state.rival
    if source != BOARD:
        return state.changed(seat._replace(loose=seat.loose.plus(element, -1)))
    seat = seat._replace(board=seat.board.plus(element, -1))
    return state.changed(seat, rival._replace(board=rival.board.plus(element, 1)))


def tell_payment(state: State, log: Log, element: str, source: str) -> None:
    if source == BOARD:
        count = state.rival.board.of(element)
        log("cross", state, other=state.other, element=element, count=count)
    else:
        log("discard-fragment", state, other=state.other, element=element)


VERBS = [
    Verb(
        "draw TILE",
        "draw t20",
        ("draw", "look", "stock"),
        draw,
        lambda state: each(state.bag),
        lambda state, tile: among(state, tile, state.bag, "bag"),
    ),
    Verb(
        "reveal CARD",
        "reveal nimbus",
        ("entity", "planet"),
        reveal,
        lambda state: each(face_down(state)),
        lambda state, card: among(state, card, face_down(state), "reveal"),
    ),
    Verb("token VALUE", "token 2", ("token",), token, lambda _: each("012"), _no_such_token),
    Verb(
        "take ELEMENT",
        "take gas",
        ("fragment", "compensate"),
        take,
        lambda _: each(ELEMENTS),
        _not_missed,
    ),
]
