"""`gamecore.analyse` on the page, and a review's check."""

import threading

import pytest

import gamecore
from gamecore.simulation.runs import TerminalProgress
from tests.analysis.test_coach import LAST_DIE, lost
from tests.widgets.test_player import text_of


def analysed(**changes):
    game = gamecore.new("skies", position=LAST_DIE | changes)
    return game, gamecore.analyse(game, games=20, jobs=1)


def labels(board):
    return [shape.text for shape in board.board.scene.shapes if hasattr(shape, "text")]


def test_every_move_is_listed_and_coloured_and_the_game_is_left_alone():
    game, board = analysed()
    table = board.table
    assert sorted(table.move) == sorted(game.legal_moves())
    assert (table.move[0], table.chance[0], table.chance[1]) == ("place g5 D4", 1, 0)
    assert board.clear and "place g5 D4" in board.verdict
    board.board.click("die 0")
    assert labels(board).count("100") == 1 and "★" in labels(board)
    board.board.click("base D4")
    assert board.table.move[0] == "use C4" and game.moves == []
    board.moves.undo_button.click()
    assert board.stop_button.layout.display == "none" and board.table.equals(table)


def test_the_best_moves_star_does_not_stand_on_another_dies_figures():
    _, board = analysed(hand=["g1", "g5"], workers={"C4": "g6", "A1": "w1", "B1": "w1"})
    best = board.table.move[0].split()[1]
    for index, die in enumerate(["g1", "g5"]):
        board.board.click(f"die {index}")
        assert ("★" in labels(board)) == (die == best)


def test_the_position_can_be_changed_by_hand_and_changed_back():
    _, board = analysed()
    board.tabs.buttons["edit"].click()
    board.position.group.index = 2
    board.position.control("Energy").number.value = 0  # the winning room costs 2
    assert board.table.chance.max() == 0 and not board.clear
    board.unedit_button.click()
    assert board.table.chance.max() == 1


def test_an_interruption_keeps_what_was_played_and_can_be_taken_up(monkeypatch):
    def interrupt(self, games):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(TerminalProgress, "advance", interrupt)
        _, board = analysed()
    assert board.table.games.sum() == 4 and "Stopped after 4" in text_of(board)
    board.stop_button.click()
    assert "Playing games out" in text_of(board)
    assert board.table.equals(analysed()[1].table) and "Stopped" not in text_of(board)


def test_a_bot_of_ones_own_gets_rough_figures_first_and_closer_ones_with_no_thread(monkeypatch):
    def hasty(view, moves):
        return "end" if "end" in moves else moves[0]

    monkeypatch.setattr("gamecore.coach.rollouts._FIRST_LOOK_SECONDS", -1)
    threads = threading.active_count()
    board = gamecore.analyse(gamecore.new("skies", position=LAST_DIE), bot=hasty, games=4)
    assert "Playing games out" in text_of(board)
    board.wait()
    assert threading.active_count() == threads and "by the hasty bot" in text_of(board)
    assert board.table.chance.max() == 0, "it never uses the room that would win"


def test_a_finished_game_and_a_bad_count_are_refused():
    with pytest.raises(gamecore.GameError, match="no move to analyse"):
        gamecore.analyse(lost(LAST_DIE, "place g5 A1", "end"))
    with pytest.raises(gamecore.BadSetup, match="games"):
        gamecore.analyse(gamecore.new("skies"), games=0)


def test_a_reviews_mistake_is_checked_by_playing_games_out():
    review = gamecore.review(lost(LAST_DIE, "place g5 A1", "end"))
    (cost,) = review.check(games=20)
    assert (cost.value, cost.games) == (1, 20)
    assert "It was a mistake" in review.case.checker.text.value
