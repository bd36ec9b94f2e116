"""Two games that differ only in the values of Player 1's tokens look the same to anyone else."""

import pytest

import gamecore
from gamecore.draw.table import Focus, table_of
from tests.stellarium.staging import passed, play, stage


def exchanging(held, drawn):
    game = passed(stage({"tokens": [held]}, display=["puff", "krill"]), "life puff")
    return play(
        game, f"inhabit dawn, token {drawn}, reveal flea, return {held}, done, token {drawn}"
    )


def everything_shown(game, viewer):
    table, shown = table_of(game.rules), [game.position(viewer)]
    for event in game.events(viewer):
        scene = table.scene(event.state, Focus(viewer, events=[event]))
        shown += [event.text, event.values, event.state, scene.shapes, scene.areas]
        shown.append(table.describe(event.state))
    return shown


@pytest.mark.parametrize(("viewer", "same"), [(1, True), ("public", True), (0, False)])
def test_views_logs_boards_and_tips_tell_only_the_owner(viewer, same):
    poor, rich = exchanging(0, 1), exchanging(1, 2)
    assert poor.position() != rich.position()
    assert (everything_shown(poor, viewer) == everything_shown(rich, viewer)) == same


def test_a_bot_is_given_the_same_view():
    seen = []

    def spy(view, moves):
        seen.append((view.state, view.position, moves))
        return moves[0]

    for game in (exchanging(0, 1), exchanging(1, 2)):
        gamecore.bot("stellarium", spy).choose(game)
    assert seen[0] == seen[1] and seen[0][1]["players"][0]["tokens"] == ["?", "?"]


def test_the_bag_has_no_order_to_leak():
    tiles = ["t30", "t20", "t40"]
    assert stage(bag=tiles).state == stage(bag=tiles[::-1]).state


def test_tokens_are_turned_up_at_the_end():
    game = stage({"tokens": [2]}, phase="over")
    assert game.position(1)["players"][0]["tokens"] == [2]
