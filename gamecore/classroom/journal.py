"""A learner's attempts, kept as they are made. Each has its own key, so lessons never collide."""

from __future__ import annotations

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

from gamecore.classroom.attempts import (
    MAX_ATTEMPTS,
    MAX_REFUSED,
    Activity,
    Refused,
    Try,
    Work,
    guide_name,
    merged,
    practice_name,
    tidy_name,
    timestamp,
    work_from_data,
)
from gamecore.classroom.practice import Standing
from gamecore.engine.registry import rules_of
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise
from gamecore.lessons.guided_game import steps_reached
from gamecore.lessons.questions import Named, Question, kinds_of
from gamecore.store import Entry, Store, store
from gamecore.words.errors import BadFile

KEPT_ANSWERS = 20
"""For each kind of practice question. Each holds its position, and a browser has little room."""
KEPT_ASIDE = 5
"""Earlier learners' work, in a browser."""
_WORK, _NAME, _SLIP, _ASIDE = "work/", "work/name.txt", "work/slip-", "work-"


def journal() -> Journal:
    """The one that all of this learner's lessons share."""
    return _journal_in(store())


@cache
def _journal_in(shared: Store) -> Journal:
    return Journal(shared)


class Journal:
    """With no store, it is in memory alone."""

    def __init__(self, kept_in: Store | None = None) -> None:
        self.store = kept_in or Store()
        self._parsed: dict[str, list[Try]] = {}

    @property
    def name(self) -> str:
        return tidy_name(self.store.get(_NAME) or "")

    def rename(self, name: str) -> None:
        self.store.put(_NAME, tidy_name(name))

    def keep(self, attempt: Try) -> None:
        self.store.put(_key(attempt), Work(learner="", attempts=[attempt]).to_json())

    def holds(self, attempt: Try) -> bool:
        return self.store.get(_key(attempt)) is not None

    def attempts(self) -> list[Try]:
        texts = [entry.text for entry in self.store.entries(_WORK) if entry.key.endswith(".json")]
        self._parsed = {text: self._parsed.get(text) or _parse(text) for text in texts}
        return merged(each for attempts in self._parsed.values() for each in attempts)

    def work(self) -> Work:
        return Work(learner=self.name, attempts=self.attempts()[:MAX_ATTEMPTS])

    def adopt(self, work: Work) -> None:
        """Add the attempts of a file that was downloaded earlier, or on another machine."""
        held = {each.id: each.extent() for each in self.attempts()}
        if news := [each for each in work.attempts if each.extent() > held.get(each.id, ())]:
            content = Work(learner="", attempts=news).to_json()
            self.store.put(f"{_WORK}added-{secrets.token_hex(8)}.json", content)
        if not self.name:
            self.rename(work.learner)

    def start_afresh(self) -> str:
        """Hand over to the next learner. Returns the key under which the work is put aside."""
        aside = f"{_ASIDE}{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.json"
        self.store.put(aside, self.work().to_json())
        old = [] if self.store.where == "disk" else self.put_aside()[KEPT_ASIDE:]
        for entry in [*self.store.entries(_WORK), *old]:
            self.store.delete(entry.key)
        return aside

    def put_aside(self) -> list[Entry]:
        return self.store.entries(_ASIDE)

    def keep_guided(self, game: str, moves: list[str]) -> None:
        """Keep the furthest that the learner has gone in a guided game. `moves` are everyone's."""
        name = guide_name(game)
        earlier = [a for a in self.attempts() if (a.activity, a.exercise) == ("guide", name)]
        best = max(earlier, key=Try.extent, default=None) or _begin("guide", name)
        if not best.solved:
            reached, steps = steps_reached(game, moves)
            if reached > best.reached:
                news = {"moves": list(map(str, moves)), "reached": reached}
                self.keep(best.model_copy(update={**news, "solved": reached == steps}))

    def keep_answer(self, question: Question, reply: str) -> None:
        """To a lesson's prediction, or in practice."""
        posed, right = question.posed, question.asked.accepts(reply)
        said = {"answer": "".join(reply.split()), "solved": right}
        if isinstance(posed, Named):
            self.keep(_begin("prediction", posed.name, fingerprint=posed.fingerprint(), **said))
            if not right:
                self.slipped(question.rule.id)
            return
        self.keep(_begin("practice", practice_name(posed.game), question=posed, **said))
        alike = [
            a for a in self._practice(posed.game) if a.question and a.question.kind == posed.kind
        ]
        for old in filter(self.holds, alike[:-KEPT_ANSWERS]):
            self.store.delete(_key(old))

    def slipped(self, rule: str) -> None:
        """Outside practice, this rule refused a move or was answered wrongly."""
        self.store.put(f"{_SLIP}{rule}.txt", _now())

    def standings(self, game: str) -> dict[str, Standing]:
        """How the learner stands with each of a game's rules, by its id."""
        kinds = kinds_of(rules_of(game))
        history: list[tuple[str, str, bool | None]] = [
            (entry.text, entry.key.removeprefix(_SLIP).removesuffix(".txt"), None)
            for entry in self.store.entries(f"{_SLIP}{game}.")
        ]
        for each in self._practice(game):
            if each.question and (kind := kinds.get(each.question.kind)):
                history.append((each.started, f"{game}.{kind.rule}", each.solved))
        standings: dict[str, Standing] = {}
        for _, rule, right in sorted(history, key=lambda event: event[0]):
            so_far = standings.get(rule, Standing())
            standings[rule] = so_far.after_slip() if right is None else so_far.after_answer(right)
        return standings

    def _practice(self, game: str) -> list[Try]:
        return [each for each in self.attempts() if each.question and each.question.game == game]


