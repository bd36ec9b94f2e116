"""Whether the cards of a typed position can lie that way in its phase."""

from __future__ import annotations

from gamecore.sillage.rules import hands, implant
from gamecore.sillage.rules.effects import Discard, Draw, Steal
from gamecore.sillage.rules.state import BookPhase, State
from gamecore.words.errors import BadSetup
from gamecore.words.text import phrase, quote

_FIELDS = {
    "planet": (BookPhase.ALIENS, BookPhase.HANDS, BookPhase.PLAY, BookPhase.OVER),
    "offer": (BookPhase.ALIENS,),
    "aliens": (BookPhase.ALIENS, BookPhase.HANDS, BookPhase.PLAY),
    "wanted": (BookPhase.HANDS,),
    "hands": (BookPhase.HANDS, BookPhase.PLAY),
    "tables": (BookPhase.PLAY, BookPhase.OVER),
    "seen": (BookPhase.PLAY,),
    "pending": (BookPhase.PLAY,),
}
"""The phases in which each field may hold something."""


def check_phase(state: State) -> None:
    for field, phases in _FIELDS.items():
        if state.phase not in phases and any(getattr(state, field) or ()):
            phase = quote(str(state.phase))
            raise BadSetup(phrase("sillage.position-not-in-phase", field=field, phase=phase))
    if state.round > state.setup.last_round:
        raise BadSetup(phrase("sillage.position-after-the-end", n=state.setup.last_round))
    if state.phase != BookPhase.OVER and implant.all_won(state):
        raise BadSetup(phrase("sillage.position-all-won"))
    if len(state.offer) > state.aliens.count(None):
        raise BadSetup(phrase("sillage.position-large-offer"))
    if any(all(card not in hand for hand in state.hands) for _, card in state.seen):
        raise BadSetup(phrase("sillage.position-bad-seen"))
    if state.phase == BookPhase.HANDS:
        _check_wanted(state)
    if state.pending:
        own = state.pending.player == state.turn
        fitting = [Draw.name] if own else [Steal.name, Discard.name]
        if state.pack.playable[state.pending.card].effect not in fitting:
            raise BadSetup(phrase("sillage.position-bad-pending"))


def _check_wanted(state: State) -> None:
    duel = state.setup.players == 2
    for player, split in enumerate(state.wanted):
        actions, poukrams = split or ((0, 0) if duel else hands.USUAL)
        held = hands.held(state, player)
        size = actions + poukrams in (hands.HAND, hands.HAND + (player == state.navis))
        even = duel or min(actions, poukrams) == min(hands.USUAL)
        if (split and not (size and even)) or held[0] > actions or held[1] > poukrams:
            raise BadSetup(phrase("sillage.position-bad-wanted", who=player + 1))
