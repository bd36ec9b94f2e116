import base64
import gc
import json
import re
import threading
from datetime import datetime

import ipywidgets
import pytest

import gamecore
from gamecore.widgets import autosave, base

ROLLED = {"phase": "dice", "hand": ["g2", "g4", "g6", "w1", "w5"]}


def skies(**position):
    return gamecore.play(gamecore.new("skies", seed=1, position={**ROLLED, **position}))


def hover(player, key):
    player.act(setattr, player.board, "hover", key, quietly=True)
    return player.board.tip.value


def text_of(panel):
    """All that a widget sends to the page, the canvas aside."""

    def texts(widget):
        yield from (str(getattr(widget, t, "")) for t in ("value", "description", "options"))
        for child in getattr(widget, "children", ()):
            yield from texts(child)

    return " ".join(texts(panel.widget))


def upload(player, content):
    file = {"name": "mine.json", "type": "", "size": 0, "content": memoryview(content)}
    player.files.upload.value = ({**file, "last_modified": datetime.now()},)


def test_a_die_then_a_space_places_it():
    player = skies()
    player.board.click("base B2")
    assert "Pick one of your dice first" in player.notice.value
    player.board.click("die 1")
    player.board.click("base B2")
    assert player.game.position()["workers"] == {"B2": "g4"}


def test_hovering_tells_the_landing_and_the_worth_without_playing():
    player = skies()
    player.board.click("die 1")
    tip = hover(player, "base A2")
    assert "fighter room will be worth 3, for 1 energy" in tip
    assert "The ship on A4 is on an explosion" in tip
    assert player.game.moves == []


def test_a_wrong_click_says_why_and_names_the_rule():
    player = skies()
    player.board.click("die 0")
    player.board.click("base A3")
    assert "A3 is 4 steps ahead" in player.notice.value
    assert "skies.dig-distance" in player.notice.value
    hover(player, "base B3")
    assert "A3 is 4 steps ahead" in player.notice.value
    assert player.game.moves == []


def test_a_whole_game_is_reachable_from_the_list_of_moves_and_offers_the_rematch():
    player = gamecore.play(gamecore.new("skies", seed=2, threat=2))
    while not player.game.over:
        assert [move for _, move in player.move_list.options] == player.game.legal_moves()
        player.play_button.click()
    assert player.rematch_button.layout.display is None
    player.rematch_button.click()
    assert player.game.setup["damaged"]
    assert len(player.game.setup["hard_tiles"]) == 2


def test_undo_goes_back_past_a_drop_that_had_no_choice():
    player = skies(phase="rooms", hand=[], purple=["A5", "B5", "C5", "D5"], mothership=3)
    before = player.game.position()
    player.action_buttons[0].click()
    assert player.game.moves[:2] == ["end", "spawn E"]
    after = player.game.position()
    player.undo_button.click()
    assert player.game.position() == before
    player.redo_button.click()
    assert player.game.position() == after


def test_real_dice_are_typed_with_or_without_their_verb():
    player = skies()
    player.real_dice.value = True
    player.act(player.play, "place w1 A1")
    player.act(player._play_typed, "g1 g1")
    assert "3 grey and 1 white" in player.notice.value
    player.act(player._play_typed, "W3 g1 g1 g2")
    assert player.game.position()["hand"] == ["g1", "g1", "g2", "w3"]


def test_download_then_upload_and_a_bad_upload_loses_nothing():
    player = skies()
    player.act(player.play, "place g4 B2")
    player.tabs.buttons["files"].click()
    saved = base64.b64decode(re.search('base64,([^"]*)', player.files.link.value)[1])
    other = gamecore.play("sillage")
    upload(other, saved)
    assert other.game.position() == player.game.position()
    upload(other, json.dumps({**json.loads(saved), "moves": ["<img src=x>"]}).encode())
    assert "mine.json: Move 1" in other.notice.value
    assert "<img" not in other.notice.value
    assert other.game.position() == player.game.position()


