"""The table of Sillage: the planet in the middle, the players round it, and a hand below."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.moves import Move
from gamecore.engine.text import Text, join, labelled
from gamecore.sillage.pack import ACTION, COLOURS, ON_A_PLAYER, POUKRAM
from gamecore.sillage.rules import LENGTHS, usual_rounds
from gamecore.sillage.state import MAX_PLAYERS, State, scores
from gamecore.sillage.table import art, words
from gamecore.sillage.table.aim import Aim
from gamecore.sillage.table.centre import draw_centre
from gamecore.sillage.table.seats import draw_seats
from gamecore.sillage.table.tray import draw_tray
from gamecore.sillage.wording import BOOK

_PROMPTS = {
    "keep": Text(
        "click the alien to keep. The others are dealt at random.",
        "cliquez l'alien à garder. Les autres seront tirés au hasard.",
    ),
    "ask": Text(
        "choose the mix of your six cards.", "choisissez la répartition de vos six cartes."
    ),
    "extra": Text(
        "you hold Nävis. Take one more card: an Action or a Poukram.",
        "vous avez Nävis. Prenez une carte de plus : Action ou Poukram.",
    ),
    "discard": Text(
        "an opponent's card makes you discard. Click the card to give up.",
        "une carte adverse vous fait défausser. Cliquez la carte à abandonner.",
    ),
    "play": Text(
        "click a card in your hand, to play or discard it.",
        "cliquez une carte de votre main, pour la jouer ou la défausser.",
    ),
    "side": Text(
        "click the side that will face the planet.", "cliquez la face à tourner vers la planète."
    ),
    "action": Text(
        "click a framed Action to aim {card} at it, or discard it.",
        "cliquez une Action encadrée pour la viser avec {card}, ou défaussez.",
    ),
    "player": Text(
        "click a framed opponent to aim {card} at them, or discard it.",
        "cliquez un adversaire encadré pour le viser avec {card}, ou défaussez.",
    ),
    "plain": Text(
        "click {card} again to play it, or discard it.",
        "recliquez {card} pour la jouer, ou défaussez-la.",
    ),
    "idle": Text(
        "{card} has no target now. Click it again to play it anyway, or discard it.",
        "{card} n'a aucune cible. Recliquez pour la jouer quand même, ou défaussez-la.",
    ),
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
            label = Text("Play without its effect", "Jouer sans son effet")
        return [
            *([Button(label, plain)] if plain in aim.legal else []),
            Button(words.move_label(view, discard), discard),
            Button(Text("Put it back", "La reposer")),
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
                Text(
                    "an Action: the side with the point counts",
                    "une Action : la face pointée compte",
                ),
            ),
            (
                alien,
                Text(
                    "an alien at home lies sideways, for its bonus",
                    "un alien chez lui est couché : bonus",
                ),
            ),
            (text("2/3"), Text("spheres held / threshold", "sphères en jeu / seuil")),
            (
                text("2 v 3"),
                Text(
                    "two players: against the opponent's best colour",
                    "à deux : contre la meilleure couleur adverse",
                ),
            ),
            (text("✓"), Text("would implant now", "implanterait maintenant")),
            (text("★ 4"), Text("points", "points")),
            (art.shield, Text("protects: hover to read what", "protège : survolez pour lire quoi")),
            (
                lambda scene, x, y: art.badge(scene, x, y, "×2"),
                Text("multiplies or adds spheres", "multiplie ou ajoute des sphères"),
            ),
            (art.navis, Text("holds Nävis, and starts the round", "a Nävis, et commence le tour")),
            (
                known,
                Text(
                    "known cards in a hand: hover to read", "cartes connues d'une main : survolez"
                ),
            ),
            (back(ACTION, "A"), Text("a hidden Action", "une Action cachée")),
            (back(POUKRAM, "P"), Text("a hidden Poukram", "un Poukram caché")),
        ]

    def options(self, pack: Any) -> list[Option]:
        until = Text("until every alien is won", "jusqu'au dernier alien")
        counts = [(str(count), count) for count in range(2, MAX_PLAYERS + 1)]
        lengths = [(until if n == "all" else str(n), n) for n in LENGTHS]
        usual = (Text("usual (5, or 6 for two)", "normal (5, ou 6 à deux)"), None)
        duel = [(Text("no", "non"), False), (Text("yes", "oui"), True)]
        return [
            Option("players", Text("Players", "Joueurs"), counts),
            Option("rounds", Text("Rounds", "Tours"), [usual, *lengths]),
            Option("duel_threshold", Text("Thresholds for two", "Seuils à deux"), duel),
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
            (Text("Implanted", "Implantés"), names),
            (Text("Their values", "Leurs valeurs"), plain),
            (Text("Habitat bonuses", "Bonus de mode de vie"), bonuses),
            (Text("Total", "Total"), scores(view)),
            (Text("Aliens (tie-break)", "Aliens (départage)"), [len(won) for won in view.won]),
        ]
