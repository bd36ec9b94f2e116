"""The tutor's reasons: what a move leads to, in the game's terms."""

from __future__ import annotations

from gamecore.draw.table import Sequel
from gamecore.stellarium.odds.chances import chance
from gamecore.stellarium.rules.elements import NAMES
from gamecore.stellarium.rules.state import ADJUST, PREPARE, State
from gamecore.stellarium.table import tips
from gamecore.words.text import Text, phrase

_TELLING = ("fail", "aim", "affinity", "evolve", "evolve-free", "hand-over", "cycle", "force")
"""The events that say most about a move, the most telling first."""


def contrast(played: Sequel, better: Sequel, player: int) -> Text | None:
    yours, best = _upshot(played, player), _upshot(better, player)
    if yours and best and yours != best:
        return phrase("stellarium.reason-both", played=yours, better=best)
    return None


def _upshot(sequel: Sequel, player: int) -> Text | None:
    state: State = sequel.state
    told = {event.kind: event.values for event in sequel.events}
    kind = next((kind for kind in _TELLING if kind in told), None)
    if state.player != player and sequel.move.verb == "allow":
        return phrase("stellarium.reason-allow")
    if kind == "aim":
        card = state.box.planets[told[kind]["at"]]
        points = {"empty": card.empty, "inhabited": card.inhabited}
        return phrase("stellarium.reason-aim", planet=card.name, **points)
    if kind == "affinity":
        return phrase("stellarium.reason-affinity", **told["inhabit"], count=told[kind]["count"])
    if kind == "hand-over":
        return phrase("stellarium.reason-hand-over", power=tips.word(told[kind]["power"]))
    if kind:
        return phrase(f"stellarium.reason-{kind.removesuffix('-free')}", **told[kind])
    if state.test and state.phase in (PREPARE, ADJUST):
        odds = tips.percent(chance(state, state.test.entity))
        test = phrase("stellarium.reason-test", entity=state.name(state.test.entity), odds=odds)
        if crossed := told.get("cross"):
            return phrase("stellarium.reason-cross", test=test, element=NAMES[crossed["element"]])
        return test
    if "succeed" in told or "respond" in told:
        return phrase("stellarium.reason-succeed")
    if sequel.move.verb in ("keep", "steal", "add"):
        return _within_reach(state, player)
    return None


def _within_reach(state: State, player: int) -> Text:
    box, tiles = state.box, state.seats[player].tiles
    aimed = state.collision and state.collision.planet
    offered = [box.planets[name] for name in state.planets if name and name != aimed]
    names = [card.name for card in offered if box.sums.can_make(card.cost, tiles)]
    return phrase("stellarium.reason-reach" if names else "stellarium.reason-no-reach", names=names)
