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
from gamecore.words.text import phrase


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
        cause = None
        if standing and _is_wasted(line):
            cause = phrase("sillage.cause-wasted", card=before.pack.label[line.move.args[0]])
        elif standing:
            words = phrase("sillage.cause-own" if own else "sillage.cause-rival", who=seat + 1)
            cause = words(**standing[seat].values())
        if held_alien or not standing:
            name = "own-implant" if own else "rival-implant"
            found.add(kind, name, seat in implanted, 8 * weight, cause, who=seat + 1)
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


def _the_card(found: Aspects, line: Line[State]) -> None:
    before, name = line.before, line.move.args[0]
    card, is_action = before.pack.label[name], name in before.pack.action
    idle = _is_wasted(line)
    found.add("waste", "wasted", idle, -1, card=card)
    rivals = [seat for seat in range(before.setup.players) if seat != line.player]
    if threats := sum(held(before, seat)[Kind.POUKRAM] for seat in rivals):
        found.add("exposed", "exposed", is_action and not idle, -0.8, card=card, threats=threats)
