"""What a panel shows, without a browser."""

import html
import re

import ipywidgets as w


def in_sight(widget):
    """Its visible widgets. The style shows the list of moves only while it is wanted."""
    classes = set(widget._dom_classes)
    if widget.layout.display != "none" and classes & {"gc-keyboard", "gc-wanted"} != {
        "gc-keyboard"
    }:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from in_sight(child)


def words_of(panel):
    """All that can be read on it: labels, choices, hints in boxes, tips, prose and the board."""
    found = []
    for widget in in_sight(panel.widget):
        found += [getattr(widget, trait, "") for trait in ("description", "placeholder")]
        if isinstance(widget, w.HTML):
            found += [re.sub("<[^>]*>", " ", widget.value)]
            found += re.findall('title="([^"]*)"', widget.value)
        elif isinstance(widget, w.Dropdown):
            found += widget._options_labels
    return html.unescape("\n".join(filter(None, found)))
