"""The rule text's question after a defeat: slow research, short energy, or an abandoned column?

The evidence is counted from the record. The verdict is our rule of thumb: energy, if workers
went unpaid in a third of the rounds; else a column, if the city fell and one column let
through two fifths of the hits; else research.
"""

from __future__ import annotations

from collections import Counter

from gamecore.engine.game import Game
from gamecore.skies.rules import rooms
from gamecore.skies.rules.state import State
from gamecore.words.text import Text, join, phrase

_VERDICTS = {
    "energy": phrase("skies.energy-ran-short"),
    "column": phrase("skies.column-column-was-abandoned"),
    "research": phrase("skies.research-was-too-slow"),
}
_UNPAID = phrase("skies.unpaid")
_ALL_PAID = phrase("skies.all-paid")
_HITS = phrase("skies.columns-ships-hit-city")
_NO_HITS = phrase("skies.columns-no-ship-hit-city")


def debrief(game: Game) -> list[Text]:
    end: State = game.state
    if end.outcome not in ("destroyed", "landed"):
        return []
    before = [game.start, *(step.state for step in game.steps)]
    unpaid = Counter[int]()
    for state, step in zip(before, game.steps, strict=False):
        if step.move.verb in ("end", "skip"):
            unpaid[state.round] += _unaffordable(state, step.move.args or list(state.workers))
    hits = Counter(e.values["column"] for e in game.events() if e.kind == "city-hit")
    column, worst = hits.most_common(1)[0] if hits else ("", 0)
    rounds, lean = end.round - game.start.round + 1, sorted(+unpaid)

    if 3 * len(lean) >= rounds:
        cause = "energy"
    elif end.outcome == "destroyed" and worst and 5 * worst >= 2 * (end.damage - game.start.damage):
        cause = "column"
    else:
        cause = "research"
    research = phrase(
        "skies.research-done-of-top-spaces",
        done=end.research,
        top=len(end.board.research),
        rounds=rounds,
        paid=sum(end.board.research[: end.research]),
        total=sum(end.board.research),
        row=max(state.excavator[1] for state in before),
    )
    energy = _UNPAID(n=unpaid.total(), lean=lean, rounds=len(lean)) if lean else _ALL_PAID
    by = [f"{name} {count}" for name, count in hits.most_common()]
    columns = _HITS(n=hits.total(), by=by) if hits else _NO_HITS
    ending = game.rules.book.sentence(end.outcome, {})
    return [_VERDICTS[cause](column=column), join([ending, research]), energy, columns]


def _unaffordable(s: State, spaces: list[str]) -> int:
    """How many of the actions that these workers stood ready for cost too much."""
    manned = {s.board.rooms[at].spaces[0] for at in spaces if at in s.board.rooms}
    refusals = [rooms.use_refusal(s, at) for at in manned]
    if s.digger in spaces:
        refusals.append(rooms.dig_refusal(s))
    return sum(r is not None and r.rule in ("cost", "dig-cost") for r in refusals)
