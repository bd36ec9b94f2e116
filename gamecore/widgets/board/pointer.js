// The pointer on a board.

// ipycanvas would swallow the wheel, touches and keys, scroll the page on a click, and report
// every button alike. So it gets no event, and a board hears only of what it has a use for.
function guardBoards() {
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
      const reel = shared.motion.reels.get(canvas);
      // A click on a board in motion ends the motion, and does nothing else.
      if (reel && !canvas.matches(".gc-repeats")) return event.detail < 2 && reel.skip();
      reel?.end();
      if (isWaiting(canvas) && !canvas.matches(".gc-repeats")) return;
      const { version } = pageOf(canvas)?.get("boards")[addressOf(canvas)] ?? {};
      canvas.closest(".gc").classList.remove("gc-by-keys");
      awaitAnswer(canvas);
      tell(canvas, { kind: "press", at, version, touch: byTouch, again: event.detail > 1 });
    } else if (event.type === "mousemove" && !byTouch && !shared.motion.reels.has(canvas) && String(at) !== lastPlace) {
      lastPlace = String(at);
      tell(canvas, { kind: "point", at });
    } else if (event.type === "mouseout" && !byTouch) {
      lastPlace = null;
      tell(canvas, { kind: "leave" });
    }
  });
}

// What ipycanvas cannot be told from Python.
function decorate(panel, model) {
  for (const [address, { name }] of Object.entries(model.get("boards"))) {
    for (const canvas of all(`.${address}`, panel)) {
      canvas.setAttribute("role", "img");
      canvas.setAttribute("aria-label", name);
      canvas.tabIndex = -1;
      // A new size wipes a canvas, perhaps just after the frame that was meant for it.
      const size = `${canvas.width} ${canvas.height}`;
      if (canvas.knownSize !== size) tell(canvas, { kind: canvas.knownSize ? "wiped" : "shown" });
      canvas.knownSize = size;
    }
  }
}

part({ install: guardBoards, decorate });
