"""A move as a row of beats, one for each event. It is plain data: a page plays it, a test reads it.

Each beat goes from one board to the next. The pieces that move are lifted off both boards and
fly over them, and whatever else has changed fades in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Piece, Pose, Shape, bounds, flatten
from gamecore.draw.table import Focus, Pace, Table
from gamecore.engine.events import Event

S = TypeVar("S")
LONGEST = 4.0
"""Seconds. A move that would last longer, such as a deal, is played faster."""
_SETTLING, _SLIDE = Pace(0.07), Pace(0.2)


class Flight(NamedTuple):
    """A piece on its way. `before` is how it looked, if it was on the board."""

    before: Piece | None
    after: Piece
    path: tuple[Pose, ...]


class Beat(NamedTuple):
    """`start` and `end` are the boards before and after it, without the pieces in flight."""

    event: Event | None
    pace: Pace
    start: list[Shape | Piece]
    end: list[Shape | Piece]
    flights: list[Flight]


def beats(
    table: Table[S], view: S, events: Sequence[Event], focus: Focus, final: Scene
) -> Iterator[Beat]:
    """How the board gets from `view` to the `final` scene.

    `focus` is that of the final scene, and `events` are the last of its events.
    """
    before = board_before(table, view, len(events), focus, final.lang)
    return beats_from(table, before, events, focus, lambda: final)


def beats_from(
    table: Table[S],
    before: Scene,
    events: Sequence[Event],
    focus: Focus,
    final: Callable[[], Scene],
) -> Iterator[Beat]:
    """The same from a board that is drawn already. Each beat is made when it is asked for."""
    if len(focus.events) < len(events):
        focus = focus._replace(events=events)
    for number, (event, pace) in enumerate(zip(events, paces(table, events), strict=True), 1):
        if any(pace):
            after = board_before(table, event.state, len(events) - number, focus, before.lang)
            beat = _beat(before, after, event, pace, after.boxes(focus.lit))
            yield beat._replace(flights=beat.flights or _glow(after, event))
            before = after
    settling = _beat(before, _at_rest(final()), None, _SETTLING)
    yield settling._replace(pace=_SLIDE) if settling.flights else settling


def board_before(table: Table[S], view: S, to_come: int, focus: Focus, lang: str) -> Scene:
    """The board to watch, while so many of the focus's events are yet to come."""
    told = tuple(focus.events[: max(0, len(focus.events) - to_come)])
    return table.scene(view, focus._replace(moves=(), picked=(), hover=None, events=told), lang)


def paces(table: Table[S], events: Sequence[Event]) -> list[Pace]:
    """The last event never waits to be read, since its board stays anyway."""
    asked = [table.pace(event) for event in events]
    haste = max(1, sum(pace.seconds for pace in asked) / LONGEST)
    return [
        Pace(pace.seconds / haste, pace.waits and number < len(asked))
        for number, pace in enumerate(asked, 1)
    ]


def slide(before: Scene, after: Scene) -> list[Beat]:
    """For a change that has no events, such as an undo: one beat, if any piece moves."""
    beat = _beat(before, after, None, _SLIDE)
    return [beat] if beat.flights else []


def _beat(
    before: Scene, after: Scene, event: Event | None, pace: Pace, lit: Sequence[Box] = ()
) -> Beat:
    flights = [f for f in _flights(before, after) if not lit or _is_in_the_light(f, lit)]
    lifted = {id(piece) for flight in flights for piece in (flight.before, flight.after)}
    start, end = ([s for s in scene.shapes if id(s) not in lifted] for scene in (before, after))
    return Beat(event, pace, start, end, flights)


def _flights(before: Scene, after: Scene) -> Iterator[Flight]:
    """A piece is the one that had its key, or else the one that has left the start of its path."""
    was = [piece for piece in before.pieces if not piece.fleeting]
    staying = {_look(piece) for piece in after.pieces if not piece.path}
    left = [piece for piece in was if _look(piece) not in staying]
    by_key = {piece.key: piece for piece in left if piece.key}
    by_place = {piece.pose[:2]: piece for piece in left}
    unchanged = staying.intersection(map(_look, was))
    for piece in (piece for piece in after.pieces if piece.path or _look(piece) not in unchanged):
        old = by_key.get(piece.key or "")
        if piece.path:
            yield Flight(old or by_place.get(piece.path[0][:2]), piece, (*piece.path, piece.pose))
        elif piece.fleeting:
            yield Flight(None, piece, (piece.pose,))
        elif old and (old.pose != piece.pose or piece.motion != "slide"):
            yield Flight(old, piece, (old.pose, piece.pose))


def _is_in_the_light(flight: Flight, lit: Sequence[Box]) -> bool:
    """A piece that only shifts among dimmed ones would flash, since it flies over their veil."""
    shapes = flatten(filter(None, (flight.before, flight.after)))
    is_the_news = bool(flight.after.path) or flight.after.fleeting
    return is_the_news or any(box.meets(bounds(shape)) for shape in shapes for box in lit)


def _look(piece: Piece) -> object:
    return piece.key, piece.pose, piece.shapes


def _glow(board: Scene, event: Event) -> list[Flight]:
    """Where nothing moves, the eye is led to the parts that the event touches."""
    frames = Scene(0, 0)
    for box in board.boxes(event.parts):
        with frames.piece(0, 0, motion="vanish"):
            frames.rect(*box, stroke=theme.PICKED, width=3, radius=6)
    return [Flight(None, piece, (piece.pose,)) for piece in frames.pieces]


def _at_rest(scene: Scene) -> Scene:
    """Its pieces have come by their paths already."""
    scene = scene.copy()
    kept = (s for s in scene.shapes if not (isinstance(s, Piece) and s.fleeting))
    scene.shapes = [s._replace(path=()) if isinstance(s, Piece) else s for s in kept]
    return scene
