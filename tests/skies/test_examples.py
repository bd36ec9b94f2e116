"""The facts of each worked example, and what each exercise teaches."""

import json
from pathlib import Path

import pytest

import gamecore
from gamecore.lessons.examples import bundled, find_example
from gamecore.lessons.exercises import Attempt, find_exercise
from tests.skies.staging import refused, shows

FROM_THE_RULES = "descent research-order digging landing room-values fighters mothership spawning"


def plans(name):
    example = find_example(f"skies/{name}")
    return [example.replay(plan) for plan in range(len(example.plans))]


def told(game, kind, value):
    return [event.values[value] for event in game.events() if event.kind == kind]


def test_only_the_eight_examples_of_the_rules_claim_to_be_theirs():
    claimed = [name for name in gamecore.examples("skies") if find_example(name).origin == "book"]
    assert claimed == [f"skies/{name}" for name in FROM_THE_RULES.split()]


def test_descent():
    plain, minus_one, gun = games = plans("descent")
    assert [told(game, "descended", "distance") for game in games] == [[4], [4], [3]]
    assert [told(game, "room-valued", "value") for game in games] == [[4], [3], []]
    for game, ships in ((plain, "A10 A14"), (minus_one, "A10 A14"), (gun, "A13 A9")):
        shows(game, purple=f"{ships} C7 D6 E9")


def test_research_order():
    two_first, three_first, five = plans("research-order")
    shows(two_first, research=1 + 2, energy=0)
    shows(three_first, research=1 + 1, energy=0)
    shows(five, research=1 + 3)
    assert two_first.moves == ["use B2", "use D3"]
    assert told(two_first, "room-valued", "value") == [2, 3]
    assert told(five, "researched", "costs") == [(1, 3, 1)]


def test_digging():
    five, six, four = plans("digging")
    for game in (five, six):
        assert told(game, "dug", "steps") == [5]
        shows(game, excavator="A4", energy=2 - 1)
    assert refused(four, "place g4 A4") == "dig-distance"


def test_landing():
    game, _ = plans("landing")
    kinds = [event.kind for event in game.events()]
    assert kinds[1:] == ["descended", "on-explosion", "mothership-called", "mothership-descended"]
    shows(game, purple="A9 B13 B15 D8 E6", mothership=4 + 1, damage=0, waiting_white=0)


def test_room_values():
    sums = [
        told(g, "room-valued", "sum") + told(g, "room-valued", "value")
        for g in plans("room-values")
    ]
    assert sums == [["1 + 6 − 3", 4], ["3 − 1", 2]]


def test_fighters():
    (game,) = plans("fighters")
    assert told(game, "room-valued", "value") == [3]
    assert told(game, "ship-survives", "need") == [4]
    shows(game, purple="A9 C6 D15 E4", waiting_purple=1, white="", waiting_white=0)


def test_mothership():
    (game,) = plans("mothership")
    assert told(game, "ships-held", "column") == ["E"]
    assert told(game, "shot-down", "cell") + told(game, "caught", "cell") == ["B7", "B3"]
    shows(game, mothership=3, purple="A9 D6 E3", waiting_purple=2, waiting_white=1)


def test_spawning_goes_on_from_there():
    with_c, with_d, second = plans("spawning")
    assert with_c.fork(0).position() == plans("mothership")[0].position()
    choices = [with_c.fork(done).legal_moves() for done in range(3)]
    assert choices == [["spawn B"], ["spawn A"], ["spawn C", "spawn D"]]
    shows(with_c, purple="A3 A9 B3 D6 E3", white="C3 C6", round=4)
    shows(with_d, white="C6 D3")
    assert refused(second, "spawn C") == "spawn-farthest"


def test_three_endings():
    outcomes = [game.position()["outcome"] for game in plans("three-endings")]
    assert outcomes == ["won", "destroyed", "landed"]


def test_whole_round():
    (game,) = plans("whole-round")
    shows(game, round=2, energy=2 + 5 - 2 - 1 - 1, research=2, excavator="C3")
    shows(game, purple="A1 B4 C1 D3 E5", white="E1")


def test_robot_life():
    built, working = plans("robot-life")
    shows(built, round=5, robots={"D3": 4}, exhausted="", energy=1)
    shows(working, robots={"D3": 3}, energy=1 + 3)
    assert refused(working, "use D3") == "exhausted"


# Each question's answer, worked out from the rules. No is 0.
ANSWERS = {
    "first-fall": 4,
    "one-hit": 1,
    "minus-one": 14,
    "flying-past": 0,
    "second-worker": 0,
    "white-die": 4,
    "room-too-soon": 0,
    "two-plus-three": 3,
    "who-is-shot": 2,
    "purple-comes-back": 5,
    "the-edge": 3,
    "robots-are-not-rolled": 5,
    "new-york-bonus": 6,
}


def test_the_questions_have_the_answers_that_the_rules_give():
    exercises = {name[6:]: find_exercise(name) for name in gamecore.exercises("skies")}
    assert {name: each.answer() for name, each in exercises.items() if each.ask} == ANSWERS
    assert len(exercises) - len(ANSWERS) >= 12


# The mistakes of section 8 of the rule text, each with the wrong answer that it leads to.
@pytest.mark.parametrize(
    ("number", "mistake", "name", "mistaken_answer"),
    [
        (1, "two workers in a column", "second-worker", "yes"),
        (1, "rolling a robot", "robots-are-not-rolled", "6"),
        (2, "applying each space passed over", "flying-past", "2"),
        (3, "using a room before all five are placed", "room-too-soon", "yes"),
        (4, "keeping dice through a reroll", "white-die", "2"),
        (5, "adding two research rooms", "two-plus-three", "4"),
        (6, "shooting a ship on no fitting explosion", "who-is-shot", "4"),
        (6, "forgetting that purple comes back", "purple-comes-back", "4"),
    ],
)
def test_each_frequent_mistake_has_its_exercise(number, mistake, name, mistaken_answer):
    question = find_exercise(f"skies/{name}")
    assert mistaken_answer in (question.ask.choices or ["yes", "no"])
    assert not question.accepts(mistaken_answer), f"mistake {number}: {mistake}"


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("line-them-up", ["place g4 E1", "place g5 A2", "place g3 C2", "use A2"]),
        ("one-big-room", ["place g4 D4", "place g1 C4", "place g3 B2", "use C4"]),
    ],
)
def test_a_near_miss_does_not_pass(name, moves):
    attempt = Attempt(find_exercise(f"skies/{name}"))
    for move in moves:
        attempt.play(move)
    assert attempt.status == "open"


def test_each_example_exercise_and_prediction_has_its_cell_in_a_lesson():
    lessons = (Path(__file__).parents[2] / "notebooks/skies").glob("*.ipynb")
    cells = [cell for path in lessons for cell in json.loads(path.read_text("utf-8"))["cells"]]
    code = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    names = [
        name for kind in ("examples", "exercises", "questions") for name in bundled(kind, "skies")
    ]
    assert [name for name in names if f'"{name}"' not in code] == []
