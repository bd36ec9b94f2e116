"""Stellarium's rules, put together. Each part of the rulebook has its own file."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, Literal

from gamecore.engine import cards
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import CHANCE, NOBODY, Log, Refusal, Rules, refuse, silent
from gamecore.formats.schema import Model, validate
from gamecore.stellarium import position as positions
from gamecore.stellarium import position_fields
from gamecore.stellarium.chances import chances
from gamecore.stellarium.pack import StellariumPack
from gamecore.stellarium.rules import dice, notation, planets, supply, turn
from gamecore.stellarium.rules.box import box_of
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.notation import VERBS, read
from gamecore.stellarium.rules.score import score
from gamecore.stellarium.rules.state import OVER, PHASES, RESPOND, State
from gamecore.stellarium.rules.verbs import Verb, Words
from gamecore.words.errors import BadSetup
from gamecore.words.rulebook import Rulebook

_FOLDER = Path(__file__).with_name("data")
_TILE_OF = {name: name.removeprefix("use ") for name in VERBS if name.startswith("use ")}
_VERBS_AT = {
    step: [(name, _TILE_OF.get(name), verb) for name, verb in VERBS.items() if step in verb.steps]
    for step in (*PHASES, *turn.POSSIBLE)
}


class _Setup(Model):
    element_die: Literal[4, 6] = 4


def _tile_powers(state: State) -> list[str]:
    """Those of the player who must move."""
    tiles = state.box.tiles
    return [tiles[t].power for t in (state.rival if state.phase == RESPOND else state.seat).powers]


def _options(state: State) -> Iterator[tuple[str, Verb, Words]]:
    held = _tile_powers(state)
    for name, tile, verb in _VERBS_AT[state.step]:
        if tile is None or tile in held:
            for words in verb.options(state):
                yield name, verb, words


class Stellarium(Rules[State]):
    name = "stellarium"
    title = "Stellarium"
    book = Rulebook(name, _FOLDER / "messages.toml")
    examples = notation.EXAMPLES
    table = "gamecore.stellarium.table:StellariumTable"
    editing = "gamecore.stellarium.table.editing"
    bots: ClassVar[Mapping[str, Any]] = {
        "greedy": "gamecore.stellarium.bots.greedy:greedy",
        "expert": "gamecore.stellarium.bots.expert:Expert",
    }
    has_secrets = True
    folder = _FOLDER
    pack_model = StellariumPack

    def setup(self, options: Mapping[str, Any], pack: Any, luck: Luck) -> dict[str, Any]:
        return validate(_Setup, dict(options), BadSetup).model_dump()

    def start(self, setup: Mapping[str, Any], pack: Any, position: Mapping[str, Any]) -> State:
        return turn.advance(positions.read(box_of(pack), setup["element_die"], position), silent)

    def actor(self, state: State) -> int:
        if state.todo:
            return CHANCE if state.todo[0][0] in supply.LUCK else state.player
        if state.phase == RESPOND:
            return 1 - state.player
        return NOBODY if state.phase == OVER else state.player

    def parse(self, state: State, text: str) -> Move:
        return notation.parse(state.box, text)

    def candidates(self, state: State) -> list[Move]:
        return [spell(name, *words) for name, _, words in _options(state)]

    def refusal(self, state: State, move: Move) -> Refusal | None:
        name, words = read(move)
        verb = VERBS[name]
        if state.step not in verb.steps:
            when = ["at-choice"] if name == "done" else [f"at-{step}" for step in verb.steps]
            return refuse("not-now", when=when, due=f"due-{state.step}")
        if name in _TILE_OF and _TILE_OF[name] not in _tile_powers(state):
            return refuse("tile-powers", power=f"tile-{_TILE_OF[name]}")
        return verb.refusal(state, *words)

    def legal_moves(self, state: State) -> list[Move]:
        # `_options` has made the first two checks of `refusal`, once for all the moves.
        found = _options(state)
        return [
            spell(name, *words) for name, verb, words in found if not verb.refusal(state, *words)
        ]

    def apply(self, state: State, move: Move, log: Log = silent) -> State:
        name, words = read(move)
        return turn.advance(VERBS[name].play(state, log, *words), log)

    def place(self, state: State) -> tuple[int, ...]:
        stream = supply.LUCK[state.step]
        return state.turn, stream, state.luck[stream]

    def chance(self, state: State, luck: Luck) -> Move:
        stream = supply.LUCK[state.step]
        if stream == supply.ROLLS:
            return spell("roll", *luck.choice(dice.faces(state, state.todo[0][1])))
        if stream == supply.REVEALS:
            return spell("reveal", luck.choice(supply.face_down(state)))
        if stream == supply.TOKENS:
            return spell("token", luck.choice(state.reserve))
        return spell("draw", luck.choice(state.bag))

    def position(self, state: State) -> dict[str, Any]:
        return position_fields.write(state)

    def clock(self, state: State) -> tuple[int, str]:
        return state.turn, state.phase

    def players(self, state: State) -> int:
        return 2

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
            "sixth-planet": int(any(len(s.planets) >= turn.LAST_PLANET for s in state.seats)),
        }
        for name, held in (("board", seat.board), ("loose", seat.loose), ("rival", rival.board)):
            facts |= {f"{name} {element}": held.of(element) for element in ELEMENTS}
        if state.test and state.test.rolled:
            facts |= {
                f"gap {element}": state.test.gap(element) for element in state.test.asks.named()
            }
        if player == state.player:
            facts |= {f"chance {entity}": odds for entity, odds in chances(state).items()}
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
