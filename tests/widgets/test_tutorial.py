"""The guided game's board: what it says, what it keeps, and that the game goes on to its end."""

import base64
import html
import re

import pytest

import gamecore
from gamecore.lessons.guided_game import Status
from gamecore.widgets.learn import my_work
from tests.classroom.staging import html_of, upload

pytestmark = pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])


@pytest.fixture(autouse=True)
def saves(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))


def told(page):
    return " ".join(map(str, page.card.lines(page.game)))


def follow(page, until):
    while not until(page.game):
        if page.game.stage is Status.DONE:
            page.card.next_button.click()
        else:
            page.act(page.play, page.game.model_move())


def read_the_rules(page):
    read = []
    while page.card.new_rules:
        rule = gamecore.rule(page.card.new_rules[0].rule)
        if str(rule.text) in told(page):
            read.append(rule)
        page.card.next_button.click()
    return read


def has_a_choice(game):
    return game.stage is Status.TO_PLAY and not game.step.goal and len(game.legal_moves()) > 1


def test_a_move_off_the_script_is_shown_and_taken_back(name):
    page = gamecore.tutorial(name)
    follow(page, has_a_choice)
    before, wanted = page.game.moves, page.game.model_move()
    other = next(move for move in reversed(page.game.legal_moves()) if move != wanted)
    page.act(page.play, other)
    assert page.game.moves == [*before, other]
    assert page.card.next_button.description == "Take it back"
    page.card.next_button.click()
    assert (page.game.moves, page.game.model_move()) == (before, wanted)
    assert page.moves.move_list.value == wanted, "the keyboard stands on it too"


def test_any_move_of_the_list_can_be_chosen_or_typed_as_it_is_worded(name):
    page = gamecore.tutorial(name)
    follow(page, lambda game: game.index >= 1 and has_a_choice(game))
    for label, move in page.moves.move_list.options:
        page.moves.move_list.value = move
        assert (page.moves.move_list.value, page.moves.move_box.placeholder) == (move, label)
    before, (label, move) = page.game.moves, page.moves.move_list.options[-1]
    page.act(page.moves.play_typed, label.upper())
    assert page.game.moves[len(before)] == move


def test_the_list_leaves_out_what_the_guide_has_not_shown(name):
    page = gamecore.tutorial(name)

    def unlisted():
        return set(page.game.legal_moves()) - {move for _, move in page.moves.move_list.options}

    # Skies begins with the second floor alone, and Stellarium with no life on display.
    is_hidden = {
        "skies": lambda move: not move.endswith("2"),
        "stellarium": lambda move: move.verb in ("life", "cycle"),
        "sillage": lambda move: False,
    }[name]
    assert unlisted() == set(filter(is_hidden, page.game.legal_moves()))
    follow(page, lambda game: game.stage is Status.TO_PLAY and game.index >= 9)
    assert name == "stellarium" or not unlisted()


def test_in_french_the_example_to_type_has_no_english_name_and_can_be_played(name):
    page = gamecore.tutorial(name)
    page.act(setattr, page.game, "lang", "fr")
    example, wanted = page.moves.move_box.placeholder, page.game.model_move()
    page.act(page.moves.play_typed, example)
    assert "cinder" not in example and wanted in page.game.moves


def test_it_resumes_at_the_same_step_and_asks_before_starting_over(name):
    page = gamecore.tutorial(name)
    follow(page, lambda game: game.index >= 3)
    again = gamecore.tutorial(name)
    assert (again.game.index, again.game.moves, told(again)) == (
        page.game.index,
        page.game.moves,
        told(page),
    )
    again.restart_button.click()
    assert again.game.index >= 3
    again.ask_first.discard_button.click()
    assert again.game.index == gamecore.tutorial(name).game.index == 0


def test_earlier_work_resumes_it_at_its_step_on_another_computer(name, monkeypatch, tmp_path):
    at_school = gamecore.tutorial(name)
    follow(at_school, lambda game: game.index >= 4 and game.stage is Status.DONE)
    at_school.card.next_button.click()
    at_school.tabs.buttons["work"].click()
    at_school.my_work.name_box.value = "Ada"
    file = base64.b64decode(re.search('base64,([^"]*)', at_school.my_work.link.value)[1])
    left = at_school.game.index, at_school.game.moves, told(at_school)

    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path / "home"))
    at_home = gamecore.tutorial(name)
    assert at_home.game.index == 0
    at_home.tabs.buttons["work"].click()
    upload(at_home.my_work.earlier_file, "ada-work.json", file)
    for page in (at_home, gamecore.tutorial(name)):
        assert (page.game.index, page.game.moves, told(page)) == left
    follow(at_home, lambda game: game.index > left[0])


