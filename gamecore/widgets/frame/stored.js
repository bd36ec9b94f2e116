// What this browser keeps: an item of localStorage for each path of store.py. That needs no https,
// and tabs hear each other. This file stands alone, so that a page with no Python can load it too.

// Sites on one host share their storage, so each has a prefix of its own. Items that name no site
// may be any site's: they show wherever there is nothing newer.
const NO_SITE = "gamecore:";
const FIRST_LEARNER = "00000000";
const own = () => (window.gamecoreSite ? `gamecore@${window.gamecoreSite}:` : NO_SITE);

function pathOf(name) {
  const prefix = [own(), NO_SITE].find((each) => name.startsWith(each));
  return prefix && name.slice(prefix.length);
}

const paths = () => [...new Set(Object.keys(localStorage).map(pathOf).filter(Boolean))];

/** Its text and its time, or null. */
function read(path) {
  const item = localStorage.getItem(own() + path) ?? localStorage.getItem(NO_SITE + path);
  const [, time, text] = /^([\d.]+) (.*)$/s.exec(item) ?? [];
  return time ? [text, Number(time)] : null;
}

function write(path, value) {
  if (value) localStorage.setItem(own() + path, `${value[1]} ${value[0]}`);
  else for (const prefix of [own(), NO_SITE]) localStorage.removeItem(prefix + path);
}

function learnersPath(key) {
  const learner = read("learner.txt")?.[0] ?? FIRST_LEARNER;
  return learner === FIRST_LEARNER ? key : `learners/${learner}/${key}`;
}

// The present learner's text under a key. A null deletes it, and a refusal throws.
const get = (key) => read(learnersPath(key))?.[0] ?? null;
const set = (key, text) => write(learnersPath(key), text === null ? null : [text, Date.now() / 1000]);

function attemptPaths() {
  const folder = learnersPath("work/");
  return paths().filter((path) => path.startsWith(folder) && path.endsWith(".json"));
}

function attemptsAt(path) {
  try {
    return JSON.parse(read(path)[0]).attempts ?? [];
  } catch {
    return []; // one damaged item must not hide the others
  }
}

/** By the name of each activity that the present learner has begun, whether it is solved. */
function solvedSoFar() {
  let attempts;
  try {
    attempts = attemptPaths().flatMap(attemptsAt);
  } catch {
    attempts = []; // storage is denied
  }
  attempts = attempts.filter((each) => !window.gamecoreHeld?.includes(each.exercise)); // in a vote
  const solved = new Map();
  const answered = new Set();
  for (const each of attempts.sort((a, b) => (a.started < b.started ? -1 : 1))) {
    // Only a question's first answer counts, and one right answer does not finish practice.
    const counts = !answered.has(each.exercise) && each.activity !== "practice";
    solved.set(each.exercise, Boolean(solved.get(each.exercise) || (counts && each.solved)));
    if (each.answer) answered.add(each.exercise);
  }
  return solved;
}

/** Whether the present learner has done anything since they last downloaded their work. */
function hasUndownloadedWork() {
  try {
    const since = read(learnersPath("work/downloaded.txt"))?.[1] ?? 0;
    return attemptPaths().some((path) => read(path)?.[1] > since);
  } catch {
    return false;
  }
}

window.gamecoreStored = { pathOf, paths, read, write, learnersPath, get, set, attemptsAt, solvedSoFar, hasUndownloadedWork };
