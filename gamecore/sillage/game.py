"""Sillage as the engine sees it: which step is due, and which phase's code takes it."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from gamecore.engine.cards import Pile
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import CHANCE, NOBODY, Log, Refusal, Rules, refuse, silent
from gamecore.formats.schema import AnyCase, Flag, Model, validate
from gamecore.sillage import position as positions
from gamecore.sillage.pack import ACTION, ALIEN, PLANET, POUKRAM, SillagePack
from gamecore.sillage.rules import aliens, hands, implant, notation, planet, play, views
from gamecore.sillage.rules.influence import spheres, verdicts, worth
from gamecore.sillage.rules.state import MAX_PLAYERS, NAMES, Setup, State, drawable, scores
from gamecore.sillage.rules.wording import BOOK
from gamecore.words.errors import BadSetup
from gamecore.words.text import either, phrase, quote

LENGTHS = (5, 6, 10, 15, "all")


class _Options(Model):
    players: Annotated[int, Field(strict=True, ge=2, le=MAX_PLAYERS)] = 3
    rounds: Annotated[Any, AnyCase] = None
    duel_threshold: Flag = False


class Draw(NamedTuple):
    """A step of chance: the cards that may come, and what is done with the one that does."""

    cards: Callable[[State], Pile]
    apply: Callable[[State, str, Log], State]
    number: Callable[[State], int]
    """Tells apart this step's draws within a round."""


class Decision(NamedTuple):
    verbs: tuple[str, ...]
    moves: Callable[[State], list[Move]]
    apply: Callable[[State, Move, Log], State]


def usual_rounds(players: int) -> int:
    return 6 if players == 2 else 5


def _deck(kind: int) -> Callable[[State], Pile]:
    return lambda state: drawable(state, kind)


def _slot(kind: int) -> Callable[[State], int]:
    return lambda state: 10 * state.turn + hands.held(state, state.turn)[kind]


def _victim(state: State) -> int:
    return state.pending.player if state.pending else state.turn


DRAWS = {
    "planet": Draw(_deck(PLANET), planet.draw, lambda s: 0),
    "offer": Draw(_deck(ALIEN), aliens.draw, lambda s: len(s.offer)),
    "deal": Draw(lambda s: s.offer, aliens.receive, lambda s: s.turn),
    "action": Draw(_deck(ACTION), hands.draw, _slot(ACTION)),
    "poukram": Draw(_deck(POUKRAM), hands.draw, _slot(POUKRAM)),
    "steal": Draw(lambda s: s.hands[_victim(s)], play.steal, lambda s: s.effect_draws),
    "draw": Draw(_deck(ACTION), play.draw, lambda s: s.effect_draws),
}
DECISIONS = {
    "keep": Decision(
        ("keep",), aliens.choices, lambda s, m, log: aliens.receive(s, m.args[0], log)
    ),
    "ask": Decision(("ask",), lambda s: list(hands.SPLITS), hands.ask),
    "extra": Decision(("extra",), lambda s: list(hands.EXTRAS), hands.extra),
    "play": Decision(("play", "discard"), play.moves, play.apply),
    "discard": Decision(("discard",), play.forced_discards, play.apply),
}


