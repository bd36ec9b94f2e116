"""What is shown of a class: to its teacher, on the projector, and to each pupil."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import NamedTuple

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined

from gamecore.classroom.attempts import Try
from gamecore.classroom.live import Orders
from gamecore.classroom.marking import (
    KEY,
    OUTCOMES,
    SIGNS,
    Bar,
    ExerciseMarker,
    Mark,
    Marker,
    OwnQuestionMarker,
    PollMarker,
)
from gamecore.draw import svg
from gamecore.engine.game import Game
from gamecore.export.stepper import stepper
from gamecore.export.story import Reel, Story, asked_scene
from gamecore.formats.files import Json
from gamecore.lessons.asking import Asking, from_question
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.guide import find_guide
from gamecore.lessons.guided_game import GuidedGame
from gamecore.lessons.questions import Question
from gamecore.site.live.desk import Desk
from gamecore.site.live.dice import Pool, pools
from gamecore.site.live.room import Room
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, language, phrase, say

_MOVE_SECONDS = 900
"""For so long, a latecomer too is sent to the page that the class was sent to."""
_templates = Environment(
    loader=PackageLoader(__package__, "web"), autoescape=True, undefined=StrictUndefined
)
_templates.globals.update(phrase=phrase, SIGNS=SIGNS, OUTCOMES=OUTCOMES, KEY=KEY)


class Vote(NamedTuple):
    bars: list[Bar]
    asking: Asking


class View:
    """The teacher's page, or the projector's, which never names a pupil."""

    def __init__(self, room: Room, addresses: list[str], *, projected: bool) -> None:
        self.room, self.state, self.menu = room, room.state, room.menu
        self.addresses, self.projected = addresses, projected
        self.desks = list(room.desks.values())
        self.here = sum(desk.is_here for desk in self.desks)
        self.nameless = projected or room.state.hides_names

    def page(self) -> str:
        return _templates.get_template("teacher.html").render(view=self, lang=language())

    def parts(self, page: str) -> dict[str, str]:
        """By the id of the element that each fills. `page` is the lesson chosen in the list."""
        macros = vars(_templates.get_template("parts.html").module)
        names = ["stage", "door"] + ["requests", "lesson", "grid"] * (not self.projected)
        return {name: macros[name](self, page) for name in names}

    def qr_code(self) -> str:
        link = f"{self.addresses[0]}?class={self.state.code}"
        return segno.make(link, micro=False).svg_data_uri(light="#fff")

    def title(self, name: str) -> Text | str:
        return found.title if (found := self.menu.shelf.markers.get(name)) else name

    def rows(self) -> list[tuple[str, Desk | None]]:
        """With no names, they are not in the list's order either."""
        if self.nameless:
            return [
                (f"{n}", desk) for n, (_, desk) in enumerate(sorted(self.room.desks.items()), 1)
            ]
        return list(self.room.rows().items())

    def columns(self) -> list[str]:
        """The assignment, then whatever else has been tried."""
        shelf, tried = self.menu.shelf, {column for desk in self.desks for column in desk.marks}
        assigned = [name for name in self.state.assigned if name in shelf.markers]
        return list(dict.fromkeys([*assigned, *(c for c in shelf.columns() if c in tried)]))

    def vote(self, name: str) -> Vote | None:
        """None if the question has gone from the lessons since it was held."""
        if not ((marker := self.menu.shelf.markers.get(name)) and marker.asking):
            return None
        marks = (desk.marks[name] for desk in self.desks if name in desk.marks)
        return Vote(marker.bars(marks), marker.asking)

    def pools(self) -> list[Pool]:
        notes = (note for desk in self.desks for note in desk.notes.values())
        return pools(note for note in notes if note.pool == self.state.pool)


