import base64
import gc
import json
import random
import re
from datetime import datetime

import ipywidgets
import pytest

import gamecore
from gamecore.draw.scene import Area
from gamecore.widgets.frame import base, markup

ROLLED = {"phase": "dice", "hand": ["g2", "g4", "g6", "w1", "w5"]}
SPYING = {"phase": "play", "planet": "karst", "aliens": ["hottards", "solans"]}


def skies(**position):
    return gamecore.play(gamecore.new("skies", seed=1, position={**ROLLED, **position}))


def hover(player, key):
    player.act(setattr, player.board, "hover", key, quietly=True)
    return player.board.tip.value


def text_of(panel):
    """All that a widget sends to the page, the canvas aside."""

    def texts(widget):
        yield from (str(getattr(widget, t, "")) for t in ("value", "description", "options"))
        for child in getattr(widget, "children", ()):
            yield from texts(child)

    return " ".join(texts(panel.widget))


def upload(player, content):
    file = {"name": "mine.json", "type": "", "size": 0, "content": memoryview(content)}
    player.files.upload.value = ({**file, "last_modified": datetime.now()},)


def test_a_die_then_a_space_places_it():
    player = skies()
    player.board.click("base B2")
    assert "Pick one of your dice first" in player.notice.value
    player.board.click("die 1")
    player.board.click("base B2")
    assert player.game.position()["workers"] == {"B2": "g4"}


def test_hovering_tells_the_landing_and_the_worth_without_playing():
    player = skies()
    player.board.click("die 1")
    tip = hover(player, "base A2")
    assert "fighter room will be worth 3, for 1 energy" in tip
    assert "The ship on A4 is on an explosion" in tip
    assert player.game.moves == []


def test_a_wrong_click_says_why_and_names_the_rule():
    player = skies()
    player.board.click("die 0")
    player.board.click("base A3")
    assert "A3 is 4 steps ahead" in player.notice.value
    assert "skies.dig-distance" in player.notice.value
    hover(player, "base B3")
    assert "A3 is 4 steps ahead" in player.notice.value
    assert player.game.moves == []


def test_a_whole_game_is_reachable_from_the_list_of_moves_and_offers_the_rematch():
    player = gamecore.play(gamecore.new("skies", seed=2, threat=2))
    while not player.game.over:
        assert [move for _, move in player.moves.move_list.options] == player.game.legal_moves()
        player.moves.play_button.click()
    assert player.rematch_button.layout.display is None
    player.rematch_button.click()
    assert player.game.setup["damaged"]
    assert len(player.game.setup["hard_tiles"]) == 2


def test_undo_goes_back_past_a_drop_that_had_no_choice():
    player = skies(phase="rooms", hand=[], purple=["A5", "B5", "C5", "D5"], mothership=3)
    before = player.game.position()
    player.moves.action_buttons[0].click()
    assert player.game.moves[:2] == ["end", "spawn E"]
    after = player.game.position()
    player.moves.undo_button.click()
    assert player.game.position() == before
    player.moves.redo_button.click()
    assert player.game.position() == after


def test_real_dice_are_typed_with_or_without_their_verb():
    player = skies()
    player.real_dice.switch.value = True
    player.act(player.play, "place w1 A1")
    player.act(player.moves.play_typed, "g1 g1")
    assert "3 grey and 1 white" in player.notice.value
    player.act(player.moves.play_typed, "W3 g1 g1 g2")
    assert player.game.position()["hand"] == ["g1", "g1", "g2", "w3"]


def test_download_then_upload_and_a_bad_upload_loses_nothing():
    player = skies()
    player.act(player.play, "place g4 B2")
    player.tabs.buttons["files"].click()
    saved = base64.b64decode(re.search('base64,([^"]*)', player.files.link.value)[1])
    other = gamecore.play("sillage")
    upload(other, saved)
    assert other.game.position() == player.game.position()
    upload(other, json.dumps({**json.loads(saved), "moves": ["<img src=x>"]}).encode())
    assert "mine.json: Move 1" in other.notice.value
    assert "<img" not in other.notice.value
    assert other.game.position() == player.game.position()


