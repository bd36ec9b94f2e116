"""Stellarium: the dice of a test on a number line, beside every outcome and the exact chance."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as w

from gamecore.classroom import live
from gamecore.draw.scene import PHONE, Area, Scene
from gamecore.draw.shapes import Box, Motion
from gamecore.engine.luck import Luck, new_seed
from gamecore.stellarium.explorers import gap_charts, gap_scene
from gamecore.stellarium.explorers.gap_state import (
    MOST_FRAGMENTS,
    MOST_REROLLS,
    WIDEST_GAP,
    Setting,
    Tally,
    faces_in_words,
    percent,
    read_start,
    tally_in_words,
    title,
)
from gamecore.stellarium.rules.elements import (
    ELEMENT_DICE,
    NAMES,
    TESTED,
    WATER,
    WATER_DICE,
    Element,
)
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.frame.tabs import Fold
from gamecore.words.text import Text, join, phrase

_BATCH, _LONGEST_RUN = 1000, 100_000
_HEIGHT, _TRAY = 400, 96
_CROSSED = phrase("stellarium.crossed")
_DISCARDED = phrase("stellarium.discarded")


class GapExplorer(Panel):
    """Takes `need`, then `fragments`, `water_die`, `element_die` and `dice` as `success_chance`
    does, a number of `rerolls` that fit any die, `show_odds` and `seed`."""

    description = "gamecore gap explorer"

    def __init__(self, need: Mapping[str, int] | None = None, **start: object) -> None:
        self.attempt, odds_shown, seed = read_start(need, start)
        super().__init__()
        self.setting: Setting = self.attempt.setting
        self.run: list[bool] = []
        self._luck = Luck(new_seed() if seed is None else seed)
        self._drawn: object = None
        self._motion: Motion = "slide"
        self.board = BoardView(self, self._click, height=_HEIGHT, repeats=True)

        self.gaps = {element: self._gap_slider(element) for element in TESTED}
        self.fragments = {
            e: self._count(title(e), MOST_FRAGMENTS, partial(self._hold, e))
            for e in (WATER, *TESTED)
        }
        self.rerolls = self._count(
            phrase("stellarium.rerolls-of-any-die"),
            MOST_REROLLS,
            lambda n: self._change(rerolls=n),
        )
        self.water_die = self._sizes(phrase("stellarium.water-die"), WATER_DICE, "water_die")
        self.element_die = self._sizes(
            phrase("stellarium.element-dice"), ELEMENT_DICE, "element_die"
        )
        self.roll = self.button(phrase("stellarium.roll"), self._roll, main=True, repeats=True)
        self.roll_many = self.button(
            phrase("stellarium.roll-many"), partial(self._roll, _BATCH), main=True, repeats=True
        )
        self.die = self.dropdown(phrase("stellarium.die"), [])
        self.face = self.dropdown("Face", [], lambda face: self._set({self.die.value: face}))
        self.down = self.button("Fragment −1", lambda: self._spend(self.die.value, -1))
        self.up = self.button("Fragment +1", lambda: self._spend(self.die.value, 1))
        self.loose = self._tick(phrase("stellarium.loose-one"), False)
        self.reroll = self.button(phrase("stellarium.reroll"), self._reroll)
        self._place = live.here()
        self.show_odds = self._tick(phrase("stellarium.show-odds"), odds_shown)
        show_if(self.show_odds, not odds_shown)

        def caption(text: Text | str) -> w.Label:
            return self.label(
                w.Label(layout={"margin": "2px 16px 2px 2px"}, style={"font_weight": "bold"}),
                text,
                "value",
            )

        asked = caption(phrase("stellarium.gap-asked")), *self.gaps.values()
        self.fold = Fold(
            self,
            row(*asked, self.water_die, self.element_die),
            row(caption("Fragments"), *self.fragments.values(), self.rerolls),
            row(self.die, self.face, self.down, self.up, self.loose, self.reroll),
        )
        actions = row(self.roll, self.roll_many, self.show_odds, self.fold.button)
        under = actions.add_class("gc-actions"), self.notice, self.board.tip, self.fold.widget
        self.lay_out(self.board.canvas, *under)
        self.follow_store()  # for a class's vote

    def _gap_slider(self, element: Element) -> w.IntSlider:
        slider = w.IntSlider(max=WIDEST_GAP).add_class("gc-slider")
        return grow(self.watch(self.label(slider, title(element)), partial(self._ask, element)))

    def _count(self, label: Text, most: int, action: Callable[[int], None]) -> w.Dropdown:
        control = self.dropdown(label, [(str(n), n) for n in range(most + 1)], action)
        control.layout.margin = "2px 18px 2px 2px"
        return control

    def _sizes(self, label: Text, sizes: tuple[int, ...], name: str) -> w.Dropdown:
        choices = [(f"d{sides}", sides) for sides in sizes]
        return self.dropdown(label, choices, lambda sides: self._change(**{name: sides}))

    def _tick(self, label: Text, value: bool) -> w.Checkbox:
        return self.watch(self.label(w.Checkbox(value, indent=False), label))

    # The test

    def _change(self, **changes: object) -> None:
        self.setting, self.run = Setting(**{**vars(self.setting), **changes}), []
        self.attempt = self.setting.attempt(self.attempt.dice)

    def _ask(self, element: Element, asked: int) -> None:
        need = {**self.setting.need, element: asked}
        self._change(need={e: need[e] for e in TESTED if need.get(e)})

    def _hold(self, element: Element, count: int) -> None:
        self._change(fragments={**self.setting.fragments, element: count})

    # The roll

    def _set(self, dice: Mapping[Element, int]) -> None:
        self.attempt = self.setting.attempt({**self.attempt.dice, **dice})

    @property
    def tally(self) -> Tally:
        """Every roll since the test last changed. Dice that were set by hand do not count."""
        return self.setting.tally(self.run)

    def _roll(self, count: int = 1) -> None:
        """The last of the rolls stays on the table."""
        rolls = [self.setting.roll(self._luck) for _ in range(count)]
        if len(self.run) >= _LONGEST_RUN:
            self.run = []
        passed = self.setting.passes(rolls, self._luck)
        self.run += passed
        live.add_rolls(*self.setting.tally(passed))
        self._set(rolls[-1])
        self._motion = "roll"

    def _spend(self, element: Element, step: int) -> None:
        before = self.attempt
        self.attempt = after = before.spend(element, step, loose=self.loose.value)
        moved = (_DISCARDED if after.crossed == before.crossed else _CROSSED)(
            element=NAMES[element],
            before=before.dice[element],
            after=after.dice[element],
            had=before.opponent_has(element),
            has=after.opponent_has(element),
        )
        self.tell(join([moved, after.verdict()]), "right" if after.passed() else "")

    def _reroll(self) -> None:
        self.attempt = self.attempt.reroll(self.die.value, self._luck)
        self._motion = "roll"

    def _click(self, area: Area | None) -> None:
        match area.pick if area else None:
            case ("set", element, face):
                self._set({Element(element): int(face)})
            case ("spend", element, step):
                self._spend(Element(element), int(step))
            case ("dice", *faces):
                self._set(dict(zip(self.setting.names, map(int, faces), strict=True)))

    # Showing it

    def picture(self) -> Scene:
        """The fragments are drawn only if the test has some, and the odds once they are wanted."""
        tall, shown = self.board.tall, self.show_odds.value
        tray = _TRAY * any(self.setting.fragments.values())
        roll = Box(2, 2, PHONE - 4, 296) if tall else Box(2, 2, 444, _HEIGHT - 4 - tray)
        odds = Box(450, 2, 448, _HEIGHT - 4)
        if tall:
            odds = Box(2, roll.bottom + tray + 4, roll.w, 520 if shown else 240)
        scene = Scene(int(odds.right) + 2, int(odds.bottom) + 2, self.lang)
        gap_scene.draw_roll(scene, roll, self.attempt, self._motion)
        if tray:
            gap_scene.draw_tray(scene, Box(2, roll.bottom + 4, roll.w, tray - 4), self.attempt)
        if shown:
            gap_charts.draw_odds(scene, odds, self.setting, self.attempt.dice, self.run)
        else:
            gap_charts.draw_run(scene, odds, self.run)
        return scene

    def idle_notice(self) -> str:
        words = [faces_in_words(self.setting.need, self.attempt.dice), self.attempt.verdict()]
        if self.setting.rerolls:
            left = phrase("stellarium.rerolls-left")
            words.append(left(n=self.attempt.setting.rerolls))
        if self.run:
            helped = self.setting.rerolls or any(self.setting.fragments.values())
            said = phrase("stellarium.tally-helped" if helped else "stellarium.tally-plain")
            words.append(said(tally=tally_in_words(self.run)))
        if self.show_odds.value:
            chance = self.setting.chance()
            words.append(phrase("stellarium.chance-before", p=str(chance), share=percent(chance)))
        return markup.note(join(words), "", self.lang)

    def refresh(self) -> None:
        setting = self.setting
        self.fold.refresh()
        waits = bool((orders := live.orders()) and self._place in orders.trials)
        label = phrase("stellarium.odds-after-vote" if waits else "stellarium.show-odds")
        self.show_odds.disabled, self.show_odds.description = waits, label.say(self.lang)
        for element, slider in self.gaps.items():
            slider.value = setting.need.get(element, 0)
        for element, slider in self.fragments.items():
            slider.value = setting.fragments.get(element, 0)
        self.rerolls.value = setting.rerolls
        self.water_die.value, self.element_die.value = setting.water_die, setting.element_die
        self.offer(self.die, [(NAMES[element], element) for element in (*setting.need, WATER)])
        self.offer(self.face, [(str(face), face) for face in setting.faces(self.die.value)])
        self.face.value = self.attempt.dice[self.die.value]
        # A hover changes none of these, and the grid can have 1,728 cells.
        shown = (
            setting,
            self.attempt,
            len(self.run),
            self.show_odds.value,
            self.lang,
            self.board.tall,
        )
        scene = self.board.scene if shown == self._drawn else self.picture()
        self._drawn, self._motion = shown, "slide"
        self.board.show(scene, animate=True)
