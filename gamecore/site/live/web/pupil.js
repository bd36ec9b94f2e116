// A pupil's line to the teacher. It sends what the lessons keep in this browser, and keeps the
// teacher's orders there for them to read: see classroom/live.py. A plain site does not have it.
import "../stored.js";
import words from "./words.js";

const TICK_MS = 1000;
const RENEW_SECONDS = 60;
const BATCH_BYTES = 90_000; // under the server's limit for one request
const SEAT = "work/seat.txt";
const JOINING = "work/joining.txt";
window.gamecoreSite = "/";
const stored = window.gamecoreStored;
const html = document.documentElement;

const say = (key) => words[`pupil-${key}`][html.lang === "fr" ? 1 : 0];
const read = (key) => JSON.parse(stored.get(key));
const keep = (key, value) => stored.set(key, value && JSON.stringify(value));
const now = () => Date.now() / 1000;
const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
/** Python hears of other tabs' writes by itself, and of ours only so. */
const tellPython = () => dispatchEvent(new StorageEvent("storage", { key: null }));

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);
const alarm = (text = "") => make("p", { role: "alert" }, text);

/** Leaves an element alone, with whatever is being typed in it, until `about` changes. */
function fill(element, about, children) {
  const key = JSON.stringify([html.lang, about]);
  if (element.about !== key) element.replaceChildren(...children());
  element.about = key;
}

/** The reply and its status, which is 0 if the teacher's computer cannot be reached. */
async function post(action, sent) {
  const body = JSON.stringify({ lang: html.lang, ...sent });
  const headers = { "Content-Type": "application/json" };
  try {
    const reply = await fetch(`/live/${action}`, { method: "POST", headers, body, signal: AbortSignal.timeout(8000) });
    return { status: reply.status, ...(await reply.json()) };
  } catch {
    return { status: 0 };
  }
}

const status = make("p", { role: "status" });
const card = make("form", { autocomplete: "off" });
const door = make("dialog", { id: "class-join" });
document.body.append(make("div", { id: "class-bar" }, card, status), door);

function showStatus(name, text, isSafe) {
  fill(status, [name, text], () => [make("b", {}, name), ` · ${text}`]);
  status.className = isSafe ? "" : "behind";
  html.classList.toggle("class-has-work", isSafe);
}

// Joining

let code = new URLSearchParams(location.search).get("class") ?? "";
let wasInvited = false;

function showDoor(title, children, onsubmit = () => {}) {
  const form = make("form", { autocomplete: "off" }, make("h2", {}, title), ...children, alarm());
  form.append(button(say("not-now"), () => door.close(), "lesser"));
  form.onsubmit = (event) => (event.preventDefault(), onsubmit(form.elements.typed.value));
  door.replaceChildren(form);
  if (!door.open) door.showModal();
  form.elements.typed?.focus();
}

const field = (label, more) => [
  make("input", { name: "typed", required: true, maxLength: 80, ariaLabel: label, ...more }),
  make("button", {}, say("join")),
];

async function knock(sent) {
  if (door.inert) return null; // a double click
  door.inert = true;
  const reply = await post("join", { code, token: read(SEAT)?.token ?? "", ...sent });
  door.inert = false;
  if (reply.status === 200) return reply;
  door.querySelector("[role=alert]").textContent = reply.error ?? say("unreachable");
  return null;
}

function askCode() {
  showDoor(say("code"), field(say("code"), { value: code, autocapitalize: "characters", spellcheck: false }), askName);
  if (code) askName(code);
}

async function askName(typed) {
  code = typed;
  const { names } = (await knock({})) ?? {};
  if (!names) return;
  const picks = names.map((name) => button(name, () => claim(name, true)));
  const controls = names.length ? picks : field(say("name"));
  showDoor(say("name"), [make("p", {}, say("teacher-sees")), ...controls], (name) => claim(name, false));
}

async function claim(name, isListed, choice = "") {
  const { taken, token } = (await knock({ name, choice })) ?? {};
  if (token) {
    keep(JOINING, token);
    showDoor(name, [make("p", {}, "…")]);
  } else if (taken) {
    const other = isListed ? () => askName(code) : () => claim(name, false, "namesake");
    const choices = [button(say("it-is-me"), () => claim(name, isListed, "mine")), button(say("someone-else"), other)];
    showDoor(taken, [make("p", {}, say("taken")), ...choices]);
  }
}

