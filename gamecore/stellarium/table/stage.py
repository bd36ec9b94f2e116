"""The middle of the table: the collision, test or choice under way, and the resource board."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.engine.cards import HIDDEN
from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.stellarium.rules.gap import ELEMENTS, NAMES, WATER
from gamecore.stellarium.rules.mix import total
from gamecore.stellarium.rules.state import (
    ADJUST,
    BOARD,
    FINISH,
    LOOSE,
    OVER,
    RESPOND,
    Collision,
    Test,
)
from gamecore.stellarium.rules.turn import ending
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.stellarium.table.painter import SOURCE, TILE, Click, Painter
from gamecore.words.text import join, phrase

TOP, HEIGHT = 126, 86
LEFT, WIDTH = 116, 556
_BOARD, _MIDDLE = 676, TOP + 50
_TAKING = ("fragment", "compensate")


def draw(p: Painter) -> None:
    state = p.state
    _signpost(p)
    p.scene.rect(LEFT, TOP, WIDTH, HEIGHT, theme.PANEL, radius=7)
    if state.drawn:
        _keep(p)
    elif state.step in _TAKING and p.moves:
        _take(p)
    elif state.step == "exchange":
        _exchange(p)
    elif (tile := p.picked(TILE)) in state.seat.tiles:
        _recycle(p, str(tile))
    elif state.collision:
        _collision(p, state.collision)
    elif state.test:
        _test(p, state.test)
    else:
        _actions(p)
    _resources(p)


def _title(p: Painter, title: object) -> None:
    p.scene.text(LEFT + 8, TOP + 11, title, 11, align="left", bold=True, fit=WIDTH - 16)


def _signpost(p: Painter) -> None:
    scene, state, pack = p.scene, p.state, p.state.box.pack
    practice = pack.name == "practice"
    scene.text(57, TOP + 12, "STELLARIUM", 13, art.GOLD, bold=True)
    name = tips.PRACTICE if practice else pack.name
    scene.text(57, TOP + 27, name, 10, theme.MUTED, fit=106)
    if practice:
        p.area("pack", (2, TOP, 110, 36), tips.rule("practice-set"))
    turn = phrase("stellarium.turn-n", n=state.turn)
    scene.text(57, TOP + 47, turn, 12, art.SEATS[state.player], bold=True)
    scene.text(57, TOP + 64, phrase("stellarium.bag-n", n=len(state.bag)), 10, theme.MUTED)
    discards = phrase("stellarium.discards-n", n=len(state.discards))
    scene.text(57, TOP + 77, discards, 10, theme.MUTED)
    p.area("bag", (2, TOP + 56, 110, 30), tips.rule("bag"))


_ACTIONS = [
    ("collision", phrase("stellarium.create-planet"),
     phrase("stellarium.pick-it-above-then-collide")),
    ("test", phrase("stellarium.or-breathe-life"),
     phrase("stellarium.pick-entity-above-and-roll")),
    ("evolving", phrase("stellarium.or-evolve"),
     phrase("stellarium.pick-one-of-your-entities")),
    ("recycle", phrase("stellarium.free-recycle"),
     phrase("stellarium.pick-one-of-your-meteorites")),
]  # fmt: skip


def _actions(p: Painter) -> None:
    if p.state.phase == OVER:
        if reason := ending(p.state):
            _title(p, tips.BOOK.sentence(reason, {}))
        return
    one = phrase("stellarium.one-action-turn")
    _title(p, one)
    for index, (rule, title, how) in enumerate(_ACTIONS):
        x = LEFT + 10 + index * 137
        p.scene.text(x, TOP + 36, title, 11, art.GOLD, align="left", bold=True)
        p.scene.paragraph(x, TOP + 53, how, 128, 10, theme.MUTED, lines=3)
        p.area(f"about {rule}", (x, TOP + 26, 130, 56), tips.rule(rule))


def _keep(p: Painter) -> None:
    _title(p, phrase("stellarium.keep-meteorite"))
    for index, name in enumerate(p.state.drawn):
        p.tile(name, (LEFT + 150 + index * 68, TOP + 22, 60, 58), Click(f"keep {name}"))


def _take(p: Painter) -> None:
    _title(p, phrase("stellarium.take-loose-fragment"))
    for index, element in enumerate(ELEMENTS):
        x = LEFT + 150 + index * 68
        dice_art.fragment(p.scene, x + 30, TOP + 43, 30, element)
        p.scene.text(x + 30, TOP + 69, NAMES[element], 10)
        box = (x, TOP + 22, 60, 58)
        p.area(f"take {element}", box, tips.rule("fragment"), Click(f"take {element}"))


def _exchange(p: Painter) -> None:
    title = phrase("stellarium.exchange-tokens")
    _title(p, title(n=len(p.state.returned)))
    tokens = p.state.seat.tokens
    for index, value in enumerate(dict.fromkeys(tokens)):
        x = LEFT + 180 + index * 68
        art.token(p.scene, x + 30, TOP + 44, 14, value)
        p.scene.text(x + 30, TOP + 70, f"×{tokens.count(value)}", 10)
        click = Click(None if value == HIDDEN else f"return {value}")
        p.area(f"return {value}", (x, TOP + 22, 60, 58), tips.power("entity", "exchange"), click)


def _recycle(p: Painter, name: str) -> None:
    scene, box = p.scene, p.state.box
    art.tile(scene, LEFT + 10, TOP + 10, 68, 66, box.tiles[name])
    scene.paragraph(LEFT + 90, TOP + 16, tips.tile(box, name), 340, 11, lines=5)
    label, tip = phrase("stellarium.recycle-it"), tips.rule("recycle")
    p.chip("recycle", (LEFT + 442, TOP + 12, 104, 28), label, tip, Click(f"recycle {name}"))
    label = phrase("stellarium.keep-it")
    p.chip("cancel", (LEFT + 442, TOP + 46, 104, 28), label, label, Click(pick=()))


def _collision(p: Painter, collision: Collision) -> None:
    scene, box = p.scene, p.state.box
    card, tiles = box.planets[collision.planet], collision.tiles
    _title(p, phrase("stellarium.collision-planet", planet=card.name))
    step = min(55, 270 / max(1, len(tiles)))
    for index, name in enumerate(tiles):
        p.tile(name, (LEFT + 10 + index * step, TOP + 26, min(52, step), 51 if step > 44 else 36))
    if not tiles:
        hint = phrase("stellarium.your-meteorites-collide-here")
        scene.text(LEFT + 140, _MIDDLE, hint, 11, theme.MUTED)
    scene.arrow((LEFT + 286, _MIDDLE), (LEFT + 312, _MIDDLE), art.BLAST_EDGE)
    brought = total(box.tiles[name].core for name in tiles)
    art.icons(
        scene, LEFT + 396, _MIDDLE - 12, total((brought, collision.missing)), 19, 160, brought
    )
    missing = phrase("stellarium.missing-what", what=collision.missing.text)
    scene.paragraph(LEFT + 396, _MIDDLE + 11, missing, 160, 10, align="center", lines=2)
    art.planet(scene, LEFT + 515, _MIDDLE - 6, 25, card)
    p.area("collision", (LEFT + 316, TOP, 240, HEIGHT), tips.rule("collision-exact"))


def _test(p: Painter, test: Test) -> None:
    scene, state = p.scene, p.state
    old, new = state.box.entities[test.entity].sides
    title = phrase("stellarium.test-for-old")
    if state.phase != FINISH and state.seat.being(test.entity):
        title = phrase("stellarium.test-to-evolve-old-into")
    elif state.phase == FINISH:
        title = (
            phrase("stellarium.test-failed") if test.missed else phrase("stellarium.test-passed")
        )
    _title(p, title(old=old.name, new=new.name))
    if (odds := p.chances.get(test.entity)) is not None:
        label = phrase("stellarium.chance-fragments-included")
        scene.text(LEFT + WIDTH - 54, TOP + 11, label, 10, theme.MUTED, align="right")
        p.chance(LEFT + WIDTH - 8, TOP + 11, odds, 12)
        p.area("chance", (LEFT + WIDTH - 200, TOP, 200, 20), tips.chance(odds))
    for index, element in enumerate(test.elements):
        _die(p, test, element, LEFT + WIDTH / 2 + (index - (len(test.elements) - 1) / 2) * 136)


def _die(p: Painter, test: Test, element: str, x: float) -> None:
    scene, state, face, y = p.scene, p.state, test.dice.of(element), TOP + 43
    dice_art.die(scene, x, y, 44, element, state.sides_of(test, element), face or None)
    need, colour = test.need.of(element), theme.INK
    if element == WATER:
        label, colour = phrase("stellarium.yardstick-lower"), theme.MUTED
    elif face and test.dice.water:
        short = element in test.missed
        label = phrase("stellarium.gap-gap-needs-need-mark")
        label = label(gap=test.gap(element), need=need, mark="✗" if short else "✓")
        colour = theme.DANGER if short else theme.GREEN
    else:
        label = phrase("stellarium.needs-gap-of-need", need=need)
    scene.text(x, TOP + 76, label, 10.5, colour, bold=element != WATER, fit=132)
    click = Click(f"use force {element}") if state.step == RESPOND else None
    p.area(f"die {element}", (x - 27, y - 25, 54, 50), tips.rule("gap"), click)
    if state.step != ADJUST or not p.moves:
        return
    loose = state.seat.loose.of(element) and p.picked(SOURCE) != BOARD
    source = LOOSE if loose else BOARD
    strides = (1, 2) if state.showing(state.seat, "leap") else (1,)
    for row, stride in enumerate(strides):
        for left, step in ((x - 59, -stride), (x + 29, stride)):
            move = f"spend {element} {step:+} {source}"
            box = (left, y - 12 * len(strides) + 24 * row, 30, 22)
            tip = join([tips.move_label(state, Move(move)), tips.rule("crossing")], ". ")
            p.chip(f"{element} {step:+}", box, f"{step:+}".replace("-", "−"), tip, Click(move))


def _resources(p: Painter) -> None:
    """Player 1's fragments on the left and Player 2's on the right, like their seats."""
    scene, middle = p.scene, _BOARD + 111
    parts.panel(scene, _BOARD, TOP, 222, HEIGHT)
    scene.rect(middle - 62, TOP + 3, 124, HEIGHT - 6, theme.GROUND, radius=6)
    scene.text(middle, TOP + 10, phrase("stellarium.fragment-board"), 9.5, theme.MUTED)
    scene.line([(middle, TOP + 18), (middle, TOP + HEIGHT - 5)], theme.LINE)
    for player, way in enumerate((-1, 1)):
        colour = art.SEATS[player]
        scene.text(middle + way * 86, TOP + 10, phrase("stellarium.loose"), 9.5, colour)
        scene.rect(middle + way * 60 - 1.5, TOP + 18, 3, HEIGHT - 24, colour)
        for row, element in enumerate(ELEMENTS):
            _fragments(p, player, element, middle, way, TOP + 26 + row * 16.3)


def _fragments(p: Painter, player: int, element: str, middle: float, way: int, y: float) -> None:
    scene, seat = p.scene, p.state.seats[player]
    board, loose = seat.board.of(element), seat.loose.of(element)
    for index in range(board):
        # A piece keeps its key as it crosses, so that it slides over.
        with scene.piece(middle + way * (44 - 20 * index), y, key=f"{element} {player ^ index}"):
            dice_art.fragment(scene, 0, 0, 15, element)
    if loose:
        dice_art.fragment(scene, middle + way * 86 - 11, y, 15, element)
        scene.text(middle + way * 86 - 1, y, f"×{loose}", 10, align="left")
    tip = phrase("stellarium.who-board-element-on-board")
    tip = tip(
        who=player_name(player),
        board=board,
        element=NAMES[element],
        loose=loose,
        rule=tips.rule("crossing"),
    )
    click = None
    if player == p.state.player and p.state.step == ADJUST and board and loose:
        click = Click(pick=(SOURCE, BOARD, element))
        first = phrase("stellarium.click-to-spend-from-board")
        tip = join([tip, first])
    p.area(f"{element} of {player}", (middle - 109 * (way < 0), y - 8, 109, 16), tip, click)
