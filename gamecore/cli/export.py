"""`gamecore export`: what was asked for, and in which format."""

from __future__ import annotations

import difflib
import os
from argparse import Namespace
from pathlib import Path

import gamecore
from gamecore.cli import launching
from gamecore.cli.replay import viewer_of
from gamecore.draw import svg
from gamecore.engine.registry import game_names
from gamecore.export import pictures
from gamecore.export.rulebook import aid_page, rulebook_page
from gamecore.export.stepper import stepper
from gamecore.export.story import Story
from gamecore.formats import files
from gamecore.lessons import notebooks
from gamecore.lessons.examples import find_example
from gamecore.words.errors import GameError, one_of
from gamecore.words.terminal import tell
from gamecore.words.text import Text, phrase, quote, slug

_OPTIONS = {
    ".html": {"view", "plan"},
    ".png": {"view", "plan", "at"},
    ".svg": {"view", "plan", "at"},
    ".gif": {"view", "plan", "by", "seconds"},
}
_PAGES = {"aid": aid_page, "rules": rulebook_page}
_FOR_HANDOUTS = {"code", "run"}
WROTE = phrase("export.wrote-file")


def export(options: Namespace) -> None:
    source = _find(options.source, options.lang)
    name = source.stem if isinstance(source, Path) else source.replace("/", "-")
    target = new_file(options.output or options.file or f"{name}.html", options.force)
    is_lesson = isinstance(source, Path) and source.suffix.lower() == ".ipynb"
    game, _, page = source.partition("/") if isinstance(source, str) else ("", "", "")
    formats = {".html": _FOR_HANDOUTS if is_lesson else set()}
    formats = formats if is_lesson or page in _PAGES else _OPTIONS
    kind = one_of(target.suffix, formats, phrase("export.format"), GameError)
    _check_options(options, formats[kind])
    if page in _PAGES:
        content: str | bytes = _PAGES[page](game)
    else:
        content = _handout(Path(source), options) if is_lesson else _drawn(source, kind, options)
    files.write_atomically(target, content)
    tell(WROTE(file=target))


def new_file(name: str, force: bool) -> Path:
    target = files.as_path(name)
    if os.path.lexists(target) and not force:
        raise files.in_file(target, phrase("export.file-exists"))
    return target


def _find(name: str, lang: str) -> Path | str:
    """A file, or the name of a worked example or of a game's page."""
    if files.as_path(name).is_file() or name.lower().endswith(".json"):
        return files.as_path(name)
    names = [*gamecore.examples(), *(f"{game}/{page}" for game in game_names() for page in _PAGES)]
    if slug(name) in names:
        return slug(name)
    if notebooks.matching(name):
        return notebooks.find_lesson(name, lang)
    message = phrase("export.unknown-source")
    raise GameError(message(name=quote(name), hint=_nearest(name, [*names, *notebooks.lessons()])))


def _nearest(name: str, known: list[str]) -> Text | str:
    near = difflib.get_close_matches(slug(name[:80]), known, n=1)
    return phrase("export.did-you-mean", word=repr(near[0])) if near else ""


def _check_options(options: Namespace, allowed: set[str]) -> None:
    given = {**vars(options), "run": options.rerun}
    for name in sorted(_FOR_HANDOUTS.union(*_OPTIONS.values()) - allowed):
        if given[name] is not None and given[name] is not False:
            raise GameError(phrase("export.useless-option", name=name))


def _handout(path: Path, options: Namespace) -> str:
    from gamecore.export.handout import handout, read_notebook

    ours = path.resolve().is_relative_to(notebooks.home().resolve())
    if ours and path.resolve() in map(Path.resolve, notebooks.lessons().values()):
        path = notebooks.translated(path.resolve(), options.lang, notebooks.home().resolve())
    launching.use_this_python()
    code = options.code or notebooks.shows_code(read_notebook(path))
    return handout(path, code=code, run=options.rerun, folder=None if ours else path.parent)


def _drawn(source: Path | str, kind: str, options: Namespace) -> str | bytes:
    if isinstance(source, Path):
        game = gamecore.load(source)
        story, unit = Story.of_game(game, viewer_of(game, options.view or "public")), "move"
    else:
        example = find_example(source)
        viewer = viewer_of(example.replay(), options.view or "all")
        story, unit = Story.of_example(example, viewer), "event"
    if options.plan is not None:
        plans = {str(number): reel for number, reel in enumerate(story.reels, 1)}
        story = story._replace(
            reels=[plans[one_of(str(options.plan), plans, phrase("export.plan"))]]
        )
    if kind == ".html":
        return stepper(story)
    if kind == ".gif":
        return pictures.gif(story, options.by or unit, options.seconds or 2)
    scene = pictures.still(story, options.at)
    return pictures.png(scene) if kind == ".png" else svg.document(scene, story.title)
