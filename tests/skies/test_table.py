"""The board on the page: its two layouts, its parts, its prompts and the tutor's reasons."""

import random

import pytest

import gamecore
from gamecore.draw.shapes import Label, flatten
from gamecore.draw.table import Focus, Sequel, table_of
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


@pytest.mark.parametrize(
    ("game", "played", "better", "reason"),
    [
        (
            staged(purple="D13 D15", hand="g1 g6"),
            "place g6 D2",
            "place g1 D1",
            "2 ships reach the city in column D. After the other move, none does.",
        ),
        (staged(purple="D15", hand="g2", damage=6), "place g2 D2", "place g2 D1", "destroys"),
        (staged(hand="g3 g4"), "place g3 A2", "place g4 A2", "symbol on A3"),
        (in_rooms("A2:g4 B2:g4"), "use A2", "use B2", "1 energy, too little for the research"),
        (in_rooms("C3:g2"), "end", "dig", "gives up the dig"),
        (staged(hand="g6 w1"), "place w1 B1", "place g6 A4", "reroll all the others"),
        (staged(hand="g4 g6"), "place g4 B1", "place g4 B2", "makes the research room worth 4"),
    ],
)
def test_the_tutor_gives_the_difference_that_matters(game, played, better, reason):
    def sequel(move):
        twin = game.fork()
        return Sequel(game.rules.check(game.state, move), twin.play(move), twin.state)

    assert reason in str(TABLE.contrast(sequel(played), sequel(better), 0))


def test_the_keyboard_reaches_dig_before_the_end_of_the_phase():
    game = in_rooms("C3:g2")
    buttons = TABLE.buttons(game.state, Focus(0, game.legal_moves()))
    assert [button.move for button in buttons] == ["dig", "end"]
