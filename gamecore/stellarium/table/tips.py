"""What each thing on the table is, in words: for hovering, and for those who cannot see it."""

from __future__ import annotations

from fractions import Fraction

from gamecore.engine.cards import HIDDEN
from gamecore.engine.moves import Move
from gamecore.engine.text import Text, join
from gamecore.stellarium import planets
from gamecore.stellarium.box import Box, Side
from gamecore.stellarium.gap import NAMES
from gamecore.stellarium.notation import VERBS, read
from gamecore.stellarium.rules import STELLARIUM
from gamecore.stellarium.score import score
from gamecore.stellarium.state import NAMES as PLAYERS
from gamecore.stellarium.state import State, Test

BOOK = STELLARIUM.book
word = BOOK.word
PRACTICE = Text("practice set", "jeu d'essai")
rule = BOOK.statement
_RULINGS = {"curse": "curse-target", "regress": "regressing"}


def power(kind: str, name: str) -> Text:
    """What a "tile" or "entity" power does, then our ruling on it."""
    ruling = _RULINGS.get(name, f"{name}-ruling")
    known = [key for key in (f"{kind}-{name}", ruling) if f"stellarium.{key}" in BOOK.rules]
    return join(map(rule, known))


def power_label(side: Side) -> Text:
    if not side.power:
        return Text("No power", "Sans pouvoir")
    return word(f"entity-{side.power}")(element=NAMES.get(side.element), amount=side.amount)


def percent(chance: Fraction) -> Text:
    """Never rounded to certainty."""
    shown = round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))
    return Text("{n}%", "{n}\u00a0%", n=shown)


def chance(odds: Fraction) -> Text:
    return Text(
        "Chance: exactly {odds} ({percent}), with your fragments and test powers.",
        "Chance : exactement {odds} ({percent}), avec vos fragments et pouvoirs de test.",
        odds=str(odds),
        percent=percent(odds),
    )


def changed(test: Test) -> Text | str:
    """Why a card shows other gaps than those printed on it."""
    text = Text("Powers make the test {need}.", "Des pouvoirs portent le test à {need}.")
    return "" if test.need == test.asks else text(need=test.need.text)


def planet(box: Box, name: str) -> Text:
    card = box.planets[name]
    return Text(
        "{name}, {size}: {cost}. Worth {empty} empty, {inhabited} inhabited.",
        "{name}, {size} : {cost}. Vaut {empty} vide, {inhabited} habitée.",
        name=card.name,
        size=word(card.size),
        cost=card.cost.text,
        empty=card.empty,
        inhabited=card.inhabited,
    )


def tile(box: Box, name: str) -> Text:
    card = box.tiles[name]
    return Text(
        "Meteorite {name}. Recycled, it gives you a new tile and its remnant ({remnant}), "
        "and gives your opponent “{power}”.",
        "Météorite {name}. Recyclée, elle vous donne une nouvelle tuile et son reliquat "
        "({remnant}), et donne « {power} » à l'adversaire.",
        name=card.name,
        remnant=[word(f"remnant-{icon}") for icon in card.remnant or ["none"]],
        power=word(f"tile-{card.power}"),
    )


def side_power(side: Side) -> Text:
    if not side.power:
        return power_label(side)
    text = Text("“{label}” ({timing}): {text}", "« {label} » ({timing}) : {text}")
    return text(label=power_label(side), timing=word(side.timing), text=power("entity", side.power))


def entity(box: Box, name: str, evolved: bool = False) -> Text:
    card = box.entities[name]
    side, after = card.sides[evolved], card.sides[1]
    head = Text(
        "{name}: level {level}, {affinity} affinity, gaps of {test}.",
        "{name} : niveau {level}, affinité {affinity}, écarts de {test}.",
        name=side.name,
        level=side.level,
        affinity=NAMES[card.affinity],
        test=side.test.text,
    )
    tail = Text(
        "Evolves into {name} ({test}): “{power}”.",
        "Évolue en {name} ({test}) : « {power} ».",
        name=after.name,
        test=after.test.text,
        power=power_label(after),
    )
    return join([head, side_power(side), "" if evolved else tail])


