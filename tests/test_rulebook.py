"""Looking a rule up: the page, the aid, and the rule that each event cites."""

import html
import re

import pytest

import gamecore
from gamecore.cli import main
from gamecore.engine.registry import rules_of
from gamecore.engine.rules import player_name
from gamecore.export.rulebook import chapters, rulebook_page
from gamecore.lessons.examples import find_example
from gamecore.words.text import Text

GAMES = ("skies", "stellarium", "sillage")


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_stands_in_one_chapter(game):
    rules = rules_of(game)
    listed = [rule.id for chapter in chapters(rules) for rule in chapter.rules]
    assert sorted(listed) == sorted(rules.book.rules)
    assert all(rule in chapter.rules for chapter in chapters(rules) for rule in chapter.in_aid)


def test_a_rule_has_its_origin_its_words_in_both_languages_and_its_picture():
    page = html.unescape(rulebook_page("skies"))
    gun, ruling = (
        re.search(f'<article id="skies.{name}".*?</article>', page)[0]
        for name in ("aa-gun", "arrow-target")
    )
    assert (
        "§ 5" in gun and "canon antiaérien" in gun and "cuts the descent" in gun and "<img" in gun
    )
    assert "our ruling" in ruling and "<img" not in ruling


def test_a_descent_cites_what_called_it():
    def cited(example, plan=0):
        events = find_example(example).replay(plan).events()
        return {event.rule for event in events if event.kind in ("mothership-descended", "caught")}

    assert cited("skies/landing", 1) == {"skies.mothership-symbol"}
    assert cited("skies/mothership") == {"skies.mothership"}


def test_a_fragment_that_pays_for_a_cycle_cites_the_ruling_on_that():
    def cited(example):
        return {
            event.rule for event in find_example(example).replay().events() if event.kind == "cross"
        }

    assert cited("stellarium/cycling") == {"stellarium.cycle-ruling"}
    assert cited("stellarium/fragment-crosses-over") == {"stellarium.crossing"}


def test_the_command_writes_the_aid(tmp_path):
    assert not main(["export", "skies/aid", str(tmp_path / "aid.html")])
    aid = html.unescape((tmp_path / "aid.html").read_text("utf-8"))
    assert str(gamecore.rule("skies.arrow").text) in aid and "<script" not in aid


@pytest.mark.parametrize(
    ("template", "french"),
    [
        ("À {who} de jouer", "Au joueur 2 de jouer"),
        ("Passez l'écran à {who}.", "Passez l'écran au joueur 2."),
        ("Les pions de {who}", "Les pions du joueur 2"),
        ("Tour 3 : {who} joue.", "Tour 3 : le joueur 2 joue."),
        ("{who} pioche.", "Le joueur 2 pioche."),
        ("Un point pour {who}.", "Un point pour le joueur 2."),
        ("{who} (greedy)", "Joueur 2 (greedy)"),
        ("{who} : 12", "Joueur 2 : 12"),
    ],
)
def test_a_player_takes_an_article_in_a_french_sentence(template, french):
    assert Text("", template, who=player_name(1)).say("fr") == french
