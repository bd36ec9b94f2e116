"""Why a puzzle is missed: what the learner's own moves did, and how far that is from the goal."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.rules import player_name
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.goals import Progress
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

MOST_POSITIONS = 600
"""What a search for a way to the goal may look at. Beyond that, it does not know."""
_SENTENCES = 3


def searching(attempt: Attempt) -> Work[bool | None]:
    """Whether the goal can still be met, or `None` if that would take long to find out."""
    if attempt.status != "open" or attempt.on_script:
        return attempt.status != "failed"
    trial, seen = copy.copy(attempt), {attempt.situation()}
    untried = [trial.legal_moves()]
    for _ in range(MOST_POSITIONS):
        while not untried[-1]:
            untried.pop()
            if not untried:
                return False
            trial.undo()
        trial.play(untried[-1].pop())
        if (status := trial.status) == "solved":
            return True
        situation = trial.situation()
        untried.append(trial.legal_moves() if status == "open" and situation not in seen else [])
        seen.add(situation)
        yield None
    return None


def what_happened(attempt: Attempt) -> list[Event]:
    """The learner's own result: what bore on the goal, or failing that what went astray."""
    me, steps = attempt.exercise.player, attempt.steps[attempt.first :]
    # What the solution never meets is where the learner's way went astray.
    expected = {event.text for event in attempt.events_of(attempt.script, me)}

    def astray_in(steps: Sequence[PlayedMove]) -> list[Event]:
        own = [
            event
            for step in steps
            for event in attempt.events_of([step], me)
            if _is_about(event, me, otherwise=step.actor == me)
        ]
        return [event for event in own if event.text not in expected] or own

    astray = astray_in(steps)
    named = [event for event in astray if "who" in event.values]
    own = (_bearing_on_goal(attempt, astray) or named or astray[:_SENTENCES])[-_SENTENCES:]
    match _breach(attempt):
        case (_, event) if not _is_about(event, me, otherwise=True):
            # The goal is about the others too, so what one of them did is the miss.
            several = sum(not each.met for each in attempt.progress()) > 1
            return [*own[-2:] * several, event]
        case (step, _) if step.actor == me:
            return astray_in([step])[: _SENTENCES + 1][-_SENTENCES:] or own
    return own


def _breach(attempt: Attempt) -> tuple[PlayedMove, Event] | None:
    """The first event that broke a condition which held before it, and which is still broken."""
    me, rules, first = attempt.exercise.player, attempt.rules, attempt.first
    broken = [condition for condition, _, met in attempt.progress() if condition.fact and not met]

    def held(state: object) -> set[int]:
        return {n for n, c in enumerate(broken) if c.met_by(c.value(rules, state, (), me))}

    before = held(attempt.steps[first - 1].state if first else attempt.start)
    for step in attempt.steps[first:]:
        if lost := before - (after := held(step.state)):
            told = zip(attempt.events_of([step], me), step.entries, strict=True)
            return next(((step, e) for e, (_, state, _) in told if lost - held(state)), None)
        before = after
    return None


def _is_about(event: Event, player: int, otherwise: bool) -> bool:
    who = event.values.get("who")
    return otherwise if who is None else who in (player_name(player), player + 1)


def _bearing_on_goal(attempt: Attempt, events: list[Event]) -> list[Event]:
    """Those under the rule that the exercise teaches, or of a kind that its goal counts."""
    counted = {condition.event for condition in attempt.exercise.goal}
    return [e for e in events if e.kind in counted or e.rule == attempt.exercise.rule]


def shortfall(attempt: Attempt) -> list[Text]:
    """One sentence on how far off the goal is, unless all its conditions hold just now."""
    unmet = [_distance(attempt, each) for each in attempt.progress() if not each.met]
    return [phrase("exercise.not-met", goals=join(unmet, " · "))] if unmet else []


def _distance(attempt: Attempt, progress: Progress) -> Text:
    condition, value, _ = progress
    goal, low, high = condition.describe(attempt.rules), condition.at_least, condition.at_most
    is_yes_or_no = condition.says and (low == 1 or high == 0) and value in (0, 1)
    if value is None or condition.fact == "won" or is_yes_or_no:
        return goal
    if low is not None and value < low:
        return phrase("exercise.too-few", goal=goal, value=str(value), gap=str(low - value))
    return phrase("exercise.too-many", goal=goal, value=str(value), gap=str(value - high))
