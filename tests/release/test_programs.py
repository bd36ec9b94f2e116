"""A program written against the first release: its reference, its commands and its imports."""

import json
import random
import shutil
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

import gamecore
from gamecore.cli import main

SAMPLES = Path(__file__).parents[1] / "samples"
IMPORTS = {
    "draw": "parts",
    "draw.table": "Button Table",
    "engine.cards": "HIDDEN Pile add deal_unseen hide remove replaced",
    "words.errors": "BadSetup",
    "lessons.fields": "Field Group",
    "engine.luck": "Luck",
    "engine.moves": "Move misspelt split_move",
    "engine.phased": "PhasedRules",
    "engine.verbs": "Chance Phase Verb among",
    "engine.registry": "register",
    "words.rulebook": "Rulebook",
    "engine.rules": "CHANCE NOBODY player_name refuse silent",
    "formats.schema": "Count Model validate",
    "bots.search": "Searcher",
    "words.text": "Text",
    "sillage": "influence_sandbox",
    "skies": "descent_explorer habit",
    "skies.bots.expert": "Expert",
    "skies.bots.fast": "is_compiled play_games prepare",
    "stellarium": "collision_bench gap_explorer success_chance",
}
HAND = {"hand": ["g2", "g4", "g6", "w1", "w5"]}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        assert main(line.split()) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    return run


def first(view, moves):
    return min(moves)


def finished(name, **options):
    game, bot = gamecore.new(name, seed=1, **options), gamecore.bot(name, first)
    while not game.over:
        game.play(bot.choose(game))
    return game


@pytest.mark.parametrize("module", IMPORTS)
def test_an_import_that_was_shown_still_works(module):
    names = IMPORTS[module].split()
    found = __import__(f"gamecore.{module}", fromlist=names)
    assert [name for name in names if not hasattr(found, name)] == []


def test_a_game_and_its_members(tmp_path):
    options = {"seed": 7, "chance": "seeded", "position": HAND, "pack": None, "lang": "fr"}
    game = gamecore.new("skies", **options, city="new-york", damaged=False, threat=1)
    assert isinstance(game, gamecore.Game)
    assert (game.seed, game.setup["city"], game.player, game.over) == (7, "new-york", 0, False)
    move = next(move for move in game.legal_moves() if move == "place g4 B2")
    assert (move.verb, list(move.args)) == ("place", ["g4", "B2"])
    events = game.play(move=" PLACE  g4 b2")
    assert gamecore.rule(events[0].rule).id == events[0].rule
    assert list(map(str, game.events(player="public"))) == list(map(str, events))
    assert (game.can_undo, game.can_redo, game.winners) == (True, False, [])
    game.undo()
    game.redo()
    assert (game.moves, game.fork(moves=0).moves) == (["place g4 B2"], [])
    game.save(path=tmp_path / "game.json")
    loaded = gamecore.load(path=tmp_path / "game.json", lang="en")
    assert loaded.record() == game.record()
    assert json.loads(json.dumps(loaded.position(player=0)))["hand"] == ["g2", "g6", "w1", "w5"]
    assert finished("skies").rematch().setup["damaged"]


def test_rules_languages_and_errors(tmp_path):
    rule = gamecore.rule("skies.descent")
    assert rule.origin == "book"
    english = [str(part) for part in (rule.title, rule.text, rule.source)]
    gamecore.set_language(lang="fr")
    assert str(gamecore.rule("skies.descent").text) not in english
    game = gamecore.new("skies", position=HAND)
    for error, slip in [
        (gamecore.IllegalMove, lambda: game.play("place g3 B2")),
        (gamecore.NotAMove, lambda: game.play("xyzzy")),
        (gamecore.BadSetup, lambda: gamecore.new("skies", threat=9)),
        (gamecore.BadFile, lambda: gamecore.load(tmp_path / "none.json")),
    ]:
        with pytest.raises(error) as caught:
            slip()
        assert isinstance(caught.value, gamecore.GameError)
        assert error is not gamecore.IllegalMove or gamecore.rule(caught.value.rule)


