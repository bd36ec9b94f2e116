"""Counting spheres, and deciding who implants."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamecore.sillage.pack import COLOURS
from gamecore.sillage.rules.state import Laid, State


class Verdict(NamedTuple):
    """A player's best colour, and what it is measured against: a threshold, or the opponent."""

    implants: bool
    reason: str
    """The kind of event that tells it."""
    colour: str
    spheres: int
    against: int

    def values(self) -> dict[str, Any]:
        return {"colour": self.colour, "n": self.spheres, "against": self.against}


def at_home(state: State, alien: str) -> bool:
    planet = state.pack.planet.get(state.planet or "")
    return planet is not None and planet.habitat == state.pack.alien[alien].habitat


def worth(state: State, alien: str) -> int:
    card = state.pack.alien[alien]
    return card.home_value if at_home(state, alien) else card.value


def card_spheres(state: State, table: tuple[Laid, ...], laid: Laid) -> int:
    """What one Action brings with its own effect, before any multiplier of its colour."""
    card, (colour, count) = state.pack.action[laid.card], laid.side
    if card.effect == "team":
        return count + card.amount * (sum(other.side.colour == colour for other in table) - 1)
    if card.effect == "native" and state.pack.planet[state.planet or ""].habitat == card.habitat:
        return count * card.amount
    return count


def table_spheres(state: State, table: tuple[Laid, ...]) -> dict[str, int]:
    counts = {"red": 0, "blue": 0, "green": 0}
    multipliers = []
    for laid in table:
        counts[laid.side.colour] += card_spheres(state, table, laid)
        card = state.pack.action[laid.card]
        if card.effect == "multiply":
            multipliers.append(card)
    for card in multipliers:
        counts[card.colour or ""] *= card.amount
    return counts


def spheres(state: State, player: int) -> dict[str, int]:
    """A player's spheres of each colour. Only the sides that face the planet count."""
    return table_spheres(state, state.tables[player])


def verdicts(state: State) -> list[Verdict]:
    """What would happen to each player's alien if the round ended now."""
    needs = state.pack.planet[state.planet or ""].thresholds
    counts = [spheres(state, player) for player in range(state.setup.players)]
    if len(counts) == 2:
        return _contest(counts, needs if state.setup.duel_threshold else dict.fromkeys(COLOURS, 0))
    return [_against_the_planet(count, needs) for count in counts]


def _against_the_planet(count: dict[str, int], needs: dict[str, int]) -> Verdict:
    colour = max(COLOURS, key=lambda c: (count[c] - needs[c], count[c]))
    enough = count[colour] >= needs[colour]
    return Verdict(enough, "enough" if enough else "short", colour, count[colour], needs[colour])


def _contest(counts: list[dict[str, int]], needs: dict[str, int]) -> list[Verdict]:
    best = [
        max(((c, n) for c, n in count.items() if n >= needs[c]), key=lambda b: b[1], default=None)
        for count in counts
    ]
    found = []
    for count, mine, theirs in zip(counts, best, reversed(best), strict=True):
        if mine is None:
            found.append(_against_the_planet(count, needs)._replace(reason="duel-short"))
            continue
        (colour, n), rival = mine, theirs[1] if theirs else 0
        reason = "duel-won" if n > rival else "duel-tied" if n == rival else "duel-lost"
        found.append(Verdict(n > rival, reason, colour, n, rival))
    return found
