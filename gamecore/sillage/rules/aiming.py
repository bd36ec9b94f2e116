"""The sorts of effect: what each may be aimed at, and what protects a target.

The effects themselves are in `effects.py`.
"""

from __future__ import annotations

from functools import lru_cache
from typing import ClassVar, NamedTuple

from gamecore.engine.rules import Log, Refusal, refuse, silent
from gamecore.sillage.components import Action, Cards, Habitat, Playable, Side, Spheres, Whose
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import Laid, Row, State, Step, owner_of
from gamecore.sillage.rules.wording import effect_text, side_name, the_player
from gamecore.words.text import either

Aim = tuple[str | Side, ...]
"""What follows the card in a `play`: nothing, a seat, an Action, or an Action and its new side."""
EFFECTS: dict[str, Effect] = {}
"""Every effect by name. `Effect.__init_subclass__` adds each one as it is defined."""


class Obstacle(NamedTuple):
    """The rule that is in the way, and the Action that protects, if one does."""

    rule: str
    guard: Action | None = None

    def refusal(self, card: Playable, **values: object) -> Refusal:
        guard = self.guard and self.guard.label
        return refuse(self.rule, card=card.label, text=effect_text(card), guard=guard, **values)


class Effect:
    """What a card does when it is played. Each subclass is one effect; this one does nothing."""

    name: ClassVar[str]
    """Its name in a pack's `effect` column, and that of its rule in `messages.toml`."""
    french: ClassVar[str]
    columns: ClassVar[tuple[str, ...]] = ()
    """The pack's columns that it reads, such as `colour`. Those in `required` may not be empty."""
    required: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, name: str = "", french: str = "") -> None:
        if name:
            cls.name, cls.french, EFFECTS[name] = name, french, cls()

    def aims(self, state: State, card: Playable) -> list[Aim]:
        """All that the player whose turn it is may aim this card at."""
        return []

    def explain(self, state: State, card: Playable, aim: Aim) -> Refusal:
        """Why the card cannot be played with this aim."""
        return Obstacle("no-target").refusal(card)

    def fire(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        return state

    def due(self, state: State) -> Step | None:
        """The draw or decision that a half-done effect waits for, if one is still possible."""
        return None


_NO_EFFECT = Effect()


def effect_of(card: Playable) -> Effect:
    return EFFECTS[card.effect] if card.effect else _NO_EFFECT


class Lasting(Effect):
    """It works for as long as its Action is on the table, for whoever has it."""

    def fire(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        if log is not silent:
            text = effect_text(card)
            log(self.name, state, who=state.turn + 1, card=card.label, id=card.id, text=text)
        return state


class Bonus(Lasting):
    """It changes how spheres are counted."""

    def spheres(self, card: Action, side: Side, row: Row, habitat: Habitat) -> int:
        """The spheres that the Action with this effect is worth."""
        return side.spheres

    def total(self, card: Action, counts: Spheres) -> Spheres:
        """Its owner's totals by colour, changed once every Action has been added up."""
        return counts


class Guard(Lasting):
    """It stops some of the opponents' cards."""

    covers_hand: ClassVar[bool] = False

    def covers(self, guard: Action, attack: Playable, laid: Laid) -> bool:
        return False


@lru_cache(maxsize=256)  # asked for each target of each card in a hand
def guards_in(pack: Cards, row: Row) -> list[tuple[Action, Guard]]:
    cards = [pack.action[laid.card] for laid in row]
    return [(card, effect) for card in cards if isinstance(effect := effect_of(card), Guard)]


class Aimed(Effect):
    """It acts once, on a target. That is compulsory unless the card says "may"."""

    def fire(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        if aim:
            return self.hit(state, log, card, aim)
        if log is not silent:
            declined = card.may and self.aims(state, card)
            log("declined" if declined else "fizzle", state, who=state.turn + 1, card=card.label)
        return state

    def hit(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        raise NotImplementedError

    def compulsory(self, state: State, card: Playable) -> Refusal:
        targets = dict.fromkeys(str(aim[0]) for aim in self.aims(state, card))
        names = [state.pack.label.get(t) or the_player(SEATS.index(t)) for t in targets]
        return Obstacle("compulsory").refusal(card, targets=either(names))

    def spares(self, state: State, card: Playable, owner: int, laid: Laid) -> Obstacle | None:
        """Why `card`, played by the player whose turn it is, cannot touch this Action."""
        mine = owner == state.turn
        if card.whose == (Whose.OPPONENT if mine else Whose.OWN):
            return Obstacle("opponents-only" if mine else "own-only")
        if card.colour and laid.side.colour != card.colour:
            return Obstacle("wrong-colour")
        if card.up_to and laid.side.spheres > card.up_to:
            return Obstacle("too-big")
        for guard, effect in () if mine else guards_in(state.pack, state.tables[owner]):
            if effect.covers(guard, card, laid):
                return Obstacle(effect.name, guard)
        return None


class OnAnAction(Aimed):
    columns: ClassVar[tuple[str, ...]] = ("whose", "colour", "up_to", "may")

    def sides(self, state: State, laid: Laid) -> list[Aim]:
        """What may follow this Action in a move: each new side, or else nothing."""
        return [()]

    def act(self, state: State, log: Log, owner: int, laid: Laid, side: Side) -> State:
        """Do it to the Action. `side` is the new side chosen for it, or else the one it shows."""
        raise NotImplementedError

    def aims(self, state: State, card: Playable) -> list[Aim]:
        return [
            (laid.card, *side)
            for owner, row in enumerate(state.tables)
            for laid in row
            if laid.card != card.id and not self.spares(state, card, owner, laid)
            for side in self.sides(state, laid)
        ]

    def hit(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        found = owner_of(state, str(aim[0]))
        assert found
        owner, laid = found
        return self.act(
            state, log, owner, laid, aim[-1] if isinstance(aim[-1], Side) else laid.side
        )

    def explain(self, state: State, card: Playable, aim: Aim) -> Refusal:
        if not aim:
            return self.compulsory(state, card)
        if aim[0] in SEATS:
            return Obstacle("needs-action").refusal(card)
        target, found = state.pack.label[str(aim[0])], owner_of(state, str(aim[0]))
        if found is None:
            return Obstacle("not-on-table").refusal(card, target=target)
        owner, laid = found
        choices = self.sides(state, laid)
        sides = [side for choice in choices for side in choice if isinstance(side, Side)]
        if sides:
            fault = "same-side" if aim[-1] == laid.side else "new-side"
        else:
            fault = "no-side" if choices else "one-side"
        why = self.spares(state, card, owner, laid) or Obstacle(fault)
        shown, others = side_name(laid.side), either(map(side_name, sides))
        return why.refusal(card, target=target, who=owner + 1, side=shown, sides=others)


class OnAPlayer(Aimed):
    columns: ClassVar[tuple[str, ...]] = ("may",)

    def act(self, state: State, log: Log, card: Playable, victim: int) -> State:
        raise NotImplementedError

    def obstacle(self, state: State, card: Playable, victim: int) -> Obstacle | None:
        """Why it cannot be aimed at this opponent. Most such effects need a hand to reach into."""
        if not state.hands[victim]:
            return Obstacle("empty-hand")
        guards = guards_in(state.pack, state.tables[victim])
        return next((Obstacle(e.name, guard) for guard, e in guards if e.covers_hand), None)

    def aims(self, state: State, card: Playable) -> list[Aim]:
        opponents = [player for player in range(state.setup.players) if player != state.turn]
        return [(SEATS[victim],) for victim in opponents if not self.obstacle(state, card, victim)]

    def hit(self, state: State, log: Log, card: Playable, aim: Aim) -> State:
        return self.act(state, log, card, SEATS.index(aim[0]))

    def explain(self, state: State, card: Playable, aim: Aim) -> Refusal:
        if not aim:
            return self.compulsory(state, card)
        if aim[0] not in SEATS:
            return Obstacle("needs-player").refusal(card)
        victim = SEATS.index(aim[0])
        why = victim != state.turn and self.obstacle(state, card, victim)
        return (why or Obstacle("not-yourself")).refusal(card, who=victim + 1)
