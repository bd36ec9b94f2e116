"""The answers to practice questions, each worked out by hand from the rule text and the cards."""

import pytest

from gamecore.classroom.practice import kinds_by_rule
from gamecore.draw.table import Focus, table_of
from gamecore.lessons.questions import Posed, Question, find_prediction
from gamecore.sillage.game import SILLAGE
from tests.sillage.staging import staged


def test_ten_rules_or_more_are_asked_about():
    assert len(kinds_by_rule(SILLAGE)) >= 10


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("hottards-on-karst", 2),
        ("six-spheres", False),
        ("a-small-card", (2 + 1) * 2),
        ("navis-hand", 7),
        ("must-i", False),
        ("the-shield-itself", True),
        ("level-on-points", "player1"),
        ("five-each", "nobody"),
    ],
)
def test_the_lessons_predictions(name, answer):
    assert Question(find_prediction(f"sillage/{name}")).asked.answer == answer


@pytest.mark.parametrize(
    ("kind", "tables", "hands", "move", "answer"),
    [
        ("starting-side", "market", "antenna/spy", "play antenna", 2),  # its green 3 is turned away
        ("after-a-removal", "/reactor foundry", "stampede-1/spy", "play stampede-1 reactor", 2),
        ("after-a-turn", "/reactor foundry", "whirl-1/spy", "play whirl-1 foundry blue2", 3),
        ("may-skip", "foundry", "lever/spy", "play lever", True),
        ("small-enough", "/reactor", "filch-1/spy", "play filch-1 reactor red3", False),
        ("past-shield", "/barrier reactor", "virus/spy", "play virus reactor blue1", True),
        ("past-armour", "/bunker", "stampede-1/spy", "play stampede-1 bunker", False),
        ("past-anchor", "/magnet reactor", "whirl-1/spy", "play whirl-1 reactor blue1", False),
        ("how-many-implant", "/biodome/market", "reactor", "play reactor", 2),
        ("next-navis", "", "reactor", "discard reactor", "player2"),
    ],
)
def test_an_answer(kind, tables, hands, move, answer):
    position = staged(tables, hands).position()
    question = Question(Posed(game="sillage", kind=kind, position=position, move=move))
    assert question.asked.answer == answer
    scene = table_of(SILLAGE).scene(question.game.state, Focus(0))
    assert all(scene.boxes([part]) for part in [*question.asked.parts, *question.asked.hidden])
