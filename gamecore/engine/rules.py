"""What a game must provide. Everything else (history, records, widgets, bots) builds on this."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.formats.packs import Pack, check_game, pack_from_data, read_pack
from gamecore.formats.schema import Model, validate
from gamecore.words.errors import BadFile, BadSetup, GameError, IllegalMove
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text, phrase

S = TypeVar("S")
CHANCE = -1
NOBODY = -2
Viewer = int | Literal["public", "all"]
"""Who is looking: a player, an onlooker, or someone who may see every secret."""


class Log(Protocol):
    """Where `apply` tells what happens, with the state just after it.

    With `secret=(players, values)`, those players read the event `<kind>-seen` instead,
    which may use these further values. Nobody else ever gets them.
    """

    def __call__(self, kind: str, state: Any, /, **values: Any) -> None: ...


def silent(kind: str, state: Any, /, **values: Any) -> None:
    """The log of a move that nobody watches."""


class Refusal(NamedTuple):
    """The rule (its name in `messages.toml`) that forbids a move, and its sentence's values."""

    rule: str
    values: dict[str, Any]


def refuse(rule: str, /, **values: Any) -> Refusal:
    return Refusal(rule, values)


def resolve(target: Any) -> Any:
    """The object that "module:name" points to, so that heavy layers load on first use."""
    if not isinstance(target, str):
        return target
    module, _, name = target.partition(":")
    return getattr(import_module(module), name)


def player_name(player: int) -> Text:
    """Players count from 0 in code and from 1 on the page."""
    return phrase("engine.player-n", n=player + 1)


