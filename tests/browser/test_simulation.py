"""A long run in a real notebook: its progress bar, and the stop button."""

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
