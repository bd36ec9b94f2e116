"""A long run in a real notebook: its progress bar, and the stop button."""

import pytest
from playwright.sync_api import expect

RUN = """
import gamecore

def mine(view, moves):
    return moves[0]

result = gamecore.simulate("skies", [mine], games=10**6, seed=0, jobs=2)
result
"""
CHECK = """
again = gamecore.simulate("skies", [mine], games=result.games, seed=0, jobs=2)
print("kept", result.games > 0 and again.table.equals(result.table))
"""


@pytest.mark.slow
def test_interrupting_keeps_the_finished_games(lab):
    tab = lab.run("import gamecore; gamecore.predict('Ready?', True)")
    tab.page.evaluate(
        """cells => {
            const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
            for (const source of cells) notebook.addCell({cell_type: 'code', source});
        }""",
        [RUN, CHECK],
    )
    tab.command("notebook:run-all-cells")
    outputs = tab.page.locator(".jp-OutputArea")
    expect(outputs.get_by_text("Interrupt the kernel")).to_be_visible(timeout=90_000)
    tab.command("notebook:interrupt-kernel")
    expect(outputs.get_by_text("PARTIAL: interrupted after")).to_be_visible()
    expect(outputs.get_by_text("kept True")).to_be_visible(timeout=90_000)
    expect(outputs.locator(".widget-hprogress")).to_have_count(0)
    expect(outputs.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


HASTY = "import gamecore\ndef mine(view, moves):\n    return moves[0]"


@pytest.mark.slow
def test_a_comparison_has_its_chart_and_the_bot_downloads_as_it_now_is(lab, tmp_path):
    tab = lab.run(
        HASTY,
        "gamecore.compare('skies', ['greedy', mine], games=3, seed=0, jobs=1)",
        "gamecore.download_bot('skies', mine)",
        HASTY.replace("[0]", "[-1]"),
    )
    chart = tab.page.locator(".jp-OutputArea img[src^='data:image/svg']")
    assert chart.evaluate("image => image.naturalWidth") > 500
    tab.page.locator(".gc summary").click()
    expect(tab.page.locator(".gc pre")).to_contain_text("moves[-1]")
    with tab.page.expect_download() as download:
        tab.page.get_by_text("Download my bot").click()
    assert download.value.suggested_filename == "mine.py"
    assert download.value.path().read_text().endswith("moves[-1]\n\n\nchoose = mine\n")
    tab.page.set_viewport_size({"width": 1366, "height": 1100})
    tab.page.screenshot(path=tmp_path / "page.png")