def test_the_widgets():
    game = gamecore.new("sillage", seed=1, players=2, rounds=5, duel_threshold=True)
    assert gamecore.play(game, bots=[None, None], open_hands=True).game.seed == 1
    assert gamecore.play(game="skies", bots={0: None}).game.moves
    assert "skies/research-order" in gamecore.examples(game="skies")
    assert gamecore.example(name="skies/research-order").games[0].moves
    assert "skies/first-fall" in gamecore.exercises(game="skies")
    assert not gamecore.exercise(source="skies/first-fall").solved
    assert not gamecore.exercise(SAMPLES / "exercise-1.json").solved
    skies, stellarium, sillage = (
        import_module(f"gamecore.{name}") for name in ("skies", "stellarium", "sillage")
    )
    column = {"ships": ["B11", "B13"], "column": "B", "die": 3, "room": "aa-gun"}
    for shown in [
        gamecore.step(game, player=0),
        gamecore.step(SAMPLES / "record-1-saved.json"),
        gamecore.exercise(),
        gamecore.predict(question="How many?", answer=2, choices=[1, 2]),
        gamecore.predict(("Is it?", "Est-ce ?"), True),
        gamecore.author(source="skies"),
        gamecore.my_work(),
        skies.descent_explorer(**column, hard_tiles=[1], mothership=2),
        stellarium.gap_explorer(need={"fire": 2}),
        stellarium.collision_bench(),
        sillage.influence_sandbox(players=2, position=None, duel_threshold=True, pack=None),
    ]:
        assert shown._repr_mimebundle_()


def test_bots_and_their_view():
    class Mine:
        def choose(self, view, moves):
            assert view.position["hand"] == view["hand"] == HAND["hand"]
            assert (view.player, isinstance(view.rng, random.Random)) == (0, True)
            assert "g4" not in view.after("place g4 B2")["hand"]
            return "place g4 B2"

    from gamecore.skies import habit
    from gamecore.skies.bots.expert import Expert

    game = gamecore.new("skies", seed=0, position=HAND)
    only_b2 = habit(allows=lambda view, die, space: (die, space) == ("g4", "B2"))
    for mine in (Mine, only_b2):
        assert gamecore.bot(game="skies", name=mine).choose(game) == "place g4 B2"
    for name in ("random", "greedy", "expert"):
        assert gamecore.bot("skies", name).choose(game) in game.legal_moves()
    assert 0 <= Expert().chance(game.start) <= 1
    hints = gamecore.hints(game=game)
    assert 1 <= len(hints) <= 3
    assert all(hint.move in game.legal_moves() and 0 <= hint.chance <= 1 for hint in hints)


def test_analysis():
    from gamecore.stellarium import success_chance

    how = {"games": 4, "seed": 0, "rotate": True, "jobs": 1, "progress": False, "lang": "en"}
    how |= {"position": None, "pack": None, "players": 2}
    assert len(gamecore.simulate("sillage", bots=[first, "random"], **how).table) == 4
    setups = [{"rounds": 5}, {"rounds": 6}]
    compared = gamecore.compare("sillage", [first], setups=setups, against="random", **how)
    assert len(compared.table) == 8
    assert gamecore.estimate(values=[3, 5, 7], minus=[1, 2, 3]).value == 3
    # Of the 24 rolls of a d6 and a d4, 4 are equal and 7 are one apart.
    assert success_chance({"fire": 2}) == Fraction(13, 24)

    game = finished("skies", position={"round": 9, "mothership": 11, "purple": [], **HAND})
    review = gamecore.review(game, player=0)
    assert all(m.played != m.better and m.cost > 0 for m in review.mistakes)
    assert -1 <= review.luck <= 1 and -1 <= review.decisions <= 1
    assert review.plot() is not None


def test_the_commands(run, tmp_path):
    gamecore.new("sillage", seed=1).save("mine.json")
    assert "skies/research-order" in run("list")
    assert "[sillage." in run("replay mine.json --view 2 --rules --lang fr")
    run("lab lessons --copy-only")
    run("export mine.json --view all")
    run("export sillage/hottards a.svg --plan 2 --at 0")
    run("export sillage/hottards a.png --plan 1")
    run("export sillage/hottards a.gif --plan 1 --by round --seconds 1 --force")
    run("pack write stellarium cards")
    run("pack check cards")
    Path("class").mkdir()
    shutil.copy(SAMPLES / "attempts-1.json", "class")
    shutil.copy(SAMPLES / "exercise-1.json", ".")
    assert run("results class --csv marks.csv --force --exercises exercise-1.json")
    assert gamecore.results(folder="class", exercises="exercise-1.json")._repr_mimebundle_()
    made = ["lessons/00_start_here.ipynb", "mine.html", "a.svg", "a.png", "a.gif", "marks.csv"]
    assert all((tmp_path / name).stat().st_size for name in made)
    assert gamecore.new("stellarium", pack="cards", element_die=6).legal_moves()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("lab", "--copy-only --port --no-browser --lang"),
        ("show", "--ip --port --no-browser --lang"),
        ("export", "--code --run --lang"),
    ],
)
def test_the_options_that_start_jupyter(command, options, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    offered = capsys.readouterr().out
    assert [option for option in options.split() if option not in offered] == []


def test_python_dash_m():
    command = [sys.executable, "-m", "gamecore", "list"]
    assert "skies/01" in subprocess.check_output(command, text=True)
