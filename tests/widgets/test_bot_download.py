"""The file that a learner downloads plays as the bot in their notebook does."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import gamecore

CELLS = [
    "import gamecore\nfrom functools import cache\nimport this_is_no_module",
    "WEIGHTS = {'g': 1}\nunrelated = 'a secret'\nmove = 'a global that the bot does not read'",
    "def pips(die):\n    return 0",
    "for colour in 'w':\n    WEIGHTS[colour] = -1\nWEIGHTS.update(g=2)\nprint(WEIGHTS)",
    "greedy = gamecore.bot('skies', 'greedy')\ngamecore.new('skies')",
    """class Fussy:
    def __init__(self, keep):
        self.keep = keep

    def choose(self, view, moves):
        places = [move for move in moves if move.verb == 'place']
        places.sort(key=lambda move: WEIGHTS[move.args[0][0]] * pips(move.args[0]))  # é
        return greedy(view, places[-self.keep :] or moves)""",
    "def broken(:",
    "@cache\ndef pips(die):\n    return int(die[1])",
    "mine = Fussy(3)",
    "link = gamecore.download_bot('skies', mine)",
]


@pytest.fixture
def notebook(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), user_ns={})
    monkeypatch.setattr("gamecore.host.shell", lambda: shell)

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        return shell.user_ns

    return run


def test_the_file_holds_what_the_bot_needs_and_plays_the_same_games(notebook, tmp_path):
    names = notebook(*CELLS)
    source = names["link"].source
    assert "# é" in source
    assert not any(word in source for word in ("secret", "global", "return 0", "print", ".new"))
    in_file = {}
    exec(source, in_file)
    here, there = (
        gamecore.simulate("skies", bot, games=1, seed=0).game(0)
        for bot in (names["mine"], in_file["choose"])
    )
    assert here.moves == there.moves
    (tmp_path / "mine.py").write_text(source, "utf-8")
    assert gamecore.tournament("skies", tmp_path, games=1, seed=0).problems.empty


def test_the_link_follows_a_change_and_is_withdrawn_while_the_bot_fails(notebook):
    link = notebook(*CELLS, "mine = Fussy(5)")["link"]
    assert "Fussy(5)" in link.source and "Fussy(3)" not in link.source
    assert 'download="mine.py"' in link.link.value
    notebook("def pips(die):\n    return 1 / 0")
    assert "ZeroDivisionError" in link.link.value and "href" not in link.link.value


def test_a_bot_without_a_name_is_refused(notebook):
    with pytest.raises(gamecore.GameError, match="my_bot ="):
        gamecore.download_bot("skies", lambda view, moves: moves[0])
