// On a phone the guide's card stays at the top, and the board is taller than what is left of the
// screen. So the page scrolls to the place to tap.

function aim(panel, [top, bottom]) {
  const [card, canvas, buttons] = [".gc-guide", ".gc-canvas", ".gc-actions"].map((kind) => panel.querySelector(kind));
  if (!canvas || getComputedStyle(card).position !== "sticky") return;
  const place = panel.getBoundingClientRect();
  if (place.bottom < 0 || place.top > innerHeight) return; // the learner is reading elsewhere
  const above = card.offsetHeight - top * canvas.offsetHeight;
  const below = buttons.offsetHeight - (1 - bottom) * canvas.offsetHeight;
  canvas.style.scrollMargin = `${above + 24}px 0 ${below + 24}px`;
  canvas.scrollIntoView({ block: "nearest" });
}

part({
  receive(model, { kind, span }) {
    const panel = kind === "aim" && anchorOf(model)?.closest(".gc");
    if (!panel) return;
    panel.span = span; // an earlier aim may still be settling, and the two must not fight
    whileSettling(panel, () => aim(panel, panel.span));
  },
});
