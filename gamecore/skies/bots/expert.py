"""The expert: a network taught by self-play, and a short search. It needs NumPy alone."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

from gamecore.bots.bot import View
from gamecore.engine.moves import Move
from gamecore.skies.bots import network, playouts, search
from gamecore.skies.bots.inputs import describe, stage
from gamecore.skies.bots.kernel.convert import notation, packed, position_of, tables_of
from gamecore.skies.bots.kernel.layout import DICE, INSTALL, MAX_MOVES, OVER, ROLL, WON, Position
from gamecore.skies.bots.kernel.moves import apply, legal_moves
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.lookahead import (
    choose_among,
    choose_carefully,
    last_roll,
    sigmoid,
    turned_roll,
)
from gamecore.skies.bots.network import LAYERS, Mind
from gamecore.skies.game import SKIES
from gamecore.skies.pack import SkiesPack, lay_board
from gamecore.skies.rules.board import Board
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, phrase
from gamecore.work import Work, finish

TRAINED_ON = 1  # the version of the bundled pack
FEWEST_STUDIED, MOST_STUDIED = 4, 8  # placements whose rating looks three dice ahead
PATIENCE = 4_000  # positions, past which a hint makes do with what it has
DEFEAT = 12.0  # rounds: no game on the standard tiles lasts longer
REROLLS = (0, 2, 4)  # how far the dice are turned, in each playout of a round: all moves meet these
RECKLESS = 2  # hits on the city at once, which the expert can afford and a beginner cannot
_network = cache(network.load)


@lru_cache(maxsize=16)
def is_known(pack: SkiesPack) -> bool:
    """Whether the pack has the very tiles that the networks were trained on."""
    known = SKIES.bundled_pack(TRAINED_ON)
    return all(getattr(pack, p) == getattr(known, p) for p in ("sky", "upper", "lower", "city"))


@lru_cache(maxsize=512)
def network_for(board: Board) -> str:
    """The standard city whose base is most like this one. A pack may rename or rebuild a city."""
    known = SKIES.bundled_pack(TRAINED_ON)

    def likeness(city: str) -> tuple[int, bool]:
        rooms = lay_board(known, city, False, ()).rooms
        kinds = {(space, room.kind) for space, room in rooms.items()}
        return sum((at, room.kind) in kinds for at, room in board.rooms.items()), city == board.city

    return str(max(known.city, key=likeness))


class _Thought:
    """One question about one state, with its own scratch space so that threads can overlap."""

    def __init__(self, state: State) -> None:
        weights = _network(network_for(state.board))
        self.tables, self.root = tables_of(state.board), position_of(state)
        self.mind = Mind(**{name: getattr(weights, name) for name in LAYERS})
        self.pad: dict[int, Position] = defaultdict(Position)

    def best_move(self, among: Sequence[Move] = ()) -> Move:
        if not among:
            return notation(choose_carefully(self.tables, self.root, self.mind, self.pad)[0])
        if self.root.phase != DICE:
            return max(among, key=lambda move: self.chance_after(self.root, packed(move), False))
        self.mind.moves[: len(among)] = map(packed, among)
        return notation(choose_among(self.tables, self.root, self.mind, self.pad, len(among))[0])

    def chance_after(self, p: Position, move: int, careful: bool) -> float:
        child = Position()
        copy(p, child)
        apply(self.tables, child, move)
        return self.chance(child, careful)

    def chance(self, p: Position, careful: bool) -> float:
        if p.phase == OVER:
            return float(p.outcome == WON)
        if careful and p.phase == ROLL and p.greys + p.whites == 1 and p.workers:
            return sum(self.chance_after(p, last_roll(p, n), careful) for n in range(1, 7)) / 6
        if p.phase == INSTALL:  # unlike the bot, a person may build with rooms still to use
            moves = [0] * MAX_MOVES
            del moves[legal_moves(self.tables, p, moves) :]
            installs = [move for move in moves if notation(move).verb == "robot"]
            return max(self.chance_after(p, move, careful) for move in installs or moves)
        if p.phase == ROLL:
            score = search.judge(self.tables, p, self.mind)
        else:
            choose = choose_carefully if careful else search.choose
            score = choose(self.tables, p, self.mind, self.pad)[1]
        return float(score > 0) if abs(score) >= search.CERTAIN else sigmoid(score)

    def chances(self, moves: Sequence[Move]) -> Work[dict[Move, float]]:
        """A quick look after every move, and a careful one until the best few have had theirs."""
        chances: dict[Move, float] = {}
        for move in moves:
            chances[move] = self.chance_after(self.root, packed(move), False)
            yield None
        if self.root.phase == DICE:
            rest = [move for move in moves if move.verb != "scrap"]
            for done in range(min(len(rest), MOST_STUDIED)):
                move = max(rest, key=chances.__getitem__)
                if done >= FEWEST_STUDIED and chances[move] < max(chances.values()):
                    break
                if done >= 2 and self.mind.looks > PATIENCE:
                    break
                rest.remove(move)
                chances[move] = self.chance_after(self.root, packed(move), True)
                yield None
        return chances

    def rounds_after(self, move: int) -> float:
        """The rounds that a win takes after a move, this one included. A defeat counts as long.

        The network misjudges a hand that is half used, so the expert first ends the round.
        """
        return fmean(self._rounds_on(move, turn) for turn in REROLLS)

    def _rounds_on(self, move: int, turn: int) -> float:
        t, p, dice = self.tables, Position(), random.Random(0)
        copy(self.root, p)
        apply(t, p, move)
        while p.phase != OVER and p.round == self.root.round:
            if p.phase == ROLL:
                apply(t, p, turned_roll(t, p, dice.randrange(6**5), turn))
            else:
                apply(t, p, search.choose(t, p, self.mind, self.pad)[0])
        rounds = p.round - self.root.round + 1.0
        if p.phase == OVER:
            return rounds if p.outcome == WON else DEFEAT
        rounds += max(0.0, network.rounds_to_win(self.mind, describe(t, p, self.mind.on), stage(p)))
        return DEFEAT + sigmoid(search.judge(t, p, self.mind)) * (rounds - DEFEAT)


def best_move(state: State, among: Sequence[Move] = ()) -> Move:
    """The expert's move, or its best among some of the legal ones."""
    return _Thought(state).best_move(among)


