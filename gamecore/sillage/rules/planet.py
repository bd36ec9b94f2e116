"""Nävis draws the planet of the round."""

from __future__ import annotations

from gamecore.engine.rules import Log
from gamecore.sillage.pack import PLANET
from gamecore.sillage.rules import aliens
from gamecore.sillage.rules.state import NAMES, State, drawn, refilled


def draw(state: State, card: str, log: Log) -> State:
    state = refilled(state, PLANET, log)
    state = state._replace(planet=card, decks=drawn(state, card))
    planet = state.pack.planet[card]
    who = NAMES[state.navis]
    log("planet", state, who=who, planet=planet.label, habitat=planet.habitat, **planet.thresholds)
    return aliens.advance(state)
