"""One setup and one set of bots, played on the readable rules. A game is known by its number."""

from __future__ import annotations

import copy
import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache
from random import Random
from typing import ClassVar, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from gamecore.bots.bot import Bot, Specialist
from gamecore.bots.playout import Playout, play_out
from gamecore.engine.game import SETUP_PLACE, Game
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import MAX_MOVES
from gamecore.engine.rules import CHANCE, NOBODY, AnyState, resolve
from gamecore.formats.files import JsonLike
from gamecore.formats.packs import Pack
from gamecore.formats.schema import plain
from gamecore.simulation.entrants import Entrant, seeded_modules, told_apart
from gamecore.simulation.played import Choice, Played
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import Text, join, phrase

S = TypeVar("S", default=AnyState)
Options = JsonLike
"""A game's setup, with perhaps a "pack" and a "position"."""
Setup = Mapping[str, object]
Row = tuple[int, ...]
"""The rounds, the moves, a bit for each winning seat, each seat's score, then the details."""


class Detail(NamedTuple):
    """A column that one game adds to the table. With `words`, a row holds an index into them."""

    name: str
    label: Text
    words: Sequence[str] = ()
    reported: Mapping[str, Text] = {}
    """The words whose rates the summary gives."""


class Playouts(Protocol):
    """A fast way to play many games to their end from one state, for a game of one player."""

    bot: str
    """Who plays them."""

    def prepare(self, tell: Callable[[Text], None]) -> None:
        """Get ready. `tell` explains a wait."""

    def wins(self, state: AnyState, seeds: Sequence[int]) -> list[bool]:
        """Whether each seed's game is won. It releases the GIL, so threads may share the work."""


