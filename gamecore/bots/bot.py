"""Bots: one function from what a player sees, and the legal moves, to a move."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from inspect import isgeneratorfunction
from typing import Any

from gamecore.bots.view import View as View
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import AnyState, resolve
from gamecore.formats.packs import Pack
from gamecore.words.errors import BadSetup, GameError, one_of
from gamecore.words.text import Text, phrase, quote
from gamecore.work import Work, finish


def at_random(view: View, moves: Sequence[Move]) -> Move:
    return view.rng.choice(moves)


class Specialist(ABC):
    """A bot that was made for certain components."""

    @abstractmethod
    def check(self, rules: PhasedRules, pack: Pack) -> None:
        """Raise a `GameError` if it cannot play with these."""

    @abstractmethod
    def caveat(self, pack: Pack) -> Text | None:
        """What a reader should know of its results with this pack."""


class Bot:
    """A function `(view, moves) -> move`, or a class or object with such a `choose` method."""

    brain: Any

    def __init__(self, rules: PhasedRules, source: object) -> None:
        self.rules = rules
        if isinstance(source, Bot):
            self._check_game(source.rules)
            self.name: str = source.name
            source = source.brain
        elif isinstance(source, str):
            bundled = {"random": at_random, **rules.bots}
            self.name = one_of(source, bundled, phrase("bots.bot"))
            source = resolve(bundled[self.name])
        else:
            self.name = getattr(source, "__name__", type(source).__name__)
        try:
            self.brain = source() if isinstance(source, type) else source
        except TypeError as error:
            message = phrase("bots.needs-arguments")
            raise BadSetup(message(name=self.name, why=str(error))) from error
        self._choose: Callable[[View, list[Move]], str] = getattr(self.brain, "choose", self.brain)
        if not callable(self._choose):
            raise BadSetup(phrase("bots.not-a-bot", bot=quote(source)))

    def check(self, pack: Pack) -> None:
        """Raise a `GameError` if this bot cannot play with that pack."""
        if isinstance(self.brain, Specialist):
            self.brain.check(self.rules, pack)

    def choose(self, game: Game) -> Move:
        """A legal move for whoever must decide.

        Args:
            game: It is left as it is, and the bot sees only what its seat may.
        """
        return finish(self.thinking(game))

    def thinking(self, game: Game) -> Work[Move]:
        """`choose`, in steps if the brain has a generator `thinking(view, moves)`."""
        if not isinstance(game, Game):
            raise GameError(phrase("bots.needs-a-game"))
        self._check_game(game.rules)
        if game.over:
            raise GameError(game.rules.book.refusal("game-over", {}))
        if game.player is None:
            return game.chance_move()
        self.check(game.pack)
        rules, state, seed, played = self.rules, game.state, game.seed, len(game.steps)
        if not isgeneratorfunction(getattr(self.brain, "thinking", None)):
            return self.decide(state, seed, played, game.setup)
        view = View.of(game)
        try:
            move = yield from self.brain.thinking(view, rules.legal_moves(state))
            return rules.check(state, move)
        except Exception as error:
            raise self._failure(error, view, seed, played, game.setup) from error

    def __call__(self, view: View, moves: Sequence[Move]) -> str:
        """Its pick among `moves`, so that your own bot can ask a bundled one."""
        return self._choose(view.for_mover(), list(moves))

    def decide(self, state: AnyState, seed: int, played: int, setup: object = None) -> Move:
        """`choose` for a simulation, which keeps no `Game`. An error quotes the `setup`."""
        rules = self.rules
        view = View.at(rules, state, seed, played)
        try:
            moves = rules.legal_moves(state)
            move = self._choose(view, moves.copy())
            return move if type(move) is Move and move in moves else rules.check(state, move)
        except Exception as error:
            raise self._failure(error, view, seed, played, setup) from error

    def _failure(
        self, error: Exception, view: View, seed: int, played: int, setup: object
    ) -> GameError:
        message = phrase(
            "bots.failed",
            name=self.name,
            n=played + 1,
            seed=seed,
            why=error.text if isinstance(error, GameError) else repr(error),
            position=str(({"setup": setup} if setup else {}) | view.position),
        )
        return GameError(message)

    def _check_game(self, rules: PhasedRules) -> None:
        if rules.name != self.rules.name:
            raise BadSetup(phrase("bots.other-game", a=self.rules.title, b=rules.title))

    def __repr__(self) -> str:
        return f"<{self.rules.title} bot: {self.name}>"
