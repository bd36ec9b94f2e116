"""Between the seats: both players' fragments, the turn and the bag."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.draw.shapes import Box, Point
from gamecore.stellarium.rules.elements import ELEMENTS, NAMES, Element
from gamecore.stellarium.rules.state import ADJUST, BOARD, PLAYERS
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.painter import SOURCE, Click, Painter
from gamecore.words.text import join, phrase


def draw(p: Painter) -> None:
    """Player 1's fragments are on the left and Player 2's on the right."""
    scene, box, middle = p.scene, p.at.fragments, p.at.fragments.centre[0]
    scene.part("fragments", *box)
    for half, colour in zip(grid(box.grown(1.5), 2, 2), art.SEATS, strict=True):
        scene.rect(*half, theme.blend(theme.GROUND, colour, 0.2), radius=8)
    scene.rect(middle - 56, box.y, 112, box.h, theme.fade(theme.GROUND, 0.55))
    scene.text(middle, box.y + 10, phrase("stellarium.fragment-board"), 13, bold=True)
    scene.line([(middle, box.y + 21), (middle, box.bottom - 4)], theme.MUTED, 1.5)
    for x in ((box.x + middle - 56) / 2, (box.right + middle + 56) / 2):
        scene.text(x, box.y + 10, phrase("stellarium.loose"), 12, theme.MUTED)
    for element, row in zip(ELEMENTS, grid(box, len(ELEMENTS), 1, top=19), strict=True):
        scene.part(f"fragments {element}", *row)
        for player in (0, 1):
            _fragments(p, player, element, row)
    _signpost(p)


def _signpost(p: Painter) -> None:
    scene, state = p.scene, p.state
    turn, bag = grid(p.at.signpost, 2, 1)
    now = phrase("stellarium.turn-n", n=state.turn)
    scene.text(*turn.centre, now, 15, art.SEATS[state.player], bold=True)
    p.part("turn", turn, tips.rule("turn"))
    left = phrase("stellarium.bag-count", bag=len(state.bag), discards=len(state.discards))
    art.lines(scene, bag, left, theme.MUTED)
    p.part("bag", bag, tips.rule("bag"))


def _fragments(p: Painter, player: int, element: Element, row: Box) -> None:
    scene, state, (middle, y), size = p.scene, p.state, row.centre, min(24, row.h + 2)
    board, loose = state.seats[player].board.of(element), state.seats[player].loose.of(element)
    way, acting = 2 * player - 1, player == state.player

    def place(side: int, index: int) -> Point:
        return middle + (2 * side - 1) * (41 - 25 * index), y

    # A fragment that is spent on a die goes by that die, and pushes it.
    die = [p.dice[element]] if element in p.dice else []
    for index in range(board):
        # A piece keeps its key as it crosses. Each side fills from the outside in.
        key = player ^ index
        crosses = p.just("cross", element=element) and not acting and index == board - 1
        path = [place(1 - player, key ^ (1 - player)), *die] if crosses else []
        with scene.piece(*place(player, index), key=f"{element} {key}", path=path, motion="step"):
            dice_art.fragment(scene, 0, 0, size, element)
    x = middle + way * (56 + row.w / 2) / 2
    if loose:
        dice_art.fragment(scene, x - 8, y, 17, element)
        scene.text(x + 9, y, loose, 13, bold=True, fit=17)
    if acting and die and p.just("discard-fragment", element=element):
        with scene.piece(*die[0], path=[(x - 8, y)], motion="vanish", during=(0, 0.6)):
            dice_art.fragment(scene, 0, 0, size, element)
    held = phrase("stellarium.fragments-held", board=board, loose=loose, element=NAMES[element])
    tip, click = [held(who=PLAYERS[player]), tips.rule("crossing")], None
    if acting and state.step == ADJUST and board and loose:
        click = Click(pick=(SOURCE, BOARD, element))
        tip.append(phrase("stellarium.spend-from-board"))
    p.area(f"{element} of {player}", grid(row.grown(1.5), 2, 2)[player], join(tip), click)
