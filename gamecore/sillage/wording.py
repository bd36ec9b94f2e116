"""The words on the cards, built from their columns so that text and effect cannot differ."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from gamecore.engine.rulebook import Rulebook
from gamecore.engine.text import Text
from gamecore.sillage.pack import ON_A_PLAYER, ON_AN_ACTION, Playable, Side

BOOK = Rulebook("sillage", Path(__file__).with_name("messages.toml"))

_LASTING = {
    "": Text("No effect.", "Sans effet."),
    "armour": Text("Opponents cannot touch this card.", "Aucun adversaire ne peut la toucher."),
    "shield": Text(
        "Poukrams cannot touch your other{tint} Actions.",
        "Protège des Poukrams vos autres Actions{tints}.",
    ),
    "anchor": Text(
        "Opponents cannot turn your Actions.", "Aucun adversaire ne peut tourner vos Actions."
    ),
    "seal": Text(
        "Opponents cannot touch or see your hand.", "Nul ne peut toucher ni voir votre main."
    ),
    "multiply": Text("Your{tint} spheres count ×{n}.", "Vos sphères{tints} comptent ×{n}."),
    "native": Text(
        "Counts ×{n} if the planet is {habitat}.", "Compte ×{n} sur une planète {habitat}."
    ),
    "team": Text(
        "+{n} for each of your other Actions of its colour.",
        "+{n} pour chacune de vos autres Actions de sa couleur.",
    ),
    "draw": Text("Draw {n:Action|Actions}.", "Piochez {n:Action|Actions}."),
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
    "opponent": Text("an opponent's{tint} Action{limit}", "une Action{tint} adverse{limit}"),
    "own": Text("another of your{tint} Actions{limit}", "une autre de vos Actions{tints}{limit}"),
    "any": Text("any other{tint} Action{limit}", "une autre Action{tint}{limit}, de quiconque"),
    "sweep": Text(
        "all of one opponent's{tint} Actions{limit}",
        "toutes les Actions{tints}{limit} d'un adversaire",
    ),
    "look": Text("an opponent's hand", "la main d'un adversaire"),
    "steal": Text(
        "{n:card|cards} at random from a hand", "{n:carte|cartes} au hasard dans une main"
    ),
    "swap": Text("hands with an opponent", "votre main avec celle d'un adversaire"),
    "discard": Text(
        "an opponent discard {n:card|cards}", "défausser {n:carte|cartes} à un adversaire"
    ),
}
_FEMININE = {"red": "rouge", "blue": "bleue", "green": "verte"}


@cache
def side_name(side: Side) -> Text:
    return Text("{colour} {n}", "{colour} {n}", colour=BOOK.word(side.colour), n=side.spheres)


def effect_text(card: Playable) -> Text:
    colour, effect = card.colour, card.effect or ""
    limit = Text(" showing {n} or less", " d'au plus {n:sphère|sphères}", n=card.up_to)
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
    return Text("{start} {rest}.", "{start} {rest}.", start=start, rest=rest)
