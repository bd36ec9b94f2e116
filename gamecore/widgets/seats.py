"""Who sits where: people or bots, and whose secrets the screen may show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE, Viewer
from gamecore.words.errors import BadSetup
from gamecore.words.text import phrase, quote

Seating = Sequence[Any] | Mapping[int, Any] | None


class Seats:
    def __init__(self, game: Game, bots: Seating, open_hands: bool) -> None:
        self.game, self.open_hands = game, open_hands
        count = game.rules.players(game.start)
        given = dict(enumerate(bots)) if isinstance(bots, list | tuple) else bots or {}
        if not isinstance(given, Mapping) or not set(given) <= set(range(count)):
            message = phrase("player.this-game-has-seats")
            raise BadSetup(message(n=count, bots=quote(bots)))
        self.bots = [
            None if given.get(seat) is None else Bot(game.rules, given[seat])
            for seat in range(count)
        ]
        for bot in filter(None, self.bots):
            bot.check(game.pack)
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self._uncovered: int | None = None

    @property
    def bot_to_move(self) -> Bot | None:
        return None if self.game.player is None else self.bots[self.game.player]

    @property
    def covered(self) -> bool:
        """Whether the player to move has yet to say that the others are not looking."""
        hiding = self.game.rules.has_secrets and not self.open_hands and len(self.people) > 1
        return hiding and self.game.player in self.people and self.game.player != self._uncovered

    @property
    def viewer(self) -> Viewer:
        player = self.game.player
        if self.open_hands:
            return "all"
        if len(self.people) == 1:
            return self.people[0]
        return (
            player
            if player in self.people and player is not None and not self.covered
            else "public"
        )

    @property
    def played_this_round(self) -> bool:
        """Whether a person has moved since the round began."""
        game, clock = self.game, self.game.rules.clock
        before = [game.start, *(step.state for step in game.steps)]
        moved = [n for n, step in enumerate(game.steps) if step.actor in self.people]
        return bool(moved) and clock(before[moved[-1]])[0] == clock(game.state)[0]

    def uncover(self) -> None:
        self._uncovered = self.game.player

    def turn_passed(self) -> None:
        if self.game.rules.actor(self.game.state) not in (self._uncovered, CHANCE):
            self._uncovered = None
