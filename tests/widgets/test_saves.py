"""A board keeps its game, offers it again, and lists the others by what they are."""

import json
import shutil

import pytest

import gamecore
from gamecore import host
from tests.test_records import SAMPLES
from tests.widgets.test_player import skies, text_of, upload


@pytest.fixture(autouse=True)
def disk(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    return tmp_path


@pytest.fixture
def in_cell(monkeypatch):
    def run(cell, make):
        with monkeypatch.context() as patch:
            patch.setattr(host, "notebook", lambda: cell)
            return make()

    return run


def listed(player):
    player.tabs.buttons["files"].click()
    return [label for label, _ in player.files.saves.options]


def test_two_boards_keep_two_saves_and_each_offers_its_own(disk, in_cell):
    first, second = in_cell("a", skies), in_cell("b", skies)
    first.act(first.play, "place g2 A1")
    second.act(second.play, "place g4 B2")
    saved = sorted(gamecore.load(path).moves[0] for path in disk.iterdir())
    assert saved == ["place g2 A1", "place g4 B2"]
    (disk / "skies-damaged.json").write_text("{")
    assert "left unfinished" not in text_of(in_cell("c", skies))

    again = in_cell("a", skies)
    assert "left unfinished" in text_of(again)
    again.resume.button.click()
    assert again.game.moves == ["place g2 A1"]
    assert len(list(disk.iterdir())) == 3


def test_taking_over_an_example_does_not_displace_the_real_game():
    real = gamecore.play("skies")
    real.moves.play_button.click()
    example = gamecore.example("skies/research-order")
    example.replay.take_over_button.click()
    example.replay.side_game.board.moves.play_button.click()
    again = gamecore.play("skies")
    assert "tried from a replay" in listed(again)[0]
    again.resume.button.click()
    assert again.game.record() == real.game.record()


def test_saves_are_listed_by_what_they_are_and_a_released_one_opens(disk):
    shutil.copy(SAMPLES / "record-1-saved.json", disk / "skies-0a1b2c3d-4e5f6a7b.json")
    other = gamecore.play(gamecore.new("skies", city="washington", threat=2))
    other.moves.play_button.click()
    player = gamecore.play("skies")
    newest, _ = listed(player)
    assert newest.lower().startswith("round 1 · 1 move · city: washington · threat: 2 · 20")
    player.files.saves.index = 1
    player.files.resume.click()
    assert player.game.moves == gamecore.load(SAMPLES / "record-1-saved.json").moves


def test_a_failed_autosave_is_told_and_the_move_stands(disk, monkeypatch):
    (disk / "file").touch()
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(disk / "file" / "folder"))
    player = skies()
    player.act(player.play, "place g2 A1")
    assert "gc-wrong" in player.notice.value
    assert player.game.moves == ["place g2 A1"]


def test_two_people_stay_two_people_on_a_board_that_has_a_bot():
    people = gamecore.play(gamecore.new("sillage", players=2, seed=1))
    other = gamecore.play(gamecore.new("sillage", players=2), bots=[None, "greedy"])
    upload(other, json.dumps(people.game.record()).encode())
    assert other.seats.people == [0, 1] and other.seats.viewer == "public"


def test_a_format_1_record_takes_the_boards_seats():
    player = gamecore.play(gamecore.new("stellarium"), bots=[None, "greedy"])
    upload(player, (SAMPLES / "stellarium-record-1.json").read_bytes())
    assert player.game.record()["seats"] == [None, "greedy"]


def test_a_bot_that_is_not_at_hand_gets_a_stand_in_and_stays_hidden():
    def mine(view, moves):
        return moves[0]

    board = gamecore.play(gamecore.new("stellarium", seed=1), bots=[None, mine])
    record = json.dumps(board.game.record()).encode()
    upload(board, record)
    assert board.seats.bots[1].brain is mine
    elsewhere = gamecore.play("stellarium")
    upload(elsewhere, record)
    assert "stands in" in elsewhere.notice.value and elsewhere.seats.viewer == 0
    assert gamecore.play(gamecore.load(SAMPLES / "record-2.json")).seats.people == [0, 2]
