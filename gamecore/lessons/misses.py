"""Why a puzzle is missed: which goal was lost, with which move, and what that move did."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, player_name
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.goals import Condition, Progress
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

MOST_POSITIONS = 600
"""What a search for a way to the goal may look at. Beyond that, it does not know."""
MoveLabel = Callable[[object, Move], Text | str]
"""Puts a move into words, given the view in which it is played."""


class Miss(NamedTuple):
    goals: list[Condition]
    text: Text
    events: Sequence[Event]
    """Those that the text tells and that have happened, for the board to light."""


class _Ending(NamedTuple):
    """One way in which an attempt could yet be judged."""

    moves: list[Move]
    progress: list[Progress]


class _Change(NamedTuple):
    number: int
    """Of the step."""
    events: list[Event]
    """Those of the step, up to the one that made the change."""
    breaks: bool


def explain(attempt: Attempt, label: MoveLabel) -> Work[Miss | None]:
    """`None` if the goal is met, or may still be. Nobody may play on `attempt` meanwhile."""
    if attempt.status == "solved" or not (endings := (yield from _dead_ends(attempt))):
        return None
    goals, verdict = _lost_goals(attempt, endings)
    # Of the ways to go on, the one that meets the most goals shows best what stands in the way.
    best = max(reversed(endings), key=_merit)
    future, played = copy.copy(attempt), len(attempt.steps)
    for move in best.moves:
        future.play(move)
    unmet = [each.condition for each in best.progress if not each.met and each.condition in goals]
    if breach := _breach(future, unmet):
        number, events = breach
        if number < played:
            lead_in = _after(attempt, number, label, "exercise.after-move")
            return Miss(goals, join([verdict, *lead_in, *_sentences(events)]), events)
        moves = [_quoted(move) for move in _labels(future, range(played, number + 1), label)]
        supposed = phrase("exercise.were-you-to-play", moves=moves)
        return Miss(goals, join([verdict, supposed, *_sentences(events)]), [])
    number = yield from _fatal_step(attempt)
    earlier, events = _what_went_wrong(attempt, number, goals)
    figure = _figure(goals, endings, over=attempt.status == "failed")
    lead_in = _after(attempt, number, label, "exercise.lost-after")
    before = [phrase("exercise.before-that"), *_sentences(earlier)] if earlier else []
    told = [verdict, *figure, *lead_in, *_sentences(events), *before]
    return Miss(goals, join(told), [*earlier, *events])


def _merit(ending: _Ending) -> tuple[int, int]:
    return sum(each.met for each in ending.progress), -len(ending.moves)


# Looking ahead


def _dead_ends(attempt: Attempt) -> Work[list[_Ending]]:
    """Every way to go on, if all of them fail. None at all if one succeeds, or there are many."""
    if attempt.status == "failed":
        return [_Ending([], attempt.progress())]
    if attempt.on_script:
        return []
    trial, seen, endings = copy.copy(attempt), {attempt.situation()}, list[_Ending]()
    untried, path = [trial.legal_moves()], list[Move]()
    for _ in range(MOST_POSITIONS):
        while not untried[-1]:
            untried.pop()
            if not untried:
                return endings
            path.pop()
            trial.undo()
        path.append(untried[-1].pop())
        trial.play(path[-1])
        if (status := trial.status) == "solved":
            break
        if status == "failed" or not trial.exercise.hold:
            endings.append(_Ending(list(path), trial.progress()))
        situation = trial.situation()
        untried.append(trial.legal_moves() if status == "open" and situation not in seen else [])
        seen.add(situation)
        yield None
    return []


def _fatal_step(attempt: Attempt) -> Work[int]:
    """The number of the learner's earliest move after which the goal is known to be lost."""
    earlier = copy.copy(attempt)
    earlier.undo()
    while earlier.can_undo and (yield from _dead_ends(earlier)):
        earlier.undo()
    return len(earlier.steps)


def _lost_goals(attempt: Attempt, endings: list[_Ending]) -> tuple[list[Condition], Text]:
    """Once it is over, those that were missed. Until then, the fewest that no ending meets."""
    if attempt.status == "failed":
        unmet = [each.condition for each in attempt.progress() if not each.met]
        broken = [goal for goal in unmet if _breach(attempt, [goal])]
        goals = broken or unmet  # one that is broken may have ended the game before the rest
        return goals, phrase("exercise.missed", n=len(goals), goals=_named(attempt, goals))
    goals = attempt.exercise.goal
    met = {frozenset(n for n, each in enumerate(way.progress) if each.met) for way in endings}
    few = (group for size in (1, 2, 3) for group in combinations(range(len(goals)), size))
    lost = next((g for g in few if not any(m.issuperset(g) for m in met)), range(len(goals)))
    goals = [goals[number] for number in lost]
    key = "exercise.lost" if len(goals) == 1 else "exercise.lost-together"
    return goals, phrase(key, goals=_named(attempt, goals))


# Looking back


