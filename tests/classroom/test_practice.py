"""Predictions, practice and guided games, from the board to the teacher's table."""

import json
from fractions import Fraction

import numpy as np
import pytest

import gamecore
from gamecore.classroom import journal as journals
from gamecore.classroom.journal import journal
from gamecore.lessons.examples import bundled
from gamecore.widgets import my_work
from tests.classroom.staging import html_of, write

PREDICTION = next(iter(bundled("questions")))


def reply_to(quiz, *, right):
    asked = quiz.question.asked
    replies = [key for _, key in quiz.choices] or [str(asked.answer), "999"]
    quiz.act(quiz.answer, next(reply for reply in replies if asked.accepts(reply) == right))


def go_on(quiz):
    quiz.more_button.click()
    quiz.wait()


def marked(tmp_path, change=lambda attempts: attempts):
    work = json.loads(journal().work().to_json())
    write(tmp_path / "ada.json", {**work, "learner": "Ada", "attempts": change(work["attempts"])})
    return gamecore.results(tmp_path)


def test_a_wrong_prediction_shows_the_working_and_offers_another(tmp_path):
    quiz = gamecore.predict(PREDICTION)
    first, asked = quiz.question, quiz.still()
    assert first.rule.id not in html_of(quiz.widget) and "gc-asking" in quiz.widget._dom_classes
    reply_to(quiz, right=False)
    assert "the answer is" in html_of(quiz.widget) and "gc-asking" not in quiz.widget._dom_classes
    assert not quiz.solved and quiz.still() == asked
    assert journal().standings(first.posed.game)[first.rule.id].slips == 1

    go_on(quiz)
    assert quiz.question.kind is first.kind and quiz.question.posed != first.posed
    reply_to(quiz, right=True)
    again = gamecore.predict(PREDICTION)
    reply_to(again, right=True)
    assert again.solved and not quiz.solved
    results = marked(tmp_path)
    practice = f"{first.posed.game}/practice"
    assert results.table.loc["Ada"].to_dict() == {PREDICTION: "corrected", practice: "tried"}
    assert results.problems.empty and 'aria-label="corrected"' in gamecore.my_work().list.value


def test_three_right_in_a_row_make_a_rule_known_to_learner_and_teacher(tmp_path):
    quiz = gamecore.practice("skies", seed=0)
    rule = quiz.about.value = quiz.question.rule.id
    for right in (True, False, True, True, True):
        assert "gc-known" not in quiz.known.value
        reply_to(quiz, right=right)
        go_on(quiz)
    assert quiz.known.value.count("gc-known") == 1
    assert "Practice: 1 of" in gamecore.my_work().list.value
    results = marked(tmp_path)
    assert results.practice.to_numpy().tolist() == [["Ada", rule, 5, 4, True]]
    assert results.progress.done.tolist() == [1] and "missed most in practice" in str(results)

    def boast(attempts):
        return [{**attempts[0], "id": f"{n}"} for n in range(3)] + [{**attempts[1], "solved": True}]

    results = marked(tmp_path, boast)
    assert results.practice.to_numpy().tolist() == [["Ada", rule, 2, 1, False]]
    assert "replay does not solve it" in results.problems.cause[0]


def test_a_refused_move_brings_its_rule_back_into_practice():
    quiz = gamecore.practice("skies", seed=0)
    my_work.note_refusal(quiz.question.rule.id)
    assert quiz.known.value.count("gc-shaky") == 1


def test_only_the_latest_practice_answers_are_kept(monkeypatch):
    monkeypatch.setattr(journals, "KEPT_ANSWERS", 2)
    question = gamecore.practice("skies", seed=0).question
    for reply in "123":
        journal().keep_answer(question, reply)
    assert [each.answer for each in journal().attempts()] == ["2", "3"]


def test_a_prediction_with_its_own_answer_takes_a_rounded_percentage():
    for reply, told in [
        ("5.2%", "Right: 5/96 (5.2%)"),
        ("7 %", "You said 7 %; the answer is 5/96"),
    ]:
        prediction = gamecore.predict("What chance?", Fraction(5, 96))
        prediction.act(prediction.answer, reply)
        assert told in prediction.notice.value
    prediction = gamecore.predict("Is it so?", np.float64(2) > 1)
    prediction.bar.buttons[0].click()
    assert "Right: Yes" in prediction.notice.value
    with pytest.raises(gamecore.GameError, match="Give the answer too"):
        gamecore.predict("What chance?")
