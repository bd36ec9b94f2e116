"""Sillage as the engine sees it: its options, its steps, and what may be asked of a state."""

from __future__ import annotations

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import Log, Refusal, silent
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import AnyCase, Flag, Model, validate
from gamecore.sillage import position as positions
from gamecore.sillage import rules
from gamecore.sillage.components import Cards
from gamecore.sillage.pack import SillagePack
from gamecore.sillage.rules import hands, implant, notation, views
from gamecore.sillage.rules.influence import spheres, worth
from gamecore.sillage.rules.setup import LENGTHS, MAX_PLAYERS, Setup, usual_rounds
from gamecore.sillage.rules.state import State, Step, scores
from gamecore.sillage.rules.wording import BOOK
from gamecore.sillage.shortcuts import QUICK_TURN
from gamecore.words.errors import BadSetup
from gamecore.words.text import either, phrase, quote


class _Options(Model):
    players: Annotated[int, Field(strict=True, ge=2, le=MAX_PLAYERS)] = 3
    rounds: Annotated[Any, AnyCase] = None
    duel_threshold: Flag = False


class Sillage(PhasedRules[State]):
    name = "sillage"
    title = "Sillage"
    book = BOOK
    phases = tuple(QUICK_TURN if each.name == Step.PLAY else each for each in rules.STEPS)
    words = notation.WORDS
    table = "gamecore.sillage.table:SillageTable"
    questions = "gamecore.sillage.questions:QUESTIONS"
    levels: ClassVar = {"greedy": "gamecore.sillage.bots.expert:Expert"}
    reasons = "gamecore.sillage.coach.reasons:reasons"
    editing = "gamecore.sillage.table.editing"
    bots: ClassVar[Mapping[str, str]] = {
        "greedy": "gamecore.sillage.bots.greedy:greedy",
        "expert": "gamecore.sillage.bots.expert:Expert",
    }
    tracks = ("score", "lead", "implanted")
    has_secrets = True
    folder = Path(__file__).with_name("data")
    options_model = _Options
    pack_model = SillagePack

    # Starting

    def setup(self, options: JsonLike, pack: Cards, luck: Luck) -> Json:
        given = validate(_Options, options, BadSetup)
        players = given.players
        rounds = usual_rounds(players) if given.rounds is None else given.rounds
        if type(rounds) not in (int, str) or rounds not in LENGTHS:
            lengths = either(map(repr, LENGTHS))
            raise BadSetup(phrase("sillage.setup-rounds", rounds=quote(rounds), lengths=lengths))
        need = 2 * hands.HAND + 1 if players == 2 else hands.USUAL[0] * players + 1
        if min(len(pack.actions), len(pack.poukrams)) < need:
            raise BadSetup(phrase("sillage.setup-small-pack", players=players, need=need))
        return Setup(players, rounds, given.duel_threshold)._asdict()

    def start(self, setup: JsonLike, pack: Cards, position: JsonLike) -> State:
        return positions.read(Setup(**setup), pack, position)

    # Playing

    def phase(self, state: State) -> Step:
        # Counting takes no move. Only events show it, and the game is not yet over there.
        return Step.PLAY if state.step == Step.COUNT else state.step

    def to_move(self, state: State) -> int:
        return state.actor

    def untimely(self, state: State, verb: str) -> Refusal:
        return rules.untimely(state, verb)

    def advance(self, state: State, log: Log) -> State:
        return rules.advance(state, log)

    def resolve(self, state: State, move: Move) -> State:
        """The table just after a legal move, before the turn passes or the round ends."""
        name, args = self.read(move)
        return self._phases[state.step].verbs[name].effect(state, silent, *args)

    # Looking

    def position(self, state: State) -> Json:
        return positions.write(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.round, state.phase

    def players(self, state: State) -> int:
        return state.setup.players

    def scores(self, state: State) -> tuple[int, ...]:
        return scores(state)

    def winners(self, state: State) -> tuple[int, ...]:
        return implant.leaders(state) if state.step == Step.OVER else ()

    def facts(self, state: State, player: int) -> dict[str, int]:
        totals, alien = scores(state), state.aliens[player]
        verdicts = implant.verdicts(state) if any(state.aliens) else []
        ready = {p for p, verdict in enumerate(verdicts) if verdict.implants and state.aliens[p]}
        return {
            "score": totals[player],
            "lead": totals[player] - max(totals[:player] + totals[player + 1 :]),
            "implanted": len(state.won[player]),
            "others-implanted": sum(map(len, state.won)) - len(state.won[player]),
            "alien-value": worth(state, alien) if alien else 0,
            "would-implant": int(player in ready),
            "others-would-implant": len(ready - {player}),
            "hand": len(state.hands[player]),
            "actions": len(state.tables[player]),
            **{str(colour): count for colour, count in spheres(state, player).items()},
        }

    def decision(self, state: State, move: Move) -> dict[str, str | int | None]:
        words = [] if move.verb in ("ask", "extra") else move.args
        card, target = [*words, None, None][:2]
        playable = state.pack.playable.get(card or "")
        return {"card": card, "effect": playable.effect if playable else None, "target": target}

    def view(self, state: State, viewer: int | Literal["public"]) -> State:
        return views.view(state, viewer)

    def sample(self, view: State, player: int, rng: random.Random) -> State:
        return views.sample(view, rng)


SILLAGE = Sillage()
