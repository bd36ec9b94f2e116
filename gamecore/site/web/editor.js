// A lesson as a notebook, in JupyterLite's own editor. What the learner changes is kept in the
// browser as {format: 1, original, cells}, where `original` is the digest of what they began with.
import { failure, fetchTheRest, startJupyter } from "./jupyter.js";
import { html, ifAllowed, inChosenLanguage, root, settings, showStatus, stored } from "./page.js";

const page = document.getElementById("page");
const { lesson, edition, version, runsAtOnce, sure } = document.getElementById("tools").dataset;
const original = JSON.parse(document.getElementById("original").textContent);
const fileName = `${lesson.split("/").pop()}.ipynb`;
const key = `code/${edition}~${lesson.replaceAll("/", "~")}.json`;

const OPTIONS = {
  prelude: `
def before_the_first_cell(_):
    from gamecore.widgets.frame.lesson_page import open_in_editor
    get_ipython().events.unregister("pre_run_cell", before_the_first_cell)
    open_in_editor(*${JSON.stringify([lesson, html.lang])})
from IPython import get_ipython
get_ipython().events.register("pre_run_cell", before_the_first_cell)`,
  disabled: [
    "@jupyter-notebook/application-extension:dirty", // nothing is ever unsaved
    "@jupyter-notebook/application-extension:title",
    "@jupyter-notebook/notebook-extension:tab-icon",
    "@jupyter-notebook/console-extension:scratchpad-console",
  ],
  settings: {
    "@jupyterlab/notebook-extension:tracker": { windowingMode: "none", codeCellConfig: { lineNumbers: true, lineWrap: true } },
    "@jupyterlab/docmanager-extension:plugin": { autosave: false },
    "@jupyter-notebook/application-extension:top": { visible: "no" },
  },
};

const kept = () => ifAllowed(() => JSON.parse(stored.get(key)));
const textOf = (cells) => JSON.stringify(cells.map((cell) => [cell.cell_type, cell.source]));

function notebookOf(cells, kernel) {
  const whole = (cell) => ({ ...cell, metadata: {}, ...(cell.cell_type === "code" && { outputs: [], execution_count: null }) });
  const metadata = {
    kernelspec: { name: kernel, display_name: "Python 3", language: "python" },
    language_info: { name: "python" },
  };
  return { nbformat: 4, nbformat_minor: 5, metadata, cells: cells.map(whole) };
}

class Editor {
  #panel;
  #app;
  #began = version;
  #known;
  #lastKept;
  #isFilling = false;

  async start() {
    const app = (this.#app = await startJupyter(await settings(), "notebooks", OPTIONS));
    const content = notebookOf([], "python");
    await app.serviceManager.contents.save(fileName, { type: "notebook", format: "json", content });
    // Without "_noref", it opens a tab of its own.
    const opening = { path: fileName, factory: "Notebook", options: { ref: "_noref" } };
    const panel = (this.#panel = await app.commands.execute("docmanager:open", opening));
    await panel.context.ready;
    for (const bar of [app.shell.menu, panel.toolbar]) bar.hide();
    panel.content.rendermime.resolver = null; // links lead to the site's pages, not to its files
    this.fill();
    panel.model.contentChanged.connect(() => this.keep());
    // Another tab has changed these edits, or the learner.
    addEventListener("storage", () => stored.get(key) !== this.#lastKept && this.fill());
    page.classList.add("ready");
    await this.#untilPythonAnswers();
    if (runsAtOnce && !kept()) this.runAll();
  }

  get cells() {
    return [...this.#panel.model.cells].map(({ id, type, sharedModel }) => ({ id, cell_type: type, source: sharedModel.getSource() }));
  }

  fill() {
    const mine = kept();
    const cells = mine?.cells ?? original;
    this.#began = mine?.original ?? version;
    if (textOf(cells) !== this.#known) {
      this.#known = textOf(cells);
      this.#isFilling = true;
      this.#panel.model.fromJSON(notebookOf(cells, "python"));
      this.#isFilling = false;
      this.#panel.content.activeCellIndex = 0;
    }
    this.#tell(ifAllowed(() => localStorage) !== undefined);
  }

  keep() {
    const { cells } = this;
    if (this.#isFilling || textOf(cells) === this.#known) return;
    this.#known = textOf(cells);
    const text = this.#known === textOf(original) ? null : JSON.stringify({ format: 1, original: this.#began, cells });
    this.#tell(ifAllowed(() => (stored.set(key, text), true)));
  }

  #tell(isKept) {
    this.#lastKept = ifAllowed(() => stored.get(key));
    const isEdited = this.#known !== textOf(original);
    page.classList.toggle("edited", isEdited);
    page.classList.toggle("outdated", isEdited && this.#began !== version);
    page.classList.toggle("not-kept", !isKept);
  }

  async #untilPythonAnswers() {
    showStatus("waking");
    const session = this.#panel.sessionContext;
    await session.ready;
    await Promise.race([failure, session.session.kernel.requestIsComplete({ code: "" })]);
    showStatus("awake");
    fetchTheRest();
  }

  // Each button of #tools names one of these.

  run() {
    return this.#app.commands.execute("notebook:run-cell-and-select-next");
  }

  /** Unlike "Run All Cells", this leaves the reader where they are. */
  async runAll() {
    const { content, sessionContext } = this.#panel;
    const run = (this.latestRun = {});
    for (const cell of content.widgets.filter(({ model }) => model.type === "code")) {
      const reply = await cell.constructor.execute(cell, sessionContext).catch(() => null);
      if (run !== this.latestRun) return;
      if (reply?.content.status === "error") return cell.node.scrollIntoView({ block: "center" });
    }
  }

  async add() {
    await this.#app.commands.execute("notebook:insert-cell-below");
    const { activeCell } = this.#panel.content;
    await activeCell.ready;
    // Once JupyterLite has put the focus on the cell's frame.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    activeCell.node.scrollIntoView({ block: "center" });
    activeCell.editor.focus();
  }

  /** Only shared memory could interrupt Python, and plain http:// has none. So it starts anew. */
  async stop() {
    this.latestRun = null;
    showStatus("waking");
    await this.#panel.sessionContext.restartKernel();
    await this.#untilPythonAnswers();
    page.classList.add("stopped");
  }

  download() {
    const file = new Blob([JSON.stringify(notebookOf(this.cells, "python3"), null, 1)], { type: "application/x-ipynb+json" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: fileName }).click();
  }

  restore() {
    if (!confirm(sure)) return;
    ifAllowed(() => stored.set(key, null));
    this.fill();
  }
}

const editor = new Editor();
const failed = (error) => showStatus("failed", error);

addEventListener(
  "click",
  (event) => {
    const action = event.target.closest?.("#page button")?.dataset.action;
    if (action) {
      page.classList.remove("stopped");
      Promise.resolve(editor[action]()).catch(failed);
    }
    // JupyterLite would look for the page among its own files.
    const link = event.target.closest?.(".jp-MarkdownCell a[href]");
    if (link?.href.startsWith(root.href) && !link.getAttribute("href").startsWith("#")) event.stopPropagation();
  },
  { capture: true },
);
// The cell that is being written keeps the keyboard.
document.getElementById("tools").addEventListener("mousedown", (event) => event.preventDefault());
new ResizeObserver(() => {
  html.style.setProperty("--bar", `${page.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(page);

// Edits belong to one language, so a page that has some stays in it.
const twin = !kept() && inChosenLanguage();
if (twin) location.replace(twin);
else {
  showStatus("waking");
  Promise.race([failure, editor.start()]).catch(failed);
}
