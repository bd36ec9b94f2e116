"""A notebook's bot as a file to hand in: the statements that it needs, as its author wrote them."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.words.errors import GameError
from gamecore.words.text import phrase, quote

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_REPLACES = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
"""After one of these, what a name held before no longer matters."""


class _Statement(NamedTuple):
    node: ast.stmt
    text: str


def bot_file(name: str, cells: Sequence[str], variables: Mapping[str, object]) -> str:
    """The source of a file whose `choose` is the variable `name`.

    Args:
        name: The variable that holds the bot.
        cells: The code that was run, in order.
        variables: What that code left behind.
    """
    statements = [statement for cell in cells for statement in _statements(cell)]
    end, kept = len(statements), set[int]()

    def keep(wanted: str, before: int) -> None:
        for at in reversed(range(before)):
            node = statements[at].node
            is_set = wanted in _names_set(node)
            if at not in kept and (is_set or _changes(node, wanted, variables)):
                kept.add(at)
                for read, is_later in _names_read(statements[at].text):
                    keep(read, end if is_later else at)
            if is_set and isinstance(node, _REPLACES):
                return

    keep(name, end)
    keep("*", end)
    bot = variables[name]
    choose = f"{name}()" if isinstance(bot, type) else name
    choose += ".choose" if hasattr(bot, "choose") and not isinstance(bot, Bot) else ""
    ending = [] if choose == "choose" else [f"choose = {choose}"]
    return "\n\n\n".join([*(statements[at].text for at in sorted(kept)), *ending]) + "\n"


def try_out(rules: PhasedRules, source: str) -> None:
    """Run the file alone, and have it choose a move, so that no broken file is handed in."""
    variables: dict[str, object] = {"__name__": __name__}
    try:
        exec(compile(source, "bot.py", "exec", dont_inherit=True), variables)
        Bot(rules, variables["choose"]).choose(Game(rules, {}, seed=0))
    except Exception as error:
        why = error.text if isinstance(error, GameError) else quote(error)
        raise GameError(phrase("tournaments.file-fails", why=why)) from error


def _statements(cell: str) -> Iterator[_Statement]:
    with suppress(SyntaxError):  # such a cell did nothing
        for node in ast.parse(cell).body:
            marks = (f"@{ast.unparse(each)}\n" for each in getattr(node, "decorator_list", ()))
            yield _Statement(node, "".join(marks) + (ast.get_source_segment(cell, node) or ""))


def _run_now(node: ast.AST) -> Iterator[ast.AST]:
    """A statement's parts, without what has variables of its own."""
    yield node
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _run_now(child)


def _names_set(statement: ast.stmt) -> Iterator[str]:
    for node in _run_now(statement):
        if isinstance(node, _DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _changes(statement: ast.stmt, name: str, variables: Mapping[str, object]) -> bool:
    """As `weights["dig"] = 2` and `openings.append(move)` do."""
    is_container = isinstance(variables.get(name), list | dict | set)
    for node in _run_now(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and is_container:
            target: ast.AST = node.value.func
        elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node
        else:
            continue
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name) and target.id == name:
            return True
    return False


def _names_read(text: str) -> Iterator[tuple[str, bool]]:
    """Each global, and whether it is read only later, when a function is called."""
    waiting = [(symtable.symtable(text, "cell", "exec"), False)]
    while waiting:
        scope, is_later = waiting.pop()
        for symbol in scope.get_symbols():
            if symbol.is_global() and (symbol.is_referenced() or is_later):
                yield symbol.get_name(), is_later
        for inner in scope.get_children():
            is_function = inner.get_type() == "function" and ".0" not in inner.get_identifiers()
            waiting.append((inner, is_later or is_function))  # ".0" marks a comprehension
