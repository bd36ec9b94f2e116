"""Pig, a whole small game: roll for points, and hold before a 1 wipes them out.

Copy it to start a game of your own. docs/adding-a-game.md walks through it.
"""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from gamecore.draw import parts
from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Table
from gamecore.engine.cards import replaced
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import Log, Refusal, player_name, refuse
from gamecore.engine.verbs import Chance, Phase, Verb, among
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.packs import Pack
from gamecore.formats.schema import Count, Model, validate
from gamecore.words.errors import BadSetup
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text

MESSAGES = {
    "source": ["folk rules", "règles populaires"],
    "words": {
        "round": ["turn", "tour"],
        "play": ["play", "jeu"],
        "prompt": ["{who}: throw or hold.", "{who} : lancez ou arrêtez-vous."],
        "position": ["Scores {scores}, pot {pot}.", "Scores {scores}, pot {pot}."],
        "hold": ["Hold", "S'arrêter"],
    },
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
BOOK = Rulebook("pig", MESSAGES)
FACES = range(1, 7)


class Options(Model):
    target: Annotated[Count, Field(ge=1)] = 20


class State(Model):
    target: Count
    turn: Count = 1
    scores: tuple[Count, Count] = (0, 0)
    pot: Count = 0
    rolling: bool = False

    @property
    def player(self) -> int:
        return (self.turn - 1) % 2

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)


def throw(state: State, log: Log) -> State:
    log("throw", after := state.changed(rolling=True), who=player_name(state.player))
    return after


def roll(state: State, log: Log, face: int) -> State:
    if face == 1:
        log("bust", after := state.changed(turn=state.turn + 1, pot=0, rolling=False))
    else:
        after = state.changed(pot=state.pot + face, rolling=False)
        log("gain", after, face=face, pot=after.pot)
    return after


def hold(state: State, log: Log) -> State:
    scores = replaced(state.scores, state.player, state.scores[state.player] + state.pot)
    after = state.changed(turn=state.turn + 1, pot=0, scores=scores)
    log("hold", after, who=player_name(state.player), pot=state.pot)
    return after


THROW = Verb("throw", throw)
HOLD = Verb("hold", hold, refusal=lambda state: None if state.pot else refuse("hold"))
ROLL = Chance(
    "roll FACE",
    roll,
    example="roll 4",
    outcomes=lambda state: [((face,), 1) for face in FACES],
    place=lambda state: (state.turn, state.pot),
)


class PigTable(Table[State]):
    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        for player, score in enumerate(view.scores):
            parts.panel(scene, 100 + 500 * player, 150, 200, 120, focus.name(player))
            scene.text(200 + 500 * player, 215, f"{score} / {view.target}", 28)
        parts.die(scene, 450, 210, 100, view.pot, "#ffffff", pips=False)
        scene.area("die", 400, 160, 100, 100, BOOK.rule("pig.throw").text, move="throw")

    def prompt(self, view: State, focus: Focus) -> Text:
        return BOOK.word("prompt")(who=focus.name(view.player))

    def describe(self, view: State) -> list[Text]:
        return [BOOK.word("position")(scores=view.scores, pot=view.pot)]

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        return [Button(BOOK.word("hold"), "hold")]


class Pig(PhasedRules[State]):
    name, title, table, options_model, seats = "pig", "Pig", PigTable, Options, 2
    book = BOOK
    phases = (Phase("choose", THROW, HOLD), Phase("roll", ROLL), Phase("over"))
    words: ClassVar = {"FACE": among(FACES, int)}

    def start(self, setup: JsonLike, pack: Pack, position: JsonLike) -> State:
        return validate(State, {**position, **setup}, BadSetup)

    def position(self, state: State) -> Json:
        return state.model_dump(mode="json", exclude={"target"})

    def phase(self, state: State) -> str:
        return "over" if self.winners(state) else "roll" if state.rolling else "choose"

    def to_move(self, state: State) -> int:
        return state.player

    def untimely(self, state: State, verb: str) -> Refusal:
        return refuse("throw")

    def clock(self, state: State) -> tuple[int, str]:
        return state.turn, "play"

    def winners(self, state: State) -> tuple[int, ...]:
        return tuple(p for p, score in enumerate(state.scores) if score >= state.target)

    def facts(self, state: State, player: int) -> dict[str, int]:
        return {"score": state.scores[player]}
