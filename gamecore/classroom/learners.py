"""Who is who: from the files that were handed in to one row for each learner.

The surest sign decides: the platform's name for the sender, then the journal's identity, then a
full name. A first name alone never joins two files.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from gamecore.classroom.attempts import Try, Work, file_stem, merged, same_name, tidy_name
from gamecore.classroom.roster import Pupil, pupils_called, words_of
from gamecore.classroom.senders import Sender
from gamecore.words.text import Text, phrase, quote, slug


class Handed(NamedTuple):
    file: str
    sender: Sender | None
    work: Work | None
    """None for a file that is no attempts file: its sender did hand something in."""


@dataclass(eq=False)
class Learner:
    name: str
    handed: list[Handed] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    @property
    def files(self) -> list[str]:
        return [each.file for each in self.handed if each.work]

    @property
    def senders(self) -> list[Sender]:
        return [each.sender for each in self.handed if each.sender]

    @property
    def attempts(self) -> list[Try]:
        return merged(a for each in self.handed if each.work for a in each.work.attempts)

    @property
    def journal(self) -> set[str]:
        """Any two files from one journal share some of these."""
        works = [each.work for each in self.handed if each.work]
        return {w.id for w in works if w.id} | {a.id for w in works for a in w.attempts}

    @property
    def signatures(self) -> list[str]:
        return [each.work.learner for each in self.handed if each.work]


def learners_of(handed: Sequence[Handed], roster: Sequence[Pupil] = ()) -> list[Learner]:
    """In the roster's order, with those who handed in nothing; then the rest, by name."""
    signed = {each.file: each.work.learner for each in handed if each.work}
    placed = (h._replace(sender=h.sender or _named_place(h.file, signed, roster)) for h in handed)
    learners = [learner for each in placed if (learner := _alone(each))]
    learners.sort(key=lambda each: not each.senders)
    keys = {(s.name, s.download, s.key) for each in learners for s in each.senders}
    crowded = {name for (name, _), n in Counter(key[:2] for key in keys).items() if n > 1}

    def by_the_platform(a: Learner, b: Learner) -> bool:
        if not (a.senders and b.senders and same_name(a.name, b.name)):
            return False
        keys, theirs = ({sender.key for sender in each.senders} for each in (a, b))
        return bool(keys & theirs) or (a.name not in crowded and _is_full(a.name))

    for belong_together in (by_the_platform, _one_journal, _one_full_name):
        learners = _joined(learners, belong_together)
    learners.sort(key=lambda each: slug(each.name))
    learners = _enrolled(learners, roster) if roster else learners
    _tell_apart(learners)
    return learners


def _alone(handed: Handed) -> Learner | None:
    if handed.sender:
        return Learner(handed.sender.name, [handed])
    if handed.work and not handed.work.learner:
        return Learner(handed.file, [handed], [phrase("classroom.nameless")])
    return Learner(handed.work.learner, [handed]) if handed.work else None


def _named_place(path: str, signed: dict[str, str], roster: Sequence[Pupil]) -> Sender | None:
    """A folder, archive or prefix that bears a name on the roster, or all those signed in it."""
    *folders, file = PurePosixPath(path).parts
    prefix = file.rpartition(f"{file_stem(signed.get(path, ''))}-work")[0]
    for depth, part in enumerate([*folders, prefix]):
        name = tidy_name(part.removesuffix(".zip").rstrip("-_0123456789 "))
        place = "/".join([*folders[:depth], part]) + "/" * (depth < len(folders))
        within = (signature for each, signature in signed.items() if each.startswith(place))
        if pupils_called(name, roster) or (
            path in signed and all(map(Pupil(name).is_partly, within))
        ):
            return Sender(name, place, "/".join(folders[:depth]))
    return None


def _is_full(name: str) -> bool:
    return len(words_of(name)) > 1


def _alike(name: str, other: str) -> bool:
    return name == other or Pupil(name).is_partly(other) or Pupil(other).is_partly(name)


def _one_journal(a: Learner, b: Learner) -> bool:
    """Under another name, it is a copy or a shared computer: those keep a row each."""
    names = [(x, y) for x in a.signatures for y in b.signatures]
    alike = any(_alike(*pair) for pair in names)
    if a.senders and b.senders:
        alike = same_name(a.name, b.name) and not _sent_side_by_side(a, b)
    return alike and not a.journal.isdisjoint(b.journal)


