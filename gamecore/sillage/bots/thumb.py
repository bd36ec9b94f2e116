"""A bot that follows the strategy lesson's rules of thumb, or all but one of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from gamecore.bots.bot import View
from gamecore.engine.moves import Move, spell
from gamecore.sillage.game import Sillage
from gamecore.sillage.rules.implant import against_the_planet, verdicts
from gamecore.sillage.rules.influence import row_spheres, worth
from gamecore.sillage.rules.state import Laid, State, Step
from gamecore.words.errors import one_of
from gamecore.words.text import phrase

RULES = ("best-alien", "extra-action", "best-last", "attack", "aim")


class RulesOfThumb:
    def __init__(self, without: str | None = None) -> None:
        if without is not None:
            without = one_of(without, RULES, phrase("sillage.rule-of-thumb"))
        self.follows = set(RULES) - {without}
        self.__name__ = "rules_of_thumb"

    def __call__(self, view: View, moves: Sequence[Move]) -> Move:
        state: State = view.state
        if state.step == Step.KEEP:
            best = max(moves, key=lambda move: worth(state, move.args[0]))
            return best if "best-alien" in self.follows else view.rng.choice(moves)
        if state.step == Step.ASK:
            return max(moves, key=lambda move: int(move.args[0]))
        if state.step == Step.EXTRA:
            kind = "action" if "extra-action" in self.follows else "poukram"
            return max(moves, key=lambda move: move.args == [kind])
        card = self._next_card(state, view.player, moves)
        plays, discard = _plays(card, moves), spell("discard", card)
        is_thrown = card not in state.pack.action and "attack" not in self.follows
        if not plays or (is_thrown and discard in moves):
            return discard
        view.rng.shuffle(plays)
        if len(plays) == 1 or "aim" not in self.follows:
            return plays[0]
        rules = cast(Sillage, view.rules)
        return max(plays, key=lambda move: _standing(rules.resolve(state, move), view.player))

    def _next_card(self, state: State, player: int, moves: Sequence[Move]) -> str:
        """A Poukram that has a target, else an Action. Idle Poukrams go before the last Action."""
        hand, allowed = state.hands[player], {move.args[0] for move in moves}
        actions = [card for card in hand if card in state.pack.action]
        poukrams = [card for card in hand if card not in actions and card in allowed]
        layable = [card for card in actions if card in allowed]
        aimed = [card for card in poukrams if any(move.args[1:] for move in _plays(card, moves))]
        if aimed or (poukrams and len(layable) <= 1):
            return (aimed or poukrams)[0]

        def need(card: str) -> tuple[int, int]:
            """How far short the player would end without this Action, then its size."""
            others = [each for each in actions if each != card]
            return -_margin(state, player, others), state.pack.action[card].sides[0].spheres

        return (min if "best-last" in self.follows else max)(layable, key=need)


def _plays(card: str, moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if move.verb == "play" and move.args[0] == card]


def _margin(state: State, player: int, actions: list[str]) -> int:
    """Spheres past the nearest threshold, once these Actions are laid too."""
    row = state.tables[player] + tuple(Laid(c, state.pack.action[c].sides[0]) for c in actions)
    counts = row_spheres(state.pack, state.world.habitat, row)
    verdict = against_the_planet(counts, state.world.thresholds)
    return verdict.spheres - verdict.against


def _standing(state: State, player: int) -> float:
    """Each ✓ is worth its alien, for the player or against them, and each sphere a tenth."""
    stakes = [
        worth(state, alien) * (v.implants + (v.spheres - v.against) / 10) if alien else 0
        for alien, v in zip(state.aliens, verdicts(state), strict=True)
    ]
    return stakes[player] - (sum(stakes) - stakes[player]) / (len(stakes) - 1)
