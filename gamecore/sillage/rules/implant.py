"""§ 6 to 8. Spheres are counted and aliens implanted. Then comes a new round, or the end."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.engine.cards import replaced
from gamecore.engine.rules import Log
from gamecore.engine.verbs import Phase
from gamecore.sillage.components import COLOURS, Colour, Side, Spheres
from gamecore.sillage.rules.influence import spheres, worth
from gamecore.sillage.rules.state import Recap, State, Step, scores, to_discards
from gamecore.sillage.rules.wording import side_name


class Verdict(NamedTuple):
    """A player's best colour, and what it is measured against: a threshold, or the opponent."""

    implants: bool
    reason: str
    """The kind of event that tells it."""
    colour: Colour
    spheres: int
    against: int

    def values(self) -> dict[str, object]:
        best = side_name(Side(self.colour, self.spheres))
        return {"best": best, "colour": self.colour, "n": self.spheres, "against": self.against}


def finish_round(state: State, log: Log) -> State:
    state = implant(state._replace(step=Step.COUNT), log)
    over = state.round >= state.setup.last_round or all_won(state)
    return end(state, log) if over else clear(state, log)


# § 6. Implanting


def verdicts(state: State) -> list[Verdict]:
    """What would happen to each player's alien if the round ended now."""
    needs = state.world.thresholds if state.setup.has_thresholds else dict.fromkeys(COLOURS, 0)
    counts = [spheres(state, player) for player in range(state.setup.players)]
    if len(counts) == 2:
        first, second = counts
        return [contest(first, second, needs), contest(second, first, needs)]
    return [against_the_planet(count, needs) for count in counts]


def against_the_planet(count: Spheres, needs: Spheres) -> Verdict:
    """One colour that reaches its threshold is enough."""
    colour = max(COLOURS, key=lambda c: (count[c] - needs[c], count[c]))
    enough = count[colour] >= needs[colour]
    return Verdict(enough, "enough" if enough else "short", colour, count[colour], needs[colour])


def contest(mine: Spheres, theirs: Spheres, needs: Spheres) -> Verdict:
    """With two players, only the one with the most spheres in one colour implants."""
    valid = [colour for colour in COLOURS if mine[colour] >= needs[colour]]
    if not valid:
        return against_the_planet(mine, needs)._replace(reason="duel-short")
    colour = max(valid, key=mine.__getitem__)
    best, rival = mine[colour], max((n for c, n in theirs.items() if n >= needs[c]), default=0)
    reason = "duel-won" if best > rival else "duel-tied" if best == rival else "duel-lost"
    return Verdict(best > rival, reason, colour, best, rival)


def implant(state: State, log: Log) -> State:
    counts = [spheres(state, player) for player in range(state.setup.players)]
    recap = Recap(state.aliens, tuple(tuple(count.values()) for count in counts))
    state = state._replace(recap=recap)
    for player, verdict in enumerate(verdicts(state)):
        who, alien, (red, blue, green) = player + 1, state.aliens[player], recap.spheres[player]
        log("count", state, who=who, red=red, blue=blue, green=green)
        log(verdict.reason, state, who=who, **verdict.values())
        if alien is None:
            continue
        state = state._replace(aliens=replaced(state.aliens, player, None))
        if verdict.implants:
            value = worth(state, alien)
            won = (*state.won[player], (alien, value))
            state = state._replace(won=replaced(state.won, player, won))
            log("implant", state, who=who, alien=state.pack.label[alien], value=value)
        else:
            state = to_discards(state, alien)
            log("fail", state, who=who, alien=state.pack.label[alien], id=alien)
    return state


# § 7. A new round


def clear(state: State, log: Log) -> State:
    players = state.setup.players
    navis = (state.navis + 1) % players
    state = to_discards(state, state.world.id, *(laid.card for row in state.tables for laid in row))
    state = state._replace(planet=None, tables=((),) * players, effect_draws=0)
    state = state._replace(round=state.round + 1, navis=navis, turn=navis, step=Step.PLANET)
    log("clear", state, who=navis + 1, round=state.round)
    return state


# § 8. The end


def all_won(state: State) -> bool:
    return sum(map(len, state.won)) == len(state.pack.aliens)


def leaders(state: State) -> tuple[int, ...]:
    """The highest total, then the most aliens."""
    ranks = list(zip(scores(state), map(len, state.won), strict=True))
    return tuple(player for player, rank in enumerate(ranks) if rank == max(ranks))


def result(state: State) -> tuple[str, dict[str, object]]:
    """The event that names the winners, and its values."""
    totals, winners = scores(state), leaders(state)
    best, aliens = max(totals), len(state.won[winners[0]])
    kind = "shared" if len(winners) > 1 else "tie-break" if totals.count(best) > 1 else "win"
    return kind, {"who": [player + 1 for player in winners], "score": best, "aliens": aliens}


def end(state: State, log: Log) -> State:
    log("all-won" if all_won(state) else "last-round", state, round=state.round)
    state, (kind, values) = state._replace(step=Step.OVER), result(state)
    log(kind, state, **values)
    return state


STEPS: list[Phase[State]] = [Phase(Step.OVER)]
