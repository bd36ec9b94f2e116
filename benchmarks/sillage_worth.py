"""What each card of the practice pack is worth, when three players follow the rules of thumb.

python benchmarks/sillage_worth.py [--games 10000] [--write]

A game is one round. Hands are dealt by lot, so a least-squares fit of Player 1's points, less the
others' mean, gives each card's effect. Cards that differ only in colour count as one. `--write`
saves the table that the strategy lesson shows.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from fitted_worth import fitted_worth

import gamecore
from gamecore.sillage import rules_of_thumb
from gamecore.sillage.components import Action, Playable
from gamecore.sillage.explorers.card_worth import MEASURED
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.influence import worth
from gamecore.sillage.rules.state import Step

PACK = SILLAGE.bundled_pack()


def likeness(card: Playable) -> tuple[object, ...]:
    sides = [side.spheres for side in card.sides] if isinstance(card, Action) else []
    return card.effect, card.whose, bool(card.colour), card.up_to, card.may, *sides


def families() -> list[list[str]]:
    found: dict[tuple[object, ...], list[str]] = {}
    for card in PACK.playable.values():
        found.setdefault(likeness(card), []).append(card.id)
    return list(found.values())


def ahead(values: Sequence[int]) -> float:
    first, *others = values
    return first - sum(others) / len(others)


def play(seed: int, alike: list[list[str]]) -> tuple[list[float], float]:
    """How far Player 1 is ahead in each family of cards and in aliens; and then in points."""
    game = gamecore.new("sillage", seed=seed, position={"round": 5, "navis": 0})
    bot = gamecore.bot("sillage", rules_of_thumb())
    while game.state.step != Step.PLAY:
        game.play(bot.choose(game))
    dealt = game.state
    held = [ahead([sum(card in cards for card in hand) for hand in dealt.hands]) for cards in alike]
    # The aliens are no cards of a hand. Fitting them too takes their luck out of the intervals.
    held.append(ahead([worth(dealt, alien) for alien in dealt.aliens]))
    while not game.over:
        game.play(bot.choose(game))
    return held, ahead(SILLAGE.scores(game.state))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--write", action="store_true")
    options, alike = parser.parse_args(), families()
    held, leads = zip(*(play(seed, alike) for seed in range(options.games)), strict=True)
    lines = ["kind,cards,worth,low,high,games"]
    for cards, found in zip(alike, fitted_worth(held, leads), strict=False):
        figures = f"{found.value:.2f},{found.low:.2f},{found.high:.2f},{found.games}"
        lines.append(f"{PACK.kind[cards[0]]!s},{' '.join(cards)},{figures}")
    print("\n".join(lines))
    if options.write:
        MEASURED.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
