"""The list in "My work": what has been done in each lesson, with a link to it."""

from __future__ import annotations

import html
import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gamecore import host
from gamecore.classroom.attempts import Try, guide_name, practice_name
from gamecore.classroom.guides import guide_progress
from gamecore.classroom.journal import Journal, done_in
from gamecore.classroom.learners import unused
from gamecore.classroom.marking import KEY, OUTCOMES, SIGNS, rules_known, steps_done
from gamecore.classroom.syllabus import syllabus
from gamecore.engine.registry import game_names, rules_of
from gamecore.lessons.examples import bundled
from gamecore.lessons.guide import find_guide, has_guide
from gamecore.widgets.frame import markup
from gamecore.words.text import Text, join, labelled, phrase


class _Line(NamedTuple):
    words: Text | str
    outcome: str | None


class _Group(NamedTuple):
    title: Text | str
    lines: list[_Line]
    link: str = ""

    @property
    def is_begun(self) -> bool:
        return any(line.outcome for line in self.lines)


def work_list(journal: Journal, lang: str) -> str:
    """The lessons that have been begun lie open. The others fold away together."""
    tried: dict[str, list[Try]] = {}
    for attempt in journal.revealed():
        tried.setdefault(attempt.exercise, []).append(attempt)
    by_game = {game: _bundled_lines(game, tried, journal) for game in game_names()}
    lines = {name: line for each in by_game.values() for name, line in each.items()}
    own = [a for name, tries in tried.items() if name not in lines for a in tries]
    groups = [_Group(phrase("classroom.from-your-teacher"), _teachers_lines(own, lang))]
    for title, link, activities in syllabus(lang):
        groups.append(_Group(title, [lines[name] for name in activities if name in lines], link))
    placed = {name for lesson in syllabus(lang) for name in lesson.activities}
    for game, each in by_game.items():
        more = phrase("classroom.more-exercises", game=rules_of(game).title)
        groups.append(_Group(more, [line for name, line in each.items() if name not in placed]))
    begun = "".join(_html(group, lang) for group in groups if group.is_begun)
    rest = "".join(_html(group, lang) for group in groups if group.lines and not group.is_begun)
    key = markup.block("gc-quiet", KEY if begun else phrase("classroom.nothing-yet"), lang)
    return begun + key + (rest and _folded(phrase("classroom.not-begun"), rest, lang))


def _bundled_lines(game: str, tried: dict[str, list[Try]], journal: Journal) -> dict[str, _Line]:
    lines = {}
    if has_guide(game):
        tries = tried.get(guide_name(game), [])
        counts = [guide_progress(game, tuple(each.moves)) for each in tries]
        best = max(counts, key=lambda n: n[0] / n[1], default=(0, len(find_guide(game).step)))
        words = labelled(phrase("classroom.guided-game-line"), steps_done(*best).text)
        lines[guide_name(game)] = _Line(words, steps_done(*best).outcome if tries else None)
    if rules_of(game).questions:
        known, name = rules_known(game, journal.standings(game)), practice_name(game)
        words = labelled(phrase("classroom.practice-line"), known.text)
        lines[name] = _Line(words, known.outcome if name in tried else None)
    for name, entry in (bundled("exercises", game) | bundled("questions", game)).items():
        title, done = entry["title"], done_in(tried.get(name, []))
        words = Text(title, title) if isinstance(title, str) else Text(*title)
        lines[name] = _Line(words, done.outcome if done else None)
    return lines


def _teachers_lines(attempts: list[Try], lang: str) -> list[_Line]:
    """Two exercises may share a title, and so a name."""
    tried: dict[str, list[Try]] = {}
    for attempt in attempts:
        tried.setdefault(attempt.fingerprint or attempt.exercise, []).append(attempt)
    lines: dict[str, _Line] = {}
    for tries in tried.values():
        title = unused(Text(*tries[-1].title).say(lang) or tries[-1].exercise, lines)
        done = done_in(tries)
        lines[title] = _Line(title, done.outcome if done else None)
    return list(lines.values())


def _html(group: _Group, lang: str) -> str:
    shown = []
    for words, mark in group.lines:
        sign = mark and f'role="img" aria-label="{OUTCOMES[mark].say(lang)}">{SIGNS[mark]}'
        text = markup.escape(words, lang)
        shown.append(f'<div class="gc-{mark or "quiet"}"><b {sign or ">"}</b> {text}</div>')
    solved = sum(line.outcome == "solved" for line in group.lines)
    count = phrase("classroom.count-solved", n=solved, all=len(group.lines))
    body = f'<div class="gc-marks">{"".join(shown)}</div>{_link(group.link, lang)}'
    has_colon = ":" in str(group.title)
    summary = join([group.title, count], " · ") if has_colon else labelled(group.title, count)
    return _folded(summary, body, lang, opened=group.is_begun and solved < len(group.lines))


def _link(lesson: str, lang: str) -> str:
    """Off the site, a notebook's address follows its path, and its kernel runs in its folder."""
    here, label = Path.cwd(), markup.escape(phrase("classroom.open-lesson"), lang)
    top = next((folder for folder in [here, *here.parents] if (folder / lesson).is_file()), None)
    if lesson and not lesson.endswith(".ipynb") and (site := host.site_root()):
        address = site + quote(lesson)
    elif top:
        address = quote(Path(os.path.relpath(top / lesson, here)).as_posix())
    else:
        return ""
    new_tab = "" if host.is_a_visit() else ' target="_blank"'
    return f'<a class="gc-lesson-link" href="{html.escape(address)}"{new_tab}>{label}</a>'


def _folded(summary: Text, body: str, lang: str, *, opened: bool = False) -> str:
    heading = f"<summary>{markup.escape(summary, lang)}</summary>"
    return f'<details class="gc-work"{" open" * opened}>{heading}{body}</details>'