def test_the_game_goes_on_and_each_rule_left_out_is_explained_once(name):
    page, greedy, explained = gamecore.tutorial(name), gamecore.bot(name, "greedy"), []
    follow(page, lambda game: game.stage is Status.FREE)
    while not page.finished:
        page.act(page.play, greedy.choose(page.game))
        assert page.tutor.on == page.finished
        page.tutor.on = False
        page.wait()
        explained += read_the_rules(page)
    (kept,) = (a for a in my_work.journal().attempts() if a.activity == "guide")
    assert kept.solved
    while not page.game.over:
        page.game.play(greedy.choose(page.game))
    page.act(page.moves.changed, len(page.game.steps))
    explained += read_the_rules(page)
    fired = {event.rule for event in page.game.free_events(0)}
    assert sorted(rule.id for rule in explained) == sorted(fired - page.game.taught)
    page.again_button.click()
    assert page._next.tutor.on and not page._next.game.over


def test_a_step_comes_before_new_rules_and_old_ones_do_not_pile_up(name):
    page, greedy = gamecore.tutorial(name), gamecore.bot(name, "greedy")
    follow(page, lambda game: game.stage is Status.FREE)
    while not page.finished:
        index, first = page.game.index, len(page.game.steps)
        page.act(page.play, greedy.choose(page.game))
        page.tutor.on = False
        page.wait()
        just_fired = {event.rule for event in page.game.free_events(first)}
        assert {event.rule for event in page.card.new_rules} <= just_fired
        if page.game.index != index:
            step = page.game.step
            assert (step.do if step else page.game.guide.ending)[0] in told(page)


def test_a_refusal_stands_in_the_card_with_its_rule(name):
    page = gamecore.tutorial(name)
    follow(page, lambda game: game.index >= 1 and game.stage is Status.TO_PLAY)
    first = next(step.move for step in page.game.steps if step.actor == page.game.guide.player)
    with pytest.raises(gamecore.IllegalMove) as refused:
        page.game.fork().play(first)
    page.act(page.play, first)
    words = html.unescape(page.card.widget.children[0].value)
    assert refused.value.rule in words and page.game.step.do[0] in words


def test_a_preview_from_the_list_ends_with_the_move(name):
    page = gamecore.tutorial(name)
    page.act(page.moves.preview, move := page.game.model_move())
    assert page.board.hover
    page.act(page.play, move)
    assert page.board.hover is None


def test_a_first_tap_offers_to_play_a_legal_move_and_to_explain_any_other(name):
    page = gamecore.tutorial(name)
    follow(page, lambda game: game.stage is Status.FREE)
    page.wait()
    if pick := next((area for area in page.board.scene.areas if area.pick), None):
        page.board.click(pick.key)
    scene, before, offers = page.board.scene, page.game.moves, set()
    ((address, board),) = page.page.boards.items()
    for area in scene.areas:
        x, y = area.box.centre
        if area.move and scene.area_at(x, y) is area:
            tap = {"at": [x / scene.width, y / scene.height], "touch": True, "again": False}
            page.act(page.board._point, None)  # the last preview's words would be in the way
            page.page.receive({"to": address, "kind": "press", "version": board["version"], **tap})
            offers.add(to_play := "to play it" in page.board.tip.value)
            assert to_play == (area.move in page.game.legal_moves())
            assert to_play or "gc-wrong" in page.board.tip.value
    assert False in offers and page.game.moves == before


@pytest.mark.parametrize(("lang", "click"), [("en", "lick"), ("fr", "liquez")])
def test_a_finger_is_not_told_to_click(name, lang, click):
    page = gamecore.tutorial(name)
    page.game.lang = lang
    for by_touch in (False, True):
        page.page.receive({"kind": "room", "room": [720, 820, 1180, 2, by_touch]})
        assert (click in html_of(page.card.widget)) != by_touch
