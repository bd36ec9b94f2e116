"""What to do next, in one line that offers only the moves that the player has."""

from __future__ import annotations

from gamecore.draw.table import Focus
from gamecore.stellarium.rules.state import ACTION, ADJUST, COLLIDE, PREPARE, RESPOND, State
from gamecore.stellarium.table import tips
from gamecore.stellarium.table.painter import MENU, TILE
from gamecore.words.text import Text, either, join, phrase

_POWERS = {"use", "waive", "swap", "retype", "reroll", "set"}


def prompt(view: State, focus: Focus) -> Text:
    verbs = {move.verb for move in focus.moves}
    if verbs & _POWERS:
        verbs.add("power")

    def offering(key: str, *wanted: str) -> Text:
        ways = [phrase(f"stellarium.offer-{verb}") for verb in wanted if verb in verbs]
        return phrase(key, ways=either(ways))

    if focus.picked[:1] == (TILE,):
        question = phrase("stellarium.prompt-recycle")
        return (
            join([question, phrase("stellarium.prompt-or-collide")])
            if "create" in verbs
            else question
        )
    if focus.picked[:1] == (MENU,):
        return phrase("stellarium.prompt-menu")
    if not verbs:
        return tips.word(f"due-{view.step}")
    if "pass" in verbs:
        return offering("stellarium.prompt-stuck", "recycle", "power", "pass")
    if view.step == ACTION:
        return offering("stellarium.prompt-action", "create", "life", "evolve")
    if view.step == COLLIDE:
        return offering("stellarium.prompt-collide", "add", "power")
    if view.step == ADJUST and view.test and view.test.missed:
        return offering("stellarium.prompt-short", "spend", "power", "settle")
    if view.step in (PREPARE, ADJUST, RESPOND):
        return phrase(f"stellarium.prompt-{view.step}")
    return tips.word(f"due-{view.step}")
