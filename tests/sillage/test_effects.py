"""Each effect of the practice set, and each cause of refusal."""

import pytest

import gamecore
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.aiming import EFFECTS
from gamecore.sillage.rules.wording import effect_text
from tests.sillage.staging import after, counts, refused, staged

WAITING = "//cipher"  # a card in Player 3's hand keeps the round open


def test_the_practice_set_uses_every_effect():
    cards = SILLAGE.bundled_pack().playable.values()
    assert {card.effect for card in cards} - {None} == set(EFFECTS)
    assert len(EFFECTS) >= 12


@pytest.mark.parametrize(
    ("table", "planet", "expected"),
    [
        ("antenna:green orchard", "arcady", (0, 2, 3)),
        ("dynamo reactor orchard", "arcady", ((1 + 3) * 2, 2, 0)),
        ("dynamo:blue reactor", "arcady", (3 * 2, 1, 0)),
        ("drill", "karst", (2 * 2, 0, 0)),
        ("drill", "arcady", (2, 0, 0)),
        ("drill:green", "umbra", (0, 0, 1 * 2)),
        ("robots", "arcady", (2, 0, 0)),
        ("robots reactor foundry orchard", "arcady", (2 + 2 + 3 + 2, 2, 0)),
        ("dynamo robots drill", "karst", ((1 + (2 + 2) + 2 * 2) * 2, 0, 0)),
    ],
)
def test_multiply_native_and_team(table, planet, expected):
    game = staged(table + "/monolith", WAITING, planet=planet)
    assert (counts(game), counts(game, 1)) == (expected, (3, 0, 0))


@pytest.mark.parametrize(
    ("tables", "move", "expected"),
    [
        ("/reactor", "whirl-1 reactor blue", [{}, {"reactor": "blue1"}]),
        ("antenna", "lever antenna green3", [{"antenna": "green3", "lever": "red2"}, {}]),
        ("antenna", "lever", [{"antenna": "red2", "lever": "red2"}, {}]),
        ("/antenna", "gyro antenna blue1", [{"gyro": "red1"}, {"antenna": "blue1"}]),
        ("/reactor", "fusion", [{"fusion": "red4"}, {"reactor": "red3"}]),
        ("/reactor", "stampede-1 reactor", [{}, {}]),
        ("/reactor:blue", "nibble-1 reactor", [{}, {}]),
        ("/reactor", "heist reactor red3", [{"reactor": "red3"}, {}]),
        ("/antenna", "filch-1 antenna green3", [{"antenna": "green3"}, {}]),
        ("/reactor orchard:red spores", "rust player2", [{}, {"spores": "blue2"}]),
        ("/bunker foundry", "rust player2", [{}, {"bunker": "red2"}]),
        ("/barrier reactor", "rust player2", [{}, {"reactor": "red3"}]),
        ("/barrier orchard", "stampede-1 orchard", [{}, {"barrier": "red2"}]),
        ("/magnet", "stampede-1 magnet", [{}, {}]),
        ("/bunker", "stampede-1", [{}, {"bunker": "red2"}]),
        ("bunker", "lever bunker blue1", [{"bunker": "blue1", "lever": "red2"}, {}]),
        (
            "/bastion reactor",
            "virus reactor green1",
            [{"virus": "red2"}, {"bastion": "green1", "reactor": "green1"}],
        ),
    ],
)
def test_turn_remove_take_and_sweep(tables, move, expected):
    card = move.split()[0]
    position = after(staged(tables, card + WAITING), f"play {move}")
    assert position["tables"][:2] == expected
    assert (card in position["discards"]["poukrams"]) == (card not in expected[0])


