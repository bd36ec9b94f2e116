"""The rules of Sillage, in the order of the rule text.

    state, setup                             what lies on the table, and the options of a game
    planet, aliens, hands, play, implant     a round: § 2, 3, 4, 5, and 6 to 8
    influence                                § 1: what an alien is worth, and counting spheres
    effects, aiming                          what cards do, and what they may do it to
    drawing, views, wording                  chance, secrets, and the words on the cards

A phase's file ends with its `STEPS`, which list its verbs. After each move, its `advance` works
out which step is due, or hands over to the next phase.
"""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.sillage.rules import aliens, effects, hands, implant, planet, play
from gamecore.sillage.rules.state import BookPhase, State

STEPS = (*planet.STEPS, *aliens.STEPS, *hands.STEPS, *play.STEPS, *effects.STEPS, *implant.STEPS)
_ADVANCE = {
    BookPhase.PLANET: aliens.advance,
    BookPhase.ALIENS: aliens.advance,
    BookPhase.HANDS: hands.advance,
    BookPhase.PLAY: play.advance,
}


def advance(state: State, log: Log) -> State:
    return _ADVANCE[state.phase](state, log)


def untimely(state: State, verb: str) -> Refusal:
    """Why a verb of another step cannot be played."""
    if verb == "ask" and state.setup.players > 2:
        return refuse("usual-hand")
    rule = "effect-first" if state.pending else "not-now"
    return refuse(rule, due=f"due-{state.step}", who=state.actor + 1)
