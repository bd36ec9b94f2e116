"""What every game must pass. It needs pytest and hypothesis, which the `test` extra installs.

A game's tests subclass `Conformance`, and fill in `game`, `setups` and `check_pieces`.
"""

import json
import random
import string
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import gamecore
from gamecore.draw import picture
from gamecore.draw.table import Focus, table_of
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.engine.rules import CHANCE, NOBODY, AnyState
from gamecore.formats.files import Json
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.examples import find_example
from gamecore.lessons.exercises import find_exercise
from gamecore.words.text import LANGUAGES, say

T = TypeVar("T")
Test = Callable[..., None]
MAX_MOVES = 20_000


def playouts(count: int) -> Callable[[Test], Test]:
    """Run a test on `count` random games, the same ones every time."""
    options = settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a smaller seed is no simpler game
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: options(given(data=st.data(), seed=st.integers(0, 2**32))(test))


def play_at_random(game: Game, rng: random.Random) -> Game:
    for _ in range(MAX_MOVES):
        if game.over:
            return game
        game.play(rng.choice(game.legal_moves()))
    pytest.fail(f"the game with seed {game.seed} does not end")


def states_of(game: Game) -> list[AnyState]:
    return [game.start, *(step.state for step in game.steps)]


def some(items: Sequence[T], rng: random.Random, count: int) -> list[T]:
    return rng.sample(items, min(count, len(items)))


def assert_bilingual(text: object) -> None:
    for lang in LANGUAGES:
        assert say(text, lang).strip()
        assert "{" not in say(text, lang)


