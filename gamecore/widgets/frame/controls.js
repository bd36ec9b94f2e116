// Buttons and keys: one gesture does one thing, and the focus is never lost.

// A button that goes away must not send someone who uses the keyboard back to the top of the page.
function keepFocus(panel) {
  if (!panel.focused) return;
  if (panel.focused.closest(".gc-lead, .gc-keyboard")) leadOf(panel)?.scrollIntoView();
  const elsewhere = panel.contains(document.activeElement) && usable(document.activeElement);
  if (!usable(panel.focused) && !elsewhere) focusFirst(panel);
}

/** The part of a panel that says what to do next, if it has one. The keyboard starts there. */
const leadOf = (panel) => all(".gc-lead", panel).find(isShown);

function focusFirst(panel) {
  const led = [".gc-lead button", ".gc-lead ~ * select"];
  const kinds = [...led, "button.mod-primary", "select", "button"];
  const controls = kinds.flatMap((kind) => all(kind, panel));
  controls.find(usable)?.focus({ preventScroll: true });
}

// Run All leaves the focus on the last cell, from which a first Tab would lead away from the game.
function enterAtLead(event) {
  if (event.key !== "Tab" || event.shiftKey || !event.target.matches("body, .jp-Cell, .jp-Notebook")) return;
  const inSight = ({ top, bottom }) => bottom > 0 && top < innerHeight;
  const lead = all(".gc:not(.gc-by-keys) > .gc-lead").find((c) => inSight(c.getBoundingClientRect()));
  if (!lead) return;
  stop(event);
  lead.parentElement.classList.add("gc-by-keys");
  lead.scrollIntoView();
  focusFirst(lead.parentElement);
}

function followLinks(event) {
  const link = event.target.closest?.(".gc :is(a, .gc-language button)");
  if (!link) return;
  if (link.closest(".gc-language")) pageAround(link).send({ kind: "language" });
  if (link.matches("a.gc-rule[href='#']")) {
    stop(event);
    pageAround(link).send({ kind: "rule", rule: link.dataset.rule });
  }
}

function showFirstSwitch() {
  const seen = new Set();
  for (const each of all(".gc-language")) {
    const notebook = each.closest(".jp-Notebook");
    each.classList.toggle("gc-first", !seen.has(notebook));
    seen.add(notebook);
  }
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
  listen(["keydown"], enterAtLead);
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
  // The preview of a listed move may be long enough to push the list off the screen.
  listen(["change"], ({ target }) => {
    if (!target.matches?.(".gc-move-list select:focus-visible")) return;
    whileSettling(outermost(target), () => target.scrollIntoView({ block: "nearest" }));
  });
  // A Tab within a panel, or into it, unfolds its list of moves.
  listen(["keydown", "keyup"], ({ key, target }) => {
    const panel = target.closest?.(".gc");
    if (key === "Tab") panel?.classList.add("gc-by-keys");
  });
}

// What ipywidgets cannot be told from Python.
function decorate(panel) {
  showFirstSwitch();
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
    listen(["click"], followLinks);
  },
  decorate,
  left: showFirstSwitch,
  answered: (panel) => panel.focused && whileSettling(panel, () => keepFocus(panel)),
});
