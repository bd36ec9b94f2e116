"""A table with no turns: Actions are laid, turned and removed freely, and attacked by the rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamecore.engine.cards import add, replaced
from gamecore.engine.luck import Luck
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.packs import PackSource
from gamecore.sillage import position as positions
from gamecore.sillage.components import Cards, Kind
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.aiming import OnAnAction, effect_of
from gamecore.sillage.rules.effects import Sweep
from gamecore.sillage.rules.implant import verdicts
from gamecore.sillage.rules.setup import Setup
from gamecore.sillage.rules.state import Laid, State, from_table, owner_of, to_table, turned
from gamecore.words.errors import BadSetup
from gamecore.words.text import either, phrase, quote

_KEPT = ("planet", "aliens", "tables", "turn")
_FIRST_SIGHT = {
    "planet": "umbra",
    "aliens": ["hottards", "kelpies", "twiggs"],
    "tables": [["antenna", "market"], ["barrier", "foundry"], ["orchard", "lever"]],
}


class Sandbox(NamedTuple):
    """Its own moves are `spin CARD`, `lift CARD`, `lay CARD SEAT` and `seat SEAT`."""

    state: State

    @classmethod
    def start(cls, players: int, position: object, duel: bool, source: PackSource) -> Sandbox:
        pack = SILLAGE.load_pack(source)
        if position is None:
            shown = _FIRST_SIGHT if SILLAGE.is_bundled(pack) else {}
            return cls._of(pack, 3, False, shown).seating(players, duel)
        if not isinstance(position, Mapping):
            raise BadSetup(phrase("sillage.sandbox-bad-position", position=quote(position)))
        if extra := [field for field in position if field not in _KEPT]:
            message = phrase("sillage.sandbox-no-such-field", field=quote(extra[0]))
            raise BadSetup(message(fields=either(_KEPT)))
        return cls._of(pack, players, duel, position)

    @classmethod
    def _of(cls, pack: Cards, players: int, duel: bool, data: JsonLike) -> Sandbox:
        options = SILLAGE.setup({"players": players, "duel_threshold": duel}, pack, Luck(0))
        state = positions.lay_out(Setup(**options), pack, {**data, "phase": "play"})
        spare = (alien.id for alien in pack.aliens if alien.id not in state.aliens)
        return cls(state._replace(aliens=tuple(a or next(spare, None) for a in state.aliens)))

    def position(self) -> Json:
        whole = positions.write(self.state)
        return {field: whole[field] for field in _KEPT}

    def _with(self, **fields: object) -> Sandbox:
        pack, setup = self.state.pack, self.state.setup
        return self._of(pack, setup.players, setup.duel_threshold, {**self.position(), **fields})

    def seating(self, players: int, duel_threshold: bool | None = None) -> Sandbox:
        duel = self.state.setup.duel_threshold if duel_threshold is None else duel_threshold
        empty = self._of(self.state.pack, players, duel, {"planet": self.state.planet})
        return empty._with(**{f: self.position()[f][:players] for f in ("aliens", "tables")})

    def on(self, planet: str) -> Sandbox:
        return self._with(planet=planet)

    def with_alien(self, alien: str) -> Sandbox:
        """Give the acting player this alien. Whoever had it gets theirs."""
        aliens, turn = self.state.aliens, self.state.turn
        others = tuple(aliens[turn] if each == alien else each for each in aliens)
        return self._with(aliens=list(replaced(others, turn, alien)))

    def cleared(self) -> Sandbox:
        return self._with(tables=[])

    def implanting(self) -> list[bool]:
        return [verdict.implants for verdict in verdicts(self.state)]

    def _laid(self) -> dict[str, Laid]:
        return {laid.card: laid for table in self.state.tables for laid in table}

    def actions(self) -> list[str]:
        laid = self._laid()
        return [card for card in self.state.pack.piles[Kind.ACTION] if card not in laid]

    def poukrams(self) -> list[str]:
        """One copy of each Poukram that acts on the table."""
        cards = [
            c for c in self.state.pack.poukrams if isinstance(effect_of(c), OnAnAction | Sweep)
        ]
        return sorted({card.name: card.id for card in reversed(cards)}.values())

    def holding(self, hand: Sequence[str]) -> State:
        hands = replaced(self.state.hands, self.state.turn, add((), *hand))
        return self.state._replace(hands=hands)

    def free_moves(self, picked: str | None = None) -> list[str]:
        action, seats = self.state.pack.action, range(self.state.setup.players)
        return [
            *(f"lay {picked} {seat}" for seat in seats if picked in self.actions()),
            *(f"spin {card}" for card in self._laid() if len(action[card].sides) > 1),
            *(f"lift {card}" for card in self._laid()),
            *(f"seat {seat}" for seat in seats),
        ]

    def after(self, move: str) -> Sandbox:
        """One of `free_moves`, or a `play` of any card in the box, which the rules may refuse."""
        state, (verb, name, *rest) = self.state, move.split()
        if verb == "seat":
            state = state._replace(turn=int(name))
        elif verb == "lay":
            state = to_table(state, int(rest[0]), Laid(name, state.pack.action[name].sides[0]))
        elif verb in ("lift", "spin") and (found := owner_of(state, name)):
            (owner, laid), sides = found, state.pack.action[name].sides
            following = sides[(sides.index(laid.side) + 1) % len(sides)]
            lifted = verb == "lift"
            state = (
                from_table(state, owner, name) if lifted else turned(state, owner, name, following)
            )
        else:
            holding = self.holding([name])
            state = SILLAGE.resolve(holding, SILLAGE.check(holding, move))
        return Sandbox(self.state._replace(tables=state.tables, turn=state.turn))
