"""The chance on the table, against a search of every way to play the test by the real rules."""

import re
from fractions import Fraction
from functools import cache

import pytest

from gamecore.draw.table import Focus, table_of
from gamecore.engine.rules import CHANCE
from gamecore.stellarium.game import STELLARIUM as RULES
from tests.stellarium.staging import NO_BOARD, beings, fact, stage


@cache
def best_play(state):
    if state.phase not in ("prepare", "adjust"):
        return Fraction(state.step != "compensate")
    moves = [move for move in RULES.legal_moves(state) if move.verb != "recycle"]
    after = [RULES.apply(state, move)._replace(luck=(0,) * 4) for move in moves]
    if RULES.actor(state) == CHANCE:
        return sum(map(best_play, after)) / len(after)
    best = Fraction(0)
    for each in after:
        if (best := max(best, best_play(each))) == 1:
            break
    return best


@pytest.mark.parametrize(
    ("action", "me", "rival", "element_die"),
    [
        ("life nimbus", {"board": {**NO_BOARD, "gas": 1}}, {}, 4),
        ("life wisp", {"loose": {"water": 1}, "powers": ["t16"]}, {}, 4),
        ("life nugget", {"entities": beings("flea"), "loose": {"metal": 1, "water": 1}}, {}, 6),
        ("life nimbus", {"entities": beings("wisp", "krill"), "powers": ["t27", "t16"]}, {}, 4),
        ("life polyp", {"powers": ["t25", "t15"]}, {"entities": beings("spore")}, 4),
        ("life nugget", {"entities": beings("mirage", "wisp*")}, {}, 4),
        ("life nugget", {"powers": ["t19"]}, {}, 4),
        ("life polyp", {"powers": ["t19"]}, {"entities": beings("smog*")}, 4),
        ("life spark", {"entities": beings("newt")}, {"entities": beings("imp*")}, 6),
        ("evolve rivet", {"entities": [{"id": "rivet", "curse": "t14"}], "powers": ["t27"]}, {}, 4),
    ],
)
def test_the_chance_shown_is_that_of_the_best_play(action, me, rival, element_die):
    me = {"planets": ["dew", "haze"], "board": NO_BOARD, **me}
    game, entity = stage(me, rival, element_die=element_die), action.split()[1]
    scene = table_of(RULES).scene(game.state, Focus(0, game.legal_moves()))
    before = fact(game, f"chance {entity}")
    game.play(action)
    assert 0 < best_play(game.state) < 1
    assert before == fact(game, f"chance {entity}") == best_play(game.state)
    assert f"exactly {before} " in str(scene.area_named(entity).tip)
    game.play("ready")
    while game.player is None:
        game.play(game.legal_moves()[2])
        assert fact(game, f"chance {entity}") == best_play(game.state)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("under_way", [{}, {"test": {"entity": "nimbus"}}])
def test_the_board_says_when_a_forced_reroll_is_left_out(lang, under_way):
    def says_so(rival):
        game = stage(None, rival, **under_way)
        scene = table_of(RULES).scene(game.state, Focus(0, game.legal_moves()), lang)
        written = " ".join(getattr(shape, "text", "") for shape in scene.shapes)
        tip = scene.area_named("chance" if under_way else "nimbus").tip.say(lang)
        return [
            bool(re.search("forced|can force|imposée|imposer", text)) for text in (written, tip)
        ]

    assert says_so({"powers": ["t21"]}) == [True, True]
    assert says_so({"powers": ["t25"]}) == [False, False]


def test_a_board_that_is_only_looked_at_gives_no_chance_away():
    scene = table_of(RULES).scene(stage().state, Focus(0))
    assert not any("Chance" in str(area.tip) for area in scene.areas)
