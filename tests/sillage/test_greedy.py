"""What makes `greedy` quick changes none of its choices, and no list of moves."""

import hashlib

import gamecore
from gamecore.sillage.rules.play import DISCARD, PLAY
from gamecore.sillage.rules.state import Step


def test_it_chooses_as_in_0_1_from_the_moves_that_the_plain_verbs_list():
    greedy, moves = gamecore.bot("sillage", "greedy"), []
    for seed in range(8):
        game = gamecore.new("sillage", seed=seed, players=2 + seed % 4, duel_threshold=seed == 4)
        while not game.over:
            if (state := game.state).step == Step.PLAY:
                assert game.legal_moves() == PLAY.legal_moves(state) + DISCARD.legal_moves(state)
            moves.append(greedy.choose(game))
            game.play(moves[-1])
    assert hashlib.sha256(" ".join(moves).encode()).hexdigest()[:12] == "a4ad6df3d789"
