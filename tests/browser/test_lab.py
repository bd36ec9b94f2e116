"""`gamecore lab` runs our lessons as they are opened, and nothing else."""

import shutil
import sys

import nbformat
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from gamecore.cli import lessons
from gamecore.lessons import notebooks
from tests.browser.driver import SCREEN, Tab, free_port, serving

STATE = """async (path) => {
    const { sessionContext } = await jupyterapp.commands.execute("docmanager:open", { path });
    await sessionContext.ready;
    const runs = async () => (await sessionContext.session.kernel
        .requestExecute({ code: "", silent: true }).done).content.execution_count;
    await runs();  // by its answer, the extension has had its own
    return runs();
}"""


def test_only_a_lesson_as_we_ship_it_runs_by_itself(browser, tmp_path):
    copy, port, changed = tmp_path / "copy", free_port(), "skies/01_board_and_goal.ipynb"
    lessons.copy_lessons(copy)
    shutil.copy(copy / notebooks.START, copy / "sent.ipynb")
    notebook = nbformat.read(copy / changed, as_version=4)
    notebook.cells.append(new_code_cell("print('mine')"))
    nbformat.write(notebook, copy / changed)
    command = [sys.executable, "-m", "gamecore", "lab", copy, "--no-browser", "--"]
    command += [f"--port={port}", "--ip=127.0.0.1", "--allow-root", "--IdentityProvider.token=t"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--ServerApp.jpserver_extensions=jupyter_lsp=False"]  # slow to start
    home = str(tmp_path / "jupyter")
    settings = tmp_path / "jupyter/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    env = {"JUPYTER_CONFIG_DIR": home, "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path)}
    url = f"http://127.0.0.1:{port}"
    with serving(command, f"{url}/api", tmp_path / "log", env | {"JUPYTER_RUNTIME_DIR": home}):
        tab = Tab(browser.new_page(viewport=SCREEN))
        tab.page.goto(f"{url}/?token=t")
        expect(tab.page.locator("canvas.gc-canvas").first).to_be_attached(timeout=90_000)
        expect(tab.page.locator(".jp-Notebook h1")).to_be_in_viewport()
        assert tab.page.evaluate(STATE, notebooks.START) > 0
        assert [tab.page.evaluate(STATE, path) for path in ("sent.ipynb", changed)] == [0, 0]
        tab.page.close()
