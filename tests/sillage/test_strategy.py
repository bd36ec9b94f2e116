"""The strategy lesson's bot follows its rules of thumb, and the table of cards is whole."""

import pytest

import gamecore
from gamecore.sillage import card_worth, rules_of_thumb
from gamecore.sillage.bots.thumb import RULES
from gamecore.sillage.game import SILLAGE
from tests.sillage.staging import staged


def choice(game, without=None):
    return gamecore.bot("sillage", rules_of_thumb(without)).choose(game)


def test_the_action_that_reaches_a_threshold_is_kept_for_last():
    game = staged("", "reactor orchard rust/spy")  # Arcady asks for 3, and Rust has no target
    assert (choice(game), choice(game, "best-last")) == ("play orchard", "play reactor")
    assert choice(staged("", "reactor rust/spy")) == "play rust"


def test_a_poukram_takes_the_tick_of_the_best_alien():
    aliens = ["blubs", "twiggs", "solans"]  # worth 1, 1 and 4 on Arcady
    game = staged("/biodome/embassy", "stampede-1 reactor spy/market", aliens=aliens)
    assert choice(game) == "play stampede-1 embassy"
    assert choice(game, "attack") == "discard stampede-1"


def test_navis_keeps_the_best_alien_and_takes_an_action():
    offer = {"planet": "pelagos", "offer": ["medusans", "solans", "grumls"]}
    game = gamecore.new("sillage", seed=0, position=offer)
    assert choice(game) == "keep medusans"
    game.play("keep medusans")
    assert (choice(game), choice(game, "extra-action")) == ("extra action", "extra poukram")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_it_plays_whole_games(players):
    game = gamecore.new("sillage", players=players, seed=players)
    while not game.over:
        game.play(choice(game))
    assert max(SILLAGE.scores(game.state)) > 0


def test_an_unknown_rule_is_named():
    with pytest.raises(gamecore.GameError, match="best-last"):
        rules_of_thumb("best-lats")


def test_every_card_has_its_worth_within_its_interval():
    pack = SILLAGE.bundled_pack()
    for kind, cards in (("action", pack.actions), ("poukram", pack.poukrams)):
        table = card_worth(kind)
        assert set(", ".join(table.name).split(", ")) == {card.name for card in cards}
        assert ((table.low < table.worth) & (table.worth < table.high)).all()
        assert table.worth.mean() == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("source", ["greedy", *map(rules_of_thumb, [None, *RULES])])
def test_a_bot_keeps_to_the_moves_that_it_is_given(source, players):
    bot = gamecore.bot("sillage", source)

    def narrowed(view, moves):
        for size in (1, 2, len(moves) // 2 + 1):
            some = view.rng.sample(moves, min(size, len(moves)))
            move = bot(view, some)
            assert move in some
        return move

    last_round = {"round": 5 if players == 3 else 6}
    gamecore.simulate(
        "sillage", [narrowed] * players, players=players, position=last_round, games=6, seed=0
    )
