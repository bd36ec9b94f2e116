"""The tutor's pause, and the hints that are drawn on the board."""

import pytest

import gamecore
from gamecore.bots.bot import View
from gamecore.bots.judge import Judge, Rated
from gamecore.coach.advice import Decision
from gamecore.coach.sequels import effect_of
from gamecore.coach.tutor import stopping
from gamecore.engine.moves import Move
from gamecore.work import finish
from tests.analysis.test_coach import LAST_DIE
from tests.widgets.test_player import text_of


def tutored(**changes):
    game = gamecore.new("skies", seed=1, position=LAST_DIE | changes)
    return gamecore.play(game, tutor=True)


def written(player):
    return [shape.text for shape in player.board.scene.shapes if hasattr(shape, "text")]


def test_a_costly_move_gets_a_pause_and_a_search_before_the_better_one_is_shown():
    player = tutored()
    player.hints.button.click()
    player.wait()
    player.act(player.play, "place g5 A1")
    assert player.game.moves == ["place g5 A1"] and not player.tutor.blunder
    player.wait()
    assert "a beginner wins 0% of the time" in text_of(player)
    assert "The tutor stops you" in text_of(player) and "D4" not in player.tutor._text.value
    player.tutor.find_button.click()
    assert player.game.moves == [] and "✗" in written(player) and "✓" not in written(player)
    assert "D4" not in player.tutor._text.value and not player.hints.shown
    player.tutor.show_button.click()
    assert {"✓", "✗"} <= set(written(player)) and "Better was “grey 5 on D4" in text_of(player)
    player.tutor.lines_button.click()
    assert "Then, for instance" in text_of(player)


def test_a_search_is_stopped_again_at_another_bad_move_and_praised_at_a_good_one():
    player = tutored()
    for move in ("place g5 A1", "place g5 B1"):
        player.act(player.play, move)
        player.wait()
        assert player.tutor.blunder.decision.move == move
        player.tutor.find_button.click()
    player.act(player.play, "place g5 D4")
    player.wait()
    assert "Well found" in text_of(player) and not player.tutor.is_speaking


def test_it_lets_a_player_keep_a_move_or_insist_on_it():
    player = tutored()
    for answer in (player.tutor.keep_button, player.moves.undo_button):
        player.act(player.play, "place g5 A1")
        player.wait()
        assert player.tutor.blunder
        answer.click()
        assert not player.tutor.blunder
        player.act(player.moves.take_back, 0)
    player.act(player.play, "place g5 A1")
    player.wait()
    player.tutor.find_button.click()
    player.act(player.play, "place g5 A1")
    player.wait()
    assert not player.tutor.blunder


def test_it_keeps_quiet_on_the_best_move_on_one_undone_meanwhile_and_when_off():
    best, undone, off = tutored(), tutored(), tutored()
    off.tutor.switch.value = False
    for player, move in ((best, "place g5 D4"), (undone, "place g5 A1"), (off, "place g5 A1")):
        player.act(player.play, move)
    undone.moves.undo_button.click()
    for player in (best, undone, off):
        player.wait()
        assert not player.tutor.blunder


TWO_LOW = {"hand": ["g1", "g5"], "purple": ["A13", "A14", "B1"], "energy": 7}


def test_a_hint_that_is_cut_short_gives_the_damage_as_it_ends():
    game = gamecore.new("skies", position=TWO_LOW | {"purple": ["A12", "A13", "A14"]})
    told = str(effect_of(View.of(game), Move("place g5 A2")))
    assert "rises to 3" in told and "rises to 1" not in told and told.endswith("That is not all.")


class Told(Judge):
    """A judge that gives the chances that it is told to: for D4, and for any other space."""

    def __init__(self, played, better, error):
        self.played, self.better, self.error = played, better, error

    def estimating(self, state, player):
        yield None
        return self.better if "D4" in state.workers else self.played

    def advising(self, view, moves):
        yield None
        return [Rated(Move("place g5 D4"), self.better)]


