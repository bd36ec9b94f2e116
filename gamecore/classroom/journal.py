"""A learner's attempts, kept as they are made. Each has its own key, so lessons never collide."""

from __future__ import annotations

import hashlib
import json
import secrets
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from gamecore.classroom import live
from gamecore.classroom.attempts import (
    MAX_REFUSED,
    Activity,
    Refused,
    Try,
    Work,
    guide_name,
    merged,
    practice_name,
    same_name,
    tidy_name,
    timestamp,
    work_from_data,
)
from gamecore.classroom.marking import SIGNS, outcome
from gamecore.classroom.practice import KNOWN_AFTER, Standing
from gamecore.engine.registry import game_names, rules_of
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise
from gamecore.lessons.guided_game import steps_reached
from gamecore.lessons.questions import Named, Question, kinds_of
from gamecore.store import Store, folder_of, store
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, join, phrase

KEPT_POSITIONS = 300
"""In each game's practice. Older answers still count, but a browser has no room for positions."""
_NAME, _ID, _DOWNLOADED, _SLIP = "name.txt", "id.txt", "downloaded.txt", "slip-"


def journal() -> Journal:
    """The present learner's, which all their lessons share."""
    return _journal_in(store())


@cache
def _journal_in(shared: Store) -> Journal:
    return Journal(shared)


class Done(NamedTuple):
    """What a learner has done at one exercise or prediction."""

    outcome: str
    answer: str | None
    """The first."""
    moves: list[str]
    """Those that solved it, or else the latest."""

    @property
    def text(self) -> Text:
        return join([SIGNS[self.outcome], phrase(f"classroom.you-{self.outcome}")])


def done_in(tries: list[Try]) -> Done | None:
    if not tries:
        return None
    answer = next((each.answer for each in tries if each.answer), None)
    best = next((each for each in tries if each.solved), tries[-1])
    result = outcome(tries, [each.solved for each in tries], question=answer is not None)
    return Done(result, answer, best.moves)


