"""The frame of an exported page: one file, which may fetch nothing and run only our script."""

from __future__ import annotations

import base64
import hashlib
import html
from pathlib import Path

from gamecore.words.text import language, phrase, say

CREDIT = phrase("export.credit")


def escape(text: object) -> str:
    return html.escape(say(text))


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def page(title: object, kind: str, body: str, script: str = "") -> str:
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"
    if script:
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
        script = f"<script>{script}</script>"
    return f"""<!doctype html>
<html lang="{language()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{asset("page.css")}</style>
</head>
<body class="{kind}">
{body}
<footer>{escape(CREDIT)}</footer>
{script}
</body>
</html>
"""
