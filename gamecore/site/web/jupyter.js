// Starts one of JupyterLite's applications in this page, with Python in a thread of our own.
import { Failure, html, never, reloadOnce, root } from "./page.js";

const MEMORY = ["memoryStorageDriver"];
const UNWANTED = [
  "@jupyterlite/application-extension:service-worker-manager", // plain http:// has none
  "@jupyterlite/repl-extension:console", // kernel.js opens its own
  "@jupyterlab/apputils-extension:notification",
  "@jupyterlab/apputils-extension:splash",
];
// The kernel installs these unless it is told that it has them.
const INSTALLED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"];
// What Python can do while JupyterLite loads. No widget can be made yet.
const PRELUDE = "import gamecore_rest, piplite.piplite, pyodide_kernel, anywidget, numpy, gamecore";

let worker;
let fail;
/** Never fulfilled. It is rejected as soon as something that the page needs has failed. */
export const failure = new Promise((_, reject) => (fail = (cause) => reject(new Failure(cause))));
failure.catch(() => {});

export const fetchTheRest = () => worker?.postMessage({ fetchTheRest: true });

/** It may be a dropped connection, and a script can be asked for again only by a new page. */
export function scriptFailed(url) {
  if (reloadOnce("a script")) return never;
  const detail = new URL(url, root).pathname.split("/").pop();
  const kindOf = (reply) => (reply.ok ? "download" : "missing");
  fetch(url, { method: "HEAD" }).then(kindOf, () => "download").then((kind) => fail({ kind, detail }));
  return failure;
}

function startPython(archives, more) {
  const PlainWorker = Worker;
  const spawn = () => {
    const url = new URL("./worker.js", import.meta.url);
    worker = new PlainWorker(url, { type: "module" });
    worker.addEventListener("message", ({ data }) => data?.failure && fail(data.failure));
    worker.addEventListener("error", ({ message }) => (message ? fail({ kind: "python", detail: message }) : scriptFailed(url)));
    worker.postMessage({ start: { root: root.href, archives, prelude: `${PRELUDE}\n${more}` } });
    return worker;
  };
  let early = spawn();
  window.Worker = function (url, options) {
    if (!/\/(comlink|coincident)\.worker/.test(url)) return new PlainWorker(url, options);
    const taken = early ?? spawn();
    early = null;
    taken.postMessage({ kernel: String(url) });
    return taken;
  };
}

function configuration(built, app, { disabled = [], settings = {} }) {
  const kernel = {
    pyodideUrl: new URL("./started.js", import.meta.url).href,
    disablePyPIFallback: true,
    loadPyodideOptions: { packages: INSTALLED },
  };
  const places = Object.entries({ ...built, appUrl: app, settingsUrl: "build/schemas" })
    .filter(([key]) => key.endsWith("Url"))
    .map(([key, place]) => [key, new URL(place, new URL("lite/", root)).pathname]);
  return {
    ...built,
    ...Object.fromEntries(places),
    themesUrl: "./build/themes",
    exposeAppInBrowser: true,
    notebookPage: app,
    disabledExtensions: [...UNWANTED, ...disabled],
    settingsOverrides: settings,
    litePluginSettings: { "@jupyterlite/pyodide-kernel-extension:kernel": kernel },
    // It keeps nothing in the browser: so it needs no storage, and nothing of its can go stale.
    enableMemoryStorage: true,
    contentsStorageDrivers: MEMORY,
    settingsStorageDrivers: MEMORY,
    workspacesStorageDrivers: MEMORY,
  };
}

/** `options` has `prelude`, which is Python, and the extensions' `disabled` and `settings`. */
export async function startJupyter(site, name, options = {}) {
  if (!window.WebAssembly || !CSS.supports("selector(:has(a))")) throw new Failure({ kind: "browser", detail: "WebAssembly, :has()" });
  startPython(site.python, options.prelude ?? "");
  const data = Object.assign(document.createElement("script"), {
    id: "jupyter-config-data",
    type: "application/json",
    textContent: JSON.stringify(configuration(site.jupyter, name, options)),
  });
  // It would rename the tab, and say that the page is in English.
  const title = document.querySelector("title");
  Object.defineProperty(document, "title", { get: () => title.text, set() {} });
  const lang = () => document.getElementById("page").lang;
  const keepLanguage = new MutationObserver(() => html.lang !== lang() && (html.lang = lang()));
  keepLanguage.observe(html, { attributeFilter: ["lang"] });
  const failed = ({ target }) => target.matches?.("script[src]") && scriptFailed(target.src);
  addEventListener("error", failed, { capture: true });
  const app = await new Promise((resolve) => {
    Object.defineProperty(window, "jupyterapp", { set: resolve, configurable: true });
    const bundle = document.createElement("script");
    bundle.src = new URL(`lite/build/${name}/bundle.js?${site.jupyter.appVersion}`, root);
    document.head.append(data, bundle);
  });
  await app.started;
  await app.serviceManager.ready;
  await app.serviceManager.kernelspecs.refreshSpecs();
  return app;
}
