// Forms: applying a change at once, reading a file into a box, and building a question from menus.

import { complain, request } from "./requests.js";

const byId = (id) => document.getElementById(id);

/** `rolls > 1`, from one group of menus. It hides the menus that do not apply. */
function event(name, wanted) {
  const [result, sign, value] = [name, `${name}-sign`, `${name}-value`].map(byId);
  const yesOrNo = result.selectedOptions[0].hasAttribute("data-yes");
  sign.options[0].hidden = !yesOrNo;
  if (yesOrNo || !sign.value) sign.value = yesOrNo ? "" : "=";
  sign.hidden = value.hidden = yesOrNo || !wanted || !result.value;
  return sign.hidden ? result.value : `${result.value} ${sign.value} ${value.value}`;
}

function builtQuestion() {
  const [measure, given] = [byId("measure").value, event("given", true)];
  return `${measure}(${event("subject", measure === "P")}${given && ` | ${given}`})`;
}

document.addEventListener("input", ({ target }) => {
  if (target.closest("[data-builder]") && target.id !== "ask") byId("ask").value = builtQuestion();
  if (target.id === "pasted") byId("upload").value = "";
  if (target.dataset.suggests) byId(target.dataset.suggests).value = target.selectedOptions[0].dataset.values;
});

document.addEventListener("change", async ({ target }) => {
  const { form } = target;
  if (target.dataset.reader && target.files[0]) {
    const [file] = target.files;
    const reply = await request(`${target.dataset.reader}?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    if (reply?.status !== 200) return reply && complain(reply.media ? reply.text() : "That file is too large.");
    byId(target.dataset.into).value = reply.text();
  }
  if (target.matches("#upload, #holding") && (byId("upload").files[0] || byId("pasted").value)) form.requestSubmit();
  if (form?.matches("[data-live]") && form.isConnected) form.requestSubmit();
});

export function dressForms(within) {
  if (within.querySelector("[data-builder]")) builtQuestion();
}
