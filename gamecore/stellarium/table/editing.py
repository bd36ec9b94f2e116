"""The fields of a position that a teacher may change."""

from __future__ import annotations

from functools import partial

from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.lessons.fields import NONE, Field, Group, Position
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.rules.components import Box
from gamecore.stellarium.rules.elements import Element
from gamecore.stellarium.rules.setup import ON_THE_BOARD
from gamecore.stellarium.table import tips
from gamecore.words.text import join, phrase

ELEMENTS = tuple(map(str, Element))


def fields(p: Position, game: Game) -> list[Field]:
    box, word = box_of(game.pack), game.rules.book.word
    entities = [(entity.sides[0].name, card) for card, entity in box.entities.items()]

    def begin_test(entity: str | None) -> None:
        test = entity and {"entity": entity, "dice": {}}
        p.update(test=test, phase=None, collision=None, pending=[], drawn=[], returned=[])
        owned = [being["id"] for seat in p["players"] for being in seat["entities"]]
        if entity and entity not in (*p["display"], *owned):
            p["display"] = [entity, *p["display"][1:]]

    def set_die(element: str, face: int) -> None:
        dice = {**p["test"]["dice"], element: face}
        p["test"]["dice"] = {name: face for name, face in dice.items() if face}
        p.update(phase=None, pending=[])

    centre = Group(phrase("stellarium.centre"))
    centre.add(phrase("stellarium.edit-turn"), p, "turn")
    tested = phrase("stellarium.test-under-way")
    centre.custom(tested, p["test"] and p["test"]["entity"], begin_test, [(NONE, None), *entities])
    for element in ELEMENTS if p["test"] else ():
        label = phrase("stellarium.edit-die", e=word(element))
        centre.custom(label, p["test"]["dice"].get(element, 0), partial(set_die, element), None)
    piles = [
        (phrase("stellarium.edit-planet", name=planet.name, n=planet.pile), card)
        for card, planet in box.planets.items()
        if card not in box.starts
    ]

    def put_on_top() -> None:
        p["planets"] = list({box.planets[card].pile: card for card in p["planets"]}.values())

    centre.add(phrase("stellarium.planets-on-offer"), p, "planets", piles, put_on_top)
    centre.add(phrase("stellarium.entities-on-display"), p, "display", entities)
    return [*centre.fields, *_seat(p, 0, game, box), *_seat(p, 1, game, box)]


def _seat(p: Position, player: int, game: Game, box: Box) -> list[Field]:
    seat, rival = p["players"][player], p["players"][1 - player]
    group, fact, word = Group(player_name(player)), game.rules.book.fact, game.rules.book.word

    def share_board() -> None:
        both = 2 * ON_THE_BOARD
        rival["board"] = {e: min(both, max(0, both - n)) for e, n in seat["board"].items()}

    def set_entities(chosen: list[tuple[str, bool]]) -> None:
        had = {being["id"]: being for being in seat["entities"]}
        seat["entities"] = [
            {**had.get(card, {"id": card, "planet": None}), "evolved": evolved}
            for card, evolved in dict(chosen).items()
        ]

    def rehome() -> None:
        for being in seat["entities"]:
            if being["planet"] and being["planet"] not in seat["planets"]:
                being["planet"] = None

    for element in ELEMENTS:
        group.add(fact(f"board {element}"), seat["board"], element, then=share_board)
    for element in ELEMENTS:
        group.add(fact(f"loose {element}"), seat["loose"], element)
    tiles = [(tips.told_apart(box, card, list(box.tiles)), card) for card in box.tiles]
    group.add(fact("hand"), seat, "hand", tiles)
    powers = [
        (join([word(f"tile-{box.tiles[card].power.name}"), name], " · "), card)
        for name, card in tiles
    ]
    group.add(fact("powers"), seat, "powers", powers)
    others = box.starts[1 - player]
    planets = [(planet.name, card) for card, planet in box.planets.items() if card != others]
    group.add(fact("planets"), seat, "planets", planets, rehome)
    evolved = phrase("stellarium.edit-evolved")
    sides = [
        (evolved(name=side.name) if number else side.name, (card, bool(number)))
        for card, entity in box.entities.items()
        for number, side in enumerate(entity.sides)
    ]
    beings = [(being["id"], being["evolved"]) for being in seat["entities"]]
    group.custom(fact("entities"), beings, set_entities, sides)
    group.add(fact("tokens"), seat, "tokens", [(str(n), n) for n in range(3)])
    return group.fields


def settle(p: Position) -> Position:
    seats = p["players"]
    owned = {
        card for seat in seats for name in ("hand", "powers", "planets") for card in seat[name]
    }
    owned |= {being["id"] for seat in seats for being in seat["entities"]}
    settled = {name: value for name, value in p.items() if name != "bag"}
    for name in ("planets", "display", "discards"):
        settled[name] = [card for card in p[name] if card not in owned]
    for name in ("under", "gone"):
        settled[name] = [card for card in p[name] if card not in {*owned, *p["display"]}]
    return settled
