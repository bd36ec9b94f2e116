"""The subcommands and their options."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import NoReturn, TypeAlias

import gamecore
from gamecore.engine.registry import game_names
from gamecore.lessons.timeline import UNITS
from gamecore.words.terminal import one_line
from gamecore.words.text import LANGUAGES

_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"gamecore: {one_line(message)}. See {self.prog} --help.\n")


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="gamecore", description=gamecore.__doc__)
    top.add_argument("--version", action="version", version=f"gamecore {gamecore.__version__}")
    _language(top, None)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    lab = _command(commands, "lab", "lab:lab", "copy the lessons and open them in JupyterLab")
    lab.add_argument(
        "folder", nargs="?", default="gamecore-lessons", help="default: gamecore-lessons"
    )
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    _server(lab, 8888)

    show = _command(commands, "show", "show:show", "present a lesson: no code, large type")
    show.add_argument(
        "lesson", nargs="?", help="a lesson's name, a notebook or a folder; default: the start page"
    )
    show.add_argument("--ip", default="127.0.0.1", help="0.0.0.0 lets in all who can reach you")
    _server(show, 8866)

    _site(_command(commands, "site", "site:site", "build a site that runs in the browser"))
    _teach(_command(commands, "teach", "teach:teach", "serve the site to a class, and follow it"))
    export = _command(commands, "export", "export:export", "write a page, a picture or a handout")
    _export(export)

    replay = _command(commands, "replay", "replay:replay", "narrate a saved game")
    replay.add_argument("file", help="a record")
    replay.add_argument("--rules", action="store_true", help="name the rule behind each event")
    _viewer(replay, "public")

    _command(commands, "list", "lessons:show_names", "name the lessons and the worked examples")

    about = "write out or check a pack of components"
    pack = commands.add_parser("pack", help=about, description=about)
    _language(pack)
    actions = pack.add_subparsers(metavar="ACTION", required=True)
    write = _command(actions, "write", "pack:write", "write a pack into a new folder, to edit")
    write.add_argument("source", help="skies, stellarium, sillage, or a pack to copy tidily")
    write.add_argument("folder", help="a new or empty folder")
    check = _command(actions, "check", "pack:check", "read a pack and start a game with it")
    check.add_argument("folder", help="the pack's folder, or its pack.toml")

    results = _command(commands, "results", "results:results", "mark a class's attempts")
    results.add_argument("folder", help="holds the files that the learners handed in")
    results.add_argument("--roster", metavar="FILE", help="a class list, as a spreadsheet saves it")
    results.add_argument("--csv", metavar="FILE", help="also save the table for a spreadsheet")
    results.add_argument("--force", action="store_true", help="replace that file if it exists")
    results.add_argument("--exercises", metavar="PATH", help="your own, if not in the folder")

    cup = _command(commands, "tournament", "tournament:tournament", "play a folder of bots")
    _tournament(cup)
    about = "run this .py file first, for the games that it defines; may be repeated"
    for command in (export, replay, write, check, results, cup):
        command.add_argument("--game-file", metavar="FILE", action="append", help=about)
    top.set_defaults(game_file=None)
    return top


def _tournament(command: argparse.ArgumentParser) -> None:
    command.epilog = "The files run with all your rights. This is no sandbox."
    about = "a .py file, or a folder, for each student; it defines choose(view, moves)"
    command.add_argument("folder", help=about)
    games = game_names()
    command.add_argument(
        "--game", default=games[0], help=f"{', '.join(games)}, or a .py; default: %(default)s"
    )
    command.add_argument("--games", type=int, default=100, help="for each pair; default: 100")
    command.add_argument("--seed", type=int, help="default: a new one, which is printed")
    about = "for a move, beyond a bank of 10 s a game; default: 1"
    command.add_argument("--seconds", type=float, default=1, help=about)
    command.add_argument("--players", type=int, help="seats at a table; default: 2")
    about = "add a bundled bot, such as greedy"
    command.add_argument(
        "--with", action="append", default=[], dest="bots", metavar="BOT", help=about
    )


def _command(commands: _Commands, name: str, run: str, about: str) -> argparse.ArgumentParser:
    command = commands.add_parser(name, help=about, description=about)
    command.set_defaults(run=run)
    _language(command)
    return command


def _language(command: argparse.ArgumentParser, default: str | None = argparse.SUPPRESS) -> None:
    about = "the language of lessons, boards and messages; default: en"
    command.add_argument("--lang", type=str.lower, choices=LANGUAGES, default=default, help=about)


def _server(command: argparse.ArgumentParser, port: int) -> None:
    command.epilog = "Anything after -- goes to Jupyter."
    about = f"default: {port}, or the next that is free"
    command.add_argument("--port", type=_between(int, 1, 65535), default=port, help=about)
    command.add_argument("--no-browser", action="store_true", help="only print the address")


def _viewer(command: argparse.ArgumentParser, default: str) -> None:
    about = f"whose secrets to show: a player from 1, public or all; default: {default}"
    command.add_argument("--view", metavar="WHO", type=str.lower, help=about)


def _site(site: argparse.ArgumentParser) -> None:
    site.add_argument("folder", help="a new or empty folder, or a site to build again")
    site.add_argument("--serve", action="store_true", help="then serve it to the room")
    _serving(site)


def _teach(teach: argparse.ArgumentParser) -> None:
    teach.epilog = "It is plain http://, for one room."
    teach.add_argument("folder", help="keeps the class: give the same one next time")
    teach.add_argument("--roster", metavar="FILE", help="a class list, from which pupils pick")
    teach.add_argument("--no-browser", action="store_true", help="only print your page's address")
    _serving(teach)


def _serving(site: argparse.ArgumentParser) -> None:
    about = "publish a notebook, exercise, pack or game's .py, or a folder's; may be repeated"
    site.add_argument("--add", metavar="PATH", action="append", default=[], help=about)
    site.add_argument("--ip", default="0.0.0.0", help="default: 0.0.0.0, all who can reach you")
    site.add_argument("--port", type=_between(int, 1, 65535), default=8867, help="default: 8867")
    about = "npm's pyodide package, as a .tgz or unpacked; default: fetch it with npm"
    site.add_argument("--pyodide", metavar="PATH", help=about)


def _export(export: argparse.ArgumentParser) -> None:
    export.add_argument("source", help="a record, a worked example, a lesson or a notebook")
    export.add_argument("file", nargs="?", help="ends in .html (the default), .png, .svg or .gif")
    export.add_argument("-o", "--output", metavar="FILE", help="the same, as an option")
    export.add_argument("--force", action="store_true", help="replace the file if it exists")
    _viewer(export, "public for a record, all for an example")
    export.add_argument("--plan", type=int, metavar="N", help="only this plan of an example")
    export.add_argument(
        "--at", type=int, metavar="N", help="PNG, SVG: the moment; default: the end"
    )
    export.add_argument(
        "--by", choices=UNITS, help="GIF: the step; default: move, or event for an example"
    )
    export.add_argument(
        "--seconds", type=_between(float, 0.1, 60), help="GIF: time on each frame; default: 2"
    )
    export.add_argument("--code", action="store_true", help="handout: include the code")
    export.add_argument(
        "--run", action="store_true", dest="rerun", help="handout: run it for new pictures"
    )


def _between(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return kind(text)

    return number