class Rules(ABC, Generic[S]):
    """The rules of one game, as pure functions of an immutable state `S`."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1
    book: ClassVar[Rulebook]
    examples: ClassVar[Mapping[str, str]]
    """One move for each verb of the notation."""
    table: ClassVar[Any]
    """Its `draw.table.Table` class, or "module:name"."""
    bots: ClassVar[Mapping[str, Any]] = {}
    """Its bots besides "random": each a function, a class, or "module:name"."""
    debrief: ClassVar[str | None] = None
    """A function, as "module:name", from a lost game to the sentences that say why."""
    editing: ClassVar[str | None] = None
    """The module that lists a position's fields for the editor: see `lessons/fields.py`."""
    questions: ClassVar[str | None] = None
    """What practice may ask, as "module:name": see `lessons/questions.py`."""
    match: ClassVar[str | None] = None
    """Its `analysis.matches.Match` class, as "module:name", for a fast path or more columns."""
    tracks: ClassVar[tuple[str, ...]] = ()
    """The `facts` that a traced simulation follows from round to round."""
    space_part: ClassVar[str] = "space"
    """What the scene calls a decision's `space`, for the heat map: "space" for "space B2"."""
    seats: ClassVar[int] = 1
    """How many players there are, unless `players` works it out."""
    has_secrets: ClassVar[bool] = False
    folder: ClassVar[Path | None] = None
    """Holds `examples.toml`, `exercises.toml` and `packs/<name>-<version>/`."""
    options_model: ClassVar[type[Model]] = Model
    """The options of a new game."""
    pack_model: ClassVar[type[Pack]] = Pack
    pack_version: ClassVar[int] = 1
    """The bundled pack that a new game uses. Earlier ones ship for ever."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    # Starting

    def setup(self, options: Mapping[str, Any], pack: Any, luck: Luck) -> dict[str, Any]:
        """The options checked, completed and with nothing left to chance, or `BadSetup`."""
        return validate(self.options_model, dict(options), BadSetup).model_dump()

    def overrule(self, carried: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """The setup that a position carries, under the options that are given beside it."""
        return {**carried, **given}

    @abstractmethod
    def start(self, setup: Mapping[str, Any], pack: Any, position: Mapping[str, Any]) -> S:
        """The first state. `position` is partial, and empty for an ordinary start."""

    def rematch(self, setup: Mapping[str, Any], state: S) -> dict[str, Any] | None:
        """The options of the rematch that the rules offer after this state, if any."""
        return None

    # Playing

    @abstractmethod
    def actor(self, state: S) -> int:
        """The player who must move, `CHANCE`, or `NOBODY` once the game is over."""

    @abstractmethod
    def parse(self, state: S, text: str) -> Move:
        """The text in its listed spelling, legal or not, or `NotAMove`."""

    @abstractmethod
    def candidates(self, state: S) -> Iterable[Move]:
        """Every move that might be legal, once each. `refusal` has the last word."""

    @abstractmethod
    def refusal(self, state: S, move: Move) -> Refusal | None:
        """Why a parsed move is illegal in a game that is not over. It gives away no secret."""

    @abstractmethod
    def apply(self, state: S, move: Move, log: Log = silent) -> S:
        """The state after a legal move. Every move logs at least one event."""

    @abstractmethod
    def place(self, state: S) -> tuple[int, ...]:
        """Where this chance step stands in the game: with the seed, it fixes the outcome."""

    @abstractmethod
    def chance(self, state: S, luck: Luck) -> Move:
        """A roll or a draw, with its true odds."""

    def outcomes(self, state: S) -> list[tuple[Move, Fraction]]:
        """The roll or draw that is due, with its odds. For a view, unseen cards are pooled."""
        raise GameError(phrase("engine.game-does-not-list-odds", game=self.title))

    def legal_moves(self, state: S) -> list[Move]:
        if self.actor(state) == NOBODY:
            return []
        return [move for move in self.candidates(state) if self.refusal(state, move) is None]

    def check(self, state: S, text: str) -> Move:
        """The legal move that `text` spells. Raises `NotAMove` or `IllegalMove`."""
        move = self.parse(state, text)
        over = self.actor(state) == NOBODY
        if refusal := refuse("game-over") if over else self.refusal(state, move):
            raise IllegalMove(self.book.refusal(*refusal), f"{self.name}.{refusal.rule}")
        return move

    # Looking

    @abstractmethod
    def position(self, state: S) -> dict[str, Any]:
        """A state or a view as JSON-ready data, which `start` takes back."""

    @abstractmethod
    def clock(self, state: S) -> tuple[int, str]:
        """The round (or turn), and the rulebook's phase as a key of `[words]`."""

    @abstractmethod
    def winners(self, state: S) -> tuple[int, ...]:
        """Who has won: nobody before the end, several if it is shared."""

    def facts(self, state: S, player: int) -> Mapping[str, int | Fraction]:
        """The numbers that an exercise may aim at or ask for, each labelled in `[facts]`."""
        return {}

    def decision(self, state: S, move: Move) -> Mapping[str, str | int | None]:
        """A trace's columns for a move about to be played, such as "card" or "space"."""
        return {}

    def players(self, state: S) -> int:
        return self.seats

    def scores(self, state: S) -> tuple[int, ...]:
        return tuple(int(player in self.winners(state)) for player in range(self.players(state)))

    def view(self, state: S, viewer: int | Literal["public"]) -> S:
        """The state without what `viewer` may not see. The actor's view has the same moves."""
        return state

    def sample(self, view: S, player: int, rng: random.Random) -> S:
        """A whole state that `player` cannot tell from this view."""
        return view

    def seen_by(self, state: S, viewer: Viewer) -> S:
        return state if viewer == "all" else self.view(state, viewer)

    def editor(self) -> ModuleType | None:
        """The module that `editing` names, or else an `editing.py` beside the rules."""
        name = self.editing or f"{type(self).__module__.rpartition('.')[0]}.editing"
        return import_module(name) if not name.startswith(".") and find_spec(name) else None

    # Components

    def bundled_pack(self, version: int | None = None) -> Any:
        return _bundled_pack(type(self), version or self.pack_version)

    @classmethod
    def bundled_folder(cls, version: int) -> Path:
        assert cls.folder is not None
        (folder,) = (cls.folder / "packs").glob(f"*-{version}")
        return folder

    def load_pack(self, source: Any) -> Any:
        """The bundled pack for `None`; else a pack from its folder, its data or itself."""
        if source is None:
            return self.bundled_pack()
        if isinstance(source, Pack):
            pack = source
        elif isinstance(source, Mapping):
            check_game(source.get("game"), self.name)
            pack = pack_from_data(self.pack_model, source)
        else:
            pack = read_pack(self.pack_model, source, self.name)
        check_game(pack.game, self.name)
        return pack

    def is_bundled(self, pack: Pack) -> bool:
        if pack.version > self.pack_version:
            return False
        bundled = self.bundled_pack(pack.version)
        return pack is bundled or pack.data() == bundled.data()


@cache
def _bundled_pack(rules: type[Rules[Any]], version: int) -> Pack:
    if version > rules.pack_version:
        raise newer(phrase("engine.pack"), version, rules.pack_version)
    if rules.folder is None:
        return Pack(game=rules.name, name="standard")
    return read_pack(rules.pack_model, rules.bundled_folder(version))


def newer(what: Text, version: int, newest: int) -> BadFile:
    message = phrase("engine.it-needs-what-version-version")
    return BadFile(message(what=what, version=version, newest=newest))
