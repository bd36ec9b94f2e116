"""A reason names what differs between two moves, and favours the better one."""

import random
import re

import pytest

import gamecore
from gamecore.bots.view import View
from gamecore.coach.advice import Decision
from gamecore.coach.reasons import explaining
from gamecore.coach.tutor import judging
from gamecore.work import finish
from tests.sillage.staging import staged as sillage
from tests.skies.staging import in_rooms, staged
from tests.stellarium.staging import passed, stage

NEAR_MISS = {"entity": "nimbus", "dice": {"water": 6, "gas": 4}}
FOUR_PLACED = "A1:w1 B1:w1 C1:g1 E1:g1"


def reason(game, played, better):
    moves = (game.rules.check(game.state, move) for move in (played, better))
    found = finish(explaining(View.of(game), *moves, "greedy"))
    assert "{" not in found.text.say("fr")
    return found


def two_explosions():
    ships = {"purple": "A13 B14 B15 C14 D14", "white": "E10", "hand": "g2 g6 w5"}
    tracks = {"round": 9, "mothership": 8, "energy": 0, "research": 11, "damage": 4}
    return staged(**ships, **tracks, excavator="C6", workers="A3:w5 D4:g6")


def offer():
    position = {"planet": "karst", "offer": ["blubs", "dolmeks", "twiggs"]}
    return gamecore.new("sillage", chance="manual", position=position)


CASES = [
    (
        lambda: staged(purple="D13 D15", hand="g1 g6"),
        ("place g6 D2", "place g1 D1", "hit"),
        ("takes 2 ships to the city in column D", "no ship hits the city"),
    ),
    (
        lambda: staged(purple="D15", hand="g2", damage=6),
        ("place g2 D2", "place g2 D1", "hit"),
        ("the city is destroyed", "the city outlasts the round"),
    ),
    (
        lambda: staged(hand="g3 g4"),
        ("place g3 A2", "place g4 A2", "mothership"),
        ("symbol on A3", "no ship calls"),
    ),
    (
        lambda: in_rooms("A2:g4 B2:g4"),
        ("use A2", "use B2", "energy"),
        ("1 action goes unused for lack of energy", "nothing goes unused"),
    ),
    (lambda: in_rooms("C3:g2"), ("end", "dig", "digging"), ("digs no further", "you dig 2 steps")),
    (stage, ("create cinder", "create inferno", "points"), ("1 point", "5 points")),
    (
        lambda: stage(test=NEAR_MISS),
        ("settle", "spend gas -1 board", "test"),
        ("Nimbus fails", "passes 100%"),
    ),
    (
        lambda: passed(stage({"planets": ["haze"]}), "life nimbus"),
        ("inhabit dawn", "inhabit haze", "points"),
        ("Dawn gives 1 affinity token", "Haze gives 2 affinity tokens"),
    ),
    (offer, ("keep blubs", "keep dolmeks", "alien"), ("Blubs, worth 1", "Dolmeks, worth 4")),
    (
        lambda: sillage("", "reactor"),
        ("discard reactor", "play reactor", "spheres"),
        ("your alien is discarded (Reactor is thrown away)", "you implant your alien"),
    ),
    (
        lambda: sillage("/biodome/foundry", "stampede-1/spy"),
        ("play stampede-1 foundry", "play stampede-1 biodome", "rival"),
        ("Player 2 has blue 3, against 3", " of 12 trials"),
    ),
]


@pytest.mark.parametrize(("game", "moves", "said"), CASES, ids=[case[1][0] for case in CASES])
def test_the_reason_is_the_difference_that_matters(game, moves, said):
    played, better, kind = moves
    found = reason(game(), played, better)
    assert found.kind.name == kind, str(found.text)
    assert said[0] in str(found.played) and said[1] in str(found.better), str(found.text)
    swapped = reason(game(), better, played)
    assert (swapped.played, swapped.better) != (found.better, found.played)


def test_a_move_that_throws_a_game_that_only_the_expert_could_win_is_stopped_and_explained():
    game = two_explosions()
    game.play("place g2 E1")
    blunder = finish(judging(Decision(game, 0)))
    assert "for the expert" in str(blunder.headline)
    assert "too big for column B" in str(blunder.reason.played)
    assert "fighters worth 6" in str(blunder.reason.played)
    assert "fighters worth 5" in str(blunder.reason.better)


def test_a_fault_is_not_told_of_the_better_move_nor_of_one_that_shares_it():
    found = reason(sillage("", "reactor nibble-1"), "discard reactor", "discard nibble-1")
    assert "implant your alien" in str(found.better) and "(" not in str(found.text)


def test_two_moves_that_come_to_the_same_get_no_reason():
    found = reason(in_rooms(FOUR_PLACED), "skip A1", "skip B1")
    assert found.kind.name == "other" and "no one reason" in str(found.text)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "pairs"), [("skies", 60), ("stellarium", 40), ("sillage", 20)])
def test_no_reason_is_the_same_for_both_moves_or_serves_both_ways(name, pairs):
    """Of any two moves, what is held against one is never also held against the other."""
    game, greedy, lots = gamecore.new(name, seed=3), gamecore.bot(name, "greedy"), random.Random(0)
    while not game.over:
        game.play(greedy.choose(game))
    choices = [game.fork(n) for n, step in enumerate(game.steps) if step.actor >= 0]
    choices, told = [then for then in choices if len(then.legal_moves()) > 1], 0
    for then in lots.choices(choices, k=pairs):
        first, second = lots.sample(then.legal_moves(), 2)
        one, other = reason(then, first, second), reason(then, second, first)
        if one.played:
            told += 1
            bare = [re.sub(r" \(.*\)", "", str(clause)) for clause in (one.played, one.better)]
            assert bare[0] != bare[1]
            assert (other.played, other.better) != (one.better, one.played)
    assert told > pairs / 4
