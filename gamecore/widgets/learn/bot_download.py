"""The link that saves a learner's bot as a file for a tournament."""

from __future__ import annotations

import html
import inspect
from collections.abc import Mapping, Sequence
from contextlib import suppress

import ipywidgets as w

from gamecore import host
from gamecore.draw.picture import Bundle
from gamecore.engine.phased import PhasedRules
from gamecore.tournaments.bot_file import bot_file, try_out
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import Text, phrase, quote


class BotDownload(Panel):
    """It follows the notebook, so that a bot changed since is not handed in as it was."""

    description = "gamecore bot download"

    def __init__(self, rules: PhasedRules, bot: object) -> None:
        self._rules, self._shell = rules, host.shell()
        self._cells, self._variables = _code_behind(bot)
        self.name = _name_of(bot, self._variables)
        self.source = ""
        self._fault: Text | None = None
        self._write()
        if self._fault:
            raise GameError(self._fault)
        super().__init__()
        self.link, self.listing = w.HTML(), w.HTML()
        self.lay_out(self.link, self.listing, self.notice)
        if self._shell:
            self._shell.events.register("post_run_cell", self._follow)

    def _write(self) -> None:
        if self.name not in self._variables:
            return
        if (source := bot_file(self.name, self._cells, self._variables)) != self.source:
            self.source, self._fault = source, None
            try:
                try_out(self._rules, source)
            except GameError as error:
                self._fault = error.text

    def _follow(self, _: object) -> None:
        self.act(self._write, quietly=True)

    def refresh(self) -> None:
        label, file = phrase("tournaments.download-my-bot"), f"{self.name}.py"
        link = markup.download(label, file, self.source, self.lang, "text/x-python")
        self.link.value = markup.note(self._fault, "wrong", self.lang) if self._fault else link
        self.listing.value = self._listing()

    def _listing(self) -> str:
        about = phrase("tournaments.what-the-file-holds", file=f"{self.name}.py")
        summary = f"<summary>{markup.escape(about, self.lang)}</summary>"
        code = f'<pre style="line-height:1.3">{html.escape(self.source)}</pre>'
        return f"<details>{summary}{code}</details>"

    def still(self) -> Bundle:
        return {"text/plain": repr(self), "text/html": self._listing()}, {}

    def close(self) -> None:
        if self._shell:
            with suppress(ValueError):  # it was closed before
                self._shell.events.unregister("post_run_cell", self._follow)
        super().close()


def _code_behind(bot: object) -> tuple[Sequence[str], Mapping[str, object]]:
    """The cells that were run and their variables, or else those of a function's own file."""
    if shell := host.shell():
        return shell.history_manager.input_hist_parsed, shell.user_ns
    if inspect.isfunction(bot):
        with suppress(OSError):
            return ["".join(inspect.findsource(bot)[0])], bot.__globals__
    return [], {}


def _name_of(bot: object, variables: Mapping[str, object]) -> str:
    """The last variable that was given it: in `my_bot = hasty`, it is `my_bot` that may change."""
    names = [name for name, value in variables.items() if value is bot and name[:1] != "_"]
    if isinstance(bot, str) or not names:
        raise BadSetup(phrase("tournaments.bot-needs-a-name", bot=quote(bot)))
    return names[-1]
