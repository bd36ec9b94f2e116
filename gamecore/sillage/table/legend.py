"""What each symbol on the table means."""

from __future__ import annotations

from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon
from gamecore.sillage.components import COLOURS, Cards, Colour, Kind
from gamecore.sillage.table import art
from gamecore.words.text import Text, phrase


def legend(pack: Cards) -> list[tuple[Icon, Text]]:
    def sphere(colour: Colour) -> Icon:
        return lambda scene, x, y: art.sphere(scene, x, y, 11, colour, 2)

    def back(kind: Kind) -> Icon:
        return lambda scene, x, y: art.back(scene, x, y, 18, 24, kind, kind.name[0])

    def text(sign: Text | str) -> Icon:
        def icon(scene: Scene, x: float, y: float) -> None:
            scene.text(x, y, sign, 12, bold=True)

        return icon

    def action(scene: Scene, x: float, y: float) -> None:
        scene.polygon([(x + 19, y), (x + 11, y - 6), (x + 11, y + 6)], "#ffffff")
        art.sphere(scene, x + 1, y, 10, Colour.RED, 3)
        art.sphere(scene, x - 15, y, 7, Colour.BLUE, 1, dim=True)

    def known(scene: Scene, x: float, y: float) -> None:
        art.known(scene, x - 10, y, 18, pack.actions[0])
        art.known(scene, x + 10, y, 18, pack.poukrams[0])

    def alien(scene: Scene, x: float, y: float) -> None:
        art.alien(scene, x, y, 40, pack.aliens[0], sideways=True)

    icons: dict[str, Icon] = {
        **{str(colour): sphere(colour) for colour in COLOURS},
        "action": action,
        "alien": alien,
        "gauge": text("2/3"),
        "contest": text(phrase("sillage.gauge-contest", n=2, against=3)),
        "implants": text("✓"),
        "points": text("★ 4"),
        "guard": art.shield,
        "bonus": lambda scene, x, y: art.badge(scene, x, y, "×2"),
        "navis": art.navis,
        "known": known,
        "hidden-action": back(Kind.ACTION),
        "hidden-poukram": back(Kind.POUKRAM),
    }
    return [(icon, phrase(f"sillage.legend-{name}")) for name, icon in icons.items()]
