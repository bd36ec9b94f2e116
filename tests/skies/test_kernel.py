"""The kernel is a second copy of the rules: hold it to the readable ones, move by move."""

import random
from dataclasses import asdict
from itertools import combinations

import numpy as np
import pytest
from numba import njit

import gamecore
from gamecore.engine.luck import MAX_SEED
from gamecore.skies.bots import fast, inputs, network, search
from gamecore.skies.bots.fast.native import records
from gamecore.skies.bots.kernel import moves as kernel
from gamecore.skies.bots.kernel.convert import notation, packed, position_of, tables_of
from gamecore.skies.bots.kernel.layout import MAX_MOVES, Position
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.game import SKIES
from gamecore.skies.rules.board import PATH

CITIES = ("roswell", "new-york", "washington")
SETUPS = [
    {"city": city, "damaged": damaged, "hard_tiles": list(tiles)}
    for city in CITIES
    for damaged in (False, True)
    for threat in range(5)
    for tiles in combinations((1, 2, 3, 4), threat)
]


@njit
def compiled_step(tables, positions, move, moves):
    kernel.apply(tables[0], positions[0], move)
    return kernel.legal_moves(tables[0], positions[0], moves)


@njit
def compiled_score(tables, positions, minds):
    return search.judge(tables[0], positions[0], minds[0])


def meaning(fields):
    """A position's fields, less the slots of absent dice and robots, which may hold anything."""
    in_play = {"ABCDE".index(at[0]) for i, at in enumerate(PATH) if fields["workers"] >> i & 1}
    return fields | {
        "worker_die": [fields["worker_die"][column] for column in sorted(in_play)],
        "robot_value": fields["robot_value"][: fields["robots"].bit_count()],
    }


def follow(start, moves, compiled=False):
    """Play the moves by the readable rules and by the kernel, and return the last state."""
    state, tables, plain = start, tables_of(start.board), position_of(start)
    arrays = records([tables]), records([plain])
    listed, compiled_listed = [0] * MAX_MOVES, np.zeros(MAX_MOVES, np.int64)
    for move in moves:
        state = SKIES.apply(state, SKIES.check(state, move))
        kernel.apply(tables, plain, packed(move))
        fields = meaning(vars_of(plain))
        assert fields == meaning(vars_of(position_of(state))), move
        legal = listed[: kernel.legal_moves(tables, plain, listed)]
        expected = [] if state.phase == "roll" else SKIES.legal_moves(state)
        assert sorted(map(notation, legal)) == sorted(expected), move
        if compiled:
            count = compiled_step(*arrays, packed(move), compiled_listed)
            assert fields == meaning({name: arrays[1][name][0].tolist() for name in fields}), move
            assert legal == compiled_listed[:count].tolist()
    return state


def vars_of(position):
    return {name: getattr(position, name) for name in Position.__slots__}


def check_games(starts, bot):
    results = fast.play_games(starts, range(len(starts)), bot, record=True)
    for start, result in zip(starts, results, strict=True):
        s = follow(start, result.record, compiled=True)
        facts = s.outcome, s.round, s.research, s.damage, s.excavator, s.energy, s.mothership
        assert result[:-1] == (*facts, len(result.record))
    return results


def far_along(setup, seed, pack=None):
    """A start from which random play meets deep rooms, robots, white ships, hits and wins."""
    rng, board = random.Random(seed), gamecore.new("skies", pack=pack, **setup).start.board
    cells = [f"{column}{row}" for column in "ABCDE" for row in range(1, 17)]
    ships, depth = rng.sample(cells, 8), rng.randrange(15, 30)
    position = {
        "purple": ships[:5],
        "white": ships[5:],
        "energy": board.max_energy,
        "research": rng.randrange(len(board.research)),
        "excavator": PATH[depth],
        "robots": {PATH[rng.randrange(depth - 3, depth)]: rng.randint(1, 6)},
    }
    return gamecore.new("skies", position=position, pack=pack, **setup).start


@pytest.fixture(scope="module")
def starts():
    assert len(SETUPS) == 96
    return [gamecore.new("skies", **setup).start for setup in SETUPS]


def test_the_plain_kernel_agrees_in_each_city():
    verbs = set()
    for seed, setup in enumerate(SETUPS[::2]):
        state = start = far_along(setup, seed)
        moves, lots = [], random.Random(seed)
        while not state.outcome:
            moves.append(lots.choice(SKIES.legal_moves(state)))
            state = SKIES.apply(state, moves[-1])
        follow(start, moves)
        verbs |= {move.verb for move in moves}
    assert verbs == set(SKIES.examples)


@pytest.mark.slow
def test_random_games_agree_in_every_setup(starts):
    check_games(starts, "random")


@pytest.mark.slow
def test_games_from_far_along_agree_in_every_setup():
    starts = [far_along(setup, seed) for seed, setup in enumerate(SETUPS * 2)]
    results = check_games(starts, "random")
    assert {result.outcome for result in results} >= {"destroyed", "landed"}
    assert {move.verb for result in results for move in result.record} == set(SKIES.examples)


@pytest.mark.slow
def test_expert_games_agree_in_every_setup(starts):
    assert "won" in {result.outcome for result in check_games(starts, "expert")}


