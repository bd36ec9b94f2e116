// Runs a lesson as it is opened, if its path and its code are exactly those that gamecore ships.
// It imports nothing, so it needs no build: the last lines are all that JupyterLab asks of it.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const shipped = new Map(Object.entries(config.gamecoreLessons ?? {}));
  const seen = new WeakSet();

  const source = (cell) => cell.model.sharedModel.getSource();
  const written = (sources) => JSON.stringify(sources.filter((text) => text.trim()));

  async function hasRunSomething(kernel) {
    const reply = await kernel.requestExecute({ code: "", silent: true }).done;
    return reply.content.execution_count > 0;
  }

  async function wake(panel) {
    if (!panel?.content?.widgets || !shipped.has(panel.context?.path) || seen.has(panel)) return;
    seen.add(panel);
    const { context, sessionContext } = panel;
    await Promise.all([context.ready, sessionContext.ready]);
    const kernel = sessionContext.session?.kernel;
    if (kernel?.name !== "python3") return;
    const used = await hasRunSomething(kernel);

    // Nothing is awaited between this check and the run, so what runs is what was checked.
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    if (written(cells.map(source)) !== written(shipped.get(context.path) ?? [])) return;
    const outputs = cells.flatMap((cell) => cell.model.outputs.toJSON());
    // After a reload the boards are still alive, perhaps in mid-game.
    if (used && outputs.some((output) => output.data?.[WIDGET])) return;
    // Unlike "Run All Cells", this leaves the reader where they are.
    await Promise.allSettled(cells.map((cell) => cell.constructor.execute(cell, sessionContext)));
  }

  const plugin = {
    id: "gamecore-awake:plugin",
    autoStart: true,
    activate({ shell, restored }) {
      shell.currentChanged.connect(() => wake(shell.currentWidget));
      restored.then(() => wake(shell.currentWidget));
    },
  };

  (window._JUPYTERLAB ??= {})["gamecore-awake"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
