// Keeps a result off the page until its film has ended.
//
// The new page is all there from the start, for a screen reader and for the keyboard. But each element marked
// `data-after-film` is out of sight, and a copy of how it looked at the last press stands in for it. Nothing stands in for one marked
// `data-private`, which only the person who pressed may see.

const NOT_COPIED = /^(id|for|name|aria-.*|data-(say|next|key|load|chart|watch|keep|live|after-film|pickable|addable))$/;
let copies = new Map();
let held = [];

const waiting = () => [...document.querySelectorAll("[data-after-film]:not([data-after-film] *)")];

export function noteLooks() {
  copies = new Map(waiting().filter((element) => !element.matches("[data-private]")).map((element) => [element.id, element.cloneNode(true)]));
}

function standIn(copy) {
  for (const part of [copy, ...copy.querySelectorAll("*")]) {
    if (part instanceof SVGElement && !part.hasAttribute("tabindex")) continue;
    if (part.id) part.dataset.standsFor = part.id;
    for (const name of part.getAttributeNames()) if (NOT_COPIED.test(name)) part.removeAttribute(name);
    if (part.matches("a, button, input, select, textarea, summary, [tabindex]")) part.setAttribute("tabindex", "-1");
  }
  copy.setAttribute("aria-hidden", "true");
  copy.classList.add("stand-in");
  return copy;
}

export function hold() {
  const sizes = waiting().map((element) => [element, element.offsetWidth, getComputedStyle(element).minHeight]);
  for (const [element, width, minHeight] of sizes) {
    const copy = element.id && copies.has(element.id) ? standIn(copies.get(element.id)) : null;
    element.classList.add("held");
    held.push({ element, copy });
    if (!copy) continue;
    // It keeps its width, so that a chart in it is drawn as it will be seen.
    element.style.width = `${width}px`;
    element.classList.add("aside");
    copy.style.minHeight = minHeight;
    element.after(copy);
  }
  copies = new Map();
}

export function release() {
  for (const { element, copy } of held) {
    copy?.remove();
    element.classList.remove("held", "aside");
    element.style.removeProperty("width");
  }
  held = [];
}

/** Where a part of the page will be on the screen once it is released. */
export function boxOf(part) {
  const box = part.getBoundingClientRect();
  const { element, copy } = held.find((each) => each.element.contains(part)) ?? {};
  if (!copy) return box;
  const [from, to] = [element.getBoundingClientRect(), copy.getBoundingClientRect()];
  return new DOMRect(box.x + to.x - from.x, box.y + to.y - from.y, box.width, box.height);
}

const label = (control) => (control?.firstElementChild ?? control)?.textContent.trim();

/** For a press on what is held or stands in for it: the real control, if it still says what the person saw; or else null.
 *  For any other press it is undefined. So "Roll" rolls again, but never starts a new game or makes a move unseen. */
export function meantBy(target) {
  const { copy } = held.find((each) => each.element.contains(target) || each.copy?.contains(target)) ?? {};
  if (copy === undefined) return undefined;
  const pressed = target.closest("a, button, summary, input");
  const id = pressed?.dataset.standsFor ?? pressed?.id;
  if (!id || !copy) return null;
  const [real, seen] = [document.getElementById(id), copy.querySelector(`[data-stands-for="${CSS.escape(id)}"]`)];
  return real && seen && label(real) === label(seen) ? real : null;
}
