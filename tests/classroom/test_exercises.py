"""Exercise files, and how an attempt is judged."""

import json
import random
from contextlib import suppress
from fractions import Fraction

import pytest

import gamecore
from gamecore.kit.conformance import playouts
from gamecore.lessons.attempt import MAX_STEPS, Attempt
from gamecore.lessons.exercises import exercise_from_bytes, find_exercise
from gamecore.lessons.goals import Measure, countable_events
from gamecore.lessons.replies import read_reply
from gamecore.words.catalogue import entries
from tests.classroom.staging import BAD, EXERCISE, GOOD, sample
from tests.test_records import mutate

TWO_ROLLS = {
    "position": {"hand": ["g1", "g1", "g1", "w1", "w1"]},
    "goal": [{"fact": "workers", "at_least": 3}],
    "solution": ["place w1 A1", "roll g2 g3 g4 w5", "place w5 B1", "roll g6 g6 g6", "place g6 C1"],
}


def played(data, moves):
    attempt = Attempt(find_exercise(data))
    for move in moves:
        attempt.play(move)
    return attempt


def test_the_sample_opens_for_ever():
    assert find_exercise(EXERCISE).fingerprint() == "55f4a8be65273b04"  # as attempts-1.json has it
    assert played(EXERCISE, GOOD).status == "solved"
    assert played(EXERCISE, BAD[:2]).status == "open"
    assert played(EXERCISE, BAD).status == "failed"


def test_any_play_that_meets_the_goal_passes():
    easier = sample(goal=[{"fact": "research", "at_least": 2}])
    assert played(easier, ["use D3"]).status == "solved"


def test_events_are_counted_afresh_after_an_undo():
    kind = find_exercise(EXERCISE).solved().steps[0].entries[-1][0]
    attempt = played(sample(goal=[{"event": kind, "at_least": 2}]), ["use B2"])
    assert attempt.progress()[0].value == 1
    attempt.undo()
    attempt.play("skip B2")
    assert attempt.progress()[0].value == 0
    attempt.restart()
    attempt.play("use B2")
    attempt.play("use D3")
    assert attempt.status == "solved"


def test_later_rolls_are_the_solutions_whatever_the_path():
    attempt = played(sample(**TWO_ROLLS), ["place w1 E1"])
    assert attempt.position()["hand"] == ["g2", "g3", "g4", "w5"]
    attempt.play("place w5 D1")
    assert attempt.position()["hand"] == ["g6", "g6", "g6"]


def test_a_roll_that_the_solution_lacks_is_the_same_every_time():
    moves = ["place g1 A1", "place w1 B1"]
    hands = [played(sample(**TWO_ROLLS, seed=None), moves).position()["hand"] for _ in range(5)]
    assert len(hands[0]) == 3 and hands == [hands[0]] * 5


def test_judging_reads_each_step_once():
    exercise = find_exercise(sample(**TWO_ROLLS))
    attempt, reads = Attempt(exercise), []

    class Watched(list):
        def __iter__(self):
            reads.append(1)
            return super().__iter__()

    attempt.play("place g1 A1")
    attempt.steps[-1] = attempt.steps[-1]._replace(entries=Watched(attempt.steps[-1].entries))
    attempt.play("place g1 B1")
    attempt.play("place g1 C1")
    assert attempt.status == "solved" and len(reads) == 1


def test_a_bound_may_be_a_fraction():
    exercise = find_exercise(sample(goal=[{"fact": "research", "at_least": "5/2"}]))
    assert exercise.goal[0].met_by(3) and not exercise.goal[0].met_by(2)
    assert exercise.data()["goal"] == [{"fact": "research", "at_least": "5/2"}]


def test_rewording_keeps_the_fingerprint_and_a_new_goal_does_not():
    goal = {"fact": "research", "at_least": 3}
    reworded = sample(name="x", title="y", hints=[], goal=[{**goal, "says": "z"}])
    easier = sample(goal=[{**goal, "at_least": 2}])
    first, same, other = (find_exercise(x).fingerprint() for x in (sample(), reworded, easier))
    assert first == same != other


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"solution": BAD}, "misses its goal"),
        ({"solution": ["use A2"]}, "Move 1"),
        ({"solution": ["end"] * (MAX_STEPS + 1)}, "at most 10000"),
        ({"goal": [{"fact": "reserch", "at_least": 3}]}, "Did you mean 'research'"),
        ({"goal": [{"event": "explode", "at_least": 3}]}, "Unknown event"),
        ({"goal": [{"fact": "research"}]}, "at_least or at_most"),
        ({"goal": [{"fact": "research", "event": "won", "at_most": 3}]}, "either fact or event"),
        ({"goal": [{"fact": "research", "at_least": 2.5}]}, "not a whole number"),
        ({"goal": None}, "either goal or ask"),
        ({"goal": None, "ask": {}}, "one of fact, event and legal"),
        ({"goal": None, "ask": {"legal": "fly"}}, "is not a move"),
        ({"goal": None, "ask": {"fact": "research", "choices": ["1", "2"]}}, "No choice"),
        ({"player": 1}, "no player 1"),
        ({"rule": "skies.nothing"}, "Unknown rule"),
        ({"position": {"energy": 99}}, "energy is 99"),
        ({"task": None, "moves": []}, "saved game"),
        ({"position": {}, "solution": [], "goal": [{"fact": "damage", "at_most": 0}]}, "before"),
    ],
)
def test_a_bad_exercise_is_refused_with_its_cause(changes, cause):
    with pytest.raises(gamecore.BadFile, match=cause):
        find_exercise(sample(**changes))


@pytest.mark.parametrize(
    ("reply", "number"), [(" 7 / 24", Fraction(7, 24)), ("12,5 %", Fraction(1, 8)), ("Oui", 1)]
)
def test_replies_as_people_type_them(reply, number):
    assert read_reply(reply) == number


@pytest.mark.parametrize("reply", ["1e999999999", "1/0", "", "2" + "0" * 50])
def test_replies_that_are_no_number(reply):
    with pytest.raises(gamecore.GameError, match="not an answer"):
        read_reply(reply)


@pytest.fixture(scope="module")
def originals():
    return [find_exercise(name).data() for name in gamecore.exercises()]


@playouts(200)
def test_a_mutated_exercise_is_playable_or_refused(originals, data, seed):
    rng = random.Random(seed)
    content = json.dumps(mutate(rng.choice(originals), data, rng)).encode()
    exercise = None
    with suppress(gamecore.BadFile):
        exercise = exercise_from_bytes("x.json", content)
    if exercise and exercise.ask:
        assert exercise.accepts(exercise.answer())
    elif exercise:
        attempt = Attempt(exercise)
        for _ in range(10):
            if attempt.status == "open":
                attempt.play(rng.choice(attempt.legal_moves()))
        assert all(
            str(each.condition.describe(attempt.rules))
            for each in attempt.progress()
            if not each.condition.says
        )


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_each_event_that_a_goal_can_count_has_a_name_of_its_own(game):
    rules = gamecore.new(game).rules
    kinds = countable_events(rules)
    named = {name for name in entries(game) if name.startswith("count-of-")}
    assert named == {f"count-of-{kind}" for kind in kinds}
    for lang in ("en", "fr"):
        assert len({Measure(event=kind).label(rules).say(lang) for kind in kinds}) == len(kinds)
