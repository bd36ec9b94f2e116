"""While a player chooses: the planets on offer, the display, and what a turn is."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.draw.shapes import Box
from gamecore.stellarium.rules import dice, end
from gamecore.stellarium.rules.elements import NAMES
from gamecore.stellarium.rules.setup import PILES
from gamecore.stellarium.rules.state import ACTION, OVER
from gamecore.stellarium.table import art, cards, tips
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.painter import Click, Painter
from gamecore.words.text import Text, join, phrase

_ACTIONS = {"create": "collision", "life": "test", "evolve": "evolving", "recycle": "recycle"}
"""Each verb that a turn may begin with, and its rule."""


def draw(p: Painter) -> None:
    state, at = p.state, p.at
    places = _row(p, "planets", at.planets, phrase("stellarium.planets-to-create"))
    if state.box.name == "practice":
        p.area("pack", _remark(p, at.planets, tips.PRACTICE), tips.rule("practice-set"))
    for name, box in zip(state.planets, places, strict=True):
        if name:
            _planet(p, box, name)
    places = _row(p, "display", at.display, phrase("stellarium.display"))
    if p.shows("chance"):
        label = tips.chance_label(state, p.scene.tall) if p.chances else ""
        p.scene.part("chance", *_remark(p, at.display, label))
    for name, box in zip(state.display, places, strict=False):
        _entity(p, box, name)
    if not p.scene.tall and p.shows("stage"):
        _turn(p, at.card)


def _row(p: Painter, part: str, box: Box, title: Text) -> list[Box]:
    p.scene.part(part, *box)
    p.scene.text(box.x + 4, box.y + 8, title, 13, theme.MUTED, align="left", bold=True)
    return grid(box, len(PILES), 3 if p.scene.tall else 6, top=16)


def _remark(p: Painter, row: Box, text: Text | str) -> Box:
    span = p.scene.text(row.right - 4, row.y + 8, text, 12, theme.MUTED, align="right")
    return Box(row.right - span - 6, row.y, span + 4, 16)


def _planet(p: Painter, box: Box, name: str) -> None:
    state, card = p.state, p.state.box.planets[name]
    cards.planet(p.scene, box, name, card)
    beneath = sum(state.box.planets[other].pile == card.pile for other in state.stacked)
    tip = join([tips.planet(state.box, name), phrase("stellarium.left-in-pile", n=beneath)])
    p.card(name, box, tip, Click(f"create {name}"))


def _entity(p: Painter, box: Box, name: str) -> None:
    scene, state, odds = p.scene, p.state, p.chances.get(name)
    cards.entity(scene, box, state, name)
    if odds is not None:
        p.chance(box.x + box.w * 0.68, box.y + box.h / 2 + 6, odds, 13)
    changed = tips.changed(dice.test_for(state, name))
    tip = join([tips.entity(state.box, name), changed, tips.chance(state, odds)])
    p.card(name, box, tip, Click(f"life {name}"))
    corner, card = Box(box.right - 26, box.y, 26, 28), state.box.entities[name]
    if p.shows("cycle"):
        scene.part("cycle", *corner)
    if p.shows("cycle") and p.moves and state.step == ACTION:
        click = p.any_of(f"cycle {name}", f"cycle {name} board")
        ink = theme.LEGAL if p.allows(click) else theme.LINE
        scene.text(box.right - 10, box.y + 11, "↻", 18, ink)
        tip = phrase("stellarium.cycle-tip", element=NAMES[card.affinity], name=card.name)
        tip = tip if state.deck else join([tip, tips.rule("cycle-back")])
        scene.area(f"cycle {name}", *corner, tip, move=click.move, pick=click.pick)


def _turn(p: Painter, box: Box) -> None:
    """The actions of a turn, or else why the game has ended."""
    scene = p.scene
    scene.rect(*box, theme.PANEL, radius=10)
    if p.state.phase is OVER and (reason := end.reason(p.state)):
        art.lines(scene, box.grown(-12), tips.BOOK.sentence(reason, {}), art.GOLD, 18, bold=True)
        return
    scene.text(box.centre[0], box.y + 17, phrase("stellarium.one-action"), 15, bold=True)
    for (verb, rule), row in zip(_ACTIONS.items(), grid(box, 4, 1, top=32), strict=True):
        can = verb in p.verbs or not p.moves
        name, ink = phrase(f"stellarium.action-{verb}"), art.GOLD if can else theme.GREY
        how = phrase(f"stellarium.about-{verb}" if can else "stellarium.not-possible-now")
        scene.text(row.x + 8, row.y + 13, name, 16, ink, align="left", bold=can, fit=row.w - 12)
        scene.text(row.x + 8, row.y + 31, how, 13, theme.MUTED, align="left", fit=row.w - 12)
        p.area(f"about {rule}", row, tips.rule(rule))
