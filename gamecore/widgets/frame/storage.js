// The other end of store.py's BrowserStore: it writes what it is sent, and reports what is held.

/** For each kernel, the page that carries its store's messages. */
const readers = new Map();
const kernelOf = (model) => model.get("key").split("_")[0];
const stored = () => window.gamecoreStored;

/** The characters that saved games leave free for a learner's work and a teacher's drafts. */
const RESERVE = 200_000;
const isWork = (path) => /(^|\/)(work\/|code\/|draft-|learner\.txt$)/.test(path);
const used = () => Object.entries(localStorage).reduce((n, [k, v]) => n + k.length + v.length, 0);

function checkReserve() {
  if (used() < 10 * RESERVE) return; // every browser holds more than that
  localStorage.setItem("gamecore-reserve", " ".repeat(RESERVE));
  localStorage.removeItem("gamecore-reserve");
}

/** Each change is tried by itself: deletions, then work, then games. Returns any refusal. */
function keep(changes) {
  const rank = ([path, value]) => (value ? (isWork(path) ? 1 : 2) : 0);
  let refusal;
  for (const change of Object.entries(changes).sort((a, b) => rank(a) - rank(b))) {
    try {
      if (rank(change) === 2) checkReserve();
      stored().write(...change);
    } catch (error) {
      refusal = error.name;
    }
  }
  return refusal;
}

/** With no `paths`, everything. */
function report(model, paths, refusal) {
  const message = { kind: "kept", changes: {}, whole: !paths, refusal };
  try {
    for (const path of paths ?? stored().paths()) message.changes[path] = stored().read(path);
    message.used = used();
  } catch (error) {
    message.refusal = error.name;
  }
  model.send(message);
}

function install() {
  listen(["storage"], ({ key }) => {
    const path = key && stored().pathOf(key);
    if (key === null || path) for (const model of readers.values()) report(model, path && [path]);
  });
  listen(["click"], ({ target }) => {
    const holder = target.closest?.("a[download]")?.closest(".gc-tells-download");
    if (holder) tell(holder, { kind: "downloaded" });
  });
}

function receive(model, { kind, changes }) {
  if (kind === "keep") report(model, Object.keys(changes), keep(changes));
  if (kind === "read") {
    readers.set(kernelOf(model), model);
    report(model);
  }
}

function close(model) {
  if (readers.get(kernelOf(model)) === model) readers.delete(kernelOf(model));
}

part({ install, receive, close });
