"""The moves of each moment of a turn, and the words that they are written with."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gamecore.engine.rules import Refusal, refuse
from gamecore.engine.verbs import Phase, Verb, Word, among
from gamecore.stellarium.rules.components import Box, Entity, Planet, Tile
from gamecore.stellarium.rules.dice import READY, SPEND, STEPS, Shift
from gamecore.stellarium.rules.elements import ELEMENTS, Element
from gamecore.stellarium.rules.entity_powers import ENTITY_POWERS
from gamecore.stellarium.rules.evolving import EVOLVE
from gamecore.stellarium.rules.life import CYCLE, LIFE
from gamecore.stellarium.rules.outcome import ALLOW, SETTLE
from gamecore.stellarium.rules.planets import ADD, CREATE
from gamecore.stellarium.rules.powers import DONE, Choice, PowerVerb
from gamecore.stellarium.rules.recycling import RECYCLE
from gamecore.stellarium.rules.state import (
    ACTION,
    ADJUST,
    ANY_TIME,
    COLLIDE,
    FINISH,
    OVER,
    PREPARE,
    RESPOND,
    SOURCES,
    Moment,
    Source,
    State,
    Task,
)
from gamecore.stellarium.rules.tile_powers import POINTS, TILE_POWERS
from gamecore.stellarium.rules.turn import PASS
from gamecore.words.errors import NotAMove
from gamecore.words.text import slug, suggest

_POWERS: list[PowerVerb] = [power.verb for power in ENTITY_POWERS.values() if power.verb]
_POWERS += [power.verb for power in TILE_POWERS.values()]


def _phase(moment: Moment, *verbs: Verb[State]) -> Phase[State]:
    """Its own moves, then the powers that are made for it, then what can be done at any time."""
    powers = [verb for verb in dict.fromkeys(_POWERS) if moment in verb.when]
    made_for_it = [verb for verb in powers if len(verb.when) == 1]
    any_time = [verb for verb in powers if len(verb.when) > 1]
    return Phase(moment, *verbs, *made_for_it, *[RECYCLE] * (moment in ANY_TIME), *any_time)


TASKS = Task.kinds
"""Every kind, now that each section has declared its own."""


def _task(kind: type[Task]) -> Phase[State]:
    verbs = [kind.verb] if kind.verb else []
    return Phase(kind.name, *verbs, *[DONE] * issubclass(kind, Choice))


PHASES = [
    _phase(ACTION, CREATE, LIFE, EVOLVE, CYCLE, PASS),
    _phase(COLLIDE, ADD),
    _phase(PREPARE, READY),
    _phase(ADJUST, SETTLE, SPEND),
    _phase(RESPOND, ALLOW),
    Phase(FINISH),
    Phase(OVER),
    *map(_task, TASKS.values()),
]


def untimely(state: State, name: str) -> Refusal:
    """It names a later moment only for a move that the player could make then."""
    phases = [phase for phase in PHASES if name in phase.verbs]
    verb = phases[0].verbs[name]
    if isinstance(verb, PowerVerb) and (refusal := verb.lacking(state)):
        return refusal
    if verb is POINTS.verb:
        return refuse("tile-points")
    when = ["at-choice"] if verb is DONE else [f"at-{phase.name}" for phase in phases]
    return refuse("not-now", when=when, due=f"due-{state.step}")


def _card(cards: Callable[[Box], Mapping[str, Tile | Planet | Entity]]) -> Word[State]:
    """A card is written as its id, and may be typed as its name in either language."""

    def spell(state: State, typed: str) -> str:
        known = cards(state.box)
        return typed if typed in known else card_called(typed, known)

    return Word(spell)


def card_called(typed: str, cards: Mapping[str, Tile | Planet | Entity]) -> str:
    if (word := slug(typed)) in cards:
        return word
    for name, card in cards.items():
        for face in card.sides if isinstance(card, Entity) else [card]:
            if word in (slug(face.name.en), slug(face.name.fr)):
                return name
    raise NotAMove(suggest(typed, cards))


_SIGNED: Word[State] = among(STEPS)
WORDS: dict[str, Word[State]] = {
    "TILE": _card(lambda box: box.tiles),
    "PLANET": _card(lambda box: box.planets),
    "ENTITY": _card(lambda box: box.entities),
    "CARD": _card(lambda box: {**box.planets, **box.entities}),
    "ELEMENT": among(ELEMENTS, Element),
    "SOURCE": among(SOURCES, Source),
    "VALUE": among(range(3)),
    "FACE": among(range(10), int),
    "STEP": Word(lambda state, n: _SIGNED.spell(state, f"+{n}" if n.isdigit() else n), Shift),
}
