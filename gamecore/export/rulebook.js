// Shows the rules that have every word typed, whatever its case, its accents and its language.
const box = document.querySelector("input");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => plain(text).replaceAll("œ", "oe").match(/[\p{L}\d]+/gu) ?? [];

function search() {
  // "arrows" finds "arrow".
  const wanted = wordsOf(box.value).map((word) => word.replace(/(...)[sx]$/, "$1"));
  for (const rule of document.querySelectorAll("article")) {
    const words = wordsOf(rule.dataset.words);
    rule.hidden = !wanted.every((start) => words.some((word) => word.startsWith(start)));
  }
  for (const chapter of document.querySelectorAll("section")) {
    chapter.hidden = !chapter.querySelector("article:not([hidden])");
  }
  document.querySelector("nav").hidden = wanted.length > 0;
  document.getElementById("none-found").hidden = !!document.querySelector("section:not([hidden])");
}

function goTo(id) {
  const target = document.getElementById(id);
  if (!target) return;
  box.value = "";
  search();
  document.querySelector(".cited")?.classList.remove("cited");
  target.classList.add("cited");
  // Not scrollIntoView, which would also move the notebook around this page.
  scrollBy(0, target.getBoundingClientRect().top - 70);
}

box.addEventListener("input", search);
// In a notebook the page has no address, and a link would open the notebook itself.
document.querySelector("nav").addEventListener("click", (click) => {
  click.preventDefault();
  goTo(click.target.hash?.slice(1));
});
addEventListener("hashchange", () => goTo(location.hash.slice(1)));
goTo(document.querySelector("main").dataset.opensAt || location.hash.slice(1));
