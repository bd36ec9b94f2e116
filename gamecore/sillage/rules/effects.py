"""What cards do. The rule text only names the sorts of effect, so each of these is our invention.

To add one, write its class here, and its rule, card text and events in `data/messages.toml`.
"""

from __future__ import annotations

from gamecore.engine.cards import add, remove, replaced
from gamecore.engine.rules import Log
from gamecore.engine.verbs import Phase, Verb
from gamecore.sillage.components import Action, Habitat, Kind, Playable, Poukram, Side, Spheres
from gamecore.sillage.rules.aiming import Aim, Bonus, Effect, Guard, Obstacle, OnAnAction, OnAPlayer
from gamecore.sillage.rules.drawing import deck, draw_step, draw_to_hand
from gamecore.sillage.rules.play import in_hand, not_in_hand
from gamecore.sillage.rules.state import (
    Laid,
    Pending,
    Row,
    State,
    Step,
    from_hand,
    from_table,
    to_discards,
    to_table,
    turned,
)
from gamecore.sillage.rules.wording import side_name

# Protecting


class Armour(Guard, name="armour", french="blindage"):
    def covers(self, guard: Action, attack: Playable, laid: Laid) -> bool:
        return laid.card == guard.id


class Shield(Guard, name="shield", french="bouclier"):
    columns = ("colour",)

    def covers(self, guard: Action, attack: Playable, laid: Laid) -> bool:
        sheltered = laid.card != guard.id and guard.colour in (None, laid.side.colour)
        return sheltered and isinstance(attack, Poukram)


class Anchor(Guard, name="anchor", french="ancrage"):
    def covers(self, guard: Action, attack: Playable, laid: Laid) -> bool:
        return attack.effect == Turn.name


class Seal(Guard, name="seal", french="scelle"):
    covers_hand = True


# Multiplying spheres


class Multiply(Bonus, name="multiply", french="multiplier"):
    columns = required = ("colour", "amount")

    def total(self, card: Action, counts: Spheres) -> Spheres:
        return {c: n * card.amount if c == card.colour else n for c, n in counts.items()}


class Native(Bonus, name="native", french="natif"):
    columns = required = ("habitat", "amount")

    def spheres(self, card: Action, side: Side, row: Row, habitat: Habitat) -> int:
        return side.spheres * card.amount if habitat == card.habitat else side.spheres


class Team(Bonus, name="team", french="equipe"):
    columns = ("amount",)

    def spheres(self, card: Action, side: Side, row: Row, habitat: Habitat) -> int:
        mates = sum(laid.side.colour == side.colour for laid in row) - 1
        return side.spheres + card.amount * mates


# Acting on the table


class Turn(OnAnAction, name="turn", french="tourner"):
    def sides(self, state: State, laid: Laid) -> list[Aim]:
        return [(side,) for side in state.pack.action[laid.card].sides if side != laid.side]

    def act(self, state: State, log: Log, owner: int, laid: Laid, side: Side) -> State:
        state, label = turned(state, owner, laid.card, side), state.pack.label[laid.card]
        old, new = side_name(laid.side), side_name(side)
        log("turn", state, who=owner + 1, card=label, id=laid.card, old=old, new=new)
        return state


class Remove(OnAnAction, name="remove", french="retirer"):
    def act(self, state: State, log: Log, owner: int, laid: Laid, side: Side) -> State:
        state = to_discards(from_table(state, owner, laid.card), laid.card)
        log("remove", state, who=owner + 1, card=state.pack.label[laid.card], id=laid.card)
        return state


class Take(OnAnAction, name="take", french="prendre"):
    columns = ("colour", "up_to", "may")

    def sides(self, state: State, laid: Laid) -> list[Aim]:
        return [(side,) for side in state.pack.action[laid.card].sides]

    def act(self, state: State, log: Log, owner: int, laid: Laid, side: Side) -> State:
        state = to_table(from_table(state, owner, laid.card), state.turn, Laid(laid.card, side))
        who, label, shown = state.turn + 1, state.pack.label[laid.card], side_name(side)
        log("take", state, who=who, victim=owner + 1, card=label, id=laid.card, side=shown)
        return state


