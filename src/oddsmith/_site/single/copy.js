// The single file's own script. "Save a copy" writes this very page again, with a teacher's games and a page to open on.

import "./site.js";
import { readDraft } from "./drafts.js";
import { made } from "./elements.js";
import { heldFiles } from "./files.js";
import { games } from "./my_games.js";
import { withLink } from "./pupils_link.js";
import { request, save } from "./requests.js";
import { settings } from "./site_settings.js";
import { currentAddress, isInLab } from "./transport.js";

const MOST_BYTES = 15e6;
const dialog = document.querySelector("dialog[data-copy]");
const part = (name) => dialog.querySelector(`[data-${name}]`);
const plainName = (title) => title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60) || "game";
/** The games on offer, each with its tick box; the address of "this page"; and what stops a copy that is being made. */
let [offered, here, making] = [[], "#/", null];

function ownGames() {
  const titleOf = ([path]) => `${path.replace(/(\.odds|\.py|\.txt)+$/i, "")} (already in this file)`;
  const held = settings.sources.map((source) => ({ source, title: titleOf(source), isTicked: true }));
  const built = games().map(({ title, text }) => ({ source: [`${plainName(title)}.odds`, text, null], title, isTicked: true }));
  const draft = { source: ["game.py", readDraft(), null], title: "The game under “Write a game”", isTicked: here.startsWith("#/games/draft/") };
  const isNew = ({ source }) => source[1] && !settings.sources.some(([, text]) => text === source[1]);
  return [...held, ...built.filter(isNew), ...(isNew(draft) || draft.isTicked ? [draft] : [])];
}

function tell(message, isTrouble = false) {
  Object.assign(part("news"), { textContent: message, className: isTrouble ? "note told" : "" });
}

function open(address, title) {
  here = address;
  offered = ownGames().map((game) => ({ ...game, box: made("input", { type: "checkbox", checked: game.isTicked }) }));
  const rows = offered.map(({ box, title }) => {
    const row = made("label");
    row.append(box, title);
    return row;
  });
  part("games").replaceChildren(...rows);
  part("no-games").hidden = rows.length > 0;
  part("title").textContent = title;
  part("opening").hidden = here === "#/";
  part("here").checked = true;
  tell("");
  dialog.showModal();
}

/** JSON as gzip in base 64, which start.js opens. */
async function packed(value) {
  const gzip = new Response(JSON.stringify(value)).body.pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzip).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The worker's word is not taken for anything that could run. Its pages are checked each time that they are shown. */
async function copyWith(sources, { pages, printed, start }) {
  const page = window.untouchedPage.cloneNode(true);
  const own = { ...settings, sources, pages, printed, start: isInLab(String(start)) ? String(start) : "#/" };
  page.querySelector("script[data-settings]").textContent = JSON.stringify(await packed(own));
  page.querySelector("meta[name=generator]")?.remove();
  const pdfs = Object.entries(printed).flatMap(([name, kinds]) => kinds.map((kind) => `pdf/${name}-${kind}.pdf.gz`));
  const files = (await heldFiles()).filter(({ dataset }) => !dataset.file.startsWith("pdf/") || pdfs.includes(dataset.file));
  page.querySelector("body").append(...files.map((file) => file.cloneNode(true)), document.querySelector("script[data-end]").cloneNode());
  return new Blob(["<!doctype html>\n", page.outerHTML]);
}

async function saveCopy() {
  const sources = offered.filter(({ box }) => box.checked).map(({ source }) => source);
  const body = JSON.stringify({ sources, start: withLink(part("here").checked ? here : "#/"), draft: readDraft() ?? "" });
  making = new AbortController();
  tell("Making your copy…");
  const reply = await request("#/copy", { method: "POST", body, control: making, quietly: true });
  if (!reply?.media) return tell("The copy could not be made. Reload the page, and try again.", true);
  if (reply.status !== 200) return tell(reply.text(), true);
  const prepared = JSON.parse(reply.text());
  let copy = await copyWith(sources, prepared);
  if (copy.size > MOST_BYTES) copy = await copyWith(sources, { ...prepared, printed: {} }); // A browser can still print them.
  if (copy.size > MOST_BYTES) return tell("With all these games the copy would be over 15 MB. Take some ticks away.", true);
  const name = `${plainName(part("name").value.replace(/\.html?$/i, ""))}.html`;
  save(copy, name, "text/html");
  tell(`Look for “${name}” in your downloads. Email it, or put it on a shared drive or a memory stick.`);
}

part("save").addEventListener("click", async ({ currentTarget: button }) => {
  button.disabled = true;
  await saveCopy().catch((error) => tell(error.message, true));
  button.disabled = false;
});
part("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => making?.abort());

const pageTitle = () => document.title.replace(/ · Oddsmith$/, "");
const openOnLink = (box) => open(box.value.slice(box.value.indexOf("#")), box.id === "pupils-link" ? "What you have chosen for your pupils" : pageTitle());

/** On the page that makes a pupils' link, the copy is to open on that link. The page itself is the teacher's. */
function openHere() {
  const link = document.getElementById("pupils-link");
  if (link?.value) openOnLink(link);
  else open(currentAddress(), pageTitle());
}

document.querySelector("[data-save-copy]").addEventListener("click", openHere);

// The site's folder sends a teacher here to save a copy.
if (location.search === "?copy") {
  history.replaceState(history.state, "", location.pathname + location.hash); // Or each link to hand out would do so too.
  addEventListener("dressed", openHere, { once: true });
}

// A link to a file on one disk is no use on another computer, so each link to hand out comes with a way that is.
addEventListener("dressed", ({ target }) => {
  if (location.protocol.startsWith("http")) return;
  for (const box of target.querySelectorAll("[data-share]:not([data-has-copy])")) {
    if (!isInLab(box.dataset.share)) continue;
    const button = made("button", { type: "button", className: "quiet", textContent: "Save a copy that opens there" });
    button.addEventListener("click", () => openOnLink(box));
    box.toggleAttribute("data-has-copy", true);
    box.after(made("small", { textContent: "This link works only where the file is in the same place, as on a shared drive." }), button);
  }
});
