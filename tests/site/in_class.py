"""A teacher and three pupils go through the guide's second plan, on `gamecore teach` itself."""

import re

import nbformat
from nbformat import v4
from playwright.sync_api import expect

import gamecore
from tests.browser.driver import SCREEN, Tab
from tests.site.hosting import LAPTOP, awake, failure
from tests.site.teaching import Class

GAP, PUZZLE = "stellarium/a-gap-of-three", "stellarium/two-gaps-one-fragment"
PHONE = {"width": 390, "height": 760}
expect.set_options(timeout=120_000)


def press(place, label):
    place.get_by_role("button", name=label, exact=True).first.click()


def cell(page, name):
    return page.locator("[data-cell]", has_text=name)


def test_a_vote_dice_an_exercise_a_dropped_network_and_a_restart(tablet, tmp_path):
    (listed := tmp_path / "list.txt").write_text("Ada Byron\nLéa Martin\nTom Roy\nZoé Petit\n")
    code = 'import gamecore\n\ngamecore.predict(f"Faces of {2} dice?", 12, choices=[6, 12])'
    cells = [v4.new_code_cell(code), v4.new_code_cell("import time\n\ntime.sleep(3)\n1 / 0")]
    nbformat.write(v4.new_notebook(cells=cells), own := tmp_path / "faces.ipynb")
    live = Class(tmp_path / "4B", f"--roster={listed}", f"--add={own}", program=("-m", "gamecore"))
    url, faults = f"http://{LAPTOP}:{live.port}/", []

    def device(address, viewport=SCREEN):
        context = tablet.new_context(viewport=viewport)
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: faults.append(error.error.message))
        (page := context.new_page()).goto(url + address)
        return page

    def row(name):
        return teacher.locator("#grid tr", has_text=name)

    with live:
        teacher = device(f"teach?token={live.token}")
        assert live.token not in teacher.url + teacher.content()
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Projector's view").click()
        projector = opened.value
        expect(projector.locator(".join .code")).to_have_text(live.code)
        teacher.locator("#page").select_option("stellarium/02_the_dice_gap")
        question = teacher.locator("#lesson li", has_text="A gap of 3")
        press(question, "Vote")
        press(teacher, "Assign all")
        press(teacher, "How to join")

        ada, lea = device(""), device(f"fr/?class={live.code}", PHONE)
        ada.get_by_label("Class code").fill(live.code.lower())
        press(ada, "Join")
        tom = device(f"?class={live.code}")
        for page, name in ((ada, "Ada Byron"), (lea, "Léa Martin"), (tom, "Tom Roy")):
            press(page, name)
            expect(page.locator("#assignment")).to_be_visible()
        expect(row("Zoé")).to_contain_text("has not joined")

        press(question, "Go")
        for page, reply in ((ada, "29%"), (lea, "50%"), (tom, "50%")):
            page.wait_for_url("**/02_the_dice_gap.html")
            awake(page)
            press(cell(page, GAP), reply)
        expect(projector.locator(".count")).to_have_text("3 of 3 answered")
        expect(cell(ada, GAP)).to_contain_text("Your teacher will show the answer")
        expect(ada.get_by_role("heading", name="Count, then calculate")).to_be_hidden()
        expect(ada.get_by_label("Show the odds").first).to_be_disabled()
        show = projector.get_by_role("button", name="Show the answers").bounding_box()
        for _ in range(2):  # a slow double click
            projector.mouse.click(show["x"] + 9, show["y"] + 9)
            projector.wait_for_timeout(300)
        expect(projector.locator(".bar b")).to_have_text(["0", "1", "2", "0"])

        press(teacher, "Dice")
        press(ada, "Roll")
        press(tom, "Roll 1,000")
        expect(projector.locator(".count")).to_contain_text(re.compile("of 1,?001 passed"))
        press(projector, "Show the exact odds")
        expect(projector.locator(".count")).to_contain_text("7/24")
        expect(ada.locator(".gc-right")).to_have_count(0)
        press(teacher, "A gap of 3")
        press(projector, "Show the working")
        expect(cell(ada, GAP).locator(".gc-right")).to_be_visible()
        expect(cell(lea, GAP).locator(".gc-wrong")).to_be_visible()

        teacher.get_by_text("A question of your own").click()
        teacher.get_by_label("Question", exact=True).fill("Which <b>fragment</b> is better?")
        teacher.get_by_label("Choices").fill("Gas\nWater\nA tie")
        teacher.get_by_label("The right answer").fill("a tie")
        press(teacher, "Ask the class")
        press(ada.locator("#class-bar"), "A tie")
        expect(lea.locator("#class-bar")).to_contain_text("Which <b>fragment</b>")

        tom.context.set_offline(True)
        expect(tom.locator("#class-bar")).to_contain_text("No network")
        press(tom.locator("#class-bar"), "Gas")
        Tab(tom).settle()
        cell(tom, PUZZLE).locator(".gc-more:visible").press("Tab")
        for move in ("spend water +1 board", "settle", "inhabit dawn"):
            Tab(tom).settle()
            box = cell(tom, PUZZLE).locator(".gc-move-box input")
            box.fill(move)
            box.press("Enter")
        expect(cell(tom, PUZZLE).locator(".gc-right")).to_be_visible()
        expect(row("Tom").locator(".solved")).to_have_count(0)
        tom.context.set_offline(False)
        expect(row("Tom").locator(".solved")).to_have_count(1)
        row("Tom").locator(".solved button").click()
        expect(teacher.frame_locator("iframe").locator("h1")).to_have_text("Two gaps, one fragment")
        press(teacher, "Close")

    expect(teacher.locator("#lost")).to_be_visible()
    press(lea.locator("#class-bar"), "Water")
    with live:
        expect(projector.locator(".count")).to_have_text("3 of 3 answered")
        press(projector, "Show the answers")
        press(projector, "Show the working")
        expect(lea.locator("#class-bar")).to_contain_text("A tie")
        expect(lea.locator("#class-bar")).to_contain_text("Votre professeur a votre travail")

        # A cell that fails in the editor must not cut a question off from the class.
        teacher.locator("#page").select_option("class/faces")
        press(teacher.locator("#lesson li", has_text="Faces of"), "Vote")
        ada.goto(f"{url}class/faces.code.html")
        assert not failure(ada)
        expect(ada.get_by_text("ZeroDivisionError").first).to_be_attached()
        expect(ada.get_by_text("ZeroDivisionError").first).to_be_hidden()  # it follows the vote
        press(ada.locator(".gc"), "12")
        expect(ada.locator(".gc")).to_contain_text("Your teacher will show the answer")
        press(projector, "Show the answers")
        expect(projector.locator(".bar")).to_have_text(re.compile(r"12\s+1"))
        press(projector, "Show the working")
        expect(ada.locator(".gc-right")).to_be_visible()
        expect(ada.get_by_text("ZeroDivisionError").first).to_be_visible()

        # Tom goes on at Ada's tablet: her work is put aside, and his comes back.
        ada.goto(f"{url}my_work.html")
        awake(ada)
        press(ada, "Next learner…")
        ada.locator(".gc").get_by_role("button", name="Yes").click()
        ada.get_by_label("Class code").fill(live.code)
        for label in ("Join", "Tom Roy", "That is me: ask the teacher"):
            press(ada, label)
        expect(ada.locator("#class-join")).to_contain_text("Waiting for your teacher")
        press(teacher, "Allow")
        expect(ada.locator("#class-bar")).to_contain_text("Tom Roy · ✓")
        expect(tom.locator("#class-join")).to_be_visible()
        assert ada.evaluate(f"gamecoreStored.solvedSoFar().get('{PUZZLE}')")

    results = gamecore.results(live.folder)
    assert results.table[[GAP, "question-1", PUZZLE]].values.tolist() == [
        ["solved", "solved", ""],
        ["wrong", "wrong", ""],
        ["wrong", "wrong", "solved"],
        ["", "", ""],
    ]
    assert results.missing == ["Zoé Petit"] and results.problems.empty
    assert [fault for fault in faults if fault != "widget model not found"] == []
    for context in tablet.contexts:
        context.close()
