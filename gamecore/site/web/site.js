// Wakes a lesson, and follows links within the page, so that one kernel serves every lesson.
const html = document.documentElement;
const root = new URL(html.dataset.root, location.href);
const build = html.dataset.build;
const GIVE_UP_AFTER = 300_000;

let kernel;
let visit = 0;
let wantsCode = false;
let shown = location.pathname;
const places = new Map();

const site = fetch(new URL("site.json", root), { cache: "no-store" }).then((reply) => reply.json());

// A static host may let a browser keep old pages. A reload asks again, and one is enough.
async function isCurrent() {
  const newest = (await site).build;
  if (newest === build || history.state?.reloadedFor === newest) return true;
  history.replaceState({ reloadedFor: newest }, "");
  location.reload();
  return false;
}

async function start() {
  const { Kernel } = await import(`./kernel.js?${build}`);
  return Kernel.start((await site).jupyter, new URL("lite/", root));
}

async function wake() {
  const mine = ++visit;
  const main = document.querySelector("main");
  const status = document.getElementById("status") ?? document.createElement("div");
  const { lesson } = main.dataset;
  status.className = "waking";
  const timer = setTimeout(() => (status.className = "failed"), GIVE_UP_AFTER);
  try {
    if (!(await isCurrent())) return;
    // The front page starts Python while its reader chooses a game.
    if (!(lesson || kernel || main.matches(".front"))) return;
    const python = await (kernel ??= start());
    if (mine !== visit) return;
    html.lang = document.getElementById("page").lang; // JupyterLite has set it to English
    await python.open(lesson ?? "", html.lang);
    for (const cell of lesson ? main.querySelectorAll("[data-cell]") : []) {
      if (mine !== visit) return;
      await run(python, cell, main.dataset.cellFailed);
    }
    status.className = "awake";
  } catch (error) {
    if (mine === visit) console.error(error);
    status.className = "failed";
  } finally {
    clearTimeout(timer);
  }
}

async function run(python, cell, apology) {
  const { show, error } = await python.run(cell.querySelector(".code").textContent, cell.dataset.cell);
  if (!cell.isConnected) return;
  if (error) {
    const note = Object.assign(document.createElement("p"), { className: "notice broken" });
    note.textContent = `${apology} ${error}`;
    cell.prepend(note);
  } else {
    show(cell);
    cell.querySelector(".saved").remove();
  }
}

async function go(url, isNew) {
  const mine = ++visit;
  const reply = await fetch(url, { cache: "no-cache" }).catch(() => null);
  const next = new DOMParser().parseFromString(reply?.ok ? await reply.text() : "", "text/html");
  if (mine !== visit) return;
  if (next.documentElement.dataset.build !== build) return isNew ? location.assign(url) : location.reload();
  places.set(shown, scrollY);
  if (isNew) history.pushState(null, "", url);
  shown = location.pathname;
  html.lang = next.documentElement.lang;
  document.querySelector("title").text = next.title;
  document.getElementById("page").replaceWith(next.getElementById("page"));
  if (wantsCode) document.querySelector("#show-code:not(:checked)")?.click();
  document.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, isNew ? 0 : (places.get(shown) ?? 0));
  if (isNew) document.getElementById(decodeURIComponent(url.hash.slice(1)))?.scrollIntoView();
  wake();
}

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([download], [target])");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  if (!url.href.startsWith(root.href) || !url.pathname.endsWith(".html")) return;
  if (url.pathname === shown && url.hash) return;
  event.preventDefault();
  if (url.pathname !== shown) go(url, true);
});
addEventListener("change", ({ target }) => {
  if (target.id === "show-code") wantsCode = target.checked;
});
addEventListener("popstate", () => location.pathname !== shown && go(new URL(location.href), false));

wake();
