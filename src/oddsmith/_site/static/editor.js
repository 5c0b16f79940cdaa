// The editor: the draft, its line numbers and findings, and links that carry code.

import { complain, save } from "./requests.js";
import { draft } from "./transport.js";

const byId = (id) => document.getElementById(id);
const MOST_BYTES = 200_000;
const through = (bytes, stream) => new Blob([bytes]).stream().pipeThrough(stream);

async function packed(text) {
  const bytes = new Uint8Array(await new Response(through(text, new CompressionStream("deflate"))).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(code) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({ transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)) });
  return new Response(through(bytes, new DecompressionStream("deflate")).pipeThrough(limit)).text();
}

function redraw() {
  const [box, gutter] = [byId("source"), byId("gutter")];
  const lines = box.value.split("\n").length;
  box.rows = lines + 2;
  gutter.replaceChildren(...Array.from({ length: lines }, (_, at) => Object.assign(document.createElement("div"), { textContent: at + 1 })));
  for (const finding of document.querySelectorAll("[data-line]")) {
    const number = gutter.children[finding.dataset.line - 1];
    number?.classList.add("faulty");
    number?.append(Object.assign(document.createElement("span"), { textContent: `◀ ${finding.querySelector("strong").textContent}` }));
  }
}

function edited(text) {
  if (text !== undefined) byId("source").value = text;
  draft.write(byId("source").value);
  byId("findings").replaceChildren();
  redraw();
}

const isStock = () => [...byId("start").options].some((option) => option.dataset.source === byId("source").value);
const mayReplace = () => isStock() || confirm("Replace your draft? Save it first if you want to keep it.");

/** Code from a link is only shown. It becomes the draft, and so can run, only once the reader agrees. */
async function offer(code) {
  try {
    byId("offered").textContent = await unpacked(code);
    byId("offer").hidden = false;
  } catch {
    complain("The game in this link is incomplete. Ask for the link again.");
  }
}

const actions = {
  agree() {
    if (!mayReplace()) return;
    edited(byId("offered").textContent);
    actions.decline();
  },
  decline() {
    byId("offer").hidden = true;
    history.replaceState(null, "", "#/editor");
  },
  save: () => save(byId("source").value, "game.py", "text/x-python"),
  async share() {
    const link = Object.assign(byId("shared"), { hidden: false });
    link.value = `${location.href.split("#")[0]}#/editor?code=${await packed(byId("source").value)}`;
    link.select();
  },
};

document.addEventListener("click", ({ target, isTrusted }) => isTrusted && actions[target.dataset.editor]?.());
document.addEventListener("input", ({ target }) => target.id === "source" && edited());
document.addEventListener("change", async ({ target }) => {
  const text = target.id === "start" ? target.selectedOptions[0].dataset.source : target.id === "open" ? await target.files[0]?.text() : undefined;
  if (text !== undefined && mayReplace()) edited(text);
  if (text !== undefined) target.value = "";
});

// Enter keeps the indent. Tab indents, unless Escape came just before it, so that the keyboard is never trapped.
let escaped = false;
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (box.id !== "source") return;
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
  const text = event.key === "Enter" ? `\n${indent}` : event.key === "Tab" && !event.shiftKey && !escaped ? "    " : null;
  escaped = event.key === "Escape";
  if (text && document.execCommand("insertText", false, text)) event.preventDefault();
});

document.addEventListener("dressed", ({ target }) => {
  if (!byId("source")) return;
  if (target.id !== "page") return redraw();
  edited(draft.read() ?? byId("start").options[1].dataset.source);
  const code = new URLSearchParams(location.hash.split("?")[1]).get("code");
  if (code) offer(code);
});
