// Putting the server's new parts into the page, without losing the reader's place.

import { all } from "./dom.js";

/**
 * Replace each element of the page by the one of the same id.
 * @param {HTMLElement[]} parts
 */
export function swap(parts) {
  keepingPlace(() => {
    for (const part of parts) document.getElementById(part.id)?.replaceWith(part);
  });
}

/**
 * The focus returns to the element of the same id or `data-key`, and what was unfolded stays so.
 * A `data-steady` part that is being worked in stays under the thumb, whatever appears above it.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  const focused = document.activeElement;
  const folds = all("details[id]").map((fold) => ({ id: fold.id, isOpen: fold.hasAttribute("open") }));
  const steady = focused?.closest("[data-steady]");
  const top = steady?.getBoundingClientRect().top ?? 0;
  change();
  for (const { id, isOpen } of folds) document.getElementById(id)?.toggleAttribute("open", isOpen);
  if (steady) scrollBy(0, (document.getElementById(steady.id)?.getBoundingClientRect().top ?? top) - top);
  if (focused instanceof HTMLElement && !focused.isConnected) {
    const { id, dataset } = focused;
    const twin = all("[id], [data-key]").find((each) =>
      id ? each.id === id : dataset.key && each.dataset.key === dataset.key,
    );
    twin?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("swapped"));
}
