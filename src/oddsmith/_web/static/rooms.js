// Rooms: keeping a page up to date, and sending results until they are saved.

import { dress, parsed, released, renew } from "./lab.js";
import { complain, request } from "./requests.js";

const [POLL_MS, SLOW_POLL_MS, SILENCE_MS] = [1500, 10_000, 15_000];
const memory = {
  get: (key, usual) => { try { return JSON.parse(localStorage.getItem(key)) ?? usual; } catch { return usual; } },
  set: (key, value) => { try { localStorage.setItem(key, JSON.stringify(value)); } catch { /* It lasts as long as the page. */ } },
};
const message = (reply) => parsed(reply).querySelector(".told")?.textContent ?? "That did not work.";
let refresh = () => {};

/** An event stream says when to look. Polling does the same more slowly, and takes over if the stream is silent. */
function watch(place) {
  let [busy, again, heard, looked, stream] = [false, false, 0, 0, null];
  const address = place.dataset.watch + (place.dataset.watch.includes("?") ? "&" : "?");
  const look = async () => {
    if (busy || !place.isConnected) return void (again = true);
    [busy, again, looked] = [true, false, Date.now()];
    const since = place.hasAttribute("aria-busy") ? "" : (place.querySelector("[data-version]")?.dataset.version ?? "");
    const reply = await request(`${address}since=${since}`, { quietly: true, control: timed(since ? 10_000 : 130_000) });
    await released;
    if (reply?.length && place.isConnected) {
      renew(place, parsed(reply))?.focus?.({ preventScroll: true });
      dress(place);
    }
    if (reply) place.removeAttribute("aria-busy");
    busy = false;
    if (again) look();
  };
  const tick = () => {
    // A browser allows only six streams to one host, so a hidden tab gives its own up.
    if (document.hidden || !place.isConnected || stream?.readyState === EventSource.CLOSED) stream = stream?.close();
    else if (!stream) {
      stream = new EventSource(place.dataset.events);
      let last = null;
      stream.onmessage = ({ data }) => {
        heard = Date.now();
        if (data !== last) look();
        last = data;
      };
      stream.onerror = () => (heard = 0);
    }
    if (!place.isConnected) return;
    // Someone who is typing should not lose the keyboard to other people's results.
    const isDue = Date.now() - heard > SILENCE_MS || Date.now() - looked > SLOW_POLL_MS;
    if (isDue && !document.hidden && !place.querySelector("input:focus")) look();
    timer = setTimeout(tick, POLL_MS);
  };
  let timer = null;
  place.setAttribute("aria-busy", "true");
  refresh = Object.assign(look, { stop: () => (clearTimeout(timer), stream?.close()) });
  tick();
}

function timed(milliseconds) {
  const control = new AbortController();
  setTimeout(() => control.abort(), milliseconds);
  return control;
}

// Each address in the outbox has a key of its own, so sending it twice counts it once.
let outbox = memory.get("outbox", []);
let sending = false;

function showOutbox() {
  const note = document.getElementById("outbox");
  if (note) Object.assign(note, { hidden: !outbox.length, textContent: `Not saved yet: ${outbox.length}. Trying again…` });
}

async function deliver(address) {
  if (address && !outbox.includes(address)) memory.set("outbox", (outbox = [...outbox, address]));
  if (sending) return;
  sending = true;
  for (let waiting = []; (address = outbox.find((each) => !waiting.includes(each))); ) {
    const reply = await request(address, { method: "POST", quietly: true, control: timed(10_000) });
    if (!reply || [409, 429, 500, 503].includes(reply.status)) waiting.push(address);
    else {
      memory.set("outbox", (outbox = outbox.filter((each) => each !== address)));
      complain(reply.status === 200 ? "" : message(reply));
      refresh();
    }
    if (!reply) break;
  }
  sending = false;
  showOutbox();
}
setInterval(() => outbox.length && deliver(), 2000);

document.addEventListener("submit", async (event) => {
  const [form, button] = [event.target, event.submitter];
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form, button))}`;
  if (form.matches("[data-until-saved]")) {
    form.reset();
    return deliver(`${address}&key=${crypto.getRandomValues(new Uint32Array(3)).join("-")}`);
  }
  const reply = await request(address, { method: "POST" });
  if (reply && reply.status !== 200) complain(message(reply));
  refresh();
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-marks] button") && target.closest("[data-marks]");
  if (!card) return;
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  memory.set("marks", { [card.id]: [...card.querySelectorAll("[aria-pressed=true]")].map((each) => each.textContent) });
});

function dressRoom(within) {
  for (const card of within.querySelectorAll("[data-marks]")) {
    const marks = memory.get("marks", {})[card.id] ?? [];
    for (const square of card.querySelectorAll("button")) if (marks.includes(square.textContent)) square.setAttribute("aria-pressed", "true");
  }
  if (within.id !== "page") return;
  refresh.stop?.();
  const [place, ended] = [within.querySelector("[data-watch]"), within.querySelector("[data-enter]")];
  if (place) watch(place);
  if (ended) deliver(ended.dataset.enter);
}

document.addEventListener("dressed", ({ target }) => dressRoom(target));
dressRoom(document.getElementById("page"));
