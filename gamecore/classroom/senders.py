"""Who handed a file in, as a school's platform writes it in the file's path."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from gamecore.classroom.attempts import tidy_name

_PART = "[^/]+"
_DATE = r"20\d\d(_\d\d_|[01]\d[0-3]\d_)"
_BLACKBOARD = r"(?P<key>[^/]*_(?P<name>[^/_]+))_(attempt|tentative)_\d{4}(-\d\d){5}"
_LAYOUTS = {
    "Moodle": rf"(?P<name>{_PART}?)_(?P<key>\d+)_assignsubmission",
    "Blackboard": _BLACKBOARD,
    "Canvas": rf"(?P<name>[^/_\d][^/_]*)_(late_)?(?!{_DATE})(?P<key>\d+)_(\d+_|link\.|text\.)",
    "Teams": rf"(submitted files|working files|fichiers (envoy|remis|de travail)[^/]*)"
    rf"/(?P<name>{_PART})/{_PART}/",
    "Teams, from further down": rf"(?P<name>{_PART})/{_PART}/version \d+/",
}
_PATTERNS = [re.compile(rf"(?:^|(?<=/)){each}", re.IGNORECASE) for each in _LAYOUTS.values()]
_RECEIPT = re.compile(rf"{_BLACKBOARD}\.txt$", re.IGNORECASE)
_RECEIPTS_NAME = re.compile(r"\s*(?:Name|Nom)\s*:\s*(.+?)\s*\((.+)\)")


class Sender(NamedTuple):
    name: str
    key: str
    """The platform's own mark for them. It holds within one `download`, and perhaps no further."""
    download: str
    login: str = ""


def sender_of(path: str, receipts: Mapping[str, tuple[str, str]]) -> Sender | None:
    """The outermost name that a platform gave: what lies within it, the learner named."""
    matches = filter(None, (pattern.search(path) for pattern in _PATTERNS))
    if (found := min(matches, key=re.Match.start, default=None)) is None:
        return None
    key = found.groupdict().get("key") or found["name"]
    name, login = receipts.get(key, (found["name"], ""))
    return Sender(tidy_name(name), key, path[: found.start()], login)


def is_receipt(path: str) -> bool:
    """Blackboard writes one beside each upload."""
    return bool(_RECEIPT.search(path))


def read_receipt(path: str, text: str) -> dict[str, tuple[str, str]]:
    """The pupil's full name and login, by their key."""
    found, named = _RECEIPT.search(path), _RECEIPTS_NAME.match(text[:500])
    return {found["key"]: (named[1], named[2])} if found and named else {}
