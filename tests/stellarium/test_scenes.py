"""What the table shows: that it can be read, and that it points at what matters."""

import pytest

import gamecore
from gamecore.draw.routes import routes
from gamecore.draw.table import Focus, table_of
from gamecore.lessons.examples import find_example
from gamecore.lessons.guide import find_guide
from gamecore.stellarium.game import STELLARIUM as RULES
from tests.legible import faults
from tests.stellarium.staging import NO_BOARD, beings, born, passed, stage

TABLE = table_of(RULES)
ENTITIES = list(stage().state.box.entities)


def focus_on(game, picked=(), **more):
    return Focus(game.player, game.legal_moves(), picked, bots=[None, "greedy"], **more)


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
        assert (scene.width, scene.height) == ((450, 880) if tall else (900, 440))
        assert not faults(scene)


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