class Sweep(OnAPlayer, name="sweep", french="balayer"):
    columns = ("colour", "up_to", "may")

    def obstacle(self, state: State, card: Playable, victim: int) -> Obstacle | None:
        found = [self.spares(state, card, victim, laid) for laid in state.tables[victim]]
        if None in found:
            return None
        return next((why for why in found if why and why.guard), Obstacle("nothing-to-sweep"))

    def act(self, state: State, log: Log, card: Playable, victim: int) -> State:
        # All at once: a shield that is swept away has still covered the others.
        gone = [a.card for a in state.tables[victim] if not self.spares(state, card, victim, a)]
        state = to_discards(from_table(state, victim, *gone), *gone)
        labels = [state.pack.label[name] for name in gone]
        log("sweep", state, who=victim + 1, cards=labels, ids=gone)
        return state


# Reaching into hands


class Look(OnAPlayer, name="look", french="regarder"):
    def act(self, state: State, log: Log, card: Playable, victim: int) -> State:
        player, hand = state.turn, state.hands[victim]
        state = state._replace(seen=state.seen | {(player, name) for name in hand})
        secret = ((player, victim), {"cards": [state.pack.label.get(name, "?") for name in hand]})
        log("look", state, who=player + 1, victim=victim + 1, secret=secret)
        return state


class Swap(OnAPlayer, name="swap", french="echanger"):
    def act(self, state: State, log: Log, card: Playable, victim: int) -> State:
        player, hands = state.turn, state.hands
        known = {(owner, name) for owner in (player, victim) for name in hands[owner]}
        hands = replaced(replaced(hands, player, hands[victim]), victim, hands[player])
        state = state._replace(hands=hands, seen=state.seen | known)
        log("swap", state, who=player + 1, victim=victim + 1, n=len(hands[player]))
        return state


class _Raid(OnAPlayer):
    """It takes cards out of a hand, one at a step."""

    columns = ("amount", "may")
    event: str
    step: Step

    def act(self, state: State, log: Log, card: Playable, victim: int) -> State:
        count = min(card.amount, len(state.hands[victim]))
        state = state._replace(pending=Pending(card.id, victim, count))
        log(self.event, state, who=state.turn + 1, victim=victim + 1, n=count)
        return state

    def due(self, state: State) -> Step | None:
        return self.step if state.hands[state.actor] else None


class Steal(_Raid, name="steal", french="voler"):
    event, step = "raid", Step.STEAL

    @staticmethod
    def take_one(state: State, log: Log, card: str) -> State:
        thief, victim, kind = state.turn, state.actor, state.pack.kind
        # The others see only a back go, so they lose track of every card with that back.
        mixed = {name for name in state.hands[victim] if kind[name] == kind[card]}
        seen = {(p, name) for p, name in state.seen if p in (thief, victim) or name not in mixed}
        hands = replaced(state.hands, victim, remove(state.hands[victim], card))
        hands = replaced(hands, thief, add(hands[thief], card))
        state = _one_less(state)._replace(hands=hands, seen=frozenset({*seen, (victim, card)}))
        secret = ((thief, victim), {"card": state.pack.label[card], "id": card})
        log("steal", state, who=thief + 1, victim=victim + 1, kind=str(kind[card]), secret=secret)
        return state


class Discard(_Raid, name="discard", french="defausser"):
    event, step = "force", Step.DISCARD

    @staticmethod
    def give_up(state: State, log: Log, card: str) -> State:
        state = _one_less(to_discards(from_hand(state, state.actor, card), card), drawn=False)
        log("forced", state, who=state.actor + 1, card=state.pack.label[card], id=card)
        return state


class Draw(Effect, name="draw", french="piocher"):
    columns = ("amount",)

    def fire(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        if self.due(state):
            return state._replace(pending=Pending(card.id, state.turn, card.amount))
        log("fizzle", state, who=state.turn + 1, card=card.label)
        return state

    def due(self, state: State) -> Step | None:
        return Step.DRAW if deck(Kind.ACTION)(state) else None

    @staticmethod
    def draw_one(state: State, log: Log, card: str) -> State:
        return draw_to_hand(_one_less(state), log, card, "bonus-draw")


def _one_less(state: State, drawn: bool = True) -> State:
    assert state.pending
    pending = state.pending._replace(left=state.pending.left - 1)
    return state._replace(pending=pending, effect_draws=state.effect_draws + drawn)


def _so_far(state: State) -> int:
    return state.effect_draws


GIVE_UP = Verb[State]("discard PLAYABLE", Discard.give_up, options=in_hand, refusal=not_in_hand)
STEPS = [
    draw_step(Step.STEAL, Steal.take_one, pile=lambda s: s.hands[s.actor], number=_so_far),
    Phase(Step.DISCARD, GIVE_UP),
    draw_step(Step.DRAW, Draw.draw_one, pile=deck(Kind.ACTION), number=_so_far),
]
