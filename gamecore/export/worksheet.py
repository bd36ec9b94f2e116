"""A lesson's examples, exercises and questions for paper, where there is nothing to press."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.draw import picture
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.rules import CHANCE
from gamecore.export.page import escape
from gamecore.export.paper import on_paper
from gamecore.export.story import Reel, Story, asked_scene
from gamecore.lessons.asking import Asking
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import Exercise
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, join, language, phrase


class Task(NamedTuple):
    """The first two are HTML."""

    question: str
    answer: str
    is_puzzle: bool = False


def storyboard(story: Story) -> str:
    """The start, then each plan in sentences, then how it all ends."""
    first, ending = story.reels[0], story.ending()
    parts = [_lead(story.title, story.intro), _figure(first.slide(0).scene)]
    for reel in story.reels:
        parts.append(f"<h4>{escape(reel.label)}</h4>" if reel.label else "")
        parts.append(f"<ol>{_steps(reel)}</ol>")
    if ending:
        parts.append(_figure(ending.scene, ending.sentence))
    else:
        end = table_of(first.rules).scene(first.last_shown(), Focus(first.timeline.viewer))
        parts.append(_figure(end, phrase("export.at-the-end")))
    return f'<section class="storyboard">{"".join(parts)}</section>'


def question(asking: Asking) -> Task:
    *title, task, choices = asking.lines()
    scene, answer = asked_scene(asking, language()), asking.right_answer()
    asked = _lead(join(title), join([task, choices])) + (_figure(scene) if scene else "")
    told = join([phrase("exercise.answer-is", answer=answer), asking.working()])
    return Task(asked, _lead(join(title), told, asking.rule))


def puzzle(exercise: Exercise) -> Task:
    attempt, me, title = Attempt(exercise), exercise.player, Text(*exercise.title)
    rules, table, moves = attempt.rules, table_of(attempt.rules), []
    start = table.scene(rules.view(attempt.state, me), Focus(me))
    for step in attempt.script:
        if step.actor == me and attempt.status == "open":
            moves.append(table.move_label(rules.view(attempt.state, me), step.move))
            attempt.play(step.move)
    asked = _lead(title, Text(*exercise.task)) + _figure(start, exercise.goal_text())
    told = [phrase("export.one-solution", moves=join(moves, " → "))]
    told += [Text(*exercise.explanation)] if exercise.explanation else []
    rule = rules.book.rule(exercise.rule) if exercise.rule else None
    return Task(asked, _lead(title, join(told), rule), is_puzzle=True)


def _steps(reel: Reel) -> str:
    """A line for each decision, with the rolls and draws that follow it."""
    timeline, lines = reel.timeline, list[list[Text]]()
    for step in timeline.game.steps:
        if not lines or step.actor != CHANCE:
            lines.append([])
        lines[-1] += [event.text for event in timeline.game.events_of([step], timeline.viewer)]
    items = "".join(f"<li>{escape(join(line))}</li>" for line in lines)
    if reel.last > timeline.last:
        items += f'<li class="refused">✗ {escape(reel.slide(reel.last).sentence)}</li>'
    return items


def _lead(title: Text | str, words: Text | str, rule: Rule | None = None) -> str:
    name = escape(title)
    stop = "" if name.endswith(("?", "!", ".")) else "."
    cited = (
        f' <span class="quiet">[{escape(rule.title)} · {escape(rule.source)}]</span>'
        if rule
        else ""
    )
    return f"<p><b>{name}{stop}</b> {escape(words)}{cited}</p>"


def _figure(scene: Scene, caption: Text | str = "") -> str:
    source = picture.svg_url(on_paper(scene))
    image = f'<img alt="{escape(phrase("export.board"))}" width="{scene.width}" src="{source}">'
    return f"<figure><figcaption>{escape(caption)}</figcaption>{image}</figure>"
