"""Under Falling Skies: place ships, and see where each value of a die takes them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w

from gamecore.draw.scene import Area, Scene
from gamecore.skies.explorers import descent_scene
from gamecore.skies.explorers.descent_state import KINDS, ROOMS, Descent, read_descent, values_with
from gamecore.skies.rules.board import COLUMNS
from gamecore.skies.rules.pieces import FACES
from gamecore.skies.rules.setup import TILES
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row
from gamecore.widgets.frame.tabs import Fold
from gamecore.words.text import Text, join, labelled, phrase


class DescentExplorer(Panel):
    """Make one with `gamecore.skies.descent_explorer`, which explains `start`."""

    description = "gamecore descent explorer"

    def __init__(self, **start: object) -> None:
        self._show(read_descent(start))
        super().__init__()
        self.board = BoardView(
            self, self._click, height=descent_scene.HEIGHT, tall=descent_scene.TALL
        )
        self._listed: str | None = None

        def choice(
            name: str, label: Text, choices: Iterable[tuple[Text | str, object]]
        ) -> w.Dropdown:
            return self.dropdown(label, choices, lambda value: self._change(**{name: value}))

        self.choices = {
            "column": choice("column", phrase("skies.column"), [(c, c) for c in COLUMNS]),
            "die": choice("die", phrase("skies.die"), [(str(n), n) for n in FACES]),
            "room": choice("room", phrase("skies.room"), [(t, r) for r, t in ROOMS.items()]),
            "mothership": self.dropdown(
                phrase("skies.mothership-row"),
                [],
                lambda row: self._show(self.descent.under(row)),
            ),
        }
        self.tiles = {
            tile: self.watch(
                w.Checkbox(
                    description=str(tile), indent=False, layout={"margin": "2px 14px 2px 2px"}
                ),
                partial(self._turn, tile),
            )
            for tile in TILES
        }
        self.ships = self.text_box(phrase("skies.ships-box"), self._type)
        self.clear = self.button(phrase("skies.clear"), lambda: self._change(ships=()))
        hard = self.label(w.Label(), phrase("skies.hard-tiles-title"), "value")
        self._chances = w.HTML()
        # The rest is done by clicking on the picture, or is seldom wanted.
        folded = (control for name, control in self.choices.items() if name != "room")
        self.fold = Fold(self, *folded, hard, *self.tiles.values(), grow(self.ships), self.clear)
        self.fold.widget.children += (self._chances,)
        self.lay_out(
            row(self.choices["room"], self.fold.button),
            self.fold.widget,
            self.board.canvas,
            self.notice,
            self.board.tip,
        )

    def _show(self, descent: Descent) -> None:
        """The rules check the new position before anything is changed."""
        self._before, self.outcomes = descent.game().state, descent.outcomes()
        self.descent = descent

    def _change(self, **changes: Any) -> None:
        self._show(replace(self.descent, **changes))

    def _turn(self, tile: int, hard: bool) -> None:
        others = set(self.descent.hard_tiles) - {tile}
        self._change(hard_tiles=tuple(sorted(others | {tile} if hard else others)))

    def _type(self, text: str) -> None:
        start = {**vars(self.descent), "ships": text}
        typed = read_descent({**start, "column": None})
        self._show(
            replace(typed, column=self.descent.column)
            if typed.has_ship_in(self.descent.column)
            else typed
        )

    def _click(self, area: Area | None) -> None:
        match area.pick if area else None:
            case ("ship", cell):
                self._show(self.descent.toggled(cell))
            case ("column", column):
                self._change(column=column)
            case ("die", value):
                self._change(die=int(value))

    def picture(self) -> Scene:
        on_a_phone = self.page.room.width < descent_scene.TALL[0]
        scene = Scene(*(descent_scene.NARROW if on_a_phone else self.board.size), lang=self.lang)
        descent_scene.draw(scene, self.descent, self._before, self.outcomes)
        return scene

    def idle_notice(self) -> str:
        return markup.note(descent_scene.story(self.outcomes[self.descent.die - 1]), "", self.lang)

    def refresh(self) -> None:
        rows = range(self._before.board.skull_row)
        self.offer(self.choices["mothership"], [(str(row), row) for row in rows])
        for name, control in self.choices.items():
            control.value = getattr(self.descent, name)
        for tile, box in self.tiles.items():
            box.value = tile in self.descent.hard_tiles
        # A hover must not wipe what is being typed.
        if (listed := " ".join(self.descent.ships)) != self._listed:
            self.ships.value = self._listed = listed
        chances = (
            labelled(label, f"{len(values_with(kind, self.outcomes))}/{len(FACES)}")
            for kind, label in KINDS.items()
        )
        self._chances.value = markup.block("gc-quiet", join(chances, " · "), self.lang)
        self.fold.refresh()
        self.board.show(self.picture())
