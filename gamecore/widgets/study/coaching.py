"""All of the coach that a board holds: the level, hints, the bar of chances and the tutor."""

from __future__ import annotations

from gamecore.draw.marks import Mark
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame.base import Panel
from gamecore.widgets.study.hints import ChanceBar, Hints
from gamecore.widgets.study.level import LevelChoice
from gamecore.widgets.study.tutor import Tutor
from gamecore.words.text import Text


class Coaching:
    """Lay out the controls of its four parts, and give `marks()` to the board."""

    def __init__(self, panel: Panel, moves: MoveControls, tutor: bool = False) -> None:
        self.level = LevelChoice(panel, moves)
        self.hints = Hints(panel, moves, self.level)
        self.chance_bar = ChanceBar(panel, moves, self.level)
        self.tutor = Tutor(panel, moves, self.level, tutor)

    @property
    def holding(self) -> bool:
        """Whether the bots must wait for the tutor."""
        return self.tutor.holding

    @property
    def keeps_screen(self) -> int | None:
        """Whose move the tutor is weighing or speaking of. What it says is for them alone."""
        return self.tutor.seat

    @property
    def needs_room(self) -> bool:
        return bool(self.hints.shown) or self.tutor.is_speaking

    def waiting_for(self) -> Text | None:
        """What stands in for the board's prompt."""
        return self.tutor.waiting_for()

    def marks(self) -> list[Mark]:
        return self.hints.marks() or self.tutor.marks()

    def start_afresh(self) -> None:
        """The next learner sees none of the advice that the last one had."""
        for part in (self.tutor, self.hints, self.chance_bar):
            part.start_afresh()

    def refresh(self) -> None:
        for part in (self.level, self.tutor, self.hints, self.chance_bar):
            part.refresh()
