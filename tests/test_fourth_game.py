"""A game written outside the package gets the conformance suite, records and the widgets."""

import pytest
from hypothesis import strategies as st

import gamecore
from gamecore.engine import registry
from gamecore.kit.conformance import Conformance
from gamecore.kit.pig import Pig


@pytest.fixture(autouse=True, scope="module")
def registered():
    registry.register("pig", Pig())
    yield
    del registry._GAMES["pig"]


class TestPig(Conformance):
    game = "pig"
    setups = st.fixed_dictionaries({"target": st.integers(5, 30)})

    def check_pieces(self, position, game):
        assert len(position["scores"]) == 2
        assert sum(score >= game.setup["target"] for score in position["scores"]) <= 1


def test_it_is_played_by_clicks_then_stepped_through():
    player = gamecore.play(gamecore.new("pig", chance="manual", target=6))
    player.moves.action_buttons[0].click()
    assert "The pot is empty" in player.notice.value
    player.board.click("die")
    player.act(player.play, "roll 6")
    player.moves.action_buttons[0].click()
    assert player.game.winners == [0]

    stepper = gamecore.step(player.game)
    stepper.replay.next_button.click()
    stepper.replay.next_button.click()
    assert (stepper.replay.view().pot, stepper.replay.view().scores) == (6, (0, 0))


def test_it_is_played_against_a_bot():
    player = gamecore.play(gamecore.new("pig", seed=3, target=8), bots={1: "random"})
    player.pace = 0
    while not player.game.over:
        player.act(player.play, player.game.legal_moves()[-1])
        player.wait()
    assert {step.actor for step in player.game.steps} == {-1, 0, 1}
