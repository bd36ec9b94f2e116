"""Spheres are counted and aliens implanted. Then the table is cleared, or the game ends."""

from __future__ import annotations

from gamecore.engine.cards import replaced
from gamecore.engine.rules import Log
from gamecore.sillage.rules.influence import spheres, verdicts, worth
from gamecore.sillage.rules.state import NAMES, Recap, State, discarded, scores

LONGEST_GAME = 100


def finish_round(state: State, log: Log) -> State:
    state = _implant(state._replace(phase="implant", step="count"), log)
    if state.round >= last_round(state) or all_won(state):
        return _end(state, log)
    assert state.planet
    players = state.setup.players
    navis = (state.navis + 1) % players
    state = state._replace(
        discards=discarded(state, state.planet, *(a.card for t in state.tables for a in t)),
        planet=None,
        tables=((),) * players,
        effect_draws=0,
        round=state.round + 1,
        navis=navis,
        turn=navis,
        phase="planet",
        step="planet",
    )
    log("clear", state, who=NAMES[navis], round=state.round)
    return state


def last_round(state: State) -> int:
    return state.setup.rounds if isinstance(state.setup.rounds, int) else LONGEST_GAME


def all_won(state: State) -> bool:
    return sum(map(len, state.won)) == len(state.pack.aliens)


def leaders(state: State) -> tuple[int, ...]:
    """The highest total, then the most aliens."""
    ranks = list(zip(scores(state), map(len, state.won), strict=True))
    return tuple(player for player, rank in enumerate(ranks) if rank == max(ranks))


def _implant(state: State, log: Log) -> State:
    counts = [spheres(state, player) for player in range(state.setup.players)]
    recap = Recap(state.aliens, tuple(tuple(count.values()) for count in counts))
    for player, verdict in enumerate(verdicts(state)):
        who, alien = NAMES[player], state.aliens[player]
        log("count", state, who=who, **counts[player])
        log(verdict.reason, state, who=who, **verdict.values())
        if alien is None:
            continue
        aliens, label = replaced(state.aliens, player, None), state.pack.label[alien]
        if verdict.implants:
            value = worth(state, alien)
            won = replaced(state.won, player, (*state.won[player], (alien, value)))
            state = state._replace(aliens=aliens, won=won)
            log("implant", state, who=who, alien=label, value=value)
        else:
            state = state._replace(aliens=aliens, discards=discarded(state, alien))
            log("fail", state, who=who, alien=label)
    return state._replace(recap=recap)


def _end(state: State, log: Log) -> State:
    totals, winners = scores(state), leaders(state)
    log("all-won" if all_won(state) else "last-round", state, round=state.round)
    best, aliens = max(totals), len(state.won[winners[0]])
    kind = "shared" if len(winners) > 1 else "tie-break" if totals.count(best) > 1 else "win"
    state = state._replace(phase="over", step="over")
    log(kind, state, who=[NAMES[player] for player in winners], score=best, aliens=aliens)
    return state
