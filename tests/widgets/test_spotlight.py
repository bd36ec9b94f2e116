"""Lighting, hiding and closing in, judged by the pixels."""

import pytest

import gamecore
from gamecore.draw import picture, raster, spotlight, theme
from gamecore.draw.scene import TALL, WIDE, Scene
from gamecore.draw.shapes import Label, flatten
from gamecore.draw.table import Focus, table_of
from gamecore.export.story import Story
from gamecore.lessons.examples import find_example
from gamecore.words.text import Text
from tests.legible import faults

WHITE, GROUND = (255, 255, 255), tuple(bytes.fromhex(theme.GROUND[1:]))


def board(colour="#ffffff"):
    scene = Scene()
    scene.rect(0, 0, *WIDE, "#ffffff")
    for name, x in {"die 1": 100, "die 2": 160, "track": 700}.items():
        with scene.shifted(x, 200):
            scene.rect(0, 0, 40, 40, colour)
            scene.text(20, 6, name, 12)
            scene.part(name, 0, 0, 40, 40)
            scene.area(name, 0, 0, 40, 40, move=name)
    return scene


def at(scene, *points):
    image = picture.image(scene, 1)
    return [image.getpixel((round(x), round(y))) for x, y in points]


def test_lit_parts_keep_their_colour_and_all_else_is_dimmed_evenly():
    spotlight.light(scene := board(), ["die"])
    assert at(scene, (120, 230), (180, 230)) == [WHITE, WHITE]
    (dimmed,) = set(at(scene, (720, 230), *((50, y) for y in range(440))))
    assert max(dimmed) < 128
    spotlight.light(scene := board(), ["nothing of that name"])
    assert scene.shapes == board().shapes


def test_a_hidden_part_is_neither_seen_nor_clicked():
    spotlight.hide(scene := board(), ["die"], but=["die 2"])
    assert at(scene, (120, 230), (180, 230), (720, 230)) == [GROUND, WHITE, WHITE]
    assert [area.key for area in scene.areas] == ["die 2", "track"]


def test_a_close_up_enlarges_the_part_with_its_area():
    scene = spotlight.close_in(board("#ff0000"), ["track"])
    (area,) = scene.areas
    assert (scene.width, scene.height) == WIDE and area.w > 80
    inside, outside = (area.x + 2, area.y + area.h - 2), (area.x - 2, area.y + area.h - 2)
    assert at(scene, inside, outside) == [(255, 0, 0), WHITE]


@pytest.mark.parametrize("tall", [False, True])
def test_two_plans_show_the_same_parts_and_neither_spills_on_the_other(tall):
    first, second = board("#ff0000"), board("#0000ff")
    second.circle(0, 0, 2000, "#00ff0080")
    for scene in (first, second):
        scene.width, scene.height = TALL if tall else WIDE
    page = spotlight.side_by_side([("One", first), ("Two", second)], ["die 1"])
    assert (page.width, page.height) == (TALL if tall else WIDE)
    one, two = (page.area_named(f"{number} die 1").box for number in (1, 2))
    assert one.bottom < two.y if tall else one.right < two.x
    red, tinted_blue = at(page, one.centre, two.centre)
    assert red == (255, 0, 0) and tinted_blue[0] == 0 < tinted_blue[2]


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_each_example_s_plans_can_be_read_side_by_side(game):
    for example in map(find_example, gamecore.examples(game)):
        games = [example.replay(number) for number in range(len(example.plans))]
        ends = [(Text(*p.label), g.state) for p, g in zip(example.plans, games, strict=True)]
        table = table_of(games[0].rules)
        for part in example.compare:
            assert any(table.scene(g.state, Focus("all")).boxes([part]) for g in games), part
        for tall in (False, True) if len(ends) > 1 else ():
            focus = Focus("all", lit=example.compared_parts(), tall=tall)
            assert not faults(table.side_by_side(ends, focus, "fr")), example.title


@pytest.mark.parametrize("name", ["skies/research-order", "stellarium/the-gap", "sillage/hottards"])
def test_an_export_shows_what_the_stepper_shows(name):
    stepper, story = gamecore.example(name), Story.of_example(find_example(name))
    slides = [reel.slide(n) for reel in story.reels for n in range(reel.timeline.last + 1)]
    for slide in [*slides, story.ending()]:
        assert stepper.picture().shapes == slide.scene.shapes, str(slide.sentence)
        stepper.replay.next_button.click()


def test_the_dice_fill_the_example_of_the_gap():
    reel = Story.of_example(find_example("stellarium/the-gap")).reels[0]
    scene = next(slide.scene for slide in reel.slides() if "gap of 2" in str(slide.sentence))
    dice = sum(box.w * box.h for box in scene.boxes(["die water", "die gas"]))
    assert dice > 0.25 * scene.width * scene.height


def test_a_finished_game_says_its_result_above_its_picture_and_not_over_it(monkeypatch):
    game = gamecore.new("skies", seed=1)
    while not game.over:
        game.play(game.legal_moves()[0])
    table = table_of(game.rules)
    monkeypatch.setattr("gamecore.draw.picture.bundle", lambda scene, _: scene)
    still, headline = table.bundle(game.state, "", "en"), str(table.result(game.state)[0])
    (label,) = [s for s in flatten(still.shapes) if isinstance(s, Label) and s.text == headline]
    assert label.y < still.height - WIDE[1]


@pytest.mark.parametrize("bold", [False, True])
def test_the_table_of_widths_agrees_with_the_font(bold):
    text = "Pélagos, « œuf » : −2 → ★ ✓ 1×3"
    measured = raster.font(100, bold).getlength(text)
    assert theme.text_width(text, 100, bold) == pytest.approx(measured, rel=0.02)
