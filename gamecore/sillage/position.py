"""A state as plain data, and back again from data that may be partial."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field

from gamecore.engine.cards import Pile, add
from gamecore.engine.rules import silent
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import AnyCase, Count, Location, Model, dotted, validate
from gamecore.sillage import rules
from gamecore.sillage.components import BACKS, Cards, Kind
from gamecore.sillage.position_checks import check_phase
from gamecore.sillage.rules import play
from gamecore.sillage.rules.setup import Setup
from gamecore.sillage.rules.state import STEPS_OF, BookPhase, Laid, Pending, Recap, Row, State
from gamecore.sillage.rules.views import face_up
from gamecore.sillage.rules.wording import kind_name
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import Text, either, phrase, quote, slug

T = TypeVar("T")
_Positive = Annotated[int, Field(strict=True, ge=1, le=100)]
_Piles = dict[Literal["actions", "poukrams", "planets", "aliens"], list[str]]
_Spheres = Annotated[int, Field(strict=True, ge=0)]


def _one_for_each_player(rows: object) -> object:
    if not isinstance(rows, list | tuple) or any(isinstance(row, str) for row in rows):
        raise ValueError(phrase("sillage.position-list-for-each"))
    return rows


def _field(location: Location) -> Text | str:
    """Without the names that pydantic gives to the branches of a union."""
    return dotted(tuple(part for part in location if "[" not in str(part)))


_EachPlayer = Annotated[list[T], BeforeValidator(_one_for_each_player)]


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
    hands: _EachPlayer[list[str]] = Field(default_factory=list)
    tables: _EachPlayer[dict[str, str | None] | list[str]] = Field(default_factory=list)
    won: _EachPlayer[dict[str, Count] | list[str]] = Field(default_factory=list)
    decks: _Piles = Field(default_factory=dict)
    discards: _Piles = Field(default_factory=dict)
    seen: _EachPlayer[list[str]] = Field(default_factory=list)
    pending: _Pending | None = None
    effect_draws: Count = 0
    last_round: _Recap | None = None


def write(state: State) -> Json:
    players, recap = range(state.setup.players), state.recap

    def by_kind(piles: tuple[Pile, ...]) -> dict[str, list[str]]:
        return dict(zip(Cards.tables, map(list, piles), strict=True))

    return {
        "round": state.round,
        "phase": str(state.phase),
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


def read(setup: Setup, pack: Cards, data: JsonLike) -> State:
    state = lay_out(setup, pack, data)
    check_phase(state)
    if _skips_the_deal(state, data):
        # The level is that of the call to `gamecore.new`.
        warnings.warn(str(phrase("sillage.position-skips-deal")), stacklevel=5)
    if state.phase == BookPhase.PLANET:
        return state._replace(turn=state.navis)
    if state.phase == BookPhase.PLAY and not state.pending:
        return play.give_turn(state, silent, state.turn)
    return state if state.phase == BookPhase.OVER else rules.advance(state, silent)


def _skips_the_deal(state: State, data: JsonLike) -> bool:
    """Whether it reads as "give me these cards", though nobody will be dealt the rest."""
    staged = data.get("phase") or any(state.tables) or any(state.aliens)
    few = len(data.get("hands", ())) < state.setup.players
    return state.phase == BookPhase.PLAY and few and not staged


def lay_out(setup: Setup, pack: Cards, data: JsonLike) -> State:
    """The cards where the data puts them, before anything that is due is worked out."""
    given, reader = validate(_Position, data, BadSetup, _field), _Reader(setup, pack)
    navis = reader.player("navis", given.navis, (given.round - 1) % setup.players)
    phase = BookPhase(given.phase or _likely_phase(given))
    held = (Kind.ACTION, Kind.POUKRAM)
    pending, recap = given.pending, given.last_round
    state = State(
        pack=pack,
        setup=setup,
        round=given.round,
        navis=navis,
        step=STEPS_OF[phase][0],
        turn=reader.player("turn", given.turn, navis),
        planet=None if given.planet is None else reader.card(given.planet, Kind.PLANET),
        offer=reader.pile(given.offer, Kind.ALIEN),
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
    def __init__(self, setup: Setup, pack: Cards) -> None:
        self.players, self.pack = setup.players, pack

    def player(self, field: str, given: int | None, default: int) -> int:
        if given is not None and given >= self.players:
            message = phrase("sillage.position-no-such-player")
            raise BadSetup(message(field=field, last=self.players - 1, given=given))
        return default if given is None else given

    def seats(self, field: str, given: list[T], empty: T) -> tuple[T, ...]:
        if len(given) > self.players:
            message = phrase("sillage.position-too-many-seats")
            raise BadSetup(message(field=field, n=len(given), players=self.players))
        return (*given, *[empty] * (self.players - len(given)))

    def card(self, word: str, *kinds: Kind) -> str:
        if word in BACKS:
            raise BadSetup(phrase("sillage.position-hidden-card", word=quote(word)))
        kind = self.pack.kind.get(slug(word))
        if kind is None:
            known = [card for kind in kinds for card in self.pack.piles[kind]]
            return one_of(word, known, phrase("sillage.card"))
        if kind not in kinds:
            found, *wanted = map(kind_name, (kind, *kinds))
            message = phrase("sillage.position-wrong-kind")
            raise BadSetup(message(word=quote(word), found=found, wanted=either(wanted)))
        return slug(word)

    def pile(self, words: Iterable[str], *kinds: Kind) -> Pile:
        return add((), *(self.card(word, *kinds) for word in words))

    def piles(self, given: Mapping[Any, list[str]]) -> tuple[Pile, ...]:
        return tuple(self.pile(given.get(self.pack.tables[kind], ()), kind) for kind in Kind)

    def aliens(self, given: list[str | None]) -> tuple[str | None, ...]:
        words = self.seats("aliens", given, None)
        return tuple(None if word is None else self.card(word, Kind.ALIEN) for word in words)

    def table(self, given: dict[str, str | None] | list[str]) -> Row:
        table = []
        for word in given:
            action = self.pack.action[self.card(word, Kind.ACTION)]
            named = given[word] if isinstance(given, dict) else None
            side = action.sides[0] if named is None else action.side_named(named)
            if side is None:
                message = phrase("sillage.position-no-such-side", card=action.id, side=quote(named))
                raise BadSetup(message(sides=either(map(str, action.sides))))
            table.append(Laid(action.id, side))
        return tuple(table)

    def won(self, given: dict[str, int] | list[str]) -> tuple[tuple[str, int], ...]:
        won = []
        for word in given:
            alien = self.pack.alien[self.card(word, Kind.ALIEN)]
            value = given[word] if isinstance(given, dict) else alien.value
            if value not in (alien.value, alien.home_value):
                message = phrase("sillage.position-wrong-value", card=alien.id, value=value)
                raise BadSetup(message(values=either([alien.value, alien.home_value])))
            won.append((alien.id, value))
        return tuple(won)


def _with_the_other_cards(state: State, given: _Position) -> State:
    """A card that is not named goes to its deck, or to its discards if that deck is given."""
    piles = (state.offer, *state.hands, *state.decks)
    placed = Counter([*face_up(state), *(card for pile in piles for card in pile)])
    if twice := [card for card, count in placed.items() if count > 1]:
        raise BadSetup(phrase("sillage.position-card-twice", card=twice[0]))
    decks, discards = list(state.decks), list(state.discards)
    for kind, name in enumerate(state.pack.tables):
        rest = [card for card in state.pack.piles[kind] if card not in placed]
        target = discards if name in given.decks else decks
        target[kind] = add(target[kind], *rest)
    if state.planet is None and state.phase != BookPhase.PLANET:
        source = decks if decks[Kind.PLANET] else discards
        planets = source[Kind.PLANET]
        state, source[Kind.PLANET] = state._replace(planet=planets[0]), planets[1:]
    return state._replace(decks=tuple(decks), discards=tuple(discards))
