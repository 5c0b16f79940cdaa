// Follows links and forms without leaving the page, so that slow work can show progress and be stopped.

import { dressBoards } from "./boards.js";
import "./builder.js";
import { drawCharts } from "./charts.js";
import "./device.js";
import "./diagrams.js";
import { applyEdits, beginEdit, mustWait } from "./edits.js";
import "./film.js";
import { dressForms, fill, mistakeIn } from "./forms.js";
import "./link_maker.js";
import { forgetFields, inLastWay, queryOf, rememberFields, rememberUnapplied, rememberView, rememberWay, restoreFields, restoreUnapplied, resumed, setValue, valueOf, viewOf } from "./memory.js";
import "./mystery.js";
import "./picking.js";
import { released } from "./presses.js";
import { printPages } from "./printing.js";
import { isFirstPageUnfit, takeUp, withLink, withoutLink } from "./pupils_link.js";
import "./ranges.js";
import "./report_page.js";
import { complain, request, save, stops } from "./requests.js";
import "./spots.js";
import "./steppers.js";
import { fieldsOf } from "./submitting.js";
import { currentAddress, isInLab, trusted } from "./transport.js";
import "./worksheet.js";

export { released };

const page = document.getElementById("page");
/** The last reply to each place marked `data-keep-part`, and the address of the page that it was on. */
const keptParts = new Map();
/** What is being posted or downloaded, so that it is not sent a second time meanwhile. */
const sending = new Set();
let going = new AbortController();
let loading = new AbortController();
let parts = Promise.resolve();
let isRenewing = false;
let shown = withoutLink(currentAddress());

export const wholeAddress = () => history.state?.address ?? withoutLink(currentAddress());

export function parsed(reply) {
  const template = document.createElement("template");
  template.innerHTML = reply.text();
  return trusted(template.content);
}

/** Parts load one at a time, in order, so that each can use what the one before worked out. Stop leaves what has come. */
function loadPart(place, address, options) {
  const [{ signal }, stopsBefore, home] = [loading, stops, shown];
  place.setAttribute("aria-busy", "true");
  parts = parts.then(async () => {
    if (signal.aborted) return;
    const control = new AbortController();
    signal.addEventListener("abort", () => control.abort());
    let soFar = null;
    const early = (reply) => {
      soFar = reply;
      place.replaceChildren(parsed(reply));
    };
    const reply = stops === stopsBefore ? await request(address, { control, early, ...options }) : null;
    await released;
    place.removeAttribute("aria-busy");
    if (reply && place.matches(".refreshed")) renew(place, parsed(reply))?.focus({ preventScroll: true });
    else if (reply) place.replaceChildren(parsed(reply));
    else {
      const again = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: "Stopped. Try again" });
      // A form is sent as it now stands, since what it holds may have been put right meanwhile.
      again.addEventListener("click", () => {
        again.remove();
        if (options?.form.isConnected) options.form.requestSubmit();
        else loadPart(place, address, options);
      });
      if (soFar) place.prepend(again);
      else place.replaceChildren(again);
    }
    if ((reply ?? soFar) && place.matches("[data-keep-part]")) keptParts.set(place.id, { home, reply: reply ?? soFar });
    dress(place);
    if (options) place.scrollIntoView({ block: "nearest" });
    if (options) place.querySelector("[data-next]")?.focus();
  });
  return parts;
}

export function dress(within) {
  for (const place of within.querySelectorAll("[data-keep-part]")) {
    const kept = keptParts.get(place.id);
    if (kept?.home === shown) place.replaceChildren(parsed(kept.reply));
  }
  restoreFields(shown, within);
  for (const each of [drawCharts, dressBoards, dressForms]) each(within);
  for (const place of within.querySelectorAll("[data-load]")) {
    const address = place.dataset.load;
    delete place.dataset.load;
    if (place.matches("div")) loadPart(place, address);
    else place.addEventListener("toggle", () => loadPart(place.lastElementChild, address), { once: true });
  }
  within.dispatchEvent(new CustomEvent("dressed", { bubbles: true }));
}

/** Replace what is in a place, keeping what the reader had opened, typed and selected, and each chart until it is
 *  redrawn. Gives the element that stands for the one that had the focus. */
