"""What each symbol on the table means."""

from __future__ import annotations

from functools import partial

from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon
from gamecore.sillage.components import COLOURS, Cards, Colour, Kind
from gamecore.sillage.table import art
from gamecore.words.text import Text, phrase


def legend(pack: Cards) -> list[tuple[Icon, Text]]:
    def action(scene: Scene, x: float, y: float) -> None:
        scene.polygon([(x + 19, y), (x + 11, y - 6), (x + 11, y + 6)], "#ffffff")
        art.sphere(scene, x + 1, y, 10, Colour.RED, 3)
        art.sphere(scene, x - 15, y, 7, Colour.BLUE, 1, dim=True)

    def known(scene: Scene, x: float, y: float) -> None:
        art.known(scene, x - 10, y, 18, pack.actions[0])
        art.known(scene, x + 10, y, 18, pack.poukrams[0])

    def text(scene: Scene, x: float, y: float, text: Text | str) -> None:
        scene.text(x, y, text, bold=True)

    back = partial(art.back, w=18, h=24)
    icons: dict[str, Icon] = {
        **{str(c): partial(art.sphere, r=11, colour=c, text=2) for c in COLOURS},
        "action": action,
        "alien": partial(art.alien, h=40, card=pack.aliens[0], sideways=True),
        "gauge": partial(text, text="2/3"),
        "contest": partial(text, text=phrase("sillage.gauge-contest", n=2, against=3)),
        "implants": partial(text, text="✓"),
        "points": partial(text, text="★ 4"),
        "guard": art.shield,
        "bonus": partial(art.badge, text="×2"),
        "navis": art.navis,
        "known": known,
        "hidden-action": partial(back, kind=Kind.ACTION, text="A"),
        "hidden-poukram": partial(back, kind=Kind.POUKRAM, text="P"),
    }
    return [(icon, phrase(f"sillage.legend-{name}")) for name, icon in icons.items()]