def _one_full_name(a: Learner, b: Learner) -> bool:
    """As from two computers. Whoever has done an exercise twice over may be two people."""
    if b.senders or not (same_name(a.name, b.name) and _is_full(a.name)):
        return False
    if {each.exercise for each in a.attempts} & {each.exercise for each in b.attempts}:
        return False
    a.notes.append(phrase("classroom.joined", name=quote(a.name)))
    return True


def _sent_side_by_side(a: Learner, b: Learner) -> bool:
    return any(x.download == y.download and x.key != y.key for x in a.senders for y in b.senders)


def _joined(learners: list[Learner], together: Callable[[Learner, Learner], bool]) -> list[Learner]:
    kept: list[Learner] = []
    for learner in learners:
        home = None
        for other in list(kept):
            # A file can be the link between two that came before it.
            if together(other, home or learner):
                first, second = (home, other) if home else (other, learner)
                _absorb(first, second)
                kept, home = [each for each in kept if each is not second], first
        if home is None:
            kept.append(learner)
    return kept


def _absorb(learner: Learner, other: Learner) -> None:
    if not learner.senders:
        learner.name = max(learner.name, other.name, key=lambda name: len(words_of(name)))
    learner.handed += other.handed
    learner.notes += other.notes


def _enrolled(learners: list[Learner], roster: Sequence[Pupil]) -> list[Learner]:
    rows, unsure = [Learner(pupil.name) for pupil in roster], []
    for learner in learners:
        found = _surely(learner, roster)
        places = [row for row, pupil in zip(rows, roster, strict=True) if pupil in found]
        # Namesakes on the list take a place each. A pupil who is alone there takes all their files.
        if len(places) > 1 or (places and _sent_side_by_side(places[0], learner)):
            places = [row for row in places if not row.handed and len(set(found)) == 1]
        if places:
            name = places[0].name
            _absorb(places[0], learner)
            places[0].name = name
        else:
            unsure.append(learner)
    guesses = {
        each: [row for row in rows if Pupil(row.name).is_partly(each.name)] for each in unsure
    }
    claims = Counter(row for guess in guesses.values() for row in guess)
    strangers = []
    for learner, guess in guesses.items():
        if len(guess) == 1 and claims[guess[0]] == 1 and not guess[0].handed:
            _absorb(guess[0], learner)
            continue
        doubt = phrase("classroom.may-be" if guess else "classroom.not-on-roster")
        learner.notes.append(doubt(name=quote(learner.name), pupils=[row.name for row in guess]))
        strangers.append(learner)
    return rows + strangers


def _surely(learner: Learner, roster: Sequence[Pupil]) -> list[Pupil]:
    logins = {x.casefold() for s in learner.senders for x in (s.name, s.key, s.login)}
    by_login = [pupil for pupil in roster if pupil.logins & logins]
    by_name = pupils_called(learner.name, roster)
    found = [pupil for pupil in by_login if pupil in by_name] or by_name or by_login
    if not found and learner.senders:  # a login such as "nvidal", which the list does not give
        found = [
            p for name in learner.signatures if _is_full(name) for p in pupils_called(name, roster)
        ]
    return found


def _tell_apart(learners: list[Learner]) -> None:
    names: set[str] = set()
    owners: dict[str, Learner] = {}
    for learner in learners:
        if learner.handed and sum(same_name(x.name, learner.name) for x in learners) > 1:
            learner.notes.append(phrase("classroom.namesakes", name=quote(learner.name)))
        signed = sorted(set(filter(None, learner.signatures)))
        if not all(_alike(signed[0], each) for each in signed):
            listed = [quote(each) for each in signed[:10]]
            learner.notes.append(phrase("classroom.signed-otherwise", names=listed))
    for learner in learners:
        learner.name = unused(learner.name, names)
        names.add(learner.name)
        others = {owners.setdefault(each.id, learner).name for each in learner.attempts}
        for other in sorted(others - {learner.name}):
            learner.notes.append(phrase("classroom.shared", a=quote(learner.name), b=quote(other)))


def unused(name: str, taken: Container[str]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each not in taken)
