"""What the table shows: that it can be read, and that it points at what matters."""

import re
from itertools import combinations

import pytest

import gamecore
from gamecore.draw.routes import routes
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Label, bounds, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.lessons.examples import find_example
from gamecore.lessons.guide import find_guide
from gamecore.stellarium.game import STELLARIUM as RULES
from gamecore.stellarium.table.dialogs import magnify
from tests.legible import faults, faults_on_a_phone
from tests.stellarium.staging import NO_BOARD, beings, born, passed, stage

TABLE = table_of(RULES)
ENTITIES = list(stage().state.box.entities)


def focus_on(game, picked=(), **more):
    return Focus(game.player, game.legal_moves(), picked, bots=[None, "greedy"], **more)


def labels_of(scene):
    return [shape for shape in flatten(scene.shapes) if isinstance(shape, Label)]


def overlapping(scene):
    """Words that run into each other. Numbers may lie under a die, and anything under a dialog."""
    covers = [area.box for area in scene.areas if area.key in ("dialog", "menu")]
    words = {label for label in labels_of(scene) if len(label.text) > 2}
    boxes = [(w.text, bounds(w)) for w in words if not any(c.has(w.x, w.y) for c in covers)]
    return [(a, b) for (a, x), (b, y) in combinations(boxes, 2) if x.grown(-0.5).meets(y)]


def crowded(**under_way):
    me = {
        "planets": ["dew", "tempest", "rust"],
        "entities": [*beings("krill", "wisp*", "flea"), {"id": "ember", "planet": ""}],
        "hand": [f"t{n}" for n in range(30, 42)],
        "powers": [f"t{n}" for n in (13, 14, 15, 16, 17, 18, 19, 20, 25, 27, 28)],
        "loose": {"fire": 12, "water": 1, "metal": 2, "gas": 3},
        "tokens": [0, 0, 1, 1, 1, 2, 2, 2, 2],
    }
    rival = {
        "planets": ["forge", "lagoon", "dune", "zephyr"],
        "entities": beings("rivet", "spark*", "larva*", "puff*", "smog"),
        "powers": ["t21", "t22", "t23", "t24", "t26", "t29"],
        "tokens": [0, 1, 1, 1, 2, 2],
    }
    display = ["amoeba", "leech", "slag", "cog", "quartz", "spore"]
    return stage(me, rival, turn=31, display=display, **under_way)


def busy_tables():
    dice = {"water": 3, "fire": 2, "metal": 2, "gas": 3}
    rolled = crowded(test={"entity": "amoeba", "dice": dice})
    yield from [(crowded(), ()), (crowded(), ("tile", "t30")), (born("amoeba"), ())]
    yield from [(rolled, ()), (rolled, ("menu", "set gas"))]
    yield stage({"entities": beings("leech")}, {"powers": ["t21"]}, test={"entity": "leech"}), ()
    yield passed(stage(None, {"powers": ["t21"]}), "life polyp"), ()
    yield crowded(collision={"planet": "abyss"}), ()
    full = {
        "planets": ["inferno", "tempest", "tundra", "zephyr", "lagoon"],
        "tokens": [0, 1, 2] * 3,
    }
    full["entities"] = [*beings("larva*", "cog*", "spore*", "mite*", "amoeba", "spark")]
    full["entities"].append({"id": "ember", "evolved": True, "planet": ""})
    yield stage({"planets": ["dew", "anvil", "abyss", "rust"]}, full, phase="over"), ()
    for first in range(0, len(ENTITIES), 6):
        *mine, theirs = ENTITIES[first : first + 6]
        for star in ("", "*"):
            me = {"planets": ["dew", "haze", "rust", "fjord"]}
            me["entities"] = beings(*(name + star for name in mine))
            display = (ENTITIES * 2)[first + 6 : first + 12]
            yield stage(me, {"entities": beings(theirs + star)}, display=display), ()


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_card_can_be_read_on_a_crowded_table(lang, tall):
    for game, picked in busy_tables():
        scene = TABLE.scene(RULES.view(game.state, 0), focus_on(game, picked, tall=tall), lang)
        assert not (faults_on_a_phone if tall else faults)(scene)
        assert not overlapping(scene)


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_any_card_can_be_seen_large_and_stays_in_sight(lang, tall):
    games = [game for game, _ in busy_tables() if game.state.step == "action"]
    seen = set()
    for game in games:
        state, plain = game.state, TABLE.scene(game.state, Focus(tall=tall), lang)
        sides = [*(b.id for b in state.seat.entities), *state.display]
        planets = [*filter(None, state.planets), state.seat.planets[0]]
        for card in (*sides, *planets, state.seat.tiles[0]):
            if (name := state.name(card).say(lang)) not in seen:
                seen.add(name)
                large = Scene(plain.width, plain.height, lang)
                large.shapes, large.areas = [], plain.areas
                magnify(large, state, card)
                ground, labels = bounds(large.shapes[0]), labels_of(large)
                assert not faults(large) and not ground.meets(plain.area_named(card).box)
                assert all(ground.holds(bounds(label)) for label in labels), name
                assert max(label.size for label in labels) >= 17
    assert len(seen) > 48
    hovered = TABLE.scene(stage().state, Focus(hover="nimbus", tall=tall), "en")
    assert any("Cyclone" in label.text for label in labels_of(hovered))