export function renew(place, fresh) {
  const active = document.activeElement;
  const twin = (old) => (old.id ? fresh.getElementById(old.id) : null);
  isRenewing = true;
  for (const old of place.querySelectorAll("details[id]")) twin(old)?.toggleAttribute("open", old.open);
  for (const old of place.querySelectorAll("[data-chart][id], #live")) twin(old)?.append(...old.childNodes);
  for (const old of place.querySelectorAll("[data-keep]:not(input, select, textarea)")) twin(old)?.replaceWith(old);
  for (const old of place.querySelectorAll(":is(select, [type=checkbox])[data-typing]")) {
    if (!twin(old)) continue;
    setValue(twin(old), valueOf(old));
    twin(old).toggleAttribute("data-typing", true);
  }
  for (const old of place.querySelectorAll("textarea, input:is([type=number], :not([type]))")) {
    const box = twin(old);
    if (!box || box === old || !(old.hasAttribute("data-typing") || (old === active && old.value === box.value))) continue;
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (box.hasAttribute(name)) old.setAttribute(name, box.getAttribute(name));
      else old.removeAttribute(name);
    }
    old.defaultValue = box.defaultValue;
    box.replaceWith(old);
  }
  const focus = twin(active);
  // A part that is about to be loaded again shows what it had until then, faded, so that the page does not jump.
  for (const old of place.querySelectorAll(".refreshed[id]")) twin(old)?.append(...old.childNodes);
  place.replaceChildren(fresh);
  isRenewing = false;
  return focus;
}

function swap(reply, isSameView) {
  const active = document.activeElement;
  const wasPlaying = active.closest(".table") || active === document.body;
  loading.abort();
  loading = new AbortController();
  isRenewing = true;
  if (!isSameView) page.replaceChildren();
  delete page.dataset.address; // The first page's address may hold a secret that a room's projector must not.
  const same = renew(page, parsed(reply));
  let focus = active.matches("[data-next]") ? null : same;
  if (wasPlaying) focus ??= page.querySelector("[data-next]");
  document.title = reply.title ? `${reply.title} · Oddsmith` : "Oddsmith";
  if (!isSameView) scrollTo(0, 0);
  (focus || document.getElementById(active.id) || page).focus({ preventScroll: true });
}

/** Note the page that is now shown in the history, and for its tab.
 *
 *  People hand out what is in the address bar, and a seed there would give a whole class the same games. So where a page
 *  has an address `data-without-seed`, the bar shows that, unless the seed came in a link.
 *  The history has the whole address, for Back and for a reload. */
function arrive(replace) {
  const [withoutSeed, seed] = [page.querySelector("[data-without-seed]")?.dataset.withoutSeed, queryOf(shown).get("seed")];
  const isGiven = seed !== null && seed === queryOf(currentAddress()).get("seed") && !history.state?.isOwnSeed;
  const inBar = !isGiven && isInLab(withoutSeed ?? "") ? withoutSeed : shown;
  history[replace ? "replaceState" : "pushState"]({ address: shown, isOwnSeed: !isGiven }, "", withLink(inBar));
  for (const note of page.querySelectorAll("[data-if-seed-given]")) note.hidden = !isGiven;
  const tabs = page.querySelector("[data-kept]");
  if (tabs) rememberView(shown, tabs.dataset.kept);
  if (page.querySelector("#ways-to-simulate")) rememberWay(shown);
  dress(page);
  const onward = page.querySelector("a[data-go-on]")?.getAttribute("href");
  if (isInLab(onward ?? "")) queueMicrotask(() => go(onward, { replace: true })); // So the page is never idle between.
}

/** Gives whether a page was shown. `onShow` hears of the first one, just before it is. */
export async function go(given, { replace = false, onShow, ...options } = {}) {
  const address = takeUp(given);
  going.abort();
  if (viewOf(address) !== viewOf(shown)) loading.abort();
  const control = new AbortController();
  going = control;
  page.setAttribute("aria-busy", "true");
  let isShown = false;
  const show = (reply) => {
    const usual = options.method ? shown : address;
    const target = isInLab(String(reply.address)) ? reply.address : usual;
    const [isSameView, isSamePage] = [viewOf(target) === viewOf(shown), target === shown];
    if (!isShown) onShow?.(reply);
    shown = target;
    swap(reply, isSameView);
    arrive(replace || isShown || isSamePage);
    isShown = true;
  };
  let early = null;
  const showEarly = async (reply) => {
    early = reply;
    await released;
    if (early === reply && going === control) show(reply);
  };
  const reply = await request(address, { control, early: showEarly, isOpening: !page.querySelector(".tabs"), ...options });
  if (reply) early = null;
  await released;
  if (going !== control) return isShown;
  // When the lab gives up or refuses what was posted, the page stays, with its rules and whatever it had got done.
  const hasFailed = reply?.status >= (options.method ? 400 : 500);
  const failure = hasFailed && page.querySelector(".tabs") ? parsed(reply).querySelector(".told") : null;
  if (failure) complain(failure.textContent);
  else if (reply) show(reply);
  if (loading.signal.aborted) loading = new AbortController();
  page.removeAttribute("aria-busy");
  const news = [...page.querySelectorAll("[data-say]")].map((each) => each.innerText);
  document.getElementById("said").textContent = news.join(" ");
  return isShown;
}