class Journal:
    """With no store, it is in memory alone. With no `learner`, it is whoever's is present."""

    def __init__(self, kept_in: Store | None = None, learner: str | None = None) -> None:
        self.store = kept_in or Store()
        self._folder = f"{folder_of(learner) if learner else ''}work/"
        self._parsed: dict[str, list[Try]] = {}

    # Whose it is

    @property
    def name(self) -> str:
        return tidy_name(self._get(_NAME) or "")

    @property
    def id(self) -> str | None:
        """It is drawn when the journal is first signed or written in."""
        return self._get(_ID)

    def rename(self, name: str) -> None:
        self._identify()
        self._put(_NAME, tidy_name(name))

    def _identify(self) -> None:
        if self.store.ready and not self.id:
            self._put(_ID, secrets.token_hex(8))

    # Reading

    def holds(self, attempt: Try) -> bool:
        return self._get(f"{attempt.id}.json") is not None

    def attempts(self) -> list[Try]:
        texts = [e.text for e in self.store.entries(self._folder) if e.key.endswith(".json")]
        self._parsed = {text: self._parsed.get(text) or _parse(text) for text in texts}
        return merged(each for attempts in self._parsed.values() for each in attempts)

    def revealed(self) -> list[Try]:
        """Its attempts, less those whose answer the teacher still holds in a vote."""
        held = live.held()
        return [each for each in self.attempts() if each.exercise not in held]

    def work(self) -> Work:
        """The file to hand in."""
        signed = work_from_data({"learner": self.name, "id": self.id, "attempts": []})
        return signed.model_copy(update={"attempts": self.attempts()})

    def done(self, name: str, fingerprint: str | None = None) -> Done | None:
        """A `fingerprint` tells apart two exercises of one name."""
        named = [each for each in self.attempts() if each.exercise == name]
        return done_in(
            [a for a in named if not fingerprint or a.fingerprint in (None, fingerprint)]
        )

    def standings(self, game: str) -> dict[str, Standing]:
        """How the learner stands with each of a game's rules, by its id."""
        kinds, slips = kinds_of(rules_of(game)), self._folder + _SLIP
        history: list[tuple[str, str, bool | None]] = [
            (entry.text, entry.key.removeprefix(slips).removesuffix(".txt"), None)
            for entry in self.store.entries(f"{slips}{game}.")
        ]
        for each in self._practice(game):
            if kind := kinds.get(each.question.kind if each.question else each.kind or ""):
                history.append((each.started, f"{game}.{kind.rule}", each.solved))
        standings: dict[str, Standing] = {}
        for _, rule, right in sorted(history, key=lambda event: event[0]):
            so_far = standings.get(rule, Standing())
            standings[rule] = so_far.after_slip() if right is None else so_far.after_answer(right)
        return standings

    @property
    def is_downloaded(self) -> bool:
        """Whether a downloaded file holds all of it."""
        return self._get(_DOWNLOADED) == self._digest() or not self.attempts()

    # Writing

    def keep(self, attempt: Try) -> None:
        self._identify()
        self._put(f"{attempt.id}.json", Work(learner="", attempts=[attempt]).to_json())

    def downloaded(self) -> None:
        self._put(_DOWNLOADED, self._digest())

    def adopt(self, work: Work) -> None:
        """Add a file that was downloaded earlier, or elsewhere, and go on as its journal."""
        held, was_safe = {each.id: each.extent() for each in self.attempts()}, self.is_downloaded
        if work.id and (not self.name or same_name(self.name, work.learner)):
            self._put(_ID, work.id)
        if news := [each for each in work.attempts if each.extent() > held.get(each.id, ())]:
            added = Work(learner="", attempts=news).to_json()
            self._put(f"added-{secrets.token_hex(8)}.json", added)
        for game in game_names():
            if (furthest := self._furthest(game)) and furthest in news:
                place = {"step": furthest.reached, "moves": furthest.moves}
                self._put(f"guide-{game}.txt", json.dumps(place))
        self.rename(self.name or work.learner)
        if was_safe:
            self.downloaded()

    def keep_guided(self, game: str, moves: list[str]) -> None:
        """Keep the furthest that the learner has gone in a guided game. `moves` are everyone's."""
        best = self._furthest(game) or _begin("guide", guide_name(game))
        if not best.solved:
            reached, steps = steps_reached(game, moves)
            if reached > best.reached:
                if moves[: len(best.moves)] != best.moves:  # another way, or another script
                    best = _begin("guide", guide_name(game))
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
        else:
            self.keep(_begin("practice", practice_name(posed.game), question=posed, **said))
            self._drop_old_positions(posed.game)

    def keep_vote(self, name: str, task: Text, said: str, right: bool) -> None:
        """On a question that a cell computes, which has a name only in a live class."""
        title = task.say("en"), task.say("fr")
        self.keep(_begin("exercise", name, title=title, answer=said, solved=right))

    def slipped(self, rule: str) -> None:
        """Outside practice, this rule refused a move or was answered wrongly."""
        self._put(f"{_SLIP}{rule}.txt", _now())

    def _drop_old_positions(self, game: str) -> None:
        """Never the last few of a kind, which prove that its rule is known."""
        later: Counter[str] = Counter()
        for each in reversed(self._practice(game)):
            if posed := each.question:
                later[posed.kind] += 1
                is_old = later.total() > KEPT_POSITIONS and later[posed.kind] > KNOWN_AFTER
                if is_old and self.holds(each):
                    self.keep(each.model_copy(update={"question": None, "kind": posed.kind}))

    def _practice(self, game: str) -> list[Try]:
        return self._at("practice", practice_name(game))

    def _furthest(self, game: str) -> Try | None:
        return max(self._at("guide", guide_name(game)), key=Try.extent, default=None)

    def _at(self, activity: Activity, name: str) -> list[Try]:
        return [a for a in self.attempts() if (a.activity, a.exercise) == (activity, name)]

    def _digest(self) -> str:
        extents = [(each.id, each.extent()) for each in self.attempts()]
        return hashlib.sha256(repr(extents).encode()).hexdigest()[:16]

    def _get(self, name: str) -> str | None:
        return self.store.get(self._folder + name)

    def _put(self, name: str, text: str) -> None:
        self.store.put(self._folder + name, text)


class Recorder:
    """Follows one board. A move that leaves the line played so far begins another attempt."""

    def __init__(self, journal: Journal, exercise: Exercise) -> None:
        self.hints = 0
        self._journal, self._exercise = journal, exercise
        self._fingerprint = exercise.fingerprint()
        self._line: Try | None = None

    def done(self) -> Done | None:
        return self._journal.done(self._exercise.name, self._fingerprint)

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


def _begin(activity: Activity, name: str, **fields: object) -> Try:
    begun = {"id": secrets.token_hex(8), "started": _now(), "activity": activity, "exercise": name}
    return Try.model_validate(begun | fields)


def _now() -> str:
    return timestamp(datetime.now(UTC))


def _parse(text: str) -> list[Try]:
    with suppress(BadFile):  # one damaged entry must not hide the others
        return work_from_data(files.parse_json(text)).attempts
    return []
