"""What the practice pack's cards are worth, as `benchmarks/sillage_worth.py` measured it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.sillage.components import Action
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules.wording import effect_text
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import join, phrase

if TYPE_CHECKING:
    import pandas as pd

MEASURED = Path(__file__).parents[1] / "data" / "worth.csv"


def measured(kind: str) -> pd.DataFrame:
    import pandas as pd

    kind = one_of(kind, ("action", "poukram"), phrase("sillage.worth-kind"), GameError)
    table = pd.read_csv(MEASURED).query("kind == @kind").sort_values("worth", ascending=False)
    pack = SILLAGE.bundled_pack()
    alike = [[pack.playable[card] for card in cards.split()] for cards in table["cards"]]
    firsts = [cards[0] for cards in alike]
    table = table.assign(
        card=[card.id for card in firsts],
        name=[str(join(dict.fromkeys(card.label for card in cards), ", ")) for cards in alike],
        sides=[
            "/".join(str(side.spheres) for side in card.sides) if isinstance(card, Action) else ""
            for card in firsts
        ],
        text=[str(effect_text(card)) for card in firsts],
    )
    columns = ["name", *["sides"] * (kind == "action"), "text", "worth", "low", "high"]
    return table.set_index("card")[columns]
