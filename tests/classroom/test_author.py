"""A teacher makes an exercise through the widget's controls alone."""

import json
import random
import shutil
from fractions import Fraction

import pytest

import gamecore
from gamecore.classroom.draft import Draft
from gamecore.classroom.sketch import Sketch
from gamecore.draw import svg
from gamecore.lessons.exercises import find_exercise
from gamecore.widgets.learn import my_work
from tests.classroom.staging import EXERCISE, GOOD, SAMPLES, html_of, upload


def choose(dropdown, label):
    dropdown.index = next(n for n, (text, _) in enumerate(dropdown.options) if label in text)


def edit(author, group, label, *values):
    """`None` removes a list's first item."""
    choose(author.position.group, group)
    for value in values:
        control = author.position.control(label)
        if value is None:
            control.chips[0].click()
        elif isinstance(value, int):
            control.number.value = value
        else:
            choose(control.choice, value)


def solve(author, *moves):
    author.stage_buttons["solution"].click()
    for move in moves:
        author.act(author.play, move)


def aim(author, label):
    author.stage_buttons["goal"].click()
    choose(author.goal.rows[0].measure, label)


def word(author, **texts):
    author.stage_buttons["words"].click()
    for name, text in {"title": "Mon défi", "task": "Go.", **texts}.items():
        author.words.parts[name].boxes[0].widget.value = text


def save(author, path):
    author.stage_buttons["save"].click()
    author.saving.path.value = str(path)
    author.saving.save_button.click()


def solved_by(path, *moves):
    puzzle = gamecore.exercise(path)
    for move in moves:
        puzzle.play(move)
    return puzzle.solved


def test_skies_by_editing_fields(tmp_path):
    author = gamecore.author("skies")
    edit(author, "Dice", "Phase", "rooms")
    edit(author, "Dice", "Excavator", "C3")
    edit(author, "Dice", "Dice placed", "B2 · grey 2", "D3 · grey 4")
    edit(author, "Sky", "Energy", 3)
    edit(author, "Sky", "Research spaces", 1)
    solve(author, *GOOD)
    aim(author, "Research spaces")
    word(author, hints="One.\n\nTwo.")
    save(author, tmp_path)
    exercise = find_exercise(tmp_path / "mon-defi.json")
    assert exercise.opened().position() == find_exercise(EXERCISE).opened().position()
    assert exercise.goal == find_exercise(EXERCISE).goal and len(exercise.hints) == 2

    author.saving.try_button.click()
    for move in GOOD:
        author.saving.rehearsal.play(move)
    assert author.saving.rehearsal.solved and not my_work.journal().attempts()


def test_real_dice_in_the_solution_become_the_learners(tmp_path):
    author = gamecore.author(gamecore.new("skies", chance="manual"))
    author.act(author.moves.play_typed, "g1 g1 g1 w1 w1")
    solve(author, "place w1 A1", "roll g6 g6 g6 w6", "place g6 B2")
    for _ in range(5):
        author.moves.undo_button.click()
    assert author.game.moves == ["roll g1 g1 g1 w1 w1"]
    for _ in range(3):
        author.moves.redo_button.click()
    aim(author, "Value of the room on B2")
    word(author)
    save(author, tmp_path / "x")
    assert solved_by(tmp_path / "x.json", "place w1 C1", "place w6 B2")


def test_sillage_with_a_custom_pack_and_an_opponent(tmp_path):
    pack = shutil.copytree(SAMPLES / "sillage-pack-1", tmp_path / "pack")
    aliens = (pack / "aliens.csv").read_text("utf-8")
    (pack / "aliens.csv").write_text(
        aliens.replace("Hottards,cave,1,2", "Hottards,cave,1,9"), "utf-8"
    )
    author = gamecore.author(gamecore.new("sillage", pack=pack, seed=1))
    edit(author, "centre", "Planet", "Clemence")
    edit(author, "centre", "Planet", "Karst")
    edit(author, "Player 1", "Alien", "Hottards")
    assert "Put a card" in author.position.objection.value
    edit(author, "Player 1", "Hand", "Market", "Foundry")
    edit(author, "Player 1", "Actions on the table", "Reactor · red")
    edit(author, "Player 2", "Hand", "Orchard")
    solve(author, "play market", "play orchard", "play foundry")
    aim(author, "Points")
    word(author)
    save(author, tmp_path / "x.json")
    shutil.rmtree(pack)
    assert find_exercise(tmp_path / "x.json").goal[0].at_least == 9
    assert solved_by(tmp_path / "x.json", "play foundry", "play market")


