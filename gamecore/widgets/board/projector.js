// The projector: a panel on the whole screen, driven by the arrow keys or a presenter's remote.

const NEXT = ["ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];

function toggle({ target }) {
  if (!target.closest?.(".gc-projector")) return;
  if (document.fullscreenElement) return document.exitFullscreen();
  outermost(target).requestFullscreen();
}

function turnPage(event) {
  const [panel, onward] = [document.fullscreenElement, NEXT.includes(event.key)];
  if (!panel?.matches(".gc") || !(onward || BACK.includes(event.key)) || !isPlain(event)) return;
  if (event.key.startsWith("Arrow") && event.target.matches(".gc :is(input, select, textarea)")) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  const reel = [...shared.motion.reels.values()].find(({ board }) => panel.contains(board));
  // In free play, they redo and undo.
  const button = all(onward ? ".gc-next, .gc-redo" : ".gc-previous", panel).find(usable);
  if (reel && onward && (reel.held || !button)) reel.skip();
  else button?.click();
}

part({
  install() {
    listen(["click"], toggle);
    listen(["keydown"], turnPage);
    document.documentElement.classList.toggle("gc-no-full-screen", !document.fullscreenEnabled);
  },
});
