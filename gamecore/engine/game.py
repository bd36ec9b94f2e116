"""A game in progress: a start and a history, with undo, redo, save and load."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self, TypeVar, cast

from gamecore.engine.events import Entry, Event, PlayedMove
from gamecore.engine.luck import Luck, new_seed
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import RECORD_FORMAT, ChanceMode, Record, Seed
from gamecore.engine.rules import CHANCE, NOBODY, AnyState, Viewer, resolve
from gamecore.formats import files
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.packs import Pack, PackSource
from gamecore.formats.schema import Model, plain, validate
from gamecore.words.errors import BadFile, BadSetup, GameError, one_of
from gamecore.words.text import LANGUAGES, phrase, quote

G = TypeVar("G", bound="Game")
SETUP_PLACE = 0
"""The luck key of whatever the setup leaves to chance."""


class _Options(Model):
    seed: Seed | None
    chance: ChanceMode
    position: Json | None


def _checked(seed: object, chance: object, position: object) -> _Options:
    return validate(_Options, {"seed": seed, "chance": chance, "position": position}, BadSetup)


def check_language(lang: object) -> str:
    return one_of(lang, LANGUAGES, phrase("engine.language"))


class Game:
    """A game and its history. `gamecore.new` and `gamecore.load` make one.

    In a notebook it draws its board.

    Attributes:
        setup: Its options, completed.
        seed: Fixes every roll and draw.

    Example:
        >>> game = gamecore.new("sillage", players=3, seed=1)
        >>> game.over, game.player, game.winners, game.can_undo
        (False, 0, [], False)
    """

    def __init__(
        self,
        rules: PhasedRules,
        setup: JsonLike | None = None,
        *,
        seed: int | None = None,
        chance: str = "seeded",
        position: JsonLike | None = None,
        pack: PackSource = None,
        lang: str | None = None,
    ) -> None:
        options = _checked(seed, chance, position)
        self.rules = rules
        self.lang = None if lang is None else check_language(lang)
        self.seed = new_seed() if options.seed is None else options.seed
        self.chance: str = options.chance
        self.pack = rules.load_pack(pack)
        self._position = copy.deepcopy(options.position) if options.position else {}
        if isinstance(self._position.get("setup"), Mapping):
            setup = rules.overrule(self._position.pop("setup"), setup or {})
        self.setup = rules.setup(setup or {}, self.pack, Luck(self.seed, SETUP_PLACE))
        self.start = rules.start(self.setup, self.pack, copy.deepcopy(self._position))
        self.steps: list[PlayedMove] = []
        self.seating: tuple[str | None, ...] | None = None
        """The name of each seat's bot, or `None` for a person, once a board has seated them."""
        self._undone: list[list[PlayedMove]] = []
        self._recorded_luck: dict[tuple[int, ...], Move] = {}
        self._run_on()

    # Looking

    @property
    def state(self) -> AnyState:
        """The whole state, secrets included."""
        return self.steps[-1].state if self.steps else self.start

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.rules.actor(self.state) == NOBODY

    @property
    def player(self) -> int | None:
        """Who must decide, from 0. `None` while a roll or a draw is due, and after the end."""
        actor = self.rules.actor(self.state)
        return actor if actor >= 0 else None

    @property
    def winners(self) -> list[int]:
        """The players who won, from 0: none before the end, and several for a shared win."""
        return list(self.rules.winners(self.state))

    @property
    def moves(self) -> list[Move]:
        """Every move so far, chance included."""
        return [step.move for step in self.steps]

    def legal_moves(self) -> list[Move]:
        """The moves that `play` would accept now. Each is a `str`, with a `verb` and `args`.

        Example:
            >>> gamecore.new("sillage", players=2, chance="manual").legal_moves()[0].verb
            'draw'
        """
        return self.rules.legal_moves(self.state)

    def outcomes(self) -> list[tuple[Move, Fraction]]:
        """The roll or draw that is due, as (move, odds) pairs, or `[]`. It knows the secrets.

        Example:
            >>> gamecore.new("skies", chance="manual").outcomes()[0]
            ('roll g1 g1 g1 w1 w1', Fraction(1, 7776))
        """
        return self.rules.outcomes(self.state) if self.rules.actor(self.state) == CHANCE else []

    def position(self, player: Viewer | None = "all") -> Json:
        """The position as JSON-ready data, which `gamecore.new(position=…)` takes back.

        Args:
            player: Whose eyes: a player from 0, "public" for an onlooker, or "all" for no secrets.

        Example:
            >>> gamecore.new("skies").position()["damage"]
            0
        """
        position = self.rules.position(self.rules.seen_by(self.state, self.viewer(player)))
        return {"setup": copy.deepcopy(self.setup), **position}

    def events(self, player: Viewer | None = "public") -> list[Event]:
        """All that has happened so far. `str(event)` is a sentence, and `event.rule` its rule.

        Args:
            player: Whose eyes: a player from 0, "public" for an onlooker, or "all" for no secrets.

        Example:
            >>> [event.rule for event in gamecore.new("skies").events()]
            ['skies.roll']
        """
        return self.events_of(self.steps, self.viewer(player))

    def events_of(self, steps: Iterable[PlayedMove], viewer: Viewer) -> list[Event]:
        rules, lang = self.rules, self.lang
        return [Event(rules, entry, viewer, lang) for step in steps for entry in step.entries]

    def viewer(self, player: Viewer | None) -> Viewer:
        count, player = self.rules.players(self.start), cast(Viewer | None, plain(player))
        if player is None:
            return "public"
        if player in ("public", "all") or (type(player) is int and 0 <= player < count):
            return player
        message = phrase("engine.no-such-player")
        raise self._error(GameError(message(player=quote(player), last=count - 1)))

    # Playing

    def play(self, move: str) -> list[Event]:
        """Play a move, then any seeded roll or draw. Returns the events that all may see.

        Args:
            move: In the game's notation, in any letter case.

        Raises:
            IllegalMove: The rules refuse it. The game is left as it was.
            NotAMove: It is not in the notation.

        Example:
            >>> game = gamecore.new("skies", position={"hand": ["g2", "g4", "g6", "w1", "w5"]})
            >>> [event.kind for event in game.play("place g4 B1")][:2]
            ['placed', 'aa-gun']
        """
        played = len(self.steps)
        try:
            self._push(self.rules.check(self.state, move))
        except GameError as error:
            self._error(error)
            raise
        self._undone.clear()
        self._run_on()
        return self.events_of(self.steps[played:], "public")

    def undo(self) -> None:
        """Go back to just before the last decision. The same dice will come again.

        Example:
            >>> game = gamecore.new("skies", position={"hand": ["g2", "g4", "g6", "w1", "w5"]})
            >>> events = game.play("place g4 B1")
            >>> game.undo()
            >>> game.moves
            []
            >>> game.redo()
            >>> game.moves
            ['place g4 B1']
        """
        last = self._last_decision()
        if last is None:
            raise self._error(GameError(phrase("engine.nothing-to-undo")))
        self._undone.append(self.steps[last:])
        del self.steps[last:]

    def redo(self) -> None:
        """Play again what `undo` took back."""
        if not self._undone:
            raise self._error(GameError(phrase("engine.nothing-to-redo")))
        self.steps += self._undone.pop()
        self._run_on()

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision for `undo` to take back."""
        return self._last_decision() is not None

    @property
    def can_redo(self) -> bool:
        """Whether `undo` has taken back something that `redo` can play again."""
        return bool(self._undone)

    def chance_move(self) -> Move:
        """The roll or draw that is due, as the seed gives it."""
        state = self.state
        key = self.rules.luck_key(state)
        # A loaded record's own rolls come first, so that undoing gives no fresh one.
        recorded = self._recorded_luck.get(key)
        if recorded and self.rules.refusal(state, recorded) is None:
            return recorded
        return self.rules.chance(state, Luck(self.seed, *key))

    def set_chance(self, chance: str) -> None:
        """Go on with the seed's dice ("seeded") or with typed ones ("manual")."""
        self.chance = one_of(chance, ("seeded", "manual"), phrase("engine.chance-mode"))
        self._run_on()

    def fork(
        self, moves: int | None = None, *, chance: str | None = None, seed: int | None = None
    ) -> Game:
        """A separate game with the same past, to try something else on.

        Args:
            moves: How many of this game's `moves` it keeps: all, by default.
            chance: "seeded" or "manual", if it is to differ from this game's.
            seed: Gives other rolls and draws from there on.

        Example:
            >>> game = gamecore.new("skies", position={"hand": ["g2", "g4", "g6", "w1", "w5"]})
            >>> events = game.fork().play("place g4 B1")
            >>> game.moves
            []
        """
        moves = plain(moves)
        if moves is not None and (type(moves) is not int or abs(moves) > len(self.steps)):
            message = phrase("engine.no-such-moment", moves=quote(moves), n=len(self.steps))
            raise self._error(GameError(message))
        twin = self._copy_as(Game)
        twin.steps, twin._undone = self.steps[:moves], []
        if seed is None:
            twin._recorded_luck = {**self._recorded_luck, **self._typed_luck()}
        else:
            twin.seed = _checked(seed, self.chance, None).seed or 0
            twin._recorded_luck = twin._typed_luck()
        twin.set_chance(chance or self.chance)
        return twin

    def __copy__(self) -> Self:
        return self._copy_as(type(self))

    def _copy_as(self, kind: type[G]) -> G:
        """With a history of its own, so that playing on leaves the original as it is."""
        twin = kind.__new__(kind)
        for name, value in vars(self).items():
            setattr(twin, name, copy.copy(value) if isinstance(value, list | dict) else value)
        return twin

    def rematch(self) -> Game:
        """After a defeat in Under Falling Skies: a new game, with the city on its damaged side.

        Example:
            >>> game = gamecore.new("skies", seed=1)
            >>> while not game.over:
            ...     events = game.play(game.legal_moves()[0])
            >>> game.rematch().setup["damaged"]
            True
        """
        options = self.rules.rematch(self.setup, self.state)
        if options is None:
            raise self._error(GameError(phrase("engine.no-rematch")))
        return Game(self.rules, options, chance=self.chance, pack=self.pack, lang=self.lang)

    def _push(self, move: Move) -> None:
        """Apply a legal move, and add it to the history with all that it logs."""
        entries: list[Entry] = []

        def log(kind: str, state: AnyState, /, **values: object) -> None:
            entries.append((kind, state, values))

        before = self.state
        after = self.rules.apply(before, move, log)
        self.steps.append(PlayedMove(self.rules.actor(before), move, entries, after))

    def _run_on(self) -> None:
        """Play the rolls and draws that are due, unless they are to be typed."""
        while self.chance == "seeded" and self.rules.actor(self.state) == CHANCE:
            self._push(self.chance_move())

    def _is_decision(self, index: int) -> bool:
        return self.steps[index].actor != CHANCE or self.chance == "manual"

    def _last_decision(self) -> int | None:
        return next(filter(self._is_decision, reversed(range(len(self.steps)))), None)

    def _typed_luck(self) -> dict[tuple[int, ...], Move]:
        """The outcomes so far that the seed would not give again, by their luck key."""
        rules, before = self.rules, [self.start, *(step.state for step in self.steps)]
        luck = {}
        for state, step in zip(before, self.steps, strict=False):
            if step.actor == CHANCE:
                key = rules.luck_key(state)
                if step.move != rules.chance(state, Luck(self.seed, *key)):
                    luck[key] = step.move
        return luck

    def _error(self, error: GameError) -> GameError:
        error.lang = self.lang
        return error

    # Records

    def record(self) -> Json:
        """All that is needed to replay this game, secrets included, as JSON-ready data.

        Example:
            >>> gamecore.new("skies", seed=7).record()["seed"]
            7
        """
        record: Json = {
            "format": RECORD_FORMAT,
            "game": self.rules.name,
            "versions": {"rules": self.rules.version, "pack": self.pack.version},
            "setup": copy.deepcopy(self.setup),
            "seed": self.seed,
            "chance": self.chance,
        }
        if self.seating:
            record["seats"] = list(self.seating)
        if self._position:
            record["position"] = copy.deepcopy(self._position)
        if not self.rules.is_bundled(self.pack):
            record["pack"] = self.pack.data()
        return {**record, "moves": [str(step.move) for step in self.steps]}

    def save(self, path: files.PathLike) -> None:
        """Write the record to a file, which `gamecore.load` opens. It holds the secrets.

        Args:
            path: The file. One that exists is replaced, and is left whole if the save fails.

        Example:
            >>> gamecore.new("skies").save("mine.json")
        """
        files.write_atomically(path, files.to_json(self.record()))

    def replay(self, moves: Iterable[str]) -> Self:
        """Play recorded moves, chance included. An error gives the number of the move."""
        for number, text in enumerate(moves, 1):
            try:
                self._push(self.rules.check(self.state, text))
            except GameError as error:
                message = phrase("engine.bad-move-in-record")
                raise BadFile(message(n=number, move=quote(text), why=error.text)) from error
        self._recorded_luck = self._typed_luck()
        return self

    @staticmethod
    def from_record(data: object, *, lang: str | None = None) -> Game:
        files.check_format(data, RECORD_FORMAT, "record")
        record = validate(Record, data, BadFile)
        try:
            rules, pack = record.components()
            game = Game(
                rules,
                record.setup,
                seed=record.seed,
                chance="manual",
                position=record.position,
                pack=pack,
                lang=lang,
            )
        except BadSetup as error:
            raise BadFile(error.text) from error
        if record.seed is None and record.moves:
            _check_setup_is_settled(rules, record.setup, pack)
        if record.seats is not None:
            players = rules.players(game.start)
            if record.format < RECORD_FORMAT or len(record.seats) != players:
                raise BadFile(phrase("engine.seats-do-not-fit", n=players))
            game.seating = tuple(record.seats)
        game.replay(record.moves).set_chance(record.chance)
        return game

    @staticmethod
    def from_bytes(content: bytes, *, lang: str | None = None) -> Game:
        return Game.from_record(files.parse_json(files.decode(content)), lang=lang)

    # Showing

    def __repr__(self) -> str:
        number, phase = self.rules.clock(self.state)
        moment = f"{self.rules.book.word('round').say(self.lang)} {number}"
        return f"<{self.rules.title}: {moment}, {self.rules.book.word(phase).say(self.lang)}>"

    def _repr_mimebundle_(self, **_: object) -> object:
        view = self.rules.seen_by(self.state, "public")
        return resolve(self.rules.table)(self.rules).bundle(view, repr(self), self.lang)


def _check_setup_is_settled(rules: PhasedRules, setup: JsonLike, pack: Pack) -> None:
    luck = Luck(0)
    settled = rules.setup(setup, pack, luck)
    if luck.used:
        raise BadFile(phrase("engine.setup-needs-seed", settled=str(settled)))
