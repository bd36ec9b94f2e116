"""What each thing on the table is, in words: for hovering, and for those who cannot see it."""

from __future__ import annotations

from fractions import Fraction

from gamecore.engine.cards import HIDDEN
from gamecore.engine.moves import Move
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import planets
from gamecore.stellarium.rules.box import Box, Side
from gamecore.stellarium.rules.gap import NAMES
from gamecore.stellarium.rules.notation import VERBS, read
from gamecore.stellarium.rules.score import score
from gamecore.stellarium.rules.state import NAMES as PLAYERS
from gamecore.stellarium.rules.state import State, Test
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
    if not side.power:
        return phrase("stellarium.no-power")
    return word(f"entity-{side.power}")(element=NAMES.get(side.element), amount=side.amount)


def percent(chance: Fraction) -> Text:
    """Never rounded to certainty."""
    shown = round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))
    return phrase("stellarium.n", n=shown)


def chance(odds: Fraction) -> Text:
    return phrase("stellarium.chance-exactly-odds-percent", odds=str(odds), percent=percent(odds))


def changed(test: Test) -> Text | str:
    """Why a card shows other gaps than those printed on it."""
    text = phrase("stellarium.powers-make-test-need")
    return "" if test.need == test.asks else text(need=test.need.text)


def planet(box: Box, name: str) -> Text:
    card = box.planets[name]
    return phrase(
        "stellarium.name-size",
        name=card.name,
        size=word(card.size),
        cost=card.cost.text,
        empty=card.empty,
        inhabited=card.inhabited,
    )


def tile(box: Box, name: str) -> Text:
    card = box.tiles[name]
    return phrase(
        "stellarium.meteorite-name",
        name=card.name,
        remnant=[word(f"remnant-{icon}") for icon in card.remnant or ["none"]],
        power=word(f"tile-{card.power}"),
    )


def side_power(side: Side) -> Text:
    if not side.power:
        return power_label(side)
    text = phrase("stellarium.label-timing")
    return text(label=power_label(side), timing=word(side.timing), text=power("entity", side.power))


def entity(box: Box, name: str, evolved: bool = False) -> Text:
    card = box.entities[name]
    side, after = card.sides[evolved], card.sides[1]
    head = phrase(
        "stellarium.name-level-level-affinity",
        name=side.name,
        level=side.level,
        affinity=NAMES[card.affinity],
        test=side.test.text,
    )
    tail = phrase(
        "stellarium.evolves-into-name-test",
        name=after.name,
        test=after.test.text,
        power=power_label(after),
    )
    return join([head, side_power(side), "" if evolved else tail])


_MOVES = {
    "create": phrase("stellarium.create"),
    "add": phrase("stellarium.collide"),
    "waive": phrase("stellarium.entity-drop-1"),
    "swap": phrase("stellarium.entity-b"),
    "use discount": phrase("stellarium.tile-drop-1"),
    "life": phrase("stellarium.breathe-life-into"),
    "evolve": phrase("stellarium.evolve-title"),
    "inhabit": phrase("stellarium.settle-on"),
    "cycle": phrase("stellarium.cycle-b"),
    "ready": phrase("stellarium.roll-dice"),
    "retype": phrase("stellarium.entity-b"),
    "use retype": phrase("stellarium.tile-b"),
    "use d8": phrase("stellarium.tile-water-d8"),
    "roll": phrase("stellarium.die-shows-b"),
    "settle": phrase("stellarium.settle-dice"),
    "spend": phrase("stellarium.move-die-b-c"),
    "reroll": phrase("stellarium.entity-reroll-title"),
    "set": phrase("stellarium.entity-die-on-b"),
    "use lower": phrase("stellarium.tile-gap-2"),
    "use reroll": phrase("stellarium.tile-reroll"),
    "allow": phrase("stellarium.allow-result"),
    "use force": phrase("stellarium.force-reroll"),
    "pass": phrase("stellarium.pass"),
    "recycle": phrase("stellarium.recycle"),
    "keep": phrase("stellarium.keep"),
    "use draw": phrase("stellarium.tile-draw-2"),
    "use fragments": phrase("stellarium.tile-2-fragments"),
    "use curse": phrase("stellarium.tile-d4-on"),
    "use points": phrase("stellarium.tile-2-points"),
    "steal": phrase("stellarium.steal"),
    "regress": phrase("stellarium.make-regress"),
    "replace": phrase("stellarium.become"),
    "return": phrase("stellarium.exchange-token-worth"),
    "vacate": phrase("stellarium.free"),
    "done": phrase("stellarium.no-more"),
    "draw": phrase("stellarium.draw"),
    "reveal": phrase("stellarium.reveal"),
    "token": phrase("stellarium.token-worth"),
    "take": phrase("stellarium.take-1"),
}
_CARD_SLOTS = ("TILE", "PLANET", "ENTITY", "CARD")
_WORDS = {
    **NAMES,
    "board": phrase("stellarium.board-fragment"),
    "loose": phrase("stellarium.loose-fragment"),
}


def move_label(state: State, move: Move) -> Text:
    name, words = read(move)
    shown = [
        state.name(each) if slot in _CARD_SLOTS else _WORDS.get(each, each.replace("-", "−"))
        for slot, each in zip(VERBS[name].slots, words, strict=True)
    ]
    return _MOVES[name](**dict(zip("abc", shown, strict=False)))


def _seat(state: State, player: int) -> Text:
    seat = state.seats[player]
    return phrase(
        "stellarium.who-known-points-levels",
        who=PLAYERS[player],
        score=sum(score(state, player)),
        levels=planets.levels(state, seat),
        planets=[state.name(name) for name in seat.planets],
        entities=[
            _being(state, being.id, being.planet, state.side(being)) for being in seat.entities
        ],
        tiles=[state.name(name) for name in seat.tiles],
        powers=[word(f"tile-{state.box.tiles[name].power}") for name in seat.powers],
        board=seat.board.text,
        loose=seat.loose.text,
        tokens=len(seat.tokens) if HIDDEN in seat.tokens else list(seat.tokens),
    )


def _being(state: State, name: str, home: str, side: Side) -> Text:
    text = phrase("stellarium.name-on-home-power")
    where = state.name(home) if home else phrase("stellarium.no-planet")
    return text(name=state.name(name), home=where, power=power_label(side))


def describe(state: State) -> list[Text]:
    box = state.box
    now = phrase("stellarium.turn-turn-who")
    lines = [now(turn=state.turn, who=state.who, phase=word(state.phase), bag=len(state.bag))]
    if state.collision:
        text = phrase("stellarium.planet-still-lacks-missing")
        name, missing, _ = state.collision
        lines.append(text(planet=state.name(name), missing=missing.text))
    if test := state.test:
        text = phrase("stellarium.test-for-e")
        lines.append(text(e=state.name(test.entity), need=test.need.text, dice=test.dice.text))
    if state.drawn:
        text = phrase("stellarium.drawn-tiles")
        lines.append(text(tiles=[state.name(name) for name in state.drawn]))
    lines += [_seat(state, 0), _seat(state, 1)]
    lines += [planet(box, name) for name in state.planets if name]
    return lines + [entity(box, name) for name in state.display]
