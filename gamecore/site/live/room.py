"""A class: who is in it, and what its teacher has decided. Each change is saved in its folder."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from gamecore.classroom.attempts import MAX_NAME, same_name, tidy_name
from gamecore.classroom.collect import CLASS_LIST
from gamecore.classroom.marking import OwnQuestionMarker
from gamecore.classroom.own_question import own_question_from_data
from gamecore.classroom.roster import words_of
from gamecore.formats import files, sheets
from gamecore.formats.schema import validate
from gamecore.site.live.desk import PRIVATE, Desk, Seat
from gamecore.site.live.menu import Menu
from gamecore.site.material import Material
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import phrase

CLASS_FORMAT = 1
MAX_PUPILS = 400
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""They spell no word, and none looks like a digit."""
Stage = Literal["held", "chart", "working"]


class State(BaseModel):
    format: int = CLASS_FORMAT
    code: str = Field(
        default_factory=lambda: "".join(secrets.choice(_CODE_LETTERS) for _ in "12345")
    )
    token: str = Field(default_factory=secrets.token_urlsafe)
    """The teacher's."""
    roster: list[str] = []
    seats: list[Seat] = []
    assigned: list[str] = []
    votes: dict[str, Stage] = {}
    screen: str = "join"
    """What the projector shows: "join", "grid", "dice", "odds", or a question's name."""
    hides_names: bool = False
    pool: str = Field(default_factory=lambda: secrets.token_hex(4))
    sent_to: tuple[str, int | None, float] = ("", None, 0)
    """The page, the code cell on it, and when."""


