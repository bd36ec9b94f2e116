"""A test for each power of the rulebook: `test_tile_<power>` or `test_entity_<power>`."""

from pathlib import Path

import gamecore
from gamecore.stellarium.rules.entity_powers import ENTITY_POWERS
from gamecore.stellarium.rules.recycling import REMNANTS
from gamecore.stellarium.rules.tile_powers import TILE_POWERS
from tests.stellarium.staging import beings, born, fact, passed, play, refused, seat, stage

SHORT = {"entity": "nimbus", "dice": {"water": 4, "gas": 3}}


def need(game):
    return game.position()["test"]["need"]


def test_every_power_is_in_the_pack_the_manual_and_this_file():
    pack = stage().pack
    sides = {power for row in pack.entities for power in (row.power, row.evolved_power)}
    assert (len(TILE_POWERS), len(ENTITY_POWERS)) == (10, 25)
    assert {tile.power for tile in pack.tiles} == set(TILE_POWERS) and sides == set(ENTITY_POWERS)
    assert {icon for tile in pack.tiles for icon in tile.remnant.split()} == set(REMNANTS)
    manual = (Path(__file__).parents[2] / "docs" / "stellarium.md").read_text("utf-8")
    for kind, powers in (("tile", TILE_POWERS), ("entity", ENTITY_POWERS)):
        for power in powers:
            assert f"test_{kind}_{power.replace('-', '_')}" in globals()
            assert gamecore.rule(f"stellarium.{kind}-{power}").origin == "book"
            assert f"| `{power}` |" in manual


def test_a_power_must_be_held():
    assert refused(stage(None, {"powers": ["t13"]}), "use draw") == "tile-powers"
    assert refused(stage(test=SHORT), "reroll gas") == "entity-powers"


def test_tile_points():
    game = stage({"powers": ["t18", "t20"], "hand": ["t36"]})
    assert (fact(game, "score"), refused(game, "use points")) == (4, "tile-points")


def test_tile_lower():
    game = stage({"powers": ["t25"]}, test=SHORT)
    assert refused(game, "use lower fire") == "not-asked"
    assert need(play(game, "use lower gas")) == {"gas": 1}
    assert (seat(game)["powers"], game.position()["discards"]) == ([], ["t25"])
    assert play(game, "settle").legal_moves() == ["inhabit dawn"]


def test_tile_retype():
    game = play(stage({"powers": ["t15", "t48"]}), "life polyp")
    assert refused(game, "use retype gas water") == "yardstick"
    assert refused(game, "use retype gas gas") == "same-element"
    assert need(play(game, "use retype gas fire")) == {"fire": 2, "metal": 3}
    assert need(play(game, "use retype metal fire")) == {"fire": 3}


def test_tile_draw():
    game = play(stage({"powers": ["t13"]}), "use draw, draw t30, draw t31")
    assert (fact(game, "hand"), game.player) == (8, 0)


def test_tile_fragments():
    game = play(stage({"powers": ["t19"]}, test=SHORT), "use fragments, take gas, take water")
    assert (fact(game, "loose gas"), fact(game, "loose water"), game.player) == (1, 1, 0)


def test_tile_d8():
    game = play(stage({"powers": ["t27", "t30"]}), "life nimbus")
    assert refused(play(game.fork(), "ready"), "roll water 8") == "faces"
    assert refused(play(game, "use d8"), "use d8") == "six-sided"
    assert fact(play(game, "ready, roll water 8, roll gas 1"), "gap gas") == 7


def test_tile_reroll():
    game = play(stage({"powers": ["t16"]}, test=SHORT), "use reroll water, roll water 6")
    assert (fact(game, "gap gas"), seat(game)["powers"]) == (3, [])


def test_tile_force():
    failing = play(stage(None, {"powers": ["t21"]}, test=SHORT), "settle")
    assert failing.legal_moves() == ["take gas"]
    game = passed(stage(None, {"powers": ["t21"]}), "life nimbus")
    assert (game.player, game.legal_moves()) == (1, ["allow", "use force gas"])
    assert refused(game, "use force water") == "tile-force"
    assert seat(play(game.fork(), "allow, inhabit dawn"), 1)["powers"] == ["t21"]
    play(game, "use force gas, roll gas 4")
    assert (game.player, fact(game, "gap gas"), seat(game, 1)["powers"]) == (0, 2, [])
    assert play(game, "spend gas -1 board, settle").legal_moves() == ["inhabit dawn"]


