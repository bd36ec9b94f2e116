"""Every kind of question can be found, asked again from its data, and answered."""

from collections import Counter
from fractions import Fraction

import pytest

import gamecore
from gamecore.classroom.practice import Examiner, Standing
from gamecore.engine.registry import rules_of
from gamecore.lessons.examples import bundled
from gamecore.lessons.questions import Posed, Question, find_prediction, kinds_of
from gamecore.lessons.replies import is_right, read_reply
from gamecore.work import finish

GAMES = ("skies", "stellarium", "sillage")
KINDS = [(game, kind) for game in GAMES for kind in kinds_of(rules_of(game))]


def check(question):
    asked = question.asked
    assert asked.task.say("en") != asked.task.say("fr")
    assert not asked.choices or asked.answer in asked.choices
    assert asked.accepts(str(asked.answer))
    assert asked.working or asked.figure or question.case.events or question.case.refusal
    for lang in ("en", "fr"):
        assert "{" not in asked.task.say(lang) + (asked.working.say(lang) if asked.working else "")
        assert not asked.figure or asked.figure(lang).shapes


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_a_kind_is_found_and_asked_again_from_its_data(game, kind):
    examiner = Examiner(rules_of(game), seed=0)
    first, second = (finish(examiner.find(kinds_of(examiner.rules)[kind])) for _ in range(2))
    assert first.posed != second.posed
    for question in (first, second):
        check(question)
        again = Question(Posed.model_validate_json(question.posed.model_dump_json()))
        assert (again.asked.task, again.asked.answer) == question.asked[:2]


@pytest.mark.parametrize("name", bundled("questions"))
def test_a_named_prediction_has_its_answer_among_its_choices(name):
    named = find_prediction(name)
    question = Question(named)
    check(question)
    assert not named.choices or sum(question.asked.accepts(str(c)) for c in named.choices) == 1


def test_practice_leans_toward_slips_and_away_from_what_is_known():
    examiner = Examiner(rules_of("skies"), seed=0)
    examiner.kinds = {rule: [rule] for rule in ("slipped", "known", "new", "other", "another")}
    known = Standing().after_slip().after_answer(True).after_answer(True)
    assert not known.known
    standings = {"slipped": Standing().after_answer(False), "known": known.after_answer(True)}
    asked = Counter(examiner.next_kind(standings) for _ in range(500))
    assert asked["slipped"] > 1.5 * asked["new"] > 3 * asked["known"] > 0


@pytest.mark.parametrize(
    "reply", ["5/96", "10/192", "5%", "5.2%", "5,2 %", "5.21%", "0.052", ".05"]
)
def test_a_rounded_percentage_is_right(reply):
    assert is_right(reply, Fraction(5, 96))  # 5.2083…%


@pytest.mark.parametrize("reply", ["13/250", "5.3%", "5.20%", "6%", "0.1", "0", "no"])
def test_a_near_miss_is_wrong(reply):
    assert not is_right(reply, Fraction(5, 96))


def test_counts_and_certainties_are_never_rounded():
    assert not is_right("2.001", 2) and not is_right("100%", Fraction(999, 1000))
    with pytest.raises(gamecore.GameError, match="not an answer"):
        read_reply("1" * 41)
