"""A link to a game, as a file format."""

import base64
import json
import zlib
from pathlib import Path

import pytest

import gamecore
from gamecore.formats import links
from gamecore.lessons.links import follow, link_to
from gamecore.lessons.timeline import Timeline
from gamecore.widgets.play.linked import linked_game

SAMPLE = (Path(__file__).parents[1] / "samples/link-1.txt").read_text("utf-8").strip()


def played(name, moves):
    game, bot = gamecore.new(name, seed=5), gamecore.bot(name, "greedy")
    while not game.over and len(game.moves) < moves:
        game.play(bot.choose(game))
    return game


def by_hand(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_the_sample_opens():
    game, moment = follow(SAMPLE)
    assert list(map(str, game.moves)) == ["roll g1 g3 g6 w2 w5", "place g3 A2"]
    assert Timeline(game, "all").moments[moment].moves == 2


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_it_opens_that_game_at_that_moment(name):
    game = played(name, 1000)
    last = Timeline(game, "all").last
    for moment in (0, 1, last // 2, last // 2 + 1, last):
        opened, at = follow(link_to(game, moment))
        assert (opened.record(), at) == (game.record(), moment)
    assert follow(link_to(game))[1] == last and len(link_to(game)) < 4000


def test_a_game_with_secrets_opens_in_the_public_view(monkeypatch):
    monkeypatch.setenv("GAMECORE_LINK", link_to(played("sillage", 40), 30))
    replay = linked_game().replay
    assert (replay.timeline.viewer, replay.index) == ("public", 30)


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda link: link.replace("school.example", "elsewhere.example:8867/fr"),
        lambda link: f" {link}.\r\n",
        lambda link: f"<{link}>",
        lambda link: link.replace("#", "%23"),
        lambda link: f"{link[:70]}\r\n{link[70:140]}%0A{link[140:]}",
        lambda link: link.partition("#")[2],
    ],
)
def test_it_survives_a_mail(passed_on):
    assert follow(passed_on(SAMPLE))[0].record() == follow(SAMPLE)[0].record()


def test_a_link_that_is_cut_or_changed_is_refused_or_opens_the_same_game():
    start, whole = SAMPLE.index("#") + 3, links.read(SAMPLE)
    for place in range(start, len(SAMPLE) - 8):
        with pytest.raises(gamecore.BadFile, match="cut short"):
            follow(SAMPLE[:place])
        changed = SAMPLE[:place] + ("B" if SAMPLE[place] == "A" else "A") + SAMPLE[place + 1 :]
        try:
            assert links.read(changed) == whole
        except gamecore.BadFile as error:
            assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://school.example/open.html", "not a link to a game"),
        ("2.AAAA", "Upgrade gamecore"),
        ("1." + "A" * 31_000, "too large"),
        (by_hand(b" " * 10_000_000), "too large"),
        (by_hand(b"[" * 5000), "nested|deep"),
        (by_hand(b"{}"), "record"),
        (by_hand(b'{"record": {"format": 1, "game": "os:abort", "moves": []}}'), "Unknown game"),
        (by_hand(json.dumps(links.read(SAMPLE) | {"at": [9, 0]}).encode()), "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        follow(link)
