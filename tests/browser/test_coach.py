"""Hints, a review and a prediction in real JupyterLab."""

from playwright.sync_api import expect

LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": []}


def test_a_defeat_is_reviewed_and_the_hint_wins_the_second_try(lab):
    tab = lab.run(
        f"import gamecore; game = gamecore.new('skies', position={LAST_DIE})\n"
        "game.play('place g5 A1'); game.play('end'); gamecore.play(game)"
    )
    tab.press("Review")
    tab.sees("Better: grey 5 on D4")
    tab.page.locator(".gc-note").last.scroll_into_view_if_needed()
    tab.press("Try again from here")
    back = tab.page.locator(".gc-back:visible")
    expect(back).to_have_text(["← Back to the review"])
    expect(back).to_be_in_viewport()
    tab.wait_until(tab.is_drawn)
    tab.press("Hint")
    tab.page.get_by_role("button", name="100% · grey 5 on D4").click()
    tab.sees("You place the grey 5 on D4")
    expect(tab.page.locator(".gc-hint:visible")).to_have_count(0)


def test_what_follows_a_prediction_is_blurred_until_it_is_answered(lab):
    cells = "import gamecore; gamecore.predict('Is it?', True)", "print('It is')", "1", "2"
    tab = lab.run(*cells)
    spoiler = tab.page.locator(".jp-Cell-outputWrapper", has_text="It is")
    expect(spoiler).to_have_css("filter", "blur(7px)")
    tab.press("Yes")
    expect(spoiler).to_have_css("filter", "none")
