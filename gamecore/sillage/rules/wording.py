"""The words on the cards, built from their columns so that text and effect cannot differ."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from gamecore.sillage.pack import ON_A_PLAYER, ON_AN_ACTION, Playable, Side
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text, phrase

BOOK = Rulebook("sillage", Path(__file__).parents[1] / "data" / "messages.toml")

_LASTING = {
    "": phrase("sillage.no-effect"),
    "armour": phrase("sillage.opponents-cannot-touch-this"),
    "shield": phrase("sillage.poukrams-cannot-touch"),
    "anchor": phrase("sillage.opponents-cannot-turn"),
    "seal": phrase("sillage.opponents-cannot-touch-or-see"),
    "multiply": phrase("sillage.yourtint-spheres-count-n"),
    "native": phrase("sillage.counts-n-if-planet"),
    "team": phrase("sillage.n-for-each"),
    "draw": phrase("sillage.draw-actions"),
}
# An order, and its French infinitive for "you may".
_VERBS = {
    "turn": ("turn", "tournez", "tourner"),
    "remove": ("remove", "retirez", "retirer"),
    "take": ("take", "prenez", "prendre"),
    "sweep": ("remove", "retirez", "retirer"),
    "look": ("look at", "regardez", "regarder"),
    "steal": ("steal", "volez", "voler"),
    "swap": ("swap", "échangez", "échanger"),
    "discard": ("make", "faites", "faire"),
}
_OBJECTS = {
    "opponent": phrase("sillage.opponentstint-actionlimit"),
    "own": phrase("sillage.another-of-yourtint"),
    "any": phrase("sillage.any-othertint-actionlimit"),
    "sweep": phrase("sillage.all-of-one-opponentstint"),
    "look": phrase("sillage.opponents-hand"),
    "steal": phrase("sillage.cards-at-random-from-hand"),
    "swap": phrase("sillage.hands-with-opponent"),
    "discard": phrase("sillage.opponent-discard-cards"),
}
_FEMININE = {"red": "rouge", "blue": "bleue", "green": "verte"}


@cache
def side_name(side: Side) -> Text:
    return phrase("sillage.colour-n", colour=BOOK.word(side.colour), n=side.spheres)


def effect_text(card: Playable) -> Text:
    colour, effect = card.colour, card.effect or ""
    limit = phrase("sillage.showing-n-or-less", n=card.up_to)
    values = {
        "n": card.amount,
        "habitat": BOOK.word(card.habitat) if card.habitat else "",
        "tint": Text(f" {colour}", f" {_FEMININE[colour]}") if colour else "",
        "tints": f" {_FEMININE[colour]}s" if colour else "",
        "limit": limit if card.up_to else "",
    }
    if effect not in ON_AN_ACTION and effect not in ON_A_PLAYER:
        return _LASTING[effect](**values)
    verb, order, infinitive = _VERBS[effect]
    start = Text(verb.capitalize(), order.capitalize())
    if card.may:
        start = Text(f"You may {verb}", f"Vous pouvez {infinitive}")
    rest = _OBJECTS[effect if effect in ON_A_PLAYER else card.whose](**values)
    return phrase("sillage.start-rest", start=start, rest=rest)