class Recorder:
    """Follows one board. A move that leaves the line played so far begins another attempt."""

    def __init__(self, journal: Journal, exercise: Exercise) -> None:
        self.hints = 0
        self._journal, self._exercise = journal, exercise
        self._fingerprint = exercise.fingerprint()
        self._line: Try | None = None

    def played(self, moves: list[str], solved: bool) -> None:
        line = self._line_through(moves)
        if moves and len(moves) >= len(line.moves):
            self._keep(line, moves=moves, solved=solved)

    def refused(self, moves: list[str], move: str, rule: str) -> None:
        self._journal.slipped(rule)
        line = self._line_through(moves)
        refused = [*line.refused, Refused(after=len(moves), move=move)][:MAX_REFUSED]
        self._keep(line, moves=max(line.moves, moves, key=len), refused=refused)

    def hinted(self, shown: int) -> None:
        self.hints = shown
        self._keep(self._line_through([]))

    def answered(self, reply: str, right: bool) -> None:
        line = self._line_through([])
        said = {"answer": "".join(reply.split()), "solved": right, "started": _now()}
        self._keep(self._begin() if line.answer else line, **said)
        if not right and self._exercise.rule:
            self._journal.slipped(rules_of(self._exercise.game).book.rule(self._exercise.rule).id)

    def _line_through(self, moves: list[str]) -> Try:
        line = self._line
        # The journal no longer holds it once the next learner has taken over.
        if line and self._journal.holds(line):
            shared = min(len(moves), len(line.moves))
            if moves[:shared] == line.moves[:shared]:
                return line
        return self._begin()

    def _begin(self) -> Try:
        exercise = self._exercise
        return _begin(
            "exercise", exercise.name, fingerprint=self._fingerprint, title=exercise.title
        )

    def _keep(self, line: Try, **news: object) -> None:
        self._line = line.model_copy(update={**news, "hints": self.hints})
        self._journal.keep(self._line)


def _begin(activity: Activity, name: str, **fields: Any) -> Try:
    return Try(id=secrets.token_hex(8), started=_now(), activity=activity, exercise=name, **fields)


def _now() -> str:
    return timestamp(datetime.now(UTC))


def _key(attempt: Try) -> str:
    return f"{_WORK}{attempt.id}.json"


def _parse(text: str) -> list[Try]:
    with suppress(BadFile):  # one damaged entry must not hide the others
        return work_from_data(files.parse_json(text)).attempts
    return []
