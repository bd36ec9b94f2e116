// Buttons and keys: one gesture does one thing, and the focus is never lost.

const guideIn = (panel) => all(".gc-guide", panel).find(isShown);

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

function guardButtons() {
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
function guardNeighbours() {
  let first;
  listen(["mousedown", "click", "dblclick"], (event) => {
    const control = event.target.closest?.(".gc :is(.jupyter-widgets, canvas)");
    if (event.type === "mousedown" && event.detail === 1) first = control;
    if (event.detail > 1 && first && control !== first) stop(event);
  });
}

function guardKeys() {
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

// What ipywidgets cannot be told from Python.
function decorate(panel) {
  for (const region of all(".gc-status:not([role])", panel)) region.setAttribute("role", "status");
  for (const button of all("button.widget-upload, .widget-upload button", panel)) {
    const label = button.lastChild;
    const plain = label?.nodeValue?.replace(/ \(\d+\)$/, "");
    if (plain !== undefined && plain !== label.nodeValue) label.nodeValue = plain;
  }
}

part({
  install() {
    guardKeys();
    guardButtons();
    guardNeighbours();
  },
  decorate,
  answered: (panel) => setTimeout(() => keepFocus(panel), 100),
});
