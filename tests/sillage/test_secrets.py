"""Hands and decks reach no other player's view, log, board, hover text or bot."""

import json
import random
import re

import pytest

import gamecore
from gamecore.draw.shapes import Label, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.sillage.bots.quick import playout_move
from gamecore.sillage.bots.worth import evaluate
from gamecore.sillage.game import SILLAGE
from gamecore.words.text import say
from tests.sillage.staging import refused, staged

TABLE = table_of(SILLAGE)


def all_that_is_shown(game, viewer, events):
    view = SILLAGE.seen_by(game.state, viewer)
    moves = game.legal_moves() if game.player == viewer else []
    scene = TABLE.scene(view, Focus(viewer, moves, events=events))
    texts = [shape.text for shape in flatten(scene.shapes) if isinstance(shape, Label)]
    texts += [f"{area.key} {area.tip} {area.move}" for area in scene.areas]
    texts += [*TABLE.describe(view), *events, *moves, json.dumps(game.position(viewer))]
    return " ".join(map(say, texts)).lower()


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_no_unseen_card_is_ever_named(players):
    """In round 1, a card is known only from one's own hand, the table, or an effect."""
    game, rng = gamecore.new("sillage", players=players, seed=players), random.Random(players)
    known = {viewer: set() for viewer in ("public", 0, 1)}
    while game.position()["round"] == 1:
        position = game.position()
        public = [position["planet"], *position["aliens"], *position["discards"]["actions"]]
        public += [card for table in position["tables"] for card in table]
        public += position["discards"]["poukrams"]
        for viewer, cards in known.items():
            cards.update(public, position["offer"] if viewer == 0 else [])
            cards.update(position["hands"][viewer] if viewer != "public" else [])
            names = {game.pack.label[card].en for card in cards if card}
            unseen = {c: label.en for c, label in game.pack.label.items() if c not in cards}
            secret = {*unseen, *(name.lower() for name in unseen.values() if name not in names)}
            shown = all_that_is_shown(game, viewer, game.events(viewer))
            assert not secret & set(re.findall(r"[\w-]+", shown))
        player, move = game.player, rng.choice(game.legal_moves())
        card = game.pack.playable.get(move.args[0])
        if player in known and move.verb == "play" and card.effect == "look" and move.args[1:]:
            known[player].update(position["hands"][int(move.args[1][-1]) - 1])
        game.play(move)


def test_other_hands_change_nothing_that_a_player_sees_or_a_bot_does():
    def observed(others):
        game = staged("foundry/orchard/market", f"mimic whirl-1 grapple/{others}")
        game.seed = 0
        with pytest.raises(gamecore.IllegalMove) as in_hand:
            game.play("play reactor")
        with pytest.raises(gamecore.IllegalMove) as as_target:
            game.play("play whirl-1 reactor blue1")
        return (
            all_that_is_shown(game, 0, []),
            str(in_hand.value) + str(as_target.value),
            gamecore.bot("sillage", "greedy").choose(game),
            evaluate(game.state, 0),
            playout_move(game.state, random.Random(0)),
        )

    assert observed("reactor rust/fusion") == observed("shuttle heist/courier")


def test_a_stolen_card_is_known_to_thief_and_victim_only():
    game = staged("", "pickpocket/reactor orchard/market")
    game.play("play pickpocket player2")
    game.play("draw reactor")
    told = ["Reactor" in str(game.events(viewer)) for viewer in (0, 1, 2, "public")]
    assert told == [True, True, False, False]
    assert [game.position(p)["hands"][0] for p in (1, 2)] == [["reactor"], ["?action"]]


def test_an_onlooker_cannot_tell_which_seen_card_was_stolen():
    def seen_after(stolen):
        game = staged("", "spy/pickpocket/reactor orchard rust")
        for move in ("play spy player3", "play pickpocket player3", f"draw {stolen}"):
            game.play(move)
        return game.position(0)

    assert seen_after("reactor") == seen_after("orchard")
    assert seen_after("reactor")["hands"] == [[], ["?action"], ["?action", "rust"]]


def test_a_seen_card_is_secret_again_once_it_is_redrawn():
    game = staged("", "spy/reactor market/shuttle", decks={"actions": []})
    for move in ("play spy player2", "discard reactor", "play shuttle", "draw reactor"):
        game.play(move)
    assert game.position(0)["hands"] == [[], ["market"], ["?action"]]


def test_only_navis_sees_the_aliens_drawn():
    game = gamecore.new("sillage", seed=1)
    assert game.position(1)["offer"] == ["?alien"] * 3
    assert refused(game, "play reactor") == "not-now"
