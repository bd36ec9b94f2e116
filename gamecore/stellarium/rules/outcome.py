"""Succès du test, Échec du test: settle the dice, let the opponent answer, and see what comes."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.elements import Element
from gamecore.stellarium.rules.evolving import turn_up
from gamecore.stellarium.rules.life import Inhabit
from gamecore.stellarium.rules.powers import rival_can_answer
from gamecore.stellarium.rules.state import FINISH, RESPOND, State, Task, tell
from gamecore.stellarium.rules.supply import gain


def settle(state: State, log: Log) -> State:
    if rival_can_answer(state) and not dice.test(state).missed:
        return tell(state._replace(phase=RESPOND), log, "respond")
    return finish(state, log)


def finish(state: State, log: Log) -> State:
    test, state = dice.test(state), state._replace(phase=FINISH)
    being = state.seat.being(test.entity)
    if being and being.curse:
        seat = state.seat.with_being(being, being._replace(curse=""))
        state = state.with_seats(seat).discarding(being.curse)
    if missed := test.missed:
        return tell(state, log, "fail", missed=missed).then(Compensate())
    tell(state, log, "succeed", entity=state.name(test.entity), at=test.entity)
    return turn_up(state, log, test.entity, "evolve") if being else state.then(Inhabit())


SETTLE = Verb("settle", settle)
ALLOW = Verb("allow", finish)


def _not_missed(state: State, element: Element) -> Refusal | None:
    missed = dice.test(state).missed
    return None if element in missed else refuse("compensation", missed=missed)


def compensate(state: State, log: Log, element: Element) -> State:
    return gain(state.task_done(), log, element, "compensate")


class Compensate(Task, name="compensate"):
    """After a failure: one fragment of an element that was missed."""

    verb = Verb(
        "take ELEMENT",
        compensate,
        example="take gas",
        options=lambda state: each(state.test.missed if state.test else ()),
        refusal=_not_missed,
    )
