"""The table of Sillage: the planet, a row for each player, and a hand below.

Its parts are `round`, `planet`, `thresholds`, `deck KIND`, `discards`, `navis`, `tray`,
`tray-title`, `offer`, `extra`, `card ID` (in the tray), `action ID` (on the table), and for
Player N: `seat N`, `name N`, `alien N`, `stake N` (its value, and any ✓), `score N`, `hand N`,
`gauges N`, `table N` and `implanted N`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Pace, Table
from gamecore.engine.events import Event
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE
from gamecore.formats.files import Json
from gamecore.sillage.components import Cards
from gamecore.sillage.game import Sillage
from gamecore.sillage.rules.aiming import Aimed, OnAPlayer
from gamecore.sillage.rules.effects import Take
from gamecore.sillage.rules.setup import LENGTHS, MAX_PLAYERS, usual_rounds
from gamecore.sillage.rules.state import BookPhase, State, Step, scores
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import motion, words
from gamecore.sillage.table.centre import draw_centre
from gamecore.sillage.table.layout import UPRIGHT
from gamecore.sillage.table.legend import legend
from gamecore.sillage.table.pointer import Pointer
from gamecore.sillage.table.seats import draw_close_up, draw_seats
from gamecore.sillage.table.tray import draw_tray
from gamecore.words.text import Text, join, labelled, phrase


class SillageTable(Table[State]):
    phases = tuple(stage for stage in BookPhase if stage != BookPhase.OVER)
    stacks = True
    upright = UPRIGHT

    def _pointer(self, view: State, focus: Focus) -> Pointer:
        return Pointer(cast(Sillage, self.rules), view, focus)

    def shown(self, view: State, focus: Focus) -> State:
        """Until the next planet is drawn, a round that has just ended stays in sight."""
        news: list[State] = [e.state for e in focus.events[-2:] if view.step == Step.PLANET]
        return news[0] if news and news[0].phase == BookPhase.IMPLANT else view

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        pointer = self._pointer(self.shown(view, focus), focus)
        draw_tray(scene, pointer)
        draw_seats(scene, pointer)
        draw_centre(scene, pointer)  # last, so that a card on its way to the discards is on top

    def mark(self, scene: Scene, view: State, focus: Focus) -> None:
        plays = [event for event in focus.events if event.kind in motion.MARKED]
        super().mark(scene, view, focus._replace(events=plays[-3:] if view.planet else ()))
        draw_close_up(scene, view, focus)

    def pace(self, event: Event) -> Pace:
        return motion.pace(event)

    def prompt(self, view: State, focus: Focus) -> Text:
        pointer = self._pointer(view, focus)
        if self.rules.actor(view) == CHANCE or view.step == Step.COUNT:
            return labelled(focus.name(pointer.player), BOOK.word(f"due-{view.step}"))
        prompt = phrase(f"sillage.prompt-{_next_click(pointer)}")
        return labelled(focus.name(pointer.player), prompt)

    def describe(self, view: State) -> list[Text]:
        return words.describe(view)

    def recap(self, view: State) -> Text | None:
        going_on = view.phase not in (BookPhase.IMPLANT, BookPhase.OVER)
        return words.round_result(view, view.recap) if view.recap and going_on else None

    def move_label(self, view: State, move: Move) -> Text:
        return words.move_label(view, move)

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        pointer = self._pointer(view, focus)
        if pointer.card is None:
            return []
        plain, discard = Move.of("play", pointer.card), Move.of("discard", pointer.card)
        aimed = pointer.needs_target(pointer.card)
        label = phrase("sillage.button-decline") if aimed else words.move_label(view, plain)
        return [
            *([Button(label, plain)] if plain in pointer.legal else []),
            Button(words.move_label(view, discard), discard),
            Button(phrase("sillage.button-put-back")),
        ]

    def legend(self) -> list[tuple[Icon, Text]]:
        return legend(self.rules.bundled_pack())

    def options(self, pack: Cards) -> list[Option]:
        counts = [(str(count), count) for count in range(2, MAX_PLAYERS + 1)]
        lengths = [(phrase("sillage.option-all") if n == "all" else str(n), n) for n in LENGTHS]
        usual = (phrase("sillage.option-usual"), None)
        duel = [(phrase("sillage.option-no"), False), (phrase("sillage.option-yes"), True)]
        return [
            Option("players", phrase("sillage.players"), counts),
            Option("rounds", phrase("sillage.option-rounds"), [usual, *lengths]),
            Option("duel_threshold", phrase("sillage.option-thresholds"), duel),
        ]

    def chosen_options(self, setup: Json) -> Json:
        usual = setup["rounds"] == usual_rounds(setup["players"])
        return {**setup, "rounds": None} if usual else setup

    def remark(self, setup: Json) -> Text | None:
        unequal = setup["players"] == 3 and (setup["rounds"] or usual_rounds(3)) == 5
        return phrase("sillage.unequal-seats") if unequal else None

    def score_sheet(self, view: State) -> list[tuple[Text, Sequence[object]]]:
        alien = view.pack.alien
        plain = [sum(alien[name].value for name, _ in won) for won in view.won]
        bonuses = [total - base for total, base in zip(scores(view), plain, strict=True)]
        names = [join([alien[name].label for name, _ in won] or ["—"], ", ") for won in view.won]
        return [
            (phrase("sillage.sheet-implanted"), names),
            (phrase("sillage.sheet-values"), plain),
            (phrase("sillage.sheet-bonuses"), bonuses),
            (phrase("sillage.sheet-total"), scores(view)),
            (phrase("sillage.sheet-aliens"), [len(won) for won in view.won]),
        ]


def _next_click(pointer: Pointer) -> str:
    """Which prompt offers just the moves that the player has."""
    view, name = pointer.view, pointer.card
    if view.step == Step.KEEP and len(view.offer) == 1:
        return "keep-last"
    if name is None or view.step != Step.PLAY:
        return view.step
    effect = pointer.effect
    if pointer.target:
        return "side-taken" if isinstance(effect, Take) else "side"
    if not pointer.needs_target(name):
        return "idle" if isinstance(effect, Aimed) else "plain"
    target = "player" if isinstance(effect, OnAPlayer) else "action"
    return f"{target}-may" if f"play {name}" in pointer.legal else target
