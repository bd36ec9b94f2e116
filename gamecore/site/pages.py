"""The site's HTML. Each page is whole without its script, which only brings the boards to life."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

import gamecore
from gamecore.draw import picture
from gamecore.draw.table import Focus, table_of
from gamecore.engine.registry import rules_of
from gamecore.export.handout import output_html, prose_html
from gamecore.export.rulebook import aid_page, rulebook_page
from gamecore.lessons import notebooks
from gamecore.site import contents, privacy
from gamecore.site.contents import Page, id_of
from gamecore.site.downloads import Files, digest
from gamecore.site.material import OWN
from gamecore.words.text import LANGUAGES, language, phrase, switch_language

TEACHERS = "teachers"
"""The page that lists the teacher's guides. They hold answers, so no pupil's page leads to it."""
_FOR_TEACHERS = "classroom/"
_templates = Environment(
    loader=PackageLoader(__package__, "web"), autoescape=True, undefined=StrictUndefined
)


class Edition:
    """The pages in one language."""

    def __init__(self, lang: str, own: list[Page]) -> None:
        self.lang, self.own = lang, own
        self.pages = {page.name: page for page in [*contents.ours(lang), *own]}
        self._taught = [self.pages[name] for name in notebooks.lessons()]
        self._games = contents.games()
        self._names = {path.resolve(): name for name, path in notebooks.lessons().items()}
        self._names |= {p.source.resolve(): p.name for p in self.pages.values() if p.source}

    def syllabus(self) -> list[dict[str, object]]:
        """For "My work", which lists the activities by lesson."""
        lessons = [page for game in self._games for page in self._lessons_of(game)]
        return [
            {
                "title": page.title,
                "link": quote(notebooks.in_language(f"{page.name}.html", self.lang)),
                "activities": page.activities,
            }
            for page in [*self.own, *lessons]
        ]

    def files(self, build: str) -> Files:
        made: dict[str, str | bytes] = {}
        with _speaking(self.lang):
            for game in self._games:
                made[f"{game}/board.png"] = _picture(game, self.lang)
                made[f"{game}/rules.html"] = rulebook_page(game)
                made[f"{game}/aid.html"] = aid_page(game)
            made["index.html"] = self._render("front", "index", build, **self._front())
            guides = [page for page in self._taught if page.name.startswith(_FOR_TEACHERS)]
            made[f"{TEACHERS}.html"] = self._render(TEACHERS, TEACHERS, build, guides=guides)
            for page in self.pages.values():
                made |= self._lesson(page, build)
        return {
            notebooks.in_language(name, self.lang): text.encode() if isinstance(text, str) else text
            for name, text in made.items()
        }

    def _lesson(self, page: Page, build: str) -> dict[str, str]:
        folder, cells = posixpath.dirname(page.name), self._cells(page)
        game = folder if folder in self._games else None
        row = self._lessons_of(game) if game else []
        details = {"page": page, "game": game, "cells": cells, "row": row if page in row else []}
        made = {f"{page.name}.html": self._render("lesson", page.name, build, **details)}
        if page.editable:
            name, original = f"{page.name}.code", [_to_edit(cell) for cell in cells]
            version = digest(json.dumps([cell["source"] for cell in original]).encode())
            # A teacher's notebook is the same in both languages, and so are a learner's edits.
            edition = "any" if page.source and page in self.own else self.lang
            details = {"page": page, "original": original, "version": version, "edition": edition}
            made[f"{name}.html"] = self._render("editor", name, build, **details)
        return made

    def _render(self, template: str, name: str, build: str, **details: object) -> str:
        def link(target: str, lang: str = self.lang) -> str:
            return self._relative(name, notebooks.in_language(target, lang))

        return _templates.get_template(f"{template}.html").render(
            details,
            name=name,
            lang=self.lang,
            languages=LANGUAGES,
            games={game: rules_of(game).title for game in self._games},
            build=build,
            root=self._relative(name, "index.html").removesuffix("index.html") or "./",
            link=link,
            phrase=phrase,
        )

    def _relative(self, name: str, target: str) -> str:
        here = posixpath.dirname(notebooks.in_language(name, self.lang))
        return quote(posixpath.relpath(f"/{target}", f"/{here}"))

    def _lessons_of(self, game: str) -> list[Page]:
        return [page for page in self._taught if page.name.startswith(f"{game}/")]

    def _front(self) -> dict[str, object]:
        listed = (*(f"{game}/" for game in self._games), _FOR_TEACHERS, Path(notebooks.START).stem)
        return {
            "lessons": {game: self._lessons_of(game) for game in self._games},
            "more": [page for page in self._taught if not page.name.startswith(listed)],
            "own": self.own,
        }

    def _cells(self, page: Page) -> list[dict[str, str]]:
        source = page.source or Path(page.name)

        def relink(url: str) -> str | None:
            parts = urlsplit(url)
            name = self._names.get((source.parent / unquote(parts.path)).resolve())
            if name is None:
                return url if parts.scheme == "mailto" else None
            if name.startswith(_FOR_TEACHERS) and not page.name.startswith(_FOR_TEACHERS):
                return None
            if name == Path(notebooks.START).stem:
                name = "index"  # which takes its place here
            target = self._relative(page.name, notebooks.in_language(f"{name}.html", self.lang))
            return f"{target}#{parts.fragment}".rstrip("#")

        def shown(html: str) -> str:
            html = str(privacy.visible(html))
            return privacy.harmless(html) if page.name.startswith(f"{OWN}/") else html

        cells = []
        for number, cell in enumerate(page.cells):
            text = cell.source
            if cell.cell_type == "markdown":
                text = privacy.without_lab_only(text)
                html = prose_html(text, source, cell.get("attachments"), relink)
            elif cell.cell_type == "code":
                html = "".join(output_html(output, source) for output in cell.outputs)
            else:
                continue
            name = id_of(cell, number)
            cells.append({"id": name, "kind": cell.cell_type, "source": text, "html": shown(html)})
        return cells


def _to_edit(cell: dict[str, str]) -> dict[str, str]:
    """Prose with a tag, a link or a picture goes as the page has it: checked, and relinked."""
    source = cell["source"]
    if cell["kind"] == "markdown" and re.search(r"<|\][(:]", source):
        source = cell["html"].strip().replace("\n\n", "\n&#10;")  # a blank line would end the HTML
    return {"id": cell["id"], "cell_type": cell["kind"], "source": source}


@contextmanager
def _speaking(lang: str) -> Iterator[None]:
    before = language()
    switch_language(lang)
    try:
        yield
    finally:
        switch_language(before)


@cache
def _picture(name: str, lang: str) -> bytes:
    """A game at its most crowded."""
    game, bot, scenes = gamecore.new(name, seed=3), gamecore.bot(name, "greedy"), []
    while not game.over:
        scenes.append(table_of(game.rules).scene(game.rules.view(game.state, 0), Focus(0), lang))
        game.play(bot.choose(game))
    return picture.png(max(scenes, key=lambda scene: len(scene.areas)), scale=1)
