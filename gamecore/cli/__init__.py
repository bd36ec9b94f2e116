"""The `gamecore` command. Each subcommand loads its code only when it is run."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from gamecore.cli.arguments import parser
from gamecore.engine.registry import register_file
from gamecore.engine.rules import resolve
from gamecore.words.errors import GameError
from gamecore.words.terminal import one_line, spare_old_encodings
from gamecore.words.text import language, phrase, switch_language


def main(argv: Sequence[str] | None = None) -> int:
    spare_old_encodings()
    words = list(sys.argv[1:] if argv is None else argv)
    end = words.index("--") if "--" in words and words[0] in ("lab", "show") else len(words)
    commands = parser()
    options = commands.parse_args(words[:end])
    options.for_jupyter = words[end + 1 :]
    if "run" not in options:
        commands.print_help()
        return 0
    if options.lang:
        switch_language(options.lang)
    options.lang = language()
    try:
        for path in options.game_file or []:
            register_file(path)
        resolve(f"gamecore.cli.{options.run}")(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `gamecore replay game.json | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("GAMECORE_DEBUG"):
            raise
        print(f"gamecore: {one_line(_cause(error))}", file=sys.stderr)
        return 1
    return 0


def _cause(error: Exception) -> object:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, GameError | OSError):
        return error
    return phrase("cli.our-fault", error=repr(error)[:200])