def test_a_hit_can_win_for_damaged_roswell():
    position = {"research": 15, "purple": ["A15", "A16"], "hand": ["g3", "g3", "g3", "w3", "w3"]}
    start = gamecore.new("skies", damaged=True, position=position).start
    end = follow(start, [SKIES.parse(start, "place g3 A2")])
    assert (end.outcome, end.damage) == ("won", 1)


@pytest.mark.slow
def test_a_custom_pack_is_read_for_both_bots():
    data = SKIES.bundled_pack().data() | {"name": "mine"}
    data["sky"]["1"]["easy"] = {
        "rows": ["M 9 > < M", "> > 8 < <", "M M M M M", "1 . < > 1"],
        "edge": ["damage 2", "white 9", "excavator 9", "research 9"],
        "research": [30, 1],
    }
    data["lower"]["b"]["rooms"] = [["robot", "A4 B4", 9, 0], ["fighter", "C4 D4 E4", -9, 1]]
    starts = [far_along({"damaged": seed % 2 == 1}, seed, data) for seed in range(30)]
    check_games(starts, "random")
    check_games(starts, "expert")


def test_tracks_too_long_for_the_inputs_all_read_alike():
    def inputs_with(energy, hits, spaces, cost):
        data = SKIES.bundled_pack().data()
        for tile in (data["upper"]["a"], data["lower"]["b"]):
            tile |= {"energy": 9, "hits": hits}
        data["city"]["roswell"]["research"] = [cost] * spaces
        state, on = gamecore.new("skies", pack=data, position={"energy": energy}).start, [0] * 64
        return on[: inputs.describe(tables_of(state.board), position_of(state), 5, on)]

    longest = inputs_with(energy=18, hits=9, spaces=4, cost=30)
    assert longest == inputs_with(energy=16, hits=5, spaces=2, cost=20)
    assert longest != inputs_with(energy=16, hits=3, spaces=2, cost=20)
    assert len(set(longest)) == len(longest)
    assert max(longest) < len(network.load("roswell").first)


def test_records_have_64_bit_integers_whatever_numpy_would_choose():
    narrow = Position(round=np.int32(3), ships=np.ones(5, np.int32))
    assert records([narrow]).dtype == records([Position()]).dtype
    assert records([narrow])["round"].dtype == np.int64


@pytest.mark.parametrize("city", CITIES)
@pytest.mark.parametrize(("damaged", "seed"), [(False, 3), (True, MAX_SEED)])
@pytest.mark.slow
def test_the_numpy_expert_plays_the_same_game_on_the_same_dice(city, damaged, seed):
    game = gamecore.new("skies", city=city, damaged=damaged, threat=4, seed=seed)
    (result,) = fast.play_games([game.start], [seed], "expert", record=True)
    expert = gamecore.bot("skies", "expert")
    while not game.over:
        game.play(expert.choose(game))
    assert game.moves == result.record


@pytest.mark.parametrize("city", CITIES)
@pytest.mark.slow
def test_the_numpy_network_gives_the_compiled_scores(city):
    mind = network.load(city)
    minds, state = records([mind]), far_along({"city": city, "threat": 4}, 0)
    tables = tables_of(state.board)
    for move in fast.play_games([state], [0], "random", record=True)[0].record:
        p = position_of(state)
        expected = compiled_score(records([tables]), records([p]), minds)
        assert search.judge(tables, p, mind) == pytest.approx(expected, abs=1e-4)
        state = SKIES.apply(state, move)


@pytest.mark.slow
def test_a_result_depends_on_its_start_and_seed_alone(starts):
    games = [(starts[seed * 37 % 96], seed) for seed in range(1600)]
    together = fast.play_games(*zip(*games, strict=True), "random")
    assert together[::-1] == fast.play_games(*zip(*games[::-1], strict=True), "random")
    assert together[-1:] == fast.play_games([games[-1][0]], [games[-1][1]], "random")
    assert together[0].record is None


@pytest.mark.slow
def test_two_starts_on_one_board_stay_apart(starts):
    lost = starts[0]._replace(phase="over", outcome="landed", mothership=12, ships={})
    first, second = fast.play_games([starts[0], lost], [0, 0], "random")
    assert first.moves > 0
    assert (second.outcome, second.moves) == ("landed", 0)


def test_copy_leaves_no_field_behind():
    source, target = Position(), Position()
    for name, value in vars_of(source).items():
        setattr(source, name, [7] * len(value) if isinstance(value, list) else 7)
    copy(source, target)
    assert asdict(target) == asdict(source)


@pytest.mark.slow
def test_it_says_when_it_is_compiled():
    fast.prepare("random")
    assert fast.is_compiled("random")


@pytest.mark.parametrize(
    ("seeds", "bot", "cause"),
    [
        ([0], "greedy", "greedy"),
        ([], "random", "one seed"),
        ([0, 1], "random", "one seed"),
        ([-1], "random", "whole number"),
        ([0.5], "random", "whole number"),
        ([2**63], "random", "whole number"),
    ],
)
def test_bad_input_is_refused(starts, seeds, bot, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        fast.play_games(starts[:1], seeds, bot)
