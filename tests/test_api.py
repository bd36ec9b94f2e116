import pickle

import pytest

import gamecore
from gamecore.words.text import Text


def test_a_refusal_has_its_rule_and_changes_nothing():
    game = gamecore.new("skies", chance="manual")
    game.play("ROLL w5  g2 g4 g6 w1")
    game.play("place g2 A1")
    before = game.position()
    with pytest.raises(gamecore.IllegalMove, match="Use a free column: B, C, D or E") as error:
        game.play("place g4 A2")
    assert game.position() == before
    rule = gamecore.rule(error.value.rule)
    assert (rule.id, rule.origin) == ("skies.one-per-column", "book")
    assert pickle.loads(pickle.dumps(error.value)).rule == rule.id
    assert gamecore.rule("skies.riding").origin == "ruling"


def test_undo_goes_past_a_roll_that_played_itself():
    game = gamecore.new("skies", seed=7)
    start, white = game.position(), game.position()["hand"][-1]
    kinds = [event.kind for event in game.play(f"place {white} A1")]
    assert kinds[-1] == "rerolled"
    game.undo()
    assert game.position() == start
    with pytest.raises(gamecore.GameError, match="nothing to undo"):
        game.undo()
    game.play("place " + start["hand"][0] + " A1")
    with pytest.raises(gamecore.GameError, match="nothing to redo"):
        game.redo()


def test_one_switch_puts_events_and_errors_into_french():
    game = gamecore.new("skies", chance="manual")
    (event,) = game.play("roll g2 g4 g6 w1 w5")
    gamecore.set_language("FR")
    assert str(event).startswith("Le lancer donne un 2 gris, un 4 gris")
    with pytest.raises(gamecore.IllegalMove, match="Il vous faudrait un 1 gris"):
        game.play("place g1 A1")


def test_a_game_may_have_a_language_of_its_own():
    game = gamecore.new("skies", chance="manual", lang="fr")
    assert "Le lancer donne" in str(game.play("roll g2 g4 g6 w1 w5")[0])
    with pytest.raises(gamecore.NotAMove, match="n'est pas un coup"):
        game.play("hello")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gamecore.new("chess"), "skies, stellarium or sillage"),
        (lambda: gamecore.new("skies", chance="maybe"), "seeded or manual"),
        (lambda: gamecore.new("skies", seed=1.5), "seed must be a whole number"),
        (lambda: gamecore.new("skies", lang="de"), "en or fr"),
        (lambda: gamecore.new("skies", treat=1), "Did you mean 'threat'"),
        (lambda: gamecore.new("skies", position=[1]), "position must be a table"),
        (lambda: gamecore.new("skies").position(player=1), "no player 1"),
        (lambda: gamecore.new("skies").rematch(), "no rematch"),
        (lambda: gamecore.rule("skies.aagun"), "Did you mean 'skies.aa-gun'"),
        (lambda: gamecore.example("skies/research"), "skies/research-order"),
        (lambda: gamecore.exercise("skies/line-up"), "skies/line-them-up"),
        (lambda: gamecore.bot("skies", "expret"), "Did you mean 'expert'"),
        (lambda: gamecore.bot("skies", 3), "not a bot"),
        (lambda: gamecore.bot("sillage", "random").choose(gamecore.new("skies")), "both"),
        (lambda: gamecore.play(3), "not a game"),
        (lambda: gamecore.play("skies", bots={1: "random"}), "1 seat"),
        (lambda: gamecore.predict("?", 3, choices=[1, 2]), "one of the choices"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        call()


def test_a_failing_bot_is_reported_with_the_seed_and_the_position():
    game = gamecore.new("skies", seed=41)
    for brain, cause in (
        (lambda view, moves: "end", "dice to place"),
        (lambda v, m: 1 / 0, "Zero"),
    ):
        with pytest.raises(gamecore.GameError, match=f"(?s)seed 41.*{cause}.*'mothership': 0"):
            gamecore.bot("skies", brain).choose(game)


def test_a_game_draws_itself():
    data, _ = gamecore.new("skies", seed=1)._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR")
    assert data["text/plain"] == "<Under Falling Skies: round 1, dice>"


def test_plurals_lists_and_numbers_follow_the_language():
    text = Text(
        "{n:ship|ships}; {l}; {p:.1%}", "{n:nef|nefs}; {l}; {p:.1%}", n=0, l=[1, 2, 3], p=0.5
    )
    assert text.say("en") == "0 ships; 1, 2 and 3; 50.0%"
    assert text.say("fr") == "0 nef; 1, 2 et 3; 50,0\u00a0%"
    assert Text("{0.__class__}", "{").say("en") == "{0.__class__}"
