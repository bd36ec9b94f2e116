"""Under Falling Skies: which move belongs to which phase. Each phase has its own file."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, misspelt, spell, split_move
from gamecore.engine.rules import CHANCE, NOBODY, Log, Refusal, Rules, refuse, silent
from gamecore.formats.schema import Flag, Model, validate
from gamecore.skies.pack import TILES, SkiesPack, lay_board
from gamecore.skies.position import DIE, SPACE, from_position, to_position
from gamecore.skies.rules import dice, mothership, robots, rooms
from gamecore.skies.rules.board import COLUMNS, DEPTH
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import phrase


class Verb(NamedTuple):
    example: str
    pattern: str
    phases: tuple[str, ...]
    refusal: Callable[..., Refusal | None]
    apply: Callable[..., State]


_ANY_BUT_ROLL = ("dice", "rooms", "robot", "spawn")
VERBS = {
    "roll": Verb("g2 g4 g6 w1 w5", f"{DIE}( {DIE})*", ("roll",), dice.roll_refusal, dice.roll),
    "place": Verb("g4 B2", f"{DIE} {SPACE}", ("dice",), dice.place_refusal, dice.place),
    "boost": Verb("g2", DIE, ("dice",), dice.boost_refusal, dice.boost),
    "use": Verb("B2", SPACE, ("rooms",), rooms.use_refusal, rooms.use),
    "dig": Verb("", "", ("rooms",), rooms.dig_refusal, rooms.dig),
    "skip": Verb("B2", SPACE, ("rooms",), rooms.skip_refusal, rooms.skip),
    "end": Verb("", "", ("rooms",), lambda s: None, mothership.end),
    "robot": Verb("C2", SPACE, ("robot",), robots.install_refusal, robots.install),
    "spawn": Verb("C", "[A-E]", ("spawn",), mothership.spawn_refusal, mothership.spawn),
    "scrap": Verb("C2", SPACE, _ANY_BUT_ROLL, robots.scrap_refusal, robots.scrap),
}
_LISTS: dict[str, Callable[[State], list[Move]]] = {
    "roll": dice.rolls,
    "dice": dice.moves,
    "rooms": rooms.moves,
    "robot": robots.moves,
    "spawn": mothership.moves,
    "over": lambda s: [],
}
_BOOK_PHASE = {"roll": "dice", "robot": "rooms", "spawn": "mothership"}
_NOTATION = phrase("skies.notation")


class _Setup(Model):
    city: str | None = None
    damaged: Flag = False
    threat: Annotated[int, Field(strict=True, ge=0, le=len(TILES))] | None = None
    hard_tiles: list[Annotated[int, Field(strict=True, ge=1, le=len(TILES))]] | None = None


class Skies(Rules[State]):
    name = "skies"
    title = "Under Falling Skies"
    folder = Path(__file__).with_name("data")
    book = Rulebook(name, folder / "messages.toml")
    examples: ClassVar = {name: f"{name} {verb.example}".strip() for name, verb in VERBS.items()}
    table = "gamecore.skies.table:SkiesTable"
    editing = "gamecore.skies.table.editing"
    questions = "gamecore.skies.questions:QUESTIONS"
    bots: ClassVar = {
        "greedy": "gamecore.skies.bots.greedy:choose",
        "expert": "gamecore.skies.bots.expert:Expert",
    }
    debrief = "gamecore.skies.table.debrief:debrief"
    pack_model = SkiesPack

    def setup(self, options: Mapping[str, Any], pack: SkiesPack, luck: Luck) -> dict[str, Any]:
        given = validate(_Setup, options, BadSetup)
        name = next(iter(pack.city)) if given.city is None else given.city
        city = one_of(name, pack.city, phrase("skies.city"))
        tiles = given.hard_tiles
        if tiles is None:
            tiles = (
                [*TILES] if given.threat == len(TILES) else luck.sample(TILES, given.threat or 0)
            )
        elif given.threat is not None:
            raise BadSetup(phrase("skies.give-threat-or-hard-tiles"))
        if len(set(tiles)) < len(tiles):
            raise BadSetup(phrase("skies.hard-tiles-repeats-tile"))
        return {"city": city, "damaged": given.damaged, "hard_tiles": sorted(tiles)}

    def start(self, setup: Mapping[str, Any], pack: Any, position: Mapping[str, Any]) -> State:
        board = lay_board(pack, setup["city"], setup["damaged"], tuple(setup["hard_tiles"]))
        return from_position(board, position)

    def rematch(self, setup: Mapping[str, Any], state: State) -> dict[str, Any] | None:
        if state.outcome in (None, "won"):
            return None
        return {"city": setup["city"], "damaged": True, "threat": len(setup["hard_tiles"])}

    def actor(self, state: State) -> int:
        return NOBODY if state.outcome else CHANCE if state.phase == "roll" else 0

    def parse(self, state: State, text: str) -> Move:
        move = _parse(text) if isinstance(text, str) else _parse.__wrapped__(text)
        if move.startswith("use") and (room := state.board.rooms.get(move[4:])):
            return spell("use", room.spaces[0])
        return move

    def candidates(self, state: State) -> list[Move]:
        """Each phase lists its moves with the very tests that refuse the others."""
        moves = _LISTS[state.phase](state)
        if state.robots and state.phase in _ANY_BUT_ROLL:
            moves += [spell("scrap", space) for space in sorted(state.robots)]
        return moves

    legal_moves = candidates

    def refusal(self, state: State, move: Move) -> Refusal | None:
        verb, args = _read(move)
        if state.phase not in verb.phases:
            return refuse(f"{state.phase}-phase")
        return verb.refusal(state, *args)

    def apply(self, state: State, move: Move, log: Log = silent) -> State:
        verb, args = _read(move)
        return verb.apply(state, log, *args)

    def place(self, state: State) -> tuple[int, ...]:
        return state.round, "".join(state.workers.values()).count("w")

    def chance(self, state: State, luck: Luck) -> Move:
        return dice.throw(state, luck)

    def position(self, state: State) -> dict[str, Any]:
        return to_position(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.round, _BOOK_PHASE.get(state.phase, state.phase)

    def winners(self, state: State) -> tuple[int, ...]:
        return (0,) if state.outcome == "won" else ()

    def facts(self, s: State, player: int) -> dict[str, int]:
        flying = [cell for cell in s.ships if cell[1] > s.mothership]
        full = [room for room in s.board.rooms.values() if not rooms.filling_refusal(s, room)]
        return {
            "research": s.research,
            "energy": s.energy,
            "damage": s.damage,
            "mothership": s.mothership,
            "dug": DEPTH[s.excavator] - DEPTH[s.board.excavator],
            "ships": len(s.ships),
            "white": list(s.ships.values()).count("white"),
            "waiting": s.waiting_purple + s.waiting_white,
            "exposed": sum(s.board.explosion(cell) is not None for cell in flying),
            "workers": len(s.workers),
            "to-roll": len(s.to_roll),
            "robots": len(s.robots),
            "next-research": sum(s.board.research[s.research : s.research + 1]),
            "rows-left": s.board.skull_row - s.mothership,
            "hits-left": s.board.fatal_hit - s.damage,
            **{f"lowest {c}": s.rows_in(c)[-1] for c in COLUMNS if s.rows_in(c)},
            **{f"ships-in {c}": len(s.rows_in(c)) for c in COLUMNS},
            **{f"room {room.spaces[0]}": rooms.value_of(s, room) for room in full},
            **{f"robot {space}": value for space, value in s.robots.items()},
        }


@lru_cache(maxsize=4096)
def _parse(text: str) -> Move:
    name, words = split_move(text, Skies.examples)
    words = [word if word[0] in "gw" else word.upper() for word in words]
    if not re.fullmatch(VERBS[name].pattern, " ".join(words)):
        raise misspelt(text, Skies.examples[name], _NOTATION)
    return Move.of(name, *(sorted(words) if name == "roll" else words))


@lru_cache(maxsize=4096)
def _read(move: Move) -> tuple[Verb, list[str]]:
    name, *args = move.split()
    return VERBS[name], args


SKIES = Skies()
