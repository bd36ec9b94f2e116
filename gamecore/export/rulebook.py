"""A game's rules as a page to search, and as a player aid to print."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.draw import picture
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.export.page import asset, escape, page
from gamecore.export.story import Reel, Slide, Story
from gamecore.lessons.examples import bundled, find_example
from gamecore.words.rulebook import Rule
from gamecore.words.text import LANGUAGES, Text, phrase


class Chapter(NamedTuple):
    title: Text
    rules: list[Rule]
    in_aid: list[Rule]


def chapters(rules: PhasedRules) -> list[Chapter]:
    """As the game's `chapters.toml` lists them. A game without one has a single chapter."""

    def named(names: list[str]) -> list[Rule]:
        return [rules.book.rule(f"{rules.name}.{name}") for name in names]

    if listed := bundled("chapters", rules.name).values():
        return [
            Chapter(Text(*c["title"]), named(c["rules"]), named(c.get("aid", []))) for c in listed
        ]
    every_rule = list(rules.book.rules.values())
    return [Chapter(phrase("rulebook.all"), every_rule, every_rule)]


def rulebook_page(game: str, opens_at: str = "") -> str:
    """A rule's anchor is its id. `opens_at` is an id too, for a page that has no address."""
    rules = rules_of(game)
    examples, links, sections = _examples(game), [], []
    for number, chapter in enumerate(chapters(rules)):
        entries = "".join(_entry(rule, examples.get(rule.id, "")) for rule in chapter.rules)
        links.append(f'<a href="#chapter-{number}">{escape(chapter.title)}</a>')
        heading = f'<h2 id="chapter-{number}">{escape(chapter.title)}</h2>'
        sections.append(f"<section>{heading}{entries}</section>")
    title, search = phrase("rulebook.title", game=rules.title), escape(phrase("rulebook.search"))
    body = f"""<h1>{escape(title)}</h1>
<p class="quiet">{escape(phrase("rulebook.intro"))}</p>
<search><input type="search" placeholder="{search}" aria-label="{search}"></search>
<nav>{"".join(links)}</nav>
<p id="none-found" role="status" hidden>{escape(phrase("rulebook.none-found"))}</p>
<main data-opens-at="{escape(opens_at)}">{"".join(sections)}</main>"""
    return page(title, "rulebook", body, asset("rulebook.js"))


def aid_page(game: str) -> str:
    """The rules that a table needs at hand, on one sheet."""
    rules, sections = rules_of(game), []
    for chapter in chapters(rules):
        if lines := "".join(map(_aid_line, chapter.in_aid)):
            sections.append(f"<h2>{escape(chapter.title)}</h2>{lines}")
    title, key = phrase("rulebook.aid-title", game=rules.title), phrase("rulebook.aid-key")
    body = f"""<h1>{escape(title)}</h1>
<main>{"".join(sections)}</main>
<p class="quiet">{escape(key)}</p>"""
    return page(title, "aid", body)


def _aid_line(rule: Rule) -> str:
    mark = "" if rule.origin == "book" else "†"
    return f"<p><b>{escape(rule.title)}{mark}.</b> {escape(rule.text)}</p>"


def _entry(rule: Rule, example: str) -> str:
    words = " ".join(text.say(lang) for text in (rule.title, rule.text) for lang in LANGUAGES)
    return (
        f'<article id="{escape(rule.id)}" class="{rule.origin}" data-words="{escape(words)}">'
        f"<h3>{escape(rule.title)}</h3><p>{escape(rule.text)}</p>"
        f'<p class="origin">{escape(rule.source)}</p>{example}</article>'
    )


def _examples(game: str) -> dict[str, str]:
    """By rule, a moment that shows it, from the plan of an example that is most about it."""
    best: dict[str, tuple[float, Text, Reel, int]] = {}
    for example in map(find_example, bundled("examples", game)):
        for reel in Story.of_example(example).reels:
            shown = [reel.rule_at(index) for index in range(reel.last + 1)]
            for rule in filter(None, shown):
                share = shown.count(rule) / len(shown)
                if rule.id not in best or share > best[rule.id][0]:
                    best[rule.id] = share, Text(*example.title), reel, shown.index(rule)
    return {rule: _folded(title, reel.slide(at)) for rule, (_, title, reel, at) in best.items()}


def _folded(title: Text, slide: Slide) -> str:
    summary = f"<summary>{escape(phrase('rulebook.example', title=title))}</summary>"
    image = f'<img loading="lazy" alt="{escape(slide.clock)}" src="{picture.svg_url(slide.scene)}">'
    return f"<details>{summary}<p>{escape(slide.sentence)}</p>{image}</details>"
