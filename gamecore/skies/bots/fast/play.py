"""Play many games to the end with a bundled bot."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamecore.engine.luck import MAX_SEED
from gamecore.engine.moves import Move
from gamecore.skies.bots import network
from gamecore.skies.bots.expert import network_for
from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import Records, entry_point, jitable, records
from gamecore.skies.bots.kernel.convert import OUTCOMES, notation, position_of, tables_of
from gamecore.skies.bots.kernel.layout import MAX_MOVES, OVER, ROLL, Position, Tables
from gamecore.skies.bots.kernel.moves import apply, legal_moves
from gamecore.skies.bots.lookahead import choose_carefully
from gamecore.skies.bots.search import PAD_SIZE
from gamecore.skies.rules.board import PATH, Board
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import phrase

LONGEST_GAME = 1024  # moves: sixteen rounds cannot hold as many
LOGGED = 7  # a move, then the round, research, damage, excavator, energy and mothership after it
BATCH = 250  # games between two chances to interrupt
WHIM = -1  # the random bot's place in a seed's luck, where no roll is
Log = Sequence[Sequence[int]]


class Result(NamedTuple):
    """How a game ended. `moves` counts the rolls too, and `record` lists them on request."""

    outcome: str
    rounds: int
    research: int
    damage: int
    excavator: str
    energy: int
    mothership: int
    moves: int
    record: list[Move] | None


@jitable
def step(t: Tables, p: Position, move: int, game: int, lengths: Records, log: Records) -> None:
    apply(t, p, move)
    if lengths[game] < log.shape[1]:
        line = log[game, lengths[game]]
        line[0], line[1], line[2], line[3] = move, p.round, p.research, p.damage
        line[4], line[5], line[6] = p.excavator, p.energy, p.mothership
    lengths[game] += 1


@jitable
def play_at_random(games: Records, moves: Records) -> None:
    tables, boards, positions, seeds, lengths, log = games
    for game in range(len(seeds)):
        t, p, seed = tables[boards[game]], positions[game], seeds[game]
        while p.phase != OVER:
            if p.phase == ROLL:
                move = seeded_roll(t, p, seed)
            else:
                move = moves[draw(seed, WHIM, lengths[game], legal_moves(t, p, moves))]
            step(t, p, move, game, lengths, log)


@jitable
def play_as_expert(games: Records, minds: Records, pad: Records) -> None:
    tables, boards, positions, seeds, lengths, log = games
    for game in range(len(seeds)):
        t, p, seed = tables[boards[game]], positions[game], seeds[game]
        while p.phase != OVER:
            if p.phase == ROLL:
                move = seeded_roll(t, p, seed)
            else:
                move = choose_carefully(t, p, minds[0], pad)[0]
            step(t, p, move, game, lengths, log)


_PLAYERS = {"random": entry_point(play_at_random), "expert": entry_point(play_as_expert)}
BOTS = tuple(_PLAYERS)
_local = threading.local()


def scratch(bot: str, city: str) -> tuple[Records, ...]:
    """A bot's working memory. Compiled code releases the GIL, so each thread has its own."""
    if bot == "random":
        return (np.zeros(MAX_MOVES, np.int64),)
    if city not in vars(_local):
        pad = records([Position()] * (PAD_SIZE + 1))  # the last holds a position to decide on
        vars(_local)[city] = records([network.load(city)]), pad
    return tuple(vars(_local)[city])


@cache
def _no_games() -> tuple[Records, ...]:
    none, log = np.zeros(0, np.int64), np.zeros((0, 0, LOGGED), np.int64)
    return records([Tables()]), none, records([Position()]), none.astype(np.uint64), none, log


def _known(bot: str) -> str:
    return one_of(bot, BOTS, phrase("skies.compiled-bot"))


def play_no_games(bot: str) -> None:
    """Enough to have a bot compiled, or loaded from the disk cache."""
    _PLAYERS[_known(bot)](_no_games(), *scratch(_known(bot), "roswell"))


def _distinct(starts: Sequence[State]) -> tuple[list[State], NDArray[np.int64]]:
    """The different starts, and which of them each game has: converting one outlasts a game."""
    distinct: list[State] = []
    latest: dict[Board, int] = {}
    which = []
    for start in starts:
        at = latest.get(start.board)
        if at is None or (distinct[at] is not start and distinct[at] != start):
            at = latest[start.board] = len(distinct)
            distinct.append(start)
        which.append(at)
    return distinct, np.array(which, np.int64)


def _checked(seeds: Sequence[int], games: int) -> NDArray[np.uint64]:
    array = np.asarray(seeds)
    whole = array.shape == (games,) and array.dtype.kind in "iu"
    if not whole or array.min() < 0 or array.max() > MAX_SEED:
        message = phrase("skies.bad-seeds")
        raise BadSetup(message(top=MAX_SEED))
    return array.astype(np.uint64)


def play_games(
    starts: Sequence[State], seeds: Sequence[int], bot: str, *, record: bool = False
) -> list[Result]:
    """Play each start to the end, with the dice that `gamecore.new` gives for its seed.

    "random" draws from a stream of its own, so it does not repeat the readable random bot's
    choices: ask for the `record` to replay a game.

    Args:
        starts: A state for each game, such as a game's `start` or `state`.
        seeds: A seed for each.
        bot: "random" or "expert".
        record: Whether each result lists its moves.
    """
    games = follow_games(starts, seeds, bot, logged=record)
    if not record:
        return [result for result, _ in games]
    return [end._replace(record=[notation(line[0]) for line in log]) for end, log in games]


def follow_games(
    starts: Sequence[State], seeds: Sequence[int], bot: str, *, logged: bool
) -> list[tuple[Result, Log]]:
    """As `play_games`, each result with its log: empty unless `logged`."""
    bot = _known(bot)
    if len(starts) == len(seeds) == 0:
        return []
    luck = _checked(seeds, len(starts))
    distinct, which = _distinct(starts)
    known: dict[Board, int] = {}
    boards = np.array([known.setdefault(s.board, len(known)) for s in distinct], np.int64)[which]
    tables = records([*map(tables_of, known)])
    positions = records([*map(position_of, distinct)])
    cities = np.array([*map(network_for, known)])[boards]

    results: dict[int, tuple[Result, Log]] = {}
    for city in set(map(network_for, known)):
        here = np.flatnonzero(cities == city)
        for first in range(0, len(here), BATCH):
            batch = here[first : first + BATCH]
            ends, lengths = positions.take(which[batch]), np.zeros(len(batch), np.int64)
            log = np.zeros((len(batch), LONGEST_GAME if logged else 0, LOGGED), np.int64)
            games = tables, boards[batch], ends, luck[batch], lengths, log
            _PLAYERS[bot](games, *scratch(bot, city))
            results.update(zip(batch.tolist(), _results(ends, lengths, log), strict=True))
    return [results[game] for game in range(len(starts))]


def _results(ends: Records, lengths: Records, log: Records) -> list[tuple[Result, Log]]:
    logs: list[Log] = [()] * len(ends)
    if log.size:
        logs = [lines[:n].tolist() for lines, n in zip(log, lengths, strict=True)]
    columns = (
        [OUTCOMES[outcome] for outcome in ends["outcome"].tolist()],
        *[ends[name].tolist() for name in ("round", "research", "damage")],
        [PATH[space] for space in ends["excavator"].tolist()],
        *[ends[name].tolist() for name in ("energy", "mothership")],
        lengths.tolist(),
        [None] * len(ends),
    )
    return [*zip(map(Result._make, zip(*columns, strict=True)), logs, strict=True)]
