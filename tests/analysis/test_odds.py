"""Exact odds, against enumeration, and the view that a search is written from."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import gamecore
from gamecore.bots.view import View
from gamecore.engine.rules import CHANCE

GAMES = ["skies", "stellarium", "sillage"]
HAND = {"hand": ["g2", "g4", "g6", "w1", "w5"]}


def until(name, wanted, **options):
    """A game with typed chance, played at random up to a position."""
    game, rng = gamecore.new(name, seed=3, chance="manual", **options), random.Random(3)
    while not wanted(game):
        game.play(game.chance_move() if game.player is None else rng.choice(game.legal_moves()))
    return game


def test_a_reroll_against_every_way_that_four_dice_fall():
    game = gamecore.new("skies", position=HAND)
    before, rolls = game.record(), list(product(range(1, 7), repeat=4))
    sixes = gamecore.odds(game, lambda p: "g6" in p["hand"], after="place w1 A1")
    assert sixes == Fraction(sum(6 in roll[:3] for roll in rolls), len(rolls))
    high = gamecore.odds(
        game, lambda p: sum(int(d[1]) for d in p["hand"]) > 17, after="place w1 A1"
    )
    assert high == Fraction(sum(sum(roll) > 17 for roll in rolls), len(rolls))
    assert gamecore.odds(game, lambda p: "g6" in p["hand"], after="place g2 A1") == 1
    assert game.record() == before


def test_a_draw_pools_the_deck_and_the_other_hands():
    game = until("sillage", lambda g: "extra action" in g.legal_moves())
    me, position = game.player, game.position()
    actions = {card.id for card in game.pack.actions}
    unseen = actions - set(position["hands"][me])
    held = next(c for hand in position["hands"] for c in hand if c in unseen)
    chance = gamecore.odds(game, lambda p: held in p["hands"][me], after="extra action")
    assert chance == Fraction(1, len(unseen))
    pooled = View.of(game).after("extra action").outcomes()
    assert dict(pooled) == {f"draw {card}": Fraction(1, len(unseen)) for card in unseen}
    game.play("extra action")
    assert f"draw {held}" not in dict(game.outcomes()), "the game itself knows where it is"


def test_a_token_pools_the_reserve_and_the_rivals_tokens():
    def token_is_due(game):
        due = game.player is None and game.chance_move().verb == "token"
        return due and game.state.rival.tokens

    game = until("stellarium", token_is_due)
    state, me = game.state, game.state.player
    unseen = Counter([*state.reserve, *state.rival.tokens])
    pooled = dict(View(game.rules, state, me).outcomes())
    assert pooled == {f"token {t}": Fraction(n, unseen.total()) for t, n in unseen.items()}


def test_a_stellarium_test_against_every_pair_of_faces():
    test = {"entity": "nimbus"}
    game = gamecore.new("stellarium", position={"turn": 5, "test": test})
    (element,) = set(game.position()["test"]["need"]) - {"water"}

    def gap_of_two(position):
        dice = position["test"]["dice"]
        return abs(dice["water"] - dice[element]) >= 2

    pairs = list(product(range(1, 7), range(1, 5)))
    expected = Fraction(sum(abs(water - other) >= 2 for water, other in pairs), len(pairs))
    assert gamecore.odds(game, gap_of_two, after="ready") == expected


def test_too_many_outcomes_are_refused_at_once():
    game = gamecore.new("sillage", chance="manual")
    with pytest.raises(gamecore.GameError, match="simulate"):
        gamecore.odds(game, lambda position: pytest.fail("it started"))


def test_a_move_that_uncovers_a_hand_is_refused():
    cards = gamecore.new("sillage").pack.data()
    spies = tuple(
        f"play {c['id']} " for c in cards["actions"] + cards["poukrams"] if c["effect"] == "look"
    )

    def spy_move(game):
        return next((move for move in game.legal_moves() if move.startswith(spies)), None)

    game = until("sillage", spy_move, rounds=15)
    with pytest.raises(gamecore.GameError, match="uncovers"):
        gamecore.odds(game, bool, after=spy_move(game))


def test_bad_input_names_its_cause():
    game = gamecore.new("skies", position=HAND)
    with pytest.raises(gamecore.GameError, match="must be a function"):
        gamecore.odds(game, "g6")
    with pytest.raises(gamecore.IllegalMove):
        gamecore.odds(game, bool, after="place g1 A1")
    with pytest.raises(gamecore.GameError, match="No roll or draw is due"):
        gamecore.odds(game, lambda position: "g6" in position["hand"])
    with pytest.raises(gamecore.GameError, match=r"'hnad'.*Did you mean 'hand'"):
        gamecore.odds(game, lambda position: position["hnad"], after="place w1 A1")
    with pytest.raises(gamecore.GameError, match=r"question failed.*AttributeError"):
        gamecore.odds(game, lambda position: position.hand, after="place w1 A1")


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_can_be_played_to_the_end_from_the_view_alone(name):
    view = View.of(gamecore.new(name, seed=2))
    world, greedy = view.sample(), gamecore.bot(name, "greedy")
    assert world.moves == view.moves and not world.over and world.winners == []
    while not world.over:
        if outcomes := world.outcomes():
            moves, odds = zip(*outcomes, strict=True)
            assert sum(odds) == 1 and list(moves) == world.moves
            world = world.after(view.rng.choice(moves))
        else:
            world = world.after(greedy(world, world.moves))
    assert world.moves == [] and (world.winners or name == "skies")


def test_two_looks_ahead_guess_differently():
    view = View.of(until("sillage", lambda game: game.position()["phase"] == "play"))
    first, second = (view.after(view.moves[0]).sample()["hands"] for _ in range(2))
    assert first != second


@pytest.mark.parametrize("name", GAMES)
def test_a_fork_with_a_seed_keeps_the_position_and_changes_the_luck(name):
    def luck(game):
        while not game.over and len(game.steps) < 80:
            game.play(game.legal_moves()[0])
        return [step.move for step in game.steps if step.actor == CHANCE]

    game = gamecore.new(name, seed=1)
    other = game.fork(seed=5)
    assert other.position() == game.position()
    saved = gamecore.Game.from_record(other.record())
    assert luck(other) == luck(saved) == luck(game.fork(seed=5)) != luck(game)
