"""The board on the page: its two layouts, its parts and its prompts."""

import random

import pytest

import gamecore
from gamecore.draw.shapes import Label, flatten
from gamecore.draw.table import Focus, table_of
from tests.legible import faults, faults_on_a_phone
from tests.skies.staging import in_rooms, staged

TABLE = table_of(staged().rules)


def played_out(seed, **setup):
    game, rng = gamecore.new("skies", seed=seed, **setup), random.Random(seed)
    while not game.over:
        game.play(rng.choice([move for move in game.legal_moves() if move.verb != "skip"]))
    return game


def labels(scene):
    return [shape.text for shape in flatten(scene.shapes) if isinstance(shape, Label)]


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("city", ["roswell", "new-york", "washington"])
def test_every_text_is_legible(city, lang, tall):
    game = played_out(1, city=city, damaged=True, threat=2)
    for step in [*game.steps[::20], game.steps[-1]]:
        focus = Focus(0, game.rules.legal_moves(step.state), tall=tall)
        assert not (faults_on_a_phone if tall else faults)(TABLE.scene(step.state, focus, lang))


def test_upright_the_base_lies_under_the_sky_column_for_column():
    scene = TABLE.scene(staged().state, Focus(tall=True))
    for column in "ABCDE":
        sky, base = scene.area_named(f"sky {column}16"), scene.area_named(f"base {column}1")
        assert (sky.x, sky.w) == (base.x, base.w) and sky.y < base.y


def test_every_event_names_parts_that_are_on_the_board():
    games = [played_out(2, city=city, threat=4) for city in ("new-york", "washington")]
    games += [gamecore.example(name).game for name in gamecore.examples("skies")]
    for event in {e.kind: e for game in games for e in game.events()}.values():
        scene = TABLE.scene(event.state, Focus(events=[event]))
        assert event.parts and all(scene.boxes([part]) for part in event.parts), event.kind


def test_the_board_and_the_phase_bar_show_the_same_round():
    game = gamecore.example("skies/whole-round").game
    for event in game.events()[-4:]:
        number, _ = game.rules.clock(event.state)
        assert f"Round {number} · Threat 0" in labels(TABLE.scene(event.state, Focus(), "en"))


@pytest.mark.parametrize(
    ("game", "picked", "offered", "not_offered"),
    [
        (in_rooms("C3:g2"), (), "C3 to dig", "lit room"),
        (in_rooms("B2:g2"), (), "lit room if", "dig"),
        (in_rooms("B2:g2 C3:g2", energy=0), (), "No room can act", "Click"),
        (staged(hand="g2 g6", city="washington", damaged=True), ("g2", "0"), "to 6", "dig"),
        (staged(hand="g2 g6", city="washington", damaged=True), ("g6", "1"), "grey 6", "to 6"),
        (staged(workers="A1:w1 B1:g1"), (), "Roll 3 dice", "2 4 6 1"),
    ],
)
def test_a_prompt_offers_only_the_moves_at_hand(game, picked, offered, not_offered):
    prompt = str(TABLE.prompt(game.state, Focus(0, game.legal_moves(), picked)))
    assert offered in prompt and not_offered not in prompt


def test_the_keyboard_reaches_dig_before_the_end_of_the_phase():
    game = in_rooms("C3:g2")
    buttons = TABLE.buttons(game.state, Focus(0, game.legal_moves()))
    assert [button.move for button in buttons] == ["dig", "end"]
