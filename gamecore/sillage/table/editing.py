"""The fields of a position that a teacher may change."""

from __future__ import annotations

from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.lessons.fields import NONE, Choices, Field, Group, Position
from gamecore.sillage.components import Kind
from gamecore.sillage.rules.wording import side_name
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, join, phrase


def fields(p: Position, game: Game) -> list[Field]:
    pack, players = game.pack, range(len(p["hands"]))

    def name(card: str) -> Text:
        label: Text = pack.label[card]
        copies = [other for other in pack.label if pack.label[other] == label]
        return join([label, copies.index(card) + 1]) if len(copies) > 1 else label

    def cards(*kinds: Kind) -> Choices:
        return [(name(card), card) for kind in kinds for card in pack.piles[kind]]

    def choosing() -> None:
        p.update(phase="aliens", wanted=[], pending=None)
        p.update(hands=[[] for _ in players], tables=[{} for _ in players])
        p["aliens"] = [None for _ in players]

    def playing() -> None:
        p.update(phase="play", offer=[], wanted=[], pending=None)

    centre, seats = Group(phrase("sillage.edit-centre")), [(player_name(n), n) for n in players]
    centre.add(phrase("sillage.edit-round"), p, "round")
    centre.add(phrase("sillage.edit-navis"), p, "navis", seats)
    centre.add(phrase("sillage.edit-turn"), p, "turn", seats)
    centre.add(phrase("sillage.planet"), p, "planet", cards(Kind.PLANET))
    centre.add(phrase("sillage.edit-offer"), p, "offer", cards(Kind.ALIEN), choosing)

    sides = [
        (join([name(card), "·", side_name(side)]), (card, str(side)))
        for card in pack.piles[Kind.ACTION]
        for side in pack.action[card].sides
    ]
    values = [
        (join([name(card), "·", value]), (card, value))
        for card in pack.piles[Kind.ALIEN]
        for value in dict.fromkeys([pack.alien[card].value, pack.alien[card].home_value])
    ]
    found = centre.fields
    for n in players:
        seat = Group(player_name(n))
        seat.add(
            phrase("sillage.alien"), p["aliens"], n, [(NONE, None), *cards(Kind.ALIEN)], playing
        )
        seat.add(
            phrase("sillage.edit-hand"), p["hands"], n, cards(Kind.ACTION, Kind.POUKRAM), playing
        )
        seat.add(game.rules.book.fact("actions"), p["tables"], n, sides, playing)
        seat.add(game.rules.book.fact("implanted"), p["won"], n, values)
        found += seat.fields
    return found


def settle(p: Position) -> Position:
    held = {card for hand in p["hands"] for card in hand}
    if p["phase"] == "play" and not held:
        raise BadSetup(phrase("sillage.edit-no-hand"))
    shown = [p["offer"], p["aliens"], [p["planet"]], *p["tables"], *p["won"]]
    placed = held | {card for pile in shown for card in pile}
    discards = {
        k: [card for card in pile if card not in placed] for k, pile in p["discards"].items()
    }
    seen = [[card for card in cards if card in held] for cards in p["seen"]]
    phase = "aliens" if p["phase"] == "planet" and p["planet"] else p["phase"]
    kept = {name: value for name, value in p.items() if name != "decks"}
    return {**kept, "phase": phase, "discards": discards, "seen": seen}