/** Once the teacher agrees, where they have to. Another pupil's work in this browser is put aside. */
async function takeSeat(token) {
  const reply = await post("work", { token });
  if (reply.waiting) {
    const text = say("waiting").replace("{n}", reply.waiting);
    showStatus(say("class"), text, false);
    if (door.open) fill(door.querySelector("p") ?? alarm(), text, () => [text]);
  }
  if (read(JOINING) !== token || !(reply.id || reply.status === 401)) return;
  keep(JOINING, null);
  if (!reply.id) return askCode();
  const [seat, signed] = [read(SEAT), stored.get("work/name.txt")];
  if (seat ? seat.id !== reply.id : signed && signed !== reply.name) stored.write("learner.txt", [randomId(), now()]);
  for (const [key, text] of Object.entries(reply.stored)) if (!stored.get(key)) stored.set(key, text);
  stored.set("work/name.txt", reply.name);
  keep(SEAT, { token, id: reply.id, name: reply.name });
  tellPython();
  door.close();
}

function invite() {
  fill(status, "invited", () => [button(say("join-the-class"), askCode)]);
  html.classList.remove("class-has-work");
  showQuestion(null);
  if (!wasInvited) askCode();
  wasInvited = true;
}

// Sending the work

/** By token: what the teacher has of that pupil's work, and the refusals that have been counted. */
const sentBy = new Map();
const loaded = now();
let lastMove = now();
let wasRefused = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastMove = now()), true);