def test_a_stellarium_question_for_the_second_player():
    author = gamecore.author("skies")
    choose(author.game_choice, "Stellarium")
    edit(author, "centre", "Turn (odd: Player 1)", 2)
    edit(author, "Player 1", "Board fragments: gas", 0)
    author.stage_buttons["goal"].click()
    choose(author.goal.kind, "predict a number")
    choose(author.goal.asked, "Board fragments: gas")
    author.goal.choices.widget.value = "0, 1; 2"
    word(author)
    exercise = author.exercise()
    assert (exercise.player, exercise.answer(), exercise.ask.choices) == (1, 2, ["0", "1", "2"])


def test_a_plain_dice_question_counts_no_fragment_and_its_board_prints_no_chance():
    author = gamecore.author("stellarium")
    edit(author, "centre", "Test under way", "Nimbus")  # a gap of 3 in gas
    author.stage_buttons["goal"].click()
    choose(author.goal.kind, "predict a number")
    choose(author.goal.asked, "with the dice alone")
    word(author)
    passes = sum(abs(water - gas) >= 3 for water in range(1, 7) for gas in range(1, 5))
    assert author.exercise().answer() == Fraction(passes, 24)
    assert "%" not in svg.document(gamecore.exercise(author.exercise()).picture())
    author.stage_buttons["goal"].click()
    choose(author.goal.asked, "with fragments")
    assert author.exercise().answer() > Fraction(passes, 24)


def test_errors_are_shown_and_lose_nothing(tmp_path):
    author = gamecore.author(EXERCISE)
    edit(author, "Sky", "Energy", 12)
    assert "energy is 12" in author.position.objection.value
    assert author.position.control("Energy").number.value == 12
    with pytest.raises(gamecore.GameError, match="Mend the position"):
        author.exercise()
    edit(author, "Sky", "Energy", 2)  # too little for both rooms
    solve(author)
    assert "no longer fit" in author.notice.value and "misses its goal" in author.status.value
    author.stage_buttons["position"].click()
    edit(author, "Sky", "Energy", 3)
    upload(author.file, "bad.json", b"{")
    assert "bad.json" in author.notice.value
    author.stage_buttons["goal"].click()
    for typed, said in (("lots", "needs a number"), ("1", "already met"), ("3", "Ready")):
        author.goal.rows[0].at_least.widget.value = typed
        assert said in author.status.value and author.goal.rows[0].at_least.widget.value == typed
    save(author, tmp_path / "no folder" / "x.json")
    assert "could not be saved" in author.notice.value
    assert author.exercise().solution == GOOD
    assert author.exercise().hints == find_exercise(EXERCISE).hints


def test_another_file_is_replaced_only_on_a_second_press(tmp_path):
    (tmp_path / "x.json").write_text("precious")
    author = gamecore.author(EXERCISE)
    save(author, tmp_path / "x.json")
    assert (tmp_path / "x.json").read_text() == "precious"
    author.saving.save_button.click()
    assert json.loads((tmp_path / "x.json").read_text("utf-8"))["solution"] == GOOD


