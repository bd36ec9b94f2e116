from fractions import Fraction

import pytest

import gamecore
from tests.widgets.test_player import text_of

ROUND = ["roll g1 g1 g2 w1 w1", "place g2 B2", "place g1 A1", "place g1 C1", "place w1 D1"]
ROUND += ["roll w1", "place w1 E1", "end", "spawn B", "roll g1 g2 g3 w4 w5"]


@pytest.fixture
def stepper():
    game = gamecore.new("skies", chance="manual")
    for move in ROUND:
        game.play(move)
    return gamecore.step(game)


def shown(stepper):
    return stepper.game.rules.position(stepper.view())


def test_each_event_has_its_own_board_and_its_rule(stepper):
    boards = []
    for _ in range(4):
        stepper.next_button.click()
        boards.append(shown(stepper)["purple"])
    # Rolled, placed, fallen to the arrow on B2, pushed to A2.
    assert boards[1] == ["A0", "B0", "C0", "D0", "E0"]
    assert boards[2] == ["A0", "B2", "C0", "D0", "E0"]
    assert boards[3] == ["A0", "A2", "C0", "D0", "E0"]
    assert "skies.arrow" in stepper.notice.value
    stepper.back_button.click()
    assert shown(stepper)["purple"] == boards[2]


@pytest.mark.parametrize(
    ("unit", "field", "stops"),
    [
        ("move", "workers", [{}, {"B2": "g2"}, {"A1": "g1", "B2": "g2"}]),
        ("phase", "phase", ["rooms", "spawn", "roll"]),
        ("round", "round", [2]),
    ],
)
def test_longer_steps(stepper, unit, field, stops):
    stepper.unit.value = unit
    for stop in stops:
        stepper.next_button.click()
        assert shown(stepper)[field] == stop
    for _ in stops:
        stepper.back_button.click()
    assert stepper.index == 0


def test_auto_play_stops_at_the_end(stepper):
    stepper.slider.value = stepper.timeline.last - 2
    stepper.auto_button.click()
    for tick in (1, 2):
        assert stepper._ticker.playing
        stepper._ticker.value = tick
    assert (stepper.index, stepper._ticker.playing) == (stepper.timeline.last, False)


def test_play_from_here_leaves_the_record_alone(stepper):
    stepper.slider.value = 3
    stepper.take_over_button.click()
    player = stepper._player
    player.act(player.play, "place g1 E2")
    assert player.game.moves == [*ROUND[:2], "place g1 E2"]
    assert stepper.game.moves == ROUND


def test_a_prediction_hides_its_answer_until_the_learner_commits():
    prediction = gamecore.predict("Two sixes?", Fraction(1, 36))
    assert "1/36" not in text_of(prediction) + str(prediction.heading())
    prediction.act(prediction.answer, "soon")
    assert "not an answer" in prediction.notice.value
    prediction.act(prediction.answer, "1/12")
    assert "the answer is 1/36" in prediction.notice.value


def test_a_widget_saves_as_a_picture_and_stable_text(stepper):
    data, _ = stepper._repr_mimebundle_()
    assert data["text/plain"] == "<gamecore stepper>"
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(data)


def test_a_whole_game_opens_on_the_laid_table():
    game = gamecore.new("stellarium", seed=3)
    laid = game.rules.position(game.state)
    game.play(game.legal_moves()[0])
    stepper = gamecore.step(game, player="all")
    assert shown(stepper) == laid
    assert "Press Next" in text_of(stepper)
    stepper.first_button.click()
    assert stepper.index == 0
