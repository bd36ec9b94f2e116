"""The descent explorer. Expected spaces are read off the tiles in the pack."""

import pytest

import gamecore
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Label, flatten
from gamecore.skies import descent_explorer
from gamecore.skies.explorers import descent_scene
from gamecore.skies.explorers.descent_state import values_with
from tests.legible import faults


def words(explorer):
    return [s.text for s in flatten(explorer.board.scene.shapes) if isinstance(s, Label)]


@pytest.mark.parametrize(
    ("room", "rows", "worth"), [("plain", [4, 7], 4), ("-1", [4, 7], 3), ("AA gun", [3, 6], None)]
)
def test_a_four_in_each_kind_of_room(room, rows, worth):
    outcome = descent_explorer(ships=["B0", "B3"], room=room).outcomes[3]
    assert (outcome.after.rows_in("B"), outcome.worth) == (rows, worth)


def test_the_landing_example_and_its_chances():
    explorer = descent_explorer(ships=["B11", "B13"], die=2, hard_tiles=[4])
    two = explorer.outcomes[1].after
    assert (two.rows_in("B"), two.mothership) == ([13, 15], 1)
    # Column B has explosions on rows 12, 13 and 16, and a mothership symbol on row 15.
    assert values_with("on-explosion", explorer.outcomes) == [1, 2, 3, 5]
    assert values_with("mothership-called", explorer.outcomes) == [2, 4]
    assert values_with("city-hit", explorer.outcomes) == [4, 5, 6]
    assert {"4/6", "2/6", "3/6", "B13: explosion 5"} <= set(words(explorer))
    assert "B15 calls the mothership" in explorer.notice.value


def test_a_ship_that_stays_on_an_explosion_ends_on_one():
    explorer = descent_explorer(ships=["B10", "B12", "D5"], room="aa-gun")
    # Explosions on B12, B14 and B16: falls of 0, 2 and 4. D5 is not in this column.
    assert values_with("on-explosion", explorer.outcomes) == [1, 3, 5]


def test_a_ship_that_is_caught_on_an_explosion_does_not_end_on_one():
    explorer = descent_explorer(ships=["A3", "A4"], die=1, mothership=3)
    # A 1 takes them to the explosion on A4 and the symbol on A5, which brings down the mothership.
    assert 1 not in values_with("on-explosion", explorer.outcomes)


@pytest.mark.parametrize(
    "size", [(900, descent_scene.HEIGHT), descent_scene.TALL, descent_scene.NARROW]
)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_it_is_legible(size, lang):
    explorer, scene = descent_explorer(ships="B0 B1 A2 B10 B12 B15"), Scene(*size, lang)
    descent_scene.draw(scene, explorer.descent, explorer.descent.game().state, explorer.outcomes)
    assert not faults(scene)


def test_it_opens_with_the_room_alone():
    explorer = descent_explorer()
    assert explorer.fold.widget.layout.display == "none"
    assert explorer.widget.children[1].children == (explorer.choices["room"], explorer.fold.button)


def test_a_click_on_the_sky_blocks_an_arrow():
    explorer = descent_explorer(ships=["B0"])
    assert values_with("arrow", explorer.outcomes) == [2, 5]
    explorer.board.click("sky A2")
    explorer.board.click("die 2")
    assert values_with("arrow", explorer.outcomes) == [5]
    assert "A2 is taken" in explorer.notice.value
    explorer.board.click("sky A2")
    assert explorer.ships.value == "B0"
    explorer.board.click("column D")
    assert explorer.choices["column"].value == "D"
    assert "no ship" in explorer.notice.value


def test_ordinary_controls_do_it_all():
    explorer = descent_explorer()
    explorer.clear.click()
    explorer.ships.value = "c0, d2"
    explorer.ships._handle_custom_msg({"event": "submit"}, [])
    explorer.tiles[1].value = True
    explorer.choices["mothership"].value = 3
    explorer.choices["room"].value = "aa-gun"
    explorer.choices["die"].value = 1
    shown = explorer.descent
    assert (shown.ships, shown.column, shown.hard_tiles) == (("C3",), "C", (1,))
    assert "no ship moves" in explorer.notice.value


def test_a_refusal_is_a_message_and_changes_nothing():
    ships = [f"A{row}" for row in range(9)]
    explorer = descent_explorer(ships=ships)
    explorer.board.click("sky E5")
    assert "All 9 ships" in explorer.notice.value
    assert list(explorer.descent.ships) == ships

    explorer = descent_explorer(ships=["C14"], mothership=11)
    assert "you lose" in words(explorer)  # a 2 reaches the symbol on C16
    explorer.tiles[3].value = True  # its hard side has the skull on row 11
    assert "already lost" in explorer.notice.value
    assert not explorer.tiles[3].value


def test_in_french():
    explorer = descent_explorer(ships=["B13"])
    gamecore.set_language("fr")
    assert {"AVANT", "La ville est touchée"} <= set(words(explorer))
    assert explorer.choices["room"].label == "salle ordinaire"


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"ships": ["F3"]}, "no space of the sky"),
        ({"ships": ["B3", "b3"]}, "B3 is given twice"),
        ({"ships": ["B3"], "mothership": 5}, "B3 would be above the mothership"),
        ({"mothership": 15}, "skull is on row 12"),
        ({"ships": [f"A{row}" for row in range(10)]}, "only 9 ships"),
        ({"column": "Z"}, "column"),
        ({"die": 7}, "1 to 6, never 7"),
        ({"room": "kitchen"}, "aa-gun"),
        ({"hard_tiles": [5]}, "four tiles"),
        ({"ship": ["B3"]}, "Did you mean 'ships'"),
    ],
)
def test_bad_input_names_its_cause(start, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        descent_explorer(**start)
