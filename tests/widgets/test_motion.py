"""Motion as data: the beats that a live board would send, over random games."""

import json
import random
import re
from itertools import pairwise

import pytest

import gamecore
from gamecore.draw import motion
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Label, flatten
from gamecore.draw.table import Focus, Pace, table_of
from gamecore.engine.game import Game
from gamecore.kit.pig import Pig
from gamecore.widgets.board import board as board_module
from gamecore.widgets.board.motion import encoded

GAMES = ["skies", "stellarium", "sillage"]


def random_moves(game, count, viewer="public", tall=False):
    """For each move: the view before it, its events and its beats."""
    rng, table = random.Random(game.seed), table_of(game.rules)
    while not game.over and count:
        before, first = game.rules.seen_by(game.state, viewer), len(game.steps)
        game.play(rng.choice([move for move in game.legal_moves() if move.verb != "skip"]))
        focus = Focus(viewer, events=game.events_of(game.steps[first:], viewer), tall=tall)
        final = table.scene(game.rules.seen_by(game.state, viewer), focus)
        yield before, focus.events, list(motion.beats(table, before, focus.events, focus, final))
        count -= 1


def seen(shapes, pieces=()):
    return set(flatten([*shapes, *filter(None, pieces)]))


def first_frame(beat):
    return seen(beat.start, [flight.before for flight in beat.flights])


def last_frame(beat):
    return seen(beat.end, [flight.after for flight in beat.flights])


class Watched:
    """A panel whose board believes that a page is there, and all that it sends to that page."""

    def __init__(self, panel, view, monkeypatch):
        self.panel, self.view, self.beats, self.messages = panel, view, [], []

        def noting(film, *rest):
            beats = (self.beats.append(beat) or beat for beat in film.beats)
            return encoded(film._replace(beats=beats), *rest)

        monkeypatch.setattr(board_module, "encoded", noting)
        monkeypatch.setattr(panel.page, "send", self.messages.append)
        self.load()

    def load(self):
        self.panel.page.receive({"to": self.view._address, "kind": "shown"})

    def after(self, action, *args):
        self.beats.clear()
        self.panel.act(action, *args)
        return list(self.beats)

    def rest(self, film):
        self.panel.page.receive({"to": self.view._address, "kind": "rested", "film": film})


@pytest.mark.parametrize("name", GAMES)
def test_no_effect_comes_before_its_cause(name):
    """Each beat starts where the last ended, and ends on the board that its own event holds."""
    game = gamecore.new(name, seed=5)
    table = table_of(game.rules)
    for before, events, beats in random_moves(game, 15):
        played = [beat.event for beat in beats[:-1]]
        assert played == [event for event in events if any(table.pace(event))]
        assert first_frame(beats[0]) == seen(table.scene(before, Focus()).shapes)
        for beat, following in pairwise(beats):
            so_far = Focus(events=events[: events.index(beat.event) + 1])
            board = seen(table.scene(beat.event.state, so_far).shapes)
            assert last_frame(beat) == board == first_frame(following)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("tall", [False, True])
def test_a_piece_flies_from_where_it_lay_to_where_it_lies_and_stays_on_the_board(name, tall):
    game = gamecore.new(name, seed=6)
    frame = Scene(*table_of(game.rules).size(Focus(tall=tall))).frame
    moves = random_moves(game, 20, "all", tall)
    flights = [flight for *_, beats in moves for beat in beats for flight in beat.flights]
    assert any(len(set(flight.path)) > 1 for flight in flights)
    for before, after, path in flights:
        assert path[-1] == after.pose and (before is None or path[0][:2] == before.pose[:2])
        assert all(frame.has(x, y) for x, y, _ in path)


