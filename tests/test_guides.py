"""Each game's guide is played through, and held to the way that we teach."""

import copy
import random
import re

import pytest

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.lessons.guide import find_guide
from gamecore.lessons.guided_game import GuidedGame, Status, steps_reached

GAMES = ["skies", "stellarium", "sillage"]
pytestmark = pytest.mark.parametrize("name", GAMES)


def walk(name):
    """The guided game at each moment of its script, played as it is written."""
    game = GuidedGame(find_guide(name))
    while game.stage is not Status.FREE:
        yield game
        if game.stage is Status.DONE:
            game.go_on()
        else:
            assert game.stage is Status.TO_PLAY and game.player == game.guide.player
            game.play(game.model_move())
    yield game


def finished(name):
    *_, game = walk(name)
    rng = random.Random(0)
    while not game.finished:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_it_is_a_real_game_from_the_ordinary_start(name):
    guide, game = find_guide(name), finished(name)
    written = [move for step in guide.step for move in step.moves]
    assert game.moves[: len(written)] == written
    assert "position" not in game.record()
    assert gamecore.Game.from_record(game.record()).position() == game.position()
    assert steps_reached(name, game.moves) == (len(guide.step),) * 2


def test_each_goal_is_met_by_its_own_moves(name):
    guide = find_guide(name)
    game = gamecore.new(name, chance="manual", seed=guide.seed, **guide.setup)
    for step in guide.step:
        first = len(game.steps)
        game.replay(step.moves)
        for c in step.goal:
            assert c.met_by(c.value(game.rules, game.state, game.steps[first:], guide.player)), step


def test_help_fades(name):
    steps = find_guide(name).step
    kinds = ["free" if s.free else "result" if s.goal else "click" for s in steps if s.do]
    assert kinds[0] == "click" and "result" in kinds and kinds[-1] == "free"
    free = [bool(step.free) for step in steps]
    assert free == sorted(free)
    assert all(game.step.do for game in walk(name) if game.stage is Status.TO_PLAY)


def test_it_is_short_and_in_both_languages(name):
    guide = find_guide(name)
    texts = [guide.ending, *(t for s in guide.step for t in (s.say, s.do, s.then) if t)]
    assert all(english != french for english, french in texts)
    assert sum(len(english.split()) for english, _ in texts) <= 1000
    for text in (text for step in guide.step for text in step.say or ()):
        assert len(re.findall(r"[.!?](?:\s|$)", text)) <= 2, text


def test_it_names_real_rules_and_parts(name):
    marked, named = set(), set(find_guide(name).hidden)
    for game in walk(name):
        player = game.guide.player
        view = game.rules.view(game.state, player)
        marked |= set(table_of(game.rules).scene(view, Focus(player)).parts)
        named |= {*game.step.show, *game.step.light}
    assert named <= marked
    assert game.taught <= set(game.rules.book.rules)


def test_no_legal_move_is_a_dead_end(name):
    rng = random.Random(1)
    for game in walk(name):
        if game.stage is not Status.TO_PLAY:
            continue
        others = [move for move in game.legal_moves() if move != game.model_move()]
        for move in rng.sample(others, min(3, len(others))):
            trial = copy.copy(game)
            trial.play(move)
            while trial.stage is Status.TO_PLAY and trial.index == game.index:
                trial.play(rng.choice(trial.legal_moves()))
            trial.go_on()
            assert trial.index >= game.index
            assert trial.stage is not Status.TO_PLAY or trial.model_move() in trial.legal_moves()


def test_it_resumes_at_the_same_step(name):
    for game in walk(name):
        again = GuidedGame(game.guide)
        again.resume(game.moves, game.index)
        assert (again.index, again.stage, again.moves) == (game.index, game.stage, game.moves)
        assert steps_reached(name, game.moves)[0] <= game.index + 1


def test_a_step_that_ends_with_a_verb_takes_every_way_to_its_goal(name):
    """Such as Stellarium's test, with a fragment spent up, one spent down, and then the tile."""
    for game in walk(name):
        if not game.step.until or game.played_a_part:
            continue
        ways, seen, passes = [game], set(), []
        for way in ways:
            for move in way.legal_moves():
                trial = copy.copy(way)
                trial.play(move)
                if move.verb == game.step.until:
                    met = all(progress.met for progress in trial.progress())
                    assert trial.stage is (Status.DONE if met else Status.ASTRAY)
                    passes += [len(trial.moves) - len(game.moves)] * met
                elif trial.player == game.player and repr(trial.state) not in seen:
                    assert trial.stage is Status.TO_PLAY
                    seen.add(repr(trial.state))
                    ways.append(trial)
        assert max(passes) > len(game.step.moves)
        return
    assert name != "stellarium"
