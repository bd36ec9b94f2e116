"""A teacher's game with every optional part of the release's `adding-a-game.md`."""

from pathlib import Path
from typing import ClassVar

from gamecore.bots.search import Searcher
from gamecore.formats.packs import Pack
from gamecore.formats.schema import Count, Model
from tests.release.released_pig import Pig


class Target(Model):
    id: str
    points: Count


class HogPack(Pack):
    tables: ClassVar = ("targets",)
    targets: tuple[Target, ...]


def cautious(view, moves):
    return "hold" if view["pot"] >= 4 else "throw"


class Hog(Pig):
    folder = Path(__file__).parent
    pack_model = HogPack
    editing = "tests.release.own_game.editing"
    bots: ClassVar = {"greedy": cautious, "expert": "tests.release.own_game.rules:Expert"}

    def setup(self, options, pack, luck):
        return super().setup({"target": pack.targets[0].points, **options}, pack, luck)


HOG = Hog()


class Expert(Searcher):
    rules = HOG
    playouts = 16

    def candidates(self, view, moves):
        return list(moves)

    def quick_move(self, state, rng):
        return self.rules.check(state, "hold" if state.pot >= 4 else "throw")

    def features(self, state, player):
        return [state.scores[player]]

    def rounds_left(self, state):
        return max(0, state.target - max(state.scores)) / 4
