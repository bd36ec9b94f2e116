const $ = (id) => document.getElementById(id);
const { strings, reels, ending } = JSON.parse($("data").textContent);
if (ending) reels.push({ slides: [ending], stops: {} });
const reel = () => reels[$("plan").value];
const last = () => reel().slides.length - 1;
let index = 0;
let timer = null;

function unpack(runs = []) {
  const parts = [];
  for (let i = 0; i < runs.length; i += 2) parts.push(...strings.slice(runs[i], runs[i] + runs[i + 1]));
  return parts;
}

function show(wanted) {
  index = wanted;
  const slide = reel().slides[index];
  // The only markup in the data is the board, whose texts were escaped when it was drawn.
  const board = $("close").checked ? slide.board : (slide.whole ?? slide.board);
  $("board").firstElementChild.innerHTML = unpack(board).join("");
  $("board").firstElementChild.setAttribute("aria-label", strings[slide.sentence]);
  $("board").firstElementChild.viewBox.baseVal.height = slide.height;
  $("board").firstElementChild.setAttribute("height", slide.height);
  for (const id of ["clock", "sentence", "rule"]) $(id).textContent = strings[slide[id]];
  $("words").textContent = unpack(slide.words).join("\n");
  $("sentence").classList.toggle("refused", Boolean(slide.refused));
  $("count").textContent = `${index}/${last()}`;
  $("slider").max = last();
  $("slider").value = index;
  if (index === last()) autoPlay(false);
}

function step(direction) {
  const plan = $("plan").selectedIndex + direction;
  if (index === (direction > 0 ? last() : 0)) {
    if (!reels[plan]) return;
    $("plan").selectedIndex = plan;
    return show(direction > 0 ? 0 : last());
  }
  const stops = reel().stops[$("unit").value];
  show((direction > 0 ? stops.find((s) => s > index) : stops.findLast((s) => s < index)) ?? index);
}

function autoPlay(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => step(1), 1400) : null;
  $("auto").setAttribute("aria-pressed", on);
}

$("first").onclick = $("plan").onchange = () => show(0);
$("back").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("last").onclick = () => show(last());
$("close").onchange = () => show(index);
$("slider").oninput = () => show(Number($("slider").value));
$("auto").onclick = () => {
  if (index === last()) show(0);
  autoPlay(timer === null);
};
// A presenter's remote sends Page Up and Page Down.
const keys = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(keys[event.key]);
};
$("closing").hidden = !reels[0].slides[0].whole;
$("plans").hidden = reels.length < 2;
show(0);
