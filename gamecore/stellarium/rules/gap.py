"""The gap: the one rule behind every test in Stellarium."""

from __future__ import annotations

from collections.abc import Mapping

from gamecore.words.text import phrase

FIRE, WATER, METAL, GAS = "fire", "water", "metal", "gas"
ELEMENTS = (FIRE, WATER, METAL, GAS)
TESTED = (FIRE, METAL, GAS)
"""The elements that a test can ask for. Water is the yardstick."""
NAMES = {
    FIRE: phrase("stellarium.fire"),
    WATER: phrase("stellarium.water"),
    METAL: phrase("stellarium.metal"),
    GAS: phrase("stellarium.gas"),
}
WATER_DICE = (4, 6, 8)
ELEMENT_DICE = (4, 6)


def gap(water: int, face: int) -> int:
    """How far an element's die lies from the water die, above it or below."""
    return abs(water - face)


def missed(need: Mapping[str, int], dice: Mapping[str, int]) -> list[str]:
    """The elements whose gap is narrower than the test asks. With none, the test is passed."""
    return [
        element
        for element, asked in need.items()
        if asked > 0 and gap(dice[WATER], dice[element]) < asked
    ]
