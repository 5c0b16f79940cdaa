// Follows links and forms without leaving the page, so that slow work can show progress and be stopped.

import { dressBoards } from "./boards.js";
import { drawCharts } from "./charts.js";
import { dressForms } from "./forms.js";
import { complain, request, save } from "./requests.js";
import { currentAddress, isInLab, trusted } from "./transport.js";

const page = document.getElementById("page");
let going = new AbortController();
let loading = new AbortController();
let parts = Promise.resolve();
let shown = currentAddress();

function parsed(reply) {
  const template = document.createElement("template");
  template.innerHTML = reply.text();
  return trusted(template.content);
}

/** Parts load one at a time, in order, so that each can use what the one before worked out. */
function loadPart(place, address) {
  const { signal } = loading;
  place.setAttribute("aria-busy", "true");
  parts = parts.then(async () => {
    if (signal.aborted) return;
    const control = new AbortController();
    signal.addEventListener("abort", () => control.abort());
    const reply = await request(address, { control });
    place.removeAttribute("aria-busy");
    if (reply) place.replaceChildren(parsed(reply));
    else {
      const again = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Stopped. Try again" });
      again.addEventListener("click", () => (again.remove(), loadPart(place, address)));
      place.replaceChildren(again);
    }
    dress(place);
  });
}

function dress(within) {
  for (const each of [drawCharts, dressBoards, dressForms]) each(within);
  for (const place of within.querySelectorAll("div[data-load]")) loadPart(place, place.dataset.load);
  for (const details of within.querySelectorAll("details[data-load]")) {
    details.addEventListener("toggle", () => loadPart(details.lastElementChild, details.dataset.load), { once: true });
  }
  within.dispatchEvent(new CustomEvent("dressed", { bubbles: true }));
}

/** Put a new page in, keeping what the reader had opened, typed and focused, and each chart until it is redrawn. */
function swap(reply, isSameView) {
  const [fresh, active] = [parsed(reply), document.activeElement];
  const twin = (old) => old.id && fresh.getElementById(old.id);
  for (const old of page.querySelectorAll("details[id]")) twin(old)?.toggleAttribute("open", old.open);
  for (const old of page.querySelectorAll("[data-chart][id]")) twin(old)?.append(...old.childNodes);
  const wasPlaying = active.closest(".table") || active === document.body;
  const focus = (!active.matches("[data-next]") && twin(active)) || (wasPlaying && fresh.querySelector("[data-next]"));
  if (focus && active.dataset.typing) focus.value = active.value;
  loading.abort();
  loading = new AbortController();
  page.replaceChildren(fresh);
  document.title = reply.title ? `${reply.title} · Oddsmith` : "Oddsmith";
  if (!isSameView) scrollTo(0, 0);
  (focus || page).focus({ preventScroll: true });
  if (focus?.type === "text") focus.setSelectionRange(focus.value.length, focus.value.length);
  dress(page);
}

async function go(address, { replace = false, ...options } = {}) {
  going.abort();
  const control = (going = new AbortController());
  page.setAttribute("aria-busy", "true");
  const show = (reply) => {
    const target = reply.address ?? (options.body ? currentAddress() : address);
    const isSameView = target.split("?")[0] === shown.split("?")[0];
    history[replace || target === currentAddress() ? "replaceState" : "pushState"](null, "", target);
    [replace, shown] = [true, target];
    swap(reply, isSameView);
  };
  const reply = await request(address, { control, early: show, ...options });
  if (reply) show(reply);
  if (going !== control) return;
  page.removeAttribute("aria-busy");
  const news = [...page.querySelectorAll("[data-say]")].map((each) => each.innerText);
  document.getElementById("said").textContent = news.join(" ");
}

async function download(address, options) {
  const reply = await request(address, options);
  if (reply?.filename) save(reply.bytes, reply.filename, reply.media);
  else if (reply) complain(parsed(reply).querySelector(".told").textContent);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !isInLab(link.getAttribute("href")) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A guess that is still being typed goes along with the click that ends the typing.
  const guess = link.closest(".view") && document.getElementById("guess");
  const extra = guess && guess.value !== guess.defaultValue ? `&guess=${encodeURIComponent(guess.value)}` : "";
  if (link.hasAttribute("download")) download(link.getAttribute("href"));
  else go(link.getAttribute("href") + extra, { replace: link.hasAttribute("data-replace") });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  event.preventDefault();
  for (const field of form.querySelectorAll("[data-typing]")) delete field.dataset.typing;
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, event.submitter);
  const follow = (event.submitter ?? form).hasAttribute("data-download") ? download : go;
  if (form.method === "post") follow(action, { method: "POST", body: values });
  else follow(`${action}?${new URLSearchParams(values)}`);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea, input:is([type=number], :not([type]))")) target.dataset.typing = "yes";
});

addEventListener("popstate", () => go(currentAddress(), { replace: true }));

if (page.hasAttribute("data-empty")) go(currentAddress(), { replace: true });
else {
  if (page.dataset.address) history.replaceState(null, "", (shown = page.dataset.address));
  dress(page);
}
