"""A state as plain data, and back again from data that may be partial."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from gamecore.engine.cards import Pile, add
from gamecore.engine.rules import silent
from gamecore.formats.schema import AnyCase, Count, Model, validate
from gamecore.sillage.pack import ACTION, ALIEN, BACKS, PLANET, POUKRAM, SillagePack
from gamecore.sillage.position_checks import check_phase, fail
from gamecore.sillage.rules import aliens, hands, play
from gamecore.sillage.rules.state import Laid, Pending, Recap, Setup, State
from gamecore.sillage.rules.views import face_up
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import either, phrase, quote

T = TypeVar("T")
_Positive = Annotated[int, Field(strict=True, ge=1, le=100)]
_Piles = dict[Literal["actions", "poukrams", "planets", "aliens"], list[str]]
_Spheres = Annotated[int, Field(strict=True, ge=0)]


class _Pending(Model):
    card: str
    player: Count
    left: _Positive = 1


class _Recap(Model):
    aliens: list[str | None]
    spheres: list[tuple[_Spheres, _Spheres, _Spheres]]


class _Position(Model):
    round: _Positive = 1
    phase: Annotated[Literal["planet", "aliens", "hands", "play", "over"], AnyCase] | None = None
    navis: Count | None = None
    turn: Count | None = None
    planet: str | None = None
    offer: list[str] = Field(default_factory=list)
    aliens: list[str | None] = Field(default_factory=list)
    wanted: list[tuple[Count, Count] | None] = Field(default_factory=list)
    hands: list[list[str]] = Field(default_factory=list)
    tables: list[dict[str, str | None] | list[str]] = Field(default_factory=list)
    won: list[dict[str, Count] | list[str]] = Field(default_factory=list)
    decks: _Piles = Field(default_factory=dict)
    discards: _Piles = Field(default_factory=dict)
    seen: list[list[str]] = Field(default_factory=list)
    pending: _Pending | None = None
    effect_draws: Count = 0
    last_round: _Recap | None = None


def write(state: State) -> dict[str, Any]:
    players, recap = range(state.setup.players), state.recap

    def by_kind(piles: tuple[Pile, ...]) -> dict[str, list[str]]:
        return dict(zip(SillagePack.tables, map(list, piles), strict=True))

    return {
        "round": state.round,
        "phase": state.phase,
        "navis": state.navis,
        "turn": state.turn,
        "planet": state.planet,
        "offer": list(state.offer),
        "aliens": list(state.aliens),
        "wanted": [split and list(split) for split in state.wanted],
        "hands": [list(hand) for hand in state.hands],
        "tables": [{card: str(side) for card, side in table} for table in state.tables],
        "won": [dict(won) for won in state.won],
        "decks": by_kind(state.decks),
        "discards": by_kind(state.discards),
        "seen": [sorted(card for who, card in state.seen if who == player) for player in players],
        "pending": state.pending and state.pending._asdict(),
        "effect_draws": state.effect_draws,
        "last_round": recap
        and {"aliens": list(recap.aliens), "spheres": [list(row) for row in recap.spheres]},
    }


def read(setup: Setup, pack: SillagePack, data: Mapping[str, Any]) -> State:
    state = lay_out(setup, pack, data)
    check_phase(state)
    if state.phase == "planet":
        return state._replace(turn=state.navis)
    if state.phase == "play":
        return play.advance(state, silent, played=False)
    if state.phase == "over":
        return state
    return aliens.advance(state) if state.phase == "aliens" else hands.advance(state)


def lay_out(setup: Setup, pack: SillagePack, data: Mapping[str, Any]) -> State:
    """The cards where the data puts them, before anything that is due is worked out."""
    given, reader = validate(_Position, data, BadSetup), _Reader(setup, pack)
    navis = reader.player("navis", given.navis, (given.round - 1) % setup.players)
    phase = given.phase or _likely_phase(given)
    held = (ACTION, POUKRAM)
    pending, recap = given.pending, given.last_round
    state = State(
        pack=pack,
        setup=setup,
        round=given.round,
        navis=navis,
        phase=phase,
        step=phase,
        turn=reader.player("turn", given.turn, navis),
        planet=None if given.planet is None else reader.card(given.planet, PLANET),
        offer=reader.pile(given.offer, ALIEN),
        aliens=reader.aliens(given.aliens),
        wanted=reader.seats("wanted", given.wanted, None),
        hands=tuple(reader.pile(hand, *held) for hand in reader.seats("hands", given.hands, [])),
        tables=tuple(map(reader.table, reader.seats("tables", given.tables, []))),
        won=tuple(map(reader.won, reader.seats("won", given.won, []))),
        decks=reader.piles(given.decks),
        discards=reader.piles(given.discards),
        seen=frozenset(
            (player, card)
            for player, cards in enumerate(reader.seats("seen", given.seen, []))
            for card in reader.pile(cards, *held)
        ),
        effect_draws=given.effect_draws,
    )
    if pending:
        player = reader.player("pending.player", pending.player, 0)
        card = reader.card(pending.card, *held)
        state = state._replace(pending=Pending(card, player, pending.left))
    if recap:
        spheres = reader.seats("last_round.spheres", recap.spheres, (0, 0, 0))
        state = state._replace(recap=Recap(reader.aliens(recap.aliens), spheres))
    return _with_the_other_cards(state, given)


def _likely_phase(given: _Position) -> str:
    if any(given.hands) or any(given.tables) or given.pending:
        return "hands" if any(given.wanted) else "play"
    if any(given.wanted) or (any(given.aliens) and not given.offer):
        return "hands"
    return "aliens" if given.planet or given.offer else "planet"


class _Reader:
    def __init__(self, setup: Setup, pack: SillagePack) -> None:
        self.players, self.pack = setup.players, pack

    def player(self, field: str, given: int | None, default: int) -> int:
        if given is not None and given >= self.players:
            fail(
                "{field} is a player, from 0 to {last}, but is {given}.",
                "{field} désigne un joueur, de 0 à {last}, mais vaut {given}.",
                field=field,
                last=self.players - 1,
                given=given,
            )
        return default if given is None else given

    def seats(self, field: str, given: list[T], empty: T) -> tuple[T, ...]:
        if len(given) > self.players:
            fail(
                "{field} has {n} entries, but there are {players} players.",
                "{field} compte {n} éléments, mais il y a {players} joueurs.",
                field=field,
                n=len(given),
                players=self.players,
            )
        return (*given, *[empty] * (self.players - len(given)))

    def card(self, word: str, *kinds: int) -> str:
        if word in BACKS:
            fail(
                "{word} is a hidden card. Start from the whole position, not a player's view.",
                "{word} est une carte cachée. Partez de la position entière, pas d'une vue.",
                word=quote(word),
            )
        if self.pack.kind.get(word) in kinds:
            return word
        known = [card for kind in kinds for card in self.pack.piles[kind]]
        return one_of(word, known, phrase("sillage.card"))

    def pile(self, words: Iterable[str], *kinds: int) -> Pile:
        return add((), *(self.card(word, *kinds) for word in words))

    def piles(self, given: Mapping[Any, list[str]]) -> tuple[Pile, ...]:
        return tuple(self.pile(given.get(name, ()), k) for k, name in enumerate(self.pack.tables))

    def aliens(self, given: list[str | None]) -> tuple[str | None, ...]:
        words = self.seats("aliens", given, None)
        return tuple(None if word is None else self.card(word, ALIEN) for word in words)

    def table(self, given: dict[str, str | None] | list[str]) -> tuple[Laid, ...]:
        table = []
        for word in given:
            action = self.pack.action[self.card(word, ACTION)]
            named = given[word] if isinstance(given, dict) else None
            side = action.sides[0] if named is None else action.side_named(named)
            if side is None:
                fail(
                    "{card} has no side {side}. Use {sides}.",
                    "{card} n'a pas de face {side}. Utilisez {sides}.",
                    card=action.id,
                    side=quote(named),
                    sides=either(map(str, action.sides)),
                )
            table.append(Laid(action.id, side))
        return tuple(table)

    def won(self, given: dict[str, int] | list[str]) -> tuple[tuple[str, int], ...]:
        won = []
        for word in given:
            alien = self.pack.alien[self.card(word, ALIEN)]
            value = given[word] if isinstance(given, dict) else alien.value
            if value not in (alien.value, alien.home_value):
                fail(
                    "{card} scores {values}, not {value}.",
                    "{card} rapporte {values}, pas {value}.",
                    card=alien.id,
                    values=either([alien.value, alien.home_value]),
                    value=value,
                )
            won.append((alien.id, value))
        return tuple(won)


def _with_the_other_cards(state: State, given: _Position) -> State:
    """A card that is not named goes to its deck, or to its discards if that deck is given."""
    piles = (state.offer, *state.hands, *state.decks)
    placed = Counter([*face_up(state), *(card for pile in piles for card in pile)])
    if twice := [card for card, count in placed.items() if count > 1]:
        fail("{card} is in two places.", "{card} est à deux endroits.", card=twice[0])
    decks, discards = list(state.decks), list(state.discards)
    for kind, name in enumerate(state.pack.tables):
        rest = [card for card in state.pack.piles[kind] if card not in placed]
        target = discards if name in given.decks else decks
        target[kind] = add(target[kind], *rest)
    if state.planet is None and state.phase != "planet":
        source = decks if decks[PLANET] else discards
        state, source[PLANET] = state._replace(planet=source[PLANET][0]), source[PLANET][1:]
    return state._replace(decks=tuple(decks), discards=tuple(discards))
