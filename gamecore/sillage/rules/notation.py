"""The words of a typed move, in English or French. Whether it is allowed is for its verb to say."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from gamecore.engine.verbs import Word, among
from gamecore.sillage.components import Kind, Side
from gamecore.sillage.rules.setup import MAX_PLAYERS
from gamecore.sillage.rules.state import State, Step
from gamecore.sillage.rules.wording import BOOK
from gamecore.words.errors import NotAMove
from gamecore.words.text import Text, join, phrase, slug, suggest

SEATS = tuple(f"player{player + 1}" for player in range(MAX_PLAYERS))


def _named(known: Callable[[State], Collection[str]]) -> Word[State]:
    """A card by its id or its name. Of several copies, a name means one that can be moved now."""

    def spell(state: State, typed: str) -> str:
        ids, word = known(state), re.sub(r"^joueur(?=\d$)", "player", slug(typed))
        if typed in ids or word in ids:
            return typed if typed in ids else word
        labels = state.pack.label
        copies = [c for c in labels if c in ids and word in map(slug, (labels[c].en, labels[c].fr))]
        if not copies:
            names = [labels.get(c) or Text(c, c.replace("player", "joueur")) for c in ids]
            raise _unknown(typed, names)
        dealing = state.step in (Step.ACTION, Step.POUKRAM, Step.DRAW)
        piles = [*state.decks, *state.discards] if dealing else [state.hands[state.actor]]
        return next((card for pile in piles for card in copies if card in pile), copies[0])

    return Word(spell)


def _unknown(typed: str, names: list[Text]) -> NotAMove:
    """It suggests the names that are on the table, in each language, as they may be typed."""
    en, fr = ({name.say(lang).replace(" ", "-"): 0 for name in names} for lang in ("en", "fr"))
    return NotAMove(Text(suggest(typed, en).say("en"), suggest(typed, fr).say("fr")))


def _number(state: State, typed: str) -> str:
    if not re.fullmatch("[0-9]{1,2}", typed):
        raise NotAMove(phrase("sillage.move-two-numbers"))
    return str(int(typed))


WORDS: dict[str, Word[State]] = {
    "CARD": _named(lambda state: state.pack.label),
    "ALIEN": _named(lambda state: state.pack.alien),
    "PLAYABLE": _named(lambda state: state.pack.playable),
    "TARGET": _named(lambda state: [*SEATS[: state.setup.players], *state.pack.action]),
    "SIDE": Word(lambda state, typed: typed, lru_cache(Side.read)),
    "NUMBER": Word(_number, int),
    "KIND": among([Kind.ACTION, Kind.POUKRAM], lambda word: Kind[word.upper()]),
}


def side_in_full(state: State, words: list[str]) -> list[str]:
    """`blue` will do for `blue1`, on an Action that has one blue side."""
    if len(words) < 3:
        return words
    name, target, typed = words
    if target in SEATS:
        raise NotAMove(phrase("sillage.move-player-has-no-side"))
    # A side that the card lacks is still a move, which the rules refuse with the reason.
    action = state.pack.action[target]
    if side := action.side_named(typed) or Side.read(typed):
        return [name, target, str(side)]
    raise _unknown(typed, [join([BOOK.word(colour), n], "") for colour, n in action.sides])
