// Nothing goes ahead with a rule that has been typed over.
//
// A form marked `data-live` applies itself, and every link and form on the page holds the settings that the page was made
// with. So a click that comes before an edit is applied is held back, and made again on the page that the edit leads to.
// If that page has no such button, as when the rule has a mistake, nothing happens.

import { usualValueOf, valueOf } from "./memory.js";
import { swallow } from "./presses.js";

const CLICKABLE = "#page :is(a[href], button, summary), header a[href]";
/** The edit that is on its way: its form, and promises of whether a first page and then the last one were shown. */
let applying = null;
let latestClick = null;

/** The form with an edit that has not been sent. The rules come first, since the other forms depend on them. */
const unsent = () => document.querySelector("#rules:has([data-typing])") ?? document.querySelector("[data-live]:has([data-typing])");
const isPending = () => Boolean(applying || unsent());

export function beginEdit(form, shown, finished = shown) {
  const edit = { form, finished };
  applying = edit;
  edit.shown = shown.then((isShown) => {
    if (applying === edit) applying = null;
    return isShown;
  });
}

/** Whether a form must wait for another's edit, which would be lost if this one went first. */
export const mustWait = (form) => (applying ? applying.form !== form : unsent()?.id === "rules" && unsent() !== form);

/** Apply each edit in turn. Gives the last one, or null if one was refused, failed or was stopped. */
export async function applyEdits() {
  let edit = { finished: true };
  while (isPending()) {
    if (!applying) unsent().requestSubmit();
    edit = applying;
    if (!edit || (!(await edit.shown) && !applying)) return null;
  }
  return edit;
}

/** Gives a function that finds the same button on a later page: by its id, or else by its words. */
function finderOf(element) {
  const alike = () => [...document.querySelectorAll(CLICKABLE)].filter((each) => each.tagName === element.tagName && each.textContent === element.textContent);
  const index = alike().indexOf(element);
  return () => (element.id ? document.getElementById(element.id) : alike()[index]);
}

addEventListener("click", async (event) => {
  const clicked = event.target.closest(CLICKABLE);
  if (!clicked) return;
  latestClick = event;
  // A live form's own buttons apply or replace the edit.
  if (!isPending() || clicked.closest("[data-live]")) return;
  swallow(event);
  const find = finderOf(clicked);
  const edit = await applyEdits();
  if (edit && !find()) await edit.finished;
  // A move was chosen for the old board, so it is not made on the new one.
  if (edit && latestClick === event && !clicked.matches(".move")) find()?.click();
}, { capture: true });

addEventListener("auxclick", (event) => {
  if (isPending() && event.target.closest("#page a[href]")) swallow(event);
}, { capture: true });

document.addEventListener("input", ({ target }) => {
  const isLive = target.name && target.form?.matches("[data-live]");
  if (!isLive && !target.matches("textarea, input:is([type=number], :not([type]))")) return;
  // Typing a value over with itself is no edit, and must not start the game afresh.
  const isSame = isLive && !applying && valueOf(target) === usualValueOf(target) && !target.validity.badInput;
  target.toggleAttribute("data-typing", !isSame);
});
