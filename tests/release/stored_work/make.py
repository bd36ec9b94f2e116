"""How these files were made. It needs commit ccc7bf8 first on the path, and is never run again.

Ada works in JupyterLab, and finishes the guided games. Zoé works in a browser, after Tom, and stops
half way through them. Both use the release's own widgets. `browser.json` is her `localStorage`.
"""

import json
import os
import shutil
from pathlib import Path

import gamecore
from gamecore.classroom.journal import journal
from gamecore.lessons.examples import bundled
from gamecore.store import store

HERE = Path(__file__).parent
GAMES = ("skies", "stellarium", "sillage")


def follow_guide(name, steps):
    page, greedy = gamecore.tutorial(name), gamecore.bot(name, "greedy")
    while not page.finished and page.game.index < steps:
        if page.game.stage.name == "DONE":
            page.act(page.go_on)
        else:
            page.act(page.play, page.game.model_move() or greedy.choose(page.game))
            page.tutor.on = False
            page.wait()


def reply(quiz, right):
    asked = quiz.question.asked
    truth = {True: "yes", False: "no"}[asked.answer] if type(asked.answer) is bool else asked.answer
    others = [key for _, key in quiz.choices if not asked.accepts(key)]
    quiz.answer(str(truth) if right else (others or ["77"])[0])


def do_exercise(source, right):
    panel = gamecore.exercise(source)
    exercise = panel.exercise
    if exercise.ask:
        panel.answer(str(exercise.answer()) if right else "77")
        return
    steps = exercise.solved().steps[len(exercise.opening) :]
    own = [step.move for step in steps if step.actor == exercise.player]
    if not right:
        panel.brief.button.click()
    for move in own if right else exercise.mistake or own[:-1]:
        panel.act(panel.play, move)


def work(name, steps, every):
    journal().rename(name)
    do_exercise(HERE / "handed-in" / "exercise.json", right=True)
    for game in GAMES:
        follow_guide(game, steps)
        for number, each in enumerate(list(bundled("questions", game))[::every]):
            for right in [[True], [True], [False], [False, True]][number % 4]:
                reply(gamecore.predict(each), right)
        for number, each in enumerate(gamecore.exercises(game)[::every]):
            do_exercise(each, right=number % 4 < 3)
        practice = gamecore.practice(game, seed=1)
        for number in range(8):
            if number == 4:
                practice.about.value = practice.question.rule.id
            reply(practice, right=number != 1)
            practice.ask_another()
            practice.wait()
    puzzle = gamecore.exercise(HERE / "handed-in" / "exercise.json")
    puzzle.act(puzzle.play, "use A2")

    for game, bots in (("skies", None), ("sillage", [None, "greedy", None])):
        setup = {"players": 3} if bots else {}
        board = gamecore.play(gamecore.new(game, seed=4, **setup), bots=bots)
        board.cover_button.click()
        board.act(board.play, board.game.legal_moves()[0])
    author = gamecore.author(HERE / "handed-in" / "exercise.json")
    author.go_to("words")
    author.words.parts["title"].boxes[0].widget.value = "Half done"
    author.game_choice.value = "stellarium"
    author.bot_button.click()
    (HERE / "handed-in" / f"{name[0].lower()}-work.json").write_text(journal().work().to_json())


(HERE / "handed-in").mkdir()
shutil.copy(HERE.parents[1] / "samples" / "exercise-1.json", HERE / "handed-in" / "exercise.json")
os.environ["GAMECORE_AUTOSAVE"] = str(HERE / "autosave")
work("Ada", steps=99, every=4)

os.environ["GAMECORE_AUTOSAVE"] = "browser"
store().receive({}, whole=True)
journal().rename("Tom")
do_exercise("sillage/predict-value", right=True)
journal().start_afresh()
work("Zoé", steps=8, every=1)
items = {
    f"gamecore:{e.key}": f"{e.time} {e.text}" for p in ("", "work/") for e in store().entries(p)
}
(HERE / "browser.json").write_text(json.dumps(items, ensure_ascii=False, indent=0) + "\n")

results = gamecore.results(HERE / "handed-in")
assert results.problems.empty, results.problems
tables = {name: getattr(results, name) for name in ("details", "progress", "practice", "rules")}
marks = {name: table.to_dict("records") for name, table in tables.items()}
lines = (
    f'"{name}": [\n' + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]"
    for name, rows in marks.items()
)
(HERE / "marks.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
