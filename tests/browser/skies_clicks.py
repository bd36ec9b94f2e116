"""Playing Under Falling Skies with the pointer, with a twin game that knows where things are."""

from gamecore.draw.table import Focus, table_of


def scene_of(game):
    return table_of(game.rules).scene(game.state, Focus(0, game.legal_moves()))


def areas_for(game, move):
    """The areas to click, in order. None if the move has a button instead."""
    if move.verb == "place":
        die, space = move.args
        return [f"die {game.position()['hand'].index(die)}", f"base {space}"]
    if move.verb == "dig":
        return [f"base {game.state.digger}"]
    if move.verb == "spawn":
        return [f"sky {move.args[0]}{game.state.mothership}"]
    return [f"base {move.args[0]}"] if move.verb in ("use", "robot") else None


def follow(game, move):
    """Play a move on the twin, then the drops that the widget makes by itself."""
    table = table_of(game.rules)
    while move:
        game.play(move)
        move = table.plays_itself(game.state, game.legal_moves())


def play_by_clicks(tab, game, move):
    scene, areas = scene_of(game), areas_for(game, move)
    for key in areas or []:
        tab.click(scene, key)
    if areas is None:
        tab.press(str(table_of(game.rules).move_label(game.state, move)))
    follow(game, move)
