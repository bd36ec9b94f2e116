"""What the commands that start a server have in common."""

from __future__ import annotations

import ipaddress
import os
import socket
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gamecore.words.errors import GameError
from gamecore.words.text import phrase


def use_this_python() -> None:
    """Another Python's "python3" kernel, which has no gamecore, must not come first."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")


def prepare_jupyter(lang: str) -> None:
    """Have Jupyter find our template and our extension, and start kernels in that language."""
    use_this_python()
    folders = [str(Path(__file__).with_name("jupyter")), os.environ.get("JUPYTER_PATH")]
    os.environ.update(JUPYTER_PATH=os.pathsep.join(filter(None, folders)), GAMECORE_LANG=lang)


def merged(
    ours: Mapping[str, object], theirs: Sequence[str], aliases: Mapping[Any, Any]
) -> list[str]:
    """Jupyter refuses an option given twice, so one of the user's displaces ours."""
    named = [word.lstrip("-").partition("=")[0] for word in theirs if word.startswith("-")]
    taken = [aliases.get(name, name) for name in named]
    return [*(f"--{name}={value}" for name, value in ours.items() if name not in taken), *theirs]


def check_address(ip: str) -> None:
    try:
        family, *_, address = socket.getaddrinfo(ip, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.bind(address)
    except (OSError, UnicodeError):
        raise GameError(phrase("cli.ip-is-not-address", ip=ip)) from None


def is_private(ip: str) -> bool:
    """Whether only this computer can reach the address."""
    try:
        return ipaddress.ip_address(ip).is_loopback
    except ValueError:
        return ip == "localhost"


def addresses(ip: str, port: int, path: str = "/") -> list[str]:
    """What to type to reach a server. On 0.0.0.0, that is one for each of our networks."""
    from jupyter_client import localinterfaces

    hosts = [ip]
    if ip in ("", "0.0.0.0", "::"):
        public = localinterfaces.public_ips()
        hosts = [host for host in public if ":" not in host] or ["127.0.0.1"]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}{path}" for host in hosts]