def test_the_new_game_form():
    player = skies()
    player.tabs.buttons["new"].click()
    city, side, threat, _ = player.new_game.options
    city.value, side.value, threat.value = "washington", True, 4
    player.new_game.seed.value = "x"
    player.new_game.start.click()
    assert "whole number" in player.notice.value
    player.new_game.seed.value = "12"
    player.new_game.start.click()
    assert player.game.setup == {"city": "washington", "damaged": True, "hard_tiles": [1, 2, 3, 4]}
    assert player.game.seed == 12


def test_the_language_switch_switches_every_widget():
    player, stepper = skies(), gamecore.example("skies/research-order")
    player.page.receive({"kind": "language"})
    assert "Cliquez sur l" in text_of(player)
    assert stepper.replay.next_button.description == "Suite ›"
    assert player.board.scene.lang == "fr"


def test_a_fault_is_a_message_and_is_noted():
    player = skies()
    player.act(lambda: 1 / 0)
    assert "ZeroDivisionError" in player.notice.value
    assert isinstance(base.unexpected.pop(), ZeroDivisionError)


def test_the_number_of_widgets_stays_flat_over_games():
    player, counts = skies(), []
    for _ in range(3):
        player.new_game.start.click()
        for _ in range(12):
            player.moves.play_button.click()
        player.replay_button.click()
        gc.collect()
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[1] == counts[2]


class Slow:
    """A bot that thinks in steps, as the experts do."""

    steps = 0

    def thinking(self, view, moves):
        for self.steps in range(1, 4):
            yield
        return moves[0]

    def choose(self, view, moves):
        return moves[0]


def test_the_board_answers_while_a_bot_thinks():
    slow = Slow()
    player = gamecore.play(gamecore.new("stellarium", seed=1), bots=[slow, None])
    player.bots._job.advance()
    assert slow.steps == 1
    player.tabs.buttons["position"].click()
    player.act(player.play, player.game.legal_moves()[0])
    assert "is playing" in player.notice.value
    player.act(player.load, gamecore.new("stellarium", seed=2), [None, None])
    player.wait()
    assert slow.steps == 1 and not player.game.can_undo


def test_a_failed_bots_error_stays_until_it_has_moved():
    player = gamecore.play(gamecore.new("stellarium", seed=1), bots=[lambda v, m: "fly", None])
    player.wait()
    for retry in (lambda: player.board.click("bag"), player.bots.retry_button.click):
        retry()
        player.wait()
        assert "seed 1" in text_of(player) and "is playing" not in text_of(player)
    player.bots.random_button.click()
    assert player.game.can_undo and "seed 1" not in text_of(player)


def test_a_bots_turn_is_summed_up_with_all_that_matters():
    player = gamecore.play(gamecore.new("stellarium", seed=3), bots=["greedy", None])
    dealt = len(player.game.steps)
    player.wait()
    events = player.game.events_of(player.game.steps[dealt:], 1)
    assert len(events) > 3
    matter = [markup.escape(event.text) for event in events if not event.routine]
    assert matter and all(words in player.notice.value for words in matter)


def test_bots_have_french_names():
    game = gamecore.new("stellarium", seed=1, lang="fr")
    player = gamecore.play(game, bots=[None, "greedy"])
    player.tabs.buttons["new"].click()
    assert player.new_game.seats[1].label == "glouton (bot)"
    assert "glouton" in str(player.board.scene.shapes)
    assert "greedy" not in str(player.board.scene.shapes)


def test_the_list_of_moves_previews_as_the_pointer_would():
    by_list, by_pointer = skies(), skies()
    by_list.moves.move_list.value = "place g4 A2"
    by_pointer.board.click("die 1")
    assert by_list.board.tip.value == hover(by_pointer, "base A2")
    assert by_list.board.scene.shapes == by_pointer.board.scene.shapes
    assert by_list.game.moves == []


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_each_route_found_is_one_that_plays_its_move(name):
    game, rng = gamecore.new(name, seed=2), random.Random(2)
    player = gamecore.play(game, open_hands=True)
    for _ in range(8):
        found = player.moves.routes(rng.sample(game.legal_moves(), 1) + game.legal_moves()[:1])
        move, before = rng.choice(sorted(found)), len(game.steps)
        for _, target in found[move]:
            if isinstance(target, Area):
                player.act(player.moves.clicked, player.board.scene.area_named(target.key))
            else:
                player.moves.action_buttons[player.moves._offered.index(target)].click()
        assert game.moves[before] == move


