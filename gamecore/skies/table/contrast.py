"""The tutor's reason: the one difference that matters between a move and a better one."""

from __future__ import annotations

from gamecore.draw.table import Sequel
from gamecore.engine.events import Event
from gamecore.skies.game import SKIES
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import GUNS
from gamecore.skies.rules.state import Outcome, State
from gamecore.skies.table import tips
from gamecore.words.text import Text, join, phrase


def contrast(played: Sequel, better: Sequel) -> Text | None:
    """The differences are tried from the gravest down."""
    found = (find(played, better) for find in (_ending, _hits, _mothership, _unused, _dice))
    return next(filter(None, found), None)


def _of_kind(sequel: Sequel, *kinds: str) -> list[Event]:
    return [event for event in sequel.events if event.kind in kinds]


def _ending(played: Sequel, better: Sequel) -> Text | None:
    if better.state.outcome == Outcome.WON != played.state.outcome:
        return phrase("skies.why-missed-win")
    if played.state.outcome in (Outcome.DESTROYED, Outcome.LANDED) and not better.state.outcome:
        return phrase(f"skies.why-lost-{played.state.outcome}")
    return None


def _hits(played: Sequel, better: Sequel) -> Text | None:
    hits, fewer = _of_kind(played, "city-hit"), len(_of_kind(better, "city-hit"))
    if len(hits) <= fewer:
        return None
    said = phrase("skies.why-hits", n=len(hits), column=hits[0].values["column"])
    return join(
        [said, phrase("skies.why-fewer-hits", n=fewer) if fewer else phrase("skies.why-no-hit")]
    )


def _mothership(played: Sequel, better: Sequel) -> Text | None:
    calls = _of_kind(played, "mothership-called")
    if len(calls) <= len(_of_kind(better, "mothership-called")):
        return None
    return phrase("skies.why-mothership", cell=calls[0].values["cell"])


def _unused(played: Sequel, better: Sequel) -> Text | None:
    """The better move is a room or a dig, which this one gives up or leaves no energy for."""
    if better.move.verb not in ("use", "dig"):
        return None
    refusal = SKIES.refusal(played.state, better.move)
    wasted = _of_kind(played, "energy-full", "research-stalled", "no-target")
    if refusal is None:
        return join([wasted[0].text, phrase("skies.why-order")]) if wasted else None
    action = phrase("skies.why-the-dig")
    if better.move.verb == "use":
        at = better.move.args[0]
        action = phrase(
            "skies.why-the-room", room=tips.room_name(better.state.board.rooms[at]), at=at
        )
    if refusal.rule in ("cost", "dig-cost"):
        return phrase("skies.why-no-energy", action=action, energy=played.state.energy)
    return phrase("skies.why-given-up", action=action)


def _dice(played: Sequel, better: Sequel) -> Text | None:
    if not played.move.verb == better.move.verb == "place":
        return None
    (die, at), (other, there) = played.move.args, better.move.args
    word = tips.BOOK.word
    instead = phrase("skies.why-instead", die=word(other), at=there, job=_job(better, there))
    if _of_kind(played, "reroll-due") and not _of_kind(better, "reroll-due"):
        return join([phrase("skies.why-reroll"), instead])
    return join([phrase("skies.why-here", die=word(die), at=at, job=_job(played, at)), instead])


def _job(sequel: Sequel, at: str) -> list[Text]:
    """What a die that has just been placed does in the base, and in the sky."""
    s: State = sequel.state
    room = s.board.rooms.get(at)
    if not s.excavated(at):
        job = phrase("skies.job-digs", n=s.steps_to(at))
    elif at in GUNS:
        job = phrase("skies.job-gun")
    elif room is None or not all(map(s.excavated, room.spaces)):
        job = phrase("skies.job-idle")
    elif rooms.filling_refusal(s, room):
        job = phrase("skies.job-starts", room=tips.room_name(room))
    else:
        job = phrase("skies.job-fills", room=tips.room_name(room), value=rooms.value_of(s, room))
    if exposed := _of_kind(sequel, "on-explosion"):
        return [job, phrase("skies.job-exposes", n=len(exposed))]
    if _of_kind(sequel, "descended") and (rows := s.rows_in(at[0])):
        return [job, phrase("skies.job-lowers", row=rows[-1])]
    return [job]
