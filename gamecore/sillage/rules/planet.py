"""§ 2. Nävis draws the planet of the round."""

from __future__ import annotations

from gamecore.engine.rules import Log
from gamecore.sillage.components import Kind
from gamecore.sillage.rules.drawing import deck, draw_step, from_deck
from gamecore.sillage.rules.state import State, Step
from gamecore.sillage.rules.wording import demand


def draw(state: State, log: Log, card: str) -> State:
    state = from_deck(state, log, card)._replace(planet=card)
    planet, asks = state.world, demand(state)
    log(
        "planet", state, who=state.navis + 1, planet=planet.label, habitat=planet.habitat, asks=asks
    )
    return state


STEPS = [draw_step(Step.PLANET, draw, pile=deck(Kind.PLANET), number=lambda state: 0)]