@pytest.mark.parametrize("typed", ["g2, g4, g6, w1, w5", "2 4 6 1 5", "g2 g4 g6 b1 b5"])
def test_real_dice_count_from_the_first_roll(typed):
    player = gamecore.play(gamecore.new("skies", seed=1))
    player.real_dice.switch.value = True
    assert player.game.moves == [] and "Type the result" in text_of(player)
    player.act(player.moves.play_typed, typed)
    assert player.game.position()["hand"] == ROLLED["hand"]


def test_a_single_real_die_is_typed_as_its_number():
    game = gamecore.new("stellarium", seed=1)
    game.play(next(move for move in game.legal_moves() if move.verb == "life"))
    player = gamecore.play(game, open_hands=True)
    player.real_dice.switch.value = True
    player.act(player.play, "ready")
    player.act(player.moves.play_typed, "5")
    assert game.moves[-1] == "roll water 5"


def test_play_again_starts_the_same_setup_at_once():
    game = gamecore.new("skies", city="washington", position={"phase": "rooms", "mothership": 11})
    game.play("end")
    player = gamecore.play(game)
    player.again_button.click()
    assert not player.game.over and player.game.setup == game.setup


def test_a_spy_reads_the_hand_before_the_screen_is_handed_over():
    hands = [["spy", "reactor"], ["market", "foundry"]]
    game = gamecore.new("sillage", players=2, position=SPYING | {"hands": hands})
    player = gamecore.play(game)
    player.cover_button.click()
    player.act(player.play, "play spy player2")
    assert "Foundry" in player.notice.value and "Hide my side" in text_of(player)
    player.board.click("planet")
    assert player.seats.viewer == 0
    player.cover_button.click()
    assert player.seats.viewer == "public" and "Foundry" not in text_of(player)


@pytest.mark.parametrize(("name", "word"), [("stellarium", "Turn"), ("sillage", "Round")])
def test_the_phase_bar_and_the_board_name_the_same_round(name, word):
    game, bot = gamecore.new(name, seed=1), gamecore.bot(name, "greedy")
    while game.rules.clock(game.state)[0] == 1:
        game.play(bot.choose(game))
    stepper, seen = gamecore.step(game), set()
    for index in range(stepper.replay.timeline.last + 1)[-25:]:
        stepper.replay.slider.value = index
        (bar,) = re.findall(r'gc-round">\w+ (\d+)', text_of(stepper))
        assert re.search(rf"text='{word} {bar}\b", str(stepper.replay.board.view.scene.shapes))
        seen.add(bar)
    assert seen == {"1", "2"}


def test_a_round_of_sillage_is_summed_up_until_a_person_moves():
    game, bot = gamecore.new("sillage", players=3, seed=1), gamecore.bot("sillage", "greedy")
    while game.state.round == 1:
        game.play(bot.choose(game))
    implanted = [bool(won) for won in game.state.won]
    assert set(implanted) == {True, False}
    player = gamecore.play(game, bots=[None, "greedy", "greedy"])
    player.pace = 0
    player.wait()
    assert "Round 1 is over" in player.recap.value
    assert [f"Player {n} implanted" in player.recap.value for n in (1, 2, 3)] == implanted
    player.act(player.play, bot.choose(game))
    player.wait()
    assert not player.recap.value


def test_the_victory_banner_hides_nothing_and_can_be_dismissed():
    player = skies(
        phase="rooms", hand=[], workers={"C4": "g6", "D4": "g5"}, excavator="E5", research=15
    )
    hover(player, "base C4")
    player.board.click("base C4")
    assert player.game.winners and player.board.hover == "base C4"
    headline = str(player.moves.board.table.result(player.game.state)[0])
    assert headline not in [getattr(shape, "text", "") for shape in player.board.scene.shapes]
    banner = player.moves.board.banner
    assert headline in banner.children[0].value and banner.layout.display is None
    player.moves.board.dismiss_button.click()
    assert banner.layout.display == "none"
    player.act(player.moves.undo)
    player.act(player.moves.redo)
    assert banner.layout.display is None


def test_no_widget_inherits_from_another():
    panels = [gamecore.play("skies"), gamecore.step(gamecore.new("skies")), gamecore.author()]
    panels += [gamecore.exercise("skies/dig-deep"), gamecore.example("skies/research-order")]
    panels += [gamecore.tutorial("skies")]
    kinds = {type(panel) for panel in panels}
    assert not any(kinds & set(kind.__mro__[1:]) for kind in kinds)
