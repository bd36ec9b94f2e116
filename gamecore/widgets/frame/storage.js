// The store: an item of localStorage for each key. It needs no https, and tabs hear each other.

const STORE = "gamecore:";
/** For each kernel, the page that carries its store's messages. */
const readers = new Map();
const kernelOf = (model) => model.get("key").split("_")[0];

function report(model, keys, whole, write = () => {}) {
  const message = { kind: "kept", changes: {}, whole };
  try {
    write();
  } catch (error) {
    message.refusal = error.name;
  }
  try {
    for (const key of keys()) message.changes[key] = read(key);
  } catch (error) {
    message.refusal = error.name;
  }
  model.send(message);
}

function read(key) {
  const [, time, text] = /^([\d.]+) (.*)$/s.exec(localStorage.getItem(STORE + key)) ?? [];
  return time ? [text, Number(time)] : null;
}

function keep(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value) localStorage.setItem(STORE + key, `${value[1]} ${value[0]}`);
    else localStorage.removeItem(STORE + key);
  }
}

const ours = (names) => names.filter((n) => n.startsWith(STORE)).map((n) => n.slice(STORE.length));
const reportAll = (model) => report(model, () => ours(Object.keys(localStorage)), true);

function install() {
  listen(["storage"], ({ key }) => {
    for (const model of readers.values()) {
      if (key === null) reportAll(model);
      else if (key.startsWith(STORE)) report(model, () => ours([key]), false);
    }
  });
}

function receive(model, { kind, changes }) {
  if (kind === "keep") report(model, () => Object.keys(changes), false, () => keep(changes));
  if (kind === "read") {
    readers.set(kernelOf(model), model);
    reportAll(model);
  }
}

function close(model) {
  if (readers.get(kernelOf(model)) === model) readers.delete(kernelOf(model));
}

part({ install, receive, close });
