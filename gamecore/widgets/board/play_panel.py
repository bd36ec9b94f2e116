"""What `MoveControls` asks of the panel that holds it."""

from __future__ import annotations

from gamecore.bots.bot import Bot
from gamecore.draw.scene import Area
from gamecore.engine.rules import Viewer
from gamecore.widgets.frame.base import Panel
from gamecore.words.errors import IllegalMove
from gamecore.words.text import Text


class PlayPanel(Panel):
    """A panel on whose board moves are made. It overrides what is particular to it."""

    def viewer(self) -> Viewer:
        """Whose secrets the screen shows."""
        return 0

    def waiting_for(self) -> Text | None:
        """Why the person at the screen cannot move now, if the game is not over."""
        return None

    def bot_to_move(self) -> Bot | None:
        """Undo and redo do not stop at a bot's turn."""
        return None

    def plays_forced(self) -> bool:
        """Whether a move that leaves no choice plays itself."""
        return True

    def takes_click(self, area: Area | None) -> bool:
        """Deal with a click on the board and say so, or leave it to be a move."""
        return False

    def refused(self, text: str, error: IllegalMove) -> None:
        """The rules have refused a move."""

    def moved(self) -> None:
        """The game has changed."""
