"""Pig, a whole fourth game: roll for points, and hold before a 1 wipes them out.

It proves that a game needs no change to `gamecore/`. docs/adding-a-game.md walks through it.
"""

from typing import Annotated, ClassVar, NamedTuple

from gamecore.engine.errors import BadSetup
from gamecore.engine.rulebook import Rulebook
from gamecore.engine.schema import Count, Model, validate
from gamecore.engine.text import Text
from pydantic import Field

from gamecore.draw import parts
from gamecore.draw.table import Button, Table
from gamecore.engine.cards import replaced
from gamecore.engine.moves import Move, misspelt, split_move
from gamecore.engine.rules import CHANCE, NOBODY, Rules, player_name, refuse, silent

MESSAGES = {
    "source": ["folk rules", "règles populaires"],
    "words": {"round": ["turn", "tour"], "play": ["play", "jeu"]},
    "facts": {"score": ["Score", "Score"]},
    "rule": {
        "throw": {
            "section": "1",
            "title": ["Throwing", "Lancer"],
            "text": ["A throw adds to the pot; a 1 loses it.", "Un jet grossit le pot, sauf un 1."],
            "refusal": ["Throw, then give the face.", "Lancez, puis donnez la face."],
            "event": {
                "throw": ["{who} throws.", "{who} lance."],
                "gain": ["A {face}: the pot is {pot}.", "Un {face} : le pot vaut {pot}."],
                "bust": ["A 1: the pot is lost.", "Un 1 : le pot est perdu."],
            },
        },
        "hold": {
            "section": "2",
            "title": ["Holding", "S'arrêter"],
            "text": ["Holding banks the pot.", "S'arrêter encaisse le pot."],
            "refusal": ["The pot is empty: throw.", "Le pot est vide : lancez."],
            "event": {"hold": ["{who} banks {pot}.", "{who} encaisse {pot}."]},
        },
    },
}
MOVES = [Move("throw"), Move("hold"), *(Move.of("roll", face) for face in range(1, 7))]


class Setup(Model):
    target: Annotated[Count, Field(ge=1)] = 20


class Position(Model):
    turn: Count = 1
    scores: tuple[Count, Count] = (0, 0)
    pot: Count = 0
    rolling: bool = False


class State(NamedTuple):
    target: int
    turn: int
    scores: tuple[int, int]
    pot: int
    rolling: bool

    @property
    def player(self):
        return (self.turn - 1) % 2


class PigTable(Table):
    def draw(self, scene, view, focus):
        for player, score in enumerate(view.scores):
            parts.panel(scene, 100 + 500 * player, 150, 200, 120, focus.name(player))
            scene.text(200 + 500 * player, 215, f"{score} / {view.target}", 28)
        parts.die(scene, 450, 210, 100, view.pot, "#ffffff", pips=False)
        scene.area("die", 400, 160, 100, 100, self.rules.book.rule("pig.throw").text, move="throw")

    def prompt(self, view, focus):
        return Text("{who}: throw or hold.", "{who} : lancez ou non.", who=focus.name(view.player))

    def describe(self, view):
        return [Text("Scores {s}, pot {p}.", "Scores {s}, pot {p}.", s=view.scores, p=view.pot)]

    def buttons(self, view, focus):
        return [Button(Text("Hold", "S'arrêter"), "hold")]


class Pig(Rules):
    name, title, table = "pig", "Pig", PigTable
    book = Rulebook(name, MESSAGES)
    examples: ClassVar = {"throw": "throw", "hold": "hold", "roll": "roll 4"}

    def setup(self, options, pack, luck):
        return validate(Setup, options, BadSetup).model_dump()

    def start(self, setup, pack, position):
        return State(setup["target"], **validate(Position, position, BadSetup).model_dump())

    def actor(self, state):
        return NOBODY if self.winners(state) else CHANCE if state.rolling else state.player

    def parse(self, state, text):
        verb, words = split_move(text, self.examples)
        if (move := Move.of(verb, *words)) not in MOVES:
            raise misspelt(text, self.examples[verb])
        return move

    def candidates(self, state):
        return MOVES

    def refusal(self, state, move):
        if state.rolling != (move.verb == "roll"):
            return refuse("throw")
        return refuse("hold") if move == "hold" and not state.pot else None

    def apply(self, state, move, log=silent):
        who, passed = player_name(state.player), state._replace(turn=state.turn + 1, pot=0)
        if move == "throw":
            log("throw", after := state._replace(rolling=True), who=who)
        elif move == "hold":
            scores = replaced(state.scores, state.player, state.scores[state.player] + state.pot)
            log("hold", after := passed._replace(scores=scores), who=who, pot=state.pot)
        elif (face := int(move.args[0])) == 1:
            log("bust", after := passed._replace(rolling=False))
        else:
            after = state._replace(pot=state.pot + face, rolling=False)
            log("gain", after, face=face, pot=after.pot)
        return after

    def place(self, state):
        return state.turn, state.pot

    def chance(self, state, luck):
        return Move.of("roll", luck.below(6) + 1)

    def position(self, state):
        return Position(**{f: getattr(state, f) for f in Position.model_fields}).model_dump(
            mode="json"
        )

    def clock(self, state):
        return state.turn, "play"

    def players(self, state):
        return 2

    def winners(self, state):
        return tuple(p for p, score in enumerate(state.scores) if score >= state.target)

    def facts(self, state, player):
        return {"score": state.scores[player]}
