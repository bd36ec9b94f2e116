"""A class's bots, all against all on shared seeds. A bot that fails loses only that game."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import combinations
from numbers import Real
from typing import NamedTuple

import joblib

from gamecore.bots.bot import Bot
from gamecore.bots.names import usual_bot
from gamecore.bots.playout import play_out
from gamecore.engine.game import Game
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import MAX_MOVES
from gamecore.engine.rules import NOBODY, AnyState
from gamecore.formats import files
from gamecore.simulation.entrants import Entrant, listed, told_apart
from gamecore.simulation.experiments import Plan
from gamecore.simulation.matches import Options, new_game
from gamecore.tournaments.bot_process import Source
from gamecore.tournaments.contestants import (
    IDLE_PROCESSES,
    MOST_SECONDS,
    Bench,
    Contestant,
    Forfeit,
)
from gamecore.tournaments.hand_ins import hand_ins
from gamecore.tournaments.standings import Meeting, Problem, Tournament
from gamecore.words.errors import BadSetup
from gamecore.words.terminal import one_line
from gamecore.words.text import Text, phrase, quote

Seats = Sequence[Contestant | None]
"""`None` is a seat that our own bot fills."""


class Cup(NamedTuple):
    """What every meeting shares."""

    rules: PhasedRules
    options: Options
    games: int
    seed: int


def tournament(
    rules: PhasedRules, bots: object, options: Options, seconds: object, how: Plan
) -> Tournament:
    if seconds is True or not isinstance(seconds, Real) or not 0 < float(seconds) <= MOST_SECONDS:
        raise BadSetup(phrase("tournaments.seconds", value=quote(seconds)))
    sources, skipped = _gather(rules, bots)
    first = new_game(rules, options, 0)
    for source in sources.values():
        if isinstance(source, Entrant) and source.bundled:
            source.fresh().check(first.pack)
    if "players" in first.setup:  # a game for any number is played by two, unless told otherwise
        options = {"players": 2, **options}
    contestants = [Contestant(name, source, float(seconds)) for name, source in sources.items()]
    meetings = _meetings(contestants, min(2, rules.players(first.start)))
    played = _play(Cup(rules, options, how.games, how.seed), meetings, how)
    return Tournament(
        rules.title,
        list(sources),
        played,
        seed=how.seed,
        partial=len(played) < len(meetings),
        skipped=skipped,
        new_game=partial(new_game, rules, options),
        lang=how.lang,
    )


def _gather(rules: PhasedRules, bots: object) -> tuple[dict[str, Source], list[str]]:
    """The bots by name, and the hand-ins that held none."""
    given = bots.items() if isinstance(bots, Mapping) else [(None, bot) for bot in listed(bots)]
    names, sources, skipped = list[str](), list[Source](), list[str]()
    for name, bot in given:
        if _is_path(rules, bot):
            found = hand_ins(files.as_path(bot).resolve())
            if not found.bots:
                raise BadSetup(phrase("tournaments.no-bot-files", path=str(bot)))
            entered: Sequence[Source] = [file for file in found.bots if file.path != rules.file]
            skipped += map(one_line, found.skipped)
        else:
            entered = [Entrant(rules, bot)]
        names += [one_line(source.name if name is None else name) for source in entered]
        sources += entered
    return dict(zip(told_apart(names), sources, strict=True)), skipped


def _is_path(rules: PhasedRules, bot: object) -> bool:
    if isinstance(bot, str) and bot not in ("random", *rules.bots):
        return bool(set(bot) & set("./\\")) or os.path.isdir(bot)
    return isinstance(bot, os.PathLike)


def _meetings(bots: Sequence[Contestant], size: int) -> list[list[Contestant]]:
    """Who meets whom, in an order that starts few processes.

    Two groups that fit on the bench play all their meetings, in rounds that share no bot.
    """
    if len(bots) < size:
        raise BadSetup(phrase("tournaments.needs-two-bots"))
    group = IDLE_PROCESSES // 2

    def order(places: tuple[int, ...]) -> tuple[list[int], int]:
        return [place // group for place in places], sum(places) % group

    meetings = sorted(combinations(range(len(bots)), size), key=order)
    return [[bots[place] for place in places] for places in meetings]


def _play(cup: Cup, meetings: Sequence[Sequence[Contestant]], how: Plan) -> list[Meeting]:
    """Threads referee, since no thread outlives a tournament that is killed."""
    referees = ThreadPoolExecutor(joblib.effective_n_jobs(how.jobs or -1))
    begun: list[Future[Meeting]] = []
    ended: set[Future[Meeting]] = set()
    bench, everyone = Bench(), {bot for bots in meetings for bot in bots}
    with closing(how.bar(len(meetings) * cup.games)) as progress:
        try:
            with suppress(KeyboardInterrupt):
                begun += (referees.submit(_meet, cup, bench, bots) for bots in meetings)
                while waiting := set(begun) - ended:
                    # On Windows, Ctrl+C is heard only between two waits.
                    for meeting in wait(waiting, 0.5, FIRST_COMPLETED).done:
                        meeting.result()
                        ended.add(meeting)
                        progress.advance(cup.games)
        finally:
            referees.shutdown(wait=False, cancel_futures=True)
            for bot in everyone:
                bot.stop()
            referees.shutdown()
            for bot in everyone:
                bot.close()
    return [meeting.result() for meeting in begun if meeting in ended]


def _meet(cup: Cup, bench: Bench, bots: Sequence[Contestant]) -> Meeting:
    meeting = Meeting({bot.name: [] for bot in bots}, [])
    first_seed = Luck(cup.seed).below(10**12)
    with ExitStack() as stack:
        for bot in bots:
            stack.enter_context(bench.called_up(bot))
        for number in range(cup.games):
            game = new_game(cup.rules, cup.options, first_seed + number)
            seats = _seating(bots, cup.rules.players(game.start), number)
            referee = _Referee(game, seats)
            for bot, points in referee.play().items():
                meeting.points[bot.name].append(points)
                if cause := referee.forfeits.get(bot):
                    problem = Problem(bot.name, game.seed, cause, bot.printed, referee.decisions)
                    meeting.problems.append(problem)
    return meeting


def _seating(bots: Sequence[Contestant], seats: int, number: int) -> Seats:
    """They move round the table, and swap places at each lap."""
    order = deque[Contestant | None](bots[:: -1 if number // seats % 2 else 1])
    order.extend([None] * (seats - len(bots)))
    order.rotate(number)
    return list(order)


class _Referee:
    """Of one game, which it plays to its end or to the first forfeit."""

    def __init__(self, game: Game, seats: Seats) -> None:
        self._game, self._seats = game, seats
        self._filler = Bot(game.rules, usual_bot(game.rules))
        self._places = {bot: seat for seat, bot in enumerate(seats) if bot}
        self._mover = next(iter(self._places))
        self.decisions: list[Move] = []
        self.forfeits: dict[Contestant, Text] = {}

    def play(self) -> dict[Contestant, float]:
        """Each bot's points."""
        game = self._game
        for bot in self._places:
            try:
                bot.start(game)
            except Forfeit as forfeit:
                self.forfeits[bot] = forfeit.text
        if not self.forfeits:
            try:
                end = play_out(game.rules, game.start, game.seed, self._decide).end
                if game.rules.actor(end) != NOBODY:
                    raise Forfeit(phrase("tournaments.endless", moves=MAX_MOVES))
                return self._points(end)
            except Forfeit as forfeit:
                self.forfeits[self._mover] = forfeit.text
        return {bot: float(bot not in self.forfeits) for bot in self._places}

    def _decide(self, state: AnyState, seed: int, played: int) -> Move:
        bot = self._seats[self._game.rules.actor(state)]
        self._mover = bot or self._mover
        self.decisions.append((bot.choose if bot else self._filler.decide)(state, seed, played))
        return self.decisions[-1]

    def _points(self, end: AnyState) -> dict[Contestant, float]:
        """1 for winning alone, or for finishing ahead of the rival. A tie is worth a half."""
        winners, scores = self._game.rules.winners(end), self._game.rules.scores(end)
        if len(self._places) == 1:
            return dict.fromkeys(self._places, float(bool(winners)))
        ranks = {bot: (seat in winners, scores[seat]) for bot, seat in self._places.items()}
        ahead = [bot for bot, rank in ranks.items() if rank == max(ranks.values())]
        return {bot: (bot in ahead) / len(ahead) for bot in ranks}