class Match(Generic[S]):
    """Making one checks everything, so that bad input is refused before any game is played.

    A game's own subclass, which `PhasedRules.match` names, adds columns and faster ways to play.
    """

    playouts: ClassVar[Playouts | None] = None
    details: ClassVar[Sequence[Detail]] = ()
    compiled: ClassVar[bool] = False
    block = 1
    """How many games are worth a task of their own."""

    def __init__(
        self,
        rules: PhasedRules[S],
        entrants: Sequence[Entrant],
        options: Options,
        seed: int,
        rotate: bool,
        traced: bool = False,
    ) -> None:
        self.rules, self.entrants, self.rotate, self.traced = rules, entrants, rotate, traced
        self.names = told_apart(entrant.name for entrant in entrants)
        # Unrelated runs share no game, and a longer run begins with the games of a shorter one.
        self.first_seed = Luck(seed).below(10**12)
        first = new_game(rules, options, self.first_seed)
        self.options, self.position = copy.deepcopy((_setup(options), options.get("position")))
        if self.position and isinstance(self.position.get("setup"), Mapping):
            self.position = dict(self.position)
            self.options = rules.overrule(self.position.pop("setup"), self.options)
        self.seats = rules.players(first.start)
        usual = first.pack is rules.bundled_pack()
        self._pack_text = None if usual else json.dumps(first.pack.data())
        self._starts: dict[str, tuple[Setup, S]] = {}
        self._check_seats(first.setup)
        for entrant in entrants:
            entrant.fresh().check(first.pack)

    @classmethod
    def quickest(cls, entrants: Sequence[Entrant]) -> type[Match]:
        """The kind of match that plays these bots fastest."""
        return cls

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_starts": {}}

    @property
    def pack(self) -> Pack:
        return _pack(type(self.rules.original), self._pack_text)

    @property
    def width(self) -> int:
        return 3 + self.seats + len(self.details)

    @property
    def caveats(self) -> list[Text]:
        """What the bots have to say about playing on this pack."""
        brains = [entrant.fresh().brain for entrant in self.entrants]
        said = [brain.caveat(self.pack) for brain in brains if isinstance(brain, Specialist)]
        return [caveat for caveat in said if caveat]

    def seat(self, number: int) -> int:
        """Where the first bot sits in a game. The others follow it."""
        return number * self.rotate % self.seats

    def prepare(self, tell: Callable[[Text], None]) -> None:
        """Get ready to play. `tell` explains a wait."""

    def bot(self, entrant: Entrant, generator: Random | None) -> Bot:
        """An entrant, ready for one game."""
        return entrant.fresh(generator)

    def start(self, number: int) -> tuple[Setup, S]:
        """The setup and the first state of a game."""
        if "fixed" in self._starts:
            return self._starts["fixed"]
        pack, luck = self.pack, Luck(self.first_seed + number, SETUP_PLACE)
        setup = self.rules.setup(self.options, pack, luck)
        key = repr(setup) if luck.used else "fixed"
        if key not in self._starts:
            self._starts[key] = setup, self.rules.start(setup, pack, self.position or {})
        return self._starts[key]

    def play(self, numbers: range) -> Played:
        played = Played()
        for number in numbers:
            moves, states = self._play(number)
            played.rows.extend(self.row(self.start(number)[0], states[-1], len(moves)))
            if self.traced:
                self.trace(played, number, moves, states)
        return played

    def trace(self, played: Played, number: int, moves: list[Move], states: list[S]) -> None:
        """Add a game's decisions, and its tracks after the last move of each round."""
        rules, rounds = self.rules, [self.rules.clock(state)[0] for state in states]
        for step, move in enumerate(moves):
            if (seat := rules.actor(states[step])) != CHANCE:
                played.decisions.extend((number, step, rounds[step], seat))
                played.choices.append(self.choice(rules, states[step], move))
            if rounds[step + 1] != rounds[step] or step == len(moves) - 1:
                facts = [rules.facts(states[step + 1], seat) for seat in range(self.seats)]
                tracks = [int(each[name]) for each in facts for name in rules.tracks]
                played.rounds.extend((number, rounds[step], *tracks))

    @staticmethod
    def choice(rules: PhasedRules[S], state: S, move: Move) -> Choice:
        return {"move": str(move), "verb": move.verb, **rules.decision(state, move)}

    def moves(self, number: int) -> list[Move]:
        return self._play(number).moves

    def game(self, number: int, lang: str | None) -> Game:
        """A game played again from its seed, this time with its history."""
        game = Game(
            self.rules,
            self.options,
            seed=self.first_seed + number,
            chance="manual",
            position=self.position,
            pack=self.pack,
            lang=lang,
        )
        game.replay(self.moves(number)).set_chance("seeded")
        return game

    def row(self, setup: Setup, state: S, moves: int) -> Row:
        winners = sum(1 << seat for seat in self.rules.winners(state))
        return self.rules.clock(state)[0], moves, winners, *self.rules.scores(state)

    def _play(self, number: int) -> Playout[S]:
        rules, seed, (setup, start) = self.rules, self.first_seed + number, self.start(number)
        ours = all(entrant.bundled for entrant in self.entrants)
        with nullcontext() if ours else seeded_modules(seed) as generator:
            bots = deque(self.bot(entrant, generator) for entrant in self.entrants)
            bots.rotate(self.seat(number))

            def decide(state: S, seed: int, played: int) -> Move:
                return bots[rules.actor(state)].decide(state, seed, played, setup)

            game = play_out(rules, start, seed, decide, longest=MAX_MOVES)
        if rules.actor(game.end) != NOBODY:
            position = str({"setup": setup, **rules.position(game.end)})
            endless = phrase("simulation.endless", seed=seed, n=MAX_MOVES, last=game.moves[-4:])
            raise GameError(endless(position=position))
        return game

    def _check_seats(self, setup: Setup) -> None:
        if len(self.entrants) == self.seats:
            return
        message = phrase(
            "simulation.wrong-seats",
            title=self.rules.title,
            seats=self.seats,
            n=len(self.entrants),
        )
        if "players" in setup:
            message = join([message, phrase("simulation.players-sets-seats")])
        elif len(self.entrants) > self.seats:
            message = join([message, phrase("simulation.use-compare")])
        raise BadSetup(message)


def match_of(rules: PhasedRules) -> type[Match]:
    kind: type[Match] = resolve(rules.match or Match)
    return kind


def new_game(rules: PhasedRules, options: Options, seed: int) -> Game:
    pack, position = options.get("pack"), options.get("position")
    return Game(rules, _setup(options), seed=seed, pack=pack, position=position)


def _setup(options: Options) -> dict[str, object]:
    return {key: plain(v) for key, v in options.items() if key not in ("pack", "position")}


@lru_cache(maxsize=32)
def _pack(rules: type[PhasedRules], text: str | None) -> Pack:
    """Once in each worker: the games cache their tables by a pack's identity."""
    pack: Pack = rules().load_pack(text and json.loads(text))
    return pack
