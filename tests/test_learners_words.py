"""Nothing meant for a programmer reaches a learner: the text of every lesson, in both languages."""

import ast
import html
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

import gamecore
from gamecore.draw.shapes import Label, flatten
from gamecore.engine.registry import rules_of
from gamecore.export.rulebook import aid_page, rulebook_page
from gamecore.lessons.exercises import find_exercise
from gamecore.widgets.frame.base import Panel
from gamecore.widgets.learn.puzzle import Puzzle
from gamecore.widgets.learn.question import QuestionPanel
from gamecore.widgets.teach.author import Author
from gamecore.words.text import say

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
GAMES = ("skies", "stellarium", "sillage")
LESSONS = ["00_start_here.ipynb"] + [
    path.relative_to(NOTEBOOKS).as_posix()
    for game in GAMES
    for path in sorted((NOTEBOOKS / game).glob("*.ipynb"))
    if "strategy" not in path.name  # there, the code is part of the lesson
]
WITH_CODE = sorted(
    path.relative_to(NOTEBOOKS).as_posix()
    for pattern in ("*/*strategy.ipynb", "write_your_own_bot.ipynb")
    for path in NOTEBOOKS.glob(pattern)
)
FOR_PROGRAMMERS = {
    "a rule's id": r"\b(skies|stellarium|sillage)\.[a-z-]+",
    "a Python name": r"\b[a-z]+_[a-z_]+\b|\b(None|True|False)\b(?! to )|gamecore\.\w",
    "an option": r"\w=\w",
    "a template": r"\{\w*[}:!]|…\s*…| … |“…|« …",
    "a card's id": r"\b[a-z]{3,}-\d\b",
    "a meteorite's id": r"\bt\d\d\b",
    "a player with no article": r"\b(à|À|de|pour|par) Joueur \d",
}


@cache
def english_card_ids():
    """Those that are no word of the card's French name, nor of the French rules."""
    sillage, box = rules_of("sillage").bundled_pack(), gamecore.new("stellarium").state.box
    names = {**sillage.label, **{name: card.name for name, card in box.planets.items()}}
    names |= {name: card.name for name, card in box.entities.items()}
    french = " ".join(say(name, "fr") for name in names.values())
    french += " ".join(r.text.say("fr") for g in GAMES for r in rules_of(g).book.rules.values())
    return {name for name in names if name not in french.lower()}


def faults(lines, lang):
    patterns = dict(FOR_PROGRAMMERS)
    if lang == "fr":
        patterns["an English card id"] = rf"\b({'|'.join(sorted(english_card_ids()))})\b"
    found = {}
    for line in lines:
        for what, pattern in patterns.items():
            if match := re.search(pattern, line):
                found.setdefault(what, {}).setdefault(re.sub(r"\d", "", match[0]), line[:150])
    return {what: list(examples.values())[:3] for what, examples in found.items()}


def lines_of_html(markup):
    markup = re.sub(r"<(style|script|iframe)\b.*?</\1>", "", markup, flags=re.DOTALL)
    told = re.findall(r'\b(?:title|alt|aria-label)="([^"]*)"', markup)
    return [html.unescape(line) for line in [*re.split(r"<[^>]*>", markup), *told] if line.strip()]


def lines_of_widget(widget):
    if type(widget).__name__ == "HTML":
        yield from lines_of_html(widget.value)
    for trait in ("description", "placeholder", "tooltip"):
        yield getattr(widget, trait, None) or ""
    yield from getattr(widget, "_options_labels", ())
    for child in getattr(widget, "children", ()):
        yield from lines_of_widget(child)


def lines_of_panel(panel):
    panel.wait()
    yield from lines_of_widget(panel.widget)
    replay = getattr(panel, "replay", None)
    scene = replay.board.view.scene if hasattr(replay, "board") else panel.picture()
    yield from (shape.text for shape in flatten(scene.shapes) if isinstance(shape, Label))
    yield from (say(area.tip) for area in scene.areas)