@pytest.mark.parametrize(
    ("better", "error", "stops"), [(0.61, 0, True), (0.59, 0, False), (0.62, 0.15, False)]
)
def test_it_pauses_for_ten_points_beyond_its_error(better, error, stops):
    game = gamecore.new("skies", position=LAST_DIE)
    game.play("place g5 A1")
    assert bool(finish(stopping(Decision(game, 0), Told(0.5, better, error)))) == stops


def last_cards(bots):
    position = {"round": 6, "phase": "play", "planet": "karst", "aliens": ["hottards", "solans"]}
    position["hands"] = [["market"], ["reactor"]]
    game = gamecore.new("sillage", players=2, seed=1, position=position)
    player = gamecore.play(game, bots=bots, tutor=True)
    player.cover_button.click()
    player.act(player.play, "discard reactor")
    player.wait()
    return player


def test_the_bots_wait_during_a_pause():
    player = last_cards(["greedy", None])
    assert player.tutor.blunder and player.game.moves == ["discard reactor"]
    player.tutor.keep_button.click()
    player.wait()
    assert player.game.over


def every_word(widget):
    """All that the page holds, whether it shows or not."""
    traits = ("value", "description", "tooltip", "placeholder", "options")
    own = [str(getattr(widget, trait, "")) for trait in traits]
    return " ".join([*own, *map(every_word, getattr(widget, "children", ()))])


@pytest.mark.parametrize("answer", ["keep_button", "show_button"])
def test_under_a_cover_nothing_in_the_page_names_a_card_in_a_hand(answer):
    position = {"round": 6, "phase": "play", "planet": "karst", "aliens": ["hottards", "solans"]}
    position["hands"] = [["market", "foundry"], ["reactor", "vault"]]
    player = gamecore.play(
        gamecore.new("sillage", players=2, seed=1, position=position), tutor=True
    )
    player.chance_bar.switch.value = True
    player.cover_button.click()
    player.hints.button.click()
    player.wait()
    player.act(player.play, "play vault market")  # refused, in words that may name the card
    player.act(player.play, "discard reactor")
    assert "tutor is thinking" in text_of(player)
    assert (player.seats.viewer, player.seats.covered) == (1, False)
    player.act(player.play, "play market")
    assert player.game.moves == ["discard reactor"], "the next player waits for the tutor"
    player.wait()
    assert player.tutor.blunder and (player.seats.viewer, player.seats.covered) == (1, False)

    getattr(player.tutor, answer).click()
    if answer == "show_button":
        assert "Better was" in text_of(player) and not player.seats.covered
        player.tutor.lines_button.click()
        player.act(player.play, "discard reactor")
    player.wait()
    player.hints.button.click()
    player.wait()
    assert player.seats.covered and player.game.player == 0
    page = " ".join([every_word(player.widget), *written(player)]).lower()
    assert not [card for card in ("vault", "market", "foundry") if card in page]


def test_hints_are_numbered_on_the_board_until_a_move_is_made():
    player = gamecore.play(gamecore.new("skies", seed=1, threat=4))
    before = written(player)
    player.hints.button.click()
    player.wait()
    assert written(player) == [*before, *"123"[: len(player.hints.shown)]]
    player.hints.choices[0].click()
    assert player.hints.marks() == []


def test_no_guessed_score_is_told_as_a_fact():
    """The game's last move turns over the rival's affinity tokens."""
    game, greedy = gamecore.new("stellarium", seed=1), gamecore.bot("stellarium", "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    last = game.fork(max(n for n, step in enumerate(game.steps) if step.actor >= 0))
    rival = f"Player {2 - last.player} scores"
    assert rival in " ".join(map(str, game.events()))
    for hint in gamecore.hints(last):
        assert rival not in str(hint.effect) and " wins" not in str(hint.effect)
        assert 0 < hint.chance < 1
