"""What tells two moves apart in Sillage: the table just after each, and how the round may end.

The weights only pick which true difference to tell.
"""

from __future__ import annotations

from gamecore.coach.reasons import Aspects, Line
from gamecore.sillage.components import COLOURS, Kind
from gamecore.sillage.rules.hands import held
from gamecore.sillage.rules.implant import verdicts
from gamecore.sillage.rules.influence import worth
from gamecore.sillage.rules.state import BookPhase, State
from gamecore.words.text import Text, phrase


def reasons(line: Line[State]) -> Aspects:
    found = Aspects(lambda key: phrase(f"sillage.why-{key}"))
    before, players = line.before, line.before.setup.players
    if line.move.verb == "keep":
        alien = line.move.args[0]
        found.add("alien", "alien", worth(before, alien), 3, alien=before.pack.label[alien])
    implanted = [event.values["who"] - 1 for event in line.round.of_kind("implant")]
    # If the move ends the round, the table is read as it is counted.
    table = next((event.state for event in line.now.of_kind("count")), line.now.state)
    standing = verdicts(table) if before.phase == BookPhase.PLAY else []
    for seat, held_alien in enumerate(before.aliens):
        own = seat == line.player
        kind, weight = ("spheres", 1.0) if own else ("rival", -1 / (players - 1))
        blame = None
        if standing and own:
            blame = _blame(line)
        elif standing and standing[seat].implants:
            blame = phrase("sillage.cause-rival", who=seat + 1, **standing[seat].values())
        if held_alien or not standing:
            name = "own-implant" if own else "rival-implant"
            found.add(kind, name, seat in implanted, 8 * weight, blame=blame, who=seat + 1)
        if held_alien and standing:
            name = "own-short" if own else "rival-short"
            short = max(0, standing[seat].against - standing[seat].spheres)
            short += standing[seat].reason in ("duel-tied", "duel-lost")  # a tie is not enough
            found.add(kind, name, short, -0.5 * weight, who=seat + 1)
    if standing:
        _the_card(found, line)
    for count in line.round.of_kind("count"):
        if count.values["who"] == line.player + 1:
            found.add("spheres", "spheres", max(count.values[colour] for colour in COLOURS), 0.4)
    return found


def _is_wasted(line: Line[State]) -> bool:
    is_poukram = line.move.args[0] not in line.before.pack.action
    return line.move.verb == "discard" or (is_poukram and bool(line.now.of_kind("fizzle")))


def _lays_an_action(line: Line[State]) -> bool:
    return line.move.verb == "play" and line.move.args[0] in line.before.pack.action


def _threats(line: Line[State]) -> int:
    """The Poukrams in the opponents' hands."""
    rivals = [seat for seat in range(line.before.setup.players) if seat != line.player]
    return sum(held(line.before, seat)[Kind.POUKRAM] for seat in rivals)


def _blame(line: Line[State]) -> Text | None:
    card = line.before.pack.label[line.move.args[0]]
    if _is_wasted(line):
        return phrase("sillage.cause-wasted", card=card)
    if _lays_an_action(line) and (threats := _threats(line)):
        return phrase("sillage.why-exposed", card=card, threats=threats)
    return None


def _the_card(found: Aspects, line: Line[State]) -> None:
    card = line.before.pack.label[line.move.args[0]]
    found.add("waste", "wasted", _is_wasted(line), -1, card=card)
    if threats := _threats(line):
        found.add("exposed", "exposed", _lays_an_action(line), -0.8, card=card, threats=threats)
