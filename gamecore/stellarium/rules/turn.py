"""The turn: what is left to do in it, passing, the next turn, and the end of the game."""

from __future__ import annotations

from collections.abc import Callable

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules import arrivals, life, planets, recycling, supply
from gamecore.stellarium.rules.powers import DRAW, STOCK
from gamecore.stellarium.rules.score import score
from gamecore.stellarium.rules.state import ACTION, FINISH, NAMES, OVER, State
from gamecore.stellarium.rules.verbs import Verb

LAST_PLANET = 6
LAST_TURN = 120
SMALLEST_HAND = 3

AUTOMATIC: dict[str, Callable[[State, Log, str], State]] = {
    "gain": supply.gain,
    "drop": recycling.drop,
    "power": arrivals.announce,
    "flip": arrivals.flip,
    "destroy": arrivals.destroy,
    "restore": arrivals.restore,
}
POSSIBLE: dict[str, Callable[[State], object]] = {
    "draw": lambda state: state.bag,
    "look": lambda state: state.bag,
    "stock": lambda state: state.bag and supply.bare_stores(state),
    "keep": lambda state: state.drawn,
    "fragment": lambda state: True,
    "entity": supply.face_down,
    "planet": lambda s: not s.planets[int(s.todo[0][1]) - 1] and supply.face_down(s),
    "token": lambda state: state.reserve,
    "roll": lambda state: state.test and state.todo[0][1] in state.test.elements,
    "inhabit": lambda s: s.test and s.test.entity in s.display and s.seat.empty_planets,
    "compensate": lambda state: state.test and state.test.missed,
    "steal": lambda state: state.rival.hand,
    "regress": arrivals.regressible,
    "evolve": lambda state: life.unevolved(state.seat),
    "replace": arrivals.replacements,
    "exchange": lambda state: state.seat.tokens,
    "vacate": arrivals.homes,
}
"""The tasks that take a move, and whether there is anything to do. If not, they are skipped."""


def advance(state: State, log: Log) -> State:
    """Do all that needs no move, up to the next choice, draw or roll."""
    while True:
        if state.todo:
            kind, about = state.todo[0]
            if kind in AUTOMATIC:
                state = AUTOMATIC[kind](state.task_done(), log, about)
            elif POSSIBLE[kind](state):
                return state
            else:
                state = state.task_done()
                if kind in ("draw", "look") and state.step != kind:
                    log("bag-empty", state, who=state.who)
                elif kind in arrivals.CHOICES and not state.returned:
                    log("no-target", state)
        elif state.phase == FINISH:
            state = _next_turn(state, log)
        else:
            return state


def ending(state: State) -> str | None:
    """Why the game stops once this turn is finished, if it does."""
    if state.player == 1 and any(len(seat.planets) >= LAST_PLANET for seat in state.seats):
        return "sixth-planet"
    if state.passes >= 2:
        return "two-passes"
    return "last-turn" if state.turn >= LAST_TURN else None


def _next_turn(state: State, log: Log) -> State:
    state = state._replace(test=None, used=(), luck=(0, 0, 0, 0))
    if reason := ending(state):
        state = state._replace(phase=OVER)
        log(reason, state)
        for player, who in enumerate(NAMES):
            points = score(state, player)
            log("score", state, who=who, total=sum(points), **points._asdict())
        return state
    last = len(state.seat.planets) >= LAST_PLANET
    state = state._replace(turn=state.turn + 1, phase=ACTION)
    log("final-turn" if last else "turn", state, who=state.who, turn=state.turn)
    if state.discards and not state.bag:
        state = state._replace(bag=state.discards, discards=())
        log("refill", state, count=len(state.bag))
    if (short := SMALLEST_HAND - len(state.seat.hand)) > 0:
        log("top-up", state, who=state.who, count=short)
    return state.then(*[DRAW] * short, *[STOCK] * len(supply.bare_stores(state)))


def _could_act(state: State) -> Refusal | None:
    if life.unevolved(state.seat):
        return refuse("pass", action="could-evolve")
    if state.display and state.seat.empty_planets:
        return refuse("pass", action="could-live")
    if not planets.gate(state) and planets.within_reach(state):
        return refuse("pass", action="could-create")
    return None


def pass_turn(state: State, log: Log) -> State:
    state = state._replace(phase=FINISH, passes=state.passes + 1)
    log("pass", state, who=state.who)
    return state


VERBS = [Verb("pass", "pass", (ACTION,), pass_turn, refusal=_could_act)]
