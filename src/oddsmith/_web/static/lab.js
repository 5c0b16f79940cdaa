// Follows links and forms without leaving the page, so that slow work can show progress and be stopped.

import { dressBoards } from "./boards.js";
import { drawCharts } from "./charts.js";
import { dressForms } from "./forms.js";
import { complain, request, save, stops } from "./requests.js";
import { currentAddress, isInLab, trusted } from "./transport.js";

const page = document.getElementById("page");
let going = new AbortController();
let loading = new AbortController();
let parts = Promise.resolve();
let editing = null;
let isRenewing = false;
let shown = currentAddress();

export function parsed(reply) {
  const template = document.createElement("template");
  template.innerHTML = reply.text();
  return trusted(template.content);
}

/** Parts load one at a time, in order, so that each can use what the one before worked out. */
function loadPart(place, address, options) {
  const [{ signal }, stopsBefore] = [loading, stops];
  place.setAttribute("aria-busy", "true");
  parts = parts.then(async () => {
    if (signal.aborted) return;
    const control = new AbortController();
    signal.addEventListener("abort", () => control.abort());
    const reply = stops === stopsBefore ? await request(address, { control, ...options }) : null;
    place.removeAttribute("aria-busy");
    if (reply) place.replaceChildren(parsed(reply));
    else {
      const again = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Stopped. Try again" });
      again.addEventListener("click", () => (again.remove(), loadPart(place, address, options)));
      place.replaceChildren(again);
    }
    dress(place);
    if (options) place.scrollIntoView({ block: "nearest" });
    if (options) place.querySelector("[data-next]")?.focus();
  });
}

export function dress(within) {
  for (const each of [drawCharts, dressBoards, dressForms]) each(within);
  for (const place of within.querySelectorAll("[data-load]")) {
    const address = place.dataset.load;
    delete place.dataset.load;
    if (place.matches("div")) loadPart(place, address);
    else place.addEventListener("toggle", () => loadPart(place.lastElementChild, address), { once: true });
  }
  within.dispatchEvent(new CustomEvent("dressed", { bubbles: true }));
}

// A button that is replaced between press and release gets no click, so nothing is replaced while one is held.
export let released = Promise.resolve();
addEventListener("pointerdown", () => {
  released = new Promise((done) => {
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(done, 30), { once: true });
    setTimeout(done, 1500);
  });
});

/** Replace what is in a place, keeping what the reader had opened, typed and selected, and each chart until it is
 *  redrawn. Gives the element that stands for the one that had the focus. */
export function renew(place, fresh) {
  const [active, twin] = [document.activeElement, (old) => old.id && fresh.getElementById(old.id)];
  for (const old of place.querySelectorAll("details[id]")) twin(old)?.toggleAttribute("open", old.open);
  for (const old of place.querySelectorAll("[data-chart][id], #live")) twin(old)?.append(...old.childNodes);
  for (const old of place.querySelectorAll("[data-keep]")) twin(old)?.replaceWith(old);
  for (const old of place.querySelectorAll("textarea, input:is([type=number], :not([type]))")) {
    const box = twin(old);
    if (!box || box === old || !(old.dataset.typing || (old === active && old.value === box.value))) continue;
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (box.hasAttribute(name)) old.setAttribute(name, box.getAttribute(name));
      else old.removeAttribute(name);
    }
    box.replaceWith(old);
  }
  const focus = twin(active);
  isRenewing = true;
  place.replaceChildren(fresh);
  isRenewing = false;
  return focus;
}

function swap(reply, isSameView) {
  const active = document.activeElement;
  const wasPlaying = active.closest(".table") || active === document.body;
  loading.abort();
  loading = new AbortController();
  if (!isSameView) page.replaceChildren();
  const same = renew(page, parsed(reply));
  const focus = (!active.matches("[data-next]") && same) || (wasPlaying && page.querySelector("[data-next]"));
  document.title = reply.title ? `${reply.title} · Oddsmith` : "Oddsmith";
  if (!isSameView) scrollTo(0, 0);
  (focus || document.getElementById(active.id) || page).focus({ preventScroll: true });
  dress(page);
}

