// The browser's side of motion.py. Beats are played on a canvas of our own, laid over the board.
// The board under it shows the end of the move all along, so to stop is to take the cover away.

const SPEED_KEY = "gamecore-speed";
/** How many times longer a beat takes, and the seconds for which its caption then stays. */
const SPEEDS = { slow: [2.5, 1.3], normal: [1, 0], fast: [0.5, 0], off: [0, 0] };
/** The motion under way on each board, by its canvas. */
const reels = new Map();
let chosenSpeed = null;

function speed() {
  try {
    chosenSpeed = localStorage.getItem(SPEED_KEY) ?? chosenSpeed;
  } catch {} // a browser may refuse its storage: the choice then lasts as long as the page
  if (Object.hasOwn(SPEEDS, chosenSpeed)) return chosenSpeed;
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? "off" : "normal";
}

function showSpeed() {
  for (const control of all(".gc-speed select")) control.value = speed();
}

function chooseSpeed(name) {
  chosenSpeed = name;
  try {
    localStorage.setItem(SPEED_KEY, name);
  } catch {}
  showSpeed();
}

// Drawing

const mix = (a, b, share) => a + (b - a) * share;
const within = ([from, to], time) => Math.min(1, Math.max(0, (time - from) / (to - from)));
const eased = (share) => (1 - Math.cos(Math.PI * share)) / 2;

function draw(pen, calls) {
  for (const [name, values] of calls) {
    if (typeof pen[name] === "function") pen[name](...values);
    else pen[name] = values[0];
  }
}

function copyOf(source, width = source.width, height = source.height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  pen.drawImage(source, 0, 0, width, height);
  return pen;
}

/** [x, y, angle] at that share of the way. A piece that "steps" slows down at each point. */
function poseOn(path, share, steps) {
  if (path.length === 1) return path[0];
  const legs = path.slice(1).map(([x, y], n) => (steps ? 1 : Math.hypot(x - path[n][0], y - path[n][1]) || 1));
  let way = (steps ? share : eased(share)) * legs.reduce((sum, leg) => sum + leg);
  let leg = 0;
  while (leg < legs.length - 1 && way > legs[leg]) way -= legs[leg++];
  const [from, to, part] = [path[leg], path[leg + 1], steps ? eased(way) : way / legs[leg]];
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return [mix(from[0], to[0], part), mix(from[1], to[1], part), from[2] + turn * part];
}

/** One look becomes the other: by stretching if they have the same shapes, or else by fading. */
function drawBetween(pen, [before, after], share) {
  if (before.length !== after.length || before.some(([name], n) => name !== after[n][0])) {
    const opacity = pen.globalAlpha;
    pen.globalAlpha = opacity * Math.min(1, 2 - 2 * share);
    draw(pen, before);
    pen.globalAlpha = opacity * Math.min(1, 2 * share);
    return draw(pen, after);
  }
  const between = (a, b) => (typeof a === "number" ? mix(a, b, share) : share < 0.5 ? a : b);
  draw(pen, before.map(([name, values], n) => [name, values.map((a, i) => between(a, after[n][1][i]))]));
}

/** [x, y, w, h] around a piece at that time, however it is turned or grown, with its outline. */
function boxOf({ path, motion, during, reach }, time) {
  const [x, y] = poseOn(path, within(during, time), motion === "step");
  const half = (reach + 6) * (motion === "burst" ? 1.4 : 1);
  return [x - half, y - half, 2 * half, 2 * half];
}

/** The boxes that some calls redraw. */
const boxesOf = (calls) => calls.filter(([name]) => name === "rect").map(([, box]) => box);

function drawFlight(pen, { looks, path, motion, during }, time) {
  const share = within(during, time);
  if (motion === "burst" && !share) return;
  const [x, y, angle] = poseOn(path, share, motion === "step");
  pen.save();
  pen.translate(x, y);
  pen.rotate(((angle + (motion === "roll" ? 360 * eased(share) : 0)) * Math.PI) / 180);
  if (motion === "flip") pen.scale(Math.abs(Math.cos(Math.PI * share)), 1);
  if (motion === "burst") pen.scale(0.4 + share, 0.4 + share);
  if (motion === "burst" || motion === "vanish") pen.globalAlpha = 1 - within([0.7, 1], share);
  if (motion === "flip" || motion === "roll") draw(pen, looks[share < 0.5 ? 0 : 1]);
  else drawBetween(pen, looks, eased(share));
  pen.restore();
}

// Playing

class Reel {
  beats = [];
  beat = null;
  /** Where the stage shows what is no longer so. */
  stale = [];
  waitsAhead = 0;
  hurried = false;
  held = false;

  constructor(board) {
    this.board = board;
    this.panel = board.closest(".gc");
    // With the screen's own pixels, so that the browser need not scale every frame.
    this.stage = copyOf(board, ...[board.offsetWidth, board.offsetHeight].map((n) => Math.round(n * devicePixelRatio)));
    this.stage.canvas.className = "gc-stage";
    this.caption = Object.assign(document.createElement("div"), { className: "gc-caption" });
    all(`.gc-over-${addressOf(board)}`)[0]?.append(this.caption);
    board.parentElement.append(this.stage.canvas);
    this.panel.classList.add("gc-moving");
    reels.set(board, this);
  }

  add(beat, film) {
    if (beat.first) {
      beat.boards = [copyOf(this.board), copyOf(this.board)]; // now, before the end of this move is drawn on it
      this.waitsAhead += beat.waitsInFilm;
      this.film = film;
    }
    this.beats.push(beat);
    if (!this.request) this.tick(performance.now());
  }

