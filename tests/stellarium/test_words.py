"""What the game says: where a rule comes from, what a hint tells, and its French."""

import html
from fractions import Fraction

import pytest

import gamecore
from gamecore.coach.sequels import effect_of
from gamecore.export.rulebook import rulebook_page
from gamecore.lessons.questions import Question, find_prediction, kinds_of
from gamecore.stellarium import card_worth
from gamecore.stellarium.game import STELLARIUM as RULES
from tests.stellarium.staging import beings, play, refused, stage

NEAR_MISS = {"entity": "nimbus", "dice": {"water": 6, "gas": 4}}
CURSED = {"entities": [{"id": "rivet", "curse": "t14"}]}


def view_of(game):
    views = []
    gamecore.bot("stellarium", lambda view, moves: views.append(view) or moves[0]).choose(game)
    return views[0]


@pytest.mark.parametrize(
    ("game", "move", "origin"),
    [
        (stage(), "create anvil", "book"),
        (stage({"planets": ["dew", "haze"]}), "create cinder", "book"),
        (stage({"hand": ["t41", "t02"]}), "create cinder", "ruling"),
        (stage({"entities": beings("spark")}), "life nimbus", "ruling"),
        (stage({"powers": ["t22"]}, CURSED), "use curse rivet", "ruling"),
        (stage({"powers": ["t22"]}, {"entities": beings("rivet*")}), "use curse rivet", "ruling"),
        (stage({"powers": ["t22"]}), "use curse rivet", "book"),
        (stage(test=NEAR_MISS), "spend gas +1 board", "ruling"),
        (
            play(
                stage({"planets": ["dew"], "entities": beings("wisp*")}, test=NEAR_MISS),
                "set gas 2",
            ),
            "set gas 1",
            "ruling",
        ),
    ],
)
def test_a_refusal_cites_the_rulebook_only_for_what_it_says(game, move, origin):
    assert gamecore.rule(f"stellarium.{refused(game, move)}").origin == origin


def test_the_rulebook_states_every_ruling():
    page = html.unescape(rulebook_page("stellarium"))
    rulings = [rule for rule in RULES.book.rules.values() if rule.origin == "ruling"]
    assert {rule.id for rule in rulings if rule.text.say("en") not in page} <= {
        "stellarium.game-over"
    }


def test_a_cycled_entity_can_come_straight_back_by_a_ruling():
    box = stage().state.box
    gone = [name for name in box.entities if name not in ("krill", "wisp")]
    game = play(stage(display=["krill", "wisp"], gone=gone), "cycle krill board")
    assert game.legal_moves() == ["reveal krill"]
    assert gamecore.rule("stellarium.cycle-back").origin == "ruling"


def test_a_refusal_promises_no_moment_that_will_never_come():
    assert refused(stage(), "use d8") == "tile-powers"
    assert refused(stage(), "reroll gas") == "entity-powers"
    assert (
        refused(stage({"powers": ["t18"]}, collision={"planet": "dew"}), "use points")
        == "tile-points"
    )
    game = stage({"powers": ["t27"]})
    assert refused(game, "use d8") == "not-now"
    assert "use d8" in play(game, "life nimbus").legal_moves()


def test_a_hint_on_the_last_move_states_no_score_made_of_guessed_tokens():
    ended = {"planets": ["cinder", "dew", "flint", "haze", "geyser"], "tokens": [0, 2, 2]}
    game = stage(ended, {"entities": beings("nugget")}, turn=20)
    play(game, "evolve nugget, ready, roll water 6, roll metal 1")
    assert "scores" not in effect_of(view_of(game), game.legal_moves()[0]).say("en")
    assert any(event.kind == "score" for event in game.play("settle"))


def test_moves_can_be_typed_in_french_and_are_recorded_in_the_one_notation():
    game = stage({"hand": ["t03", "t06"]}, planets=["haze"])
    play(game, "créer brume, percuter t03, Percuter T06, révéler rosée, insuffler étincelle")
    play(game, "lancer, lancer eau 6, 4, dépenser feu -1 plateau, valider, implanter crépuscule")
    assert game.moves == [
        *("create haze", "add t03", "add t06", "reveal dew", "life spark", "ready", "roll water 6"),
        *("roll fire 4", "spend fire -1 board", "settle", "inhabit dusk"),
    ]


def test_every_word_of_a_move_has_a_french_one():
    words = {word for name in RULES.verbs for word in name.split()}
    assert words - set(RULES.book.notation.values()) == {"points", "fragments", "d8"}


def test_a_finished_collision_lacks_no_nothing_in_french():
    added = play(stage(), "create cinder, add t01").play("add t02")[0]
    assert added.text.say("fr").endswith("Il ne manque plus rien.")


def test_practice_covers_ten_rules_or_more():
    assert len({kind.rule for kind in kinds_of(RULES).values()}) >= 10


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("a-gap-of-three", Fraction(7, 24)),
        ("one-water-die", "more"),
        ("with-a-fragment", Fraction(11, 24)),
        ("cursed", Fraction(6, 16)),  # 1-3, 1-4 and 2-4, either way round
        ("two-wide-gaps", Fraction(1 * 1 + 2 * 2, 96)),  # water 5 with 1s, water 6 with 1s or 2s
        ("one-reroll", Fraction(2, 4)),  # keep the 5, and roll a 1 or a 2
    ],
)
def test_the_dice_lessons_predictions(name, answer):
    assert Question(find_prediction(f"stellarium/{name}")).asked.answer == answer


def test_the_measured_worth_is_that_of_the_packs_cards():
    box = stage().state.box
    assert set(card_worth("entity").index) == set(box.entities)
    assert set(card_worth("tile").index) == {tile.power.name for tile in box.tiles.values()}
    # The one worth that the rulebook states.
    points = card_worth("tile").loc["points"]
    assert points.low < 2 < points.high
