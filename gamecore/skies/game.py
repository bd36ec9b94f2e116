"""Under Falling Skies as the engine sees it: its options, its phases and its facts."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import Refusal, refuse
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import Flag, Model, validate
from gamecore.skies.pack import SkiesPack, lay_board
from gamecore.skies.position import from_position, to_position
from gamecore.skies.rules import dice, ending, mothership, notation, robots, rooms
from gamecore.skies.rules.board import COLUMNS, DEPTH, GUNS
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.setup import TILES, draw_hard_tiles, rematch
from gamecore.skies.rules.state import Outcome, Stage, State, pips
from gamecore.skies.shortcuts import QUICK_PLACE, WELL_SPELT
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import phrase

_BOOK_PHASE = {Stage.ROLL: "dice", Stage.ROBOT: "rooms", Stage.SPAWN: "mothership"}


class _Setup(Model):
    city: str | None = None
    damaged: Flag = False
    threat: Annotated[int, Field(strict=True, ge=0, le=len(TILES))] | None = None
    hard_tiles: list[Annotated[int, Field(strict=True, ge=1, le=len(TILES))]] | None = None


class Skies(PhasedRules[State]):
    name = "skies"
    title = "Under Falling Skies"
    folder = Path(__file__).with_name("data")
    book = Rulebook(name, folder / "messages.toml")
    phases = (
        dice.ROLLING,
        dice.PLACING.replacing(QUICK_PLACE),
        rooms.RESOLVING,
        robots.INSTALLING,
        mothership.DROPPING,
        ending.OVER,
    )
    words = notation.WORDS
    table = "gamecore.skies.table:SkiesTable"
    reasons = "gamecore.skies.coach.reasons:reasons"
    editing = "gamecore.skies.table.editing"
    questions = "gamecore.skies.questions:QUESTIONS"
    bots: ClassVar = {
        "greedy": "gamecore.skies.bots.greedy:choose",
        "apprentice": "gamecore.skies.bots.apprentice:Apprentice",
        "expert": "gamecore.skies.bots.expert:Expert",
    }
    levels: ClassVar = {
        "greedy": "gamecore.skies.bots.judges:Beginner",
        "apprentice": "gamecore.skies.bots.judges:Regular",
        "expert": "gamecore.skies.bots.judges:ExpertJudge",
    }
    compiled_bots = ("expert",)
    match = "gamecore.skies.bots.matches:SkiesMatch"
    tracks = ("research", "damage", "dug", "energy", "mothership")
    space_part = "base"
    pack_model = SkiesPack

    def setup(self, options: JsonLike, pack: SkiesPack, luck: Luck) -> Json:
        given = validate(_Setup, options, BadSetup)
        name = next(iter(pack.city)) if given.city is None else given.city
        city = one_of(name, pack.city, phrase("skies.city"))
        tiles = given.hard_tiles
        if tiles is None:
            tiles = draw_hard_tiles(given.threat or 0, luck)
        elif given.threat is not None:
            raise BadSetup(phrase("skies.threat-and-tiles"))
        if len(set(tiles)) < len(tiles):
            raise BadSetup(phrase("skies.repeated-hard-tile"))
        return {"city": city, "damaged": given.damaged, "hard_tiles": sorted(tiles)}

    def overrule(self, carried: JsonLike, given: JsonLike) -> Json:
        """Another threat draws its own tiles. The same threat keeps the position's."""
        options = {**carried, **given}
        if given.get("hard_tiles") is not None:
            options["threat"] = given.get("threat")
        elif given.get("threat") is not None:
            tiles = carried.get("hard_tiles")
            same = isinstance(tiles, list) and len(tiles) == given["threat"]
            options.pop("threat" if same else "hard_tiles", None)
        return options

    def start(self, setup: JsonLike, pack: SkiesPack, position: JsonLike) -> State:
        board = lay_board(pack, setup["city"], setup["damaged"], tuple(setup["hard_tiles"]))
        return from_position(board, position)

    def rematch(self, setup: JsonLike, state: State) -> Json | None:
        return rematch(state)

    def phase(self, state: State) -> Stage:
        return state.phase

    def parse(self, state: State, text: str) -> Move:
        if isinstance(text, Move) and text in WELL_SPELT:
            return text
        return super().parse(state, text)

    def untimely(self, state: State, verb: str) -> Refusal:
        return refuse("scrap-time") if verb == "scrap" else super().untimely(state, verb)

    def position(self, state: State) -> Json:
        return to_position(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.round, _BOOK_PHASE.get(state.phase) or str(state.phase)

    def winners(self, state: State) -> tuple[int, ...]:
        return (0,) if state.outcome == Outcome.WON else ()

    def decision(self, s: State, move: Move) -> dict[str, str | int | None]:
        die = next((word for word in move.args if word[0] in "gw"), None)
        space = next((word for word in move.args if word in DEPTH), None)
        room = None
        if space and space in s.board.rooms and s.excavated(space):
            room = str(s.board.rooms[space].kind)
        elif space:
            room = "gun" if space in GUNS else "tunnel" if s.excavated(space) else "dig"
        return {"die": die, "pips": pips(die) if die else None, "space": space, "room": room}

    def facts(self, s: State, player: int) -> dict[str, int]:
        full = [room for room in s.board.rooms.values() if not rooms.filling_refusal(s, room)]
        return {
            "research": s.research,
            "energy": s.energy,
            "damage": s.damage,
            "mothership": s.mothership,
            "dug": -s.steps_to(s.board.excavator),
            "ships": len(s.ships),
            "white": list(s.ships.values()).count(Ship.WHITE),
            "waiting": s.waiting_purple + s.waiting_white,
            "exposed": len(rooms.exposed_ships(s)),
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


SKIES = Skies()
