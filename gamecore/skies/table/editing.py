"""The fields of a position that a teacher may change."""

from __future__ import annotations

from gamecore.engine.game import Game
from gamecore.lessons.fields import Field, Group, Position
from gamecore.skies.rules.board import COLUMNS, PATH, SKY_ROWS
from gamecore.skies.rules.pieces import WORKER_DICE, Die
from gamecore.words.text import join, phrase

_DICE = [str(die) for die in Die]
_CELLS = [(f"{c}{row}", f"{c}{row}") for c in COLUMNS for row in range(SKY_ROWS + 1)]


def fields(p: Position, game: Game) -> list[Field]:
    book, was_on = game.rules.book, p["mothership"]

    def carry_ships() -> None:
        for colour in ("purple", "white"):
            riding = {f"{c}{was_on}": f"{c}{p['mothership']}" for c in COLUMNS}
            p[colour] = [riding.get(cell, cell) for cell in p[colour]]

    def enter(phase: str) -> None:
        p.update(phase=phase, building=0, hand=p["hand"] if phase == "dice" else [])

    sky = Group(phrase("skies.sky-and-tracks"))
    sky.add(phrase("skies.round"), p, "round")
    for name in ("energy", "research", "damage"):
        sky.add(book.fact(name), p, name)
    sky.add(book.fact("mothership"), p, "mothership", then=carry_ships)
    sky.add(phrase("skies.white-ships-waiting"), p, "waiting_white")
    sky.add(phrase("skies.purple-ships"), p, "purple", _CELLS)
    sky.add(phrase("skies.white-ships"), p, "white", _CELLS)

    base, spaces = Group(phrase("skies.dice-and-base")), sorted(PATH)
    phase = "dice" if p["phase"] in ("roll", "dice") else "rooms"
    base.custom(phrase("skies.phase"), phase, enter, [(book.word(x), x) for x in ("dice", "rooms")])
    base.add(phrase("skies.excavator"), p, "excavator", [(at, at) for at in spaces])
    dice = [(book.word(die), die) for die in _DICE]
    base.add(phrase("skies.dice-to-place"), p, "hand", dice, lambda: enter("dice"))
    workers = [(join([at, name], " · "), (at, die)) for at in spaces for name, die in dice]
    base.add(phrase("skies.dice-placed"), p, "workers", workers)
    robots = [(f"{at} · {n}", (at, n)) for at in spaces for n in range(1, 7)]
    base.add(book.fact("robots"), p, "robots", robots)
    return base.fields + sky.fields


def settle(p: Position) -> Position:
    phase = p["phase"]
    if phase in ("roll", "dice", "over"):
        phase = "dice" if p["hand"] else "roll" if len(p["workers"]) < len(WORKER_DICE) else "rooms"
    kept = {k: v for k, v in p.items() if k not in ("waiting_purple", "to_roll", "outcome")}
    return {**kept, "phase": phase, "exhausted": [x for x in p["exhausted"] if x in p["robots"]]}
