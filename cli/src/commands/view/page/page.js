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
let current = 0;

/** @param {number} wanted */
function show(wanted) {
  moves.children[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, wanted));
  element("stage").replaceChildren(templates[current].content.cloneNode(true));
  element("step").textContent = slider.value = String(current);
  about.hidden = true;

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
 * A `data-` attribute of the element that an event reached, or of one around it.
 * @param {Event} event
 * @param {string} name
 * @returns {string | null | undefined}
 */
function dataAt({ target }, name) {
  if (!(target instanceof Element)) return null;
  return target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
}

/** @param {Event} event */
function describeCard(event) {
  const text = document.getElementById(`card-${dataAt(event, "card")}`);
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
  const destination = keys[event.key];
  if (!destination || event.altKey || event.ctrlKey || event.metaKey) return;
  // A focused slider would otherwise take a second step.
  event.preventDefault();
  show(destination());
});
document.addEventListener("click", (event) => {
  const step = dataAt(event, "step");
  if (step) show(Number(step));
});
document.addEventListener("pointerover", describeCard);
slider.addEventListener("input", () => show(slider.valueAsNumber));
window.addEventListener("hashchange", followLink);
followLink();
