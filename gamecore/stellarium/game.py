"""Stellarium as the engine sees it: its options, its phases, its facts and its secrets."""

from __future__ import annotations

import random
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import ClassVar, Literal

from gamecore.engine import cards
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import NOBODY, Log, Refusal, silent
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import Model
from gamecore.stellarium import position as positions
from gamecore.stellarium.odds.chances import bare_chances, chances
from gamecore.stellarium.pack import StellariumPack, box_of
from gamecore.stellarium.rules import end, planets, turn
from gamecore.stellarium.rules.dice import Roll
from gamecore.stellarium.rules.elements import ELEMENTS, ElementDie
from gamecore.stellarium.rules.end import score
from gamecore.stellarium.rules.phases import PHASES, WORDS, untimely
from gamecore.stellarium.rules.setup import new_game
from gamecore.stellarium.rules.state import OVER, PREPARE, RESPOND, State
from gamecore.words.rulebook import Rulebook

_FOLDER = Path(__file__).with_name("data")
CARD_WORDS = ("TILE", "PLANET", "ENTITY", "CARD")


class _Options(Model):
    element_die: ElementDie = 4


class Stellarium(PhasedRules[State]):
    name = "stellarium"
    title = "Stellarium"
    book = Rulebook(name, _FOLDER / "messages.toml")
    phases, words = PHASES, WORDS
    table = "gamecore.stellarium.table:StellariumTable"
    levels: ClassVar = {"greedy": "gamecore.stellarium.bots.expert:Expert"}
    reasons = "gamecore.stellarium.coach.reasons:reasons"
    editing = "gamecore.stellarium.table.editing"
    questions = "gamecore.stellarium.questions:QUESTIONS"
    bots: ClassVar[Mapping[str, str]] = {
        "greedy": "gamecore.stellarium.bots.greedy:greedy",
        "expert": "gamecore.stellarium.bots.expert:Expert",
    }
    seats = 2
    has_secrets = True
    folder = _FOLDER
    options_model = _Options
    pack_model = StellariumPack
    tracks = ("score", "planets", "levels", "hand")

    def start(self, setup: JsonLike, pack: StellariumPack, position: Mapping[str, object]) -> State:
        box, die = box_of(pack), setup["element_die"]
        state = positions.read(box, die, position) if position else new_game(box, die)
        return turn.advance(state, silent)

    def phase(self, state: State) -> str:
        return state.step

    def to_move(self, state: State) -> int:
        return 1 - state.player if state.phase is RESPOND else state.player

    def actor(self, state: State) -> int:
        """An event may catch the game between two moves, with nothing to play yet."""
        actor = super().actor(state)
        return state.player if actor == NOBODY and state.phase is not OVER else actor

    def parse(self, state: State, text: str) -> Move:
        """At a real table, a die that is due may be typed as its face alone, and "roll" starts."""
        if state.step in (PREPARE, Roll.name) and isinstance(text, str):
            words = text.lower().replace(",", " ").replace(";", " ").split()
            if words and self.book.notation.get(words[0], words[0]) == Roll.name:
                del words[0]
                text = text if words or state.todo else "ready"
            if state.todo and len(words) == 1 and words[0].isdigit():
                text = f"roll {state.due(Roll).element} {words[0]}"
        return super().parse(state, text)

    def untimely(self, state: State, verb: str) -> Refusal:
        return untimely(state, verb)

    def advance(self, state: State, log: Log) -> State:
        return turn.advance(state, log)

    def decision(self, state: State, move: Move) -> dict[str, str | int | None]:
        name, args = self.read(move)
        words = zip(self.verbs[name].slots, args, strict=True)
        card = next((str(word) for slot, word in words if slot in CARD_WORDS), None)
        return {"card": card, "power": name.partition(" ")[2] or None}

    def position(self, state: State) -> Json:
        return positions.write(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.turn, str(state.phase)

    def scores(self, state: State) -> tuple[int, ...]:
        return sum(score(state, 0)), sum(score(state, 1))

    def winners(self, state: State) -> tuple[int, ...]:
        scores = self.scores(state) if state.phase == OVER else ()
        return tuple(player for player, points in enumerate(scores) if points == max(scores))

    def facts(self, state: State, player: int) -> Mapping[str, int | Fraction]:
        seat, rival, scores = state.seats[player], state.seats[1 - player], self.scores(state)
        facts: dict[str, int | Fraction] = {
            "score": scores[player],
            "lead": scores[player] - scores[1 - player],
            "turns": state.turn,
            "planets": len(seat.planets),
            "inhabited": len(seat.planets) - len(seat.empty_planets),
            "entities": len(seat.entities),
            "levels": planets.levels(state, seat),
            "tokens": len(seat.tokens),
            "hand": len(seat.hand),
            "powers": len(seat.powers),
            "rival-powers": len(rival.powers),
            "rival-levels": planets.levels(state, rival),
            "sixth-planet": int(any(map(end.has_last_planet, state.seats))),
        }
        for name, held in (("board", seat.board), ("loose", seat.loose), ("rival", rival.board)):
            facts |= {f"{name} {element}": held.of(element) for element in ELEMENTS}
        if state.test and state.test.rolled:
            facts |= {
                f"gap {element}": state.test.gap(element) for element in state.test.asks.named()
            }
        if player == state.player:
            for name, found in (("bare-chance", bare_chances), ("chance", chances)):
                facts |= {f"{name} {entity}": odds for entity, odds in found(state).items()}
        return facts

    def view(self, state: State, viewer: int | Literal["public"]) -> State:
        if state.phase == OVER:
            return state
        seats = (
            seat if player == viewer else seat._replace(tokens=cards.hide(seat.tokens))
            for player, seat in enumerate(state.seats)
        )
        returned = state.returned if viewer == state.player else cards.hide(state.returned)
        reserve = cards.hide(state.reserve)
        return state._replace(seats=tuple(seats), reserve=reserve, returned=returned)

    def sample(self, view: State, player: int, rng: random.Random) -> State:
        piles = [view.reserve, view.returned, *(seat.tokens for seat in view.seats)]
        reserve, returned, *tokens = cards.deal_unseen(view.box.tokens, piles, rng)
        seats = (seat._replace(tokens=held) for seat, held in zip(view.seats, tokens, strict=True))
        return view._replace(seats=tuple(seats), reserve=reserve, returned=returned)


STELLARIUM = Stellarium()
