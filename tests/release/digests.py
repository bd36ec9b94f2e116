"""How a game goes on, reduced to what may never change: no wording, and no order of legal moves."""

import hashlib
import json

import gamecore

STRETCH = 10
"""Decisions to a digest, so that a failure says roughly where the game went astray."""


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]


def position_of(game, viewer="all"):
    return {key: value for key, value in game.position(viewer).items() if key != "setup"}


def moment(game):
    legal = sorted(map(str, game.legal_moves()))
    return [game.player, legal, position_of(game), position_of(game, "public")]


def play_on(game, decisions):
    """A digest for each stretch of these decisions, with the luck that came between them."""
    seen = []
    for move in decisions:
        before, played = moment(game), len(game.moves)
        kinds = [event.kind for event in game.play(move)]
        seen.append([before, [str(move) for move in game.moves[played:]], kinds])
    return [digest(seen[start : start + STRETCH]) for start in range(0, len(seen), STRETCH)]


def ending(game):
    kinds = [event.kind for event in game.events("all")]
    return {"over": game.over, "winners": game.winners, "last": digest([moment(game), kinds])}


def from_position(pin, chance="seeded"):
    start = {"position": pin["position"], "seed": pin["seed"], "chance": chance}
    return gamecore.new(pin["game"], **start, **pin["setup"])
