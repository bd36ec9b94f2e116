"""A story as one HTML file that steps through it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from gamecore.draw import svg
from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon, table_of
from gamecore.export.page import asset, escape, page
from gamecore.export.story import Reel, Slide, Story
from gamecore.lessons.timeline import UNITS, unit_names
from gamecore.words.text import Text, phrase, say


class _Strings(dict[str, int]):
    """Each string once. Boards differ little, so a board is a few runs of their numbers."""

    def number(self, text: object) -> int:
        return self.setdefault(say(text), len(self))

    def runs(self, texts: Iterable[object]) -> list[int]:
        """As first, length, first, length…"""
        runs: list[int] = []
        for number in map(self.number, texts):
            if runs and number == runs[-2] + runs[-1]:
                runs[-1] += 1
            else:
                runs += [number, 1]
        return runs


def stepper(story: Story) -> str:
    strings, rules = _Strings(), story.reels[0].rules
    reels = [
        {"stops": {unit: reel.stops(unit) for unit in UNITS}, "slides": _slides(reel, strings)}
        for reel in story.reels
    ]
    ending = story.ending()
    data = {"reels": reels, "ending": ending and _slide(ending, strings), "strings": list(strings)}
    plans = [*(reel.label for reel in story.reels), *([ending.clock] if ending else [])]
    form = re.sub(r'phrase\("(.+?)"\)', lambda key: escape(phrase(key[1])), asset("stepper.html"))
    body = form.format(
        title=escape(story.title),
        intro=escape(story.intro),
        plans=_options(enumerate(plans)),
        units=_options((unit, name) for name, unit in unit_names(rules)),
        board=svg.opening(Scene()) + "</svg>",
        symbols="".join(_symbol(*entry) for entry in table_of(rules).legend()),
        # With no "<" in it, nothing in the data can end its element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page(story.title, "stepper", body, asset("stepper.js"))


def _slides(reel: Reel, strings: _Strings) -> list[dict[str, object]]:
    slides = []
    for index, slide in enumerate(reel.slides()):
        data = _slide(slide, strings)
        data["words"] = strings.runs(table_of(reel.rules).describe(slide.view))
        if reel.close:
            data["whole"] = _board(reel.slide(index, whole=True).scene, strings)
        slides.append(data)
    return slides


def _board(scene: Scene, strings: _Strings) -> list[int]:
    return strings.runs([*svg.elements(scene), *svg.tips(scene)])


def _slide(slide: Slide, strings: _Strings) -> dict[str, object]:
    rule = slide.rule
    said = {
        "clock": slide.clock,
        "sentence": slide.sentence,
        "rule": f"{rule.title}. {rule.text} [{rule.source}]" if rule else "",
    }
    return {
        "board": _board(slide.scene, strings),
        "height": slide.scene.height,
        **{name: strings.number(text) for name, text in said.items()},
        **({"refused": True} if slide.refused else {}),
    }


def _options(choices: Iterable[tuple[object, object]]) -> str:
    return "".join(f'<option value="{value}">{escape(label)}</option>' for value, label in choices)


def _symbol(draw: Icon, meaning: Text) -> str:
    scene = Scene(48, 34)
    draw(scene, 24, 17)
    return f"<div>{svg.document(scene)}<span>{escape(meaning)}</span></div>"
