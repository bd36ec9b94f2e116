"""This computer's addresses, for the commands that start a server."""

from __future__ import annotations

import ipaddress
import socket

from gamecore.words.errors import GameError
from gamecore.words.text import phrase


def check_address(ip: str) -> None:
    try:
        family, *_, address = socket.getaddrinfo(ip, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.bind(address)
    except (OSError, UnicodeError):
        raise GameError(phrase("cli.foreign-address", ip=ip)) from None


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
