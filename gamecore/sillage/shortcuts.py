"""Sillage's one speed trick. It holds no rule, and lists a turn's moves over twice as fast."""

from __future__ import annotations

from gamecore.engine.moves import Move, spell
from gamecore.engine.verbs import Phase, Verb
from gamecore.sillage.rules.play import DISCARD, PLAY
from gamecore.sillage.rules.state import State, Step


class _QuickToList(Verb[State]):
    """No option of these verbs is ever refused, and asking would list a card's aims again."""

    def legal_moves(self, state: State) -> list[Move]:
        return [spell(self.name, *args) for args in self.options(state)]


QUICK_TURN = Phase(
    Step.PLAY,
    *(
        _QuickToList(
            v.form, v.effect, example=v.example, options=v.options, refusal=v.refusal, tidy=v.tidy
        )
        for v in (PLAY, DISCARD)
    ),
)