@pytest.mark.parametrize(
    ("tables", "move", "rule"),
    [
        ("/bunker", "stampede-1 bunker", "armour"),
        ("/bunker", "virus bunker blue1", "armour"),
        ("/bunker", "rust player2", "armour"),
        ("/barrier:blue reactor", "heist reactor red3", "shield"),
        ("/bastion orchard", "whirl-1 orchard red1", "shield"),
        ("/magnet reactor", "whirl-1 reactor blue1", "anchor"),
        ("/magnet", "virus magnet blue2", "anchor"),
        *(("//vault", f"{c} player3", "seal") for c in ("spy", "pickpocket", "mimic", "panic-1")),
        ("foundry", "fusion", "compulsory"),
        ("/foundry", "stampede-1", "compulsory"),
        ("", "spy", "compulsory"),
        ("/foundry", "reactor foundry", "no-target"),
        ("/foundry", "spy foundry", "needs-player"),
        ("/foundry", "stampede-1 player2", "needs-action"),
        ("/foundry", "stampede-1 cipher", "not-on-table"),
        ("", "gyro gyro blue3", "not-on-table"),
        ("foundry", "stampede-1 foundry", "opponents-only"),
        ("/foundry", "lever foundry blue2", "own-only"),
        ("", "spy player1", "not-yourself"),
        ("", "spy player2", "empty-hand"),
        ("/foundry", "nibble-1 foundry", "too-big"),
        ("/reactor", "filch-1 reactor blue1", "too-big"),
        ("/orchard", "rust player2", "nothing-to-sweep"),
        ("/foundry", "stampede-1 foundry blue2", "no-side"),
        ("/foundry", "whirl-1 foundry", "new-side"),
        ("/foundry", "whirl-1 foundry blue9", "new-side"),
        ("/foundry", "whirl-1 foundry red2", "same-side"),
        ("/monolith", "whirl-1 monolith red3", "one-side"),
    ],
)
def test_each_refusal_names_its_rule(tables, move, rule):
    assert refused(staged(tables, move.split()[0] + WAITING), f"play {move}") == rule


def test_a_turned_or_taken_card_does_not_fire_again():
    game = staged("/shuttle", "heist" + WAITING)
    assert after(game, "play heist shuttle blue2")["hands"] == [[], [], ["cipher"]]
    assert game.player == 2


def test_protection_ends_with_its_card():
    game = staged("/barrier reactor", "stampede-1 stampede-2 spy")
    assert after(game, "play stampede-1 barrier", "play stampede-2 reactor")["tables"][1] == {}


def test_look_shows_a_hand_to_one_player():
    game = staged("", "spy/rust reactor/market")
    game.play("play spy player2")
    assert game.position(0)["hands"] == [[], ["reactor", "rust"], ["?action"]]
    assert game.position(2)["hands"] == [[], ["?action", "?poukram"], ["market"]]


def test_steal_draws_from_the_whole_hand():
    game = staged("", "grapple/rust reactor")
    game.play("play grapple player2")
    assert game.legal_moves() == ["draw reactor", "draw rust"]
    assert after(game, "draw rust")["hands"] == [["rust"], ["reactor"], []]
    assert game.player == 1


def test_swap_exchanges_what_is_left():
    position = after(staged("", "mimic spy/rust reactor"), "play mimic player2")
    assert position["hands"] == [["reactor", "rust"], ["spy"], []]


def test_the_victim_chooses_a_forced_discard_and_keeps_their_turn():
    game = staged("", "panic-1/market/rust reactor")
    game.play("play panic-1 player3")
    assert (game.player, refused(game, "play reactor")) == (2, "effect-first")
    assert after(game, "discard rust")["hands"] == [[], ["market"], ["reactor"]]
    assert game.player == 1


def test_a_drawn_action_keeps_the_round_going():
    game = staged("", "shuttle")
    assert after(game, "play shuttle", "draw reactor")["hands"][0] == ["reactor"]
    assert after(game, "play reactor")["won"][0] == {"hottards": 1}


def test_effects_are_data():
    data = SILLAGE.bundled_pack().data()
    data["poukrams"] += [
        {"id": "raid", "name": "Raid", "effect": "steal", "amount": 2},
        {"id": "zap", "name": "Zap", "effect": "remove", "colour": "blue", "may": True},
    ]
    game = staged("/reactor orchard", "raid zap/spy market rust", setup={"pack": data})
    assert refused(game, "play zap reactor") == "wrong-colour"
    assert {"play zap", "play zap orchard"} < set(game.legal_moves())
    assert after(game, "play raid player2", "draw spy", "draw rust")["hands"][1] == ["market"]
    text = effect_text(game.pack.playable["zap"])
    assert text.say("en") == "You may remove an opponent's blue Action."
    assert text.say("fr") == "Vous pouvez retirer une Action bleue adverse."


@pytest.mark.parametrize(
    "text",
    [
        *("", "pass", "play", "play nothing", "keep reactor", "discard reactor now", "ask 4"),
        *("ask four two", "ask ² 4", "extra alien", "play spy player4", "play spy player2 red1"),
        "play whirl-1 reactor pink",
    ],
)
def test_text_that_is_no_move(text):
    with pytest.raises(gamecore.NotAMove):
        staged("", "spy").play(text)
