import random

import pytest

import gamecore
from gamecore.sillage import influence_sandbox
from gamecore.widgets.frame import base

LAYOUT = {"planet": "umbra", "tables": [["antenna", "market"], ["barrier", "reactor"]]}


def click(sandbox, name):
    """Click the area of this name, whatever move it would try."""
    areas = sandbox.board.scene.areas
    sandbox.board.click(next(a.key for a in areas if name in (a.key, a.key.partition("|")[0])))


def test_turning_a_card_changes_who_would_implant():
    sandbox = influence_sandbox(position=LAYOUT)
    assert sandbox.box.implanting() == [False, True, False]
    click(sandbox, "action antenna")
    click(sandbox, "action antenna")
    assert sandbox.position()["tables"][0] == {"antenna": "green3", "market": "green2"}
    assert "Player 1 has green 5 and the planet asks for 4" in sandbox._verdicts.value
    sandbox.undo_button.click()
    assert sandbox.position()["tables"][0]["antenna"] == "blue1"


def test_an_attack_obeys_protection_and_says_why():
    sandbox = influence_sandbox(position=LAYOUT)
    sandbox.poukram.value = "stampede-1"
    click(sandbox, "action reactor")
    assert "The shield of Barrier" in sandbox.notice.value
    click(sandbox, "action barrier")
    assert sandbox.position()["tables"][1] == {"reactor": "red3"}


def test_any_action_can_be_laid_for_any_player_without_a_pointer():
    sandbox = influence_sandbox(players=2, position={"tables": [["reactor"]]})
    sandbox.action.value = "uprising"
    sandbox.moves.value = "lay uprising 1"
    sandbox.do_button.click()
    assert sandbox.box.implanting() == [False, True]  # green 4 against red 3
    again = influence_sandbox(players=2, position=sandbox.position())
    assert again.position() == sandbox.position()


def test_no_click_or_control_breaks_it():
    sandbox, rng = influence_sandbox(), random.Random(0)
    menus = [sandbox.players, sandbox.planet, sandbox.seat, sandbox.alien, sandbox.action]
    menus += [sandbox.poukram, sandbox.tool, sandbox.moves]
    for _ in range(10):
        menu = rng.choice(menus)
        menu.index = rng.randrange(len(menu.options))
        rng.choice([sandbox.do_button, sandbox.more, sandbox.undo_button]).click()
        for _ in range(3):
            sandbox.board.click(rng.choice(sandbox.board.scene.areas).key)
    assert base.unexpected == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 6}, "at most 5"),
        ({"position": {"hands": []}}, "keeps no hands"),
        ({"position": {"planet": "mars"}}, "Unknown card 'mars'"),
        ({"position": {"planet": "reactor"}}, "is an Action, and this place takes a planet"),
        ({"position": {"tables": [["rust"]]}}, "is a Poukram, and this place takes an Action"),
        ({"position": {"tables": ["reactor"]}}, "each player their own list"),
        ({"position": {"tables": [[3]]}}, r"^tables.0 must be"),
        ({"position": 3}, "Write it like"),
    ],
)
def test_bad_options_are_explained(options, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        influence_sandbox(**options)
