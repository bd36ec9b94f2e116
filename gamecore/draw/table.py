"""How a game looks and answers the pointer. The player and the stepper need nothing else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from gamecore.draw import picture, spotlight, theme
from gamecore.draw.scene import TALL, WIDE, Scene
from gamecore.engine.events import Event
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import NOBODY, Viewer, player_name, resolve
from gamecore.formats.files import Json
from gamecore.words.text import Text, join, phrase

S = TypeVar("S")
_MARKED = 6
"""The events that stay marked. A deal, or a run of bots' moves, would mark the whole board."""
Icon = Callable[[Scene, float, float], None]
"""Draws a symbol centred on (x, y), within 44×30."""


class Focus(NamedTuple):
    """What a scene needs besides the view."""

    viewer: Viewer = "public"
    moves: Sequence[Move] = ()
    """What the viewer may play now. Empty on a board that is only to be looked at."""
    picked: tuple[str, ...] = ()
    """The `pick` of the last area clicked. A move clears it."""
    hover: str | None = None
    """The key of the area under the pointer."""
    events: Sequence[Event] = ()
    """What has just happened, to mark. In motion, the last of them is the one being played."""
    bots: Sequence[str | None] = ()
    """The name of the bot in each seat that has one."""
    lit: Sequence[str] = ()
    """The parts that matter now. The rest is dimmed."""
    hidden: Sequence[str] = ()
    """The parts that a beginner has not met yet, unless they are lit."""
    close: bool | Sequence[str] = False
    """Whether to close in on what is lit; or else the parts to close in on."""
    tall: bool = False
    """Whether the screen is upright."""

    def name(self, player: int) -> Text:
        bot = self.bots[player] if player < len(self.bots) else None
        named = phrase("draw.who-bot", who=player_name(player), bot=bot)
        return named if bot else player_name(player)


class Pace(NamedTuple):
    """The time that an event takes on a live board. With none, it shows with the next event."""

    seconds: float = 0.2
    waits: bool = False
    """Whether the board then stays as it is, to be read, until someone clicks."""


class Button(NamedTuple):
    """An ordinary button under the board. It tries `move`, or else makes `pick` the selection."""

    label: Text | str
    move: str | None = None
    pick: tuple[str, ...] = ()


class Option(NamedTuple):
    """One drop-down of the "New game" form: a name of the setup and its (label, value) pairs."""

    name: str
    label: Text
    choices: Sequence[tuple[Text | str, object]]


class Table(ABC, Generic[S]):
    """It holds no state and no rule: every method is given a view, with the secrets removed."""

    phases: ClassVar[tuple[str, ...]] = ()
    """The phase bar, as `PhasedRules.clock` names them."""
    stacks: ClassVar[bool] = False
    """Whether `draw` can also fill a scene that is `tall`. If not, it always gets a wide one."""
    upright: ClassVar[tuple[int, int]] = TALL
    """The size of that tall scene. For a phone, make it `scene.PHONE` wide."""

    def __init__(self, rules: PhasedRules[S]) -> None:
        self.rules = rules

    @abstractmethod
    def draw(self, scene: Scene, view: S, focus: Focus) -> None:
        """Draw the board and mark its areas. It must cope with the state of any event."""

    @abstractmethod
    def prompt(self, view: S, focus: Focus) -> Text:
        """What to do next, in one line. Asked only of a game that is not over."""

    @abstractmethod
    def describe(self, view: S) -> list[Text]:
        """The position in words, for those who cannot see the board."""

    def shown(self, view: S, focus: Focus) -> S:
        """The state that `draw` shows, for the phase bar: an earlier one may stay in sight."""
        return view

    def pace(self, event: Event) -> Pace:
        """How long an event takes to play out."""
        return Pace()

    def mark(self, scene: Scene, view: S, focus: Focus) -> None:
        """Mark the last move on the drawn board: by default, frame the parts that it touched."""
        touched = [] if focus.lit else [part for e in focus.events[-_MARKED:] for part in e.parts]
        for box in dict.fromkeys(scene.boxes(touched)):
            scene.rect(*box, stroke=theme.fade(theme.TRAIL, 0.55), width=1.5, radius=6)

    def move_label(self, view: S, move: Move) -> Text | str:
        """A legal move in words, for the list of moves and for hints."""
        return move

    def buttons(self, view: S, focus: Focus) -> list[Button]:
        """Up to eight, for what has no place on the board ("End the phase")."""
        return []

    def legend(self) -> list[tuple[Icon, Text]]:
        return []

    def options(self, pack: Any) -> list[Option]:
        return []

    def chosen_options(self, setup: Json) -> Json:
        """The form's values for a game that is under way."""
        return setup

    def remark(self, setup: Json) -> Text | None:
        """What to know before choosing these options, for the "New game" form."""
        return None

    def plays_itself(self, view: S, moves: Sequence[Move]) -> Move | None:
        """A move that leaves so little choice that the player widget makes it."""
        return None

    def recap(self, view: S) -> Text | None:
        """How the last round ended. It stays under the board until a person moves in this one."""
        return None

    def result(self, view: S) -> tuple[Text, Text | str]:
        """The headline and the detail of a finished game."""
        winners = [player_name(player) for player in self.rules.winners(view)]
        scores = " – ".join(map(str, self.rules.scores(view)))
        if len(winners) == 1:
            return phrase("draw.who-wins", who=winners[0]), scores
        if winners:
            return phrase("draw.who-share-win", who=winners), scores
        return phrase("draw.nobody-wins"), scores

    def score_sheet(self, view: S) -> list[tuple[Text, Sequence[object]]]:
        """Rows of a label and a value for each player, shown at the end."""
        return []

    def scene(
        self,
        view: S,
        focus: Focus,
        lang: str | None = None,
        overlay: Callable[[Scene], object] | None = None,
    ) -> Scene:
        """`overlay` draws on the finished board, in the table's own coordinates."""
        scene = self._board(view, focus, lang)
        spotlight.hide(scene, focus.hidden, but=focus.lit)
        spotlight.light(scene, focus.lit)
        if overlay:
            overlay(scene)
        if focus.close:
            scene = spotlight.close_in(scene, focus.lit if focus.close is True else focus.close)
        return scene

    def side_by_side(
        self, ends: Sequence[tuple[Text | str, S]], focus: Focus, lang: str | None = None
    ) -> Scene:
        """The parts `focus.lit` of several views, each under its title and any result."""
        plans = []
        for title, view in ends:
            result = [self.result(view)[0]] if self.rules.actor(view) == NOBODY else []
            plans.append((join([title, *result], " · "), self._board(view, focus, lang)))
        return spotlight.side_by_side(plans, focus.lit)

    def size(self, focus: Focus) -> tuple[int, int]:
        """The width and the height of its scene."""
        return self.upright if focus.tall and self.stacks else WIDE

    def _board(self, view: S, focus: Focus, lang: str | None) -> Scene:
        scene = Scene(*self.size(focus), lang)
        self.draw(scene, view, focus)
        self.mark(scene, view, focus)
        return scene

    def bundle(self, view: S, description: str, lang: str | None) -> picture.Bundle:
        scene = self.scene(view, Focus(), lang)
        if self.rules.actor(view) == NOBODY:
            scene = picture.captioned(scene, [*self.result(view)])
        return picture.bundle(scene, description)


def table_of(rules: PhasedRules[S]) -> Table[S]:
    table: Table[S] = resolve(rules.table)(rules)
    return table
