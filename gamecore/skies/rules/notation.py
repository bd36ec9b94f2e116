"""How the words of a move may be typed. Their French forms are in `data/messages.toml`."""

from __future__ import annotations

from collections.abc import Callable, Collection

from gamecore.engine.verbs import Word
from gamecore.skies.rules.board import COLUMNS, PATH
from gamecore.skies.rules.pieces import FACES, GREY, Die
from gamecore.skies.rules.state import State
from gamecore.words.errors import NotAMove
from gamecore.words.text import phrase


def _word(known: Collection[str], value: Callable[[str], object] = str) -> Word[State]:
    spellings = {word.lower(): str(word) for word in known}

    def spell(state: State, typed: str) -> str:
        if typed not in spellings:
            raise NotAMove(phrase("skies.notation"))
        return spellings[typed]

    return Word(spell, value)


WORDS = {
    "DIE": _word([*Die], Die),
    "FACE": _word([*Die, *map(str, FACES)], Die),
    "SPACE": _word(PATH),
    "COLUMN": _word([*COLUMNS]),
}


def colour_the_faces(s: State, faces: list[str]) -> list[str]:
    """Real dice may be typed as bare numbers, greys first: "2 4 6 1 5" is g2 g4 g6 w1 w5."""
    colours = s.to_roll
    for face in faces:
        colours = colours.replace(face[0], "", 1)
    unnamed = iter(colours)
    return sorted(next(unnamed, GREY) + face if face.isdigit() else face for face in faces)


def leftmost_space(s: State, words: list[str]) -> list[str]:
    """A wide room goes by its leftmost space."""
    room = s.board.rooms.get(words[0])
    return [room.spaces[0]] if room else words
