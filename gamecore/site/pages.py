"""The site's HTML. Each page is whole without its script, which only brings the boards to life."""

from __future__ import annotations

import hashlib
import json
import posixpath
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

import gamecore
from gamecore.draw import picture
from gamecore.draw.table import Focus, table_of
from gamecore.engine.registry import game_names, rules_of
from gamecore.export.handout import output_html, prose_html
from gamecore.export.page import CREDIT
from gamecore.lessons import notebooks
from gamecore.site import contents
from gamecore.site.contents import Material, Page
from gamecore.words.text import LANGUAGES, phrase

LITE = "lite"
CONFIG = "site.json"
_ASSETS = ("site.js", "kernel.js", "site.css")
_templates = Environment(
    loader=PackageLoader(__package__, "web"), autoescape=True, undefined=StrictUndefined
)


def write(folder: Path, own: Material, lite_config: dict[str, Any]) -> None:
    editions = [_Edition(lang, own.pages[lang]) for lang in LANGUAGES]
    written = {name: (Path(__file__).with_name("web") / name).read_bytes() for name in _ASSETS}
    every_page = [replace(page, source=None) for each in editions for page in each.pages.values()]
    build = hashlib.sha256(repr((written, every_page, lite_config)).encode()).hexdigest()[:12]
    for edition in editions:
        written |= edition.files(build)
    written[CONFIG] = json.dumps({"build": build, "jupyter": lite_config}).encode()
    written[".nojekyll"] = b""  # or GitHub Pages would drop files whose names start with "_"
    for name, content in written.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class _Edition:
    """The pages in one language."""

    def __init__(self, lang: str, own: list[Page]) -> None:
        self.lang, self.own = lang, own
        self.pages = {page.name: page for page in [*contents.ours(lang), *own]}
        self._names = {path.resolve(): name for name, path in notebooks.lessons().items()}
        self._names |= {p.source.resolve(): p.name for p in self.pages.values() if p.source}

    def files(self, build: str) -> dict[str, bytes]:
        made = {f"{game}/board.png": _picture(game, self.lang) for game in game_names()}
        made["index.html"] = self._render("front", "index", build, **self._front())
        for name, page in self.pages.items():
            details = {"page": page, "cells": self._cells(page), "before": self._before(page)}
            # A page that we made of one call has no saved picture, so it borrows its game's.
            details["poster"] = not page.source and posixpath.dirname(name) in game_names()
            made[f"{name}.html"] = self._render("lesson", name, build, **details)
        return {notebooks.in_language(name, self.lang): content for name, content in made.items()}

    def _render(self, template: str, name: str, build: str, **details: object) -> bytes:
        def link(target: str, lang: str = self.lang) -> str:
            return self._relative(name, notebooks.in_language(target, lang))

        words = _words(self.lang)
        others = {phrase("cli.language-name").say(o): o for o in LANGUAGES if o != self.lang}
        details |= {"name": name, "lang": self.lang, "build": build, "link": link}
        root = self._relative(name, CONFIG).removesuffix(CONFIG) or "./"
        page = _templates.get_template(f"{template}.html")
        return page.render(words=words, others=others, root=root, **details).encode()

    def _relative(self, name: str, target: str) -> str:
        here = posixpath.dirname(notebooks.in_language(name, self.lang))
        return quote(posixpath.relpath(f"/{target}", f"/{here}"))

    def _front(self) -> dict[str, object]:
        taught = [self.pages[name] for name in notebooks.lessons()]
        games = []
        for game in game_names():
            first, *deeper = [page for page in taught if page.name.startswith(f"{game}/")]
            games.append(
                {
                    "name": game,
                    "title": rules_of(game).title,
                    "about": phrase(f"site.about-{game}").say(self.lang),
                    "first": first,
                    "lessons": deeper,
                    "tools": {t: phrase(f"site.tool-{t}").say(self.lang) for t in contents.TOOLS},
                }
            )
        more = [page for page in taught if page.name.split("/")[0] not in game_names()]
        return {"games": games, "more": more, "own": self.own}

    def _before(self, page: Page) -> Page | None:
        folder = posixpath.dirname(page.name)
        row = [name for name in notebooks.lessons() if posixpath.dirname(name) == folder]
        at = row.index(page.name) if folder and page.name in row else 0
        return self.pages[row[at - 1]] if at else None

    def _cells(self, page: Page) -> list[dict[str, object]]:
        source = page.source or Path(page.name)

        def relink(url: str) -> str | None:
            parts = urlsplit(url)
            name = self._names.get((source.parent / unquote(parts.path)).resolve())
            if name is None:
                return url if parts.scheme == "mailto" else None
            target = self._relative(page.name, notebooks.in_language(f"{name}.html", self.lang))
            return f"{target}#{parts.fragment}".rstrip("#")

        cells: list[dict[str, object]] = []
        for number, cell in enumerate(page.cells):
            if cell.cell_type == "markdown":
                cells.append(
                    {"prose": prose_html(cell.source, source, cell.get("attachments"), relink)}
                )
            elif cell.cell_type == "code":
                saved = "".join(output_html(output, source) for output in cell.outputs)
                cells.append({"id": cell.get("id", number), "code": cell.source, "saved": saved})
        return cells


def _words(lang: str) -> dict[str, str]:
    words = {
        "all_lessons": phrase("cli.all-lessons"),
        "previous": phrase("cli.previous-lesson"),
        "credit": CREDIT,
        "headline": phrase("site.headline"),
        "welcome": phrase("site.welcome"),
        "first_game": phrase("site.first-game"),
        "deeper": phrase("site.deeper"),
        "own": phrase("site.from-your-teacher"),
        "more": phrase("site.more"),
        "my_work": phrase("site.my-work"),
        "show_code": phrase("site.show-code"),
        "to_read": phrase("site.to-read"),
        "how_to_run": phrase("site.how-to-run"),
        "waking": phrase("site.waking"),
        "failed": phrase("site.failed"),
        "cell_failed": phrase("site.cell-failed"),
    }
    return {key: text.say(lang) for key, text in words.items()}


def _picture(name: str, lang: str) -> bytes:
    """A game at its most crowded."""
    game, bot, scenes = gamecore.new(name, seed=3), gamecore.bot(name, "greedy"), []
    while not game.over:
        scenes.append(table_of(game.rules).scene(game.rules.view(game.state, 0), Focus(0), lang))
        game.play(bot.choose(game))
    return picture.png(max(scenes, key=lambda scene: len(scene.areas)), scale=1)
