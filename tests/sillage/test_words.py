"""What the rules say of themselves, typed French, and French as it comes out in games."""

import random
import re

import pytest

import gamecore
from gamecore.draw.table import table_of
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.aiming import EFFECTS
from gamecore.sillage.rules.wording import effect_text
from tests.sillage.staging import staged

# Each of these is a sentence of the rule text.
IN_THE_TEXT = """planet aliens not-offered habitat hands usual-hand six-cards extra-card not-now
play-or-discard not-in-hand action poukram compulsory count threshold implant contest clear end
score tie-break"""


def test_only_what_the_text_says_is_cited_to_it():
    cited = {rule.id for rule in SILLAGE.book.rules.values() if rule.origin == "book"}
    assert cited == {f"sillage.{name}" for name in IN_THE_TEXT.split()}


@pytest.mark.parametrize("apply", [False, True])
def test_two_players_hear_of_thresholds_only_if_they_apply(apply):
    game = gamecore.new("sillage", players=2, duel_threshold=apply, seed=0, position={"round": 6})
    told = [*game.events(), *table_of(SILLAGE).describe(game.state)]
    assert ("asks for" in " ".join(map(str, told))) == apply
    while not game.over:
        game.play(game.legal_moves()[0])
    assert "sillage.threshold" not in {event.rule for event in game.events()}


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("jouer réacteur", "play reactor"),
        ("Défausser Ruée", "discard stampede-2"),
        ("jouer tourbillon fonderie bleu", "play whirl-3 foundry blue2"),
        ("play whirl foundry vert1", "play whirl-3 foundry green1"),
        ("jouer espion joueur2", "play spy player2"),
        ("garder Hottards", "keep hottards"),
        ("demander 4 2", "ask 4 2"),
        ("prendre poukram", "extra poukram"),
        ("piocher Pélagos", "draw pelagos"),
    ],
)
def test_a_move_may_be_typed_in_french(typed, move):
    game = staged("/foundry", "reactor stampede-2 whirl-3 spy/rust")
    assert SILLAGE.parse(game.state, typed) == move


def test_every_effect_has_its_card_text():
    plain = SILLAGE.bundled_pack().playable["reactor"]
    for name, effect in EFFECTS.items():
        for may in {False, "may" in effect.columns}:
            text = effect_text(plain.model_copy(update={"effect": name, "may": may}))
            assert text.say("en").startswith("You may") == may
            assert text.say("fr").startswith("Vous pouvez") == may


def test_french_sentences_join_up():
    slips = re.compile(r"\w Joueur|\b(de|à) les?\b|(rouge|bleu|vert) \d|caverneuse|[{}]")
    for players in (2, 5):
        game, rng = gamecore.new("sillage", players=players, seed=1), random.Random(1)
        while not game.over:
            game.play(rng.choice(game.legal_moves()))
        said = [event.text.say("fr") for event in game.events("all")]
        assert [sentence for sentence in said if slips.search(sentence)] == []


def test_no_card_follows_a_french_word_that_it_could_elide():
    """« Tant que Aimant », « la face de Antenne »: a card's name may begin with a vowel."""
    for path in (SILLAGE.folder / "messages.toml", *SILLAGE.folder.glob("phrases/*.toml")):
        text = path.read_text("utf-8")
        assert not re.findall(r"\b(?:de|que|le|la) \{(?:card|target|guard|planet|name)\}", text)


@pytest.mark.parametrize(
    ("typed", "english", "french"),
    [
        ("play stampde", "'Stampede'", ""),
        ("jouer tourbilon", "", "'Tourbillon'"),
        ("play whirl reactor purple", "red3", "rouge3"),
    ],
)
def test_a_misspelt_move_is_answered_with_names_and_no_id(typed, english, french):
    with pytest.raises(gamecore.GameError) as caught:
        staged("/reactor", "whirl-1").play(typed)
    en, fr = (caught.value.text.say(lang).replace(typed, "") for lang in ("en", "fr"))
    assert english in en and french in fr
    assert not re.search(r"[a-z]-\d", en + fr)
    assert not re.search("reactor|whirl|stampede|blue|play", fr, re.IGNORECASE)
