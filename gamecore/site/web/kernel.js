// JupyterLite, out of sight. Its console gives us a kernel, and outputs that can hold widgets.

function load(config, lite) {
  const absolute = (key, value) =>
    key.endsWith("Url") && key !== "themesUrl" ? new URL(value, lite).pathname : value;
  const data = Object.assign(document.createElement("script"), {
    id: "jupyter-config-data",
    type: "application/json",
    textContent: JSON.stringify(config, absolute),
  });
  // It would rename the tab "JupyterLite".
  const title = document.querySelector("title");
  Object.defineProperty(document, "title", { get: () => title.text, set() {} });
  return new Promise((resolve, reject) => {
    Object.defineProperty(window, "jupyterapp", { set: resolve, configurable: true });
    const bundle = document.createElement("script");
    bundle.src = new URL(`build/repl/bundle.js?${config.appVersion}`, lite);
    bundle.onerror = reject;
    document.head.append(data, bundle);
  });
}

export class Kernel {
  #areas = [];

  static async start(config, lite) {
    const app = await load(config, lite);
    await app.started;
    await app.serviceManager.ready;
    await app.serviceManager.kernelspecs.refreshSpecs();
    const options = { kernelPreference: { name: "python" }, activate: false };
    const panel = await app.commands.execute("console:create", options);
    await panel.sessionContext.ready;
    return new Kernel(panel);
  }

  constructor(panel) {
    this.session = panel.sessionContext;
    this.rendermime = panel.console.rendermime;
    this.rendermime.resolver = null; // it would ask the host about each file in a traceback
    // JupyterLab's classes cannot be imported from here, but a cell has them.
    const { outputArea } = panel.console.createCodeCell();
    this.Area = outputArea.constructor;
    this.Outputs = outputArea.model.constructor;
  }

  async open(lesson, lang) {
    const leaving = this.#areas.splice(0);
    const call = `open_lesson(${JSON.stringify(lesson)}, ${JSON.stringify(lang)})`;
    const code = `from gamecore.widgets.frame.lesson_page import open_lesson\n${call}`;
    const { content } = await this.session.session.kernel.requestExecute({ code }).done;
    for (const area of leaving) {
      if (area.isAttached) document.body.append(area.node); // Lumino detaches only what is there
      area.dispose();
    }
    if (content.status !== "ok") throw new Error(content.traceback.join("\n"));
  }

  async run(code, cellId) {
    const model = new this.Outputs({ trusted: true });
    const area = new this.Area({ model, rendermime: this.rendermime });
    this.#areas.push(area);
    const { content } = await this.Area.execute(code, area, this.session, { cellId });
    return {
      show: (parent) => this.Area.attach(area, parent),
      error: content.status === "ok" ? null : content.evalue || content.ename,
    };
  }
}
