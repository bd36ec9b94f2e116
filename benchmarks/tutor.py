"""The tutor, both ways: how often it stops the expert, and how many costly moves it catches.

python -m benchmarks.tutor                    # the three games
python -m benchmarks.tutor skies --moves 100 --blunders 10

The expert plays whole games, against `greedy` where there are opponents. The tutor weighs those of
its moves that were a choice.

Weak players are `greedy`, with one move in three at random. Each of their moves that differs from
the expert's or from `greedy`'s is played out beside those, on shared luck. Short runs drop the
moves that seem to cost little; a last, fresh run alone says whether one costs 20 points. The tutor
has no say in which moves count. Of a card game, only the end is searched, and only if it is still
in doubt: there, games are quick to play out and one move can decide them.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

import gamecore
from gamecore.coach.rollouts import Rollouts
from gamecore.coach.tutor import weighing
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.simulation.intervals import rate
from gamecore.work import finish

Decision = tuple[Game, int]
CITIES = ("roswell", "new-york", "washington")
COST, SLIPS = 0.20, 1 / 3
SCREENS = ((6, 0.10), (20, 0.10))  # games after each move, and the cost that keeps it in
LAST_RUN = {"skies": 200, "stellarium": 80, "sillage": 80}
SEARCHED = {"skies": 1, "stellarium": 1 / 3, "sillage": 1 / 6}  # the last share of a game
FROM_A_GAME = 12  # moves at most, drawn by lot


def new(name: str, seed: int) -> Game:
    setups = {
        "skies": {"city": CITIES[seed % 3], "threat": seed % 5},
        "sillage": {"players": 2 + seed % 2},
    }
    return gamecore.new(name, seed=seed, **setups.get(name, {}))


def decisions(name: str, seed: int, *, weak: bool) -> list[Decision]:
    game, lots, numbers = new(name, seed), random.Random(seed), []
    greedy, expert = gamecore.bot(name, "greedy"), gamecore.bot(name, "expert")
    seat = seed // 2 % game.rules.players(game.start)
    while not game.over:
        moves, own = game.legal_moves(), weak or game.player == seat
        if own and len(moves) > 1:
            numbers.append(len(game.steps))
        if weak and lots.random() < SLIPS:
            game.play(lots.choice(sorted(moves)))
        else:
            game.play((expert if own and not weak else greedy).choose(game))
    if weak:
        numbers = numbers[-round(len(numbers) * SEARCHED[name]) :]
        if SEARCHED[name] < 1 and not is_in_doubt(game, numbers[0]):
            return []
        numbers = lots.sample(numbers, min(len(numbers), FROM_A_GAME))
    return [(game, number) for number in numbers]


def is_in_doubt(game: Game, number: int) -> bool:
    rollouts = Rollouts(game.fork(number), games=10, moves=[game.steps[number].move], jobs=1)
    finish(rollouts.work())
    return 0.15 < rollouts.worths[0].chance < 0.85


def costs(game: Game, played: Move, others: list[Move], games: int) -> dict[Move, float]:
    rollouts = Rollouts(game, seed=games, games=games, moves=[played, *others], jobs=1)
    finish(rollouts.work())
    return {move: rollouts.difference(move, played).value for move in others}


def is_costly(game: Game, number: int) -> bool:
    name, then, played = game.rules.name, game.fork(number), game.steps[number].move
    others = sorted(
        {gamecore.bot(name, bot).choose(then) for bot in ("expert", "greedy")} - {played}
    )
    for games, least in (*SCREENS, (LAST_RUN[name], COST)):
        found = costs(then, played, others, games) if others else {}
        if max(found.values(), default=0) < least:
            return False
        others = [max(found, key=found.__getitem__)]
    return True


def moves_of(name: str, first_seed: int, *, weak: bool) -> Iterator[Decision]:
    for seed in count(first_seed):
        yield from decisions(name, seed, weak=weak)


def report(name: str, what: str, sample: list[Decision]) -> None:
    stopped = sum(finish(weighing(*decision)) is not None for decision in sample)
    print(
        f"{name}, {what}: stops {stopped} of {len(sample)}, {rate(stopped, len(sample))}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(LAST_RUN))
    parser.add_argument("--moves", type=int, default=200, help="of the expert's")
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0, help="another, to tune on")
    options = parser.parse_args()
    for name in options.games:
        experts = moves_of(name, options.first_seed, weak=False)
        costly = (d for d in moves_of(name, options.first_seed, weak=True) if is_costly(*d))
        if options.moves:
            report(name, "the expert's moves", list(islice(experts, options.moves)))
        if options.blunders:
            report(name, "moves that cost 20 points", list(islice(costly, options.blunders)))


if __name__ == "__main__":
    main()
