"""The public functions, and the list of games. Heavy layers load on first use."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game, check_language
from gamecore.engine.registry import register, rule_named, rules_of
from gamecore.engine.rules import Viewer
from gamecore.formats import files
from gamecore.words.errors import GameError
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, phrase, quote, switch_language
from gamecore.work import finish

if TYPE_CHECKING:
    from gamecore.analysis.coach import Hint
    from gamecore.analysis.intervals import Estimate
    from gamecore.analysis.results import Comparison, Simulation
    from gamecore.analysis.standings import Tournament
    from gamecore.classroom.results import Results
    from gamecore.widgets.analysis_board import AnalysisBoard
    from gamecore.widgets.answers import Prediction
    from gamecore.widgets.author import Author
    from gamecore.widgets.exercise import Puzzle, Question
    from gamecore.widgets.my_work import ExerciseOpener, MyWork
    from gamecore.widgets.player import Player
    from gamecore.widgets.practice import NamedPrediction, Practice
    from gamecore.widgets.review import Review
    from gamecore.widgets.stepper import ExampleStepper, Stepper
    from gamecore.widgets.tutorial import Tutorial

register("skies", "gamecore.skies.game:SKIES")
register("stellarium", "gamecore.stellarium.game:STELLARIUM")
register("sillage", "gamecore.sillage.game:SILLAGE")


def new(
    game: str,
    *,
    seed: int | None = None,
    chance: str = "seeded",
    position: Mapping[str, Any] | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Game:
    """Start "skies", "stellarium" or "sillage". With `chance="manual"` you type the dice."""
    rules = rules_of(game)
    return Game(rules, setup, seed=seed, chance=chance, position=position, pack=pack, lang=lang)


def load(path: files.PathLike, *, lang: str | None = None) -> Game:
    """Open a saved record."""
    lang = None if lang is None else check_language(lang)
    try:
        return Game.from_bytes(files.read_bytes(path), lang=lang)
    except GameError as error:
        failure = files.in_file(path, error.text)
        failure.lang = lang
        raise failure from error


def tutorial(game: str) -> Tutorial:
    """A first game with a guide, for someone who has never seen it. It keeps its place."""
    from gamecore.lessons.guide import find_guide
    from gamecore.widgets.tutorial import Tutorial

    return Tutorial(find_guide(game))


def play(
    game: Game | str,
    *,
    bots: Sequence[Any] | Mapping[int, Any] | None = None,
    open_hands: bool = False,
    tutor: bool = False,
) -> Player:
    """The interactive board. `bots` fills seats, as in `[None, "greedy"]` or `{1: "greedy"}`.

    The `tutor` stops you after a costly move, says why, and offers to take it back.
    """
    from gamecore.widgets.player import Player

    game = new(game) if isinstance(game, str) else _a_game(game)
    return Player(game, bots=bots, open_hands=open_hands, tutor=tutor)


def step(game: Game | files.PathLike, *, player: Viewer = "public") -> Stepper:
    """Step through a game or a saved record, as a player, the "public" or "all" saw it."""
    from gamecore.widgets.player import side_board
    from gamecore.widgets.stepper import Stepper

    return Stepper(game if isinstance(game, Game) else load(game), side_board, player=player)


def example(name: str) -> ExampleStepper:
    """Step through a worked example, such as "skies/research-order"."""
    from gamecore.lessons.examples import find_example
    from gamecore.widgets.player import side_board
    from gamecore.widgets.stepper import ExampleStepper

    return ExampleStepper(find_example(name), side_board)


def exercise(source: files.PathLike | None = None) -> Puzzle | Question | ExerciseOpener:
    """An exercise that checks the answer: a name such as "skies/line-them-up", or a file.

    With neither, it is a button that asks for the file.
    """
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.exercise import widget_for
    from gamecore.widgets.my_work import ExerciseOpener

    return ExerciseOpener(widget_for) if source is None else widget_for(find_exercise(source))


def author(source: Game | files.PathLike = "skies") -> Author:
    """Make an exercise by clicking: from a game or its name, or from an exercise or its file."""
    from gamecore.lessons.exercises import find_exercise
    from gamecore.widgets.author import Author

    if isinstance(source, str) and not set(source) & set("./\\"):
        source = new(source)
    return Author(source if isinstance(source, Game) else find_exercise(source))


def my_work() -> MyWork:
    """What you have done in the lessons, and the file of your attempts to hand in."""
    from gamecore.widgets.exercise import widget_for
    from gamecore.widgets.my_work import MyWork

    return MyWork(widget_for)


def results(folder: files.PathLike, *, exercises: Any = None) -> Results:
    """Mark a folder or a .zip of learners' files, by replaying every attempt.

    Your own exercises are read from the folder, or from `exercises`: a file, a folder or a list.
    """
    from gamecore.classroom.results import Results

    def on_a_page(marked: Results) -> object:
        from gamecore.widgets.class_results import ResultsView

        return ResultsView(marked)._repr_mimebundle_()

    return Results(folder, exercises, on_a_page)


def predict(
    question: str | tuple[str, str], answer: object = ..., *, choices: Sequence[object] = ()
) -> Prediction | NamedPrediction:
    """Ask for a prediction, and show `answer` only once the learner has committed to one.

    The question, and any choice in words, is one text or an (English, French) pair. The name of a
    lesson's question needs no answer: it comes with a position, and the rules work it out.
    """
    from gamecore.lessons.questions import find_prediction
    from gamecore.widgets.answers import Prediction
    from gamecore.widgets.practice import NamedPrediction

    if answer is ...:
        return NamedPrediction(find_prediction(question))
    text = Text(question, question) if isinstance(question, str) else Text(*question)
    return Prediction(text, answer, choices)


def practice(game: str, *, seed: int | None = None) -> Practice:
    """Endless short questions on a game's rules, most often on those that you have got wrong."""
    from gamecore.widgets.practice import Practice

    return Practice(rules_of(game), seed=seed)


