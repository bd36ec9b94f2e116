"""What each thing on the table is, in words: for hovering, and for those who cannot see it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from gamecore.engine.cards import HIDDEN
from gamecore.engine.moves import Move
from gamecore.stellarium.game import CARD_WORDS, STELLARIUM
from gamecore.stellarium.rules import planets
from gamecore.stellarium.rules.components import NO_POWER, Box, Planet, Side
from gamecore.stellarium.rules.elements import NAMES
from gamecore.stellarium.rules.end import score
from gamecore.stellarium.rules.powers import rival_can_answer
from gamecore.stellarium.rules.state import PLAYERS, Being, State, Test
from gamecore.words.text import Text, join, phrase

BOOK = STELLARIUM.book
word = BOOK.word
PRACTICE = phrase("stellarium.practice-set")
rule = BOOK.statement
_RULINGS = {"curse": "curse-target", "regress": "regressing"}


def power(kind: str, name: str) -> Text:
    """What a "tile" or "entity" power does, then our ruling on it."""
    ruling = _RULINGS.get(name, f"{name}-ruling")
    known = [key for key in (f"{kind}-{name}", ruling) if f"stellarium.{key}" in BOOK.rules]
    return join(map(rule, known))


def power_label(side: Side) -> Text:
    if side.power is NO_POWER:
        return phrase("stellarium.no-power")
    return phrase(f"stellarium.power-{side.power.name}")(
        element=side.element and NAMES[side.element], amount=side.amount
    )


def percent(chance: Fraction) -> Text:
    """Never rounded to certainty."""
    shown = round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))
    return phrase("stellarium.percent", n=shown)


def chance(state: State, odds: Fraction | None) -> Text | str:
    """With what it counts, and what it leaves out."""
    if odds is None:
        return ""
    left_out = [phrase("stellarium.chance-recycling")]
    if rival_can_answer(state):
        left_out.append(phrase("stellarium.chance-forcing"))
    return phrase("stellarium.chance-tip", odds=str(odds), percent=percent(odds), out=left_out)


def chance_label(state: State, short: bool) -> Text:
    """What the percentages are, as the board says it."""
    key = "forced" if rival_can_answer(state) else "plain"
    return phrase(f"stellarium.chance-{key}-short" if short else f"stellarium.chance-{key}")


def changed(test: Test) -> Text | str:
    """Why a card shows other gaps than those printed on it."""
    return "" if test.need == test.asks else phrase("stellarium.test-changed", need=test.need.gaps)


def planet(box: Box, name: str) -> Text:
    card = box.planets[name]
    head = phrase("stellarium.planet-tip", name=card.name, size=word(card.size))
    return join([head, *planet_text(card)])


def planet_text(card: Planet) -> list[Text]:
    worth = phrase("stellarium.planet-worth", empty=card.empty, inhabited=card.inhabited)
    return [worth, phrase("stellarium.planet-cost", cost=card.cost.text)]


def recycling(box: Box, name: str) -> Text:
    card = box.tiles[name]
    remnant = [word(f"remnant-{icon}") for icon in card.remnant or ["none"]]
    return phrase(
        "stellarium.recycling-gives", remnant=remnant, power=word(f"tile-{card.power.name}")
    )


def tile(box: Box, name: str) -> Text:
    return join([phrase("stellarium.meteorite", name=box.tiles[name].name), recycling(box, name)])


def told_apart(box: Box, name: str, among: Sequence[str]) -> Text:
    """A meteorite's name, with as much more as it takes to tell it from the others of a list."""
    card = box.tiles[name]
    alike = [other for other in among if box.tiles[other].core == card.core]
    if len(alike) < 2:
        return card.name
    twins = [other for other in alike if box.tiles[other][:4] == card[:4]]
    more = [*(word(f"remnant-{icon}") for icon in card.remnant), word(f"tile-{card.power.name}")]
    if len(twins) > 1:
        more.append(phrase("stellarium.copy-number", n=twins.index(name) + 1))
    return join([card.name, *more], " · ")


