// The browser's side of page.py, which appends every other `widgets/*/*.js`, each in a block of
// its own. Those parts see the names in this file, and join in by calling `part`.

const PATIENCE_MS = 8000;
const SETTLING_MS = 3000;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => element.getClientRects().length > 0;
const usable = (control) => isShown(control) && !control.disabled;
const isPlain = (event) => !(event.button || event.ctrlKey || event.metaKey || event.altKey);

/** The model of each panel's `Page`, by its key. */
const pages = new Map();
/** What one part offers to the others. It is `window.gamecore`. */
const shared = {};
const parts = [];

/**
 * Every hook is optional.
 *   install()               once for the window
 *   open(model), close(model)   a panel has come to be, or is gone
 *   receive(model, message) what `Page.send` sent
 *   decorate(panel, model)  the panel's elements, or its `boards`, have changed
 *   left()                  a panel has been taken off the page
 *   answered(panel)         the kernel has dealt with a gesture
 */
const part = (hooks) => parts.push(hooks);
const callParts = (hook, ...values) => parts.forEach((hooks) => hooks[hook]?.(...values));

/** Hear of events anywhere in the window, before their target does. */
function listen(types, handler) {
  for (const type of types) {
    const passive = type === "wheel" || type.startsWith("touch");
    window.addEventListener(type, handler, { capture: true, passive });
  }
}

function outermost(element) {
  let panel = element.closest(".gc");
  while (panel?.parentElement?.closest(".gc")) panel = panel.parentElement.closest(".gc");
  return panel;
}

// A control that Page.route has marked carries its address, which names its page.
const addressOf = (control) => [...control.classList].find((name) => name.startsWith("gc-to-"));
const pageOf = (control) => pages.get(addressOf(control).split("-")[2]);
const tell = (control, message) => pageOf(control)?.send({ to: addressOf(control), ...message });

function stop(event) {
  event.stopPropagation();
  event.preventDefault();
}

// One gesture does one thing: a panel takes no click until it has answered the last one.

const isWaiting = (control) => outermost(control).classList.contains("gc-waiting");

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
    panel.classList.remove("gc-waiting", "gc-silent");
    clearTimeout(panel.patience);
    // Under a tall board, a refusal could go unseen, and the click would seem to do nothing.
    whileSettling(panel, () => {
      const verdict = verdictIn(panel);
      if (verdict?.textContent !== panel.verdict) verdict?.scrollIntoView({ block: "nearest" });
    });
    callParts("answered", panel);
  }
}

// The kernel's word that it has answered can overtake the answer itself, whose parts then arrive
// one by one. So what depends on them is done again at each change, until the next gesture.

const settling = new Set();
const settled = () => settling.forEach((end) => end());

function whileSettling(panel, action) {
  // Once a frame at most: an action that changes the panel would otherwise freeze the page.
  let request;
  const soon = () => {
    request ??= requestAnimationFrame(() => {
      request = null;
      action();
    });
  };
  const sizes = new ResizeObserver(soon);
  const changes = new MutationObserver(soon);
  const end = () => {
    sizes.disconnect();
    changes.disconnect();
    cancelAnimationFrame(request);
    settling.delete(end);
  };
  sizes.observe(panel);
  changes.observe(panel, { childList: true, subtree: true, attributeFilter: ["style", "disabled"] });
  settling.add(end);
  setTimeout(end, SETTLING_MS);
}

function reveal(model, mark) {
  const panel = anchorOf(model) && outermost(anchorOf(model));
  const target = () => (mark ? all(`.${mark}`, panel).find(isShown) : panel);
  if (panel) whileSettling(panel, () => target()?.scrollIntoView({ block: mark ? "nearest" : "start" }));
}

const anchorOf = (model) => all(`gc-anchor[key="${model.get("key")}"]`).find(isShown);
/** The model of the panel in which an element stands. */
const pageAround = (element) => element.closest(".gc").querySelector("gc-anchor").model;

/** The element that `Page.anchor` puts at the head of a panel. */
class Anchor extends HTMLElement {
  connectedCallback() {
    const model = (this.model = pages.get(this.getAttribute("key")));
    if (!model || this.release) return;
    const decorate = () => this.closest(".gc") && callParts("decorate", this.closest(".gc"), model);
    const changes = new MutationObserver(decorate);
    let known;
    const measure = () => {
      if (!this.clientWidth) return;
      const watched = { childList: true, subtree: true, attributeFilter: ["width", "height"] };
      changes.observe(this.closest(".gc"), watched);
      decorate();
      const byTouch = !matchMedia("(hover: hover)").matches;
      const room = [this.clientWidth, innerWidth, innerHeight, devicePixelRatio, byTouch];
      if (String(room) !== known) model.send({ kind: "room", room });
      known = String(room);
    };
    const sizes = new ResizeObserver(measure);
    sizes.observe(this);
    window.addEventListener("resize", measure);
    model.on("change:boards", decorate);
    // A cell that fails makes JupyterLite drop the messages that were waiting behind it.
    let again;
    const greet = (pause) => {
      model.send({ kind: "hello" });
      again = setTimeout(() => model.isWelcome || !pages.has(model.get("key")) || greet(Math.min(2 * pause, 8000)), pause);
    };
    greet(1000);
    this.release = () => {
      clearTimeout(again);
      sizes.disconnect();
      changes.disconnect();
      window.removeEventListener("resize", measure);
      model.off("change:boards", decorate);
    };
  }

  disconnectedCallback() {
    this.release?.();
    this.release = null;
    callParts("left");
  }
}

function initialize({ model }) {
  const key = model.get("key");
  pages.set(key, model);
  model.on("msg:custom", (message) => {
    if (message.kind === "welcome") model.isWelcome = true;
    if (message.kind === "answered") answered();
    if (message.kind === "reveal") reveal(model, message.mark);
    callParts("receive", model, message);
  });
  callParts("open", model);
  for (const early of all(`gc-anchor[key="${key}"]`)) early.connectedCallback();
  return () => {
    pages.delete(key);
    callParts("close", model);
  };
}

// Every panel loads its own copy of this module. The first copy serves them all.
function start() {
  if (!window.gamecore) {
    window.gamecore = Object.assign(shared, { pages, initialize });
    customElements.define("gc-anchor", Anchor);
    listen(["pointerdown", "wheel", "keydown"], settled);
    callParts("install");
  }
  return { initialize: window.gamecore.initialize };
}

export default start;
