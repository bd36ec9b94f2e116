"""The board in words: what each thing is, and what a move would do."""

from __future__ import annotations

from functools import cache

from gamecore.engine.events import Entry
from gamecore.skies.game import SKIES
from gamecore.skies.rules import cities, rooms
from gamecore.skies.rules.board import COLUMNS, GUNS, Action, Board, Cell, Room, cell_name
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.state import State
from gamecore.words.text import Text, join, labelled, phrase

BOOK = SKIES.book
rule = BOOK.statement
_ROOM_RULES = {"energy": "energy", "fighter": "fighters", "research": "research", "robot": "robot"}
_ACTIONS = {
    "white": phrase("skies.edge-white-ships"),
    "excavator": phrase("skies.edge-excavator"),
    "research": phrase("skies.edge-research"),
    "damage": phrase("skies.edge-damage"),
}
_UNSAID_IN_PREVIEWS = {"placed", "all-placed", "rooms-ended", "new-round", "aa-gun"}


def city_name(city: str) -> str:
    return city.replace("-", " ").title()


def city_title(board: Board) -> Text:
    name = city_name(board.city)
    return phrase("skies.damaged-city", city=name) if board.damaged else join([name])


def city_power(board: Board) -> Text:
    name = cities.power(board)
    return rule(name) if name else phrase("skies.no-city-power")


def cell(s: State, at: Cell) -> Text:
    return _cell(at, s.symbol_at(at), s.ships.get(at), at[1] == s.mothership)


@cache
def _cell(at: Cell, symbol: str | None, ship: Ship | None, is_drop_point: bool) -> Text:
    """Remembered, since every beat of a move asks about the whole sky."""
    if is_drop_point:
        about = join([phrase("skies.drop-point"), rule("riding")])
    elif symbol:
        about = rule(
            "explosion" if symbol.isdigit() else "mothership-symbol" if symbol == "M" else "arrow"
        )
    else:
        about = phrase("skies.empty-sky")
    held = phrase("skies.describe-ship", at=cell_name(at))
    return labelled(held(c=BOOK.word(ship)) if ship else cell_name(at), about)


def edge(row: int, action: Action, amount: int) -> Text:
    if action == Action.SKULL:
        return rule("landing")
    return phrase("skies.edge-tip", row=row, does=_ACTIONS[action](n=amount))


def room_name(room: Room) -> Text:
    return phrase("skies.kind-room", kind=BOOK.word(room.kind))


def ground(s: State, space: str) -> Text:
    """What a die would stand on, in a few words."""
    steps = s.steps_to(space)
    if steps > 0:
        return phrase("skies.dig-steps", n=steps)
    if space in GUNS:
        return phrase("skies.aa-gun-title")
    room = s.board.rooms.get(space)
    return room_name(room) if room else phrase("skies.tunnel")


def space(s: State, at: str) -> Text:
    room, steps = s.board.rooms.get(at), s.steps_to(at)
    if steps == 0:
        return labelled(at, join([phrase("skies.excavator-tip"), rule("dig-distance")]))
    if room is None:
        about = rule("aa-gun") if at in GUNS else phrase("skies.tunnel-tip")
    else:
        about = phrase(
            "skies.room-tip",
            name=room_name(room),
            m=f"{room.modifier:+}".replace("-", "−") if room.modifier else 0,
            cost=room.cost,
            rule=rule(_ROOM_RULES[room.kind]),
        )
    return labelled(phrase("skies.describe-buried", at=at, n=steps) if steps > 0 else at, about)


def worth(s: State, at: str) -> Text | None:
    """What the room under a die that has just been placed will be worth."""
    room = s.board.rooms.get(at)
    if room is None or not s.excavated(at):
        return None
    if refusal := rooms.filling_refusal(s, room):
        return BOOK.refusal(*refusal)
    return phrase(
        "skies.preview-worth",
        name=room_name(room),
        value=rooms.value_of(s, room),
        cost=room.cost,
    )


def preview(entries: list[Entry], first: Text | None = None) -> Text:
    """The damage comes early, and once: the end of a long line may be off the screen."""
    said = [(kind, values) for kind, _, values in entries if kind not in _UNSAID_IN_PREVIEWS]
    damage = [BOOK.sentence(kind, values) for kind, values in said if kind == "damaged"]
    rest = [BOOK.sentence(kind, values) for kind, values in said if kind != "damaged"]
    return join(filter(None, [phrase("skies.preview-opening"), first, *damage[-1:], *rest]))


def describe(s: State) -> list[Text]:
    board, position = s.board, SKIES.position(s)
    tracks = phrase(
        "skies.describe-tracks",
        r=s.research,
        top=len(board.research),
        costs=board.research[s.research :],
        e=s.energy,
        most=board.max_energy,
        d=s.damage,
        fatal=board.fatal_hit,
    )
    ships = phrase("skies.describe-sky", skull=board.skull_row, **position)
    base = phrase(
        "skies.describe-base",
        at=s.excavator,
        hand=[BOOK.word(die) for die in s.hand],
        workers=[
            phrase("skies.die-at", die=BOOK.word(die), at=at)
            for at, die in sorted(s.workers.items())
        ],
        robots=[f"{at} ({value})" for at, value in sorted(s.robots.items())],
        tired=sorted(s.exhausted),
    )
    symbols = [
        labelled(
            phrase("skies.sky-column", c=column),
            [
                f"{c}{r} {sign}"
                for (c, r), sign in board.sky.items()
                if c == column and r > s.mothership
            ],
        )
        for column in COLUMNS
    ]
    key = phrase("skies.describe-symbols")
    dug = [
        room for room in dict.fromkeys(board.rooms.values()) if all(map(s.excavated, room.spaces))
    ]
    listed = phrase("skies.describe-room")
    open_rooms = [
        listed(at="-".join(r.spaces), name=room_name(r), m=r.modifier, cost=r.cost) for r in dug
    ]
    city = labelled(city_title(board), city_power(board))
    return [city, tracks, ships, base, labelled(phrase("skies.rooms"), open_rooms), *symbols, key]
