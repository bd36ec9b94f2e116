from fractions import Fraction

import pytest

import gamecore
from tests.widgets.sight import words_of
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
    return stepper.game.rules.position(stepper.replay.view())


def test_each_event_has_its_own_board_and_its_rule(stepper):
    boards = []
    for _ in range(4):
        stepper.replay.next_button.click()
        boards.append(shown(stepper)["purple"])
    # Rolled, placed, fallen to the arrow on B2, pushed to A2.
    assert boards[1] == ["A0", "B0", "C0", "D0", "E0"]
    assert boards[2] == ["A0", "B2", "C0", "D0", "E0"]
    assert boards[3] == ["A0", "A2", "C0", "D0", "E0"]
    assert "skies.arrow" in stepper.notice.value
    stepper.replay.back_button.click()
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
    stepper.replay.unit.value = unit
    for stop in stops:
        stepper.replay.next_button.click()
        assert shown(stepper)[field] == stop
    for _ in stops:
        stepper.replay.back_button.click()
    assert stepper.replay.index == 0


def test_auto_play_stops_at_the_end(stepper):
    stepper.replay.slider.value = stepper.replay.timeline.last - 2
    stepper.replay.auto_button.click()
    assert stepper.replay.auto_button.description == "Pause"
    stepper.wait()
    assert stepper.replay.index == stepper.replay.timeline.last
    assert stepper.replay.auto_button.description == "Auto-play"


def test_play_from_here_leaves_the_record_alone(stepper):
    stepper.replay.slider.value = 3
    stepper.replay.take_over_button.click()
    player = stepper.replay.side_game.board
    player.act(player.play, "place g1 E2")
    assert player.game.moves == [*ROUND[:2], "place g1 E2"]
    assert stepper.game.moves == ROUND


def test_a_prediction_hides_its_answer_until_the_learner_commits():
    prediction = gamecore.predict("Two sixes?", Fraction(1, 36))
    assert "1/36" not in text_of(prediction) + str(prediction.heading())
    prediction.act(prediction.answer, "soon")
    assert "not an answer" in prediction.notice.value
    prediction.act(prediction.answer, "1/12")
    assert "the answer is 1/36" in words_of(prediction)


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
    stepper.replay.first_button.click()
    assert stepper.replay.index == 0


@pytest.mark.parametrize(("answer", "played"), [("keep", ["place g1 E2"]), ("discard", [])])
def test_a_second_play_from_here_asks_first(stepper, answer, played):
    replay, side = stepper.replay, stepper.replay.side_game
    replay.slider.value = 3
    replay.take_over_button.click()
    side.board.act(side.board.play, "place g1 E2")
    stepper._back.click()
    replay.take_over_button.click()
    assert "not over" in text_of(stepper) and len(side.board.game.moves) == 3
    getattr(side.question, f"{answer}_button").click()
    assert side.board.game.moves == [*ROUND[:2], *played]
    assert side.board.widget in stepper.widget.children


def test_next_goes_through_each_plan_and_ends_with_them_side_by_side():
    example, told = gamecore.example("skies/research-order"), []
    for _ in range(sum(len(game.events()) + 1 for game in example.games)):
        assert not example.comparing
        example.replay.next_button.click()
        told += map(str, example.replay.focus().events)
    assert told == [str(event) for game in example.games for event in game.events()]
    assert example.comparing
    shown = {area.key[0] for area in example.replay.board.view.scene.areas}
    assert len(shown) == len(example.games) > 1
    example.replay.back_button.click()
    assert not example.comparing
