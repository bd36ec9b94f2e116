"""Sillage's motion as data: what travels, what turns, what waits, and what stays secret."""

import pytest

import gamecore
from gamecore.draw import motion
from gamecore.draw.table import Focus, table_of
from gamecore.sillage.game import SILLAGE
from tests.sillage.staging import staged
from tests.widgets.test_motion import random_moves

TABLE = table_of(SILLAGE)


def film(game, *moves, viewer=0, tall=False):
    """The scene before these moves, their beats, and the scene after them."""
    before, first = SILLAGE.seen_by(game.state, viewer), len(game.steps)
    for move in moves:
        game.play(move)
    focus = Focus(viewer, events=game.events_of(game.steps[first:], viewer), tall=tall)
    final = TABLE.scene(SILLAGE.seen_by(game.state, viewer), focus)
    beats = list(motion.beats(TABLE, before, focus.events, focus, final))
    return TABLE.scene(before, Focus(viewer, tall=tall)), beats, final


def flights(beat):
    return {flight.after.key: flight for flight in beat.flights}


def joins(flight, start, end):
    """Whether it goes from within one of those boxes to within one of these."""
    ends = zip((flight.path[0], flight.path[-1]), (start, end), strict=True)
    return all(any(box.has(x, y) for box in boxes) for (x, y, _), boxes in ends)


def test_a_card_travels_from_hand_to_seat_and_turns_and_its_gauge_then_fills():
    start, (lay, _), end = film(staged("", "reactor spy/orchard"), "play reactor")
    card, sides, gauge = (flights(lay)[k] for k in ("reactor", "reactor sides", "gauge 0 red"))
    assert joins(card, start.parts["card reactor"], end.parts["table 1"])
    assert [pose.angle for pose in sides.path] == [-90, 180]
    levels = [piece.shapes[1].h / piece.shapes[0].h for piece in (gauge.before, gauge.after)]
    assert levels[0] < 0.1 and levels[1] == 1  # Arcady asks for 3
    assert gauge.after.motion == "stretch" and gauge.after.during[0] > 0
    assert [key for key in flights(lay) if key.startswith("gauge")] == ["gauge 0 red"]


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("viewer", [1, "public"])
@pytest.mark.parametrize(("card", "place"), [("reactor", "table 1"), ("rust", "discards")])
def test_a_hidden_card_leaves_face_down_and_turns_over(card, place, viewer, tall):
    game = staged("", "reactor spy rust/orchard")
    start, beats, end = film(game, f"play {card}", viewer=viewer, tall=tall)
    flight = flights(beats[0])[card]
    assert flight.after.motion == "flip" and flight.before.key is None
    assert joins(flight, start.parts["hand 1"], end.parts[place])


def test_a_poukram_is_played_before_its_target_turns_or_goes():
    tables, hands = "/reactor orchard", "whirl-1 stampede-1 spy"
    _, (played, turned, *_), _ = film(staged(tables, hands), "play whirl-1 reactor blue1")
    assert "whirl-1" in flights(played) and "reactor sides" not in flights(played)
    assert [pose.angle for pose in flights(turned)["reactor sides"].path] == [180, 60]
    start, (_, gone, *_), end = film(staged(tables, hands), "play stampede-1 orchard")
    assert joins(flights(gone)["orchard"], start.parts["table 2"], end.parts["discards"])


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("viewer", [2, "public"])
def test_no_frame_tells_two_games_apart_by_their_hidden_cards(viewer, tall):
    """Keys, paths and shapes are all compared, through a theft and a draw."""
    films = []
    for mine, theirs, stolen, drawn in (
        ("antenna rust", "biodome virus heist", "biodome", "embassy"),
        ("vault panic-1", "asylum truce blight", "truce", "orchard"),
    ):
        game = staged("", f"grapple {mine}/shuttle {theirs}/spy")
        moves = ["play grapple player2", f"draw {stolen}", "play shuttle", f"draw {drawn}"]
        _, beats, _ = film(game, *moves, viewer=viewer, tall=tall)
        films.append([beat[1:] for beat in beats])
        for beat in beats[:-1]:
            if beat.event.kind in ("steal", "bonus-draw"):
                assert any(f.after.key is None and len(f.path) == 2 for f in beat.flights)
    assert films[0] == films[1]


@pytest.mark.parametrize("aliens", [["hottards", "blubs", "twiggs"], ["hottards", "blubs", None]])
def test_the_count_waits_once_with_every_alien_settled_and_the_table_in_sight(aliens):
    game = staged("foundry/orchard", "reactor", aliens=aliens)
    start, beats, end = film(game, "play reactor", "draw karst")
    (count,) = (beat for beat in beats if beat.pace.waits)
    state = count.event.state
    assert state.tables[0] and state.won[0] == (("hottards", 1),) and not any(state.aliens)
    assert beats[beats.index(count) + 1].event.kind == "clear"
    (implant,) = (beat for beat in beats[:-1] if beat.event.kind == "implant")
    assert joins(flights(implant)["hottards"], start.parts["alien 1"], end.parts["tray"])


@pytest.mark.parametrize(("players", "viewer"), [(2, 0), (4, "public"), (3, "all")])
def test_in_a_random_round_every_piece_leaves_from_where_it_lay(players, viewer):
    game, waits = gamecore.new("sillage", players=players, seed=players), 0
    for _, _, beats in random_moves(game, 40, viewer, tall=players == 4):
        waits += sum(beat.pace.waits for beat in beats)
        for beat in beats:
            keys = [flight.after.key for flight in beat.flights if flight.after.key]
            assert len(keys) == len(set(keys))
            assert all(not old or path[0][:2] == old.pose[:2] for old, _, path in beat.flights)
        if game.position()["round"] == 2:
            break
    assert waits == 1