def examples(game: str | None = None) -> list[str]:
    """The names of the worked examples."""
    from gamecore.lessons.examples import bundled

    return list(bundled("examples", game))


def exercises(game: str | None = None) -> list[str]:
    """The names of the exercises."""
    from gamecore.lessons.examples import bundled

    return list(bundled("exercises", game))


def bot(game: str, name: Any) -> Bot:
    """A bundled bot ("random", "greedy", "expert"), or your own function or class."""
    return Bot(rules_of(game), name)


def simulate(
    game: str,
    bots: Any,
    *,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, Any] | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Simulation:
    """Play many games, with a bot for each seat. The result's `table` has a row for each game.

    With `trace`, its `rounds` and `decisions` have a row for each of those.
    """
    from gamecore.analysis import simulation

    rules = rules_of(game)
    how = simulation.plan(games, seed, rotate, jobs, progress, lang, _notebook_bar(), trace, level)
    return simulation.simulate(rules, bots, {**setup, "position": position, "pack": pack}, how)


def compare(
    game: str,
    bots: Any,
    *,
    setups: Sequence[Mapping[str, Any]] | Mapping[str, Mapping[str, Any]] | None = None,
    against: Any = None,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, Any] | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Comparison:
    """Play the same seeds with each bot in each of `setups`, and measure each against the first.

    `against` fills the other seats, with "greedy" by default.
    """
    from gamecore.analysis import simulation

    rules = rules_of(game)
    how = simulation.plan(games, seed, rotate, jobs, progress, lang, _notebook_bar(), trace, level)
    options = {**setup, "position": position, "pack": pack}
    return simulation.compare(rules, bots, setups, against, options, how)


def tournament(
    game: str,
    bots: Any,
    *,
    games: int = 100,
    seed: int | None = None,
    seconds: float = 1,
    jobs: int | None = None,
    progress: bool | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Tournament:
    """Play bots all against all: names, functions, or a folder of files that define `choose`.

    A bot that fails, or takes more than `seconds` over a move, loses that game. The files run
    with all your rights: this is no sandbox.
    """
    from gamecore.analysis import simulation, tournaments

    how = simulation.plan(games, seed, True, jobs, progress, lang, _notebook_bar())
    return tournaments.tournament(rules_of(game), bots, {**setup, "pack": pack}, seconds, how)


def estimate(values: Any, minus: Any = None, *, level: float = 0.95) -> Estimate:
    """The rate or the mean of a column, with its interval. Zeros and ones make a rate.

    With `minus`, another column about the same games, it is that of the difference.
    """
    from gamecore.analysis import intervals

    return intervals.estimate(values, minus, level)


def odds(
    game: Game,
    question: Callable[[dict[str, Any]], object],
    *,
    after: str | None = None,
    player: int | None = None,
) -> Fraction:
    """The exact chance that `question(position)` holds after the rolls or draws that follow.

    They are those that follow the move `after`, or else those that are due. It is reckoned from
    what `player` knows, who is by default the one to move.
    """
    from gamecore.analysis import chances

    return chances.odds(_a_game(game), question, after, player)


def analyse(
    game: Game,
    *,
    seed: int = 0,
    games: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> AnalysisBoard:
    """Every legal move with its chance of winning, from games played out on shared luck.

    The result's `table` has a row for each move. `games` is how many the best two get.
    """
    from gamecore.analysis import simulation
    from gamecore.analysis.rollouts import Rollouts
    from gamecore.widgets.analysis_board import analysed

    game, count = _a_game(game), 1 if games is None else games
    how = simulation.plan(count, seed, False, jobs, progress, game.lang, _notebook_bar())
    rollouts_for = partial(Rollouts, seed=how.seed, games=games and how.games, jobs=how.jobs)
    return analysed(game, rollouts_for, how.bar)


def hints(game: Game) -> list[Hint]:
    """The expert's best few moves, each with its `move` and estimated `chance` of winning."""
    from gamecore.analysis import coach

    return coach.hints(_a_game(game))


def review(game: Game | files.PathLike, *, player: int = 0) -> Review:
    """Where a game was won or lost: luck apart from decisions, and the costliest moves."""
    from gamecore.analysis.review import reviewing
    from gamecore.widgets.player import side_board
    from gamecore.widgets.review import Review

    analysis = finish(reviewing(game if isinstance(game, Game) else load(game), player))
    return Review(side_board, analysis)


def rule(rule_id: str) -> Rule:
    """Our statement of a rule, such as "skies.aa-gun", with where it comes from."""
    return rule_named(rule_id)


def set_language(lang: str) -> None:
    """Put every board, message, exercise and hint into "en" or "fr"."""
    switch_language(check_language(lang))


def _notebook_bar() -> Any:
    """The progress widget's class, if this is a notebook."""
    ipython = sys.modules.get("IPython")
    if not hasattr(ipython and ipython.get_ipython(), "kernel"):
        return None
    from gamecore.widgets.progress import NotebookProgress

    return NotebookProgress


def _a_game(game: object) -> Game:
    if isinstance(game, Game):
        return game
    message = phrase("engine.game-is-not-game")
    raise GameError(message(game=quote(game)))
