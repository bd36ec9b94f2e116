"""The tutor's pause, and the hints that are drawn on the board."""

import pytest

import gamecore
from gamecore.bots.bot import View
from gamecore.coach import advice, tutor
from gamecore.coach.sequels import effect_of
from gamecore.engine.moves import Move
from gamecore.work import finish
from tests.analysis.test_coach import LAST_DIE
from tests.widgets.test_player import SPYING, text_of


def tutored(**changes):
    game = gamecore.new("skies", seed=1, position=LAST_DIE | changes)
    return gamecore.play(game, tutor=True)


def written(player):
    return [shape.text for shape in player.board.scene.shapes if hasattr(shape, "text")]


def test_a_costly_move_is_played_at_once_then_gets_a_pause_and_can_be_taken_back():
    player = tutored()
    player.act(player.play, "place g5 A1")
    assert player.game.moves == ["place g5 A1"] and not player.tutor.blunder
    player.wait()
    assert "Better was “grey 5 on D4" in text_of(player) and "The tutor stops you" in text_of(
        player
    )
    player.tutor.take_back_button.click()
    assert player.game.moves == [] and {"✓", "✗"} <= set(written(player))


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
    player.tutor.take_back_button.click()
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


def test_the_reason_tells_what_the_rules_say_follows():
    game = gamecore.new("skies", position=LAST_DIE | {"damage": 5, "purple": ["A15", "A16"]})
    game.play("place g5 A2")
    assert str(finish(tutor.weighing(game, 0)).reason).count("city") == 1


TWO_LOW = {"hand": ["g1", "g5"], "purple": ["A13", "A14", "B1"], "energy": 7}


def test_where_a_win_is_all_but_sure_it_still_pauses_for_two_hits_that_were_needless():
    """A 5 takes both ships past row 16, and a 1 takes neither."""

    def setbacks(hand, played):
        game = gamecore.new("skies", position=TWO_LOW | {"hand": hand})
        found = advice.expert_for(game).setbacks(View.of(game), Move(played), Move("place g5 B2"))
        return list(map(str, found))

    assert setbacks(["g1", "g5"], "place g5 A2") == ["2 damage", "0 damage"]
    assert setbacks(["g1", "g5"], "place g1 A2") == []
    assert setbacks(["g5", "g6"], "place g5 A2") == []  # column A lets both through, whatever


def test_a_hint_that_is_cut_short_gives_the_damage_as_it_ends():
    game = gamecore.new("skies", position=TWO_LOW | {"purple": ["A12", "A13", "A14"]})
    told = str(effect_of(View.of(game), Move("place g5 A2")))
    assert "rises to 3" in told and "rises to 1" not in told and told.endswith("That is not all.")


class Told:
    """An expert that says what it is told to: a chance and a number of rounds for each move."""

    def __init__(self, figures, others, error=0.0):
        self.figures, self.others, self.error = figures, others, error

    def rate(self, view, moves):
        rated = [(move, self.figures.get(move, self.others)[0]) for move in moves]
        return sorted(rated, key=lambda pair: -pair[1])

    def outlook(self, view, moves):
        return [(move, self.figures.get(move, self.others)[1]) for move in moves]

    def outlook_words(self, rounds):
        return f"{rounds} rounds"


@pytest.mark.parametrize(
    ("played", "better", "error", "said"),
    [
        ((0.50, 5), (0.61, 5), 0.0, "50% to win"),
        ((0.50, 9), (0.59, 5), 0.0, None),
        ((0.50, 5), (0.62, 5), 0.15, None),
        ((0.999, 5.7), (0.998, 5), 0.0, "5.7 rounds"),
        ((0.999, 5.6), (0.998, 5), 0.0, None),
    ],
)
def test_it_pauses_for_ten_points_beyond_its_error_or_else_by_the_second_measure(
    monkeypatch, played, better, error, said
):
    expert = Told({"place g5 A1": played, "place g5 D4": better}, (0.1, 12), error)
    monkeypatch.setattr(advice, "expert_for", lambda game: expert)
    game = gamecore.new("skies", position=LAST_DIE)
    assert gamecore.hints(game)[0].move == "place g5 D4"
    game.play("place g5 A1")
    blunder = finish(tutor.weighing(game, 0))
    assert said in str(blunder.headline) if said else blunder is None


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


def test_at_a_shared_screen_the_next_person_does_not_read_the_advice():
    player = last_cards([None, None])
    assert "Better was" in text_of(player)
    player.cover_button.click()
    assert player.seats.viewer == 0 and "Better was" not in text_of(player)


def test_hints_are_numbered_on_the_board_until_a_move_is_made():
    player = gamecore.play(gamecore.new("skies", seed=1, threat=4))
    before = written(player)
    player.hints.button.click()
    player.wait()
    assert written(player) == [*before, "1", "2", "3"]
    player.hints.choices[0].click()
    assert player.hints.marks() == []


def test_a_hint_in_doubt_shows_its_moves_before_their_chances_are_checked():
    game, greedy = gamecore.new("skies", seed=0, threat=2), gamecore.bot("skies", "greedy")
    while not 0.1 < advice.expert_for(game).chance(game.state) < 0.9:
        game.play(greedy.choose(game))
    player = gamecore.play(game)
    player.hints.button.click()
    player.hints._job.wait()
    first = player.hints.choices[0]
    assert player.hints.marks() and first.description.endswith(" · …")
    player.wait()
    assert first.description.endswith(f" · {advice.percent(gamecore.hints(game)[0].chance)}")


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


def test_hints_leave_no_card_in_the_page_once_the_screen_is_handed_over():
    hands = [["market", "foundry"], ["reactor", "vault"]]
    player = gamecore.play(gamecore.new("sillage", players=2, position=SPYING | {"hands": hands}))
    player.cover_button.click()
    player.hints.button.click()
    player.wait()
    assert "Foundry" in text_of(player)
    player.act(player.play, "play market")
    assert "Foundry" not in text_of(player)