def test_tile_discount():
    game = play(stage({"powers": ["t17"], "hand": ["t01"]}), "create cinder")
    assert refused(game, "use discount gas") == "not-missing"
    assert refused(game, "use discount fire") == "dead-end"
    assert fact(play(game, "add t01, use discount metal"), "planets") == 2


def test_tile_curse():
    rival = {"planets": ["dew"], "entities": beings("rivet", "spark*"), "powers": ["t27"]}
    game = stage({"powers": ["t14", "t22"]}, rival)
    assert refused(game, "use curse spark") == "curse-target"
    assert refused(play(game, "use curse rivet"), "use curse rivet") == "one-curse"
    play(game, "create cinder, add t01, add t02, reveal flint, evolve rivet")
    assert refused(game, "use d8") == "six-sided"
    assert refused(play(game, "ready"), "roll water 5") == "faces"
    assert "t14" in play(game, "roll water 2, roll metal 2, settle").position()["discards"]


def test_entity_fragments():
    assert fact(born("spark"), "loose fire") == 2


def test_entity_steal():
    game = born("imp")
    assert refused(game, "steal t30") == "steal-ruling"
    play(game, "steal t07")
    assert "t07" in seat(game)["hand"] and fact(game, "hand", 1) == 5


def test_entity_flip():
    assert fact(born("larva"), "levels") == 2


def test_entity_store():
    game = play(born("clam"), "draw t23")
    assert seat(game)["entities"][0]["tile"] == "t23"
    me = {"hand": ["t02"], "entities": [{"id": "clam", "tile": "t23"}]}
    game = play(stage(me), "create cinder, add t23, add t02, reveal flint, draw t30")
    assert (seat(game)["entities"][0]["tile"], seat(game)["hand"]) == ("t30", [])
    game = play(stage(me), "recycle t23, draw t30, draw t31, draw t32, keep t31, draw t33")
    assert seat(game)["entities"][0]["tile"] == "t33"
    assert seat(passed(stage(me), "evolve clam"))["hand"] == ["t02", "t23"]


def test_entity_reroll():
    game = stage({"planets": ["dew"], "entities": beings("wisp")}, test=SHORT)
    assert refused(game, "reroll water") == "entity-powers"
    assert fact(play(game, "reroll gas, roll gas 2"), "gap gas") == 2
    assert refused(game, "reroll gas") == "once-a-turn"
    assert play(game, "settle, take gas").position()["used"] == []


def test_entity_waive():
    two_short = stage({"hand": ["t13"], "entities": beings("slag")})
    assert refused(two_short, "create cinder") == "collision-short"
    game = play(stage({"hand": ["t05"], "entities": beings("slag")}), "create cinder, waive fire")
    assert refused(game, "waive fire") == "once-a-turn"
    assert fact(play(game, "add t05"), "planets") == 2


def test_entity_points():
    scores = [fact(stage({"entities": beings(name)}), "score") for name in ("nugget", "nugget*")]
    assert scores == [2 + 2, 2 + 7]


def test_entity_leap():
    game = stage({"planets": ["dew"], "entities": beings("flea")}, test=SHORT)
    assert fact(play(game, "spend gas -2 board, spend water +1 board"), "gap gas") == 4


def test_entity_token():
    assert seat(play(born("ember"), "token 2"))["tokens"] == [1, 2]


def test_entity_steady():
    game = born("smog", None, {"planets": ["dew"], "entities": beings("quartz*", "spark*")})
    assert refused(game, "regress quartz") == "entity-steady"


def test_entity_draw():
    game = play(born("nimbus"), "draw t30, draw t31")
    assert (fact(game, "hand"), game.player) == (8, 1)


def test_entity_replace():
    game = play(born("amoeba"), "replace spark")
    assert seat(game)["entities"] == [{"id": "spark", "evolved": False, "planet": "dawn"}]
    assert (game.position()["gone"], fact(game, "loose fire")) == (["amoeba"], 2)
    assert play(born("amoeba"), "replace krill, reveal imp").position()["display"] == [
        "flea",
        "imp",
    ]
    assert refused(born("amoeba"), "replace amoeba") == "entity-replace"
    assert seat(play(born("amoeba"), "done"))["entities"][0]["id"] == "amoeba"