class Expert:
    """Every chance that it gives assumes its own play from there on."""

    error = 0.065
    """Of the gap between two moves' chances, as `benchmarks/skies_tutor_error.py` measures it."""

    def check(self, rules: Any, pack: SkiesPack) -> None:
        if rules.name != SKIES.name:
            message = phrase("skies.this-bot-plays-only-title")
            raise BadSetup(message(title=SKIES.title))

    def caveat(self, pack: SkiesPack) -> Text | None:
        return None if is_known(pack) else phrase("skies.expert-untrained")

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        """Given only some of the legal moves, it picks the best of those."""
        if len(moves) == 1:
            return moves[0]
        best = best_move(view.state)
        return best if best in moves else best_move(view.state, moves)

    def chance(self, state: State, player: int = 0) -> float:
        """The estimated chance of winning from a state, in any phase."""
        thought = _Thought(state)
        return thought.chance(thought.root, careful=True)

    def rate(self, view: View, moves: Sequence[Move]) -> list[tuple[Move, float]]:
        """Each move with the chance after it, best first: one move deeper than `choose`."""
        return finish(self.rating(view, moves))

    def rating(self, view: View, moves: Sequence[Move]) -> Work[list[tuple[Move, float]]]:
        thought = _Thought(view.state)
        chances = yield from thought.chances(moves)
        if view.state.phase in ("roll", "over"):
            return sorted(chances.items(), key=lambda rated: -rated[1])
        # Throwing a die away cannot help, so any gain that the network sees there is noise.
        idle = ("skip",) if view.state.phase == "robot" else ("skip", "scrap")
        top = max((chances[move] for move in moves if move.verb not in idle), default=1.0)
        own = thought.best_move() if view.state.phase != "dice" else None
        return sorted(
            [(move, min(chance, top)) for move, chance in chances.items()],
            key=lambda rated: (-rated[1], rated[0].verb in idle, rated[0] != own),
        )

    def checking(self, view: View, move: Move, chance: float) -> Work[float]:
        """A closer figure for a move that has been rated. It takes a second or more."""
        on = _Thought(view.state)
        return playouts.closer_chance(on.tables, on.root, on.mind, on.pad, packed(move), chance)

    def outlook(self, view: View, moves: Sequence[Move]) -> list[tuple[Move, float]]:
        """Each move with the rounds needed to win after it, for when the chances all read alike."""
        thought = _Thought(view.state)
        return [(move, thought.rounds_after(packed(move))) for move in moves]

    def setbacks(self, view: View, played: Move, better: Move) -> list[Text]:
        """The damage that each move brings, if another die would have spared the city too."""

        def hits(move: Move) -> int:
            return SKIES.apply(view.state, move).damage - int(view.state.damage)

        if played.verb != "place" or hits(played) - hits(better) < RECKLESS:
            return []
        placements = (m for m in SKIES.legal_moves(view.state) if m.verb == "place")
        least = min(hits(move) for move in placements if move.args[1][0] == played.args[1][0])
        if hits(played) - least < RECKLESS:
            return []
        return [phrase("skies.outlook-hits", n=hits(move)) for move in (played, better)]

    def outlook_words(self, rounds: float) -> Text:
        if rounds > DEFEAT - 1:
            return phrase("skies.outlook-none")
        return phrase("skies.outlook-rounds", rounds=rounds)
