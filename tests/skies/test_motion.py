"""Skies in motion: the rule text's order, and every piece on its own path."""

from itertools import pairwise

import pytest

import gamecore
from gamecore.draw import motion
from gamecore.draw.table import Focus, table_of
from gamecore.skies.rules.board import PATH
from tests.skies.staging import in_rooms, staged
from tests.widgets.test_motion import Watched, random_moves

TABLE = table_of(staged().rules)
BOARD = TABLE.scene(staged().state, Focus())
PLACES = {
    area.box.centre: area.key.split()[1] for area in BOARD.areas if area.key[:4] in ("sky ", "base")
}


def played(game, move):
    before, events = game.state, game.play(move)
    focus = Focus(events=events)
    return list(motion.beats(TABLE, before, events, focus, TABLE.scene(game.state, focus)))


def ways(beat):
    """Each flight that goes from space to space."""
    named = ([PLACES.get(pose[:2]) for pose in flight.path] for flight in beat.flights)
    return sorted(" ".join(way) for way in named if all(way))


def test_ships_fall_together_then_follow_an_arrow_then_call_the_mothership():
    position = {"purple": ["A5", "A9", "B3", "C6", "D4"], "hand": ["g3"], "workers": {"B2": "g2"}}
    game = gamecore.new("skies", seed=3, position=position)
    die, fall, arrow, call, descent, *_ = beats = played(game, "place g3 A2")
    (flight,) = die.flights
    assert BOARD.boxes(["hand"])[0].has(*flight.path[0][:2])
    assert BOARD.area_at(*flight.path[-1][:2]).key == "base A2"
    assert ways(fall) == ["A5 A6 A7 A8", "A9 A10 A11 A12"]
    assert ways(arrow) == ["A8 B8"] and call.event.kind == "mothership-called"
    assert [b for b in beats if any(f.after.key == "mothership" for f in b.flights)] == [descent]


def test_a_plain_move_takes_about_half_a_second():
    beats = played(staged(purple="C2", hand="g3 g4"), "place g3 C2")
    assert ways(beats[1]) == ["C2 C3 C4 C5"]
    assert 0.4 <= sum(beat.pace.seconds for beat in beats) <= 0.6


def test_the_excavator_turns_the_corner_of_its_path():
    dug, _ = played(in_rooms("A4:g5"), "dig")
    assert ways(dug) == ["E3 D3 C3 B3 A3 A4"]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_ship_and_no_excavator_leaves_its_path(seed):
    moves = random_moves(gamecore.new("skies", seed=seed, threat=4), 70)
    kinds = set()
    for beat in (beat for *_, beats in moves for beat in beats):
        kind = beat.event and beat.event.kind
        kinds.add(kind)
        for flight in beat.flights:
            legs = [(b.x - a.x, b.y - a.y) for a, b in pairwise(flight.path)]
            if kind == "descended":  # one row at a time, and no further than the city
                assert flight.before and set(legs) <= {(0, 22), (0, 0)}
                assert len(legs) == beat.event.values["distance"]
            elif kind == "arrow":
                assert flight.before and legs in ([(60, 0)], [(-60, 0)])
            elif flight.after.key == "excavator":
                depths = [PATH.index(PLACES[pose[:2]]) for pose in flight.path]
                assert all(abs(a - b) == 1 for a, b in pairwise(depths))
            elif kind is None:
                pytest.fail(f"{flight.after.key} moves with no event to explain it")
    assert {"descended", "arrow", "city-hit", "spawned-empty"} <= kinds


def test_the_mothership_takes_its_turn_beat_by_beat_with_its_phase_lit(monkeypatch):
    player = gamecore.play(in_rooms("B2:g2", purple="A5 B5 C5 D5"))
    beats = Watched(player, player.board, monkeypatch).after(player.play, "end")
    lit = [beat.event.kind for beat, html in beats if 'aria-current="step">mothership' in html]
    assert lit == ["rooms-ended", "mothership-descended", "white-added", "spawned-empty"]


def test_the_last_move_keeps_its_trail_until_the_next():
    game, events = staged(purple="C2 D1", hand="g1 g3 g4"), []
    for move, trail in (("place g3 C2", ["C2", "C5"]), ("place g1 D2", ["D1", "D2"])):
        events += game.play(move)
        marked, plain = (set(TABLE.scene(game.state, Focus(events=e)).shapes) for e in (events, ()))
        lines = [[PLACES.get(p) for p in getattr(shape, "points", ())] for shape in marked - plain]
        assert [line for line in lines if line and all(line)] == [trail]
