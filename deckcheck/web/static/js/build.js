// Building with the keyboard alone.

import { all, isTyping, on } from "./dom.js";
import { flush, inTurn } from "./live.js";

/** @param {number} step */
function choose(step) {
  const rows = all("#found li");
  const at = rows.findIndex((row) => row.classList.contains("chosen"));
  const next = rows[Math.min(Math.max(at + step, 0), rows.length - 1)];
  for (const row of rows) row.classList.toggle("chosen", row === next);
  if (step) next?.scrollIntoView({ block: "nearest" });
}

/** Beside each card found, the copies that the deck has. */
function showHeld() {
  for (const badge of all("[data-held]")) {
    const tiles = all("[data-card]").filter((tile) => tile.dataset.card === badge.dataset.held);
    const copies = tiles.reduce((sum, tile) => sum + Number(tile.dataset.copies), 0);
    badge.textContent = copies ? `×${copies}` : "";
  }
}

document.addEventListener("swapped", () => {
  choose(0);
  showHeld();
});

on("keydown", "#search", (field, event) => {
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    choose(event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    // What was typed is searched for first. It stays selected: Enter adds another, and typing starts anew.
    flush();
    /** @type {HTMLInputElement} */ (field).select();
    const button = event.shiftKey ? "[data-add-to-side]" : "[data-add]";
    inTurn(() => all(`#found .chosen ${button}, #found > ${button}`)[0]?.click());
  }
});

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (isUndo && (!isTyping(event) || event.target === document.getElementById("search"))) {
    event.preventDefault();
    inTurn(() => all("#undo")[0].click());
  }
});
