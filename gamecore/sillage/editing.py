"""The fields of a position that a teacher may change."""

from __future__ import annotations

from collections import Counter

from gamecore.engine.errors import BadSetup
from gamecore.engine.fields import NONE, Choices, Field, Group, Position
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.engine.text import Text, join
from gamecore.sillage.pack import ACTION, ALIEN, PLANET, POUKRAM


def fields(p: Position, game: Game) -> list[Field]:
    pack, word, players = game.pack, game.rules.book.word, range(len(p["hands"]))
    copies = Counter(label.en for label in pack.label.values())

    def name(card: str) -> Text:
        label: Text = pack.label[card]
        return join([label, f"({card})"]) if copies[label.en] > 1 else label

    def cards(*kinds: int) -> Choices:
        return [(name(card), card) for kind in kinds for card in pack.piles[kind]]

    def choosing() -> None:
        p.update(phase="aliens", wanted=[], pending=None)
        p.update(hands=[[] for _ in players], tables=[{} for _ in players])
        p["aliens"] = [None for _ in players]

    def playing() -> None:
        p.update(phase="play", offer=[], wanted=[], pending=None)

    centre, seats = Group(Text("The centre", "Le centre")), [(player_name(n), n) for n in players]
    centre.add(Text("Round", "Tour"), p, "round")
    centre.add(Text("Nävis", "Nävis"), p, "navis", seats)
    centre.add(Text("To play", "À qui de jouer"), p, "turn", seats)
    centre.add(Text("Planet", "Planète"), p, "planet", cards(PLANET))
    centre.add(Text("Aliens to choose from", "Aliens au choix"), p, "offer", cards(ALIEN), choosing)

    sides = [
        (join([name(card), "·", word(side.colour), side.spheres]), (card, str(side)))
        for card in pack.piles[ACTION]
        for side in pack.action[card].sides
    ]
    values = [
        (join([name(card), "·", value]), (card, value))
        for card in pack.piles[ALIEN]
        for value in dict.fromkeys([pack.alien[card].value, pack.alien[card].home_value])
    ]
    found = centre.fields
    for n in players:
        seat = Group(player_name(n))
        seat.add(Text("Alien", "Alien"), p["aliens"], n, [(NONE, None), *cards(ALIEN)], playing)
        seat.add(Text("Hand", "Main"), p["hands"], n, cards(ACTION, POUKRAM), playing)
        seat.add(game.rules.book.fact("actions"), p["tables"], n, sides, playing)
        seat.add(game.rules.book.fact("implanted"), p["won"], n, values)
        found += seat.fields
    return found


def settle(p: Position) -> Position:
    held = {card for hand in p["hands"] for card in hand}
    if p["phase"] == "play" and not held:
        raise BadSetup(
            Text(
                "Put a card in someone's hand: with none, the round would be over.",
                "Mettez une carte dans une main : sans cela, le tour serait fini.",
            )
        )
    shown = [p["offer"], p["aliens"], [p["planet"]], *p["tables"], *p["won"]]
    placed = held | {card for pile in shown for card in pile}
    discards = {
        k: [card for card in pile if card not in placed] for k, pile in p["discards"].items()
    }
    seen = [[card for card in cards if card in held] for cards in p["seen"]]
    phase = "aliens" if p["phase"] == "planet" and p["planet"] else p["phase"]
    kept = {name: value for name, value in p.items() if name != "decks"}
    return {**kept, "phase": phase, "discards": discards, "seen": seen}
