// The teacher's page and the projector's. The server draws each part; this swaps in those that change.
const POLL_MS = 500;
const SLOW_DOUBLE_CLICK_MS = 1000;
const byId = (id) => document.getElementById(id);
const shown = {};
let asked = 0;
let isPressing = false;
/** The last click that gave an order. */
let last = {};

async function refresh() {
  const mine = ++asked;
  const query = new URLSearchParams({ page: byId("page")?.value ?? "" });
  const reply = await fetch(`/teach/parts?${query}`, { signal: AbortSignal.timeout(5000) }).catch(() => null);
  const parts = reply?.ok && (await reply.json().catch(() => null));
  byId("lost").hidden = Boolean(parts);
  // A button that is replaced under the finger would lose its click.
  if (!parts || isPressing || mine !== asked) return;
  for (const [id, html] of Object.entries(parts)) if (shown[id] !== html) swap(byId(id), (shown[id] = html));
}

/** It keeps the keyboard's place, and the grid's. */
function swap(part, html) {
  const named = (control) => control.dataset.open ?? control.dataset.order;
  const focused = part.contains(document.activeElement) && named(document.activeElement);
  const { scrollLeft = 0, scrollTop = 0 } = part.querySelector(".scroll") ?? {};
  part.innerHTML = html;
  part.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
  [...part.querySelectorAll("button")].find((each) => named(each) === focused)?.focus({ preventScroll: true });
}

async function give(order) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch("/teach/order", { method: "POST", headers, body: JSON.stringify(order) }).catch(() => null);
  byId("error").textContent = reply?.status === 400 ? (await reply.json()).error : "";
  await refresh();
  return reply?.ok;
}

function openBoard([pupil, name, attempts, who]) {
  const [title, choice, frame] = ["b", "select", "iframe"].map((tag) => byId("board").querySelector(tag));
  title.textContent = who;
  choice.replaceChildren(...Array.from({ length: attempts }, (_, n) => new Option(n + 1)));
  choice.value = attempts;
  choice.onchange = () => (frame.src = `/teach/attempt?${new URLSearchParams({ pupil, name, n: choice.value })}`);
  choice.onchange();
  byId("board").onclose = () => (frame.src = "about:blank");
  byId("board").showModal();
}

addEventListener("pointerdown", ({ target }) => (isPressing = Boolean(target.closest("button, a"))));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPressing = false));
addEventListener("click", ({ target, detail, x, y, timeStamp }) => {
  const { order, sure, open } = target.closest("button")?.dataset ?? {};
  if (open) openBoard(JSON.parse(open));
  // The second half of a double click would press whatever has taken the button's place.
  const isEcho = detail > 1 || (detail && timeStamp - last.timeStamp < SLOW_DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) < 8);
  if (!order || isEcho) return;
  last = { x, y, timeStamp };
  if (!sure || confirm(sure)) give(JSON.parse(order));
});
byId("page")?.addEventListener("change", refresh);
byId("ask")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.submitter.disabled = true;
  if (await give(["ask", ...new FormData(event.target).values()])) event.target.reset();
  event.submitter.disabled = false;
});

for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
