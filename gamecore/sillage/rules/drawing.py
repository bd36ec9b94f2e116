"""Drawing a card. A deck has no order, so each draw is a move of chance that names its card."""

from __future__ import annotations

from collections.abc import Callable

from gamecore.engine.cards import Pile, add, remove, replaced
from gamecore.engine.luck import Luck
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Args, Chance, Phase
from gamecore.sillage.components import Kind
from gamecore.sillage.rules.state import State, Step
from gamecore.sillage.rules.views import ways_to_draw

STREAMS = {
    Step.PLANET: 0,
    Step.OFFER: 1,
    Step.DEAL: 2,
    Step.ACTION: 3,
    Step.POUKRAM: 4,
    Step.STEAL: 5,
    Step.DRAW: 6,
}
"""With the seed, these numbers fix the draws to come in every saved game. Never change one."""


def draw_step(
    step: Step,
    effect: Callable[[State, Log, str], State],
    *,
    pile: Callable[[State], Pile],
    number: Callable[[State], int],
) -> Phase[State]:
    """A step at which one card of `pile` comes up. `number` tells its draws in a round apart."""

    def pick(state: State, luck: Luck) -> Args:
        # Trying cards of the whole box until one is there is as fair as picking from the pile,
        # and two plans whose piles differ by a card or two still meet the same draw.
        cards, box = pile(state), state.pack.piles
        kind = state.pack.kind[cards[0]]
        pool = box[Kind.ACTION] + box[Kind.POUKRAM] if step == Step.STEAL else box[kind]
        while (card := luck.choice(pool)) not in cards:
            assert cards[0] in pool, "a view's hidden cards cannot be drawn: sample it first"
        return (card,)

    def refusal(state: State, card: str) -> Refusal | None:
        if card in ways_to_draw(state, pile(state)):
            return None
        return refuse("not-there", card=state.pack.label[card], due=f"due-{step}")

    draw = Chance(
        "draw CARD",
        effect,
        example="draw bunker",
        outcomes=lambda state: [((c,), n) for c, n in ways_to_draw(state, pile(state)).items()],
        place=lambda state: (state.round, STREAMS[step], number(state)),
        pick=pick,
        refusal=refusal,
    )
    return Phase(step, draw)


def deck(kind: Kind) -> Callable[[State], Pile]:
    """What may come from a deck: if it is empty, its discards."""
    return lambda state: state.decks[kind] or state.discards[kind]


def from_deck(state: State, log: Log, card: str) -> State:
    kind = state.pack.kind[card]
    if not state.decks[kind]:
        decks = replaced(state.decks, kind, state.discards[kind])
        state = state._replace(decks=decks, discards=replaced(state.discards, kind, ()))
        log("reshuffle", state, deck=state.pack.tables[kind], kind=str(kind))
    return state._replace(decks=replaced(state.decks, kind, remove(state.decks[kind], card)))


def draw_to_hand(state: State, log: Log, card: str, event: str = "draw") -> State:
    player, state = state.turn, from_deck(state, log, card)
    state = state._replace(hands=replaced(state.hands, player, add(state.hands[player], card)))
    secret = ((player,), {"card": state.pack.label[card], "id": card})
    log(event, state, who=player + 1, kind=str(state.pack.kind[card]), secret=secret)
    return state
