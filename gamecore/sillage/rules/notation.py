"""Reading a typed move. Whether it is allowed is for the phases to say."""

from __future__ import annotations

import re

from gamecore.engine.moves import Move, misspelt, split_move
from gamecore.sillage.pack import ACTION, KINDS, POUKRAM, Side, english
from gamecore.sillage.rules.state import SEATS, State
from gamecore.words.errors import NotAMove, one_of
from gamecore.words.text import phrase, slug, suggest

EXAMPLES = {
    "draw": "draw reactor",
    "keep": "keep hottards",
    "ask": "ask 4 2",
    "extra": "extra action",
    "play": "play whirl-1 reactor blue1",
    "discard": "discard reactor",
}


def parse(state: State, text: str) -> Move:
    verb, words = split_move(text, EXAMPLES)
    pack = state.pack
    if verb == "ask":
        if len(words) == 2 and all(re.fullmatch("[0-9]{1,2}", word) for word in words):
            return Move.of(verb, *map(int, words))
        hint = phrase("sillage.give-actions-then-poukrams")
        raise misspelt(text, EXAMPLES[verb], hint)
    if not 1 <= len(words) <= (3 if verb == "play" else 1):
        raise misspelt(text, EXAMPLES[verb])
    if verb == "extra":
        kinds = [KINDS[ACTION], KINDS[POUKRAM]]
        return Move.of(verb, one_of(words[0], kinds, phrase("sillage.kind"), NotAMove))
    known = pack.label if verb == "draw" else pack.alien if verb == "keep" else pack.playable
    card = words[0]
    if card not in known:
        card = one_of(card, known, phrase("sillage.card"), NotAMove)
    return Move.of(verb, card, *_aim(state, text, words[1:]))


def _aim(state: State, text: str, words: list[str]) -> list[object]:
    if not words:
        return []
    target, seats = slug(words[0]), SEATS[: state.setup.players]
    if target in seats and len(words) == 1:
        return [target]
    action = state.pack.action.get(target)
    if action is None:
        known = [*seats, *state.pack.action] if len(words) == 1 else state.pack.action
        raise misspelt(text, EXAMPLES["play"], suggest(target, known))
    if len(words) == 1:
        return [target]
    # A side that the card lacks is still a move, which the rules refuse with the reason.
    side = action.side_named(words[1]) or Side.read(words[1])
    if side is None:
        raise misspelt(text, EXAMPLES["play"], suggest(english(words[1]), map(str, action.sides)))
    return [target, side]
