// Files and folders dropped on the marking page go to its upload button, as if they had been chosen.

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, failed) => entry.file(done, failed));
    return [[entry.fullPath.slice(1), file]];
  }
  const [reader, found] = [entry.createReader(), []];
  // A folder is listed in batches.
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

async function upload(zone, items) {
  const dropped = [...items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  const value = [];
  for (const [name, file] of (await Promise.all(dropped)).flat()) {
    const about = { name, type: file.type, size: file.size, last_modified: file.lastModified };
    value.push({ ...about, content: await file.arrayBuffer() });
  }
  const id = /gc-upload-(\w+)/.exec(zone.className)[1];
  const button = await pageAround(zone).widget_manager.get_model(id);
  button.set({ value });
  button.save_changes();
}

function install() {
  listen(["dragover", "dragleave", "drop"], (event) => {
    const zone = event.target.closest?.(".gc")?.querySelector(":scope > .gc-drop");
    if (!zone) return;
    stop(event);
    zone.classList.toggle("gc-over", event.type === "dragover");
    if (event.type === "drop") upload(zone, event.dataTransfer.items);
  });
}

part({ install });
