"""The odds of a roll, and the ways to type real dice and French moves."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import gamecore
from tests.skies.staging import in_rooms, refused, shows, staged


@pytest.mark.parametrize(
    ("position", "colours", "six"),
    [
        ({}, "gggww", False),
        ({"workers": "A1:w1 B1:g1"}, "ggw", False),
        ({"city": "washington"}, "gggww", True),
        ({"city": "washington", "workers": "A1:w6"}, "gggw", False),
        ({"city": "washington", "damaged": True}, "gggww", False),
    ],
)
def test_the_odds_are_those_of_rolling_each_die(position, colours, six):
    ways = Counter()
    for faces in product("123456", repeat=len(colours)):
        dice = [colour + face for colour, face in zip(colours, faces, strict=True)]
        if six:
            dice[-1] = "w6"
        ways[" ".join(["roll", *sorted(dice)])] += 1
    game = staged(**position)
    assert dict(game.outcomes()) == {roll: Fraction(n, ways.total()) for roll, n in ways.items()}
    assert sorted(game.legal_moves()) == sorted(ways)


@pytest.mark.parametrize(
    "typed",
    [
        "2 4 6 1 5",
        "6, 2, 4, 5, 1",
        "roll 2 4 6 1 5",
        "g2,g4,g6,w1,w5",
        "B1 b5 G2 g4 g6",
        "lancer g2 g4 g6 b1 b5",
        "b1 b5 2 4 6",
    ],
)
def test_real_dice_as_people_type_them(typed):
    game = staged()
    game.play(typed)
    assert game.moves == ["roll g2 g4 g6 w1 w5"]


def test_bare_numbers_take_the_colours_of_the_dice_that_are_due():
    shows(staged(workers="A1:w1 B1:g1"), "5 3 2", hand="g3 g5 w2")
    assert refused(staged(workers="A1:w1 B1:g1"), "2 4 6 1 5") == "reroll"
    assert refused(staged(), "2 4 6 1") == "roll"
    assert refused(staged(city="washington"), "6 6 6 1 5") == "washington-six"
    with pytest.raises(gamecore.NotAMove, match="1-6"):
        staged().play("2 4 7 1 5")


def test_french_moves_are_recorded_in_the_one_notation():
    game = staged(hand="w2")
    for move in ("Poser b2 b2", "activer B2", "terminer", "larguer b"):
        game.play(move)
    assert game.moves == ["place w2 B2", "use B2", "end", "spawn B"]
    shows(in_rooms("C3:g2"), "creuser", excavator="C3")


@pytest.mark.parametrize(
    ("typed", "english", "french"),
    [
        ("pose g4 B2", "Use roll, place,", "lancer, placer,"),
        ("activer", "'use B2'", "'activer B2'"),
        ("lancer 9", "'roll g2 g4 g6 w1 w5'", "'lancer g2 g4 g6 b1 b5'"),
    ],
)
def test_a_slip_is_answered_in_the_words_of_the_readers_language(typed, english, french):
    for lang, expected in (("en", english), ("fr", french)):
        with pytest.raises(gamecore.NotAMove, match=expected):
            gamecore.new("skies", chance="manual", lang=lang).play(typed)
