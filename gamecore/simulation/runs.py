"""Playing many games in order, so that an interrupted run is a shorter run."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice

from gamecore.simulation.matches import Match
from gamecore.simulation.optional import installed
from gamecore.simulation.played import Played
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, say

_TRIAL_SECONDS = 0.3
_WORTH_WORKERS_SECONDS = 3.0
"""Starting workers takes about a second, so a shorter run stays in this process."""
_WAVE = 16  # tasks for each worker
Block = list[Played] | GameError


class Progress:
    """Hears how a run is going. This one shows nothing."""

    def tell(self, text: Text) -> None:
        """Explain a wait."""

    def advance(self, games: int) -> None:
        """This many more games are done."""

    def close(self) -> None:
        """The run is over."""


class TerminalProgress(Progress):
    """`shown=None` draws the bar only on a terminal."""

    def __init__(self, total: int, shown: bool | None, lang: str | None) -> None:
        from tqdm import tqdm

        self._lang = lang
        self._bar = tqdm(
            total=total,
            unit=say(phrase("simulation.bar-unit"), lang),
            leave=False,
            delay=0 if shown else 1,
            disable=None if shown is None else not shown,
        )

    def tell(self, text: Text) -> None:
        self._bar.write(text.say(self._lang), file=sys.stderr)

    def advance(self, games: int) -> None:
        self._bar.update(games)

    def close(self) -> None:
        self._bar.close()


def run(matches: Sequence[Match], games: int, jobs: int | None, progress: Progress) -> list[Played]:
    """The games of each match. After an interruption there are fewer, as many for each."""
    done: list[list[Played]] = []
    try:
        for match in matches:
            match.prepare(progress.tell)
        with warnings.catch_warnings(), closing(_blocks(matches, games, jobs)) as blocks:
            warnings.filterwarnings("ignore", ".*(tasks which were|have been successfully exec)")
            for block in blocks:
                if isinstance(block, GameError):
                    raise block
                done.append(block)
                progress.advance(len(matches) * len(block[0].rows) // matches[0].width)
    except KeyboardInterrupt:
        pass
    finally:
        progress.close()
    return [Played.joined(block[line] for block in done) for line in range(len(matches))]


def _play(matches: Sequence[Match], numbers: range) -> Block:
    """An error is returned, so that the one raised is the earliest game's, not the quickest's."""
    try:
        return [match.play(numbers) for match in matches]
    except GameError as error:
        return error


def _blocks(matches: Sequence[Match], games: int, jobs: int | None) -> Generator[Block, None, None]:
    size = min(match.block for match in matches)
    blocks = (range(first, min(first + size, games)) for first in range(0, games, size))
    if jobs == 1 or not installed("joblib"):
        yield from (_play(matches, numbers) for numbers in blocks)
        return
    if not jobs and not _configured():
        jobs, began = -1, time.monotonic()
        for numbers in blocks:
            yield _play(matches, numbers)
            spent = time.monotonic() - began
            left = spent / numbers.stop * (games - numbers.stop)
            if spent > _TRIAL_SECONDS and left > _WORTH_WORKERS_SECONDS:
                break
        else:
            return
    yield from _on_workers(matches, blocks, jobs)


def _configured() -> bool:
    """Whether the user has chosen workers with `joblib.parallel_config`."""
    if not (joblib := sys.modules.get("joblib")):
        return False
    backend, jobs = joblib.parallel.get_active_backend()
    return bool(jobs) or not isinstance(backend, joblib.parallel.LokyBackend)


def _on_workers(
    matches: Sequence[Match], blocks: Iterator[range], jobs: int | None
) -> Iterator[Block]:
    import joblib

    backend, configured_jobs = joblib.parallel.get_active_backend()
    # The kernel releases the GIL, and threads share its compiled code.
    prefer = "threads" if all(match.compiled for match in matches) else None
    jobs = jobs or configured_jobs  # else joblib drops them when it turns to threads
    tasks = (joblib.delayed(_play)(matches, numbers) for numbers in blocks)
    if backend.supports_return_generator:
        yield from joblib.Parallel(n_jobs=jobs, prefer=prefer, return_as="generator")(tasks)
        return
    # This backend gives nothing back until all is done, so it gets a few tasks at a time.
    with joblib.Parallel(n_jobs=jobs) as parallel:
        while wave := list(islice(tasks, _WAVE * joblib.effective_n_jobs(jobs))):
            yield from parallel(wave)
