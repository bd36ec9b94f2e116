"""Each guided game, walked by clicks, with wrong ones on the way."""

import pytest

import gamecore
from gamecore.draw.scene import Area
from gamecore.lessons.guided_game import Stage
from gamecore.words.text import say


class Walker:
    """Clicks in the browser, and does the same on a twin here, which knows where things are."""

    def __init__(self, tab, name):
        self.tab, self.twin = tab, gamecore.tutorial(name)

    def next(self):
        button = self.twin.card.next_button
        self.tab.press(button.description)
        button.click()

    def play(self, move):
        twin = self.twin
        for _, target in twin.moves.routes([move])[move]:
            if isinstance(target, Area):
                self.tab.click(twin.board.scene, target.key)
                twin.board.click(target.key)
            else:
                self.tab.press(label := say(target.label))
                next(b for b in twin.moves.action_buttons if b.description == label).click()

    def sees_the_card(self):
        for line in filter(None, self.twin.card.lines(self.twin.game)):
            self.tab.sees(say(line))


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_a_guided_game_by_clicks(lab, name):
    tab = lab.run(f"import gamecore; gamecore.tutorial({name!r})")
    walker, slips = Walker(tab, name), 0
    game = walker.twin.game
    while game.stage is not Stage.FREE:
        walker.sees_the_card()
        if game.stage is not Stage.TO_PLAY:
            walker.next()
            continue
        others = [move for move in game.legal_moves() if move != game.model_move()]
        visible = [m for m, route in walker.twin.moves.routes(others[:4]).items() if route]
        if visible and not game.step.goal and not slips:
            slips += 1
            walker.play(visible[0])
            assert game.stage is Stage.ASTRAY
        else:
            walker.play(game.model_move())
    walker.sees_the_card()
    assert slips and tab.is_drawn()
