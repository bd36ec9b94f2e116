// The browser's side of copy_link.py. A page on plain http:// has no navigator.clipboard, and the
// older way to copy needs the box on screen.
part({
  decorate(panel) {
    for (const box of all("input.gc-link:not([data-tried])", panel).filter(isShown)) {
      box.dataset.tried = "";
      box.focus();
      box.select();
      box.nextSibling.textContent = document.execCommand("copy") ? box.dataset.copied : box.dataset.byHand;
    }
  },
});
