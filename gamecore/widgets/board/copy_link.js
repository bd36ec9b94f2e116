// The browser's side of copy_link.py.

function render({ model, el }) {
  const words = model.get("words");
  const box = Object.assign(document.createElement("input"), { value: model.get("link"), readOnly: true });
  const told = document.createElement("span");
  box.setAttribute("aria-label", words.address);
  box.style.cssText = "flex: 1; min-width: 8em; font: inherit";
  box.onfocus = () => box.select();
  told.setAttribute("role", "status");
  el.style.cssText = "display: flex; align-items: center; gap: 0.5em";
  el.append(box, told);

  // A page on plain http:// has no navigator.clipboard. The older way needs the box on screen.
  const shown = new ResizeObserver(() => {
    if (!box.offsetWidth) return;
    shown.disconnect();
    box.focus();
    told.textContent = words[document.execCommand("copy") ? "copied" : "copy-by-hand"];
  });
  shown.observe(box);
  return () => shown.disconnect();
}

export default { render };
