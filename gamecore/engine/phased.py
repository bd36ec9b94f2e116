"""Rules made of phases and verbs: reading, listing, refusing and playing moves, for any game."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, TypeVar

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, misspelt, nearest, split_move
from gamecore.engine.rules import CHANCE, NOBODY, Log, Refusal, Rules, refuse, silent
from gamecore.engine.verbs import Args, Chance, Phase, Verb, Word
from gamecore.words.errors import NotAMove
from gamecore.words.text import slug

S = TypeVar("S")


class PhasedRules(Rules[S]):
    phases: ClassVar[Sequence[Phase[Any]]]
    words: ClassVar[Mapping[str, Word[Any]]] = {}
    """Each kind of word that the verbs' forms name."""

    def __init__(self) -> None:
        self._phases: dict[str, Phase[S]] = {phase.name: phase for phase in self.phases}
        self._no_player = {
            phase.name: CHANCE if phase.chance else NOBODY
            for phase in self.phases
            if phase.chance or not phase.verbs
        }
        self.verbs: dict[str, Verb[S]] = {}
        """By name. Verbs that share one, in different phases, share its form."""
        for phase in self.phases:
            self.verbs |= {n: verb for n, verb in phase.verbs.items() if n not in self.verbs}
        examples: dict[str, str] = {}
        for name, verb in self.verbs.items():
            examples.setdefault(name.split()[0], verb.example)
        type(self).examples = examples
        self.read = cache(self._read)

    # What a game provides

    @abstractmethod
    def phase(self, state: S) -> str:
        """The name of the phase that is under way."""

    def to_move(self, state: S) -> int:
        """The player who decides, in a phase that has a decision."""
        return 0

    def untimely(self, state: S, verb: str) -> Refusal:
        """Why a verb of another phase cannot be played now."""
        return refuse(f"{self.phase(state)}-phase")

    def advance(self, state: S, log: Log) -> S:
        """After each move: do all that needs none, up to the next decision, roll or draw."""
        return state

    # What follows from it

    def actor(self, state: S) -> int:
        return self._no_player.get(self.phase(state)) or self.to_move(state)

    def legal_moves(self, state: S) -> list[Move]:
        moves: list[Move] = []
        for verb in self._phases[self.phase(state)].in_order:
            if verb.listed:
                moves += verb.listed(state)
            else:
                for args in verb.options(state):
                    if verb.exact or verb.refusal(state, *args) is None:
                        moves.append(verb.spellings[args])
        return moves

    def candidates(self, state: S) -> list[Move]:
        return self.legal_moves(state)

    def refusal(self, state: S, move: Move) -> Refusal | None:
        name, args = self.read(move)
        verb = self._phases[self.phase(state)].verbs.get(name)
        return verb.refusal(state, *args) if verb else self.untimely(state, name)

    def apply(self, state: S, move: Move, log: Log = silent) -> S:
        name, args = self.read(move)
        verb = self._phases[self.phase(state)].verbs[name]
        return self.advance(verb.effect(state, log, *args), log)

    def place(self, state: S) -> tuple[int, ...]:
        return self._due(state).place(state)

    def chance(self, state: S, luck: Luck) -> Move:
        due = self._due(state)
        return due.move(due.pick(state, luck))

    def outcomes(self, state: S) -> list[tuple[Move, Fraction]]:
        return self._due(state).odds(state)

    def _due(self, state: S) -> Chance[S]:
        chance = self._phases[self.phase(state)].chance
        assert chance, "no roll or draw is due"
        return chance

    # Notation

    def parse(self, state: S, text: str) -> Move:
        book = self.book
        name, typed = split_move(self._with_its_verb(state, text), self.examples, book)
        if name not in self.verbs:  # the first of two words, as in "use lower"
            seconds = [verb.split()[1] for verb in self.verbs if verb.startswith(f"{name} ")]
            second = typed.pop(0) if typed else ""
            if second not in seconds:
                second = book.notation.get(slug(second), second)
            if second not in seconds:
                example = book.as_typed(self.examples[name])
                raise misspelt(text, example, nearest(second, seconds, book))
            name = f"{name} {second}"
        verb = self.verbs[name]
        if (kinds := verb.kinds(len(typed))) is None:
            raise misspelt(text, book.as_typed(verb.example))
        try:
            words = [self._spell(state, *pair) for pair in zip(kinds, typed, strict=True)]
            return Move.of(name, *verb.tidy(state, words))
        except NotAMove as error:
            raise misspelt(text, book.as_typed(verb.example), error.text) from None

    def _with_its_verb(self, state: S, text: str) -> str:
        """A roll or a draw that is due may be typed without its verb: "2 4 6 1 5"."""
        due = self._phases[self.phase(state)].chance
        words = text.replace(",", " ").lower().split() if due and isinstance(text, str) else []
        if due and words and words[0] not in self.examples and (kinds := due.kinds(len(words))):
            with suppress(NotAMove):
                self._spell(state, kinds[0], words[0])
                return f"{due.name} {text}"
        return text

    def _spell(self, state: S, kind: str, typed: str) -> str:
        try:
            return self.words[kind].spell(state, typed)
        except NotAMove:
            if english := self.book.notation.get(slug(typed)):
                return self.words[kind].spell(state, english)
            raise

    def _read(self, move: str) -> tuple[str, Args]:
        """The verb's name and the args of a well-spelt move."""
        name, *words = move.split()
        if name not in self.verbs:
            name = f"{name} {words.pop(0)}"
        kinds = self.verbs[name].kinds(len(words)) or []
        return name, tuple(self.words[k].value(w) for k, w in zip(kinds, words, strict=True))
