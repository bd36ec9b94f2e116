"""Whether the cards of a typed position can lie that way in its phase."""

from __future__ import annotations

from typing import Any, NoReturn

from gamecore.sillage.rules import hands, implant
from gamecore.sillage.rules.state import State
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, quote


def fail(english: str, french: str, **values: Any) -> NoReturn:
    raise BadSetup(Text(english, french, **values))


_FIELDS = {
    "planet": ("aliens", "hands", "play", "over"),
    "offer": ("aliens",),
    "aliens": ("aliens", "hands", "play"),
    "wanted": ("hands",),
    "hands": ("hands", "play"),
    "tables": ("play", "over"),
    "seen": ("play",),
    "pending": ("play",),
}
"""The phases in which each field may hold something."""


def check_phase(state: State) -> None:
    for field, phases in _FIELDS.items():
        if state.phase not in phases and any(getattr(state, field) or ()):
            fail(
                "{field} must be empty in the phase {phase}.",
                "{field} doit être vide pendant la phase {phase}.",
                field=field,
                phase=quote(state.phase),
            )
    last = implant.last_round(state)
    if state.round > last:
        fail("This game ends with round {n}.", "Cette partie finit au tour {n}.", n=last)
    if state.phase != "over" and implant.all_won(state):
        fail(
            "Every alien is won, so the phase must be 'over'.",
            "Tous les aliens sont gagnés : la phase doit être 'over'.",
        )
    if len(state.offer) > state.aliens.count(None):
        fail(
            "offer holds more aliens than there are players without one.",
            "offer contient plus d'aliens qu'il n'y a de joueurs sans alien.",
        )
    if any(all(card not in hand for hand in state.hands) for _, card in state.seen):
        fail("seen names a card that is in no hand.", "seen cite une carte absente des mains.")
    if state.phase == "hands":
        _check_wanted(state)
    if state.pending:
        effect = state.pack.playable[state.pending.card].effect
        own = state.pending.player == state.turn
        if effect not in (("draw",) if own else ("steal", "discard")):
            fail(
                "pending needs a card that draws for the player whose turn it is, "
                "or that makes another player discard or steals from them.",
                "pending exige une carte qui fait piocher le joueur dont c'est le tour, "
                "ou qui vole ou fait défausser un autre joueur.",
            )


def _check_wanted(state: State) -> None:
    duel = state.setup.players == 2
    for player, split in enumerate(state.wanted):
        actions, poukrams = split or ((0, 0) if duel else hands.USUAL)
        held = hands.held(state, player)
        size = actions + poukrams in (hands.HAND, hands.HAND + (player == state.navis))
        even = duel or min(actions, poukrams) == min(hands.USUAL)
        if (split and not (size and even)) or held[0] > actions or held[1] > poukrams:
            fail(
                "Player {n}: wanted must be a hand that the rules allow, and cover what is held.",
                "Joueur {n} : wanted doit être une main permise, et couvrir les cartes tenues.",
                n=player + 1,
            )