def for_pupil(room: Room, desk: Desk, lang: str) -> Json:
    state, activities = room.state, room.menu.activities
    shown = [name for name, stage in state.votes.items() if stage == "working"]
    here = room.menu.on_page.get(desk.page, {})
    assigned = [(name, activities[name]) for name in state.assigned if name in activities]
    trials = [each.trial for each in map(activities.get, room.held) if each and each.trial]
    orders = Orders(
        held=room.held, shown=shown, pool=state.pool, computed=room.menu.computed, trials=trials
    )
    gates = ((here[n].cell, here[n].cell + bool(here[n].trial)) for n in room.held if n in here)
    return {
        "name": desk.seat.name,
        "orders": orders.model_dump(),
        "go": state.sent_to if time.time() - state.sent_to[2] < _MOVE_SECONDS else None,
        "assigned": [
            [name, say(each.title, lang), each.page, each.cell] for name, each in assigned
        ],
        "gate": min(gates, default=None),
        "question": _card(room, desk, lang),
    }


def _card(room: Room, desk: Desk, lang: str) -> Json | None:
    """A question that no widget asks: the one on the projector, or the latest that they owe."""
    on_their_page = room.menu.on_page.get(desk.page, {})
    for name in [room.state.screen, *(n for n in reversed(room.held) if n not in desk.marks)]:
        marker, stage = room.menu.shelf.markers.get(name), room.state.votes.get(name)
        ballot = room.menu.ballots.get((name, lang)) if name in on_their_page else None
        is_asked = ballot or not isinstance(marker, PollMarker)
        if not (stage and is_asked and isinstance(marker, OwnQuestionMarker)):
            continue
        said = _said(marker, desk.marks.get(name), is_over=stage == "working")
        if stage == "working" and not said:
            return None
        if ballot:
            task, choices = ballot.task, ballot.choices or {}
        else:
            task = marker.asking.asked.task.say(lang)
            choices = {reply: say(label, lang) for reply, label in marker.asking.choices.items()}
        return {"name": name, "task": task, "choices": choices, "said": said and said.say(lang)}
    return None


def _said(marker: OwnQuestionMarker, mark: Mark | None, *, is_over: bool) -> Text | None:
    """What stands on the card in place of its choices."""
    asking = marker.asking
    if is_over and marker.has_answer:
        told = phrase("exercise.answer-is", answer=asking.right_answer())
        return asking.verdict(mark.first_answer) if mark else told
    if mark:
        return phrase("live.you-said", reply=[b.label for b in marker.bars([mark]) if b.learners])
    return None


def picture(asking: Asking, *, with_working: bool) -> str:
    """As SVG."""
    scene, timeline = asked_scene(asking, language()), asking.timeline
    if with_working and asking.asked.figure:
        scene = asking.asked.figure(language())
    elif with_working and timeline:
        scene = Reel(timeline.game, timeline.viewer).slide(asking.shown_at).scene
    assert scene
    return svg.document(scene)


def on_a_board(marker: Marker, attempts: list[Try], number: int) -> str:
    """A page that steps through one attempt, counted from 1."""
    attempt, asking = attempts[number - 1], marker.asking
    if marker.activity == "practice":
        if attempt.question is None:
            raise GameError(phrase("classroom.no-question"))
        asking = from_question(Question(attempt.question))
    if asking and asking.timeline:
        told = [asking.asked.task, asking.verdict(attempt.answer) if attempt.answer else ""]
        reel = Reel(asking.timeline.game, asking.timeline.viewer)
        return stepper(Story(marker.title, join(told), [reel]))
    game, refused, player = _replayed(marker, attempt), None, 0
    if isinstance(marker, ExerciseMarker):
        player = marker.exercise.player
        refused = next(
            (r.move for r in attempt.refused[::-1] if r.after == len(attempt.moves)), None
        )
    moves = list(dict.fromkeys(each.move for each in attempt.refused))
    intro = phrase("live.refused-moves", moves=moves) if moves else ""
    return stepper(Story(marker.title, intro, [Reel(game, player, refused=refused)]))


def _replayed(marker: Marker, attempt: Try) -> Game:
    """As far as the rules allow."""
    if not isinstance(marker, ExerciseMarker):
        guided = GuidedGame(find_guide(marker.name.partition("/")[0]))
        guided.resume(attempt.moves)
        return guided.fork()
    game = Attempt(marker.exercise)
    with suppress(GameError):
        for move in attempt.moves:
            game.play(move)
    return game.fork()