def test_a_visitor_cannot_save_on_the_server(tmp_path, monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    author = gamecore.author(EXERCISE)
    save(author, tmp_path)
    assert not list(tmp_path.iterdir()) and "download=" in author.saving.link.value


def test_a_draft_outlives_its_widget(on_disk):
    word(gamecore.author(EXERCISE), title="Half done", task="")
    gamecore.author("sillage")  # untouched, so it leaves no draft
    author = gamecore.author("skies")
    assert "Half done" in author.keeper.choice.label
    author.keeper.resume_button.click()
    assert author.exercise().title[0] == "Half done" and author.exercise().solution == GOOD


def test_every_bundled_exercise_survives_the_editor():
    for name in gamecore.exercises():
        old = find_exercise(name)
        new = Draft.of(old).exercise(Sketch.of(old))
        for field in ("opening", "solution", "goal", "hold", "task", "hints", "player"):
            assert getattr(new, field) == getattr(old, field), name
        assert not old.ask or new.answer() == old.answer(), name


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_any_edit_gives_a_position_or_a_reason(name):
    rng, game, accepted = random.Random(0), gamecore.new(name, seed=0), 0
    while not game.over and len(game.steps) < 80:
        draft = Draft(game.fork())
        draft.edit(*next((n, f.value) for n, f in enumerate(draft.fields()) if f.kind == "number"))
        assert not draft.objection and draft.opening.position() == game.position()
        for _ in range(3):
            index, field = rng.choice(list(enumerate(draft.fields())))
            value = rng.choice(field.choices)[1] if field.choices else rng.randrange(-1, 4)
            if field.kind == "many":
                value = rng.choice([field.value[1:], [*field.value, value]])
            draft.edit(index, value)
            accepted += not draft.objection
        game.play(rng.choice(game.legal_moves()))
    assert accepted > 20


def test_a_new_game_asks_before_it_replaces_work():
    author = gamecore.author(EXERCISE)
    author.new_game.start.click()
    assert "replaces your position and solution" in html_of(author.question.widget)
    author.question.keep_button.click()
    assert author.exercise().solution == GOOD
    author.new_game.start.click()
    author.question.discard_button.click()
    assert author.desk.draft.solution.played == []
    untouched = author.game
    author.new_game.start.click()
    assert author.game is not untouched


def test_each_game_keeps_its_own_goal_and_words(on_disk):
    author = gamecore.author(EXERCISE)
    word(author, title="For Skies")
    author.stage_buttons["position"].click()
    choose(author.game_choice, "Sillage")
    assert author.desk.sketch == Sketch()
    word(author, title="For Sillage")
    choose(author.game_choice, "Skies")
    assert author.exercise().title[0] == "For Skies" and author.exercise().solution == GOOD

    later = gamecore.author("stellarium")
    for title in ("For Sillage", "For Skies"):
        later.keeper.resume_button.click()
        assert later.desk.sketch.title[0] == title


def test_resuming_one_draft_leaves_the_others_on_offer_and_guards_it(on_disk):
    for game in ("skies", "sillage"):
        author = gamecore.author(game)
        author.bot_button.click()
        word(author, title=f"For {game}")
    later = gamecore.author("skies")
    later.keeper.resume_button.click()
    position = later.game.moves
    later.new_game.start.click()
    assert "replaces your position" in html_of(later.question.widget)
    assert later.game.moves == position
    word(later, title="For sillage, changed")

    last = gamecore.author("skies")
    offered = [label.partition(" · ")[0] for label, _ in last.keeper.choice.options]
    assert offered == ["For sillage, changed", "For skies"]
    last.keeper.delete_button.click()
    assert len(list(on_disk.glob("draft-*"))) == 2
    last.question.discard_button.click()
    assert len(list(on_disk.glob("draft-*"))) == 1


@pytest.mark.parametrize(
    "name", ["skies/finish-the-research", "stellarium/first-planet", "sillage/pick-an-alien"]
)
def test_the_goals_are_few_distinct_and_readable(name):
    author = gamecore.author(name)
    author.stage_buttons["goal"].click()
    choice = author.goal.rows[-1].measure
    short = [label for label, _ in choice.options]
    choose(choice, "something else")
    long = [label for label, _ in choice.options]
    assert len(short) <= 15 < len(long) == len(set(long))
    assert not any("…" in label for label in long[1:])