def entity(box: Box, name: str, evolved: bool = False) -> Text:
    card = box.entities[name]
    side, affinity = card.sides[evolved], NAMES[card.affinity]
    head = phrase("stellarium.entity-tip", name=side.name, level=side.level, affinity=affinity)
    does, *evolution = entity_text(box, Being(name, evolved))
    return join([head(test=side.test.gaps), does, power("entity", side.power.name), *evolution])


def entity_text(box: Box, being: Being) -> list[Text]:
    """What its power does, and what it may become."""
    sides = box.entities[being.id].sides
    side, after = sides[being.evolved], sides[1]
    does = power_label(side)
    if side.power is not NO_POWER:
        does = phrase("stellarium.power-and-timing", label=does, timing=word(str(side.timing)))
    becomes = phrase("stellarium.evolution", name=after.name, test=after.test.gaps)
    return [does] if being.evolved else [does, becomes(power=power_label(after))]


def move_label(state: State, move: Move) -> Text:
    name, words = STELLARIUM.read(move)
    if name == "settle" and state.test and state.test.missed:
        return phrase("stellarium.move-fail")
    if name == "done" and not state.returned:
        return phrase("stellarium.move-decline")

    def shown(slot: str, each: str) -> Text | str:
        if slot == "SOURCE":
            return phrase(f"stellarium.source-{each}")
        if slot == "ELEMENT":
            return word(each)
        if slot == "TILE":
            piles = (state.seat.tiles, state.rival.tiles, state.drawn, state.bag)
            return told_apart(state.box, each, next((p for p in piles if each in p), ()))
        return state.name(each) if slot in CARD_WORDS else each.replace("-", "−")

    values = map(shown, STELLARIUM.verbs[name].slots, map(str, words))
    label = phrase(f"stellarium.move-{name.replace(' ', '-')}")
    return label(**dict(zip("abc", values, strict=False)))


def _seat(state: State, player: int) -> Text:
    seat = state.seats[player]
    return phrase(
        "stellarium.describe-seat",
        who=PLAYERS[player],
        score=sum(score(state, player)),
        levels=planets.levels(state, seat),
        planets=[state.name(name) for name in seat.planets],
        entities=[_being(state, being) for being in seat.entities],
        tiles=[state.name(name) for name in seat.tiles],
        powers=[word(f"tile-{state.box.tiles[name].power.name}") for name in seat.powers],
        board=seat.board.text if any(seat.board) else [],
        loose=seat.loose.text if any(seat.loose) else [],
        tokens=len(seat.tokens) if HIDDEN in seat.tokens else list(seat.tokens),
    )


def _being(state: State, being: Being) -> Text:
    side = state.side(being)
    home = state.name(being.planet) if being.planet else phrase("stellarium.no-planet")
    return phrase("stellarium.describe-entity", name=side.name, home=home, power=power_label(side))


def describe(state: State) -> list[Text]:
    box, turn = state.box, phrase("stellarium.describe-turn", turn=state.turn, bag=len(state.bag))
    lines = [turn(who=PLAYERS[state.player], phase=word(state.phase))]
    if now := state.collision:
        aim, missing = state.name(now.planet), now.missing.text
        lines.append(phrase("stellarium.describe-collision", planet=aim, missing=missing))
    if test := state.test:
        dice = [join([NAMES[element], face]) for element, face in test.dice.named().items()]
        aim, need = state.name(test.entity), test.need.gaps
        lines.append(phrase("stellarium.describe-test", e=aim, need=need, dice=dice))
    if state.drawn:
        lines.append(phrase("stellarium.describe-drawn", tiles=list(map(state.name, state.drawn))))
    lines += [_seat(state, 0), _seat(state, 1)]
    lines += [entity(box, b.id, b.evolved) for seat in state.seats for b in seat.entities]
    lines += [planet(box, name) for name in state.planets if name]
    return lines + [entity(box, name) for name in state.display]
