"""Why a puzzle is missed: what the learner's own moves did, and how far that is from the goal."""

from __future__ import annotations

import copy

from gamecore.engine.events import Event
from gamecore.engine.rules import player_name
from gamecore.lessons.attempt import Attempt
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


def what_happened(attempt: Attempt) -> Text:
    """The learner's own result: what bore on the goal, or failing that their last move."""
    me, steps = attempt.exercise.player, attempt.steps[attempt.first :]
    own = [
        event
        for step in steps
        for event in attempt.events_of([step], me)
        if _is_about(event, me, otherwise=step.actor == me)
    ]
    # What the solution never meets is where the learner's way went astray.
    expected = {event.text for event in attempt.events_of(attempt.script, me)}
    astray = [event for event in own if event.text not in expected] or own
    on_goal = _bearing_on_goal(attempt, astray)
    named = [event for event in astray if "who" in event.values]
    told = on_goal[-_SENTENCES:] or named[-_SENTENCES:] or astray[:_SENTENCES]
    return join(event.text for event in told)


def _is_about(event: Event, player: int, otherwise: bool) -> bool:
    who = event.values.get("who")
    return otherwise if who is None else who in (player_name(player), player + 1)


def _bearing_on_goal(attempt: Attempt, events: list[Event]) -> list[Event]:
    """Those under the rule that the exercise teaches, or of a kind that its goal counts."""
    counted = {condition.event for condition in attempt.exercise.goal}
    return [e for e in events if e.kind in counted or e.rule == attempt.exercise.rule]


def shortfalls(attempt: Attempt) -> list[Text]:
    """For each condition that is not met, how far off it is."""
    lines = []
    for condition, value, met in attempt.progress():
        goal = condition.describe(attempt.rules)
        if met:
            continue
        if value is None or condition.fact == "won":
            lines.append(phrase("player.not-met", goal=goal))
        elif condition.at_least is not None and value < condition.at_least:
            lines.append(
                phrase(
                    "player.too-few",
                    goal=goal,
                    value=str(value),
                    gap=str(condition.at_least - value),
                )
            )
        else:
            lines.append(
                phrase(
                    "player.too-many",
                    goal=goal,
                    value=str(value),
                    gap=str(value - condition.at_most),
                )
            )
    return lines