class Conformance:
    game: ClassVar[str]
    setups: ClassVar[st.SearchStrategy[Json]]

    def check_pieces(self, position: Json, game: Game) -> None:
        """Assert that `position`, with all its secrets, holds each piece exactly once."""
        raise NotImplementedError

    @property
    def rules(self) -> PhasedRules:
        return rules_of(self.game)

    def played(self, data: st.DataObject, seed: int) -> tuple[Game, random.Random]:
        rng = random.Random(seed)
        game = gamecore.new(self.game, seed=seed, **data.draw(self.setups))
        return play_at_random(game, rng), rng

    @playouts(15)
    def test_play_ends_and_pieces_are_conserved(self, data: st.DataObject, seed: int) -> None:
        game, _ = self.played(data, seed)
        assert game.legal_moves() == []
        assert game.player is None
        for state in states_of(game):
            self.check_pieces(self.rules.position(state), game)

    @playouts(6)
    def test_each_listed_move_applies_and_no_other_does(
        self, data: st.DataObject, seed: int
    ) -> None:
        game, rng = self.played(data, seed)
        rules = self.rules
        states = some(states_of(game), rng, 40)
        seen = {move for state in states for move in some(rules.legal_moves(state), rng, 10)}
        pool = sorted(seen | set(game.moves) | set(rules.examples.values()))
        words = sorted({word for move in pool for word in move.split()})
        for state in states:
            before, listed = rules.position(state), rules.legal_moves(state)
            assert len(set(listed)) == len(listed)
            assert bool(listed) == (rules.actor(state) != NOBODY)
            for move in some(listed, rng, 25):
                assert rules.check(state, f"  {move.swapcase().replace(' ', '  ')} ") == move
                rules.apply(state, move)
            near = [move.split() for move in some(listed, rng, 15)]
            near = [
                [*m[:i], rng.choice(words), *m[i + 1 :]] for m in near for i in range(len(m) + 1)
            ]
            for text in some(pool, rng, 40) + [" ".join(move) for move in near]:
                try:
                    assert rules.check(state, text) in listed
                except gamecore.IllegalMove as error:
                    assert text not in listed
                    assert gamecore.rule(error.rule).id == error.rule
                    assert_bilingual(error.text)
                except gamecore.NotAMove as error:
                    assert text not in listed
                    assert_bilingual(error.text)
            assert rules.position(state) == before

    @playouts(5)
    def test_undo_restores_and_gives_no_fresh_roll(self, data: st.DataObject, seed: int) -> None:
        game, _ = self.played(data, seed)
        moves, decisions = game.moves, [s.move for s in game.steps if s.actor != CHANCE]
        again = gamecore.new(self.game, seed=seed, **game.setup)
        for move in decisions:
            before = again.position()
            again.play(move)
            after = again.position()
            again.undo()
            assert again.position() == before
            again.redo()
            assert again.position() == after
            again.undo()
            again.play(move)
        assert again.moves == moves

    @playouts(6)
    def test_a_saved_record_replays_to_the_same_position(
        self, tmp_path_factory: pytest.TempPathFactory, data: st.DataObject, seed: int
    ) -> None:
        game, rng = self.played(data, seed)
        path = tmp_path_factory.mktemp("records") / "game.json"
        for saved in (game, game.fork(rng.randrange(len(game.steps)))):
            saved.save(path)
            loaded = gamecore.load(path)
            assert (loaded.position(), loaded.moves) == (saved.position(), saved.moves)
        assert play_at_random(loaded, random.Random(1)).moves == (
            play_at_random(saved, random.Random(1)).moves
        )

    @playouts(6)
    def test_any_position_can_be_started_from(self, data: st.DataObject, seed: int) -> None:
        game, rng = self.played(data, seed)
        for state in [*some(states_of(game), rng, 30), game.state]:
            position = json.loads(json.dumps(self.rules.position(state)))
            again = gamecore.new(self.game, chance="manual", position=position, **game.setup)
            assert again.position() == {"setup": game.setup, **position}
            assert again.legal_moves() == self.rules.legal_moves(state)

    @playouts(2)
    def test_chance_lists_every_outcome_with_its_odds(self, data: st.DataObject, seed: int) -> None:
        game, rng = self.played(data, seed)
        rules = self.rules
        for state in some([s for s in states_of(game) if rules.actor(s) == CHANCE], rng, 10):
            odds = dict(rules.outcomes(state))
            assert sorted(odds) == sorted(rules.legal_moves(state))
            assert sum(odds.values()) == 1 and min(odds.values()) > 0
            for player in range(rules.players(state)):
                pooled = dict(rules.outcomes(rules.view(state, player)))
                assert sum(pooled.values()) == 1 and odds.keys() <= pooled.keys()

    @playouts(3)
    def test_a_whole_position_carries_its_setup(self, data: st.DataObject, seed: int) -> None:
        game, rng = self.played(data, seed)
        game = game.fork(rng.randrange(len(game.steps)))
        again = gamecore.new(self.game, position=json.loads(json.dumps(game.position())))
        assert (again.setup, again.position()) == (game.setup, game.position())
        assert "setup" not in again.record()["position"], "a record has it once, at the top"

    @playouts(8)
    def test_every_event_has_both_languages_and_a_rule(
        self, data: st.DataObject, seed: int
    ) -> None:
        game, _ = self.played(data, seed)
        assert all(step.entries for step in game.steps)
        for event in game.events("all") + game.events("public"):
            assert_bilingual(event.text)
            assert event.rule in self.rules.book.rules

    def test_both_languages_fill_the_same_blanks(self) -> None:
        def blanks(template: str) -> set[str]:
            return {name for _, name, _, _ in string.Formatter().parse(template) if name}

        for name, entry in self.rules.book._data["rule"].items():
            pairs = [entry["title"], entry["text"], *entry.get("event", {}).values()]
            for english, french in [*pairs, entry.get("refusal", ["-", "-"])]:
                assert english and french and blanks(english) == blanks(french), name
            assert entry["text"][0] != entry["text"][1], name

    @playouts(5)
    def test_a_view_holds_no_secret_and_all_that_a_player_needs(
        self, data: st.DataObject, seed: int
    ) -> None:
        game, rng = self.played(data, seed)
        rules = self.rules
        for state in some(states_of(game), rng, 30):
            for player in range(rules.players(state)):
                view = rules.view(state, player)
                guess = rules.sample(view, player, rng)
                self.check_pieces(rules.position(guess), game)
                assert rules.view(guess, player) == view
                if rules.actor(state) == player:
                    moves = rules.legal_moves(state)
                    assert rules.legal_moves(view) == rules.legal_moves(guess) == moves

    @playouts(3)
    def test_every_moment_can_be_drawn_and_told(self, data: st.DataObject, seed: int) -> None:
        game, rng = self.played(data, seed)
        rules, table = self.rules, table_of(self.rules)
        for event in some(game.events(rng.choice(["public", "all", 0])), rng, 40):
            scene = table.scene(event.state, Focus(events=[event]), rng.choice(LANGUAGES))
            for text in table.describe(event.state):
                assert_bilingual(text)
        assert len(picture.image(scene, 1).getcolors(10**6) or ()) > 2
        for text in [table.result(game.state)[0], *(text for _, text in table.legend())]:
            assert_bilingual(text)
        for name in rules.facts(game.state, 0):
            assert_bilingual(rules.book.fact(name))

    @playouts(3)
    def test_every_click_is_answered(self, data: st.DataObject, seed: int) -> None:
        game, rng = self.played(data, seed)
        rules, table = self.rules, table_of(self.rules)
        for state in some([s for s in states_of(game) if rules.actor(s) >= 0], rng, 12):
            view = rules.view(state, rules.actor(state))
            focus = Focus(rules.actor(state), rules.legal_moves(state))
            for move in some(list(focus.moves), rng, 10):
                assert_bilingual(table.move_label(view, move))
            for _ in range(4):
                assert_bilingual(table.prompt(view, focus))
                assert len(table.buttons(view, focus)) <= 8
                areas = table.scene(view, focus).areas
                for area in areas:
                    assert_bilingual(area.tip)
                    if area.move:
                        rules.parse(state, area.move)
                picks = [area.pick for area in areas if area.pick is not None]
                picked = rng.choice(picks) if picks else ()
                focus = focus._replace(picked=picked, hover=rng.choice(areas).key)

    @playouts(2)
    def test_the_simple_bots_finish_a_game(self, data: st.DataObject, seed: int) -> None:
        for name in ["random", *({"greedy"} & set(self.rules.bots))]:
            game = gamecore.new(self.game, seed=seed, **data.draw(self.setups))
            bot = gamecore.bot(self.game, name)
            while not game.over:
                move = bot.choose(game)
                assert move in game.legal_moves()
                game.play(move)

    def test_every_example_replays(self) -> None:
        for name in gamecore.examples(self.game):
            example = find_example(name)
            for number, plan in enumerate(example.plans):
                game = example.replay(number)
                assert len(game.moves) == len(plan.moves)
                if plan.refused:
                    with pytest.raises(gamecore.IllegalMove):
                        game.play(plan.refused)

    def test_every_exercise_can_be_solved_and_failed(self) -> None:
        for name in gamecore.exercises(self.game):
            exercise = find_exercise(name)
            assert exercise.task[0] != exercise.task[1], name
            if exercise.ask:
                assert exercise.accepts(exercise.answer()), name
                assert not exercise.accepts(exercise.answer() + 1), name
                continue
            assert len(exercise.hints) >= 2, name
            steps = exercise.solved().steps[len(exercise.opening) :]
            solution = [step.move for step in steps if step.actor == exercise.player]
            for moves, status in ((solution, "solved"), (exercise.mistake, "failed")):
                attempt = Attempt(exercise)
                for move in moves:
                    if attempt.status == "open":
                        attempt.play(move)
                assert attempt.status == status, name