class Sillage(Rules[State]):
    name = "sillage"
    title = "Sillage"
    book = BOOK
    examples = notation.EXAMPLES
    table = "gamecore.sillage.table:SillageTable"
    editing = "gamecore.sillage.table.editing"
    bots: ClassVar[Mapping[str, Any]] = {
        "greedy": "gamecore.sillage.bots.greedy:greedy",
        "expert": "gamecore.sillage.bots.expert:Expert",
    }
    has_secrets = True
    folder = Path(__file__).with_name("data")
    pack_model = SillagePack

    def setup(self, options: Mapping[str, Any], pack: SillagePack, luck: Luck) -> dict[str, Any]:
        given = validate(_Options, options, BadSetup)
        players, rounds = given.players, given.rounds
        if rounds is None:
            rounds = usual_rounds(players)
        if type(rounds) not in (int, str) or rounds not in LENGTHS:
            message = phrase("sillage.rounds-cannot-be-rounds")
            raise BadSetup(message(rounds=quote(rounds), lengths=either(map(repr, LENGTHS))))
        need = 2 * hands.HAND + 1 if players == 2 else hands.USUAL[0] * players + 1
        if min(len(pack.actions), len(pack.poukrams)) < need:
            message = phrase("sillage.players-players-need-pack")
            raise BadSetup(message(players=players, need=need))
        return Setup(players, rounds, given.duel_threshold)._asdict()

    def start(self, setup: Mapping[str, Any], pack: Any, position: Mapping[str, Any]) -> State:
        return positions.read(Setup(**setup), pack, position)

    def actor(self, state: State) -> int:
        if state.step in DRAWS:
            return CHANCE
        return NOBODY if state.step == "over" else _victim(state)

    def parse(self, state: State, text: str) -> Move:
        return notation.parse(state, text)

    def candidates(self, state: State) -> list[Move]:
        """Exactly the legal moves: `refusal` only explains why another is not among them."""
        if state.step in DRAWS:
            return [spell("draw", card) for card in DRAWS[state.step].cards(state)]
        return DECISIONS[state.step].moves(state) if state.step in DECISIONS else []

    legal_moves = candidates

    def refusal(self, state: State, move: Move) -> Refusal | None:
        if move in self.candidates(state):
            return None
        step, player = state.step, _victim(state)
        if move.verb not in (DECISIONS[step].verbs if step in DECISIONS else ("draw",)):
            if move.verb == "ask" and state.setup.players > 2:
                return refuse("usual-hand")
            return refuse("not-now", due=f"due-{step}", who=NAMES[player])
        if step == "ask":
            return refuse("six-cards", n=sum(map(int, move.args)))
        card = state.pack.label[move.args[0]]
        if step in DRAWS:
            return refuse("not-there", card=card, due=f"due-{step}")
        if step == "keep":
            return refuse("not-offered", card=card)
        return play.explain(state, move, player)

    def apply(self, state: State, move: Move, log: Log = silent) -> State:
        if state.step in DRAWS:
            return DRAWS[state.step].apply(state, move.partition(" ")[2], log)
        return DECISIONS[state.step].apply(state, move, log)

    def place(self, state: State) -> tuple[int, ...]:
        return state.round, list(DRAWS).index(state.step), DRAWS[state.step].number(state)

    def chance(self, state: State, luck: Luck) -> Move:
        # Trying cards of the whole pack until one is there is as fair as picking from the pile,
        # and two plans whose piles differ by a card or two still meet the same draw.
        cards, piles = DRAWS[state.step].cards(state), state.pack.piles
        kind = state.pack.kind[cards[0]]
        pool = piles[ACTION] + piles[POUKRAM] if state.step == "steal" else piles[kind]
        while (card := luck.choice(pool)) not in cards:
            assert cards[0] in pool, "a view's hidden cards cannot be drawn: sample it first"
        return spell("draw", card)

    def position(self, state: State) -> dict[str, Any]:
        return positions.write(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.round, state.phase

    def players(self, state: State) -> int:
        return state.setup.players

    def scores(self, state: State) -> tuple[int, ...]:
        return scores(state)

    def winners(self, state: State) -> tuple[int, ...]:
        return implant.leaders(state) if state.phase == "over" else ()

    def facts(self, state: State, player: int) -> dict[str, int]:
        totals, alien = scores(state), state.aliens[player]
        verdict = verdicts(state)[player] if state.planet else None
        return {
            "score": totals[player],
            "lead": totals[player] - max(totals[:player] + totals[player + 1 :]),
            "implanted": len(state.won[player]),
            "others-implanted": sum(map(len, state.won)) - len(state.won[player]),
            "alien-value": worth(state, alien) if alien else 0,
            "would-implant": int(bool(alien and verdict and verdict.implants)),
            "hand": len(state.hands[player]),
            "actions": len(state.tables[player]),
            **spheres(state, player),
        }

    def view(self, state: State, viewer: int | Literal["public"]) -> State:
        return views.view(state, viewer)

    def sample(self, view: State, player: int, rng: random.Random) -> State:
        return views.sample(view, rng)


SILLAGE = Sillage()
