"""Where a game was won or lost: the chance of winning move by move, and what each decision cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gamecore.bots.bot import Bot
from gamecore.bots.judge import Comparison, Judge
from gamecore.coach.advice import Decision, can_be_mended, weighing
from gamecore.coach.levels import Level, level_bots
from gamecore.coach.reasons import MISSED_WIN, OTHER, Kind, Reason, explaining
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE
from gamecore.formats.schema import plain
from gamecore.simulation.optional import require
from gamecore.words.errors import GameError
from gamecore.words.text import Text, either, phrase, quote
from gamecore.work import Work

if TYPE_CHECKING:
    import pandas as pd

COSTLIEST = 3
_LOOKED_AT_CLOSELY, _PLAYED_OUT_AGAIN = 16, 6
"""How many of the costliest moves get a second look: fewer if it takes playouts."""
_NOISE = 0.005
"""A cost below this is never called a mistake."""
_TELLING = 0.03
"""A cost from this up always is."""
_FULL_EFFORT_MOVES = 220
"""A longer game gets less effort for each move, so that it takes no longer."""
CAUSES = {
    "luck": phrase("coach.luck"),
    "decisions": phrase("coach.your-decisions"),
    "opponents": phrase("coach.opponents-moves"),
}
Progress = Callable[[float], object]
"""It is told the share of the work that is done."""


class Point(NamedTuple):
    """The player's chance after `moves` moves, and the running totals of what has changed it."""

    moves: int
    chance: float
    totals: Mapping[str, float]
    """For each of `CAUSES`."""


class Mistake(NamedTuple):
    """A costly move, beside the better one."""

    moves: int
    """How many moves came before it."""
    played: Move
    chance: float
    better: Move
    better_chance: float
    reason: Reason

    @property
    def cost(self) -> float:
        """The chance of winning that it lost, from 0 to 1."""
        return self.better_chance - self.chance

    def __repr__(self) -> str:
        kind = self.reason.kind.name
        return f"<move {self.moves + 1}: {self.played}, not {self.better}: {kind}, {self.cost:.1%}>"


