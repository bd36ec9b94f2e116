// The projector: a panel on the whole screen, driven by the arrow keys or a presenter's remote.

const BUTTONS = {
  ArrowRight: ".gc-next",
  ArrowDown: ".gc-next",
  PageDown: ".gc-next",
  ArrowLeft: ".gc-previous",
  ArrowUp: ".gc-previous",
  PageUp: ".gc-previous",
};

function toggle({ target }) {
  if (!target.closest?.(".gc-projector")) return;
  if (document.fullscreenElement) return document.exitFullscreen();
  outermost(target).requestFullscreen();
}

function turnPage(event) {
  const [panel, wanted] = [document.fullscreenElement, BUTTONS[event.key]];
  if (!panel?.matches(".gc") || !wanted || !isPlain(event)) return;
  if (event.key.startsWith("Arrow") && event.target.matches(".gc :is(input, select, textarea)")) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  const reel = [...shared.motion.reels.values()].find(({ board }) => panel.contains(board));
  const button = all(wanted, panel).find(usable);
  if (reel && wanted === ".gc-next" && (reel.held || !button)) reel.skip();
  else button?.click();
}

part({
  install() {
    listen(["click"], toggle);
    listen(["keydown"], turnPage);
    document.documentElement.classList.toggle("gc-no-full-screen", !document.fullscreenEnabled);
  },
});
