"""The table: every move can be clicked, previews are true, and five full seats stay legible."""

import random
import re
import tomllib

import pytest

import gamecore
from gamecore.draw import theme
from gamecore.draw.shapes import Box, Label, Piece, Rect, bounds, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.sillage.components import Side
from gamecore.sillage.game import SILLAGE, Sillage
from gamecore.sillage.rules.state import Laid, to_table
from gamecore.sillage.table.layout import WIDE
from tests.legible import faults, faults_on_a_phone
from tests.sillage.staging import refused, staged

TABLE = table_of(SILLAGE)


def scene_of(game, lang="en", **focus):
    view = SILLAGE.view(game.state, game.player)
    return TABLE.scene(view, Focus(game.player, game.legal_moves(), **focus), lang)


def labels(scene):
    return [shape for shape in flatten(scene.shapes) if isinstance(shape, Label)]


def clickable(game, tall):
    """Every move that clicks can try, with the areas that really lie on top."""
    moves, picks, tried = set(), [()], set()
    while picks:
        tried.add(picked := picks.pop())
        scene = scene_of(game, picked=picked, tall=tall)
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
            assert set(game.legal_moves()) <= clickable(game, tall=turn % 8 > 3)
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
    shown = TABLE.shown(SILLAGE.view(game.state, "public"), Focus(events=events))
    assert SILLAGE.clock(shown) == (1, "implant"), "the phase bar follows the board"
    assert {"Round 1 of 5", "Reactor", "5/3", "+1"} <= {label.text for label in labels(scene)}


