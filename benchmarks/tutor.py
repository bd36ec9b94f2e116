"""The tutor at its weakest level: what it catches, how often it speaks, and whether it teaches.

python -m benchmarks.tutor catches skies --count 40
python -m benchmarks.tutor teaches skies --count 100
python -m benchmarks.tutor spares stellarium --count 200

catches  Weak players are `greedy`, with one move in eight at random. Moves are drawn by lot from
         their whole games, and `greedy` plays on after each and after its rivals: every legal move
         in Skies, else its own and the expert's. Short runs pick the best rival and
         drop what seems to cost little; a last, fresh run alone says whether a move costs 15
         points. The tutor has no say in which moves count.
early    The same, in the first rounds alone, where such moves are rarer.
teaches  `greedy` takes the tutor's move whenever it is stopped, in the game's default setup.
         Each stop's reason is printed.
spares   How many of the expert's moves it stops, at the strongest level.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import gamecore
from gamecore.coach.advice import Decision
from gamecore.coach.levels import level_bots
from gamecore.coach.rollouts import Rollouts
from gamecore.coach.tutor import Blunder, judging
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.simulation.entrants import Entrant
from gamecore.simulation.intervals import rate
from gamecore.simulation.runs import Progress
from gamecore.work import finish
from tools.training import twins

CITIES = ("roswell", "new-york", "washington")
COST, SLIPS, FROM_A_GAME = 0.15, 1 / 8, 8
RUNS = {  # games after each move, the cost that keeps it in, and the rivals that go on
    "skies": ((24, 0.05, 8), (150, 0.09, 1), (600, COST, 1)),
    "stellarium": ((8, 0.10, 1), (24, 0.10, 1), (100, COST, 1)),
    "sillage": ((8, 0.10, 1), (24, 0.10, 1), (100, COST, 1)),
}
EARLY_ROUNDS = {"skies": 4, "stellarium": 10, "sillage": 3}


def decisions(name: str, first_seed: int, bot: str, slips: float) -> Iterator[Decision]:
    """Some choices from each game of a bot that slips, against `greedy` if it does not."""
    player, greedy = gamecore.bot(name, bot), gamecore.bot(name, "greedy")
    for seed in count(first_seed):
        setups = {
            "skies": {"city": CITIES[seed % 3], "threat": seed % 2},
            "sillage": {"players": 2 + seed % 2},
        }
        game, lots = gamecore.new(name, seed=seed, **setups.get(name, {})), random.Random(seed)
        numbers = []
        while not game.over:
            moves, own = game.legal_moves(), slips or game.player == 0
            numbers += [len(game.steps)] if own and len(moves) > 1 else []
            slipped = lots.random() < slips
            game.play(lots.choice(moves) if slipped else (player if own else greedy).choose(game))
        for number in lots.sample(numbers, min(len(numbers), FROM_A_GAME)):
            yield Decision(game, number)


def chances(game: Game, games: int, moves: list[Move]) -> dict[Move, float]:
    """`greedy`'s after each move. Runs of different lengths have different luck."""
    if game.rules.name == "skies":
        seeds, apply = range(10**6 * games, 10**6 * games + games), game.rules.apply
        return {m: float(twins.wins("greedy", apply(game.state, m), seeds).mean()) for m in moves}
    bot = Entrant(game.rules, "greedy")
    rollouts = Rollouts(game, bot, seed=games, games=games, moves=moves, jobs=1)
    rollouts.finish(Progress())
    return {move: rollouts.contest.difference(move, moves[0]).value for move in moves}


def is_costly(decision: Decision) -> bool:
    name, then = decision.game.rules.name, decision.game.fork(decision.number)
    rivals, played = then.legal_moves(), decision.move
    if name != "skies":
        rivals = sorted({gamecore.bot(name, bot).choose(then) for bot in ("expert", "greedy")})
    for games, least, places in RUNS[name]:
        if not (rivals := [move for move in rivals if move != played]):
            return False
        found = chances(then, games, [played, *rivals])
        rivals = sorted(rivals, key=found.__getitem__, reverse=True)[:places]
        if found[rivals[0]] - found[played] < least:
            return False
    return True


def verdict(decision: Decision, bot: str | None = None) -> Blunder | None:
    return finish(judging(decision, bot))


def catches(name: str, wanted: int, seed: int, early_only: bool = False) -> None:
    def is_early(decision: Decision) -> bool:
        return decision.game.rules.clock(decision.state)[0] <= EARLY_ROUNDS[name]

    caught: dict[bool, list[bool]] = {True: [], False: []}
    drawn = (d for d in decisions(name, seed, "greedy", SLIPS) if is_early(d) or not early_only)
    for decision in islice(filter(is_costly, drawn), wanted):
        start = time.process_time()
        caught[is_early(decision)].append(stopped := bool(verdict(decision)))
        place = f"seed {decision.game.seed}, move {decision.number}, {decision.move}"
        print(f"{place}: {stopped}, in {time.process_time() - start:.1f} s", flush=True)
    for is_first_half, stops in caught.items():
        when = f"{'up to' if is_first_half else 'after'} round {EARLY_ROUNDS[name]}"
        print(f"{when}: {sum(stops)} of {len(stops)} caught, {rate(sum(stops), len(stops))}")


def early(name: str, wanted: int, seed: int) -> None:
    catches(name, wanted, seed, early_only=True)


def teaches(name: str, games: int, first_seed: int) -> None:
    greedy, wins, rounds = gamecore.bot(name, "greedy"), 0, 0
    kinds = Counter[str]()
    for seed in range(first_seed, first_seed + games):
        game = gamecore.new(name, seed=seed)
        while not game.over:
            number, own = len(game.steps), game.player == 0
            game.play(greedy.choose(game))
            if own and (stop := verdict(Decision(game, number))):
                reason, game = stop.reason, game.fork(number)
                assert reason.played is None or reason.played != reason.better
                kinds[reason.kind.name] += 1
                print(f"{stop.headline}\n    {reason.text}")
                game.play(stop.weighed.better.move)
        wins, rounds = wins + (game.winners == [0]), rounds + game.rules.clock(game.state)[0]
    print(f"won {wins} of {games}, {rate(wins, games)}")
    stops = kinds.total()
    print(f"{stops} stops, {stops / games:.1f} a game, {stops / rounds:.2f} a round: {kinds}")


def spares(name: str, moves: int, seed: int) -> None:
    sample = islice(decisions(name, seed, "expert", 0), moves)
    stopped = sum(bool(verdict(each, level_bots(each.game.rules)[-1])) for each in sample)
    print(f"stops {stopped} of the expert's {moves} moves, {rate(stopped, moves)}")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (catches, early, teaches, spares)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=RUNS)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0, help="another, to tune on")
    options = parser.parse_args()
    measures[options.measure](options.game, options.count, options.first_seed)