def test_entity_swap():
    game = play(stage({"hand": ["t41"], "entities": beings("quartz")}), "create cinder")
    assert game.legal_moves() == ["swap metal gas"]
    assert fact(play(game, "swap metal gas, add t41"), "planets") == 2


def test_entity_kin():
    for others, points in enumerate([0, 1, 3, 6, 6]):
        names = ["spark*", "krill", *["wisp", "newt", "imp", "slag"][:others]]
        homeless = [{**being, "planet": ""} for being in beings(*names)]
        assert fact(stage({"entities": homeless}), "score") == points


def test_entity_regress():
    game = born("smog", None, {"planets": ["dew"], "entities": beings("spark*", "rivet")})
    assert refused(game, "regress rivet") == "regressing"
    play(game, "regress spark")
    assert (fact(game, "levels", 1), fact(game, "loose fire", 1)) == (2, 0)


def test_entity_destroy():
    game = born("mite", {"loose": {"gas": 1, "fire": 1}}, {"loose": {"gas": 3}})
    assert [fact(game, "loose gas", player) for player in (0, 1)] == [0, 0]
    assert (fact(game, "loose fire"), fact(game, "board gas")) == (1, 1)
    assert fact(play(game, "recycle t07, draw t30"), "loose gas", 1) == 1
    permanent = play(stage(None, {"entities": beings("smog*")}), "recycle t05, draw t30")
    assert fact(permanent, "loose water") == 0


def test_entity_reroll_water():
    me = {"planets": ["dew"], "entities": beings("krill")}
    assert refused(stage(me, test={**SHORT, "water_die": 8}), "reroll water") == "six-sided"
    game = play(stage(me, test=SHORT), "reroll water, roll water 1")
    assert (fact(game, "gap gas"), refused(game, "reroll water")) == (2, "once-a-turn")


def test_entity_retype():
    game = stage({"planets": ["dew"], "entities": beings("mirage")})
    assert need(play(game, "life nimbus, retype gas metal")) == {"metal": 3}
    assert refused(game, "retype metal fire") == "once-a-turn"


def test_entity_raise():
    assert need(play(stage(None, {"entities": beings("spore")}), "life polyp")) == {
        "metal": 4,
        "gas": 2,
    }
    mine = stage({"planets": ["dew"], "entities": beings("spore")})
    assert need(play(mine, "life polyp")) == {"metal": 3, "gas": 2}


def test_entity_burden():
    game = stage({"planets": ["dew", "haze"], "entities": beings("leech", "spark")})
    assert (fact(game, "levels"), refused(game, "create cinder")) == (1, "level-gate")


def test_entity_lower():
    me = {"planets": ["dew", "haze"], "entities": beings("newt", "spore*"), "powers": ["t15"]}
    game = play(stage(me), "life wisp")
    assert need(game) == {"fire": 1}
    assert need(play(game, "use retype fire metal")) == {"metal": 2}


def test_entity_set():
    game = stage({"planets": ["dew"], "entities": beings("wisp*")}, test=SHORT)
    assert refused(game, "set gas 5") == "faces"
    assert fact(play(game, "set gas 1"), "gap gas") == 3
    assert refused(game, "set gas 2") == "once-a-turn"


def test_entity_evolve():
    me = {"planets": ["dew"], "entities": [{"id": "nugget", "planet": "dew"}]}
    game = play(born("magnet", me), "evolve nugget")
    assert (fact(game, "levels"), game.player) == (3, 1)


def test_entity_exchange():
    game = born("puff", {"tokens": [0, 0]})
    assert refused(game, "return 2") == "own-token"
    play(game, "return 0, return 0, done, token 2, token 1")
    assert (seat(game)["tokens"], game.player, len(game.state.reserve)) == ([1, 1, 2], 1, 33)
    last = born("puff", {"tokens": [0, 0]}, {"tokens": [0] * 8 + [1] * 15 + [2] * 9})
    assert refused(play(last, "return 0"), "return 0") == "entity-exchange"
    assert play(last, "done").legal_moves() == ["token 2"]


def test_entity_vacate():
    me = {"planets": ["forge", "dew"], "entities": beings("ember", "rivet")}
    game = passed(stage(me), "evolve ember")
    assert (fact(game, "score"), refused(game, "vacate dew")) == (2 + 6 + 1, "entity-vacate")
    play(game, "vacate forge")
    assert [fact(game, name) for name in ("score", "entities", "inhabited")] == [2 + 3 + 1, 2, 1]