_MOVES = {
    "create": Text("Create {a}", "Créer {a}"),
    "add": Text("Collide {a}", "Percuter {a}"),
    "waive": Text("Entity: drop 1 {a}", "Entité : retirer 1 {a}"),
    "swap": Text("Entity: {a} → {b}", "Entité : {a} → {b}"),
    "use discount": Text("Tile: drop 1 {a}", "Tuile : retirer 1 {a}"),
    "life": Text("Breathe life into {a}", "Insuffler la vie à {a}"),
    "evolve": Text("Evolve {a}", "Faire évoluer {a}"),
    "inhabit": Text("Settle on {a}", "S'implanter sur {a}"),
    "cycle": Text("Cycle {a} ({b})", "Renouveler {a} ({b})"),
    "ready": Text("Roll the dice", "Lancer les dés"),
    "retype": Text("Entity: {a} → {b}", "Entité : {a} → {b}"),
    "use retype": Text("Tile: {a} → {b}", "Tuile : {a} → {b}"),
    "use d8": Text("Tile: water d8", "Tuile : eau d8"),
    "roll": Text("The {a} die shows {b}", "Le dé {a} fait {b}"),
    "settle": Text("Settle the dice", "Valider les dés"),
    "spend": Text("Move the {a} die {b} ({c})", "Dé {a} {b} ({c})"),
    "reroll": Text("Entity: reroll {a}", "Entité : relancer {a}"),
    "set": Text("Entity: {a} die on {b}", "Entité : dé {a} sur {b}"),
    "use lower": Text("Tile: {a} gap −2", "Tuile : écart {a} −2"),
    "use reroll": Text("Tile: reroll {a}", "Tuile : relancer {a}"),
    "allow": Text("Allow the result", "Accepter le résultat"),
    "use force": Text("Force a {a} reroll", "Faire relancer {a}"),
    "pass": Text("Pass", "Passer"),
    "recycle": Text("Recycle {a}", "Recycler {a}"),
    "keep": Text("Keep {a}", "Garder {a}"),
    "use draw": Text("Tile: draw 2", "Tuile : piocher 2"),
    "use fragments": Text("Tile: 2 fragments", "Tuile : 2 fragments"),
    "use curse": Text("Tile: d4 on {a}", "Tuile : d4 sur {a}"),
    "use points": Text("Tile: 2 points", "Tuile : 2 points"),
    "steal": Text("Steal {a}", "Voler {a}"),
    "regress": Text("Make {a} regress", "Faire régresser {a}"),
    "replace": Text("Become {a}", "Devenir {a}"),
    "return": Text("Exchange a token worth {a}", "Échanger un pion valant {a}"),
    "vacate": Text("Free {a}", "Libérer {a}"),
    "done": Text("No more", "En rester là"),
    "draw": Text("Draw {a}", "Piocher {a}"),
    "reveal": Text("Reveal {a}", "Révéler {a}"),
    "token": Text("A token worth {a}", "Un pion valant {a}"),
    "take": Text("Take 1 {a}", "Prendre 1 {a}"),
}
_CARD_SLOTS = ("TILE", "PLANET", "ENTITY", "CARD")
_WORDS = {
    **NAMES,
    "board": Text("board fragment", "fragment du plateau"),
    "loose": Text("loose fragment", "fragment libre"),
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
    return Text(
        "{who}: {score:known point|known points}, {levels:level|levels}. Planets: {planets}. "
        "Entities: {entities}. Meteorites: {tiles}. Powers: {powers}. Board fragments: {board}. "
        "Loose fragments: {loose}. Affinity tokens: {tokens}.",
        "{who} : {score:point connu|points connus}, {levels:niveau|niveaux}. Planètes : {planets}. "
        "Entités : {entities}. Météorites : {tiles}. Pouvoirs : {powers}. Fragments du plateau : "
        "{board}. Fragments libres : {loose}. Pions d'affinité : {tokens}.",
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
    text = Text("{name} on {home} ({power})", "{name} sur {home} ({power})")
    where = state.name(home) if home else Text("no planet", "aucune planète")
    return text(name=state.name(name), home=where, power=power_label(side))


def describe(state: State) -> list[Text]:
    box = state.box
    now = Text(
        "Turn {turn}, {who}: {phase}. The bag holds {bag:tile|tiles}.",
        "Tour {turn}, {who} : {phase}. Le sac contient {bag:tuile|tuiles}.",
    )
    lines = [now(turn=state.turn, who=state.who, phase=word(state.phase), bag=len(state.bag))]
    if state.collision:
        text = Text("{planet} still lacks {missing}.", "Il manque à {planet} : {missing}.")
        name, missing, _ = state.collision
        lines.append(text(planet=state.name(name), missing=missing.text))
    if test := state.test:
        text = Text("Test for {e}: {need}. Dice: {dice}.", "Test pour {e} : {need}. Dés : {dice}.")
        lines.append(text(e=state.name(test.entity), need=test.need.text, dice=test.dice.text))
    if state.drawn:
        text = Text("Drawn: {tiles}.", "Tuiles piochées : {tiles}.")
        lines.append(text(tiles=[state.name(name) for name in state.drawn]))
    lines += [_seat(state, 0), _seat(state, 1)]
    lines += [planet(box, name) for name in state.planets if name]
    return lines + [entity(box, name) for name in state.display]
