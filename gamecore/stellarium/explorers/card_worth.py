"""What the practice pack's cards are worth, as `benchmarks/stellarium_worth.py` measured it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.table import tips
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import join, phrase

if TYPE_CHECKING:
    import pandas as pd

MEASURED = Path(__file__).parents[1] / "data" / "worth.csv"


def measured(kind: str) -> pd.DataFrame:
    import pandas as pd

    kind = one_of(kind, ("tile", "fragment", "entity"), phrase("stellarium.worth-kind"), GameError)
    table = pd.read_csv(MEASURED).query("kind == @kind").sort_values("worth", ascending=False)
    entities = box_of(STELLARIUM.bundled_pack()).entities

    def label(card: str) -> str:
        if kind == "tile":
            return str(tips.word(f"tile-{card}"))
        if kind == "fragment":
            return str(phrase(f"stellarium.worth-{card}"))
        sides = (join([s.name, tips.power_label(s)], " · ") for s in entities[card].sides)
        return str(join(sides, " → "))

    return table.assign(name=table.card.map(label)).set_index("card")[
        ["name", "worth", "low", "high"]
    ]
