"""What tells two moves apart in Stellarium, once the turn is played on after each.

The weights only pick which true difference to tell. They are roughly victory points.
"""

from __future__ import annotations

from gamecore.coach.reasons import Aspects, Line
from gamecore.stellarium.odds.chances import chance
from gamecore.stellarium.rules import planets
from gamecore.stellarium.rules.end import has_last_planet, score
from gamecore.stellarium.rules.state import ADJUST, PREPARE, State
from gamecore.words.text import Text, phrase


def reasons(line: Line[State]) -> Aspects:
    found = Aspects(lambda key: phrase(f"stellarium.why-{key}"))
    before, end, me = line.before, line.round.state, line.player
    mine, theirs = end.seats[me], end.seats[1 - me]
    own, rival = (sum(score(end, p)) - sum(score(before, p)) for p in (me, 1 - me))
    found.add("points", "points", max(0, own), 1, _attempt(line))
    found.add("points", "rival-points", max(0, rival), -1)
    gated = planets.levels(before, before.seats[me]) < max(planets.GATES.values())
    found.add("levels", "levels", planets.levels(end, mine), 2.5 if gated else 0, _burden(line))
    found.add("planets", "planets", len(mine.planets), 2.5)
    found.add("planets", "reach", _best_in_reach(end, me), 0.2)
    found.add("gift", "powers", len(theirs.powers), -1)
    found.add("gift", "rival-fragments", sum(theirs.board), -0.4)
    found.add("supplies", "fragments", sum(mine.board) + sum(mine.loose), 0.35)
    found.add("supplies", "meteorites", len(mine.tiles), 0.4)
    if not any(map(has_last_planet, before.seats)):
        behind = sum(score(end, me)) < sum(score(end, 1 - me))
        found.add("ending", "ends-behind", has_last_planet(mine) and behind, -8)
    if before.test and before.player == me and (odds := _odds(line)) is not None:
        found.add("test", "test", round(100 * odds), 0.15, entity=before.name(before.test.entity))
    return found


def _odds(line: Line[State]) -> float | None:
    """Of the test under way, just after the move."""
    state = line.now.state
    if line.now.of_kind("fail", "succeed", "respond"):
        return float(not line.now.of_kind("fail"))
    return float(chance(state, state.test.entity)) if _is_testing(state) and state.test else None


def _is_testing(state: State) -> bool:
    return state.phase in (PREPARE, ADJUST) and not state.drawn


def _attempt(line: Line[State]) -> Text | None:
    """What the move sets out to score with."""
    state = line.now.state
    if aims := line.now.of_kind("aim"):
        card = state.box.planets[aims[0].values["at"]]
        return phrase("stellarium.cause-planet", planet=card.name, n=card.empty)
    if tokens := line.now.of_kind("affinity"):
        return phrase("stellarium.cause-affinity", **tokens[0].values)
    if line.move.verb in ("life", "evolve") and state.test and (odds := _odds(line)) is not None:
        return phrase("stellarium.cause-test", entity=state.name(state.test.entity), p=odds)
    return None


def _burden(line: Line[State]) -> Text | None:
    """The entity that the move is about, if one of its faces costs its owner a level."""
    entities = line.before.box.entities
    card = entities.get(line.move.args[0]) if line.move.verb in ("life", "evolve") else None
    side = card and card.sides[line.move.verb == "evolve"]
    return (
        phrase("stellarium.cause-burden", entity=side.name) if side and side.power.levels else None
    )


def _best_in_reach(state: State, player: int) -> int:
    box, tiles = state.box, state.seats[player].tiles
    offered = (box.planets[name] for name in state.planets if name)
    return max((p.inhabited for p in offered if box.sums.can_make(p.cost, tiles)), default=0)