@pytest.mark.parametrize("name", GAMES)
def test_every_frame_is_drawn_from_what_the_screen_may_show(name, monkeypatch):
    game, rng, drawn = gamecore.new(name, seed=7), random.Random(7), []
    player = gamecore.play(game)
    watched, table = Watched(player, player.board, monkeypatch), type(table_of(game.rules))
    draw = table.draw
    monkeypatch.setattr(table, "draw", lambda *args: (drawn.append(args[2]), draw(*args)))
    for _ in range(12):
        player.seats.reading = None
        player.act(player.seats.uncover)
        drawn.clear()
        states, first = [game.state], len(game.steps)
        assert watched.after(player.play, rng.choice(game.legal_moves()))
        for step in game.steps[first:]:
            states += [step.state, *(entry[1] for entry in step.entries)]
        allowed = [game.rules.seen_by(state, player.seats.viewer) for state in states]
        assert all(view in allowed for view in drawn)


@pytest.mark.parametrize("name", GAMES)
def test_the_first_beat_leaves_once_a_single_board_is_drawn_and_the_last_ends_at_rest(
    name, monkeypatch
):
    player = gamecore.play(gamecore.new(name, seed=7), open_hands=True)
    watched, table = Watched(player, player.board, monkeypatch), type(table_of(player.game.rules))
    draw, on_screen = table.draw, seen(player.board.scene.shapes)
    monkeypatch.setattr(table, "draw", lambda *args: (watched.messages.append(0), draw(*args)))
    beats = watched.after(player.play, player.game.legal_moves()[0])
    assert [message and message["kind"] for message in watched.messages[:2]] == [0, "beat"]
    assert watched.messages.count(0) == len(beats)  # a board for each, and none twice
    assert first_frame(beats[0][0]) == on_screen
    assert last_frame(beats[-1][0]) == seen(player.board.scene.shapes)


def test_no_frame_names_a_card_of_a_covered_hand(monkeypatch):
    game, rng = gamecore.new("sillage", players=3, seed=8), random.Random(8)
    player, public, covered = gamecore.play(game), set(), 0
    watched = Watched(player, player.board, monkeypatch)
    while game.position()["round"] == 1:
        player.seats.reading = None
        player.act(player.seats.uncover)
        held = {card for hand in game.position()["hands"] for card in hand}
        beats = watched.after(player.play, rng.choice(game.legal_moves()))
        told = json.dumps([game.position("public"), *map(str, game.events()[-40:])])
        public.update(
            card for card, name in game.pack.label.items() if card in told or name.en in told
        )
        if player.seats.covered:
            covered += 1
            names = {game.pack.label[c].en for c in held} - {game.pack.label[c].en for c in public}
            for beat, caption in beats:
                shapes = first_frame(beat) | last_frame(beat)
                words = " ".join([caption, *(s.text for s in shapes if isinstance(s, Label))])
                assert not [name for name in names if re.search(rf"\b{name}\b", words)]
    assert covered > 5


def test_a_change_of_viewer_stops_what_still_moves(monkeypatch):
    player = gamecore.play(gamecore.new("sillage", players=2, seed=1), open_hands=True)
    watched = Watched(player, player.board, monkeypatch)
    watched.after(player.play, player.game.legal_moves()[0])
    assert player.board.moving
    player.open_hands.value = False
    assert not player.board.moving and "halt" in [m["kind"] for m in watched.messages]


def test_a_game_that_names_no_piece_is_still_told_event_by_event(monkeypatch):
    player = gamecore.play(Game(Pig(), seed=1))
    beats = Watched(player, player.board, monkeypatch).after(player.play, "throw")
    events = player.game.events()
    assert len(events) == 2 and len(beats) == 3
    assert all(str(event) in caption for event, (_, caption) in zip(events, beats, strict=False))


def test_a_board_moves_until_the_page_has_played_its_latest_film(monkeypatch):
    player = gamecore.play(Game(Pig(), seed=1))
    player.act(player.play, "throw")
    assert not player.board.moving  # no page is there
    watched = Watched(player, player.board, monkeypatch)
    for _ in range(2):
        assert [beat.event.kind for beat, _ in watched.after(player.play, "throw")[:1]] == ["throw"]
    watched.rest(1)
    assert player.board.moving
    watched.rest(2)
    assert not player.board.moving and not watched.after(lambda: None)
    watched.after(player.play, "throw")
    watched.load()
    assert not player.board.moving


