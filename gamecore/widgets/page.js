// ipycanvas swallows the wheel, touches and every key (Tab too), and scrolls the page when it is
// clicked. Our boards need none of that, so those events are left to the browser. A tap still
// arrives, as a mouse click.
if (!window.gamecoreReady) {
  window.gamecoreReady = true;
  const onBoard = (event) => event.target.classList?.contains("gc-canvas");
  for (const type of ["wheel", "keydown", "touchstart", "touchmove", "touchend", "touchcancel"]) {
    const release = (event) => onBoard(event) && event.stopPropagation();
    document.addEventListener(type, release, { capture: true, passive: true });
  }
  const stayPut = (event) => onBoard(event) && (event.target.focus = () => {});
  document.addEventListener("mousedown", stayPut, true);

  // Each event that reaches the kernel has JupyterLab redraw its status twice, just when the board
  // is waiting to be drawn. A release, or a move that goes nowhere, is of no use to a board.
  // A release that ends another control's drag, such as a slider's, must still get through.
  let lastPlace, pressedHere;
  const dropIdle = (event) => {
    const place = onBoard(event) && `${event.offsetX} ${event.offsetY}`;
    const idle = { mousemove: place === lastPlace, mouseup: pressedHere }[event.type];
    if (place && idle) event.stopPropagation();
    if (event.type === "mousedown") pressedHere = onBoard(event);
    lastPlace = place;
  };
  for (const type of ["mousedown", "mousemove", "mouseup"]) {
    document.addEventListener(type, dropIdle, true);
  }

  // These buttons put another widget in place of theirs, and it is read from the top.
  const toTheTop = (event) => {
    let panel = event.target.closest?.(".gc-door")?.closest(".gc");
    while (panel?.parentElement.closest(".gc")) panel = panel.parentElement.closest(".gc");
    panel?.scrollIntoView();
  };
  document.addEventListener("click", toTheTop, true);

  // JupyterLab takes plain keys from a focused drop-down or button as its own shortcuts: the
  // arrows leave the cell, and "d" twice deletes it. Shift+Enter, Ctrl+S and Escape stay its own.
  const keepKey = (event) => {
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const forJupyter = chord || event.key === "Escape" || (event.shiftKey && event.key === "Enter");
    if (event.target.closest?.(".gc")) {
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
    }
  };
  window.addEventListener("keydown", keepKey, true);
}