def test_actions_face_the_planet_and_an_alien_at_home_lies_sideways():
    scene = scene_of(staged("reactor/antenna:green", "spy", planet="karst"))
    poses = {shape.key: shape.pose for shape in scene.shapes if isinstance(shape, Piece)}
    assert (poses["hottards"].angle, poses["blubs"].angle) == (90, 0)
    for card, side in (("reactor", 0), ("antenna", 2)):
        x, _, angle = poses[f"{card} sides"]
        assert angle + 120 * side == 180 and WIDE.planet.right < x


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_five_seats_of_eight_actions_stay_legible(lang, tall):
    actions = SILLAGE.bundled_pack().piles[0]
    tables = "/".join(" ".join(actions[seat * 8 : seat * 8 + 8]) for seat in range(5))
    scene = scene_of(staged(tables, " ".join(actions[40:47]), players=5), lang, tall=tall)
    assert not (faults_on_a_phone if tall else faults)(scene)
    cells = [area for area in scene.areas if area.key.startswith("action ")]
    assert len(cells) == 40
    assert min(min(cell.w, cell.h) for cell in cells) >= (32 if tall else 40)  # on a phone, pixels


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_card_fits_in_a_hand_of_seven(lang, tall):
    cards = list(SILLAGE.bundled_pack().playable)
    for first in range(0, len(cards), 7):
        scene = scene_of(staged("", " ".join((cards * 2)[first : first + 7])), lang, tall=tall)
        assert not faults(scene)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_each_event_of_a_round_is_legible_and_names_parts_of_the_board(players):
    start = {"round": 5, "won": [["solans"]]}
    game = gamecore.new("sillage", players=players, rounds=5, seed=players, position=start)
    greedy = gamecore.bot("sillage", "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    for number, event in enumerate({event.kind: event for event in game.events(0)}.values()):
        focus = Focus(0, events=[event], bots=[None, *["expert"] * 4], tall=number % 2 == 1)
        scene = TABLE.scene(event.state, focus, "en" if number % 3 else "fr")
        assert not faults(scene)
        assert event.parts and all(scene.boxes([part]) for part in event.parts), event


def test_every_kind_of_event_touches_something():
    for rule in SILLAGE.book._data["rule"].values():
        kinds = {kind.removesuffix("-seen") for kind in rule.get("event", ())}
        assert kinds == set(rule.get("touches", ()))


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_choices_before_play_and_lasting_texts_are_legible(lang, tall):
    duel = gamecore.new("sillage", players=2, seed=1)
    for _ in range(4):  # keep, ask, ask, extra
        assert not faults(scene_of(duel, lang, tall=tall))
        duel.play(duel.legal_moves()[0])
    offer = {"planet": "ondine", "offer": ["medusans", "abyssals", "aurorans", "prairins", "blubs"]}
    assert not faults(scene_of(gamecore.new("sillage", players=5, position=offer), lang, tall=tall))
    for lasting in ("bunker barrier", "magnet vault", "dynamo festival", "robots reactor spy"):
        assert not faults(scene_of(staged(f"/{lasting}", "rust"), lang, tall=tall))


@pytest.mark.parametrize(
    ("tables", "card", "offers"),
    [
        ("", "reactor", "click your seat to play it"),
        ("", "fusion", "no target"),
        ("foundry", "fusion", "Action to aim at it, or the discards"),
        ("foundry", "lever", "or your seat to skip the effect"),
        ("/bunker", "stampede-1", "no target"),
        ("/foundry", "rust", "click a framed opponent"),
    ],
)
def test_a_prompt_offers_only_the_moves_there_are(tables, card, offers):
    game = staged(tables, card)
    assert offers in str(TABLE.prompt(game.state, Focus(0, game.legal_moves(), (card,))))


def test_plans_that_end_a_round_are_compared_as_they_were_counted():
    stepper = gamecore.example("sillage/turning")
    stepper.plan.index = len(stepper.plan.options) - 1
    texts = [label.text for label in labels(stepper.picture())]
    assert texts.count("Antenna") == 2 and {"5/4", "2/4", "✗"} <= set(texts)


def test_every_prompt_keeps_to_one_line():
    """A second line would move the board under the pointer, between a move's two clicks."""
    phrases = tomllib.loads((SILLAGE.folder / "phrases/table.toml").read_text("utf-8"))
    prompts = [text for key, pair in phrases.items() if key.startswith("prompt-") for text in pair]
    assert max(theme.text_width(f"Joueur 1 : {text}", 18, bold=True) for text in prompts) < 820


@pytest.mark.parametrize("tall", [False, True])
def test_the_choice_of_a_side_opens_away_from_the_finger_and_is_lit_with_its_card(tall):
    game = staged("/reactor orchard market", "heist", players=5)
    for target in ("reactor", "orchard", "market"):
        scene = scene_of(game, picked=("heist", target), tall=tall)
        sides = [area for area in scene.areas if area.key.startswith("side|")]
        assert len(sides) == 3 and not faults(scene)
        for side in sides:
            assert not any(side.box.meets(seat) for seat in scene.boxes(["seat"]))
            assert Box.around(scene.boxes(["card heist"])).grown(1).holds(side.box)


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_text_that_still_acts_stays_in_a_full_seat(players, lang, tall):
    game = staged("reactor magnet orchard vault", "spy", players=players)
    words = " ".join(label.text for label in labels(scene_of(game, lang, tall=tall)))
    assert re.search("turn|tourner|rotation", words) and re.search(
        "(the|your|la|votre) (h|m)a", words
    )


@pytest.mark.parametrize("tall", [False, True])
def test_pointing_at_an_action_shows_its_whole_card_beside_it(tall):
    game = staged("/magnet virus reactor orchard market vault hive envoy", "spy", players=5)
    for card, text in (("magnet", "Opponents cannot turn your Actions."), ("virus", "Turn an")):
        scene = scene_of(game, hover=f"action {card}", tall=tall)
        assert text in " ".join(label.text for label in labels(scene)) and not faults(scene)
        assert scene.area_named(f"action {card}").why is None, "to read a card is no mistake"
        paper = [shape for shape in scene.shapes if isinstance(shape, Rect)][-1]
        assert not bounds(paper).meets(scene.parts[f"action {card}"][0])


def test_large_counts_fit_the_gauges_of_a_phone():
    game = staged("reactor fusion probe dynamo/biodome mutant clones", "monolith", players=2)
    for hover in (None, "hand monolith"):
        assert not faults_on_a_phone(scene_of(game, "fr", hover=hover, tall=True))


def test_a_preview_follows_the_house_rules():
    class Generous(Sillage):
        def resolve(self, state, move):
            return to_table(super().resolve(state, move), 0, Laid("monolith", Side("red", 3)))

    game = staged("foundry", "reactor")
    focus = Focus(0, game.legal_moves(), hover="hand reactor")
    scene = table_of(Generous()).scene(game.state, focus, "en")
    assert "2→8" in [label.text for label in labels(scene)]


def test_a_picked_card_puts_a_shield_on_each_protected_target(monkeypatch):
    game, shields = staged("/magnet reactor orchard/market", "whirl-1"), []
    monkeypatch.setattr("gamecore.sillage.table.art.shield", lambda *where: shields.append(where))
    scene_of(game)
    assert len(shields) == 1  # Magnet's own
    scene_of(game, picked=("whirl-1",))
    assert len(shields) == 1 + 1 + 3  # and now one on each Action that it anchors
