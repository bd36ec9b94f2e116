"""How a game declares its moves. A phase lists its verbs, and a verb says four things:
how it is written, which words it may take, what forbids it, and what it does.

    HOLD = Verb("hold", bank, refusal=pot_is_empty)
    ROLL = Chance("roll FACE", add_to_pot, outcomes=six_faces, place=pot_so_far)
    PHASES = [Phase("choose", THROW, HOLD), Phase("roll", ROLL), Phase("over")]
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Refusal
from gamecore.words.errors import NotAMove
from gamecore.words.text import slug, suggest

S = TypeVar("S")
T = TypeVar("T")
Args = tuple[object, ...]
"""What follows a verb in a move. `str` of each one is its word."""


def each(words: Iterable[T]) -> list[tuple[T]]:
    """The options of a verb that takes one word: `each("AB")` is `[("A",), ("B",)]`."""
    return [(word,) for word in words]


class Word(NamedTuple, Generic[S]):
    """A kind of word in a move, such as a die or a card."""

    spell: Callable[[S, str], str]
    """A typed word, in lower case, as moves spell it. It raises `NotAMove` with a hint."""
    value: Callable[[str], object] = str
    """What a verb's functions get for that word: an enum's member, say, or an `int`."""


def among(
    known: Collection[object] | Callable[[S], Iterable[object]],
    value: Callable[[str], object] = str,
) -> Word[S]:
    """A word from a list, which may depend on the state (the cards of its pack)."""

    def spell(state: S, typed: str) -> str:
        listed = [str(word) for word in (known if isinstance(known, Collection) else known(state))]
        if typed in listed:
            return typed
        wanted = slug(typed).replace("−", "-")
        if found := next((word for word in listed if slug(word) == wanted), None):
            return found
        raise NotAMove(suggest(typed, listed))

    return Word(spell, value)


class Verb(Generic[S]):
    """A kind of move.

    `form` is its name, then the kind of each word in capitals: "place DIE SPACE". A last kind
    may repeat ("roll DIE..."), and the last ones may be left out ("play CARD TARGET?").

    `effect(state, log, *args)` is the state after it. `options(state)` lists the args worth
    trying, and the legal moves are those for which `refusal(state, *args)` finds nothing.
    Where a move can be written in several ways, `tidy(state, words)` picks the one to keep.
    """

    def __init__(
        self,
        form: str,
        effect: Callable[..., S],
        *,
        example: str | None = None,
        options: Callable[[S], Iterable[Args]] = lambda state: ((),),
        refusal: Callable[..., Refusal | None] = lambda state, *args: None,
        tidy: Callable[[S, list[str]], list[str]] = lambda state, words: words,
    ) -> None:
        self.form = form
        self.name = " ".join(word for word in form.split() if not word.isupper())
        self.slots = [word for word in form.split() if word.isupper()]
        self.example = example or form
        self.effect, self.options, self.refusal, self.tidy = effect, options, refusal, tidy

    def move(self, args: Args) -> Move:
        return spell(self.name, *args)

    def legal_moves(self, state: S) -> list[Move]:
        moves = []
        for args in self.options(state):
            if self.refusal(state, *args) is None:
                moves.append(spell(self.name, *args))
        return moves

    def kinds(self, count: int) -> list[str] | None:
        """The kind of each of that many words, unless the form takes another number."""
        slots = self.slots
        if slots and slots[-1].endswith("..."):
            slots = slots + slots[-1:] * (count - len(slots))
        needed = sum(not slot.endswith("?") for slot in slots)
        fits = needed <= count <= len(slots)
        return [slot.rstrip("?.") for slot in slots[:count]] if fits else None


class Chance(Verb[S]):
    """A roll or a draw.

    `outcomes(state)` lists each one's args once, with its number of ways. For a view, it pools
    the cards that the viewer has not seen. `place(state)` is its luck key: numbers, such as the
    round, that no other roll or draw of the game has. With the seed, they fix the outcome.
    `pick(state, luck)` is for a quicker way to draw than listing every outcome.
    """

    def __init__(
        self,
        form: str,
        effect: Callable[..., S],
        *,
        outcomes: Callable[[S], Iterable[tuple[Args, int | Fraction]]],
        place: Callable[[S], tuple[int, ...]],
        pick: Callable[[S, Luck], Args] | None = None,
        example: str | None = None,
        refusal: Callable[..., Refusal | None] = lambda state, *args: None,
        tidy: Callable[[S, list[str]], list[str]] = lambda state, words: words,
    ) -> None:
        super().__init__(form, effect, example=example, refusal=refusal, tidy=tidy)
        self.options = lambda state: [args for args, _ in outcomes(state)]
        self.outcomes, self.luck_key, self.pick = outcomes, place, pick or self._by_ways

    def odds(self, state: S) -> list[tuple[Move, Fraction]]:
        outcomes = list(self.outcomes(state))
        total = sum(ways for _, ways in outcomes)
        return [(self.move(args), Fraction(ways, total)) for args, ways in outcomes]

    def _by_ways(self, state: S, luck: Luck) -> Args:
        return luck.choice([args for args, ways in self.outcomes(state) for _ in range(int(ways))])


class Phase(Generic[S]):
    """A moment of the game, and the verbs that may be played in it.

    With a `Chance`, a roll or a draw is due. With no verb, the game is over.
    """

    def __init__(self, name: str, *verbs: Verb[S]) -> None:
        self.name = name
        self.verbs = {verb.name: verb for verb in verbs}
        self.chance = next((verb for verb in verbs if isinstance(verb, Chance)), None)

    def replacing(self, new: Verb[S]) -> Phase[S]:
        """This phase, with `new` standing in for its verb of the same name."""
        return Phase(self.name, *{**self.verbs, new.name: new}.values())
