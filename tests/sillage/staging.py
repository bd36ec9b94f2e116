"""Positions in few words. Players' cards are separated by "/", as in "reactor/orchard market/"."""

import pytest

import gamecore

ALIENS = ["hottards", "blubs", "twiggs", "flokes", "pipits"]


def staged(tables="", hands="", *, planet="arcady", players=3, setup=None, **position):
    """A round in play. An Action is laid on its starting side, or on another as "gyro:blue"."""

    def laid(row):
        return {card: side or None for card, _, side in (w.partition(":") for w in row.split())}

    position = {
        "planet": planet,
        "aliens": ALIENS[:players],
        "tables": [laid(row) for row in tables.split("/")],
        "hands": [row.split() for row in hands.split("/")],
        **position,
    }
    return gamecore.new(
        "sillage", players=players, chance="manual", position=position, **setup or {}
    )


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game.position()


def refused(game, move):
    """The name of the rule that refuses a move, which must leave the game as it was."""
    before = game.position()
    with pytest.raises(gamecore.IllegalMove) as caught:
        game.play(move)
    assert game.position() == before
    assert "None" not in caught.value.text.say("en") + caught.value.text.say("fr")
    return caught.value.rule.removeprefix("sillage.")


def counts(game, player=0):
    facts = game.rules.facts(game.state, player)
    return facts["red"], facts["blue"], facts["green"]
