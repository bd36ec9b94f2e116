"""Boards show few controls, nothing meant for a programmer, and nothing of the last learner."""

import re

import ipywidgets as w
import pytest

import gamecore
from gamecore.lessons.examples import bundled
from gamecore.store import store
from gamecore.widgets.frame.language_switch import lesson_at
from tests.widgets.sight import in_sight, words_of

GAMES = ["skies", "stellarium", "sillage"]
FOR_A_PROGRAMMER = re.compile(
    r"\b(?:skies|stellarium|sillage)\.[a-z-]+"  # a rule's id
    r"|\b[a-z]+_[a-z_]+\b|\w=\w"  # an option
    r"|\b(?:place [gw]\d|play [a-z]+-\d|(?:create|add|cycle) (?:cinder|t\d+|polyp))"  # notation
)


def buttons(panel):
    shown = in_sight(panel.widget)
    return [each.description for each in shown if isinstance(each, w.Button) and not each.disabled]


def test_a_board_opens_with_little_and_more_holds_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))  # no earlier test's game to resume
    player = gamecore.play(gamecore.new("skies", seed=1))
    assert buttons(player) == ["Hint", "More"]
    player.tabs.button.click()
    assert {"Play", "Legend", "New game", "Replay", "Less"} < set(buttons(player))
    player.tabs.buttons["legend"].click()
    player.tabs.button.click()
    assert buttons(player) == ["Hint", "More"]
    player.real_dice.switch.value = True
    assert player.moves.move_box in in_sight(player.widget), "a real roll has to be typed"


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("name", GAMES)
def test_no_page_of_a_board_is_for_a_programmer(name, lang):
    game, bot = gamecore.new(name, seed=4, lang=lang), gamecore.bot(name, "random")
    player = gamecore.play(game, open_hands=True)
    for _ in range(4):
        player.act(player.play, bot.choose(game))
    for button in player.tabs.buttons.values():
        button.click()
        assert not FOR_A_PROGRAMMER.findall(words_of(player))


@pytest.mark.parametrize("name", GAMES)
def test_next_shows_every_event_and_refusal_of_every_example_in_words(name):
    for title in bundled("examples", name):
        example = gamecore.example(title)
        for number, (plan, game) in enumerate(
            zip(example.example.plans, example.games, strict=True)
        ):
            assert (example.plan.value, example.replay.index) == (number, 0), title
            if number == 0 or plan.refused:
                assert "Next ›" in buttons(example), title
            example.act(example.replay.go, len(game.events("all")))
            if plan.refused:
                assert "✗" not in words_of(example)
                example.replay.next_button.click()
                assert "✗" in words_of(example) and plan.refused not in words_of(example)
            assert not FOR_A_PROGRAMMER.findall(words_of(example))
            example.replay.next_button.click()
        assert example.replay.next_button.disabled
        example.close()


def test_a_slider_is_never_told_of_a_range_that_leaves_out_its_value():
    """A browser would send back the nearest end, as if the learner had moved there."""
    example, fits = gamecore.example("skies/digging"), []
    slider = example.replay.slider
    example.plan.value = 1
    example.replay.last_button.click()
    slider.observe(lambda _: fits.append(example.replay.index), "value")
    slider.observe(lambda _: fits.append(slider.value), "max")
    example.replay.next_button.click()
    assert fits == [0, 0]


@pytest.mark.parametrize(("name", "bots"), [("skies", 0), ("stellarium", 1), ("sillage", 2)])
def test_a_bots_name_seats_one_person_against_it(name, bots):
    player = gamecore.play(name, bots="greedy")
    assert [bot and bot.name for bot in player.seats.bots] == [None, *["greedy"] * bots]
    assert "Hand the screen" not in words_of(player)


def test_a_refusal_and_a_board_lead_to_the_rules():
    player = gamecore.play(gamecore.new("skies", seed=1))
    player.act(player.play, "place g3 A6")
    assert 'data-rule="skies.dig-distance" href=' in player.notice.value
    player.page.receive({"kind": "rule", "rule": "skies.dig-distance"})
    assert buttons(player) == ["← Back"]
    player._back.click()
    assert "Rules" in words_of(player)


def test_a_lesson_finds_its_twin(tmp_path):
    for name in ("skies/a b.ipynb", "fr/skies/a b.ipynb", "skies/mine.ipynb"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert lesson_at(tmp_path / "skies/a b.ipynb") == ("en", "../fr/skies/a%20b.ipynb")
    assert lesson_at(tmp_path / "fr/skies/a b.ipynb") == ("fr", "../../skies/a%20b.ipynb")
    assert lesson_at(tmp_path / "skies/mine.ipynb") is None


def test_the_next_learner_gets_nothing_of_the_last(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    game = gamecore.new("skies", seed=1)
    opening, first = game.moves, store().learner
    player, guided = gamecore.play(game), gamecore.tutorial("skies")
    example = gamecore.example("skies/digging")
    for _ in range(2):
        player.act(player.play, player.game.legal_moves()[0])
    player.moves.undo_button.click()
    player.replay_button.click()
    guided.act(guided.play, guided.game.model_move())
    guided.card.next_button.click()
    example.replay.next_button.click()
    example.replay.take_over_button.click()

    store().hand_over()
    assert player.game.moves == opening and buttons(player) == ["Hint", "More"]
    assert (guided.game.index, guided.game.played_a_part) == (0, False)
    assert (example.replay.index, example.replay.side_game.board) == (0, None)

    store().hand_over(first)
    assert guided.game.index == 1 and "Resume it" in buttons(player)


def test_a_hint_does_not_outlast_its_learner(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    player = gamecore.play(gamecore.new("skies", position={"hand": ["g5"], "phase": "dice"}))
    player.hints.button.click()
    player.wait()
    assert player.hints.shown
    store().hand_over()
    assert not player.hints.shown


@pytest.mark.parametrize(("name", "card"), [("sillage", "Ondine"), ("stellarium", "Braise")])
def test_a_real_card_is_typed_by_its_name(name, card):
    game = gamecore.new(name, chance="manual", lang="fr")
    player = gamecore.play(game, open_hands=True)
    while player.moves.move_box.placeholder:  # tiles come first, by their numbers
        player.real_dice.button.click()
    assert "Tapez son nom" in words_of(player)
    before = len(game.moves)
    player.act(player.moves.play_typed, card)
    assert len(game.moves) == before + 1, player.notice.value


def test_the_new_game_form_says_when_sillages_seats_are_unequal():
    player = gamecore.play("sillage")
    player.tabs.buttons["new"].click()
    assert "the third holds Nävis only once" in words_of(player)
    player.new_game.options[1].value = 6
    assert "Nävis only once" not in words_of(player)