  tick(now) {
    if (!isShown(this.board)) return this.end();
    const [slowness, pause] = this.hurried ? SPEEDS.off : SPEEDS[speed()];
    if (!slowness && !this.waitsAhead) return this.end();
    const length = () => 1000 * this.beat.seconds * slowness;
    const ending = () => this.began + length() + (this.beat.caption ? 1000 * pause : 0);
    while (!this.beat || (now >= ending() && !this.beat.waits)) {
      if (!this.beats.length && this.beat?.last) return this.end();
      if (!this.beats.length) break; // the next is still on its way
      this.begin(this.beats.shift(), this.beat ? Math.max(ending(), now - 30) : now - 16);
    }
    const time = slowness && length() ? within([0, length()], now - this.began) : 1;
    if (time !== this.painted && (slowness || this.beat.waits || !this.shown)) this.paint(time);
    this.held = this.beat.waits && time === 1;
    this.panel.classList.toggle("gc-held", this.held);
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = this.board;
    this.stage.canvas.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.request = requestAnimationFrame((later) => this.tick(later));
  }

  begin(beat, when) {
    // `start` is the board before the beat, and `ground` the board after it.
    if (beat.boards) [this.start, this.ground] = beat.boards;
    else draw(this.start, this.beat.change);
    draw(this.start, beat.lift);
    draw(this.ground, [...beat.lift, ...beat.change]);
    if (beat.caption || beat.last) this.caption.innerHTML = beat.caption;
    this.stale.push(...boxesOf(beat.lift));
    if (this.beat && this.changed !== 1) this.stale.push(...boxesOf(this.beat.change));
    if (this.beat && beat.boards) this.stale.push([0, 0, this.board.width, this.board.height]);
    Object.assign(this, { beat, began: when, painted: null, changed: null });
  }

  /** Only what differs from the last frame is painted: a whole board takes too long. */
  paint(time) {
    const { stage: pen, beat } = this;
    // What a piece brings about shows as it arrives.
    const changed = beat.change.length ? within([beat.path ? 0.55 : 0, beat.path ? 1 : 0.6], time) : 1;
    const flying = beat.flights.map((flight) => boxOf(flight, time));
    const fading = changed === (this.changed ?? 0) ? [] : boxesOf(beat.change);
    const { width, height } = pen.canvas;
    const zoom = (beat.density * width) / this.start.canvas.width;
    pen.save();
    pen.beginPath();
    for (const box of [...this.stale, ...flying, ...fading]) {
      const [x, y, w, h] = box.map((n) => Math.floor(n * zoom));
      pen.rect(x, y, w + 2, h + 2);
    }
    pen.clip();
    if (changed < 1) pen.drawImage(this.start.canvas, 0, 0, width, height);
    pen.globalAlpha = changed;
    if (changed > 0) pen.drawImage(this.ground.canvas, 0, 0, width, height);
    Object.assign(pen, { globalAlpha: 1, lineJoin: "round", lineCap: "round" });
    pen.scale(zoom, zoom);
    for (const flight of beat.flights) drawFlight(pen, flight, time);
    pen.restore();
    Object.assign(this, { painted: time, changed, stale: flying, shown: true });
  }

  /** Go on from a beat that waits. Otherwise go straight to the next such beat, or to the end. */
  skip() {
    this.hurried = !this.held;
    if (this.held) {
      this.beat.waits = false;
      this.waitsAhead -= 1;
    }
    cancelAnimationFrame(this.request);
    this.tick(performance.now());
  }

  end() {
    cancelAnimationFrame(this.request);
    this.stage.canvas.remove();
    this.caption.remove();
    this.panel.classList.remove("gc-moving", "gc-held");
    reels.delete(this.board);
    tell(this.board, { kind: "rested", film: this.film });
  }
}

const reelsIn = (element) => [...reels.values()].filter(({ board }) => element?.contains(board));
const endAll = (element = document) => reelsIn(element).forEach((reel) => reel.end());

function receive(model, { kind, to, film, text }) {
  if (kind !== "beat" && kind !== "halt") return;
  const boards = all(`canvas.${to}`).filter(isShown);
  if (kind === "halt") return boards.forEach(endAll);
  const beat = JSON.parse(text);
  beat.path = beat.flights.some(({ path }) => path.length > 1);
  const plays = boards.length && (speed() !== "off" || beat.waitsInFilm || reels.has(boards[0]));
  if (beat.first && !plays) return model.send({ to, kind: "rested", film });
  for (const board of boards) {
    (reels.get(board) ?? (beat.first ? new Reel(board) : null))?.add({ ...beat }, film);
  }
}

function install() {
  shared.motion = { reels, end: endAll };
  listen(["click", "input", "keydown"], (event) => {
    const { target: control, type } = event;
    if (control.matches?.(".gc-speed select")) return type === "input" && chooseSpeed(control.value);
    const [reel] = reelsIn(control.closest?.(".gc"));
    if (!reel || (type === "keydown" && event.key !== "Enter")) return;
    if (type === "click" && !control.closest("button, select, input")) return;
    if (reel.held && control.closest(".gc-go-on, .gc-next")) {
      event.stopImmediatePropagation();
      event.preventDefault();
      reel.skip();
    } else if (event.detail < 2 || type !== "click" || control.closest(".gc-repeats")) reel.end();
  });
  listen(["storage"], showSpeed);
}

part({ install, receive, decorate: showSpeed });
