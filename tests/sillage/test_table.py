"""The table: every move can be clicked, previews are true, and five full seats stay legible."""

import math
import random

import pytest

import gamecore
from gamecore.draw.shapes import Label, Piece, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.table.layout import PLANET_AT
from tests.sillage.staging import refused, staged

TABLE = table_of(SILLAGE)


def scene_of(game, lang="en", **focus):
    view = SILLAGE.view(game.state, game.player)
    return TABLE.scene(view, Focus(game.player, game.legal_moves(), **focus), lang)


def labels(scene):
    return [shape for shape in flatten(scene.shapes) if isinstance(shape, Label)]


def clickable(game):
    """Every move that clicks can try, with the areas that really lie on top."""
    moves, picks, tried = set(), [()], set()
    while picks:
        tried.add(picked := picks.pop())
        scene = scene_of(game, picked=picked)
        spots = ((a.x + a.w * k, a.y + a.h * k) for a in scene.areas for k in (0.01, 0.5))
        for area in {scene.area_at(*spot) for spot in spots}:
            moves.add(area.move)
            if area.pick is not None and area.pick not in {*tried, *picks}:
                picks.append(area.pick)
    return moves


@pytest.mark.parametrize("players", [2, 5])
def test_every_legal_move_can_be_clicked(players):
    game, rng = gamecore.new("sillage", players=players, seed=3), random.Random(0)
    for turn in range(16):
        if turn < 4 or turn % 4 == 3:
            assert set(game.legal_moves()) <= clickable(game)
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if move.verb != "discard"] or moves))


def test_a_click_on_a_protected_card_asks_the_rules():
    game = staged("/barrier reactor", "whirl-1")
    scene = scene_of(game, picked=("whirl-1",))
    (area,) = (area for area in scene.areas if area.key.startswith("action reactor"))
    assert refused(game, area.move) == "shield"


def test_hovering_shows_what_would_change():
    game = staged("foundry/biodome", "reactor stampede-1")
    scene = scene_of(game, hover="hand reactor")
    assert "2→5" in [label.text for label in labels(scene)]
    assert "Player 1: red 2→5, would implant" in str(scene.area_named("hand reactor").tip)
    target = "action biodome|play stampede-1 biodome"
    scene = scene_of(game, picked=("stampede-1",), hover=target)
    assert "3→0" in [label.text for label in labels(scene)]
    assert "Player 2: blue 3→0, would no longer implant" in str(scene.area_named(target).tip)


def test_the_last_table_of_a_round_stays_in_sight_until_the_next_planet():
    game = staged("foundry", "reactor")
    events = game.play("play reactor")
    scene = TABLE.scene(SILLAGE.view(game.state, "public"), Focus(events=events), "en")
    assert {"Round 1 of 5", "Reactor", "5/3✓", "★ 1"} <= {label.text for label in labels(scene)}


def test_actions_face_the_planet_and_an_alien_at_home_lies_sideways():
    scene = scene_of(staged("reactor/antenna:green", "spy", planet="karst"))
    poses = {shape.key: shape.pose for shape in scene.shapes if isinstance(shape, Piece)}
    assert (poses["hottards"].angle, poses["blubs"].angle) == (90, 0)
    for card, side in (("reactor", 0), ("antenna", 2)):
        x, y, angle = poses[card]
        bearing = math.degrees(math.atan2(PLANET_AT[1] - y, PLANET_AT[0] - x))
        assert angle + 120 * side == pytest.approx(bearing)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_five_seats_of_eight_actions_stay_legible(lang):
    actions = SILLAGE.bundled_pack().piles[0]
    tables = "/".join(" ".join(actions[seat * 8 : seat * 8 + 8]) for seat in range(5))
    scene = scene_of(staged(tables, " ".join(actions[40:47]), players=5), lang)
    assert min(label.size for label in labels(scene)) >= 9
    assert not [label.text for label in labels(scene) if label.text.endswith("…")]
    cells = [area for area in scene.areas if area.key.startswith("action ")]
    assert len(cells) == 40
    assert min(min(cell.w, cell.h) for cell in cells) >= 40


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_card_fits_in_a_hand_of_seven(lang):
    cards = list(SILLAGE.bundled_pack().playable)
    for first in range(0, len(cards), 7):
        scene = scene_of(staged("", " ".join((cards * 2)[first : first + 7])), lang)
        assert not [label.text for label in labels(scene) if label.text.endswith("…")]
