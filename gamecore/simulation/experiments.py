"""`simulate` and `compare`: check what was asked, play it, and wrap the rows as a result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gamecore.bots.names import usual_bot
from gamecore.engine.game import check_language
from gamecore.engine.luck import MAX_SEED, new_seed
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.formats.schema import plain
from gamecore.simulation import runs
from gamecore.simulation.entrants import (
    Entrant,
    enter,
    is_several,
    listed,
    told_apart,
)
from gamecore.simulation.intervals import check_level
from gamecore.simulation.matches import Match, Options, match_of, new_game
from gamecore.simulation.measures import LEVEL
from gamecore.simulation.optional import installed
from gamecore.simulation.results import Comparison, Simulation
from gamecore.simulation.summaries import pack_name, spell_options
from gamecore.words.errors import BadSetup
from gamecore.words.terminal import one_line
from gamecore.words.text import Text, phrase, quote, say

MAX_GAMES = 10**9
MAX_JOBS = 1024
ProgressBar = Callable[[int, str | None], runs.Progress]


class Plan(NamedTuple):
    """How to run, as opposed to what to play."""

    games: int
    seed: int
    rotate: bool
    jobs: int | None
    progress: bool | None
    lang: str | None
    notebook_bar: ProgressBar | None
    trace: bool
    level: float

    def bar(self, total: int) -> runs.Progress:
        if self.progress is False or not (self.notebook_bar or installed("tqdm")):
            return runs.Progress()
        if self.notebook_bar:
            return self.notebook_bar(total, self.lang)
        return runs.TerminalProgress(total, self.progress, self.lang)

    def play(self, matches: Sequence[Match]) -> list[Simulation]:
        bar = self.bar(self.games * len(matches))
        tables = runs.run(matches, self.games, self.jobs, bar)
        return [
            Simulation(match, rows, self.games, self.seed, self.lang, self.level)
            for match, rows in zip(matches, tables, strict=True)
        ]


def plan(
    games: int,
    seed: int | None,
    rotate: bool,
    jobs: int | None,
    progress: bool | None,
    lang: str | None,
    bar: ProgressBar | None,
    trace: bool = False,
    level: float = LEVEL,
) -> Plan:
    """The arguments as a user gave them, checked."""
    lang = None if lang is None else check_language(lang)
    if not _is_whole(games, 1, MAX_GAMES):
        raise _must_be("games", phrase("simulation.valid-games"), games)
    if seed is not None and not _is_whole(seed, -MAX_SEED, MAX_SEED):
        raise _must_be("seed", phrase("simulation.valid-seed"), seed)
    if jobs is not None and not (_is_whole(jobs, -1, MAX_JOBS) and jobs):
        raise _must_be("jobs", phrase("simulation.valid-jobs", n=MAX_JOBS), jobs)
    flags = {"rotate": rotate, "trace": trace, "progress": False if progress is None else progress}
    for name, flag in flags.items():
        if not isinstance(flag, bool):
            raise _must_be(name, phrase("simulation.valid-flag"), flag)
    seed, jobs = new_seed() if seed is None else int(seed), jobs and int(jobs)
    return Plan(int(games), seed, rotate, jobs, progress, lang, bar, trace, check_level(level))


def simulate(rules: PhasedRules, bots: object, options: Options, how: Plan) -> Simulation:
    return how.play([_match(rules, enter(rules, bots), options, how)])[0]


def compare(
    rules: PhasedRules, bots: object, setups: object, against: object, options: Options, how: Plan
) -> Comparison:
    entrants, variants = enter(rules, bots), _variants(rules, setups, how.lang)
    if len(entrants) * len(variants) < 2:
        raise BadSetup(phrase("simulation.nothing-to-compare"))
    against = listed(against) if isinstance(against, Iterator) else against  # it is read often
    labels, matches = [], []
    for bot_label, entrant in zip(told_apart(e.name for e in entrants), entrants, strict=True):
        for setup_label, variant in variants:
            changed = {**options, **variant}
            played = _rules_for(rules, changed.pop("game", None))
            table = [entrant, *_opponents(rules, against, changed)]
            matches.append(_match(played, [bot.under(played) for bot in table], changed, how))
            parts = [bot_label] * (len(entrants) > 1) + [setup_label] * (len(variants) > 1)
            labels.append(", ".join(parts))
    return Comparison(dict(zip(told_apart(labels), how.play(matches), strict=True)))


def _match(rules: PhasedRules, entrants: Sequence[Entrant], options: Options, how: Plan) -> Match:
    kind = match_of(rules).quickest(entrants)
    return kind(rules, entrants, options, how.seed, how.rotate, how.trace)


def _rules_for(rules: PhasedRules, game: object) -> PhasedRules:
    """Those that a setup names: the game itself, or a house rule of it."""
    named = rules if game is None else rules_of(game)
    if named.original.name != rules.original.name:
        raise BadSetup(phrase("simulation.other-game", a=rules.title, b=named.title))
    return named


def _variants(rules: PhasedRules, setups: object, lang: str | None) -> list[tuple[str, Options]]:
    """Each setup with its label."""
    setups = [{}] if setups is None else setups
    given = list(setups.values()) if isinstance(setups, Mapping) else listed(setups)
    each = [plain(dict(one)) for one in given if isinstance(one, Mapping)]
    if len(each) < len(given):
        like = "[{'threat': 0}, {'threat': 1}]"
        raise _must_be("setups", phrase("simulation.valid-setups", like=like), setups)

    def label(setup: Options) -> str:
        if setup.get("pack") is not None:
            setup = {**setup, "pack": say(pack_name(rules, rules.load_pack(setup["pack"])), lang)}
        game = setup.get("game") and _rules_for(rules, setup["game"]).title
        parts = game, spell_options({**setup, "game": None}).say(lang)
        return ", ".join(filter(None, parts)) or "default"

    labels = map(one_line, setups if isinstance(setups, Mapping) else map(label, each))
    return list(zip(labels, each, strict=True))


def _opponents(rules: PhasedRules, against: object, options: Options) -> list[Entrant]:
    """Who fills the other seats: a list of bots, or one bot in all of them."""
    if is_several(against):
        return enter(rules, against)
    others = rules.players(new_game(rules, options, 0).start) - 1
    if against is not None and not others:
        raise BadSetup(phrase("simulation.played-alone", title=rules.title))
    return enter(rules, usual_bot(rules) if against is None else against) * others


def _is_whole(number: object, least: int, most: int) -> bool:
    return type(whole := plain(number)) is int and least <= whole <= most


def _must_be(name: str, need: Text, value: object) -> BadSetup:
    return BadSetup(phrase("simulation.must-be", name=name, need=need, value=quote(value)))
