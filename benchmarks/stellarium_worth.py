"""What each power tile, fragment and entity of the practice pack is worth, in greedy's games.

python benchmarks/stellarium_worth.py [--games 6000] [--write]

Each game has its own deal. A coin gives one tile of each power to one player or the other. So it
does for a loose fragment of each element, and for the other player's board fragment. Each player's
first turn is a passed test for an entity drawn at random. Since all of that is drawn by lot, a
least-squares fit of the final lead gives each one's effect. `--write` saves the table that the
strategy lesson shows.
"""

from __future__ import annotations

import argparse
import random
from itertools import product

from fitted_worth import fitted_worth

from gamecore.engine import cards
from gamecore.engine.luck import Luck
from gamecore.engine.rules import CHANCE, NOBODY, silent
from gamecore.stellarium.bots.greedy import policy
from gamecore.stellarium.explorers.card_worth import MEASURED
from gamecore.stellarium.game import STELLARIUM as RULES
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.rules import dice, turn
from gamecore.stellarium.rules.elements import ELEMENTS, Element
from gamecore.stellarium.rules.life import Inhabit
from gamecore.stellarium.rules.setup import new_game
from gamecore.stellarium.rules.state import ACTION, FINISH, State
from gamecore.stellarium.rules.tile_powers import TILE_POWERS

BOX = box_of(RULES.bundled_pack())
KINDS = {"tile": TILE_POWERS, "fragment": ["board", "loose"], "entity": BOX.entities}
CARDS = [(kind, card) for kind, cards_of_it in KINDS.items() for card in cards_of_it]


def with_power(state: State, power: str, player: int, rng: random.Random) -> State:
    tile = rng.choice([tile for tile in state.bag if BOX.tiles[tile].power.name == power])
    seat = state.seats[player]._replace(powers=cards.add(state.seats[player].powers, tile))
    seats = cards.replaced(state.seats, player, seat)
    return state._replace(bag=cards.remove(state.bag, tile), seats=seats)


def with_fragment(state: State, element: Element, source: str, player: int) -> State:
    seat, rival = state.seats[player], state.seats[1 - player]
    if source == "board":
        seat = seat._replace(board=seat.board.plus(element, 1))
        rival = rival._replace(board=rival.board.plus(element, -1))
    else:
        seat = seat._replace(loose=seat.loose.plus(element, 1))
    return state._replace(seats=(rival, seat) if player else (seat, rival))


def having_passed(state: State, entity: str) -> State:
    if entity in state.deck:
        deck = cards.add(cards.remove(state.deck, entity), state.display[0])
        state = state._replace(deck=deck, display=(entity, *state.display[1:]))
    passed = state._replace(phase=FINISH, test=dice.test_for(state, entity), todo=(Inhabit(),))
    return turn.advance(passed, silent)


def play(seed: int) -> tuple[list[int], int]:
    """How many more of each card Player 1 was given than Player 2, and Player 1's lead."""
    state, rng, given = new_game(BOX, 4), random.Random(seed), dict.fromkeys(CARDS, 0)
    for power in TILE_POWERS:
        player = rng.randrange(2)
        state, given["tile", power] = with_power(state, power, player, rng), 1 - 2 * player
    for source, element in product(KINDS["fragment"], ELEMENTS):
        state = with_fragment(state, element, source, player := rng.randrange(2))
        given["fragment", source] += 1 - 2 * player
    while (actor := RULES.actor(state)) != NOBODY:
        if actor == CHANCE:
            state = RULES.apply(state, RULES.chance(state, Luck(seed, *RULES.place(state))))
        elif state.turn <= 2 and state.step == ACTION:
            entity = rng.choice(state.display + state.deck)
            state, given["entity", entity] = having_passed(state, entity), 1 - 2 * actor
        else:
            state = RULES.apply(state, policy(state, RULES.legal_moves(state)))
    first, second = RULES.scores(state)
    return list(given.values()), first - second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    rows, leads = zip(*map(play, range(options.games)), strict=True)

    lines = ["kind,card,worth,low,high,games"]
    for (kind, card), worth in zip(CARDS, fitted_worth(rows, leads), strict=True):
        lines.append(
            f"{kind},{card},{worth.value:.2f},{worth.low:.2f},{worth.high:.2f},{len(rows)}"
        )
    print("\n".join(lines))
    if options.write:
        MEASURED.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
