// The browser's side of page.py, which appends every other `widgets/*/*.js`, each in a block of
// its own. Those parts see the names in this file, and join in by calling `part`.

const PATIENCE_MS = 8000;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => element.getClientRects().length > 0;
const usable = (control) => isShown(control) && !control.disabled;
const isPlain = (event) => !(event.button || event.ctrlKey || event.metaKey || event.altKey);

/** The model of each panel's `Page`, by its key. */
const pages = new Map();
/** What one part offers to the others. */
const shared = {};
const parts = [];

/**
 * Every hook is optional.
 *   install()               once for the window
 *   open(model), close(model)   a panel has come to be, or is gone
 *   receive(model, message) what `Page.send` sent
 *   decorate(panel, model)  the panel's elements, or its `boards`, have changed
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
    // Under a tall board, a refusal could go unseen, and the click would seem to do nothing.
    const verdict = verdictIn(panel);
    if (verdict?.textContent !== panel.verdict) verdict?.scrollIntoView({ block: "nearest" });
    panel.classList.remove("gc-waiting", "gc-silent");
    clearTimeout(panel.patience);
    callParts("answered", panel);
  }
}

function reveal(model, mark) {
  const [target] = all(`.${mark ?? `gc-page-${model.get("key")}`}`).filter(isShown);
  if (mark) target?.scrollIntoView({ block: "nearest" });
  else if (target) outermost(target).scrollIntoView();
}

function initialize({ model }) {
  pages.set(model.get("key"), model);
  model.on("msg:custom", (message) => {
    if (message.kind === "answered") answered();
    // What is to be shown may take a moment to be built.
    if (message.kind === "reveal") for (const ms of [0, 300]) setTimeout(reveal, ms, model, message.mark);
    callParts("receive", model, message);
  });
  callParts("open", model);
  return () => {
    pages.delete(model.get("key"));
    callParts("close", model);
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
  const refresh = () => el.closest(".gc") && callParts("decorate", el.closest(".gc"), model);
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

// Every panel loads its own copy of this module. The first copy serves them all.
function start() {
  if (!window.gamecore) callParts("install");
  return (window.gamecore ??= { initialize, render });
}

export default start;
