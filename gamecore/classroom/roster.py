"""A class list, as a spreadsheet or a school's platform saves it, and finding a name on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from gamecore.classroom.attempts import same_name, tidy_name
from gamecore.formats import files, sheets, workbooks
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase, slug

RosterSource = files.PathLike | Sequence[str]
_HEADINGS = {
    "name": "name, names, full name, student, students, student name, pupil, pupils, pupil name,"
    " learner, display name, nom, noms, nom complet, élève, élèves, étudiant, nom de l'élève,"
    " nom prénom, prénom nom, nom et prénom, prénom et nom",
    "first name": "first name, firstname, given name, forename, prénom, prénoms",
    "last name": "last name, lastname, surname, family name, nom de famille",
    "email": "email, e-mail, email address, mail, courriel, adresse de courriel, adresse e-mail",
    "login": "username, login, sis login id, identifiant, nom d'utilisateur",
    "id": "id",
}
_COLUMNS = {slug(h): column for column, names in _HEADINGS.items() for h in names.split(",")}
_NO_PUPILS = ("points-possible", "student,-test", "test-student", "total")


@lru_cache(maxsize=4096)
def words_of(name: str) -> list[str]:
    """Without case or accents. "Anne-Marie" is one word, and a number is none."""
    words = (re.sub(r"[\W\d]", "", slug(word)) for word in re.split(r"[\s,._]+", name))
    return [word for word in words if word]


class Pupil(NamedTuple):
    name: str
    logins: frozenset[str] = frozenset()

    def is_called(self, name: str) -> bool:
        """In any order, and perhaps run together, as Canvas writes "vidalnora"."""
        mine, theirs = words_of(self.name), words_of(name)
        turns = ("".join(mine[n:] + mine[:n]) for n in range(len(mine)))
        return bool(theirs) and (sorted(mine) == sorted(theirs) or "".join(theirs) in turns)

    def is_partly(self, name: str) -> bool:
        """As "Nora" and "Nora V." are "Nora Vidal"."""
        mine, theirs = words_of(self.name), words_of(name)
        known = {*mine, *(word[0] for word in mine)}
        return bool(set(theirs) & set(mine)) and set(theirs) <= known


def pupils_called(name: str, roster: Sequence[Pupil]) -> list[Pupil]:
    """An accent counts only where it is all that tells two pupils apart."""
    found = [pupil for pupil in roster if pupil.is_called(name)]
    return [pupil for pupil in found if same_name(pupil.name, name)] or found


def read_roster(source: RosterSource) -> list[Pupil]:
    """From a file, or from a list of names."""
    if isinstance(source, list | tuple) and all(isinstance(name, str) for name in source):
        return [Pupil(tidy_name(name)) for name in source if tidy_name(name)]
    path = files.as_path(source)
    try:
        content = files.read_bytes(path)
    except BadFile as error:
        raise files.in_file(path, error.text) from None
    return roster_from_bytes(path.name, content)


def roster_from_bytes(file: str, content: bytes) -> list[Pupil]:
    try:
        if PurePath(file).suffix.lower() in workbooks.SUFFIXES:
            text = workbooks.as_csv(content, "class", ("class", "classe"))
        else:
            text = files.decode(content)
    except BadFile as error:
        raise files.in_file(file, error.text) from None
    try:
        sheet = sheets.Sheet(file, text, _COLUMNS, other_columns=True)
    except sheets.NoHeader:  # a bare list of names, each perhaps written "Vidal, Nora"
        sheet = sheets.Sheet(file, f"name\tid\n{text}", _COLUMNS, other_columns=True)
        for row in sheet.rows:
            if re.search(r"[;@\d]", row.cells.get("name", "")) or "id" in row.cells:
                raise files.in_file(file, phrase("classroom.roster-no-header")) from None
    pupils = [pupil for row in sheet.rows if (pupil := _pupil(row.cells))]
    if not pupils:
        raise files.in_file(file, phrase("classroom.roster-empty"))
    return pupils


def _pupil(cells: dict[str, str]) -> Pupil | None:
    """Beside a first name or a last name, a column called "Name" holds the other one."""
    first, last, name = (cells.get(each, "") for each in ("first name", "last name", "name"))
    if first or last:
        is_whole = set(words_of(first or last)) < set(words_of(name))
        name = name if is_whole and not (first and last) else f"{first or name} {last or name}"
    if not words_of(name) or slug(name) in _NO_PUPILS:
        return None
    logins = (cells.get(each, "").partition("@")[0] for each in ("email", "login", "id"))
    return Pupil(tidy_name(name.strip(", ")), frozenset(x.casefold() for x in logins if x))
