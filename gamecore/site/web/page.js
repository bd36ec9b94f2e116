// What every page has: its place, its language, its notices, and a check that it is the latest.
import "./stored.js";

export const html = document.documentElement;
export const root = new URL(html.dataset.root, location.href);
export const build = html.dataset.build;
export const stored = window.gamecoreStored;
window.gamecoreSite = root.pathname;

const LANGUAGE = `gamecore-language@${root.pathname}`;

/** What a use of storage gives, or else undefined: a frame or a setting may deny it. */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Why the page cannot wake. Its `kind` names one of the sentences of #status. */
export class Failure extends Error {
  constructor({ kind, detail }) {
    super(detail);
    this.kind = kind;
  }
}

export function showStatus(state, error) {
  const status = document.getElementById("status");
  if (!status) return;
  status.className = state;
  if (!error) return;
  console.error(error);
  const sentence = status.querySelector(`[data-kind="${error.kind ?? "python"}"]`).textContent;
  status.querySelector(".failed").textContent = sentence.replace("{file}", () => error.message);
}

/** False if it has been tried for that reason already. */
export function reloadOnce(reason) {
  if (history.state?.[reason]) return false;
  history.replaceState({ ...history.state, [reason]: true }, "");
  location.reload();
  return true;
}

export const never = new Promise(() => {});

/** site.json. A static host may let a browser keep old pages, and a reload asks again. */
export async function settings() {
  const reply = await fetch(new URL("site.json", root), { cache: "no-store" }).catch(() => null);
  const site = await reply?.json().catch(() => null);
  if (!site) throw new Failure({ kind: reply?.ok === false ? "missing" : "download", detail: "site.json" });
  return site.build !== build && reloadOnce(site.build) ? never : site;
}

/** The address of this page in the language that its reader chose, if it is in another. */
export function inChosenLanguage() {
  const chosen = ifAllowed(() => localStorage.getItem(LANGUAGE));
  const twin = [...document.querySelectorAll(".bar a.language")].find((link) => link.hreflang === chosen);
  return twin && twin.href.split("#")[0] + location.hash;
}

addEventListener(
  "click",
  ({ target }) => {
    const link = target.closest?.(".bar a.language");
    if (!link) return;
    ifAllowed(() => localStorage.setItem(LANGUAGE, link.hreflang));
    link.hash = location.hash;
  },
  { capture: true },
);

/** Beside each lesson, how many of its activities this learner has solved. */
export function showProgress() {
  const solved = stored.solvedSoFar();
  for (const mark of document.querySelectorAll("[data-activities]")) {
    const activities = mark.dataset.activities.split(" ");
    const count = activities.filter((name) => solved.get(name)).length;
    mark.hidden = !activities.some((name) => solved.has(name));
    mark.classList.toggle("done", count === activities.length);
    mark.textContent = count === activities.length ? "✓" : count ? `${count}/${activities.length}` : mark.dataset.begun;
  }
  document.getElementById("page").classList.toggle("undownloaded", stored.hasUndownloadedWork());
}
