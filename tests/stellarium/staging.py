"""Staged positions, played with typed dice."""

import pytest

import gamecore

NO_BOARD = {"fire": 0, "water": 0, "metal": 0, "gas": 0}


def beings(*names):
    """Entities by id. A star marks one that has evolved."""
    return [{"id": name.rstrip("*"), "evolved": name.endswith("*")} for name in names]


def stage(me=None, rival=None, *, element_die=4, pack=None, **position):
    position = {"players": [me or {}, rival or {}], **position}
    options = {"element_die": element_die, "pack": pack}
    return gamecore.new("stellarium", chance="manual", position=position, **options)


def play(game, moves):
    for move in moves.split(","):
        game.play(move)
    return game


def refused(game, move):
    """The rule that refuses the move, which must leave the game as it was."""
    before = game.position()
    with pytest.raises(gamecore.IllegalMove) as caught:
        game.play(move)
    assert game.position() == before
    return caught.value.rule.removeprefix("stellarium.")


def seat(game, player=0):
    return game.position()["players"][player]


def fact(game, name, player=0):
    return game.rules.facts(game.state, player)[name]


def passed(game, action):
    """Attempt `life X` or `evolve X` with the widest gaps, and settle."""
    play(game, f"{action}, ready, roll water 6")
    while game.player is None:
        game.play(game.legal_moves()[0])
    return play(game, "settle")


def born(entity, me=None, rival=None, **position):
    """Just after the entity has settled on Dawn, drawn its token and been replaced on display."""
    game = passed(stage(me, rival, display=[entity, "krill"], **position), f"life {entity}")
    return play(game, "inhabit dawn, token 1, reveal flea")
