// The browser's side of page.py. Every panel loads its own copy of this module, so what they
// share lives in `window.gamecore`.

const STORE = "gamecore:";
const PATIENCE_MS = 8000;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => element.getClientRects().length > 0;
const usable = (control) => isShown(control) && !control.disabled;
const guideIn = (panel) => all(".gc-guide", panel).find(isShown);

function outermost(element) {
  let panel = element.closest(".gc");
  while (panel?.parentElement?.closest(".gc")) panel = panel.parentElement.closest(".gc");
  return panel;
}

// A control that Page.route has marked carries its address, which names its page.
const addressOf = (control) => [...control.classList].find((name) => name.startsWith("gc-to-"));
const pageOf = (control) => window.gamecore.pages.get(addressOf(control).split("-")[2]);
const tell = (control, message) => pageOf(control)?.send({ to: addressOf(control), ...message });

function stop(event) {
  event.stopPropagation();
  event.preventDefault();
}

// One gesture does one thing: a panel takes no click until it has answered the last one.

function awaitAnswer(control) {
  const panel = outermost(control);
  panel.classList.add("gc-waiting");
  panel.focused = control.matches(":focus-visible") ? control : null;
  panel.verdict = verdictIn(panel)?.textContent;
  clearTimeout(panel.patience);
  panel.patience = setTimeout(() => panel.classList.replace("gc-waiting", "gc-silent"), PATIENCE_MS);
}

const verdictIn = (panel) => all(".gc-status :is(.gc-wrong, .gc-right)", panel).find(isShown);

function answered() {
  for (const panel of all(".gc-waiting, .gc-silent")) {
    // Under a tall board, a refusal could go unseen, and the click would seem to do nothing.
    const verdict = verdictIn(panel);
    if (verdict?.textContent !== panel.verdict) verdict?.scrollIntoView({ block: "nearest" });
    panel.classList.remove("gc-waiting", "gc-silent");
    clearTimeout(panel.patience);
    setTimeout(() => keepFocus(panel), 100);
  }
}

// A button that goes away must not send someone who uses the keyboard back to the top of the page.
function keepFocus(panel) {
  const elsewhere = panel.contains(document.activeElement) && usable(document.activeElement);
  if (!panel.focused) return;
  if (panel.focused.closest(".gc-guide, .gc-keyboard")) guideIn(panel)?.scrollIntoView();
  if (!usable(panel.focused) && !elsewhere) focusFirst(panel);
}

function focusFirst(panel) {
  const guided = [".gc-guide button", ".gc-guide ~ * select"];
  const kinds = [...guided, "button.mod-primary", "select", "button"];
  const controls = kinds.flatMap((kind) => all(kind, panel));
  controls.find(usable)?.focus({ preventScroll: true });
}

// Run All leaves the focus on the last cell, from which a first Tab would lead away from the game.
function enterGuide(event) {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches("body, .jp-Cell, .jp-Notebook")) return;
  const inSight = ({ top, bottom }) => bottom > 0 && top < innerHeight;
  const card = all(".gc:not(.gc-by-keys) > .gc-guide").find((c) => inSight(c.getBoundingClientRect()));
  if (!card) return;
  stop(event);
  card.parentElement.classList.add("gc-by-keys");
  card.scrollIntoView();
  focusFirst(card.parentElement);
}

const isPlain = (event) => !(event.button || event.ctrlKey || event.metaKey || event.altKey);
const isWaiting = (control) => outermost(control).classList.contains("gc-waiting");

function guardButtons(listen) {
  let previous, previousLabel;
  listen(["click"], (event) => {
    const button = event.target.closest?.(".gc .gc-button");
    const same = button === previous && button?.textContent === previousLabel;
    [previous, previousLabel] = [button, button?.textContent];
    if (!button) return;
    const mayRepeat = same && button.matches(".gc-repeats");
    if (!isPlain(event) || (event.detail > 1 && !mayRepeat)) return stop(event);
    if (isWaiting(button) && !button.matches(".gc-repeats")) return stop(event);
    awaitAnswer(button);
  });
}

// The first click of two may move the page, and leave a tick box, a link or a cell under the second.
function guardNeighbours(listen) {
  let first;
  listen(["mousedown", "click", "dblclick"], (event) => {
    const control = event.target.closest?.(".gc :is(.jupyter-widgets, canvas)");
    if (event.type === "mousedown" && event.detail === 1) first = control;
    if (event.detail > 1 && first && control !== first) stop(event);
  });
}

// ipycanvas would swallow the wheel, touches and keys, scroll the page on a click, and report
// every button alike. So it gets no event, and a board hears only of what it has a use for.
function guardBoards(listen) {
  let byTouch = false;
  let lastPlace;
  listen(["pointerdown", "pointermove"], (event) => (byTouch = event.pointerType === "touch"));
  const mouse = ["mousedown", "mousemove", "mouseup", "mouseout"];
  const touch = ["touchstart", "touchmove", "touchend", "touchcancel"];
  listen([...mouse, ...touch, "wheel", "keydown"], (event) => {
    const canvas = event.target;
    if (!canvas.classList?.contains("gc-canvas")) return;
    event.stopPropagation();
    const box = canvas.getBoundingClientRect();
    const at = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    if (event.type === "mousedown") {
      if (!isPlain(event)) return;
      event.preventDefault();
      if (isWaiting(canvas) && !canvas.matches(".gc-repeats")) return;
      const { version } = pageOf(canvas)?.get("boards")[addressOf(canvas)] ?? {};
      canvas.closest(".gc").classList.remove("gc-by-keys");
      awaitAnswer(canvas);
      tell(canvas, { kind: "press", at, version, touch: byTouch, again: event.detail > 1 });
    } else if (event.type === "mousemove" && !byTouch && String(at) !== lastPlace) {
      lastPlace = String(at);
      tell(canvas, { kind: "point", at });
    } else if (event.type === "mouseout" && !byTouch) {
      lastPlace = null;
      tell(canvas, { kind: "leave" });
    }
  });
}

