"""Who sits where: people or bots, and whose secrets the screen may show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gamecore.bots.bot import Bot
from gamecore.bots.names import bot_name, usual_bot
from gamecore.engine.game import Game
from gamecore.engine.records import MAX_BOT_NAME
from gamecore.engine.rules import CHANCE, Viewer
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, phrase, quote

Seating = Sequence[object] | Mapping[int, object] | None
"""For each seat, `None` for a person or anything that `Bot` takes.

A bot's name alone fills every seat but the first.
"""


class Seats:
    """With no `bots`, everyone sits as the game says; failing that, as at the `earlier` seats."""

    def __init__(
        self, game: Game, bots: Seating, open_hands: bool, earlier: Seats | None = None
    ) -> None:
        self.game, self.open_hands = game, open_hands
        self.stand_ins: Text | None = None
        """Says so if a saved game's bot is not at hand, and another has its seat."""
        count = game.rules.players(game.start)
        if isinstance(bots, str):
            bots = [None, *[bots] * (count - 1)]
        elif bots is None:
            same = earlier.bots if earlier and earlier.game.rules is game.rules else []
            bots = same[:count] if game.seating is None else self._recalled(game.seating, same)
        given = dict(enumerate(bots)) if isinstance(bots, list | tuple) else bots or {}
        if not isinstance(given, Mapping) or not set(given) <= set(range(count)):
            raise BadSetup(phrase("player.do-not-fit", n=count, bots=quote(bots)))
        self.bots: list[Bot | None] = [
            None if given.get(seat) is None else Bot(game.rules, given[seat])
            for seat in range(count)
        ]
        for bot in filter(None, self.bots):
            bot.check(game.pack)
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        names = tuple(bot.name[:MAX_BOT_NAME] if bot else None for bot in self.bots)
        game.seating = None if names == (None,) else names
        self._uncovered: int | None = None
        self.reading: int | None = None
        """Who has learnt a secret as their turn ended, and keeps the screen to read it."""
        self.advised: int | None = None
        """Whose move the tutor is weighing or speaking about. They keep the screen meanwhile."""

    def _recalled(self, seating: Sequence[str | None], at_hand: Sequence[Bot | None]) -> Seating:
        """A record only names its bots: it cannot bring code."""
        bundled = ["random", *self.game.rules.bots]
        known: dict[str | None, Bot | str | None] = {None: None, **{n: n for n in bundled}}
        known |= {bot.name: bot for bot in at_hand if bot}
        stand_in = usual_bot(self.game.rules)
        if missing := sorted({quote(name) for name in seating if name not in known}):
            self.stand_ins = phrase("player.stand-in", missing=missing, bot=bot_name(stand_in))
        return [known.get(name, stand_in) for name in seating]

    @property
    def names(self) -> list[Text | str | None]:
        return [bot_name(bot.name) if bot else None for bot in self.bots]

    @property
    def bot_to_move(self) -> Bot | None:
        return None if self.game.player is None else self.bots[self.game.player]

    @property
    def _is_shared(self) -> bool:
        return self.game.rules.has_secrets and not self.open_hands and len(self.people) > 1

    @property
    def keeper(self) -> int | None:
        """Who keeps a shared screen, though it is no longer their turn."""
        seat = self.reading if self.advised is None else self.advised
        return seat if self._is_shared else None

    @property
    def covered(self) -> bool:
        """Whether the player to move has yet to say that the others are not looking."""
        player = self.game.player
        waits = player in self.people and player != self._uncovered
        return self._is_shared and waits and self.keeper is None

    @property
    def viewer(self) -> Viewer:
        player = self.game.player
        if self.open_hands:
            return "all"
        if len(self.people) == 1:
            return self.people[0]
        if self.keeper is not None:
            return self.keeper
        if player is not None and player in self.people and not self.covered:
            return player
        return "public"

    @property
    def played_this_round(self) -> bool:
        """Whether a person has moved since the round began."""
        game, clock = self.game, self.game.rules.clock
        before = [game.start, *(step.state for step in game.steps)]
        moved = [n for n, step in enumerate(game.steps) if step.actor in self.people]
        return bool(moved) and clock(before[moved[-1]])[0] == clock(game.state)[0]

    def uncover(self) -> None:
        self._uncovered = self.game.player

    def turn_passed(self, news: int) -> None:
        """`news` is the first step of the change."""
        self.reading = None
        if self.advised is not None and self.advised == self.game.player:  # it was taken back
            self._uncovered = self.advised
        elif self.game.rules.actor(self.game.state) not in (self._uncovered, CHANCE):
            mover, self._uncovered = self._uncovered, None
            if self._is_shared and mover is not None and self._learnt_a_secret(mover, news):
                self.reading = mover

    def _learnt_a_secret(self, seat: int, news: int) -> bool:
        """The next round's deal does not count: they see that at their next turn."""
        game, clock = self.game, self.game.rules.clock
        before = clock(game.steps[news - 1].state if news else game.start)[0]
        own, public = (game.events_of(game.steps[news:], viewer) for viewer in (seat, "public"))
        pairs = zip(own, public, strict=True)
        return not game.over and any(
            a.kind != b.kind and clock(a.state)[0] == before for a, b in pairs
        )
