"""Motion and the projector, in JupyterLab."""

import io

import pytest
from PIL import Image, ImageChops

import gamecore
from gamecore.draw.table import Focus, table_of
from tests.browser.driver import PROJECTOR, expect

POSITION = {"purple": ["A5", "A9", "B3", "C6", "D4"], "hand": ["g3"], "workers": {"B2": "g2"}}
NEW = f"import gamecore\ngame = gamecore.new('skies', seed=3, position={POSITION})\n"
GAME = gamecore.new("skies", seed=3, position=POSITION)
SCENE = table_of(GAME.rules).scene(GAME.state, Focus(0, GAME.legal_moves()))
PACE = (
    "from gamecore.draw.table import Pace\n"
    "gamecore.draw.motion.LONGEST = 999\n"
    "gamecore.draw.table.table_of(game.rules).__class__.pace = lambda _, event: {}\n"
)
NOTE_CAPTIONS = """() => {
  window.captions = [];
  new MutationObserver(changes => changes.forEach(({ target, addedNodes }) => {
    const sentence = [...addedNodes].at(-1)?.textContent;
    if (sentence && target.matches('.gc-caption')) captions.push(sentence);
  })).observe(document.querySelector('.gc'), { childList: true, subtree: true });
}"""


def board(lab, pace=None, **options):
    paced = "import gamecore.draw.motion\n" + PACE.format(pace) if pace else ""
    tab = lab.run(f"{NEW}{paced}gamecore.play(game)", **options)
    tab.wait_until(tab.is_drawn)
    return tab, tab.page.locator(".gc-stage")


def test_the_captions_come_in_the_order_of_the_events(lab):
    tab, stage = board(lab)
    tab.page.evaluate(NOTE_CAPTIONS)
    tab.click(SCENE, "base A2")
    told = [event.text.say("en") for event in GAME.fork().play("place g3 A2")]
    tab.page.wait_for_function("n => captions.length == n", arg=len(told))
    assert tab.page.evaluate("captions") == told
    expect(stage).to_have_count(0)


@pytest.mark.slow
def test_a_click_ends_the_motion_and_plays_nothing(lab):
    tab, stage = board(lab, "Pace(99)")
    room = tab.place(SCENE, "base B2")
    tab.click(SCENE, "base A2")
    expect(stage).to_be_visible()
    tab.page.wait_for_selector(".gc-waiting", state="detached")
    tab.page.mouse.click(*room)
    expect(stage).to_have_count(0)
    tab.press("Undo")  # had the room been used, this would take that back instead
    tab.sees("Click a lit space")


@pytest.mark.slow
def test_with_reduced_motion_only_a_beat_that_waits_is_shown_and_a_choice_is_kept(lab):
    tab, stage = board(lab, "Pace(99, event.kind == 'arrow')", reduced_motion="reduce")
    tab.click(SCENE, "base A2")
    expect(tab.page.locator(".gc-held .gc-caption")).to_contain_text("The arrow on A8")
    tab.page.get_by_role("button", name="Continue").click()
    expect(stage).to_have_count(0)
    tab.press("Full screen")
    tab.page.locator(".gc-speed select:visible").select_option("slow")
    tab.page.reload()
    tab.run_all()
    expect(tab.page.locator(".gc-speed select").first).to_have_value("slow")


@pytest.mark.slow
def test_a_held_beat_leaves_no_trace_of_the_frames_before_it(lab):
    """Only what moves is repainted, so this is compared with the same beat painted at once."""
    pictures = []
    for seconds in (0.3, 0.001):
        tab, stage = board(lab, f"Pace({seconds}, event.kind == 'arrow')")
        tab.click(SCENE, "base A2")
        expect(tab.page.locator(".gc-held")).to_be_visible()
        pictures.append(Image.open(io.BytesIO(stage.screenshot())).convert("L"))
        lab.close_tabs()
    assert ImageChops.difference(*pictures).getextrema()[1] < 40


@pytest.mark.slow
def test_in_free_play_a_remote_undoes_and_redoes(lab):
    tab, _ = board(lab)
    tab.click(SCENE, "base A2")
    tab.press("Full screen")
    tab.page.wait_for_function("document.fullscreenElement")
    for key, prompt in (("PageUp", "Click a lit space"), ("ArrowRight", "room")):
        tab.settle()
        tab.page.keyboard.press(key)
        expect(tab.page.locator(".gc-header .widget-html-content")).to_contain_text(prompt)
        expect(tab.page.locator(".gc-redo")).to_be_enabled(enabled=key == "PageUp")
    tab.press("Full screen")


@pytest.mark.slow
def test_the_projector_fills_the_screen_and_obeys_a_remote(lab):
    tab = lab.run(f"{NEW}game.play('place g3 A2')\ngamecore.step(game)", viewport=PROJECTOR)
    tab.press("Full screen")
    for key, caption in (("PageDown", "1/6"), ("ArrowRight", "2/6"), ("PageUp", "1/6")):
        tab.page.wait_for_function("document.fullscreenElement")
        tab.page.keyboard.press(key)
        tab.sees(caption)
    box = tab.canvas().bounding_box()
    assert box["width"] * box["height"] >= 0.7 * 1920 * 1080 and box["y"] + box["height"] <= 1080
    tab.press("Full screen")
