// JupyterLite, out of sight. Its console gives us a kernel, and outputs that can hold widgets.
import { startJupyter } from "./jupyter.js";

export class Kernel {
  #areas = [];

  static async start(site) {
    const app = await startJupyter(site, "repl", { disabled: ["@jupyterlab/codemirror-extension:commands"] });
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

  async open(lesson, lang, link) {
    const leaving = this.#areas.splice(0);
    const call = `open_lesson(*${JSON.stringify([lesson, lang, link])})`;
    const code = `from gamecore.widgets.frame.lesson_page import open_lesson\n${call}`;
    const { content } = await this.session.session.kernel.requestExecute({ code }).done;
    for (const area of leaving) {
      if (area.isAttached) document.body.append(area.node); // Lumino detaches only what is there
      area.dispose();
    }
    if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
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