def test_a_test_gets_a_third_of_the_table():
    scene = TABLE.scene(stage(test=MISSED).state, Focus())
    assert sum(box.w * box.h for box in scene.boxes(["stage"])) > scene.width * scene.height / 3


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_id_is_shown_and_meteorites_are_told_apart_in_a_list(lang):
    game = stage({"hand": ["t01", "t07", "t23", "t02"]}, {"hand": ["t08"]})
    labels = [TABLE.move_label(game.state, move).say(lang) for move in game.legal_moves()]
    assert len(set(labels)) == len(labels)
    assert {"en": "Recycle “1 metal”", "fr": "Recycler « 1 métal »"}[lang] in [
        " ".join(label.split()) for label in labels
    ]
    scene = TABLE.scene(game.state, focus_on(game), lang)
    said = [*labels, *(label.text for label in labels_of(scene)), *TABLE.describe(game.state)]
    said += [area.tip for area in scene.areas] + [event.text for event in game.play("recycle t01")]
    assert not [text for text in said if re.search(r"\bt\d\d\b", scene.say(text))]


def test_the_chance_of_an_entity_is_labelled_with_its_name():
    for name, card in stage().state.box.entities.items():
        for lang in ("en", "fr"):
            assert RULES.book.fact(f"chance {name}").say(lang).endswith(card.name.say(lang))


def test_every_event_touches_parts_that_the_board_has():
    game, greedy, seen = (
        gamecore.new("stellarium", seed=2),
        gamecore.bot("stellarium", "greedy"),
        {},
    )
    while not game.over:
        game.play(greedy.choose(game))
    for each in (game, *(born(name) for name in ENTITIES if name not in ("krill", "flea"))):
        seen |= {event.kind: event for event in each.events("all")}
    for event in seen.values():
        scene = TABLE.scene(event.state, Focus("all"))
        assert event.parts and all(scene.boxes([part]) for part in event.parts), event.kind


def test_the_example_of_the_gap_closes_in_on_the_dice():
    events = find_example("stellarium/the-gap").replay().events("all")
    short = next(event for event in events if event.kind == "gap-short")
    scene = TABLE.scene(short.state, Focus("all", lit=short.parts, close=True))
    assert sum(box.w * box.h for box in scene.boxes(["die"])) > scene.width * scene.height / 4


def test_the_phase_bar_and_the_board_count_the_same_turn():
    for event in passed(stage(turn=7), "life krill").replay(["inhabit dawn"]).events("all"):
        written = [getattr(s, "text", "") for s in TABLE.scene(event.state, Focus(), "en").shapes]
        assert f"Turn {RULES.clock(TABLE.shown(event.state, Focus()))[0]}" in written


@pytest.mark.parametrize("tall", [False, True])
def test_a_hint_can_be_drawn_for_every_move(tall):
    dice = {"water": 3, "metal": 4}
    for game in (stage(), crowded(test={"entity": "quartz", "dice": {**dice, "gas": 1}})):
        moves = game.legal_moves()
        assert set(routes(TABLE, game.state, focus_on(game, tall=tall), moves)) == set(moves)


MISSED = {"entity": "nimbus", "dice": {"water": 3, "gas": 3}}


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        (stage(), {"create", "breathe"}),
        (stage({"hand": ["t01"]}), {"breathe"}),
        (stage({"hand": ["t01"], "entities": beings("rivet")}), {"evolve"}),
        (stage({"hand": ["t01"], "entities": beings("rivet*")}), {"recycle", "pass"}),
        (stage(test=MISSED), {"spend"}),
        (stage({"board": NO_BOARD, "powers": ["t16"]}, test=MISSED), {"power"}),
        (stage({"board": NO_BOARD}, test=MISSED), set()),
    ],
)
def test_a_prompt_offers_only_the_moves_that_the_player_has(game, offered):
    prompt = TABLE.prompt(game.state, focus_on(game)).say("en")
    every = ("create", "breathe", "evolve", "recycle", "pass", "spend", "power")
    assert {word for word in every if word in prompt} == offered


def test_the_guided_game_shows_no_chance_or_gate_before_it_teaches_them():
    game, hidden = stage(), find_guide("stellarium").hidden
    scene = TABLE.scene(game.state, focus_on(game, hidden=hidden, lit=["system 0"]), "en")
    written = " ".join(getattr(shape, "text", "") for shape in scene.shapes)
    assert not any(word in written for word in ("%", "level", "↻"))