def _changes(attempt: Attempt, steps: list[PlayedMove], goal: Condition) -> Iterator[_Change]:
    """Each event of these steps, which follow the opening, that changes the goal's figure."""
    me, rules = attempt.exercise.player, attempt.rules
    value = goal.value(rules, _state_before(attempt, attempt.first), [], me)
    for number, step in enumerate(steps):
        events = attempt.events_of([step], me)
        for count, (_, state, _) in enumerate(step.entries, 1):
            so_far = [*steps[:number], step._replace(entries=step.entries[:count])]
            state = step.state if count == len(events) else state
            old, value = value, goal.value(rules, state, so_far, me)
            if old != value:
                breaks = goal.met_by(old) and not goal.met_by(value)
                yield _Change(attempt.first + number, events[:count], breaks)


def _breach(attempt: Attempt, goals: list[Condition]) -> tuple[int, list[Event]] | None:
    """The step that last broke one of these goals, and what led to that within it."""
    steps = attempt.steps[attempt.first :]
    breaks = [each for goal in goals for each in _changes(attempt, steps, goal) if each.breaks]
    if not breaks:
        return None
    number, (*earlier, blow), _ = max(breaks, key=lambda change: change.number)
    if attempt.steps[number].actor == attempt.exercise.player:
        earlier = [event for event in earlier[1:] if _who(event) in (None, _who(blow))]
    return number, [*(event for event in earlier if not event.routine), blow]


def _what_went_wrong(
    attempt: Attempt, fatal: int, goals: list[Condition]
) -> tuple[list[Event], list[Event]]:
    """The events to tell from before the fatal step, and from that step on.

    An event bears on the goals if it falls under the exercise's rule, or a rule by which the
    solution reaches them. If none does, the fault lies in what was left undone: the move itself
    is told, with where the learner had left the solution's way.
    """
    me, solution, clock = attempt.exercise.player, attempt.script, attempt.rules.clock
    expected = {event.text for event in attempt.events_of(solution, me)}
    bearing = {c.events[-1].rule for goal in goals for c in _changes(attempt, solution, goal)}
    bearing.add(attempt.exercise.rule or "")
    news = _own_news(attempt, fatal, expected, bearing)
    if news and (attempt.over or any(event.rule in bearing for event in news)):
        return [], news
    own = [step for step in attempt.steps[attempt.first : fatal] if step.actor == me]
    opening = attempt.events_of(attempt.steps[fatal : fatal + 1], me)[:1]
    earlier = [event for event in attempt.events_of(own, me) if event.rule in bearing]
    if not earlier and all(event.text in expected for event in opening):  # a move like any other
        earlier = [event for step in own for event in attempt.events_of([step], me)[:1]]
    then = clock(_state_before(attempt, fatal))
    at_once = [event for event in news if clock(event.state) == then]
    return [event for event in earlier if event.text not in expected], opening + at_once


def _own_news(attempt: Attempt, first: int, expected: set[Text], bearing: set[str]) -> list[Event]:
    """What befell the learner from that step on, and is not `expected`.

    That is all that came of the move itself, what falls under a `bearing` rule, and the result.
    """
    me = attempt.exercise.player
    news, own_moves = list[Event](), 0
    for step in attempt.steps[first:]:
        own_moves += step.actor == me
        events = attempt.events_of([step], me)
        # The first event of the learner's own move would only repeat it.
        repeats = step.actor == me and all(event.rule not in bearing for event in events[:1])
        told = [
            event
            for event in events[repeats:]
            if event.text not in expected
            and _who(event) in (None, player_name(me), me + 1)
            and (event.rule in bearing or (own_moves == 1 and not event.routine))
        ]
        # An opponent's step begins with the card or the move that did it.
        cause = events[:1] if told and step.actor not in (me, CHANCE) else []
        ends = attempt.over and step is attempt.steps[-1]
        result = [event for event in events if ends and event.rule == events[-1].rule]
        news += [event for event in events if event in cause + told + result]
    return news


def _who(event: Event) -> object:
    return event.values.get("who")


def _state_before(attempt: Attempt, number: int) -> object:
    return attempt.steps[number - 1].state if number else attempt.start


# In words


def _figure(goals: list[Condition], endings: list[_Ending], *, over: bool) -> list[Text]:
    """How near a single goal came, or can come."""
    (goal, *others), progress = goals, [each for way in endings for each in way.progress]
    values = [each.value for each in progress if each.condition is goal and each.value is not None]
    if others or goal.is_yes_or_no or not values or not (over or goal.at_most is None):
        return []
    return [phrase("exercise.came-to" if over else "exercise.at-best", value=str(max(values)))]


def _after(attempt: Attempt, number: int, label: MoveLabel, key: str) -> list[Text]:
    """Names the learner's last move up to that step."""
    moves = _labels(attempt, range(attempt.first, number + 1), label)
    return [phrase(key, move=move) for move in moves[-1:]]


def _sentences(events: Sequence[Event]) -> list[Text]:
    return [event.text for event in events]


def _labels(attempt: Attempt, numbers: range, label: MoveLabel) -> list[Text | str]:
    """Of the learner's moves among these steps."""
    me = attempt.exercise.player
    return [
        label(attempt.rules.view(_state_before(attempt, number), me), attempt.steps[number].move)
        for number in numbers
        if attempt.steps[number].actor == me
    ]


def _named(attempt: Attempt, goals: list[Condition]) -> list[Text]:
    return [_quoted(goal.describe(attempt.rules)) for goal in goals]


def _quoted(words: Text | str) -> Text:
    return phrase("exercise.quoted", words=words)
