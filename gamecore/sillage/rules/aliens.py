"""Nävis draws an alien for each player and keeps one. The others are dealt at random."""

from __future__ import annotations

from gamecore.engine.cards import add, remove, replaced
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Log
from gamecore.sillage.pack import ALIEN
from gamecore.sillage.rules import hands
from gamecore.sillage.rules.influence import at_home, worth
from gamecore.sillage.rules.state import NAMES, State, clockwise, drawable, drawn, refilled


def advance(state: State) -> State:
    players, navis = state.setup.players, state.navis
    if not any(state.aliens):
        if len(state.offer) < players and drawable(state, ALIEN):
            return state._replace(phase="aliens", step="offer", turn=navis)
        if state.offer:
            return state._replace(phase="aliens", step="keep", turn=navis)
    if state.offer:
        waiting = next(p for p in clockwise(navis, players) if state.aliens[p] is None)
        return state._replace(phase="aliens", step="deal", turn=waiting)
    return hands.advance(state)


def draw(state: State, card: str, log: Log) -> State:
    state = refilled(state, ALIEN, log)
    state = state._replace(offer=add(state.offer, card), decks=drawn(state, card))
    secret = ((state.navis,), {"alien": state.pack.label[card]})
    log("offer", state, who=NAMES[state.navis], secret=secret)
    return advance(state)


def choices(state: State) -> list[Move]:
    return [spell("keep", card) for card in state.offer]


def receive(state: State, card: str, log: Log) -> State:
    """The alien that Nävis keeps, or that another player is dealt."""
    player, alien = state.turn, state.pack.alien[card]
    state = state._replace(
        offer=remove(state.offer, card), aliens=replaced(state.aliens, player, card)
    )
    log(state.step, state, who=NAMES[player], alien=alien.label)
    kind = "home" if at_home(state, card) else "away"
    log(kind, state, alien=alien.label, habitat=alien.habitat, value=worth(state, card))
    if not state.offer and (without := [NAMES[p] for p, a in enumerate(state.aliens) if not a]):
        log("no-alien", state, who=without)
    return advance(state)
