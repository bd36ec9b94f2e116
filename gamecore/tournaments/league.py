"""A class's bots, all against all on shared seeds. A bot that fails loses only that game."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import combinations
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import joblib

from gamecore.engine.game import Game
from gamecore.engine.luck import Luck
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import MAX_MOVES
from gamecore.formats import files
from gamecore.simulation.entrants import Entrant, told_apart
from gamecore.simulation.experiments import Plan
from gamecore.simulation.matches import new_game
from gamecore.tournaments.contestants import Bundled, Forfeit, Watched
from gamecore.tournaments.standings import Meeting, Problem, Tournament
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote

Source = Path | Entrant
Contestant = Bundled | Watched


class Cup(NamedTuple):
    """What every meeting shares."""

    rules: PhasedRules
    options: Mapping[str, Any]
    games: int
    seed: int
    seconds: float


def _gather(rules: PhasedRules, bots: Any) -> dict[str, Source]:
    """By name. `bots` is a folder, a list of names, functions, files and folders, or a dict."""
    if isinstance(bots, Mapping):
        named = [(str(name), found) for name, bot in bots.items() for found in _sources(rules, bot)]
    else:
        listed = bots if isinstance(bots, list | tuple) else [bots]
        sources = [source for bot in listed for source in _sources(rules, bot)]
        named = [(s.stem if isinstance(s, Path) else s.name, s) for s in sources]
    return dict(zip(told_apart(name for name, _ in named), (s for _, s in named), strict=True))


def _sources(rules: PhasedRules, bot: Any) -> list[Source]:
    is_ours = isinstance(bot, str) and bot in ("random", *rules.bots)
    is_path = isinstance(bot, str) and (set(bot) & set("./\\") or os.path.isdir(bot))
    if is_ours or not (is_path or isinstance(bot, os.PathLike)):
        return [Entrant(rules, bot)]
    path = files.as_path(bot).resolve()
    found = sorted(path.iterdir()) if path.is_dir() else [path]
    bots = [p for p in found if p.suffix.lower() == ".py" and p.is_file() and p.name[0] not in "._"]
    if not bots:
        raise BadSetup(phrase("tournaments.no-bot-files", path=str(bot)))
    return [*bots]


def _meetings(cup: Cup, bots: Mapping[str, Source]) -> tuple[Cup, list[tuple[str, ...]]]:
    """Who meets whom. A game for any number is played by two, unless `players` is given."""
    first = new_game(cup.rules, cup.options, 0)
    for source in bots.values():
        if isinstance(source, Entrant) and source.bundled:
            source.fresh().check(first.pack)
    if "players" in first.setup:
        cup = cup._replace(options={"players": 2, **cup.options})
    size = min(2, cup.rules.players(first.start))
    if len(bots) < size:
        raise BadSetup(phrase("tournaments.needs-two-bots"))
    return cup, list(combinations(bots, size))


def tournament(
    rules: PhasedRules, bots: Any, options: Mapping[str, Any], seconds: object, how: Plan
) -> Tournament:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= 3600:
        raise BadSetup(phrase("tournaments.seconds", value=quote(seconds)))
    sources = _gather(rules, bots)
    cup, meetings = _meetings(Cup(rules, options, how.games, how.seed, float(seconds)), sources)
    tasks = (joblib.delayed(_meet)(cup, {name: sources[name] for name in m}) for m in meetings)
    workers = min(len(meetings), joblib.effective_n_jobs(how.jobs or -1))
    played: list[Meeting] = []
    with suppress(KeyboardInterrupt), closing(how.bar(len(meetings) * cup.games)) as progress:
        for meeting in joblib.Parallel(workers, backend="loky", return_as="generator")(tasks):
            played.append(meeting)
            progress.advance(cup.games)
    partial = len(played) < len(meetings)
    return Tournament(rules.title, list(sources), played, cup.seed, partial, how.lang)


def _meet(cup: Cup, bots: Mapping[str, Source]) -> Meeting:
    meeting = Meeting({name: [] for name in bots}, [])
    first_seed = Luck(cup.seed).below(10**12)
    with ExitStack() as stack:
        rivals = {
            name: stack.enter_context(closing(_contestant(cup, s))) for name, s in bots.items()
        }
        for number in range(cup.games):
            game = new_game(cup.rules, cup.options, first_seed + number)
            seats = _seating(list(bots), cup.rules.players(game.start), number)
            forfeits = _referee(game, seats, rivals)
            meeting.problems.extend(Problem(n, game.seed, e.text) for n, e in forfeits.items())
            for name, points in _points(game, seats, forfeits).items():
                meeting.points[name].append(points)
    return meeting


def _contestant(cup: Cup, source: Source) -> Contestant:
    if isinstance(source, Entrant) and source.bundled:
        return Bundled(source)
    return Watched(source, cup.seconds)


def _seating(names: list[str], seats: int, number: int) -> list[str | None]:
    """They move round the table, and swap places at each lap. `None` is a seat for our bot."""
    order = deque[str | None](names[:: -1 if number // seats % 2 else 1])
    order.extend([None] * (seats - len(names)))
    order.rotate(number)
    return list(order)


def _referee(
    game: Game, seats: Sequence[str | None], rivals: Mapping[str, Contestant]
) -> dict[str, GameError]:
    """Play a game to its end, or to the first forfeit. Returns who forfeits, and why."""
    filler = Bundled(Entrant(game.rules, "greedy" if "greedy" in game.rules.bots else "random"))
    filler.start(game)
    forfeits: dict[str, GameError] = {}
    for name, rival in rivals.items():
        try:
            rival.start(game)
        except Forfeit as forfeit:
            forfeits[name] = forfeit
    while not forfeits and game.player is not None:
        mover = seats[game.player]
        try:
            if mover and len(game.steps) >= MAX_MOVES:
                raise Forfeit(phrase("tournaments.endless", moves=MAX_MOVES))
            game.play((rivals[mover] if mover else filler).choose(game))
        except Forfeit as forfeit:
            forfeits[mover or ""] = forfeit
    return forfeits


def _points(
    game: Game, seats: Sequence[str | None], forfeits: Mapping[str, object]
) -> dict[str, float]:
    """1 for winning alone, or for finishing ahead of the rival. A tie is worth a half."""
    places = {name: seat for seat, name in enumerate(seats) if name}
    if forfeits:
        return {name: float(name not in forfeits) for name in places}
    if len(places) == 1:
        return dict.fromkeys(places, float(bool(game.winners)))
    scores = game.rules.scores(game.state)
    ranks = {name: (seat in game.winners, scores[seat]) for name, seat in places.items()}
    ahead = [name for name, rank in ranks.items() if rank == max(ranks.values())]
    return {name: (name in ahead) / len(ahead) for name in places}