function guardKeys(listen) {
  listen(["keydown"], enterGuide);
  listen(["keydown"], (event) => {
    const control = event.target;
    if (!control.closest?.(".gc")) return;
    // JupyterLab takes plain keys from a focused drop-down or button as its own shortcuts: the
    // arrows leave the cell, and "d" twice deletes it. Shift+Enter, Ctrl+S and Escape stay its own.
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const forJupyter = chord || event.key === "Escape" || (event.shiftKey && event.key === "Enter");
    control.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
    if (event.key !== "Enter" || forJupyter || event.isComposing) return;
    const box = control.closest(".gc-text-box");
    if (box || (event.repeat && control.matches(".gc-button:not(.gc-repeats)"))) stop(event);
    // Enter would overtake the last keys, which ipywidgets holds back, so it carries the text.
    if (!box || event.repeat) return;
    awaitAnswer(control);
    tell(box, { kind: "submit", text: control.value });
  });
  listen(["keyup"], ({ key, target }) => {
    const panel = target.closest?.(".gc");
    if (key !== "Tab" || !panel || panel.matches(".gc-by-keys")) return;
    panel.classList.add("gc-by-keys");
    if (target.closest(".gc-keyboard")) target.scrollIntoView({ block: "nearest" });
  });
}

// The store: an item of localStorage for each key. It needs no https, and tabs hear each other.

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
  const listen = (types, handler) => {
    for (const type of types) {
      const passive = type === "wheel" || type.startsWith("touch");
      window.addEventListener(type, handler, { capture: true, passive });
    }
  };
  const shared = { pages: new Map(), readers: new Map() };
  guardKeys(listen);
  guardButtons(listen);
  guardNeighbours(listen);
  guardBoards(listen);
  listen(["storage"], ({ key }) => {
    for (const model of shared.readers.values()) {
      if (key === null) reportAll(model);
      else if (key.startsWith(STORE)) report(model, () => ours([key]), false);
    }
  });
  return shared;
}

// What ipywidgets and ipycanvas cannot be told from Python.
function decorate(panel, model) {
  for (const [address, { name }] of Object.entries(model.get("boards"))) {
    for (const canvas of all(`.${address}`, panel)) {
      canvas.setAttribute("role", "img");
      canvas.setAttribute("aria-label", name);
      canvas.tabIndex = -1;
      // A new size wipes a canvas, perhaps just after the frame that was meant for it.
      const size = `${canvas.width} ${canvas.height}`;
      if ((canvas.knownSize ?? size) !== size) tell(canvas, { kind: "wiped" });
      canvas.knownSize = size;
    }
  }
  for (const region of all(".gc-status:not([role])", panel)) region.setAttribute("role", "status");
  for (const button of all("button.widget-upload, .widget-upload button", panel)) {
    const label = button.lastChild;
    const plain = label?.nodeValue?.replace(/ \(\d+\)$/, "");
    if (plain !== undefined && plain !== label.nodeValue) label.nodeValue = plain;
  }
}

function reveal(model, mark) {
  const [target] = all(`.${mark ?? `gc-page-${model.get("key")}`}`).filter(isShown);
  if (mark) target?.scrollIntoView({ block: "nearest" });
  else if (target) outermost(target).scrollIntoView();
}

function initialize({ model }) {
  const { pages, readers } = (window.gamecore ??= install());
  const key = model.get("key");
  const [kernel] = key.split("_");
  pages.set(key, model);
  model.on("msg:custom", ({ kind, changes, mark }) => {
    if (kind === "answered") answered();
    // What is to be shown may take a moment to be built.
    if (kind === "reveal") for (const ms of [0, 300]) setTimeout(reveal, ms, model, mark);
    if (kind === "keep") report(model, () => Object.keys(changes), false, () => keep(changes));
    if (kind === "read") {
      readers.set(kernel, model);
      reportAll(model);
    }
  });
  return () => {
    pages.delete(key);
    if (readers.get(kernel) === model) readers.delete(kernel);
  };
}

const canHover = () => matchMedia("(hover: hover)").matches;

function render({ model, el }) {
  el.classList.add(`gc-page-${model.get("key")}`);
  const speak = () => {
    const notes = Object.entries(model.get("words")).map(([kind, text]) => {
      const note = document.createElement("div");
      note.className = `gc-alarm gc-if-${kind}`;
      note.setAttribute("role", "alert");
      note.dataset.text = text;
      return note;
    });
    el.replaceChildren(...notes);
  };
  const refresh = () => el.closest(".gc") && decorate(el.closest(".gc"), model);
  const changes = new MutationObserver(refresh);
  let known;
  const measure = () => {
    if (!el.clientWidth) return;
    const watched = { childList: true, subtree: true, attributeFilter: ["width", "height"] };
    changes.observe(el.closest(".gc"), watched);
    refresh();
    const room = [el.clientWidth, innerWidth, innerHeight, devicePixelRatio, !canHover()];
    if (String(room) !== known) model.send({ kind: "room", room });
    known = String(room);
  };
  const sizes = new ResizeObserver(measure);
  sizes.observe(el);
  window.addEventListener("resize", measure);
  model.on("change:words", speak);
  model.on("change:boards", refresh);
  speak();
  model.send({ kind: "hello" });
  return () => {
    sizes.disconnect();
    changes.disconnect();
    window.removeEventListener("resize", measure);
  };
}

export default { initialize, render };
