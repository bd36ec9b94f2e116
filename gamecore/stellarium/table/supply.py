"""Beside the stage: the turn, the bag, and both players' fragments."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.stellarium.rules.elements import ELEMENTS, NAMES, Element
from gamecore.stellarium.rules.state import ADJUST, BOARD, PLAYERS
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.layout import STAGE, WIDTH
from gamecore.stellarium.table.painter import SOURCE, Click, Painter
from gamecore.words.text import join, phrase

_SIGN, _HALF = 148, 148
"""The width of the signpost, and of each player's half of the fragments."""
_MIDDLE = WIDTH - _HALF


def draw(p: Painter) -> None:
    """Player 1's fragments are on the left and Player 2's on the right."""
    scene = p.scene
    _signpost(p)
    parts.panel(scene, _MIDDLE - _HALF, 0, 2 * _HALF, STAGE)
    scene.part("fragments", _MIDDLE - _HALF, 0, 2 * _HALF, STAGE)
    for player, colour in enumerate(art.SEATS):
        half = (_MIDDLE - (_HALF - 2) * (1 - player), 19, _HALF - 2, STAGE - 21)
        scene.rect(*half, theme.blend(theme.PANEL, colour, 0.16), radius=5)
    scene.rect(_MIDDLE - 58, 19, 116, STAGE - 21, theme.fade(theme.GROUND, 0.45))
    scene.text(_MIDDLE, 11, phrase("stellarium.fragment-board"), bold=True, fit=114)
    scene.line([(_MIDDLE, 21), (_MIDDLE, STAGE - 5)], theme.LINE)
    for player, way in enumerate((-1, 1)):
        scene.text(_MIDDLE + way * 103, 11, PLAYERS[player], 12, art.SEATS[player])
        for row, element in enumerate(ELEMENTS):
            _fragments(p, player, element, way, 29 + row * 17)
    for row, element in enumerate(ELEMENTS):
        scene.part(f"fragments {element}", _MIDDLE - _HALF + 3, 21 + row * 17, 2 * _HALF - 6, 16)


def _signpost(p: Painter) -> None:
    scene, state, x = p.scene, p.state, _SIGN / 2
    practice = state.box.name == "practice"
    scene.text(x, 11, "STELLARIUM", 13, art.GOLD, bold=True)
    scene.text(x, 27, tips.PRACTICE if practice else state.box.name, 12, theme.MUTED, fit=_SIGN - 2)
    if practice:
        p.area("pack", (0, 0, _SIGN, 36), tips.rule("practice-set"))
    turn = phrase("stellarium.turn-n", n=state.turn)
    scene.text(x, 47, turn, 13, art.SEATS[state.player], bold=True)
    p.part("turn", (24, 38, _SIGN - 48, 18), tips.rule("turn"))
    scene.text(x, 66, phrase("stellarium.bag-n", n=len(state.bag)), 12, theme.MUTED)
    scene.text(x, 81, phrase("stellarium.discards-n", n=len(state.discards)), 12, theme.MUTED)
    p.part("bag", (24, 58, _SIGN - 48, 32), tips.rule("bag"))


def _fragments(p: Painter, player: int, element: Element, way: int, y: float) -> None:
    scene, seat = p.scene, p.state.seats[player]
    board, loose = seat.board.of(element), seat.loose.of(element)
    for index in range(board):
        # A piece keeps its key as it crosses, so that it slides over.
        with scene.piece(_MIDDLE + way * (41 - 20 * index), y, key=f"{element} {player ^ index}"):
            dice_art.fragment(scene, 0, 0, 16, element)
    if loose:
        x = _MIDDLE + way * 103 - 32
        dice_art.fragment(scene, x, y, 16, element)
        scene.text(x + 12, y, phrase("stellarium.n-loose", n=loose), align="left")
    held = phrase("stellarium.fragments-held", board=board, loose=loose, element=NAMES[element])
    tip, click = [held(who=PLAYERS[player]), tips.rule("crossing")], None
    if player == p.state.player and p.state.step == ADJUST and board and loose:
        click = Click(pick=(SOURCE, BOARD, element))
        tip.append(phrase("stellarium.click-to-spend-from-board"))
    box = (_MIDDLE - (_HALF - 2) * (way < 0), y - 8, _HALF - 2, 16)
    p.area(f"{element} of {player}", box, join(tip), click)
