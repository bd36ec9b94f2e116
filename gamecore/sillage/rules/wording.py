"""The words on the cards, built from their columns so that text and effect cannot differ."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from gamecore.sillage.components import Kind, Playable, Side
from gamecore.sillage.rules.state import State
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text, phrase

BOOK = Rulebook("sillage", Path(__file__).parents[1] / "data" / "messages.toml")


def the_player(player: int) -> Text:
    """A player's name as it reads in the middle of a sentence."""
    return phrase("sillage.the-player", who=player + 1)


def kind_name(kind: Kind) -> Text:
    """A kind of card with its article, since the word `planet` alone names the phase."""
    return BOOK.word("a-planet" if kind == Kind.PLANET else str(kind))


@cache
def side_name(side: Side) -> Text:
    return phrase(f"sillage.spheres-{side.colour}", n=side.spheres)


def demand(state: State) -> Text:
    """What it takes to implant on the planet of this round."""
    planet = state.world
    if not state.setup.has_thresholds:
        return phrase("sillage.demand-contest")
    return phrase("sillage.demand-thresholds", red=planet.red, blue=planet.blue, green=planet.green)


def effect_text(card: Playable) -> Text:
    if card.effect is None:
        return phrase("sillage.card-no-effect")
    which = {
        "tint": phrase(f"sillage.card-tint-{card.colour}") if card.colour else "",
        "tints": phrase(f"sillage.card-tints-{card.colour}") if card.colour else "",
        "limit": phrase("sillage.card-limit", n=card.up_to) if card.up_to else "",
    }
    return BOOK.wording(card.effect, "card-may" if card.may else "card")(
        target=phrase(f"sillage.card-target-{card.whose}", **which),
        habitat=BOOK.word(card.habitat) if card.habitat else "",
        n=card.amount,
        **which,
    )
