"""A house rule: a small game of its own, made from another by replacing one verb."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import game_names, register, rules_of
from gamecore.engine.rules import AnyState, Refusal
from gamecore.engine.verbs import Args, Chance, Phase, Verb
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import either, phrase, quote, slug


class Change(NamedTuple):
    """The parts of a verb that are replaced. Those that are `None` stay as they are."""

    verb: str
    phase: str | None
    says: str
    effect: Callable[..., AnyState] | None
    options: Callable[[AnyState], Iterable[Args]] | None
    refusal: Callable[..., Refusal | None] | None


def derive(base: PhasedRules, title: str, change: Change) -> PhasedRules:
    """Make and register the game. It has `base`'s board, components and luck."""
    name = slug(title) if isinstance(title, str) else ""
    if not name or name in (*game_names(), base.name):
        raise BadSetup(phrase("engine.house-rule-name", name=quote(title)))
    parts = [part for part in (change.effect, change.options, change.refusal) if part is not None]
    if not parts or not all(map(callable, parts)):
        raise BadSetup(phrase("engine.house-rule-changes-nothing"))
    old = _verb_to_replace(base, change)
    new = Verb(
        old.form,
        change.effect or old.effect,
        example=old.example,
        options=change.options or old.options,
        refusal=change.refusal or old.refusal,
        tidy=old.tidy,
    )
    said = [change.says.replace("{", "{{").replace("}", "}}")] * 2
    rule = {
        "ours": True,
        "title": [title] * 2,
        "text": [change.says] * 2,
        "refusal": [change.says] * 2,
    }
    differences = {
        "name": name,
        "title": f"{base.title} ({title})",
        "based_on": base,
        "phases": [p.replacing(new) if old in p.verbs.values() else p for p in base.phases],
        "book": base.book.adding("house-rule", {**rule, "event": {"house-rule": said}}),
        # Compiled code, and a coach that has learnt the real game, would ignore the change.
        "bots": {bot: source for bot, source in base.bots.items() if bot not in base.compiled_bots},
        "levels": {} if base.compiled_bots else base.levels,
        "__reduce__": lambda self: (derive, (base, title, change)),
    }
    register(name, type(type(base).__name__, (type(base),), differences))
    return rules_of(name)


def _verb_to_replace(base: PhasedRules, change: Change) -> Verb[AnyState]:
    name = one_of(change.verb, base.verbs, phrase("engine.verb"))
    phases: dict[str, Phase[AnyState]] = {str(p.name): p for p in base.phases if name in p.verbs}
    if change.phase is not None:
        verb = phases[one_of(change.phase, phases, phrase("engine.phase"))].verbs[name]
    elif len({phase.verbs[name] for phase in phases.values()}) == 1:
        verb = base.verbs[name]
    else:
        raise BadSetup(phrase("engine.which-phase", verb=name, phases=either(map(repr, phases))))
    if isinstance(verb, Chance):
        raise BadSetup(phrase("engine.house-rule-on-chance", verb=name))
    return verb
