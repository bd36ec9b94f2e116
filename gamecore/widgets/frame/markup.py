"""The widgets' HTML. Every text passes through `escape`, so a user's words stay words."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence

from gamecore import host
from gamecore.draw.picture import data_url, svg_url
from gamecore.draw.scene import Scene
from gamecore.words.rulebook import Rule
from gamecore.words.text import join, language, say


def escape(text: object, lang: str | None = None) -> str:
    words = re.sub(r" ([:;?!»])", "\u00a0\\1", say(text, lang)).replace("« ", "«\u00a0")
    # Jupyter typesets mathematics in HTML widgets when it finds two dollars in one text node.
    return html.escape(words).replace("$", "<span>$</span>")


def block(css: str, text: object, lang: str | None = None) -> str:
    return f'<div class="{css}">{escape(text, lang)}</div>' if text else ""


def lead_in(escaped: str) -> str:
    """A title at the start of its paragraph."""
    return f"<b>{escaped}{'' if escaped.endswith(('?', '!', '.')) else '.'}</b>"


def note(text: object, tone: str = "", lang: str | None = None, rule: Rule | None = None) -> str:
    """A message. `tone` is "wrong", "right" or empty, and is told by a sign as well as a colour."""
    if not text:
        return ""
    sign = {"wrong": "✗ ", "right": "✓ "}.get(tone, "")
    role = ' role="alert"' if tone == "wrong" else ""
    cited = f" {citation(rule, lang)}" if rule else ""
    return f'<div class="gc-note gc-{tone}"{role}>{sign}{escape(text, lang)}{cited}</div>'


def alarm(kind: str, text: object, lang: str) -> str:
    """The style shows its words, so that until then no search or screen reader finds them."""
    words = html.escape(say(text, lang))
    return f'<div class="gc-alarm gc-if-{kind}" role="alert" data-text="{words}"></div>'


def rules_link(name: str, words: object, lang: str | None, tip: object = "") -> str:
    """A link to a game's rules, or to one of them. With no page for them, the panel shows them."""
    game, _, rule = name.partition(".")
    address = host.rules_address(game, lang or language())
    target = html.escape(f"{address}#{rule and name}") if address else "#"
    link = f'class="gc-rule" data-rule="{html.escape(name)}" href="{target}" target="_blank"'
    return f'<a {link} title="{html.escape(say(tip, lang))}">{escape(words, lang)}</a>'


def citation(rule: Rule, lang: str | None) -> str:
    """A link to the rule, under its name and source, with its statement on hover."""
    return rules_link(rule.id, join([rule.title, rule.source], " · "), lang, rule.text)


def statement(rule: Rule, lang: str | None) -> str:
    words = f"<b>{escape(rule.title, lang)}.</b> {escape(rule.text, lang)}"
    source = f'class="gc-rule" data-rule="{html.escape(rule.id)}"'
    return f"{words} <span {source}>{escape(rule.source, lang)}</span>"


def sheet(header: Sequence[object], rows: Iterable[Sequence[object]], lang: str | None) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell, lang)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f'<table class="gc-sheet">{row(header, "th")}{body}</table>'


def meter(share: float, words: object, explanation: object, lang: str | None) -> str:
    bar = f'<meter value="{share:.3f}"></meter> {escape(words, lang)}'
    return f'<label title="{html.escape(say(explanation, lang))}">{bar}</label>'


def download(
    label: object,
    name: str,
    content: str | bytes,
    lang: str | None = None,
    mime: str = "application/json",
) -> str:
    """A link that saves a file, in JupyterLab and in Voilà alike."""
    url = data_url(content.encode() if isinstance(content, str) else content, mime)
    link = f'class="gc-download" download="{html.escape(name)}" href="{url}"'
    return f"<a {link}>{escape(label, lang)}</a>"


def image(scene: Scene, alt: object = "") -> str:
    """A still picture. It shrinks to fit a narrow page."""
    return f'<img class="gc-image" alt="{html.escape(scene.say(alt))}" src="{svg_url(scene)}">'
