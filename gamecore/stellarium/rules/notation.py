"""Every verb of the game, and reading a typed move."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from gamecore.engine.moves import Move, misspelt, spell, split_move
from gamecore.stellarium.rules import arrivals, dice, life, planets, recycling, supply, turn
from gamecore.stellarium.rules.box import Box
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.powers import TILE_POWERS
from gamecore.stellarium.rules.state import BOARD, LOOSE
from gamecore.stellarium.rules.verbs import Verb, Words
from gamecore.words.errors import NotAMove
from gamecore.words.text import slug, suggest

_FILES = (planets, life, dice, turn, recycling, arrivals, supply)
VERBS: dict[str, Verb] = {verb.name: verb for file in _FILES for verb in file.VERBS}
EXAMPLES = {name.split()[0]: verb.example for name, verb in VERBS.items()}
EXAMPLES["use"] = VERBS["use lower"].example

_WORDS: dict[str, Iterable[str]] = {
    "ELEMENT": ELEMENTS,
    "SOURCE": (BOARD, LOOSE),
    "VALUE": ("0", "1", "2"),
    "FACE": tuple("1234567890"),
    "STEP": ("-1", "+1", "-2", "+2", "-3", "+3"),
}
_suggest = lru_cache(maxsize=1024)(suggest)


@lru_cache(maxsize=8192)
def read(move: str) -> tuple[str, Words]:
    """The verb's name and the other words of a well-spelt move."""
    words = move.split()
    length = 2 if words[0] == "use" else 1
    return " ".join(words[:length]), tuple(words[length:])


def parse(box: Box, text: str) -> Move:
    name, words = split_move(text, EXAMPLES)
    if name == "use":
        power = words.pop(0) if words else ""
        if power not in TILE_POWERS:
            raise misspelt(text, EXAMPLES[name], suggest(power, TILE_POWERS))
        name = f"use {power}"
    verb = VERBS[name]
    if len(words) != len(verb.slots):
        raise misspelt(text, verb.example)
    try:
        return spell(name, *(_word(box, *pair) for pair in zip(verb.slots, words, strict=True)))
    except NotAMove as error:
        raise misspelt(text, verb.example, error.text) from None


def _word(box: Box, slot: str, typed: str) -> str:
    cards: dict[str, Iterable[str]] = {
        "TILE": box.tiles,
        "PLANET": box.planets,
        "ENTITY": box.entities,
        "CARD": (*box.planets, *box.entities),
    }
    known = _WORDS.get(slot) or cards[slot]
    word = slug(typed).replace("−", "-")
    if slot == "STEP" and word.isdigit():
        word = f"+{word}"
    if word not in known:
        raise NotAMove(_suggest(typed, tuple(known)))
    return word
