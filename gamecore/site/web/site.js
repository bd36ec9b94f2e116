// Wakes a lesson, and follows links within the page, so that one kernel serves every lesson.
import { failure, fetchTheRest } from "./jupyter.js";
import { Kernel } from "./kernel.js";
import { build, html, inChosenLanguage, root, settings, showProgress, showStatus } from "./page.js";

const RECHECK_MS = 3000;
const MAX_LINK = 100_000; // well past what formats/links.py accepts, and it says so

let kernel;
let visit = 0;
let wantsCode = false;
let shown = location.pathname;
const places = new Map();

async function wake() {
  const mine = ++visit;
  const main = document.querySelector("main");
  const { lesson } = main.dataset;
  showProgress();
  showStatus("waking");
  // The front page starts Python while its reader chooses a game.
  if (!(lesson || kernel || main.matches(".front"))) return settings().catch(() => {});
  try {
    kernel ??= settings().then(Kernel.start);
    await Promise.race([failure, kernel.then((python) => runPage(python, main, () => mine === visit))]);
    if (mine === visit) showStatus("awake");
  } catch (error) {
    if (mine === visit) showStatus("failed", error);
  }
}

async function runPage(python, main, isShown) {
  const { lesson, cellFailed, takesLink } = main.dataset;
  if (!isShown()) return;
  await python.open(lesson ?? "", html.lang, takesLink ? location.hash.slice(1, MAX_LINK) : "");
  for (const cell of lesson ? main.querySelectorAll("[data-cell]") : []) {
    if (!isShown()) return;
    await run(python, cell, cellFailed);
  }
  fetchTheRest();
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

/** `record` is the method of `history` that notes the new address, if it is new. */
async function go(url, record) {
  const mine = ++visit;
  const reply = await fetch(url, { cache: "no-cache" }).catch(() => null);
  const next = new DOMParser().parseFromString(reply?.ok ? await reply.text() : "", "text/html");
  if (mine !== visit) return;
  const isLikeThis = next.documentElement.dataset.build === build && next.body.matches(".gc-reader");
  if (!isLikeThis) return record ? location.assign(url) : location.reload();
  places.set(shown, scrollY);
  if (record) history[record](null, "", reply.url + url.hash);
  const place = record === "replaceState" ? scrollY : record ? 0 : places.get(location.pathname);
  shown = location.pathname;
  document.querySelector("title").text = next.title;
  document.getElementById("page").replaceWith(next.getElementById("page"));
  html.lang = next.documentElement.lang;
  if (wantsCode) document.querySelector("#show-code:not(:checked)")?.click();
  document.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, place ?? 0);
  if (record) document.getElementById(decodeURI(url.hash.slice(1)))?.scrollIntoView();
  arrive();
}

function arrive() {
  const twin = inChosenLanguage();
  return twin ? go(new URL(twin), "replaceState") : wake();
}

// Some hosts take ".html" off their pages' addresses, and off the links in them.
const isPage = (url) => url.href.startsWith(root.href) && /(\.html|\/[^./]*)$/.test(url.pathname);
const takesLink = () => document.querySelector("main").dataset.takesLink;

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([download], [target])");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  if (!isPage(url) || (url.pathname === shown && url.hash)) return;
  event.preventDefault();
  if (url.pathname !== shown) go(url, link.matches(".language") ? "replaceState" : "pushState");
});
addEventListener("change", ({ target }) => {
  if (target.id === "show-code") wantsCode = target.checked;
});
addEventListener("submit", (event) => {
  if (event.target.id !== "paste-link") return;
  event.preventDefault();
  location.hash = event.target.elements.link.value.split("#").pop();
});
addEventListener("popstate", () => (location.pathname !== shown || takesLink()) && go(new URL(location.href)));
setInterval(showProgress, RECHECK_MS);

arrive();