def used(panel):
    """Does what a learner would, and yields whenever there is something new to read."""
    yield
    if isinstance(panel, QuestionPanel):
        panel.act(panel.answer, next(iter(panel.asking.choices), "1"))
        yield
    elif isinstance(panel, Puzzle):
        for _ in panel.exercise.hints:
            panel.brief.button.click()
        script = [step.move for step in panel.game.script if step.actor == panel.exercise.player]
        for moves in (panel.exercise.mistake, script):
            panel.restart_button.click()
            for move in moves:
                if panel.game.status == "open":
                    panel.act(panel.play, move)
            yield
    elif hasattr(panel, "example"):
        for plan in range(len(panel.games)):
            panel.plan.value = plan
            panel.act(panel.replay.go, panel.replay.timeline.last)
            yield
    elif isinstance(panel, Author):
        for button in panel.stage_buttons.values():
            button.click()
            yield
        panel.stage_buttons["goal"].click()
        panel.goal.rows[-1].measure.value = "more"
        yield
    tabs = getattr(panel, "tabs", None)
    for name in {"log", "position"} & set(tabs.buttons if tabs else ()):
        tabs.buttons[name].click()
        yield


def lines_of(shown):
    if isinstance(shown, Panel):
        for _ in used(shown):
            yield from lines_of_panel(shown)
        shown.close()
    elif hasattr(shown, "_repr_html_"):
        yield from lines_of_html(shown._repr_html_())


def lines_of_lesson(path, *, prose=True):
    names = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            text = re.sub(r'<span class="lab-only">.*?</span>', "", cell.source, flags=re.DOTALL)
            yield from lines_of_html(re.sub(r"\]\(.*?\)", "]", text)) if prose else ()
            continue
        *statements, last = ast.parse(cell.source).body
        is_shown = isinstance(last, ast.Expr)
        run = ast.Module(statements if is_shown else [*statements, last], [])
        exec(compile(run, path.name, "exec"), names)
        shown = is_shown and eval(compile(ast.Expression(last.value), path.name, "eval"), names)
        yield from lines_of(shown) if prose or isinstance(shown, Panel) else ()


def test_the_check_knows_what_it_looks_for():
    for line in ["[stellarium.faces]", "element_die=6", "play stampede-1", "À Joueur 2"]:
        assert faults([line], "en"), line
    assert faults(["jouer reactor"], "fr") and not faults(["Jouer Réacteur, 3 points."], "fr")


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson(lesson, lang, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    lines = set(lines_of_lesson(NOTEBOOKS / ("fr" if lang == "fr" else "") / lesson))
    assert len(lines) > 20
    assert faults([*sorted(lines), *capsys.readouterr().out.splitlines()], lang) == {}


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("lesson", sorted(p.name for p in NOTEBOOKS.glob("classroom/*.ipynb")))
def test_the_widgets_of_a_teachers_notebook(lesson, lang, monkeypatch, tmp_path):
    """Its prose is about code, and may name it."""
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    path = NOTEBOOKS / ("fr" if lang == "fr" else "") / "classroom" / lesson
    lines = set(lines_of_lesson(path, prose=False))
    assert len(lines) > 20 and faults(sorted(lines), lang) == {}


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("lesson", WITH_CODE)
def test_the_predictions_of_a_lesson_with_code(lesson, lang):
    """Its simulations take minutes, so the words are read from its cells."""
    cells = nbformat.read(NOTEBOOKS / ("fr" if lang == "fr" else "") / lesson, as_version=4).cells
    asking = [c.source for c in cells if c.cell_type == "code" and "gamecore.predict(" in c.source]
    nodes = (node for source in asking for node in ast.walk(ast.parse(source)))
    words = [node.value for node in nodes if isinstance(getattr(node, "value", None), str)]
    sentences = [text for text in words if " " in text and "==" not in text]
    assert sentences and faults(sentences, lang) == {}


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_the_editor_my_work_and_a_bots_replay(game, lang, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))
    gamecore.set_language(lang)
    names = gamecore.exercises(game)
    puzzle = next(name for name in names if not find_exercise(name).ask)
    question = next(name for name in names + gamecore.exercises() if find_exercise(name).ask)
    lines = {line for name in (puzzle, question) for line in lines_of(gamecore.exercise(name))}
    seats = ["random"] * gamecore.new(game).rules.players(gamecore.new(game).state)
    replay = gamecore.step(gamecore.simulate(game, seats, games=1, seed=1).game(0))
    replay.act(replay.replay.go, replay.replay.timeline.last)
    for panel in (gamecore.author(puzzle), gamecore.my_work(), replay):
        lines.update(lines_of(panel))
    assert faults(sorted(lines), lang) == {}


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_the_rules(game, lang, monkeypatch):
    monkeypatch.setattr("gamecore.draw.picture.svg_url", lambda _: "")
    gamecore.set_language(lang)
    assert faults(lines_of_html(rulebook_page(game) + aid_page(game)), lang) == {}
