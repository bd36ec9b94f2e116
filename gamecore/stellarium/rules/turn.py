"""Tour de jeu: one action, all that follows from it, then the other player's turn."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb
from gamecore.stellarium.rules import end, planets
from gamecore.stellarium.rules.state import ACTION, FINISH, State, tell
from gamecore.stellarium.rules.supply import Draw, restocking

SMALLEST_HAND = 3


def advance(state: State, log: Log) -> State:
    """Do all that needs no move, up to the next choice, draw or roll."""
    while True:
        if state.todo:
            task = state.todo[0]
            if task.awaits_move(state):
                return state
            state = task.without_move(state.task_done(), log)
        elif state.phase is FINISH:
            state = next_turn(state, log)
        else:
            return state


def next_turn(state: State, log: Log) -> State:
    state = state._replace(test=None, used=(), luck=(0, 0, 0, 0))
    if reason := end.reason(state):
        return end.game_over(state, log, reason)
    event = "final-turn" if end.has_last_planet(state.seat) else "turn"
    state = state._replace(turn=state.turn + 1, phase=ACTION)
    tell(state, log, event, turn=state.turn)
    if state.discards and not state.bag:
        state = state._replace(bag=state.discards, discards=())
        tell(state, log, "refill", count=len(state.bag))
    if (short := SMALLEST_HAND - len(state.seat.hand)) > 0:
        tell(state, log, "top-up", count=short)
    return state.then(*[Draw()] * short, *restocking(state))


def _could_act(state: State) -> Refusal | None:
    if state.seat.unevolved:
        return refuse("pass", action="could-evolve")
    if state.display and state.seat.empty_planets:
        return refuse("pass", action="could-live")
    return refuse("pass", action="could-create") if planets.creatable(state) else None


def pass_turn(state: State, log: Log) -> State:
    return tell(state._replace(phase=FINISH, passes=state.passes + 1), log, "pass")


PASS = Verb("pass", pass_turn, refusal=_could_act)
