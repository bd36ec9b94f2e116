from gamecore.engine.game import Game
from gamecore.lessons.fields import Field, Group, Position
from gamecore.words.text import Text


def fields(position: Position, game: Game) -> list[Field]:
    group = Group(Text("Table", "Table"))
    group.add(Text("Points in the pot", "Points du pot"), position, "pot")
    return group.fields


def settle(position: Position) -> Position:
    return position
