import hashlib
import random
import subprocess
import sys

import pytest

import gamecore
from benchmarks.skies_changed_packs import REBUILT, changed_packs
from gamecore.bots.bot import View
from gamecore.skies.bots.expert import Expert, network_for
from gamecore.skies.bots.network import WEIGHTS
from gamecore.skies.game import SKIES

CITIES = ("roswell", "new-york", "washington")
EXPERT = Expert()
# Roswell's last space costs 11 under an easy sky, and C4-D4 is a research room that costs 2.
ALMOST_WON = {"research": 15, "excavator": "E4", "mothership": 11}
# Digests of each bot's choices in twelve games, as the release of commit ccc7bf8 made them.
RELEASED = {
    "greedy": "32877f09 ceddbe75 4c5ea5a3 a8e55de2 75dca14f 1abfcda4 "
    "2326632d a9aa32df 8aa63094 cd863f1e ceddca9a 50c9847d",
    "apprentice": "8da74334 2514a1dd f591f018 334ced8b a6ca3af2 565edb97 "
    "fe044a75 ab0e23bb 8ebf246b 03ffecef e36cdca1 1334b63c",
}


def staged(position, **setup):
    return gamecore.new("skies", chance="manual", position=position, **setup)


def rate(game):
    return EXPERT.rate(View.of(game), game.legal_moves())


@pytest.mark.parametrize("name", ["greedy", "apprentice", "expert"])
@pytest.mark.parametrize("city", CITIES)
def test_a_bot_plays_a_whole_game(name, city):
    game = gamecore.new("skies", city=city, damaged=True, threat=1, seed=5)
    bot = gamecore.bot("skies", name)
    while not game.over:
        move = bot.choose(game)
        assert move in game.legal_moves()
        game.play(move)
    assert game.state.research > 0


