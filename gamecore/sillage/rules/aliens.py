"""§ 3. Nävis draws an alien for each player and keeps one. The others are dealt at random."""

from __future__ import annotations

from gamecore.engine.cards import add, remove, replaced
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Phase, Verb, each
from gamecore.sillage.components import Kind
from gamecore.sillage.rules import hands
from gamecore.sillage.rules.drawing import deck, draw_step, from_deck
from gamecore.sillage.rules.influence import at_home, worth
from gamecore.sillage.rules.state import State, Step, clockwise

aliens_left = deck(Kind.ALIEN)


def advance(state: State, log: Log) -> State:
    players, navis = state.setup.players, state.navis
    if not any(state.aliens):
        if len(state.offer) < players and aliens_left(state):
            return state._replace(step=Step.OFFER, turn=navis)
        if state.offer:
            return state._replace(step=Step.KEEP, turn=navis)
    if state.offer:
        waiting = next(p for p in clockwise(navis, players) if state.aliens[p] is None)
        return state._replace(step=Step.DEAL, turn=waiting)
    return hands.advance(state, log)


def draw(state: State, log: Log, card: str) -> State:
    state = from_deck(state, log, card)._replace(offer=add(state.offer, card))
    secret = ((state.navis,), {"alien": state.pack.label[card]})
    log("offer", state, who=state.navis + 1, secret=secret)
    return state


def receive(state: State, log: Log, card: str) -> State:
    """The alien that Nävis keeps, or that another player is dealt."""
    alien, who = state.pack.alien[card], state.turn + 1
    aliens = replaced(state.aliens, state.turn, card)
    state = state._replace(offer=remove(state.offer, card), aliens=aliens)
    log("keep" if state.step == Step.KEEP else "deal", state, who=who, alien=alien.label)
    lies = "home" if at_home(state, card) else "away"
    log(lies, state, who=who, alien=alien.label, habitat=alien.habitat, value=worth(state, card))
    if not state.offer and None in aliens:
        log("no-alien", state, who=[p + 1 for p, held in enumerate(aliens) if held is None])
    return state


def not_offered(state: State, card: str) -> Refusal | None:
    return None if card in state.offer else refuse("not-offered", card=state.pack.label[card])


KEEP = Verb[State](
    "keep ALIEN",
    receive,
    example="keep hottards",
    options=lambda state: each(state.offer),
    refusal=not_offered,
)
STEPS = [
    draw_step(Step.OFFER, draw, pile=aliens_left, number=lambda state: len(state.offer)),
    Phase(Step.KEEP, KEEP),
    draw_step(Step.DEAL, receive, pile=lambda state: state.offer, number=lambda state: state.turn),
]