def test_a_bot_waits_for_the_motion_of_its_last_move(monkeypatch):
    player = gamecore.play(gamecore.new("skies", seed=7), bots=["greedy"])
    watched, player.pace = Watched(player, player.board, monkeypatch), 0
    for film in (1, 2, 3):
        player.wait()
        assert sum(step.actor == 0 for step in player.game.steps) == film
        watched.rest(film)
    assert sum(bool(b.event) and b.event.kind.startswith("placed") for b, _ in watched.beats) == 3


def test_a_move_is_told_in_words_that_fit_a_bot_as_well_as_a_person():
    for name in GAMES:
        for _, sentences in gamecore.new(name).rules.book.events.values():
            own_words = re.sub("«.*?»", "", " ".join(sentences))  # a card may say "you"
            assert not re.search(r"\b(your?|vous|votre|vos)\b", own_words, re.IGNORECASE)


def test_a_replay_plays_the_events_of_its_step_and_an_undo_plays_none(monkeypatch):
    game = gamecore.new("skies", seed=2)
    game.play(game.legal_moves()[0])
    stepper = gamecore.step(game)
    watched = Watched(stepper, stepper.replay.board.view, monkeypatch)
    for event in game.events():
        (beat, _), _ = watched.after(stepper.replay.step, 1)
        assert beat.event.kind == event.kind
    player = gamecore.play(game)
    beats = Watched(player, player.board, monkeypatch).after(player.moves.undo)
    assert not [beat for beat, _ in beats if beat.event]


def test_a_beat_can_wait_to_be_read_and_a_long_move_is_hurried(monkeypatch):
    player = gamecore.play(Game(Pig(), seed=1))
    monkeypatch.setattr(Pig.table, "pace", lambda *_: Pace(10, waits=True))
    beats = Watched(player, player.board, monkeypatch).after(player.play, "throw")
    assert [beat.pace for beat, _ in beats[:2]] == [Pace(2, True), Pace(2, False)]
    assert ["Continue" in caption for _, caption in beats] == [True, False, False]


def test_a_hidden_piece_does_not_fly_over_its_cover():
    game = gamecore.new(
        "skies", position={"phase": "rooms", "hand": [], "workers": {"D2": "g6", "E2": "g2"}}
    )
    before, table = game.state, table_of(game.rules)
    events = game.play("use D2")
    for hidden, keys in (((), ["energy"]), (["energy"], [])):
        focus = Focus(events=events, hidden=hidden)
        beats = motion.beats(table, before, events, focus, table.scene(game.state, focus))
        assert [f.after.key for beat in beats for f in beat.flights if f.after.key] == keys


def test_dimmed_dice_do_not_fly_over_their_veil():
    game = gamecore.new("skies", position={"hand": ["g2", "g4", "g6", "w1", "w5"]})
    before, table, events = game.state, table_of(game.rules), game.play("place g4 A2")
    counts = []
    for lit in ([], ["base A2"]):
        focus = Focus(events=events, lit=lit)
        beat = next(motion.beats(table, before, events, focus, table.scene(game.state, focus)))
        counts.append(len(beat.flights))
    assert counts == [4, 1]  # the three dice on its right close the gap


@pytest.mark.parametrize(("make", "name"), [("exercise", "skies/dig-deep"), ("tutorial", "skies")])
def test_exercises_and_guided_games_move_too(make, name, monkeypatch):
    panel = getattr(gamecore, make)(name)
    moves, game = panel.moves, panel.moves.game
    move = game.model_move() if make == "tutorial" else game.legal_moves()[0]
    beats = Watched(panel, moves.board.view, monkeypatch).after(moves.play, move)
    assert beats[0][0].event.kind.startswith("placed") and beats[0][0].flights