/** Take a calculator's list to a game's Class tab, where it waits to be told which result it is. */
async function compareList({ dataset, elements: { game, list } }) {
  if (!(await go(`${dataset.toCompare}${encodeURIComponent(game.value)}/class`)) || !document.getElementById("pasted")) return;
  fill(document.getElementById("pasted"), list.value.replaceAll(" ", "\n"));
  document.getElementById("holding").focus();
  document.getElementById("compared").textContent = "Now choose which result this list holds.";
}

/** Save the file that the lab replies with, or print its pages. The reply's title is a warning, if there is one. */
export async function download(address, options) {
  const reply = await request(address, options);
  if (!reply) return;
  if (reply.status !== 200) return complain(parsed(reply).querySelector(".told").textContent);
  complain(reply.title);
  if (reply.filename) save(reply.bytes, reply.filename, reply.media);
  else await printPages(parsed(reply).querySelector(".printout"));
}

async function once(address, body, send) {
  const key = `${address} ${body?.name ?? body}`;
  if (sending.has(key)) return;
  sending.add(key);
  await send().finally(() => sending.delete(key));
}

/** Once a page shows what these fields held, or something chosen in their place, they need not be kept. */
function letGo(fields, reply) {
  if (reply.status !== 200) return;
  forgetFields(shown, fields);
  for (const field of fields) field.removeAttribute("data-typing");
}

/** Send a live form. If that is stopped, the form goes back to what is in force. If it fails, it is still unsent. */
function applyForm(form, address, edited) {
  const stopsBefore = stops;
  let finished = null;
  const firstShown = new Promise((done) => {
    finished = go(address, { onShow: () => done(true) });
    finished.then(done);
  });
  const settled = firstShown.then((isShown) => {
    if (!isShown && stops !== stopsBefore) {
      form.reset();
      complain("Stopped, so that change was not made.");
    } else if (!isShown && !page.hasAttribute("aria-busy")) for (const field of edited) field.toggleAttribute("data-typing", true);
    return isShown;
  });
  beginEdit(form, settled, finished);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const address = link?.getAttribute("href");
  if (!link || !isInLab(address) || link.hasAttribute("data-leave") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches("[download], [data-print]")) return once(address, "", () => download(address));
  const replaced = document.getElementById(link.dataset.replaces)?.elements ?? [];
  const view = link.id === "tab-simulate" ? inLastWay(address) : address;
  go(link.hasAttribute("data-resume") ? resumed(view) : view, { replace: link.hasAttribute("data-replace"), onShow: (reply) => letGo(replaced, reply) });
});

/** What is posted is a chosen file, or else the text in a box. */
function bodyOf(form) {
  const box = (form.dataset.body && document.getElementById(form.dataset.body)) ?? form.querySelector("textarea[data-body]");
  return form.querySelector("input[data-body]")?.files[0] ?? box?.value ?? "";
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.toCompare) return compareList(form);
  if (isRenewing) return; // A box that is being moved to the new page reports its half-typed text as a change.
  const isLive = form.matches("[data-live]");
  if (mustWait(form)) {
    const id = form.querySelector("[id]")?.id;
    if ((await applyEdits()) && !isLive) document.getElementById(id)?.form?.requestSubmit();
    return;
  }
  if (mistakeIn(form)) return complain(mistakeIn(form));
  const edited = form.querySelectorAll("[data-typing]");
  if (isLive && !edited.length) return;
  for (const field of edited) field.removeAttribute("data-typing");
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  // Fields always go in the address.
  const [values, body] = [fieldsOf(form, event.submitter), bodyOf(form)];
  if (body instanceof File) values.set("name", body.name);
  const [address, options] = [`${action}?${values}`, form.method === "post" ? { method: "POST", body } : {}];
  if ((event.submitter ?? form).matches("[data-download], [data-print]")) once(address, body, () => download(address, options));
  else if (form.dataset.into) once(address, body, () => loadPart(document.getElementById(form.dataset.into), address, { ...options, form }));
  else if (isLive) applyForm(form, address, edited);
  else if (options.method) once(address, body, () => go(address, options));
  else go(address, { onShow: (reply) => letGo([...form.elements].filter((field) => field.name), reply) });
});

// These listen on the window, so that they come after the listeners that fill in one field from another.
for (const name of ["input", "change"]) {
  addEventListener(name, () => {
    if (!isRenewing) rememberFields(shown, page);
  });
}

addEventListener("pagehide", () => rememberUnapplied(shown, page));
addEventListener("dressed", function restoreOnce() {
  if (document.getElementById("first-rules")) return; // The static site shows those before the page that has the fields.
  removeEventListener("dressed", restoreOnce);
  restoreUnapplied(shown);
});

addEventListener("popstate", () => {
  takeUp(currentAddress());
  go(wholeAddress(), { replace: true });
});

if (isFirstPageUnfit) page.replaceChildren();
if (isFirstPageUnfit || page.hasAttribute("aria-busy") || wholeAddress() !== shown) go(wholeAddress(), { replace: true });
else {
  shown = page.dataset.address || shown;
  arrive(true);
}
