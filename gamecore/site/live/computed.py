"""The questions whose answer a notebook's cell computes, found without running it."""

from __future__ import annotations

import ast
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from gamecore.classroom.live import SAVED_CHOICES, as_a_vote, place
from gamecore.classroom.own_question import OwnQuestion
from gamecore.formats import files
from gamecore.site.contents import Page, id_of

_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class Computed(NamedTuple):
    place: str
    code: str
    task: str
    choices: dict[str, str] | None
    """The words of each reply, if the notebook was saved with them."""

    @property
    def name(self) -> str:
        """A cell that is rewritten asks a new question."""
        return f"computed-{hashlib.sha256(f'{self.place} {self.code}'.encode()).hexdigest()[:8]}"

    def save(self, class_folder: Path) -> None:
        (folder := class_folder / "computed-questions").mkdir(exist_ok=True)
        question = OwnQuestion(name=self.name, question=self.task[:2000], computed=True)
        files.write_atomically(folder / f"{self.name}.json", files.to_json(question.model_dump()))


def computed_on(page: Page, lang: str) -> Iterator[Computed]:
    for number, cell in enumerate(page.cells):
        if cell.cell_type == "code" and (task := _task(cell.source, lang)):
            yield Computed(place(page.name, id_of(cell, number)), cell.source, task, _choices(cell))


def _choices(cell: NotebookNode) -> dict[str, str] | None:
    for output in cell.outputs:
        if isinstance(labels := output.get("metadata", {}).get(SAVED_CHOICES), list):
            return {as_a_vote(n, str(words)): str(words) for n, words in enumerate(labels)}
    return None


def _task(code: str, lang: str) -> str | None:
    """The words of a `predict(question, answer)`, or else the code that makes them."""
    named: dict[str, ast.expr] = {}
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(_MAGIC.sub("", code))):
            match node:
                case ast.Assign([ast.Name(name)], value):
                    named[name] = value
                case ast.Call(func, given, keywords) if _is_predict(func):
                    values = dict(zip(("question", "answer"), given, strict=False))
                    values |= {each.arg or "": each.value for each in keywords}
                    if "answer" in values and (words := values.get("question")):
                        return _in_words(named.get(ast.unparse(words), words), lang)
    return None


def _is_predict(function: ast.expr) -> bool:
    return ast.unparse(function).rpartition(".")[2] == "predict"


def _in_words(words: ast.expr, lang: str) -> str:
    match words:
        case ast.Constant(str(text)):
            return text
        case ast.Tuple([english, french]) | ast.List([english, french]):
            return _in_words(french if lang == "fr" else english, lang)
        case ast.JoinedStr(parts):
            told = (_in_words(p, lang) if isinstance(p, ast.Constant) else "…" for p in parts)
            return "".join(told)
    return ast.unparse(words)