def test_the_new_game_form():
    player = skies()
    player.tabs.buttons["new"].click()
    city, side, threat, _ = player.new_game.options
    city.value, side.value, threat.value = "washington", True, 4
    player.new_game.seed.value = "x"
    player.new_game.start.click()
    assert "whole number" in player.notice.value
    player.new_game.seed.value = "12"
    player.new_game.start.click()
    assert player.game.setup == {"city": "washington", "damaged": True, "hard_tiles": [1, 2, 3, 4]}
    assert player.game.seed == 12


def test_the_language_button_switches_every_widget():
    player, stepper = skies(), gamecore.example("skies/research-order")
    player.language_button.click()
    assert "Cliquez sur l" in text_of(player)
    assert stepper.next_button.description == "Suite ›"
    assert player.board.scene.lang == "fr"


def test_a_fault_is_a_message_and_is_noted():
    player = skies()
    player.act(lambda: 1 / 0)
    assert "ZeroDivisionError" in player.notice.value
    assert isinstance(base.unexpected.pop(), ZeroDivisionError)


def test_the_number_of_widgets_stays_flat_over_games():
    player, counts = skies(), []
    for _ in range(3):
        player.new_game.start.click()
        for _ in range(12):
            player.play_button.click()
        player.replay_button.click()
        gc.collect()
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[1] == counts[2]


def test_the_board_answers_while_a_bot_thinks():
    thinking, go_on = threading.Event(), threading.Event()

    def slow(view, moves):
        thinking.set()
        go_on.wait(30)
        return moves[0]

    player = gamecore.play(gamecore.new("stellarium", seed=1), bots=[slow, None])
    player.pace = 0
    assert thinking.wait(30)
    player.tabs.buttons["position"].click()
    player.act(player.play, player.game.legal_moves()[0])
    assert "is playing" in player.notice.value
    player.act(player.load, gamecore.new("stellarium", seed=2), [None, None])
    go_on.set()
    player.wait()
    assert not player.game.can_undo


def test_a_bot_that_fails_is_a_message():
    player = gamecore.play(gamecore.new("stellarium", seed=1), bots=[lambda v, m: "fly", None])
    player.wait()
    assert "seed 1" in player.notice.value


@pytest.fixture
def disk(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    return tmp_path


def test_two_boards_keep_two_saves_and_the_next_kernel_offers_the_last(disk, monkeypatch):
    first, second = skies(), skies()
    first.act(first.play, "place g2 A1")
    second.act(second.play, "place g4 B2")
    assert sorted(gamecore.load(path).moves[0] for path in disk.iterdir()) == [
        "place g2 A1",
        "place g4 B2",
    ]
    assert "left unfinished" not in text_of(skies())

    monkeypatch.setattr(autosave, "_KERNEL", "restarted")
    (disk / "skies-damaged.json").write_text("{")
    later = gamecore.play("skies")
    assert "left unfinished" in text_of(later)
    later.resume_button.click()
    assert later.game.position() == second.game.position()


def test_a_failed_autosave_is_told_and_the_move_stands(disk, monkeypatch):
    (disk / "file").touch()
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(disk / "file" / "folder"))
    player = skies()
    player.act(player.play, "place g2 A1")
    assert "automatic save failed" in player.notice.value
    assert player.game.moves == ["place g2 A1"]


def test_nothing_is_saved_when_it_is_off_or_served(monkeypatch):
    assert autosave.folder() is None
    monkeypatch.delenv("GAMECORE_AUTOSAVE")
    assert autosave.folder() is not None
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    assert autosave.folder() is None


def test_a_round_of_sillage_is_summed_up_until_a_person_moves():
    game, bot = gamecore.new("sillage", players=3, seed=1), gamecore.bot("sillage", "greedy")
    while game.state.round == 1:
        game.play(bot.choose(game))
    implanted = [bool(won) for won in game.state.won]
    assert set(implanted) == {True, False}
    player = gamecore.play(game, bots=[None, "greedy", "greedy"])
    player.pace = 0
    player.wait()
    assert "Round 1 is over" in player.recap.value
    assert [f"Player {n} implanted" in player.recap.value for n in (1, 2, 3)] == implanted
    player.act(player.play, bot.choose(game))
    player.wait()
    assert not player.recap.value
