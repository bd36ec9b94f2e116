"""Why one move is worse than another, from what the rules say lies on the table after each."""

from __future__ import annotations

from gamecore.draw.table import Sequel
from gamecore.sillage.components import Kind
from gamecore.sillage.rules.hands import held
from gamecore.sillage.rules.implant import verdicts
from gamecore.sillage.rules.influence import worth
from gamecore.sillage.rules.state import BookPhase, State
from gamecore.words.text import Text, phrase


def contrast(played: Sequel, better: Sequel, player: int) -> Text | None:
    mine, other = _table_after(played), _table_after(better)
    if played.move.verb == better.move.verb == "keep":
        kept, offered = played.move.args[0], better.move.args[0]
        if worth(mine, kept) >= worth(mine, offered):
            return None
        reason = phrase("sillage.reason-alien", n=worth(mine, kept), more=worth(mine, offered))
        return reason(kept=mine.pack.label[kept], offered=mine.pack.label[offered])
    if played.move.verb in ("ask", "extra"):
        fewer = _actions_taken(played) < _actions_taken(better)
        return phrase("sillage.reason-more-actions" if fewer else "sillage.reason-more-poukrams")
    if mine.phase not in (BookPhase.PLAY, BookPhase.IMPLANT):
        return None
    return _implanting(mine, other, player) or _the_card(played, better, mine, other, player)


def _actions_taken(sequel: Sequel) -> int:
    word = sequel.move.args[0]
    return int(word) if sequel.move.verb == "ask" else int(word == str(Kind.ACTION))


def _table_after(sequel: Sequel) -> State:
    """If the move ends the round, the table as it is counted."""
    counts = (event.state for event in sequel.events if event.kind == "count")
    state: State = next(counts, sequel.state)
    return state


def _implanting(mine: State, other: State, player: int) -> Text | None:
    after, instead = verdicts(mine), verdicts(other)
    ending = "end" if mine.phase == other.phase == BookPhase.IMPLANT else "now"
    seats = [player, *(seat for seat in range(len(after)) if seat != player)]
    for seat in seats:
        alien, wished = mine.aliens[seat], seat == player
        if alien and after[seat].implants != wished and instead[seat].implants == wished:
            return phrase(
                f"sillage.reason-{'you' if wished else 'rival'}-{ending}",
                who=seat + 1,
                alien=mine.pack.label[alien],
                value=worth(mine, alien),
                **(instead if wished else after)[seat].values(),
            )
    return None


def _the_card(
    played: Sequel, better: Sequel, mine: State, other: State, player: int
) -> Text | None:
    name = played.move.args[0]
    card, is_action = mine.pack.label[name], name in mine.pack.action
    rivals = [seat for seat in range(mine.setup.players) if seat != player]
    threats = sum(held(mine, seat)[Kind.POUKRAM] for seat in rivals)
    if better.move.args[0] != name:
        if played.move.verb == "discard":
            return phrase("sillage.reason-discarded", card=card)
        if not is_action and any(event.kind == "fizzle" for event in played.events):
            return phrase("sillage.reason-wasted", card=card)
        if is_action and threats:
            return phrase("sillage.reason-exposed", card=card, n=threats)
    after, instead = verdicts(mine), verdicts(other)
    for seat in (player, *rivals):
        gain = (instead[seat].spheres - instead[seat].against) - (
            after[seat].spheres - after[seat].against
        )
        if mine.aliens[seat] and (gain > 0 if seat == player else gain < 0):
            key = "sillage.reason-you-weaker" if seat == player else "sillage.reason-rival-stronger"
            best = {
                "after": after[seat].values()["best"],
                "instead": instead[seat].values()["best"],
            }
            if best["after"] != best["instead"]:
                return phrase(key, who=seat + 1, **best)
    if played.move.verb == "discard" and is_action:
        return phrase("sillage.reason-not-laid", card=card)
    return None
