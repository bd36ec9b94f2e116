"""Predictions, practice and guided games, from the board to the teacher's table."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import gamecore
from gamecore.classroom.journal import journal
from gamecore.lessons.examples import bundled
from gamecore.lessons.guide import find_guide
from gamecore.lessons.guided_game import GuidedGame, Status
from tests.classroom.staging import EXERCISE, NAME, SAMPLES, html_of, write

PREDICTION = next(iter(bundled("questions")))


def reply_to(quiz, *, right):
    asked = quiz.asking.asked
    replies = list(quiz.asking.choices) or [str(asked.answer), "999"]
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
    first, asked = quiz.asking.source, quiz.still()
    assert (
        str(first.rule.title) not in html_of(quiz.widget)
        and "gc-asking" in quiz.widget._dom_classes
    )
    reply_to(quiz, right=False)
    assert "the answer is" in html_of(quiz.widget) and "gc-asking" not in quiz.widget._dom_classes
    assert not quiz.solved and quiz.still() == asked
    assert journal().standings(first.posed.game)[first.rule.id].slips == 1

    go_on(quiz)
    assert quiz.asking.source.kind is first.kind and quiz.asking.source.posed != first.posed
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
    rule = quiz.about.value = quiz.asking.source.rule.id
    for right in (True, False, True, True, True):
        assert "gc-known" not in quiz.known.value
        reply_to(quiz, right=right)
        go_on(quiz)
    assert quiz.known.value.count("gc-known") == 1
    assert "Practice: 1 of" in gamecore.my_work().list.value
    results = marked(tmp_path)
    assert results.practice.to_numpy().tolist() == [["Ada", rule, 5, 4, True]]
    assert results.progress.done.tolist() == [1] and "missed most in practice" in str(results)

    results = marked(tmp_path, lambda attempts: [{**a, "solved": True} for a in attempts[:3]])
    assert results.practice.to_numpy().tolist() == [["Ada", rule, 3, 2, False]]
    assert "replay does not solve it" in results.problems.cause[0]


@pytest.mark.parametrize(
    ("board", "move", "rule"),
    [
        (lambda: gamecore.play(gamecore.new("skies", seed=7)), "use B2", "Dice before rooms"),
        (lambda: gamecore.tutorial("skies"), "place g2 A4", "Digging distance"),
        (lambda: gamecore.exercise(EXERCISE), "use A2", "A full room"),
    ],
)
def test_a_move_refused_on_any_board_brings_its_rule_back_into_practice(board, move, rule):
    quiz, board = gamecore.practice("skies", seed=0), board()
    board.act(board.play, move)
    assert quiz.known.value.count("gc-shaky") == 1
    assert f"{rule} <i>(to work on)" in quiz.known.value


def test_a_guided_game_is_marked_by_how_far_its_moves_go(tmp_path):
    guide = find_guide("skies")
    game = GuidedGame(guide)
    while game.reached < 3:
        game.go_on() if game.stage is Status.DONE else game.play(game.model_move())
        journal().keep_guided("skies", game.moves)
    journal().keep_guided("skies", [])  # starting again loses nothing
    (attempt,) = journal().attempts()
    assert attempt.reached >= 3
    assert f"{attempt.reached} of {len(guide.step)} steps" in gamecore.my_work().list.value
    results = marked(tmp_path, lambda attempts: [{**attempts[0], "reached": 99, "solved": True}])
    expected = ["Ada", "skies/guided-game", attempt.reached, len(guide.step)]
    assert results.progress.to_numpy().tolist() == [expected]
    assert results.table.iloc[0, 0] == "tried" and len(results.problems) == 1


def test_the_sample_of_format_2_opens_for_ever(folder):
    shutil.copy(SAMPLES / "attempts-2.json", folder)
    results = gamecore.results(folder)
    assert results.problems.empty
    assert results.table.loc["Zoé Müller"].to_dict() == {
        NAME: "solved",
        "skies/guided-game": "tried",
        "skies/four-on-a-gun": "corrected",
        "skies/practice": "tried",
    }
    assert results.practice.to_numpy().tolist() == [["Zoé Müller", "skies.descent", 2, 1, False]]


def test_a_learners_widgets_need_nothing_that_a_browser_lacks():
    script = f"""
import sys, threading
sys.modules.update(dict.fromkeys(["PIL", "matplotlib", "pandas", "scipy", "python_calamine"]))
threading.Thread.start = None
import gamecore
from gamecore.widgets.frame.base import unexpected
quiz, work = gamecore.predict({PREDICTION!r}), gamecore.my_work()
quiz.bar.buttons[0].click()
quiz.more_button.click()
quiz.wait()
work.name_box.value = "Ada"
for panel in (quiz, work, gamecore.practice("skies"), gamecore.predict("Is it?", True)):
    assert "image/svg+xml" in panel.still()[0]
assert quiz.reply is None and "download" in work.link.value and not unexpected
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_prediction_with_its_own_answer_takes_a_rounded_percentage():
    for reply, told in [
        ("5.2%", "Right: 5/96 (5.2%)"),
        ("7 %", "You said 7 %; the answer is 5/96"),
    ]:
        prediction = gamecore.predict("What chance?", Fraction(5, 96))
        prediction.act(prediction.answer, reply)
        assert told in prediction.help.value
    prediction = gamecore.predict("Is it so?", np.float64(2) > 1)
    prediction.bar.buttons[0].click()
    assert "Right: Yes" in prediction.help.value
    with pytest.raises(gamecore.GameError, match="Give the answer too"):
        gamecore.predict("What chance?")


def test_a_rooms_value_is_shown_with_its_dice_still_in_it():
    quiz = gamecore.predict("skies/a-wide-room")
    quiz.act(quiz.answer, "7")
    assert "on D2 is worth 4 (1 + 6 − 3)" in html_of(quiz.replay.board.top)


def test_a_seed_is_a_whole_number_from_python_or_numpy():
    first, again = (gamecore.practice("skies", seed=seed) for seed in (3, np.int64(3)))
    assert first.asking.source.posed == again.asking.source.posed
    with pytest.raises(gamecore.BadSetup, match="seed must be a whole number"):
        gamecore.practice("skies", seed=[3])
