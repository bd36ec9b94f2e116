"""A pack as someone types it in: the components, with their effects checked against the rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from gamecore.formats.schema import Fault
from gamecore.sillage.components import FRENCH, Action, Alien, Cards, Planet, Playable, Poukram
from gamecore.sillage.rules.aiming import EFFECTS, Lasting, effect_of
from gamecore.words.text import phrase, quote, slug, suggest

_FRENCH_EFFECTS = {effect.french: name for name, effect in EFFECTS.items()}
_COLUMNS = ("whose", "colour", "up_to", "may", "habitat", "amount")
_Several = Field(min_length=1, max_length=300)


def _known_effect(text: str) -> str:
    name = _FRENCH_EFFECTS.get(slug(text), slug(text))
    if name in EFFECTS:
        return name
    help = suggest(text, EFFECTS)
    raise ValueError(phrase("sillage.pack-bad-effect", text=quote(text), help=help))


class _Checked(Playable):
    effect: Annotated[str, AfterValidator(_known_effect)] | None = None

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        effect, name = effect_of(self), self.effect or "—"
        filled = [c for c in _COLUMNS if getattr(self, c) != Playable.model_fields[c].default]
        if unused := [column for column in filled if column not in effect.columns]:
            message = phrase("sillage.pack-unused-column", effect=name, column=unused[0])
            raise Fault(message, unused[0])
        if missing := [column for column in effect.required if column not in filled]:
            message = phrase("sillage.pack-needs-column", effect=name, column=effect.required[0])
            raise Fault(message, missing[0])
        return self


class _Action(_Checked, Action):
    pass


class _Poukram(_Checked, Poukram):
    @model_validator(mode="after")
    def _check_acts_at_once(self) -> Self:
        at_once = [name for name, effect in EFFECTS.items() if not isinstance(effect, Lasting)]
        if self.effect not in at_once:
            raise Fault(
                phrase("sillage.pack-lasting-poukram", effects=", ".join(at_once)), "effect"
            )
        return self


class SillagePack(Cards):
    french: ClassVar[Mapping[str, str]] = FRENCH | _FRENCH_EFFECTS

    actions: Annotated[tuple[_Action, ...], _Several]
    poukrams: Annotated[tuple[_Poukram, ...], _Several]
    planets: Annotated[tuple[Planet, ...], _Several]
    aliens: Annotated[tuple[Alien, ...], _Several]
