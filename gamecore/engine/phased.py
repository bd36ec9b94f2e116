"""Rules made of phases and verbs: reading, listing, refusing and playing moves, for any game."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypeVar

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, misspelt, nearest, split_move
from gamecore.engine.rules import CHANCE, NOBODY, Log, Refusal, Viewer, refuse, resolve, silent
from gamecore.engine.verbs import Args, Chance, Phase, Verb, Word
from gamecore.formats.files import Json, JsonLike, as_path
from gamecore.formats.packs import Pack, check_game, pack_from_data, read_pack
from gamecore.formats.schema import Model, validate
from gamecore.words.errors import BadFile, BadSetup, IllegalMove, NotAMove
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text, phrase, slug

S = TypeVar("S", default=Any)


class PhasedRules(ABC, Generic[S]):
    """The rules of one game, as pure functions of an immutable state `S`."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1
    book: ClassVar[Rulebook]
    table: ClassVar[type | str]
    """Its `draw.table.Table` class, or "module:name"."""
    bots: ClassVar[Mapping[str, object]] = {}
    """Its bots besides "random": each a function, a class, or "module:name"."""
    levels: ClassVar[Mapping[str, str]] = {}
    """The coach's `bots.judge.Judge` classes as "module:name", weakest first, each under the name
    of the bot that it assumes. With none, the bot named "expert" must be a judge."""
    reasons: ClassVar[str | None] = None
    """A function, as "module:name", that says why a move is worse than another."""
    editing: ClassVar[str | None] = None
    """The module that lists a position's fields for the editor: see `lessons/fields.py`."""
    questions: ClassVar[str | None] = None
    """What practice may ask, as "module:name": see `lessons/questions.py`."""
    match: ClassVar[str | None] = None
    """Its `simulation.matches.Match` class, as "module:name", for a fast path or more columns."""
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
    phases: ClassVar[Sequence[Phase[Any]]]
    words: ClassVar[Mapping[str, Word[Any]]] = {}
    """Each kind of word that the verbs' forms name."""
    compiled_bots: ClassVar[tuple[str, ...]] = ()
    """Those of its `bots` that play on their own copy of the rules, and so on no house rule."""
    based_on: ClassVar[PhasedRules | None] = None
    """For a house rule, the game that it changes."""
    file: Path | None = None
    """The Python file that it comes from, if a user named one."""

    def __init__(self) -> None:
        self._phases: dict[str, Phase[S]] = {phase.name: phase for phase in self.phases}
        self.verbs: dict[str, Verb[S]] = {}
        """By name. Verbs that share one, in different phases, share its form."""
        for phase in self.phases:
            self.verbs |= {n: verb for n, verb in phase.verbs.items() if n not in self.verbs}
        examples: dict[str, str] = {}
        for name, verb in self.verbs.items():
            examples.setdefault(name.split()[0], verb.example)
        self.examples = examples
        """One move for each verb, by its first word."""
        self.read = cache(self._read)

    def __reduce__(self) -> tuple[object, ...]:
        """How another process gets these rules."""
        if self.file:
            return resolve("gamecore.engine.registry:from_file"), (self.file, self.name)
        return type(self), ()

    @property
    def original(self) -> PhasedRules:
        """The game as printed, under any house rules."""
        return self.based_on.original if self.based_on else self

    # Starting

    def setup(self, options: JsonLike, pack: Any, luck: Luck) -> Json:
        """The options checked, completed and with nothing left to chance, or `BadSetup`."""
        return validate(self.options_model, dict(options), BadSetup).model_dump()

    def overrule(self, carried: JsonLike, given: JsonLike) -> Json:
        """The setup that a position carries, under the options that are given beside it."""
        return {**carried, **given}

    @abstractmethod
    def start(self, setup: JsonLike, pack: Any, position: JsonLike) -> S:
        """The first state. `position` is partial, and empty for an ordinary start."""

    def rematch(self, setup: JsonLike, state: S) -> Json | None:
        """The options of the rematch that the rules offer after this state, if any."""
        return None

    # Playing

    @abstractmethod
    def phase(self, state: S) -> str:
        """The name of the phase that is under way."""

    def to_move(self, state: S) -> int:
        """The player who decides, in a phase that has a decision."""
        return 0

    def untimely(self, state: S, verb: str) -> Refusal:
        """Why a verb of another phase cannot be played now."""
        rule = f"{self.phase(state)}-phase"
        if f"{self.book.game}.{rule}" not in self.book.rules:
            raise NotAMove(phrase("engine.not-in-this-phase", verb=verb, phase=self.phase(state)))
        return refuse(rule)

    def advance(self, state: S, log: Log) -> S:
        """After each move: do all that needs none, up to the next decision, roll or draw."""
        return state

    # Looking

    @abstractmethod
    def position(self, state: S) -> Json:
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

    # What follows from it

    def actor(self, state: S) -> int:
        """The player who must move, `CHANCE`, or `NOBODY` once the game is over."""
        phase = self._phases[self.phase(state)]
        if phase.chance:
            return CHANCE
        return self.to_move(state) if phase.verbs else NOBODY

    def legal_moves(self, state: S) -> list[Move]:
        moves: list[Move] = []
        for verb in self._phases[self.phase(state)].verbs.values():
            moves += verb.legal_moves(state)
        return moves

    def check(self, state: S, text: str) -> Move:
        """The legal move that `text` spells. Raises `NotAMove` or `IllegalMove`."""
        move = self.parse(state, text)
        if refusal := self.refusal(state, move):
            raise IllegalMove(self.book.refusal(*refusal), f"{self.book.game}.{refusal.rule}")
        return move

    def refusal(self, state: S, move: Move) -> Refusal | None:
        """Why a parsed move is illegal. It gives away no secret."""
        name, args = self.read(move)
        verbs = self._phases[self.phase(state)].verbs
        if name in verbs:
            return verbs[name].refusal(state, *args)
        return self.untimely(state, name) if verbs else refuse("game-over")

    def apply(self, state: S, move: Move, log: Log = silent) -> S:
        """The state after a legal move. Every move logs at least one event."""
        name, args = self.read(move)
        verb = self._phases[self.phase(state)].verbs[name]
        return self.advance(verb.effect(state, log, *args), log)

    def luck_key(self, state: S) -> tuple[int, ...]:
        """With the seed, this fixes the outcome of the roll or draw that is due."""
        return self._due(state).luck_key(state)

    def chance(self, state: S, luck: Luck) -> Move:
        """The roll or draw that is due, as this luck gives it."""
        due = self._due(state)
        return due.move(due.pick(state, luck))

    def outcomes(self, state: S) -> list[tuple[Move, Fraction]]:
        """The roll or draw that is due, with its odds. For a view, unseen cards are pooled."""
        return self._due(state).odds(state)

    def _due(self, state: S) -> Chance[S]:
        chance = self._phases[self.phase(state)].chance
        assert chance, "no roll or draw is due"
        return chance

    # Notation

    def parse(self, state: S, text: str) -> Move:
        """The text as `legal_moves` would spell it, legal or not. Raises `NotAMove`."""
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

    # Components

    def bundled_pack(self, version: int | None = None) -> Any:
        return _bundled_pack(type(self.original), version or self.pack_version)

    @classmethod
    def bundled_folder(cls, version: int) -> Path:
        assert cls.folder is not None
        (folder,) = (cls.folder / "packs").glob(f"*-{version}")
        return folder

    def load_pack(self, source: object) -> Any:
        """The bundled pack for `None`; else a pack from its folder, its data or itself."""
        if source is None:
            return self.bundled_pack()
        game = self.original.name
        if isinstance(source, Pack):
            pack = source
        elif isinstance(source, Mapping):
            check_game(source.get("game"), game)
            pack = pack_from_data(self.pack_model, source)
        else:
            pack = read_pack(self.pack_model, as_path(source), game)
        check_game(pack.game, game)
        return pack

    def is_bundled(self, pack: Pack) -> bool:
        if pack.version > self.pack_version:
            return False
        bundled = self.bundled_pack(pack.version)
        return pack is bundled or pack.data() == bundled.data()


@cache
def _bundled_pack(rules: type[PhasedRules], version: int) -> Pack:
    if version > rules.pack_version:
        raise newer(phrase("engine.pack"), version, rules.pack_version)
    if rules.folder is None:
        return Pack(game=rules.name, name="standard")
    return read_pack(rules.pack_model, rules.bundled_folder(version))


def newer(what: Text, version: int, newest: int) -> BadFile:
    return BadFile(phrase("engine.needs-newer-version", what=what, version=version, newest=newest))
