"""Stellarium's motion as data. `tests/widgets/test_motion.py` has what all the games share."""

import pytest

from gamecore.draw import motion
from gamecore.draw.shapes import Circle, Rect, bounds, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.stellarium.game import STELLARIUM as RULES
from tests.stellarium.staging import passed, play, stage

TABLE = table_of(RULES)
NEAR_MISS = {"entity": "nimbus", "dice": {"water": 6, "gas": 4}}
pytestmark = pytest.mark.parametrize("tall", [False, True])


def film(game, moves, tall, viewer="all"):
    """The beats of these moves, and the board that they leave."""
    before, first = RULES.seen_by(game.state, viewer), len(game.steps)
    events = play(game, moves).events_of(game.steps[first:], viewer)
    focus = Focus(viewer, events=events, tall=tall)
    final = TABLE.scene(RULES.seen_by(game.state, viewer), focus)
    return list(motion.beats(TABLE, before, events, focus, final)), final


def flights(beat):
    return {flight.after.key or flight.after.motion: flight for flight in beat.flights}


def bar_and_frame(span):
    return [bounds(shape) for shape in flatten([span]) if isinstance(shape, Rect)]


def test_each_die_rolls_to_its_face_and_only_then_the_gap_opens(tall):
    beats, _ = film(play(stage(), "life nimbus"), "ready, roll water 6, roll gas 2", tall)
    water, gas = (flights(beat) for beat in beats if beat.event and beat.event.kind == "roll")
    assert water["die water"].after.motion == gas["die gas"].after.motion == "roll"
    assert "die gas" not in water and bar_and_frame(water["span gas"].after)[0].w <= 1
    assert gas["span gas"].after.during[0] > 0.5


@pytest.mark.parametrize(("water", "gas"), [(6, 4), (6, 1), (1, 4), (2, 3), (4, 1)])
def test_the_bar_spans_the_dice_and_the_frame_is_the_gap_needed(water, gas, tall):
    state = stage(test={"entity": "nimbus", "dice": {"water": water, "gas": gas}}).state
    pieces = {piece.key: piece for piece in TABLE.scene(state, Focus(tall=tall)).pieces}
    bar, frame = bar_and_frame(pieces["span gas"])
    ends = sorted(pieces[f"die {element}"].pose.x for element in ("water", "gas"))
    assert [bar.x, bar.right] == pytest.approx(ends)
    assert bar.w / frame.w == pytest.approx(abs(water - gas) / 3)


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("held", [1, 2])
def test_a_fragment_stretches_the_gap_as_it_crosses_to_the_opponent(held, player, tall):
    seats = [{"board": {"gas": held}}, {"board": {"gas": 2 - held}}][:: 1 - 2 * player]
    game = stage(*seats, turn=1 + player, test=NEAR_MISS)
    beats, final = film(game, "spend gas -1 board", tall)
    moving = flights(beats[0])
    (token,) = (flight for key, flight in moving.items() if key.startswith("gas "))
    start, by, end = token.path
    assert start == token.before.pose and by == moving["die gas"].after.pose
    middle = final.boxes(["fragments"])[0].centre[0]
    assert (start.x > middle, end.x > middle) == (player == 1, player == 0)
    span = moving["span gas"]
    (short, frame), (long, _) = bar_and_frame(span.before), bar_and_frame(span.after)
    assert short.w < long.w == pytest.approx(frame.w)
    assert list(map(type, span.before.shapes)) == list(map(type, span.after.shapes))
    assert span.after.during[0] < 0.5 < span.after.during[1]
    assert sum(beat.pace.seconds for beat in beats) < 0.75


def test_a_loose_fragment_goes_no_further_than_the_die(tall):
    game = stage({"loose": {"gas": 1}}, test=NEAR_MISS)
    moving = flights(film(game, "spend gas -1 loose", tall)[0][0])
    assert moving["vanish"].path[-1] == moving["die gas"].after.pose
    assert not [key for key in moving if key.startswith("gas ")]


def test_meteorites_collide_into_the_planet_which_grows_and_joins_the_system(tall):
    beats, final = film(stage(), "create cinder, add t01, add t02", tall)
    aim, *hits, born = (flights(beat) for beat in beats[:4])
    for tile, hit in zip(("t01", "t02"), hits, strict=True):
        assert final.boxes(["hand 0"])[0].has(*hit[tile].path[0][:2])
        assert hit[tile].path[-1] == hit["burst"].after.pose == aim["cinder"].after.pose
        assert hit["burst"].after.during[0] >= 0.5
        small, large = (
            next(s.r for s in look.shapes if isinstance(s, Circle)) for look in hit["cinder"][:2]
        )
        assert small < large
    assert final.boxes(["system 0"])[0].has(*born["cinder"].path[-1][:2])


def test_a_recycled_meteorite_turns_over_on_its_way_to_the_opponent(tall):
    beats, final = film(stage(), "recycle t01", tall)
    flight = flights(beats[0])["t01"]
    assert flight.after.motion == "flip" and final.boxes(["powers 1"])[0].has(*flight.path[-1][:2])


@pytest.mark.parametrize(("viewer", "same"), [(1, True), ("public", True), (0, False)])
def test_no_frame_tells_the_value_of_anothers_token(viewer, same, tall):
    def frames(held, drawn):
        game = passed(stage({"tokens": [held]}, display=["puff", "krill"]), "life puff")
        moves = f"inhabit dawn, token {drawn}, reveal flea, return {held}, done, token {drawn}"
        beats, _ = film(game, moves, tall, viewer)
        return [(str(beat.event), *beat[1:]) for beat in beats]

    assert (frames(0, 1) == frames(1, 2)) == same