@dataclass(frozen=True, eq=False)
class Analysis:
    game: Game
    player: int
    level: Level
    points: list[Point]
    weighed: Mapping[int, Comparison | None]
    """Each of the player's choices, by the number of moves before it."""
    mistakes: list[Mistake]
    """All of them, the costliest first."""

    @property
    def worst(self) -> list[Mistake]:
        """The few to look at. A win that was let go is among them, however little it cost."""
        first = sorted(self.mistakes, key=lambda mistake: mistake.reason.kind != MISSED_WIN)
        return sorted(first[:COSTLIEST], key=lambda mistake: -mistake.cost)

    @property
    def causes(self) -> list[str]:
        """Those of `CAUSES` that are worth showing: none, if a few playouts gave each chance."""
        alone = self.game.rules.players(self.game.start) == 1
        return [] if self.level.judge.sampled else list(CAUSES)[: 2 if alone else 3]

    def round_of(self, moves: int) -> int:
        return self.game.rules.clock(Decision(self.game, moves).state)[0]

    def round_starts(self, most: int) -> dict[int, int]:
        """Evenly spaced rounds, each with the number of moves before it."""
        starts = {self.round_of(n): n for n in reversed(range(len(self.game.steps) + 1))}
        return {n: starts[n] for n in sorted(starts)[:: 1 + len(starts) // (most + 1)]}


def reviewing(
    game: Game, player: int, level: Level, progress: Progress = lambda _: None
) -> Work[Analysis]:
    seats, player = range(game.rules.players(game.start)), plain(player)
    if type(player) is not int or player not in seats:
        raise GameError(phrase("coach.no-such-player", player=quote(player), seats=either(seats)))
    game = game.fork()
    rough = level.judge.hurried(min(1.0, _FULL_EFFORT_MOVES / max(1, len(game.steps))) / 2)
    weighed: dict[int, Comparison | None] = {}
    for number, step in enumerate(game.steps):
        decision = Decision(game, number)
        if step.actor == player and len(decision.view.moves) > 1:
            weighed[number] = yield from _blamed(decision, rough, closely=False)
            progress(0.4 * number / len(game.steps))
            yield None
    points = yield from _course(game, player, level, rough, weighed, progress)
    # The largest of many rough costs is often only the most overstated.
    most = _PLAYED_OUT_AGAIN if rough.sampled else _LOOKED_AT_CLOSELY
    for number in list(_costly(game, rough, weighed))[:most]:
        weighed[number] = yield from _blamed(Decision(game, number), level.judge, closely=True)

    costly, mistakes = _costly(game, rough, weighed), list[Mistake]()
    for rank, (number, found) in enumerate(costly.items()):
        decision, (played, better, _) = Decision(game, number), found
        if rank < COSTLIEST or found.cost >= _TELLING or decision.winning_move():
            reason = yield from explaining(decision.view, played.move, better.move, level.bot)
            mistakes.append(Mistake(number, *played, *better, reason))
            progress(0.7 + 0.3 * rank / len(costly))
    return Analysis(game, player, level, points, weighed, mistakes)


def _blamed(decision: Decision, judge: Judge, *, closely: bool) -> Work[Comparison | None]:
    """A chance that stays open for several moves is lost once, by the move that closes it."""
    found = yield from weighing(decision, judge, closely=closely)
    return None if found and (yield from can_be_mended(decision, judge, found)) else found


def _costly(
    game: Game, judge: Judge, weighed: Mapping[int, Comparison | None]
) -> dict[int, Comparison]:
    """The decisions that lost more than noise, or let a win go. The costliest first."""
    costly = {
        number: found
        for number, found in weighed.items()
        if found and found.cost > 0
        if found.cost >= max(_NOISE, found.error if judge.sampled else 0)
        or Decision(game, number).winning_move()
    }
    return dict(sorted(costly.items(), key=lambda item: -item[1].cost))


def _course(
    game: Game,
    player: int,
    level: Level,
    judge: Judge,
    weighed: Mapping[int, Comparison | None],
    progress: Progress,
) -> Work[list[Point]]:
    def cause_of(number: int) -> str:
        actor = game.steps[number].actor
        return "luck" if actor == CHANCE else "decisions" if actor == player else "opponents"

    chance = yield from judge.estimating(game.start, player)
    points = [Point(0, chance, dict.fromkeys(CAUSES, 0.0))]
    for cause, run in groupby(range(len(game.steps)), cause_of):
        numbers, before = list(run), points[-1]
        chance = yield from judge.estimating(game.steps[numbers[-1]].state, player)
        change = chance - before.chance
        if cause == "decisions":
            change = 0
            for number in [number for number in numbers if number in weighed]:
                change += yield from _gain(Decision(game, number), level, weighed[number])
        totals = {**before.totals, cause: before.totals[cause] + change}
        points.append(Point(numbers[-1] + 1, chance, totals))
        progress(0.4 + 0.3 * numbers[-1] / len(game.steps))
    return points


def _gain(decision: Decision, level: Level, weighed: Comparison | None) -> Work[float]:
    """Over the move of the level's own bot. A weak bot's chances already allow for its mistakes."""
    view = decision.view
    if level.bot == level_bots(view.rules)[-1]:
        return -max(0.0, weighed.cost) if weighed else 0.0
    usual = Move(Bot(view.rules, level.bot)(view, view.moves))
    if usual == decision.move:
        return 0.0
    return -(yield from level.judge.comparing(view, decision.move, usual)).cost


# One game or several


def person_in(game: Game) -> int | None:
    """The first seat in which a person has moved."""
    moved = sorted({step.actor for step in game.steps} - {CHANCE})
    return next((seat for seat in moved if not (game.seating and game.seating[seat])), None)


class Habit(NamedTuple):
    """The mistakes of one kind, the costliest first."""

    kind: Kind
    cases: list[tuple[Analysis, Mistake]]

    @property
    def cost(self) -> float:
        return sum(mistake.cost for _, mistake in self.cases)

    @property
    def games(self) -> int:
        return len({analysis for analysis, _ in self.cases})


def habits(analyses: Iterable[Analysis]) -> list[Habit]:
    """The costliest first, and last of all the mistakes that have no plain reason."""
    cases = [(analysis, mistake) for analysis in analyses for mistake in analysis.mistakes]
    by_kind: dict[Kind, Habit] = {}
    for analysis, mistake in sorted(cases, key=lambda case: -case[1].cost):
        kind = mistake.reason.kind
        by_kind.setdefault(kind, Habit(kind, [])).cases.append((analysis, mistake))
    return sorted(by_kind.values(), key=lambda habit: (habit.kind == OTHER, -habit.cost))


def verdict(analyses: Iterable[Analysis]) -> Text:
    found = habits(analyses)
    if not found:
        return phrase("coach.no-move-cost-much")
    if found[0].kind == OTHER:
        return phrase("coach.verdict-no-kind")
    kind, cases = found[0]
    return phrase("coach.verdict", kind=kind.title, n=len(cases))


def decisions_table(analyses: Mapping[int | str, Analysis]) -> pd.DataFrame:
    """A row for each choice. Where the judge had no better move, `better` repeats the move."""
    require("pandas", ".table")
    import pandas as pd

    rows = []
    for name, analysis in analyses.items():
        kinds = {mistake.moves: mistake.reason.kind.name for mistake in analysis.mistakes}
        for number, found in analysis.weighed.items():
            move, cost = analysis.game.steps[number].move, max(0.0, found.cost if found else 0.0)
            better = found.better.move if found and cost else move
            where = name, number, analysis.round_of(number)
            rows.append((*where, str(move), str(better), cost, kinds.get(number, "")))
    return pd.DataFrame(rows, columns=["game", "step", "round", "move", "better", "cost", "kind"])
