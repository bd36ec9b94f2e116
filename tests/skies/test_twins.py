"""The levels are learnt from compiled twins of two bots: hold those to the readable ones."""

import random

import pytest

import gamecore
from benchmarks.skies_changed_packs import changed_packs
from gamecore.skies.bots.inputs import LEVELS
from tools.training import twins

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", LEVELS)]

SETUPS = [
    {"city": city, "damaged": damaged, "threat": threat}
    for city in ("roswell", "new-york", "washington")
    for damaged in (False, True)
    for threat in (0, 1, 2, 4)
] + [{"pack": pack} for pack in changed_packs().values()]


def test_a_twin_chooses_as_its_bot_does_after_slips_too(name):
    bot, verbs = gamecore.bot("skies", name), set()
    for seed, setup in enumerate(SETUPS):
        game, lots = gamecore.new("skies", seed=seed, **setup), random.Random(seed)
        while not game.over:
            move = bot.choose(game)
            assert twins.choose(name, game.state) == move, game.position()
            verbs.add(move.verb)
            game.play(lots.choice(game.legal_moves()) if lots.random() < 0.1 else move)
    assert verbs >= {"place", "boost", "use", "dig", "end", "robot", "spawn"}


def test_a_twin_wins_the_games_that_its_bot_wins(name):
    bot, games = gamecore.bot("skies", name), [gamecore.new("skies", seed=n) for n in range(20)]
    for game in games:
        while not game.over:
            game.play(bot.choose(game))
    won = twins.wins(name, games[0].start, range(20))
    assert won.tolist() == [bool(game.winners) for game in games]
