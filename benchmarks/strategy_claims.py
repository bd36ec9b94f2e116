"""Do the strategy lessons' claims hold on a large run of fresh seeds?

    python benchmarks/strategy_claims.py [skies] [stellarium] [sillage] [seats] [--times 5]

A lesson asserts each claim in its own cells. This runs those cells with more games, on seeds that
no lesson uses, and prints each assertion's verdict and each comparison. An assertion that ends in
"# of these games" describes the lesson's own sample, such as two bars that overlap, and is skipped.
"seats" measures what the Sillage lesson and the new-game form say of the seats.
"""

import argparse
import ast
import json
import sys
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import gamecore

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def enlarged(run: Callable[..., object], options: argparse.Namespace) -> Callable[..., object]:
    def larger(game: str, bots: object, *, games: int, seed: int, **setup: object) -> object:
        games, seed = games * options.times, seed + options.seed
        result = run(game, bots, games=games, seed=seed, jobs=options.jobs, **setup)
        print(result, flush=True)
        return result

    return larger


def check_lesson(game: str, options: argparse.Namespace) -> bool:
    (path,) = (NOTEBOOKS / game).glob("*_strategy.ipynb")
    cells = json.loads(path.read_text("utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    names: dict[str, object] = {"__name__": "__main__"}
    all_hold = True
    with patch.multiple(
        gamecore,
        simulate=enlarged(gamecore.simulate, options),
        compare=enlarged(gamecore.compare, options),
        predict=lambda question, answer, **_: print(f"{question} {answer}"),
    ):
        for statement in ast.parse(code).body:
            line = code.splitlines()[statement.lineno - 1]
            if isinstance(statement, ast.Assert):
                if not line.endswith("# of these games"):
                    holds = bool(eval(ast.unparse(statement.test), names))
                    print("holds" if holds else "FAILS", line.removeprefix("assert"), flush=True)
                    all_hold &= holds
            elif not isinstance(statement, ast.Expr) or line.startswith("gamecore.predict"):
                exec(ast.unparse(statement), names)  # the other expressions only draw
    return all_hold


def check_seats(options: argparse.Namespace) -> bool:
    """In five rounds the third seat wins less than each other seat. In six it does not."""
    run, worse = enlarged(gamecore.simulate, options), {}
    for rounds in (5, 6):
        seat = run("sillage", ["greedy"] * 3, rounds=rounds, games=300, seed=0).table.winning_seat
        gaps = [gamecore.estimate(seat == 2, minus=seat == other) for other in (0, 1)]
        print("The third seat less the first, and less the second:", gaps)
        worse[rounds] = [gap.high < 0 for gap in gaps]
    return all(worse[5]) and not any(worse[6])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="*", default=["skies", "stellarium", "sillage", "seats"])
    parser.add_argument("--times", type=int, default=5, help="as many games as the lesson plays")
    parser.add_argument("--seed", type=int, default=1000, help="is added to each seed")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    verdicts = {
        what: check_seats(options) if what == "seats" else check_lesson(what, options)
        for what in options.what
    }
    print(verdicts)
    sys.exit(not all(verdicts.values()))


if __name__ == "__main__":
    main()
