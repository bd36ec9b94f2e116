"""The expert: a network taught by self-play, and a short search. It needs NumPy alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from gamecore.bots.bot import Specialist
from gamecore.bots.judge import Rated
from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.formats.packs import Pack
from gamecore.skies.bots import network, search
from gamecore.skies.bots.kernel.convert import notation, packed, position_of, tables_of
from gamecore.skies.bots.kernel.layout import DICE, INSTALL, MAX_MOVES, OVER, ROLL, WON, Position
from gamecore.skies.bots.kernel.moves import apply, legal_moves
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.lookahead import choose_among, choose_carefully, last_roll, sigmoid
from gamecore.skies.game import SKIES
from gamecore.skies.pack import lay_board
from gamecore.skies.rules.board import DEPTH, Board
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, phrase
from gamecore.work import Work, finish

TRAINED_ON = 1  # the version of the bundled pack
FEWEST_STUDIED, MOST_STUDIED = 4, 8  # placements whose rating looks three dice ahead
PATIENCE = 4_000  # positions, past which a hint makes do with what it has


@lru_cache(maxsize=16)
def is_known(pack: Pack) -> bool:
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


class Thought:
    """One question about one state, with its own scratch space so that threads can overlap."""

    def __init__(self, state: State) -> None:
        self.tables, self.root = tables_of(state.board), position_of(state)
        self.mind = network.fresh(network_for(state.board))
        self.pad: dict[int, Position] = defaultdict(Position)
        self.studied: set[Move] = set()
        """The moves to which `rating` gave the figure that `chance` gives after them."""

    def best_move(self, among: Sequence[Move] = ()) -> Move:
        if not among:
            return notation(choose_carefully(self.tables, self.root, self.mind, self.pad)[0])
        if self.root.phase != DICE:
            return max(among, key=self.quick_chance)
        self.mind.moves[: len(among)] = map(packed, among)
        return notation(choose_among(self.tables, self.root, self.mind, self.pad, len(among))[0])

    def after(self, p: Position, move: int) -> Position:
        child = Position()
        copy(p, child)
        apply(self.tables, child, move)
        return child

    def chance_after(self, p: Position, move: int, careful: bool) -> float:
        return self.chance(self.after(p, move), careful)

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

    def quick_chance(self, move: Move) -> float:
        """After a move, looking one die further."""
        return self.chance_after(self.root, packed(move), False)

    def first_sight(self, move: Move) -> float:
        """A score for a move that takes one look: enough to order placements roughly."""
        if self.root.phase != DICE:
            return self.quick_chance(move)
        return search.judge(self.tables, self.after(self.root, packed(move)), self.mind)

    def useful(self, moves: Sequence[Move]) -> list[Move]:
        """Less those that throw a die away, or use a room for nothing: they cannot help."""
        must_scrap = self.root.phase == INSTALL and all(move.verb == "scrap" for move in moves)

        def helps(move: Move) -> bool:
            if move.verb == "use":
                return search.achieves_something(self.tables, self.root, DEPTH[move.args[0]])
            return must_scrap or move.verb not in ("skip", "scrap")

        return [*filter(helps, moves)] or [*moves]

    def rating(self, moves: Sequence[Move]) -> Work[list[Rated]]:
        """Best first. A quick look after every move, and a careful one at the best few."""
        chances: dict[Move, float] = {}
        for move in moves:
            chances[move] = self.quick_chance(move)
            yield None
        useful = self.useful(moves)
        if self.root.phase == DICE:
            yield from self._studying(useful, chances)
        else:
            self.studied = set(moves)  # with no die to place, a quick look is a careful one
        # Any gain that the network sees in a useless move is noise.
        top = max(chances[move] for move in useful)
        winning = [move for move in moves if self.after(self.root, packed(move)).outcome == WON]
        own = None if self.root.phase in (DICE, ROLL, OVER) else self.best_move(winning)
        rated = [Rated(move, min(chance, top)) for move, chance in chances.items()]
        return sorted(rated, key=lambda r: (-r.chance, r.move not in useful, r.move != own))

    def _studying(self, moves: Sequence[Move], chances: dict[Move, float]) -> Work[None]:
        rest = list(moves)
        for done in range(min(len(rest), MOST_STUDIED)):
            move = max(rest, key=chances.__getitem__)
            if done >= FEWEST_STUDIED and chances[move] < max(chances.values()):
                break
            if done >= 2 and self.mind.looks > PATIENCE:
                break
            rest.remove(move)
            self.studied.add(move)
            chances[move] = self.chance_after(self.root, packed(move), True)
            yield None


def best_move(state: State, among: Sequence[Move] = ()) -> Move:
    """The expert's move, or its best among some of the legal ones."""
    return Thought(state).best_move(among)


class Expert(Specialist):
    """Every chance that it gives assumes its own play from there on."""

    def check(self, rules: PhasedRules, pack: Pack) -> None:
        if rules.name != SKIES.name:
            raise BadSetup(phrase("skies.bot-of-another-game", title=SKIES.title))

    def caveat(self, pack: Pack) -> Text | None:
        return None if is_known(pack) else phrase("skies.expert-untrained")

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        """Given only some of the legal moves, it picks the best of those."""
        if len(moves) == 1:
            return moves[0]
        best = best_move(view.state)
        return best if best in moves else best_move(view.state, moves)

    def chance(self, state: State) -> float:
        """The estimated chance of winning.

        Args:
            state: A game's `state`, in any phase.

        >>> Expert().chance(gamecore.new("skies", seed=0).state) > 0.9
        True
        """
        thought = Thought(state)
        return thought.chance(thought.root, careful=True)

    def rate(self, view: View, moves: Sequence[Move]) -> list[Rated]:
        """Each move with the chance after it, best first: one move deeper than `choose`.

        Args:
            view: What a bot is given.
            moves: Some or all of the legal moves.
        """
        return finish(Thought(view.state).rating(moves))
