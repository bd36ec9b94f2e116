"""What a bot is given: all that one player may know, and ways to look ahead from there."""

from __future__ import annotations

import random
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from gamecore.engine.game import Game
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import CHANCE, NOBODY, AnyState
from gamecore.formats.files import Json
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.text import phrase, quote

_BOT_KEY = 1 << 40  # far from the luck key of any roll or draw
_GUESSES = 5000
"""How often `after` may guess the secrets, to find a deal in which its move is legal."""


def noise_at(seed: int, played: int) -> int:
    """What seeds a bot's own random numbers, that many moves into a game."""
    return Luck(seed, _BOT_KEY, played).below(2**53)


class View:
    """What one player may know. `view["energy"]` reads a field of the position.

    Attributes:
        player: The seat that it belongs to, from 0.

    Example:
        >>> def careful(view, moves):
        ...     return min(moves, key=lambda move: view.after(move).facts["damage"])
        >>> game = gamecore.new("skies", seed=7)
        >>> gamecore.bot("skies", careful).choose(game).verb
        'place'
    """

    whole = False
    """True for a `sample`, in which nothing is hidden any more."""

    def __init__(self, rules: PhasedRules, state: AnyState, player: int, noise: int = 0) -> None:
        self.rules, self.player, self._noise = rules, player, noise
        self.state = rules.view(state, player)

    @classmethod
    def of(cls, game: Game) -> View:
        return cls.at(game.rules, game.state, game.seed, len(game.steps))

    @classmethod
    def at(cls, rules: PhasedRules, state: AnyState, seed: int, played: int) -> View:
        """The view of whoever must move, `played` moves into the game with this seed."""
        return cls(rules, state, max(rules.actor(state), 0), noise_at(seed, played))

    @classmethod
    def seeing(cls, rules: PhasedRules, seen: AnyState, player: int, rng: random.Random) -> View:
        """The view of a state from which the secrets have already been removed."""
        view = cls.__new__(cls)
        view.rules, view.state, view.player, view.rng = rules, seen, player, rng
        return view

    def __deepcopy__(self, memo: object) -> View:
        """A view never changes, so another library's search need not copy the pack with it."""
        return self

    # Looking

    @cached_property
    def position(self) -> Json:
        """What this player may see, as JSON-ready data."""
        return self.rules.position(self.state)

    def __getitem__(self, field: str) -> Any:
        return self.position[field]

    @cached_property
    def facts(self) -> dict[str, int | Fraction]:
        """The counts that an exercise's goal can name, such as "research"."""
        return dict(self.rules.facts(self.state, self.player))

    @cached_property
    def rng(self) -> random.Random:
        """Random numbers that repeat with the game's seed, and say nothing of its dice."""
        return random.Random(self._noise)

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.rules.actor(self.state) == NOBODY

    @property
    def to_move(self) -> int | None:
        """The seat that must decide. `None` while a roll or a draw is due, and after the end."""
        actor = self.rules.actor(self.state)
        return actor if actor >= 0 else None

    @property
    def winners(self) -> list[int]:
        """The players who won, from 0."""
        return list(self.rules.winners(self.state))

    @property
    def moves(self) -> list[Move]:
        """Those of whoever must move, or the outcomes of a roll. Another's hand is guessed."""
        return list(self._moves)

    @cached_property
    def _moves(self) -> list[Move]:
        actor = self.rules.actor(self.state)
        if self.whole or actor == self.player or not self.rules.has_secrets:
            return self.rules.legal_moves(self.state)
        if actor == CHANCE:
            return [move for move, _ in self.outcomes()]
        return self.rules.legal_moves(self.guess())

    def outcomes(self) -> list[tuple[Move, Fraction]]:
        """The roll or draw that is due, with its odds. The unseen cards are pooled."""
        return self.rules.outcomes(self.state) if self.rules.actor(self.state) == CHANCE else []

    # Looking ahead

    def guess(self) -> AnyState:
        """A whole state that fits this view, with its secrets guessed."""
        return self.state if self.whole else self.rules.sample(self.state, self.player, self.rng)

    def sample(self) -> View:
        """One way that things may be. It hides nothing, so it can be played on for every seat."""
        return self._next(self.guess(), self.player, whole=True)

    def after(self, move: str) -> View:
        """The view just after a move, before any roll or draw. Secrets that it meets are guessed.

        Args:
            move: One of `moves`.
        """
        rules = self.rules
        # Another's card, or a draw, may be impossible under one guess and fine under the next.
        sure = self.whole or not rules.has_secrets or self.to_move == self.player
        for _ in range(0 if sure else _GUESSES):
            with suppress(IllegalMove):
                return self._played(self.guess(), move)
        return self._played(self.guess(), move)

    def _played(self, state: AnyState, move: str) -> View:
        after = self.rules.apply(state, self.rules.check(state, move))
        return self._next(after, self.player, self.whole)

    def seen_by(self, player: int) -> View:
        """What another seat would see. Whatever this view does not know is guessed first.

        Args:
            player: The seat, from 0.
        """
        seats = self.rules.players(self.state)
        if type(player) is not int or not 0 <= player < seats:
            raise GameError(phrase("bots.no-such-seat", player=quote(player), last=seats - 1))
        return self._next(self.guess(), player, whole=False)

    def for_mover(self) -> View:
        """In a sample, what the player who must move would see."""
        return self.seen_by(self.to_move) if self.whole and self.to_move is not None else self

    def _next(self, state: AnyState, player: int, whole: bool) -> View:
        # They share one generator, or each look ahead from here would meet the same guesses.
        view = View.seeing(
            self.rules, state if whole else self.rules.view(state, player), player, self.rng
        )
        view.whole = whole
        return view
