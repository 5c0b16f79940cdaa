// Rooms: what a tap on one of a room's pages does.

import "./joining.js";
import { go, wholeAddress } from "./lab.js";
import { followVerdict, watch } from "./live.js";
import { deliver, memory, message, outbox, post, showOutbox, timed } from "./outbox.js";
import { roomMark } from "./pupils_link.js";
import { complain, request } from "./requests.js";
import { fieldsOf } from "./submitting.js";

const [DOUBLE_TAP_MS, MOST_CARDS_KEPT, FOLLOW_MS] = [500, 8, 3000];
let watching = null;
let lastTap = { on: null, at: -Infinity };
let lastChoice = { place: null, times: 0 };
/** The address that saved this device's latest game. */
let lastSaved = "";
/** What the pupil's room let them see when this page was made. */
let markOfPage = null;

/** Whether a click is the second of a double tap. The button may have been drawn afresh between the two. */
function isRepeat(event, button) {
  const on = `${button.id} ${button.textContent}`;
  const repeats = on === lastTap.on && (event.detail > 1 || event.timeStamp - lastTap.at < DOUBLE_TAP_MS);
  lastTap = { on, at: event.timeStamp };
  return repeats;
}

function tellOfDoubleTap(words) {
  const text = words ? `That was a double tap, so it counted once. If you got ${words} again, tap it once more.` : "";
  const note = document.getElementById("doubled");
  if (note) Object.assign(note, { hidden: !text, textContent: text });
}

function mark(square, card) {
  square.setAttribute("aria-pressed", square.getAttribute("aria-pressed") !== "true");
  const others = Object.entries(memory.get("marks", {})).filter(([id]) => id !== card.id);
  const marked = [...card.querySelectorAll("[aria-pressed=true]")].map((each) => each.textContent);
  memory.set("marks", Object.fromEntries([...others, [card.id, marked]].slice(-MOST_CARDS_KEPT)));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(":is([data-until-saved], [data-marks])[data-repeats] button");
  if (!button) return;
  const card = button.closest("[data-marks]");
  if (isRepeat(event, button)) {
    event.preventDefault();
    tellOfDoubleTap(button.textContent);
  } else if (card) mark(button, card);
});

/** A pupil may change their mind before the page has caught up, so a choice is numbered after all that it has sent. */
function numbered(action, fields) {
  if (!fields.has("times")) return fields;
  const place = [action, fields.get("game"), fields.get("at")].join(" ");
  const times = Math.max(Number(fields.get("times")), lastChoice.place === place ? lastChoice.times + 1 : 1);
  lastChoice = { place, times };
  fields.set("times", times);
  return fields;
}

document.addEventListener("submit", async (event) => {
  const [form, button] = [event.target, event.submitter];
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
  if (button?.matches("[data-to-top]")) scrollTo(0, 0);
  const action = form.getAttribute("action");
  const address = `${action}?${numbered(action, fieldsOf(form, button))}`;
  if (form.matches("[data-until-saved]")) {
    form.reset();
    tellOfDoubleTap("");
    const words = button?.name ? `&${new URLSearchParams({ words: button.textContent })}` : "";
    return post(`${address}${words}&key=${crypto.getRandomValues(new Uint32Array(3)).join("-")}`);
  }
  const reply = await request(address, { method: "POST" });
  if (reply && reply.status !== 200) complain(message(reply));
  else if (reply) clear(form);
  watching?.look();
}, { capture: true });

/** Once a form has been sent, its fields need not outlast news. It may have been drawn afresh meanwhile. */
function clear(form) {
  const shown = document.getElementById(form.getAttribute("id")) ?? form;
  for (const field of shown.querySelectorAll("[data-typing]")) field.removeAttribute("data-typing");
  shown.reset();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-send] :is(select, [type=checkbox])")) target.toggleAttribute("data-typing", true);
});

document.addEventListener("delivered", ({ detail }) => {
  if (detail.isSaved) lastSaved = detail.address;
  watching?.look();
});

/** Until a finished game is saved, the lab offers that same game again, and playing it would count for nothing. */
async function leaveIfFinished(board) {
  const isThisGame = (address) => `${address}&`.startsWith(`${board.dataset.game}&`);
  if (![...outbox(), lastSaved].some(isThisGame)) return;
  board.inert = true;
  await deliver();
  lastSaved = "";
  if (board.isConnected) go(outbox().find(isThisGame) ?? board.dataset.game.split("?")[0], { replace: true });
}

/** In the rest of the lab, make the page again when the room changes what may be seen. Its own page follows by itself. */
async function followRoom() {
  const isIdle = () => !document.hidden && !document.querySelector("[data-room], main[aria-busy]");
  if (markOfPage !== null && isIdle()) {
    await request("/in-room", { quietly: true, control: timed(10_000) });
    if (roomMark() !== markOfPage && isIdle()) await go(wholeAddress(), { replace: true });
  }
  setTimeout(followRoom, FOLLOW_MS);
}

function dressRoom(within) {
  for (const card of within.querySelectorAll("[data-marks]")) {
    const marks = memory.get("marks", {})[card.id] ?? [];
    for (const square of card.querySelectorAll("button")) if (marks.includes(square.textContent)) square.setAttribute("aria-pressed", "true");
  }
  showOutbox();
  if (within.id === "live") followVerdict();
  if (within.id !== "page") return;
  markOfPage = roomMark();
  watching?.stop();
  const [place, board] = [within.querySelector("[data-watch]"), within.querySelector("[data-room] [data-game]")];
  watching = place ? watch(place) : null;
  if (board?.dataset.enter) post(board.dataset.enter);
  else if (board) leaveIfFinished(board);
}

document.addEventListener("dressed", ({ target }) => dressRoom(target));
dressRoom(document.getElementById("page"));
followRoom();
