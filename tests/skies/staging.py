"""Skies positions in few words. Expected values in these tests are read off the tiles by hand."""

import pytest

import gamecore

SETUP = ("city", "damaged", "hard_tiles")


def staged(**fields):
    """Lists are written "A2 B7", workers "B2:g4 D3:w1" and robots "C2:3"."""
    setup = {name: fields.pop(name) for name in SETUP if name in fields}
    for name in {"purple", "white", "hand", "exhausted"} & fields.keys():
        fields[name] = fields[name].split()
    for name, read in (("workers", str), ("robots", int)):
        if name in fields:
            fields[name] = {word[:2]: read(word[3:]) for word in fields[name].split()}
    return gamecore.new("skies", chance="manual", position=fields, **setup)


def in_rooms(workers="", **fields):
    return staged(phase="rooms", workers=workers, **fields)


def cited(game, *moves):
    """Play the moves, and give the names of the rules that their events cite."""
    return [event.rule.removeprefix("skies.") for move in moves for event in game.play(move)]


def shows(game, *moves, **expected):
    """Play the moves, and compare some fields of the position."""
    cited(game, *moves)
    position = game.position()
    wanted = {
        name: value.split() if isinstance(position[name], list) else value
        for name, value in expected.items()
    }
    assert {name: position[name] for name in expected} == wanted


def refused(game, move):
    """The name of the rule that refuses a move, which is not listed and changes nothing."""
    record = game.record()
    with pytest.raises(gamecore.IllegalMove) as refusal:
        game.play(move)
    assert move not in game.legal_moves() and game.record() == record
    return refusal.value.rule.removeprefix("skies.")


def listed(game, start):
    """What follows `start` in the legal moves that begin with it."""
    return sorted(m.removeprefix(start).strip() for m in game.legal_moves() if m.startswith(start))
