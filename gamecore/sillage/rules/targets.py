"""What a card may be aimed at, and what protects a target."""

from __future__ import annotations

from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Refusal, refuse
from gamecore.sillage.pack import ON_A_PLAYER, ON_AN_ACTION, Action, Playable, Poukram, Side
from gamecore.sillage.rules.state import NAMES, SEATS, Laid, State, owner_of
from gamecore.sillage.rules.wording import effect_text, side_name
from gamecore.words.text import either

Obstacle = tuple[str, Action | None]
"""The rule that is in the way, and the card that protects, if one does."""
_GUARDS = frozenset(("armour", "shield", "anchor", "seal"))


def guards_of(state: State, player: int) -> list[Action]:
    action = state.pack.action
    return [action[card] for card, _ in state.tables[player] if action[card].effect in _GUARDS]


def obstacle(state: State, card: Playable, owner: int, laid: Laid) -> Obstacle | None:
    """Why `card`, played by the player whose turn it is, cannot touch this Action."""
    mine = owner == state.turn
    if card.whose == ("opponent" if mine else "own"):
        return ("opponents-only" if mine else "own-only"), None
    if card.colour and laid.side.colour != card.colour:
        return "wrong-colour", None
    if card.up_to and laid.side.spheres > card.up_to:
        return "too-big", None
    if card.effect == "turn" and len(state.pack.action[laid.card].sides) == 1:
        return "one-side", None
    for guard in () if mine else guards_of(state, owner):
        if guard.effect == "armour":
            covered = guard.id == laid.card
        elif guard.effect == "shield":
            covered = isinstance(card, Poukram) and guard.id != laid.card
            covered = covered and guard.colour in (None, laid.side.colour)
        else:
            covered = guard.effect == "anchor" and card.effect == "turn"
        if covered:
            return guard.effect or "", guard
    return None


def swept(state: State, card: Playable, player: int) -> list[Laid]:
    return [laid for laid in state.tables[player] if not obstacle(state, card, player, laid)]


def player_obstacle(state: State, card: Playable, player: int) -> Obstacle | None:
    if player == state.turn:
        return "not-yourself", None
    if card.effect == "sweep":
        if swept(state, card, player):
            return None
        found = (obstacle(state, card, player, laid) for laid in state.tables[player])
        return next((why for why in found if why and why[1]), ("nothing-to-sweep", None))
    if not state.hands[player]:
        return "empty-hand", None
    return next((("seal", g) for g in guards_of(state, player) if g.effect == "seal"), None)


def new_sides(state: State, card: Playable, laid: Laid) -> list[Side]:
    """A turned Action must show another side. A taken one may show any."""
    sides = state.pack.action[laid.card].sides
    return [side for side in sides if side != laid.side or card.effect == "take"]


def aimed_plays(state: State, card: Playable) -> list[Move]:
    if card.effect in ON_A_PLAYER:
        seats = range(state.setup.players)
        free = [player for player in seats if not player_obstacle(state, card, player)]
        return [spell("play", card.id, SEATS[player]) for player in free]
    moves = []
    for owner, table in enumerate(state.tables if card.effect in ON_AN_ACTION else ()):
        for laid in table:
            if laid.card == card.id or obstacle(state, card, owner, laid):
                continue
            if card.effect == "remove":
                moves.append(spell("play", card.id, laid.card))
            else:
                sides = new_sides(state, card, laid)
                moves += [spell("play", card.id, laid.card, side) for side in sides]
    return moves


def plays(state: State, card: Playable) -> list[Move]:
    """Every way to play a card. It goes without a target only if it says "may", or finds none."""
    aimed = aimed_plays(state, card)
    return aimed if aimed and not card.may else [*aimed, spell("play", card.id)]


def explain(state: State, card: Playable, aim: list[str]) -> Refusal:
    """Why a card in hand cannot be played with these words after it."""
    label = state.pack.label
    values = {"card": card.label, "text": effect_text(card)}
    if not aim:
        words = dict.fromkeys(move.args[1] for move in aimed_plays(state, card))
        names = [label.get(word) or NAMES[SEATS.index(word)] for word in words]
        return refuse("compulsory", targets=either(names), **values)
    if card.effect in ON_A_PLAYER:
        if aim[0] not in SEATS:
            return refuse("needs-player", **values)
        player = SEATS.index(aim[0])
        why = player_obstacle(state, card, player)
        assert why
        return refuse(why[0], who=NAMES[player], guard=why[1] and why[1].label, **values)
    if card.effect not in ON_AN_ACTION:
        return refuse("no-target", **values)
    if aim[0] in SEATS:
        return refuse("needs-action", **values)
    found = owner_of(state, aim[0])
    values["target"] = label[aim[0]]
    if found is None:
        return refuse("not-on-table", **values)
    owner, laid = found
    values |= {"who": NAMES[owner], "side": side_name(laid.side)}
    if why := obstacle(state, card, owner, laid):
        return refuse(why[0], guard=why[1] and why[1].label, **values)
    if card.effect == "remove":
        return refuse("no-side", **values)
    sides = either(side_name(side) for side in new_sides(state, card, laid))
    return refuse("same-side" if aim[1:] == [str(laid.side)] else "new-side", sides=sides, **values)
