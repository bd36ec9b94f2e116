"""The one question panel: committing, holding the answer, coming back, and handing over."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import gamecore
from gamecore.draw.shapes import Label, flatten
from gamecore.store import store
from tests.classroom.staging import html_of

# Each with a right reply and a wrong one. A 4 on a gun takes the ship from row 6 to row 9.
QUESTIONS = {
    "prediction": (lambda: gamecore.predict("skies/four-on-a-gun"), "9", "10"),
    "exercise": (lambda: gamecore.exercise("skies/first-fall"), "4", "0"),
    "computed": (lambda: gamecore.predict("Two sixes?", Fraction(1, 36)), "1/36", "1/12"),
}
each_kind = pytest.mark.parametrize(("make", "right", "wrong"), QUESTIONS.values(), ids=QUESTIONS)


@pytest.fixture(autouse=True)
def saves(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))


@each_kind
def test_a_reply_counts_once_and_a_typo_costs_nothing(make, right, wrong):
    panel = make()
    panel.act(panel.answer, "nine")
    assert panel.reply is None and "not an answer" in panel.notice.value
    panel.act(panel.answer, wrong)
    panel.act(panel.answer, right)
    assert not panel.solved and f"the answer is {right}" in panel.help.value
    again = make()
    again.act(again.answer, right)
    assert again.solved and "Right" in again.help.value


@each_kind
def test_a_held_answer_shows_nothing_of_right_or_wrong_until_it_is_released(make, right, wrong):
    seen = []
    for reply in (right, wrong):
        panel = make()
        panel.held = True
        panel.act(panel.answer, reply)
        said = panel.help.value
        assert "teacher" in said and "gc-right" not in said and "gc-wrong" not in said
        scene = panel.replay and panel.replay.board.view.scene.shapes
        shown = "".join(map(html_of, panel.widget.children[1:]))  # the first has a key of its own
        seen.append((shown.replace(said, ""), scene))
    assert seen[0] == seen[1]
    panel.act(panel.show_answer)
    assert f"the answer is {right}" in panel.help.value


@each_kind
def test_the_next_learner_is_asked_afresh(make, right, wrong):
    panel = make()
    before = html_of(panel.widget)
    panel.act(panel.answer, right)
    store().hand_over()
    assert not panel.solved and panel.reply is None and html_of(panel.widget) == before


def test_a_returning_learner_sees_that_they_answered_and_the_lesson_is_not_veiled():
    first = gamecore.predict("skies/four-on-a-gun")
    assert "gc-chip" not in html_of(first.widget)
    first.act(first.answer, "9")
    again = gamecore.predict("skies/four-on-a-gun")
    assert "gc-chip" in html_of(again.widget) and "gc-asking" not in again.widget._dom_classes


def test_an_exercises_question_leads_to_another_on_its_rule():
    panel = gamecore.exercise("skies/first-fall")
    panel.act(panel.answer, "4")
    panel.more_button.click()
    panel.wait()
    assert panel.reply is None and panel.asking.source.rule.id == "skies.descent" and panel.solved


def test_a_question_about_two_dice_shows_two_dice():
    scene = gamecore.predict("stellarium/a-gap-of-three").replay.board.view.scene
    words = [shape.text for shape in flatten(scene.shapes) if isinstance(shape, Label)]
    assert words == ["?", "d6", "water", "?", "d4", "gas", "gap of 3+"]


@pytest.mark.parametrize(
    ("arguments", "choices", "cause"),
    [
        ((3, "How many?"), None, "question comes first"),
        ((("a", "b", "c"), 1), None, "question comes first"),
        ((None,), None, "Give the answer too"),
        (("q", 2), 3, "must be a list"),
        (("q", "a"), "abc", "must be a list"),
        (("q", 0.5), None, "whole number"),
        (("q", 2), ["more", "less"], "one of the choices"),
        (("q", pd.DataFrame({"a": [1, 2]})), [1, 2], "one of the choices"),
    ],
)
def test_a_prediction_that_cannot_be_asked_says_why(arguments, choices, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        gamecore.predict(*arguments, choices=choices)


@pytest.mark.parametrize("choices", [None, [], range(4), np.arange(4), (n for n in range(4))])
def test_choices_as_people_give_them(choices):
    panel = gamecore.predict(["How many?", "Combien ?"], np.int64(2), choices=choices)
    panel.act(panel.answer, "2")
    assert panel.solved
