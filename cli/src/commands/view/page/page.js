// Steps through a replay. Each step's markup is a finished template, which this only swaps in.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page lacks #${id}`);
  return found;
}

const templates = element("steps").querySelectorAll("template");
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const moves = element("moves");
const about = element("about");
const last = templates.length - 1;
/** Browsers ignore or refuse a flood of changes to the address: so many in so many ms are safe. */
const burst = { changes: 40, time: 10_000, pause: 200 };
let current = 0;
let recentChanges = 0;
let postponed = 0;

function writeAddress() {
  history.replaceState(null, "", `#${current}`);
  recentChanges += 1;
  setTimeout(() => recentChanges--, burst.time);
}

function updateAddress() {
  clearTimeout(postponed);
  if (recentChanges < burst.changes) writeAddress();
  else postponed = setTimeout(writeAddress, burst.pause);
}

/** A review has a column of its curve, and a note, for each turn and for the end. */
const columns = [...document.querySelectorAll("#curve button")];
const notes = document.querySelectorAll("#notes article");

function showTurn() {
  const begun = columns.filter((column) => Number(dataAt(column, "from")) <= current);
  columns.forEach((column, index) => {
    const isNow = index === begun.length - 1;
    column.classList.toggle("now", isNow);
    notes[index].toggleAttribute("hidden", !isNow);
  });
}

/** @param {number} wanted */
function show(wanted) {
  moves.children[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, wanted));
  const [headline, ...rest] = document.importNode(templates[current].content, true).children;
  element("headline").replaceChildren(headline);
  element("stage").replaceChildren(...rest);
  element("step").textContent = slider.value = String(current);
  about.hidden = true;
  updateAddress();
  showTurn();

  // The news of a loop is how it ends.
  const loop = document.querySelector(".story:has(details)");
  if (loop) loop.scrollTop = loop.scrollHeight;

  const move = /** @type {HTMLElement} */ (moves.children[current]);
  move.setAttribute("aria-current", "step");
  moves.scrollTop = move.offsetTop - moves.clientHeight / 2;
}

/** @type {Record<string, () => number>} */
const buttons = {
  first: () => 0,
  back: () => current - 1,
  next: () => current + 1,
  last: () => last,
};

/** @type {Record<string, (() => number) | undefined>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.next,
  End: buttons.last,
};

/**
 * A `data-` attribute of an element, or of one around it.
 * @param {EventTarget | null} target
 * @param {string} name
 * @returns {string | null | undefined}
 */
function dataAt(target, name) {
  if (!(target instanceof Element)) return null;
  return target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
}

/** @param {string | null | undefined} card */
function describe(card) {
  const text = document.getElementById(`card-${card}`);
  about.hidden = !text;
  if (text) about.replaceChildren(...text.cloneNode(true).childNodes);
}

/** Opens `page.html#12` at step 12. */
function followLink() {
  show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : slider.valueAsNumber);
}

for (const [id, destination] of Object.entries(buttons)) {
  element(id).addEventListener("click", () => show(destination()));
}
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") describe(null);
  const destination = keys[event.key];
  if (!destination || event.altKey || event.ctrlKey || event.metaKey) return;
  // A focused slider would otherwise take a second step.
  event.preventDefault();
  show(destination());
});
document.addEventListener("click", (event) => {
  const step = dataAt(event.target, "step");
  if (step) show(Number(step));
});
document.addEventListener("pointerover", ({ target }) => {
  // Tab can scroll the page under a resting pointer.
  describe(dataAt(target, "card") ?? dataAt(document.querySelector(":focus-visible"), "card"));
});
document.addEventListener("focusin", ({ target }) => describe(dataAt(target, "card")));
document.addEventListener("focusout", () => describe(null));
slider.addEventListener("input", () => show(slider.valueAsNumber));
window.addEventListener("hashchange", followLink);
followLink();
