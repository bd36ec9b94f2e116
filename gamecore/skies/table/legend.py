"""Each symbol of the board, with what it means."""

from __future__ import annotations

from functools import partial

from gamecore.draw.table import Icon
from gamecore.skies.rules.board import MOTHERSHIP_SYMBOL, Action, RoomKind
from gamecore.skies.rules.pieces import Die, Ship
from gamecore.skies.table import art
from gamecore.words.text import Text, phrase

_ICONS: dict[str, Icon] = {
    "purple-ship": partial(art.ship, colour=Ship.PURPLE),
    "white-ship": partial(art.ship, colour=Ship.WHITE),
    "ghost": partial(art.ship, colour=Ship.PURPLE, ghost=True),
    "explosion": partial(art.sky_symbol, symbol="4"),
    "arrow": partial(art.sky_symbol, symbol=">"),
    "mothership-symbol": partial(art.sky_symbol, symbol=MOTHERSHIP_SYMBOL),
    "edge": partial(art.edge_action, action=Action.WHITE, amount=1),
    "skull": art.skull,
    "next-price": art.next_price,
    "grey-worker": partial(art.worker, die=Die.G4, size=24),
    "white-worker": partial(art.worker, die=Die.W4, size=24),
    "robot-die": partial(art.robot, value=3, size=24),
    "excavator": art.excavator,
    "gun": art.gun,
    "steps": art.steps_badge,
    **{f"{kind}-room": partial(art.room_icon, kind=kind, k=1.2) for kind in RoomKind},
    "modifier": partial(art.modifier, amount=-1),
}


def legend() -> list[tuple[Icon, Text]]:
    return [(icon, phrase(f"skies.legend-{name}")) for name, icon in _ICONS.items()]
