// Files dropped on the marking page go to its first upload button, as if they had been chosen.

function install() {
  listen(["dragover", "dragleave", "drop"], (event) => {
    const zone = event.target.closest?.(".gc")?.querySelector(":scope > .gc-drop");
    if (!zone) return;
    stop(event);
    zone.classList.toggle("gc-over", event.type === "dragover");
    if (event.type !== "drop") return;
    const input = zone.querySelector("input[type=file]");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}

part({ install });
