// The thread in which Python runs. The page starts it before JupyterLite, so that the two load side
// by side, and later sends it the address of JupyterLite's kernel.

const PAUSES_MS = [500, 2000, 4000];
const STALLED_MS = 30_000;
const plainFetch = self.fetch.bind(self);

// Pyodide swallows its errors and waits for ever, so each is told to the page where it happens.
function fail(kind, detail) {
  postMessage({ failure: { kind, detail: String(detail) } });
  return new Promise(() => {});
}

const nameOf = (url) => new URL(url).pathname.split("/").pop();

async function retrying(attempt) {
  for (const [number, pause] of PAUSES_MS.entries()) {
    try {
      return await attempt(number);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return attempt(PAUSES_MS.length);
}

/** Its whole body, or its status if the host says that it will not give it. */
async function fetchWhole(url) {
  const stopper = new AbortController();
  const giveUpLater = () => setTimeout(() => stopper.abort(), STALLED_MS);
  let timer = giveUpLater();
  try {
    const reply = await plainFetch(url, { signal: stopper.signal });
    if (reply.status >= 400 && reply.status < 500 && reply.status !== 429) return reply.status;
    if (!reply.ok) throw new Error(reply.statusText);
    const chunks = [];
    for (const reader = reply.body.getReader(); ; ) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks).arrayBuffer();
      chunks.push(value);
      clearTimeout(timer);
      timer = giveUpLater();
    }
  } finally {
    clearTimeout(timer);
  }
}

async function download(url) {
  const body = await retrying(() => fetchWhole(url)).catch(() => fail("download", nameOf(url)));
  return typeof body === "number" ? fail("missing", `${nameOf(url)} (${body})`) : body;
}

// A browser remembers that an address failed to import, hence the number.
const load = (url) =>
  retrying((number) => import(number ? `${url}?${number}` : url)).catch(async (error) => {
    await download(url);
    return fail(error instanceof SyntaxError ? "browser" : "python", error);
  });

// The streaming kind insists on the type application/wasm, which not every host sends.
WebAssembly.instantiateStreaming = async (reply, imports) =>
  WebAssembly.instantiate(await (await reply).arrayBuffer(), imports).catch((error) => fail("browser", error));

async function start({ root, archives, prelude }) {
  const at = (name) => `${root}${archives.folder}/${name}`;
  // All at once, before Pyodide asks for its own.
  const names = ["pyodide.asm.wasm", archives.standard, "pyodide-lock.json", archives.first];
  const coming = new Map(names.map((name) => [at(name), download(at(name))]));
  const take = (url) => coming.get(url).finally(() => coming.delete(url));
  self.fetch = async (url, ...more) =>
    coming.has(String(url)) ? new Response(await take(String(url))) : plainFetch(url, ...more);
  const [{ loadPyodide }, compiled] = await Promise.all([load(at("pyodide.js")), load(at("pyodide.asm.js"))]);
  const python = await loadPyodide({
    indexURL: at(""),
    stdLibURL: at(archives.standard),
    createPyodideModule: compiled.default,
    convertNullToNone: true,
    env: { GAMECORE_SITE: root },
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  const unpack = (archive) => python.unpackArchive(archive, "zip", { extractDir });
  unpack(await take(at(archives.first)));
  python.registerJsModule("gamecore_worker", { unpackTheRest: theRest(at(archives.rest), unpack) });
  python.runPython(prelude);
  return python;
}

/** It is fetched when the page says that a board is live, or else at once when Python needs it. */
function theRest(url, unpack) {
  let archive;
  addEventListener("message", async ({ data }) => {
    if (!data.fetchTheRest || archive) return;
    const body = await retrying(() => fetchWhole(url)).catch(() => null);
    if (body instanceof ArrayBuffer) archive ??= body;
  });
  return () => {
    for (let tries = 0; !archive && tries <= PAUSES_MS.length; tries++) archive = fetchNow(url);
    if (!archive) return nameOf(url);
    unpack(archive);
  };
}

// Python cannot wait for a promise in the middle of an import.
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}

// JupyterLite speaks to its kernel at once, so its messages wait until that has loaded.
let waiting = [];
addEventListener("message", async ({ data, ports }) => {
  if (data.start) {
    self.python = start(data.start).catch((error) => fail("python", error.message.trim().split("\n").pop()));
  } else if (data.kernel) {
    await load(data.kernel);
    const early = waiting;
    waiting = null;
    for (const message of early) dispatchEvent(new MessageEvent("message", message));
  } else {
    waiting?.push({ data, ports: [...ports] });
  }
});
