// Boards: clicking a move, the keyboard, hints' badges, and replays.

const SVG = "http://www.w3.org/2000/svg";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

document.addEventListener("click", ({ target }) => {
  const shape = target.closest(".table [data-move]");
  if (shape) document.getElementById(`move-${shape.dataset.move}`)?.click();
  if (!target.closest("a")) target.closest("tr.linked")?.querySelector("a").click();
});

for (const name of ["focusin", "pointerover"]) {
  document.addEventListener(name, ({ target }) => {
    const option = target.closest?.(".move")?.id.slice("move-".length);
    for (const shape of document.querySelectorAll(".table [data-move]")) {
      shape.classList.toggle("pointed", shape.dataset.move === option);
    }
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  const moves = [...document.querySelectorAll(".move")];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (step && moves.includes(event.target)) moves.at((moves.indexOf(event.target) + step) % moves.length).focus();
  else if (event.key === " " && event.target.matches("a.button")) event.target.click();
  else if (event.target.closest(".table") && /^[a-z]$/.test(event.key)) document.querySelector(`[data-key=${event.key}]`)?.click();
  else return;
  event.preventDefault();
});

function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function addBadge(move) {
  const box = move.getBBox();
  const words = move.dataset.badge;
  const [x, y, width] = [box.x + box.width / 2, box.y + box.height - 10, words.length * 6.4 + 8];
  const badge = shape("g", { class: move.dataset.badgeClass });
  badge.append(shape("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 8 }), shape("text", { x, y: y + 4 }));
  badge.lastChild.textContent = words;
  if (move.hasAttribute("transform")) badge.setAttribute("transform", move.getAttribute("transform"));
  move.parentNode.append(badge);
}

function startReplay(replay, isNew) {
  const [frames, slider, button] = [replay.querySelectorAll("[data-frame]"), replay.querySelector("input"), replay.querySelector("button")];
  let timer = null;
  const show = (at) => {
    slider.value = at;
    for (const [index, frame] of frames.entries()) frame.hidden = index !== Number(at);
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const play = () => {
    if (Number(slider.value) === frames.length - 1) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => {
      show(Math.min(Number(slider.value) + 1, frames.length - 1));
      if (Number(slider.value) === frames.length - 1 || !replay.isConnected) pause();
    }, Math.max(220, Math.min(900, 6000 / frames.length)));
  };
  slider.addEventListener("input", () => {
    pause();
    show(slider.value);
  });
  button.addEventListener("click", () => (timer ? pause() : play()));
  if (isNew) replay.scrollIntoView({ block: "nearest" });
  if (isNew && !calm.matches) play();
}

let lastReplay = null;

export function dressBoards(within) {
  within.querySelectorAll("[data-badge]").forEach(addBadge);
  const replay = within.querySelector("[data-replay]");
  if (replay) startReplay(replay, replay.id !== lastReplay);
  lastReplay = replay?.id;
}