/** As much as fits in one request. `known` is to be noted once it has arrived. */
function news(folder, token) {
  if (!sentBy.has(token)) sentBy.set(token, new Map());
  const sent = sentBy.get(token);
  const batch = { attempts: [], notes: {}, slips: 0, known: new Map(), isAll: true };
  let room = BATCH_BYTES;
  const add = (id, item, put) => {
    const text = JSON.stringify(item);
    if (sent.get(id) === text) return true;
    const size = new Blob([id, text]).size + 8;
    if (size > room) return (batch.isAll = false);
    room -= size;
    batch.known.set(id, text);
    put();
    return true;
  };
  for (const path of stored.paths().filter((each) => each.startsWith(folder))) {
    const key = path.slice(folder.length);
    const [text, time] = (/^(work|class)\//.test(key) && stored.read(path)) || [];
    if (!time || sent.get(key) === time) continue;
    let items = [];
    if (key.startsWith("work/slip-")) batch.slips += time > loaded;
    else if (key.startsWith("class/")) items = [add(`${key} `, JSON.parse(text), () => (batch.notes[key] = JSON.parse(text)))];
    else if (key.endsWith(".json")) items = stored.attemptsAt(path).map((each) => add(`${key} ${each.id}`, each, () => batch.attempts.push(each)));
    if (items.every(Boolean)) batch.known.set(key, time);
  }
  if (batch.attempts.length) batch.slips = 0; // an exercise's refusals are in its attempts
  return batch;
}

const pageName = () => decodeURI(location.pathname).replace(/^\/(fr\/)?|(\.code)?\.html$/g, "");

async function sync({ token, name }) {
  const { known, isAll, ...batch } = news(stored.learnersPath(""), token);
  const page = pageName();
  const reply = await post("sync", { token, page, idle: Math.max(0, now() - lastMove), ...batch });
  if (read(SEAT)?.token !== token) return; // the next learner has taken over
  if (reply.status === 401) return invite();
  if (reply.status === 429 && !known.size) return;
  if (reply.status !== 200) return showStatus(name, reply.error || say(reply.status ? "sending" : "offline"), false);
  wasInvited = false;
  for (const entry of known) sentBy.get(token).set(...entry);
  for (const key of reply.refused) stored.set(key, null);
  wasRefused ||= reply.refused.includes(`class/${reply.question?.name}.txt`);
  showStatus(reply.name, say(isAll ? "sent" : known.size ? "sending" : "too-much"), isAll);
  keepOrders(JSON.stringify(reply.orders));
  if (page === pageName()) showGate(reply.gate);
  showAssignment(reply.assigned);
  showQuestion(reply.question);
  if (reply.go && reply.go[2] !== read("work/went.txt")) {
    keep("work/went.txt", reply.go[2]);
    goTo(...reply.go);
  }
}

/** A pupil may have handed this tablet over while the network was down. */
async function sendWhatOthersLeft() {
  for (const path of stored.paths().filter((each) => each.endsWith(SEAT) && each !== stored.learnersPath(SEAT))) {
    const { token } = JSON.parse(stored.read(path)[0]);
    const { known, attempts, notes } = news(path.slice(0, -SEAT.length), token);
    const reply = known.size && (await post("sync", { token, attempts, notes }));
    if ([200, 401].includes(reply.status)) for (const entry of known) sentBy.get(token).set(...entry);
  }
}

// Following the teacher

/** With no argument it renews the last ones, so that a vote outlasts a dropped network. */
function keepOrders(orders) {
  const [kept, time] = stored.read("class.txt") ?? [];
  orders ??= kept;
  window.gamecoreHeld = orders && JSON.parse(orders).held;
  if (!orders || (orders === kept && now() - time < RENEW_SECONDS)) return;
  stored.write("class.txt", [orders, now()]);
  tellPython();
}

const addressOf = (page) => encodeURI(`/${html.lang === "en" ? "" : `${html.lang}/`}${page}.html`);
/** Of a lesson, or of its editor. */
const codeCells = () => document.querySelectorAll("[data-cell], .jp-NotebookPanel .jp-CodeCell");
let wanted = null;

/** What follows a held question gives its answer away, so the style sheet closes the lesson there. */
function showGate(gate) {
  const [held, last] = gate ?? [];
  codeCells().forEach((cell, number) => {
    cell.classList.toggle("class-gate", number === last);
    cell.classList.toggle("class-trial", number === last && number > held);
  });
  html.style.setProperty("--class-gate", JSON.stringify(say("after-the-vote")));
}

function goTo(page, cell) {
  [wanted, lastMove] = [{ page, cell }, now()];
  if (pageName() === page) return scrollToWanted();
  const link = document.body.appendChild(make("a", { href: addressOf(page) }));
  link.click(); // the site's script follows it, and keeps Python awake
  link.remove();
}

/** Again and again until the page is awake, since its boards change height as they wake. */
function scrollToWanted() {
  if (wanted?.page !== pageName()) return;
  let cell = codeCells()[wanted.cell];
  if (cell?.matches(".class-gate ~ *")) cell = document.querySelector(".class-gate + *"); // it says why
  cell?.scrollIntoView();
  if (!cell || !document.querySelector("#status.waking")) wanted = null;
}

function showAssignment(assigned) {
  const heading = document.querySelector("main.front h1");
  if (!heading) return;
  const section = document.getElementById("assignment") ?? make("section", { id: "assignment", className: "own" });
  if (!section.isConnected) heading.after(section);
  section.hidden = !assigned.length;
  const entry = ([activity, title, page, cell]) => {
    const soFar = make("small", { className: "so-far", hidden: true });
    Object.assign(soFar.dataset, { activities: activity, begun: "○" });
    return make("li", {}, make("a", { href: addressOf(page), onclick: () => (wanted = { page, cell }) }, title), " ", soFar);
  };
  fill(section, assigned, () => [make("h2", {}, say("assignment")), make("ul", {}, ...assigned.map(entry))]);
}

/** The teacher's own. Its reply is kept as a note, and so waits out a dropped network. */
function showQuestion(question) {
  if (!question) return fill(card, null, () => []);
  const key = `class/${question.name}.txt`;
  const said = question.said ?? (stored.get(key) && say("sending"));
  const answer = (reply) => {
    wasRefused = false;
    keep(key, { question: question.name, reply });
    showQuestion(question);
  };
  card.onsubmit = (event) => (event.preventDefault(), answer(card.elements.typed.value));
  fill(card, [question, said], () => {
    const choices = Object.entries(question.choices).map(([reply, label]) => button(label, () => answer(reply)));
    const box = [make("input", { name: "typed", required: true, maxLength: 40, ariaLabel: question.task }), make("button", {}, say("answer"))];
    const controls = said ? [make("p", {}, said), button(say("close"), () => card.replaceChildren(), "lesser")] : choices.length ? choices : [...box, alarm(wasRefused ? say("not-a-number") : "")];
    return [make("p", {}, make("b", {}, question.task)), ...controls];
  });
}

async function tick() {
  keepOrders();
  scrollToWanted();
  if (read(JOINING)) await takeSeat(read(JOINING));
  if (!read(JOINING)) await (read(SEAT) ? sync(read(SEAT)) : invite());
  await sendWhatOthersLeft();
}

for (;;) {
  const pause = new Promise((resolve) => setTimeout(resolve, TICK_MS));
  await tick().catch((error) => {
    console.error(error);
    showStatus(say("class"), say("no-storage"), false);
  });
  await pause;
}