export async function go(address, { replace = false, ...options } = {}) {
  going.abort();
  if (address.split("?")[0] !== shown.split("?")[0]) loading.abort();
  const control = (going = new AbortController());
  page.setAttribute("aria-busy", "true");
  const show = (reply) => {
    const target = isInLab(String(reply.address)) ? reply.address : options.method ? currentAddress() : address;
    const isSameView = target.split("?")[0] === shown.split("?")[0];
    history[replace || target === currentAddress() ? "replaceState" : "pushState"](null, "", target);
    [replace, shown] = [true, target];
    swap(reply, isSameView);
  };
  const reply = await request(address, { control, early: show, ...options });
  await released;
  if (going !== control) return;
  if (reply) show(reply);
  else if (loading.signal.aborted) loading = new AbortController();
  page.removeAttribute("aria-busy");
  const news = [...page.querySelectorAll("[data-say]")].map((each) => each.innerText);
  document.getElementById("said").textContent = news.join(" ");
}

/** Take a calculator's list to a game's Class tab, where it waits to be told which result it is. */
async function compareList({ dataset, elements: { game, list } }) {
  await go(`${dataset.toCompare}${encodeURIComponent(game.value)}/class`);
  document.getElementById("pasted").value = list.value.replaceAll(" ", "\n");
  document.getElementById("holding").focus();
  document.getElementById("compared").textContent = "Now choose which result this list holds.";
}

async function download(address, options) {
  const reply = await request(address, options);
  if (reply?.filename) save(reply.bytes, reply.filename, reply.media);
  // A file's title is a warning about it, if there is one.
  if (reply) complain(reply.filename ? reply.title : parsed(reply).querySelector(".told").textContent);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !isInLab(link.getAttribute("href")) || link.hasAttribute("data-leave") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // The click may be what ended an edit. Then the link to follow is the one on the page that the edit leads to.
  const edit = link.id && editing;
  if (edit) await edit;
  const now = (edit && document.getElementById(link.id)) || link;
  if (now.hasAttribute("download")) download(now.getAttribute("href"));
  else go(now.getAttribute("href"), { replace: now.hasAttribute("data-replace") });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.toCompare) return compareList(form);
  if (isRenewing) return; // A box that is being moved to the new page reports its half-typed text as a change.
  for (const field of form.querySelectorAll("[data-typing]")) delete field.dataset.typing;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new URLSearchParams(new FormData(form, event.submitter));
  // A question that is typed but not yet asked outlasts a change of rule.
  if (form.id === "rules" && document.getElementById("q")) values.set("q", document.getElementById("q").value);
  // Fields always go in the address. What is posted is a chosen file, or else the text in a box.
  const file = form.querySelector("input[data-body]")?.files[0];
  if (file) values.set("name", file.name);
  const body = file ?? ((form.dataset.body && document.getElementById(form.dataset.body)) ?? form.querySelector("textarea[data-body]"))?.value ?? "";
  const [address, options] = [`${action}?${values}`, form.method === "post" ? { method: "POST", body } : {}];
  if ((event.submitter ?? form).hasAttribute("data-download")) download(address, options);
  else if (form.dataset.into) loadPart(document.getElementById(form.dataset.into), address, options);
  else {
    const gone = go(address, options);
    if (form.matches("[data-live]")) (editing = gone).then(() => editing === gone && (editing = null));
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea, input:is([type=number], :not([type]))")) target.dataset.typing = "yes";
});

addEventListener("popstate", () => go(currentAddress(), { replace: true }));

if (page.hasAttribute("data-empty") || (page.hasAttribute("data-gallery") && shown !== "#/")) go(currentAddress(), { replace: true });
else {
  if (page.dataset.address) history.replaceState(null, "", (shown = page.dataset.address));
  dress(page);
}
