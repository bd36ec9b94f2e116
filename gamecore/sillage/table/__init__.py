"""The table of Sillage: the planet in the middle, the players round it, and a hand below."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.moves import Move
from gamecore.sillage.game import LENGTHS, usual_rounds
from gamecore.sillage.pack import ACTION, COLOURS, ON_A_PLAYER, POUKRAM
from gamecore.sillage.rules.state import MAX_PLAYERS, State, scores
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.table import art, words
from gamecore.sillage.table.aim import Aim
from gamecore.sillage.table.centre import draw_centre
from gamecore.sillage.table.seats import draw_seats
from gamecore.sillage.table.tray import draw_tray
from gamecore.words.text import Text, join, labelled, phrase

_PROMPTS = {
    "keep": phrase("sillage.click-alien-to-keep"),
    "ask": phrase("sillage.choose-mix-of-your-six"),
    "extra": phrase("sillage.you-hold-navis"),
    "discard": phrase("sillage.opponents-card-makes-you"),
    "play": phrase("sillage.click-card-in-your-hand"),
    "side": phrase("sillage.click-side-that-will-face"),
    "action": phrase("sillage.click-framed-action-to-aim"),
    "player": phrase("sillage.click-framed-opponent-to-aim"),
    "plain": phrase("sillage.click-card-again-to-play"),
    "idle": phrase("sillage.card-has-no-target-now"),
}


class SillageTable(Table[State]):
    phases = ("planet", "aliens", "hands", "play", "implant")

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        # Until the next planet is drawn, a round that has just ended stays in sight.
        news = [event.state for event in focus.events[-2:]] if view.step == "planet" else []
        aim = Aim(news[0] if news and news[0].phase == "implant" else view, focus)
        draw_centre(scene, aim)
        draw_tray(scene, aim)
        draw_seats(scene, aim)

    def prompt(self, view: State, focus: Focus) -> Text:
        aim, step = Aim(view, focus), view.step
        if step not in _PROMPTS:
            due = BOOK.word(f"due-{step}") if self.rules.actor(view) < 0 else ""
            return labelled(focus.name(aim.player), due)
        if aim.card and step == "play":
            if aim.target:
                step = "side"
            elif aim.needs_target(aim.card):
                step = "player" if view.pack.playable[aim.card].effect in ON_A_PLAYER else "action"
            else:
                step = "plain" if aim.card in view.pack.action else "idle"
        prompt = _PROMPTS[step](card=view.pack.label.get(aim.card or ""))
        return labelled(focus.name(aim.player), prompt)

    def describe(self, view: State) -> list[Text]:
        return words.describe(view)

    def recap(self, view: State) -> Text | None:
        return words.round_result(view, view.recap) if view.recap and view.phase != "over" else None

    def move_label(self, view: State, move: Move) -> Text:
        return words.move_label(view, move)

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        aim = Aim(view, focus)
        if aim.card is None:
            return []
        plain, discard = Move.of("play", aim.card), Move.of("discard", aim.card)
        label = words.move_label(view, plain)
        if aim.needs_target(aim.card):
            label = phrase("sillage.play-without-its-effect")
        return [
            *([Button(label, plain)] if plain in aim.legal else []),
            Button(words.move_label(view, discard), discard),
            Button(phrase("sillage.put-it-back")),
        ]

    def legend(self) -> list[tuple[Icon, Text]]:
        def sphere(colour: str) -> Icon:
            return lambda scene, x, y: art.sphere(scene, x, y, 11, colour, 2)

        def back(kind: int, letter: str) -> Icon:
            return lambda scene, x, y: art.back(scene, x, y, 18, 24, kind, letter)

        def text(sign: str) -> Icon:
            def icon(scene: Scene, x: float, y: float) -> None:
                scene.text(x, y, sign, 11, bold=True)

            return icon

        def action(scene: Scene, x: float, y: float) -> None:
            card = self.rules.bundled_pack().actions[0]
            art.action(scene, x - 2, y, 16, card, card.sides[0], 0)

        def known(scene: Scene, x: float, y: float) -> None:
            art.sphere(scene, x - 10, y, 8, "blue", 2)
            art.small_poukram(scene, x + 10, y, 18, 18, "Po")

        def alien(scene: Scene, x: float, y: float) -> None:
            art.alien(scene, x, y, 40, self.rules.bundled_pack().aliens[0], sideways=True)

        return [
            *((sphere(c), labelled(BOOK.word(c), words.FIELDS[c])) for c in COLOURS),
            (
                action,
                phrase("sillage.action-side-with-point-counts"),
            ),
            (
                alien,
                phrase("sillage.alien-at-home-lies-sideways"),
            ),
            (text("2/3"), phrase("sillage.spheres-held-threshold")),
            (
                text("2 v 3"),
                phrase("sillage.two-players"),
            ),
            (text("✓"), phrase("sillage.would-implant-now")),
            (text("★ 4"), phrase("sillage.points")),
            (art.shield, phrase("sillage.protects-hover-to-read-what")),
            (
                lambda scene, x, y: art.badge(scene, x, y, "×2"),
                phrase("sillage.multiplies-or-adds-spheres"),
            ),
            (art.navis, phrase("sillage.holds-navis-and-starts-round")),
            (
                known,
                phrase("sillage.known-cards-in-hand"),
            ),
            (back(ACTION, "A"), phrase("sillage.hidden-action")),
            (back(POUKRAM, "P"), phrase("sillage.hidden-poukram")),
        ]

    def options(self, pack: Any) -> list[Option]:
        until = phrase("sillage.until-every-alien-is-won")
        counts = [(str(count), count) for count in range(2, MAX_PLAYERS + 1)]
        lengths = [(until if n == "all" else str(n), n) for n in LENGTHS]
        usual = (phrase("sillage.usual-5-or-6"), None)
        duel = [(phrase("sillage.no"), False), (phrase("sillage.yes"), True)]
        return [
            Option("players", phrase("sillage.players"), counts),
            Option("rounds", phrase("sillage.rounds"), [usual, *lengths]),
            Option("duel_threshold", phrase("sillage.thresholds-for-two"), duel),
        ]

    def chosen_options(self, setup: dict[str, Any]) -> dict[str, Any]:
        usual = setup["rounds"] == usual_rounds(setup["players"])
        return {**setup, "rounds": None} if usual else setup

    def score_sheet(self, view: State) -> list[tuple[Text, Sequence[object]]]:
        players, alien = range(view.setup.players), view.pack.alien
        plain = [sum(alien[name].value for name, _ in won) for won in view.won]
        bonuses = [total - base for total, base in zip(scores(view), plain, strict=True)]
        names = [
            join([alien[name].label for name, _ in view.won[p]] or ["—"], ", ") for p in players
        ]
        return [
            (phrase("sillage.implanted"), names),
            (phrase("sillage.their-values"), plain),
            (phrase("sillage.habitat-bonuses"), bonuses),
            (phrase("sillage.total"), scores(view)),
            (phrase("sillage.aliens-tie-break"), [len(won) for won in view.won]),
        ]
