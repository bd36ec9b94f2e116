"""What all powers share: how one is held, played and spent, and how a new side's is set off."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Args, Verb
from gamecore.stellarium.rules.components import ONCE, PERMANENT, Box, Power, Side, Timing
from gamecore.stellarium.rules.elements import WATER, Element
from gamecore.stellarium.rules.state import RESPOND, Being, Moment, State, Task, tell


class PowerVerb(Verb[State], ABC):
    """A move that a power allows. `effect` and `refusal` may take it that the power is there."""

    def __init__(
        self,
        form: str,
        effect: Callable[..., State],
        *,
        when: Sequence[Moment],
        example: str | None = None,
        options: Callable[[State], Iterable[Args]] = lambda state: ((),),
        refusal: Callable[..., Refusal | None] = lambda state, *args: None,
    ) -> None:
        super().__init__(
            form,
            lambda state, log, *args: effect(self.spend(state, *args), log, *args),
            example=example,
            options=lambda state: options(state) if self.holds(state) else (),
            refusal=lambda state, *args: self.lacking(state, *args) or refusal(state, *args),
        )
        self.when = when

    @abstractmethod
    def holds(self, state: State) -> bool:
        """Whether the player who must move has the power at all."""

    @abstractmethod
    def lacking(self, state: State, *args: object) -> Refusal | None:
        """Why they have none to use for this move."""

    @abstractmethod
    def spend(self, state: State, *args: object) -> State:
        """With the power used up."""


# Tiles


@dataclass(frozen=True, eq=False, kw_only=True)
class TilePower(Power):
    """Its rule in `messages.toml` is `tile-<name>`, and its move is `use <name>`."""

    verb: TileVerb


class TileVerb(PowerVerb):
    """The tile is discarded once used."""

    def tile(self, state: State) -> str | None:
        holder = state.rival if state.phase is RESPOND else state.seat
        return _by_verb(state.box, holder.powers).get(self)

    def holds(self, state: State) -> bool:
        return self.tile(state) is not None

    def lacking(self, state: State, *args: object) -> Refusal | None:
        if self.tile(state):
            return None
        return refuse("tile-powers", power=self.name.replace("use ", "tile-"))

    def spend(self, state: State, *args: object) -> State:
        tile = self.tile(state)
        assert tile is not None
        return without_power_tile(state, tile).discarding(tile)


@lru_cache(maxsize=1024)
def _by_verb(box: Box, tiles: Pile) -> dict[TileVerb, str]:
    """The first of these tiles that allows each move. Listing the moves asks for every power."""
    powers = ((box.tiles[tile].power, tile) for tile in reversed(tiles))
    return {power.verb: tile for power, tile in powers if isinstance(power, TilePower)}


def without_power_tile(state: State, tile: str) -> State:
    seats = (
        seat._replace(powers=cards.remove(seat.powers, tile)) if tile in seat.powers else seat
        for seat in state.seats
    )
    return state._replace(seats=tuple(seats))


def rival_can_answer(state: State) -> bool:
    return any(RESPOND in verb.when for verb in _by_verb(state.box, state.rival.powers))


# Entities


@dataclass(frozen=True, eq=False, kw_only=True)
class EntityPower(Power):
    """Its rule in `messages.toml` is `entity-<name>`."""

    once: Callable[[Being, Side], Sequence[Task]] | None = None
    """What is to be done when its side turns up."""
    verb: EntityVerb | None = None
    """The move that it allows."""
    die: Element | None = None
    """The only die that this move is for, if its cards show none."""
    elements: Sequence[Element] = ()
    """Its cards show one of these."""
    most: int = 0
    """Its cards show a number, from 1 to this."""
    lasts: Sequence[Timing] = ()
    """What a pack may say of its timing, if not the obvious. The first is the default."""

    @property
    def timings(self) -> Sequence[Timing]:
        return self.lasts or [ONCE if self.once else PERMANENT]


class EntityVerb(PowerVerb):
    """Each entity allows it once a turn. One that shows an element allows it for that one."""

    def lenders(self, state: State, element: object = None) -> list[Being]:
        found = []
        for being in state.seat.entities:
            side = state.side(being)
            if isinstance(side.power, EntityPower) and side.power.verb is self:
                shown = side.element or side.power.die
                if shown is None or element is None or shown is element:
                    found.append(being)
        return found

    def holds(self, state: State) -> bool:
        return bool(self.lenders(state))

    def lacking(self, state: State, *args: object) -> Refusal | None:
        lenders = self.lenders(state, *args[:1])
        if not lenders:
            return refuse("entity-powers", power=f"can-{self.name}")
        spent = all(being.id in state.used for being in lenders)
        return refuse("once-a-turn", card=state.side(lenders[0]).name) if spent else None

    def spend(self, state: State, *args: object) -> State:
        being = next(b for b in self.lenders(state, *args[:1]) if b.id not in state.used)
        return state._replace(used=(*state.used, being.id))


def wake(state: State, being: Being) -> State:
    """Set off the power of a side that has just turned up."""
    side = state.side(being)
    if isinstance(side.power, EntityPower) and side.power.once:
        return state.then(Announce(being.id), *side.power.once(being, side))
    return state


@dataclass(frozen=True)
class Announce(Task, name="power"):
    entity: str

    def without_move(self, state: State, log: Log) -> State:
        being = state.seat.being(self.entity)
        side = being and state.side(being)
        if side and isinstance(side.power, EntityPower) and side.power.once:
            event, element = f"power-{side.power.name}", side.element or WATER
            tell(state, log, event, entity=side.name, element=element, at=self.entity)
        return state


DONE: Verb[State] = Verb("done", lambda state, log: tell(state.task_done(), log, "done"))


class Choice(Task):
    """A power's task in which the player chooses, or declines with `DONE`."""

    def without_move(self, state: State, log: Log) -> State:
        return state if state.returned else tell(state, log, "no-target")
