// Moves on the board. Each is a new address, so Back takes it back.

import { all, isTyping, on } from "./dom.js";
import { go, inTurn, leaveSheet } from "./live.js";

const GLIDE = { duration: 260, easing: "ease-out" };
let shown = location.href;

/**
 * Show that address, with the cards gliding to their new places.
 * @param {URL} address
 */
async function show(address) {
  const pieces = () => all("main [data-piece]");
  const places = new Map(pieces().map((piece) => [piece.dataset.piece, piece.getBoundingClientRect()]));
  await go(address);
  shown = location.href;
  if (document.activeElement === document.body) document.getElementById("prompt")?.focus({ preventScroll: true });
  const [step] = all(".told [aria-current]");
  step?.closest(".told")?.scrollTo({ top: step.offsetTop - 2 * step.offsetHeight });
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const piece of pieces()) {
    const [from, to] = [places.get(piece.dataset.piece), piece.getBoundingClientRect()];
    const start = from ? { translate: `${from.x - to.x}px ${from.y - to.y}px` } : { opacity: 0, scale: 1.3 };
    piece.animate([{ ...start, offset: 0 }], GLIDE);
  }
}

/** @param {URL} address */
function move(address) {
  inTurn(async () => {
    await leaveSheet();
    const before = location.href;
    await show(address);
    if (location.href === before) return;
    history.replaceState(null, "", before);
    history.pushState(null, "", address);
  });
}

on("submit", "form[data-move]", (element, event) => {
  const form = /** @type {HTMLFormElement} */ (element);
  const address = new URL(form.getAttribute("action") ?? location.pathname, location.href);
  for (const [name, value] of new FormData(form, event.submitter)) address.searchParams.append(name, `${value}`);
  event.preventDefault();
  move(address);
});

on("click", "a[data-move]", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move(new URL(link.getAttribute("href") ?? "", location.href));
});

on("click", "[data-ticks]", (button) => {
  all(`.answers [type=checkbox][value="${button.dataset.ticks}"]`)[0]?.click();
  inTurn(leaveSheet);
});

addEventListener("popstate", () => inTurn(() => (location.href === shown ? undefined : show(new URL(location.href)))));

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  const id = isUndo ? "undo" : { ArrowLeft: "previous-step", ArrowRight: "next-step" }[event.key];
  if (id && !event.altKey && !isTyping(event)) document.getElementById(id)?.click();
});
