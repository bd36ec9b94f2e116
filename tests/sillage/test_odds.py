"""The odds of each draw, for the whole table and for a player who cannot see it."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import gamecore
from gamecore.sillage.game import SILLAGE
from tests.sillage.staging import staged


def odds(game, viewer):
    return dict(SILLAGE.outcomes(SILLAGE.seen_by(game.state, viewer)))


def over_every_deal(unseen, pile):
    """`pile` gives, for one order of the unseen cards, the cards that the draw is made from."""
    deals, total = list(permutations(unseen)), Counter()
    for deal in deals:
        for card in pile(deal):
            total[f"draw {card}"] += Fraction(1, len(pile(deal)) * len(deals))
    return dict(total)


def test_a_deck_is_pooled_with_the_hands_that_a_player_cannot_see():
    game = staged("", "shuttle spy/reactor/market", decks={"actions": ["hive", "oath"]})
    game.play("play shuttle")
    assert odds(game, "all") == {"draw hive": Fraction(1, 2), "draw oath": Fraction(1, 2)}
    unseen = ["hive", "oath", "reactor", "market"]
    assert odds(game, 0) == over_every_deal(unseen, lambda deal: deal[:2])


def test_a_theft_weighs_the_backs_and_the_cards_already_seen():
    decks = {"actions": ["hive", "oath"], "poukrams": ["heist"]}
    game = staged("", "pickpocket/reactor market rust spy", decks=decks, seen=[["spy"]])
    game.play("play pickpocket player2")
    assert odds(game, 1) == {f"draw {c}": Fraction(1, 4) for c in game.position()["hands"][1]}
    actions = over_every_deal(["hive", "oath", "reactor", "market"], lambda deal: deal[:2])
    expected = {move: chance * Fraction(2, 4) for move, chance in actions.items()}
    expected |= {"draw spy": Fraction(1, 4), "draw rust": Fraction(1, 8)}
    assert odds(game, 0) == {**expected, "draw heist": Fraction(1, 8)}


def test_only_navis_knows_which_aliens_are_left_to_deal():
    position = {"planet": "karst", "offer": ["blubs", "hottards", "twiggs"]}
    game = gamecore.new("sillage", chance="manual", position=position)
    game.play("keep hottards")
    assert odds(game, 0) == {"draw blubs": Fraction(1, 2), "draw twiggs": Fraction(1, 2)}
    assert list(odds(game, 1).values()) == [Fraction(1, 24)] * 24


def test_an_empty_deck_offers_its_discards():
    game = gamecore.new("sillage", chance="manual", position={"decks": {"planets": []}})
    assert list(odds(game, "public").values()) == [Fraction(1, 10)] * 10