@pytest.mark.parametrize("name", RELEASED)
def test_the_plain_bots_still_choose_what_the_coach_learnt_from(name):
    """If you mean to change one, change its twin too, and learn the levels' chances again."""
    bot = gamecore.bot("skies", name)
    for seed, digest in enumerate(RELEASED[name].split()):
        setup = {"city": CITIES[seed % 3], "damaged": seed % 2 == 1, "threat": seed // 6}
        game, lots, chosen = gamecore.new("skies", seed=seed, **setup), random.Random(seed), []
        while not game.over:
            chosen.append(bot.choose(game))
            slips = lots.random() < 0.05
            game.play(lots.choice(sorted(game.legal_moves())) if slips else chosen[-1])
        assert hashlib.sha256(", ".join(chosen).encode()).hexdigest()[:8] == digest


@pytest.mark.parametrize("name", ["greedy", "apprentice", "expert"])
def test_a_bot_makes_energy_before_it_spends_it(name):
    workers = {"A3": "g2", "C4": "g6", "D4": "g5"}
    game = staged(ALMOST_WON | {"phase": "rooms", "energy": 0, "workers": workers})
    bot = gamecore.bot("skies", name)
    while not game.over:
        game.play(bot.choose(game))
    assert (game.moves, game.state.outcome) == (["use A3", "use C4"], "won")


@pytest.mark.parametrize("name", ["greedy", "apprentice", "expert"])
def test_a_bot_avoids_the_fatal_hit(name):
    workers = {"B2": "g1", "C1": "g1", "D1": "w1", "E1": "w1"}
    game = staged({"damage": 6, "purple": ["A14"], "hand": ["g3"], "workers": workers})
    assert gamecore.bot("skies", name).choose(game) == "place g3 A1"


def test_the_expert_keeps_to_the_moves_that_it_is_given():
    workers = {"C1": "g1", "D1": "g1", "E1": "w1"}
    game = staged({"damage": 6, "purple": ["A14"], "hand": ["g3", "w6"], "workers": workers})
    for allowed in ("place g3 A1", "place w6 B1"):  # the others let the fatal hit through
        moves = [SKIES.parse(game.state, m) for m in ("place w6 A2", allowed, "place g3 A2")]
        assert EXPERT.choose(View.of(game), moves) == allowed


@pytest.mark.parametrize("name", ["greedy", "apprentice"])
@pytest.mark.parametrize(
    "position", [{"hand": ["g3"] * 3 + ["w3"] * 2}, {"phase": "rooms", "workers": {"A1": "g1"}}]
)
def test_a_plain_bot_keeps_to_moves_that_it_would_never_choose(name, position):
    game = staged(position | {"robots": {"B1": 2}})
    poor = [move for move in game.legal_moves() if move.verb in ("skip", "scrap")]
    assert gamecore.bot("skies", name)(View.of(game), poor) in poor


def test_the_expert_never_sees_the_seed():
    position = {"hand": ["g2", "g4", "g6", "w1", "w5"]}
    games = [gamecore.new("skies", threat=4, seed=seed, position=position) for seed in range(5)]
    assert len({gamecore.bot("skies", "expert").choose(game) for game in games}) == 1


def test_the_chance_before_the_last_die_is_exact_when_the_round_decides():
    # Only a 5 or a 6 on D4 makes 11 with the 6 on C4; else the mothership lands.
    workers = {"A1": "g1", "B1": "g1", "C4": "g6", "E1": "w1"}
    game = staged(ALMOST_WON | {"purple": [], "workers": workers})
    assert EXPERT.chance(game.state) == pytest.approx(2 / 6)
    game.play("roll w5")
    assert rate(game)[0] == ("place w5 D4", 1)
    assert {chance for _, chance in rate(game)[1:]} == {0}
    game.replay(["place w5 D4", "use C4"])
    assert EXPERT.chance(game.state) == 1


def test_building_a_robot_first_does_not_hide_a_win():
    position = {"phase": "robot", "building": 3, "research": 16, "excavator": "C6", "energy": 4}
    workers = {"A6": "g6", "B6": "g6"}
    game = staged(position | {"mothership": 11, "workers": workers}, city="new-york")
    assert EXPERT.chance(game.state) == 1


def test_rate_gives_every_move_the_chance_after_it():
    game, phases = gamecore.new("skies", city="new-york", threat=4, seed=1), set()
    while game.state.round <= 2 or ("robot" not in phases and not game.over):
        rated = rate(game)
        chances = [chance for _, chance in rated]
        assert sorted(move for move, _ in rated) == sorted(game.legal_moves())
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1
        assert chances[0] == pytest.approx(EXPERT.chance(SKIES.apply(game.state, rated[0][0])))
        phases.add(game.state.phase)
        game.play(rated[0][0])
    assert phases >= {"dice", "rooms", "robot"}


def test_a_harder_start_has_a_lower_chance():
    easy, hard = (EXPERT.chance(gamecore.new("skies", threat=n).start) for n in (0, 4))
    late = EXPERT.chance(staged({"mothership": 8}, threat=4).state)
    assert 0 < late < hard < easy < 1


def test_the_expert_plays_other_tiles_and_says_that_it_has_not_learnt_them():
    data = SKIES.bundled_pack().data() | {"name": "mine"}
    assert EXPERT.caveat(SKIES.load_pack(data)) is None

    data["upper"]["a"]["hits"] = 9
    data["city"] = {"paris": data["city"]["roswell"]}
    game = gamecore.new("skies", seed=0, pack=data)
    assert "not trained on this pack" in str(EXPERT.caveat(game.pack))
    assert network_for(game.state.board) == "roswell"
    assert gamecore.bot("skies", "expert").choose(game) in game.legal_moves()
    assert 0 < rate(game)[0][1] <= 1


def test_the_expert_never_loads_numba():
    code = (
        "import sys, gamecore; game = gamecore.new('skies');"
        "expert = gamecore.bot('skies', 'expert'); expert.choose(game);"
        "expert.brain.chance(game.state); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 6_000_000


@pytest.mark.parametrize("change", [change for change in changed_packs() if change != REBUILT])
@pytest.mark.slow
def test_the_expert_beats_greedy_on_a_changed_pack(change):
    """It knows rooms by their place, so on a base that is laid out anew it is lost too."""
    pack = changed_packs()[change]
    result = gamecore.compare("skies", ["greedy", "expert"], games=20, seed=0, jobs=1, pack=pack)
    assert result.difference().low > 0


@pytest.mark.slow
def test_the_apprentice_wins_most_first_games():
    assert gamecore.simulate("skies", "apprentice", games=60, seed=0, jobs=1).win_rate.low > 0.5


@pytest.mark.slow
def test_the_hint_is_not_hopeful_in_a_weak_players_lost_game():
    game, greedy = gamecore.new("skies", seed=8), gamecore.bot("skies", "greedy")
    while game.state.round < 6:
        game.play(greedy.choose(game))
    truth = gamecore.simulate("skies", "expert", games=200, seed=0, position=game.position())
    assert rate(game)[0].chance == pytest.approx(truth.win_rate.value, abs=0.15)
