// Dragging one copy: from the search into the deck, to or from the Side Deck, or back onto the search to remove it.

import { all, on } from "./dom.js";

/** @type {{ card: string, home: string, from: string } | null} */
let dragged = null;

/**
 * What a drop there would ask for, if anything. The search is the place with no section.
 * @param {HTMLElement} place
 */
function editFor(place) {
  const to = place.dataset.section;
  if (!dragged || to === dragged.from) return null;
  if (!to) return { does: "remove", section: dragged.from };
  const section = to === "side" ? to : dragged.home;
  return section === dragged.from ? null : { does: dragged.from ? "move" : "add", section };
}

function end() {
  dragged = null;
  for (const place of all(".takes-drop")) place.classList.remove("takes-drop");
}

on("dragstart", "[data-drags]", (item) => {
  const from = item.closest("[data-section]")?.getAttribute("data-section") ?? "";
  dragged = { card: item.dataset.drags ?? "", home: item.dataset.home ?? "", from };
  for (const place of all("[data-section]")) place.classList.toggle("takes-drop", editFor(place) !== null);
});
document.addEventListener("dragend", end);

on("dragover", ".takes-drop", (_, event) => event.preventDefault());
on("drop", ".takes-drop", (place, event) => {
  const edit = editFor(place);
  if (!(edit && dragged)) return;
  event.preventDefault();
  const [card, section] = /** @type {HTMLInputElement[]} */ (all("#dropped input"));
  [card.value, section.value] = [dragged.card, edit.section];
  all(`#dropped [data-does=${edit.does}]`)[0].click();
  end();
});
