// Keeps a room's page up to date. An event stream says when to look; polling takes over if the stream is silent.

import { dress, parsed, released, renew } from "./lab.js";
import { message, showOutbox, timed } from "./outbox.js";
import { complain, request } from "./requests.js";
import { noteLooks } from "./spoilers.js";

const [POLL_MS, SLOW_POLL_MS, SILENCE_MS, AIMING_MS, DIM_MS] = [1500, 10_000, 15_000, 1000, 700];
const CLOSED = [403, 404];
let aimedAt = -Infinity;
let isJudging = false;

// New results push the list down, so it stands still for a teacher who is reaching for one of its × buttons.
document.addEventListener("pointermove", ({ target, pointerType }) => {
  if (pointerType === "mouse") aimedAt = target.closest?.("[data-aimed-at]") ? Date.now() : -Infinity;
});
document.addEventListener("click", () => (aimedAt = -Infinity));

async function handsOff() {
  while (Date.now() - aimedAt < AIMING_MS) await new Promise((done) => setTimeout(done, 100));
  await released;
}

/** Once the teacher has asked for a verdict, ask again whenever it is about other results than the projector shows. */
export async function followVerdict() {
  const [place, live] = [document.getElementById("verdict"), document.querySelector("[data-changes]")];
  const judged = place?.querySelector("[data-judged]");
  if (!judged || !live || Number(judged.dataset.judged) >= Number(live.dataset.changes)) return;
  if (!judged.dataset.isOld) {
    judged.dataset.isOld = "yes";
    judged.querySelector("#verdict-age").textContent = "The results have changed. Checking again…";
    setTimeout(() => judged.querySelector("#verdict-body").classList.add("outdated"), DIM_MS);
  }
  if (isJudging) return;
  isJudging = true;
  const reply = await request(place.closest("form").getAttribute("action"), { quietly: true, control: timed(130_000) });
  await released;
  isJudging = false;
  if (reply?.status !== 200 || !place.isConnected) return;
  renew(place, parsed(reply));
  dress(place);
}

/** A screen reader hears of a partner's move, and of whose turn it is. */
function sayWhatIsNew(place) {
  const news = [...place.querySelectorAll(".table [data-say]")].map((each) => each.textContent).join(" ");
  const said = document.getElementById("said");
  if (news && news !== said.textContent) said.textContent = news;
}

/** Gives `look`, which fetches the place's news now, and `stop`. */
export function watch(place) {
  let [busy, again, heard, looked, stream, timer, hasComplained] = [false, false, 0, 0, null, null, false];
  const address = place.dataset.watch + (place.dataset.watch.includes("?") ? "&" : "?");

  function stop() {
    clearTimeout(timer);
    stream?.close();
  }

  function show(reply) {
    if (CLOSED.includes(reply.status)) {
      stop();
      document.getElementById("page").replaceChildren(parsed(reply));
      showOutbox();
    } else if (reply.status !== 200 && place.querySelector("[data-version]")) {
      // The buttons stay, since what is tapped meanwhile waits in the outbox.
      complain(message(reply));
      hasComplained = true;
    } else {
      if (hasComplained) complain("");
      hasComplained = false;
      if (!reply.length) return;
      if (place.querySelector("[data-film]")) noteLooks();
      renew(place, parsed(reply))?.focus?.({ preventScroll: true });
      dress(place);
      sayWhatIsNew(place);
    }
  }

  async function look() {
    again = busy;
    if (busy || !place.isConnected) return;
    [busy, looked] = [true, Date.now()];
    const since = place.hasAttribute("aria-busy") ? "" : (place.querySelector("[data-version]")?.dataset.version ?? "");
    const reply = await request(`${address}since=${since}`, { quietly: true, control: timed(since ? 10_000 : 130_000) });
    if (!reply) looked = 0; // The stream will not repeat its news, so the next tick looks again.
    await handsOff();
    if (reply && place.isConnected) {
      show(reply);
      place.removeAttribute("aria-busy");
    }
    busy = false;
    if (again) look();
  }

  function listen() {
    stream = new EventSource(place.dataset.events);
    let last = null;
    stream.onmessage = ({ data }) => {
      heard = Date.now();
      if (data !== last) look();
      last = data;
    };
    stream.onerror = () => (heard = 0);
  }

  function tick() {
    if (!place.isConnected) return stop();
    // A browser allows only six streams to one host, so a hidden tab gives its own up.
    if (document.hidden || stream?.readyState === EventSource.CLOSED) stream = stream?.close();
    else if (!stream) listen();
    // Someone who is typing should not lose the keyboard to other people's results.
    const isDue = Date.now() - heard > SILENCE_MS || Date.now() - looked > SLOW_POLL_MS;
    if (isDue && !document.hidden && !place.querySelector("input:focus")) look();
    followVerdict();
    timer = setTimeout(tick, POLL_MS);
  }

  place.setAttribute("aria-busy", "true");
  tick();
  return { look, stop };
}
