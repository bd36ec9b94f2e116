"""A panel in a notebook: what its cell shows and saves, and its release when that is run again."""

from __future__ import annotations

import html
from collections.abc import Iterator
from functools import cache
from typing import Any

import ipywidgets as w

from gamecore import host
from gamecore.draw.picture import STAND_IN, Bundle, data_url

# JupyterLab saves a reference to a widget, and shows an error for it once the kernel is gone. So
# an output before it holds the picture, with a style that shows it while no panel follows.
_WHILE_NO_PANEL = f"""<style>
.jp-OutputArea-child:has(.{STAND_IN}) {{
  &:has(+ * .gc), & + :not(:has(.gc)) {{ display: none; }}
  & .{STAND_IN} {{ display: block !important; }}
}}
</style>"""


class Closable:
    """A panel or a progress bar. Closing one closes those that it holds."""

    def close(self) -> None:
        raise NotImplementedError


_holders: dict[Closable, dict[str, int]] = {}
"""The cells that made or show each panel, with the number of the run that did."""


def hold(panel: Closable) -> None:
    """The cell that is running keeps the panel alive, until it is run again."""
    if cell := host.cell_id():
        _holders.setdefault(panel, {})[cell] = _runs(host.shell()).count


def output(widget: w.Widget, still: Bundle) -> Bundle:
    """A cell's output for a live widget, with what stands for it wherever it cannot live."""
    if host.is_unattended() or widget.comm is None:
        return still
    if host.cell_id():
        stand_in = f'<div class="{STAND_IN}" style="display: none">{_as_html(*still)}</div>'
        host.shell().display_pub.publish({"text/html": _WHILE_NO_PANEL + stand_in})
    return {**still[0], **view_of(widget)}, still[1]


def view_of(widget: w.Widget) -> dict[str, object]:
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}


def release(owner: Closable) -> None:
    """Close all the widgets that it has, on screen or not. Each would otherwise live for ever."""
    _holders.pop(owner, None)
    seen = {id(owner), *map(id, _holders)}
    waiting: list[object] = [owner]
    while waiting:
        for part in _parts(waiting.pop()):
            if id(part) not in seen:
                seen.add(id(part))
                waiting.append(part)
                if isinstance(part, w.Widget | Closable):
                    part.close()


class _Runs:
    """Counts the runs of cells, and closes the panels that each has replaced."""

    def __init__(self, shell: Any) -> None:
        self.count, self._shell = 0, shell
        shell.events.register("post_run_cell", self._ended)

    def _ended(self, _: object) -> None:
        cell = host.cell_id()
        named = {id(value) for name, value in self._shell.user_ns.items() if name[:1] != "_"}
        for panel, cells in list(_holders.items()):
            if cell and cells.get(cell, self.count) != self.count:
                del cells[cell]
            if not cells and id(panel) not in named:
                panel.close()
        self.count += 1


_runs = cache(_Runs)


def _parts(thing: object) -> Iterator[object]:
    if isinstance(thing, w.Widget):
        yield from (getattr(thing, name) for name in thing.keys)
    elif isinstance(thing, list | tuple):
        yield from thing
    elif isinstance(thing, dict):
        yield from thing.values()
    elif {"widgets", "explorers"} & set(type(thing).__module__.split(".")):
        yield from list(getattr(thing, "__dict__", {}).values())


def _as_html(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    if "text/html" in data:
        return str(data["text/html"])
    if "image/png" in data:
        source = f'src="data:image/png;base64,{data["image/png"]}"'
        source += f' width="{metadata["image/png"]["width"]}"'
    else:
        source = f'src="{data_url(data["image/svg+xml"].encode(), "image/svg+xml")}"'
    return f'<img alt="{html.escape(data["text/plain"].strip("<>"))}" {source}>'