class Room:
    """A `roster` replaces the one that the folder has kept."""

    def __init__(self, folder: Path, own: Material, roster: Sequence[str] = ()) -> None:
        self.folder, self._file = folder, folder / PRIVATE / "class.json"
        folder.mkdir(parents=True, exist_ok=True)
        self._file.parent.mkdir(0o700, exist_ok=True)
        self.state = state = _read(self._file) if self._file.exists() else State()
        if roster:
            state.roster = []
            for name in roster:
                state.roster.append(_apart(name, state.roster))
        self.menu = Menu(own, folder)
        self.desks = {seat.id: Desk(seat, folder, self.menu.shelf) for seat in state.seats}
        self.save()

    def save(self) -> None:
        self.state.seats = [desk.seat for desk in self.desks.values()]
        self._by_token = {desk.seat.token: desk for desk in self.desks.values()}
        files.write_atomically(self._file, self.state.model_dump_json(indent=1))
        if names := self.rows():
            listed = sheets.to_csv([["Name"], *([name] for name in names)], "en")
            files.write_atomically(self.folder / CLASS_LIST, listed)
        else:
            (self.folder / CLASS_LIST).unlink(missing_ok=True)

    def rows(self) -> dict[str, Desk | None]:
        """The class list, then the others by name."""
        desks = sorted(self.desks.values(), key=lambda desk: words_of(desk.seat.name))
        return dict.fromkeys(self.state.roster) | {desk.seat.name: desk for desk in desks}

    def desk_of(self, token: str) -> Desk | None:
        return self._by_token.get(token)

    @property
    def held(self) -> list[str]:
        return [name for name, stage in self.state.votes.items() if stage != "working"]

    # What a pupil may do

    def join(self, typed: str, token: str, choice: str) -> files.Json:
        """If the name is taken, `choice` may say that it is "mine", or that of a "namesake"."""
        name, roster, rows = tidy_name(typed), self.state.roster, self.rows()
        name = next((each for each in rows if same_name(each, name)), name)
        if not words_of(name) or (roster and name not in rows):
            raise GameError(phrase("live.pupil-name-needed"))
        if holder := rows.get(name):
            if choice == "mine":
                holder.seat.asking = secrets.token_urlsafe(), 10 + secrets.randbelow(90)
                self.save()
                return {"token": holder.seat.asking[0]}
            if choice != "namesake" or roster:
                return {"taken": name}
            name = _apart(name, list(rows))
        if (desk := self.desk_of(token)) and desk.seat.released:
            desk.seat.name, desk.seat.released = name, False
            desk.save()
        elif len(self.desks) >= MAX_PUPILS:
            raise GameError(phrase("live.pupil-class-full", n=MAX_PUPILS))
        else:
            desk = Desk(Seat(name=name), self.folder, self.menu.shelf)
            self.desks[desk.seat.id] = desk
        self.save()
        return {"token": desk.seat.token}

    # What the teacher may do

    def obey(self, order: object) -> None:
        state, questions = self.state, self.menu.shelf.markers
        match order:
            case ["go", str(page), int() | None as cell] if page in self.menu.titles:
                state.sent_to = page, cell, time.time()
                there = [n for n, each in self.menu.on_page[page].items() if each.cell == cell]
                if held := [name for name in there if name in self.held]:
                    state.screen = held[0]
                elif state.votes.get(state.screen) == "working":  # that question is over
                    state.screen = "grid"
            case ["assign", [*names], bool(wanted)]:
                kept = [name for name in state.assigned if name not in names]
                state.assigned = kept + [n for n in names if wanted and n in self.menu.activities]
            case ["vote", str(name), "held" | "chart" | "working" as stage] if name in questions:
                state.votes[name], state.screen = stage, name
            case ["call-off", str(name)]:
                state.votes.pop(name, None)
            case ["screen", str(screen)]:
                state.screen = screen
            case ["hide-names", bool(hidden)]:
                state.hides_names = hidden
            case ["empty-pool"]:
                state.pool, state.screen = secrets.token_hex(4), "dice"
            case ["ask", str(question), str(choices), str(answer)]:
                self._ask(question, choices, answer)
            case ["admit", [*requests], bool(allowed)]:
                for seat in state.seats:
                    if seat.asking and [seat.id, seat.asking[1]] in requests:
                        seat.token, seat.asking = seat.asking[0] if allowed else seat.token, None
            case ["release", str(pupil)] if pupil in self.desks:
                self._release(self.desks[pupil])
            case _:
                raise GameError(phrase("live.bad-request"))
        self.save()

    def _ask(self, question: str, choices: str, answer: str) -> None:
        shelf = self.menu.shelf
        names = (f"question-{number}" for number in count(1))
        name = next(n for n in names if n not in shelf.markers and not self._path(n).exists())
        offered = [line.strip() for line in choices.splitlines() if line.strip()]
        right = next((c for c in offered if same_name(c, answer.strip())), answer.strip() or None)
        data = {"name": name, "question": question.strip(), "choices": offered, "answer": right}
        own = own_question_from_data(data)
        files.write_atomically(self._path(name), files.to_json(own.model_dump()))
        shelf.markers = shelf.markers | {name: OwnQuestionMarker(own)}  # a thread may be reading
        self.state.votes[name], self.state.screen = "held", name

    def _path(self, question: str) -> Path:
        return self.folder / f"{question}.json"

    def _release(self, desk: Desk) -> None:
        """Work done under that name stays with whoever did it, under a number."""
        if desk.attempts or desk.is_busy:
            desk.seat.name, desk.seat.released = _apart(desk.seat.name, list(self.rows())), True
            desk.save()
        else:
            del self.desks[desk.seat.id]


def _apart(name: str, taken: Sequence[str]) -> str:
    names = (name if n == 1 else f"{name[: MAX_NAME - 6]} ({n})" for n in count(1))
    return next(each for each in names if not any(same_name(each, other) for other in taken))


def _read(path: Path) -> State:
    try:
        data = files.parse_json(files.decode(files.read_bytes(path)))
        files.check_format(data, CLASS_FORMAT)
        return validate(State, data, BadFile)
    except GameError as error:
        raise files.in_file(path, error.text) from None
