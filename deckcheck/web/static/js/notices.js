// What a change has to tell. Good news fades; anything else stays until it is tapped, or the next change.

import { all, on } from "./dom.js";

const SHOWN_FOR = 4000;
const box = all("#notices")[0];

/** @param {HTMLElement[]} notices */
export function showNotices(notices) {
  // An open dialog covers all that is outside it.
  (all("dialog[open]")[0] ?? document.body).append(box);
  box.replaceChildren(...notices);
  for (const notice of all(".done", box)) setTimeout(() => notice.remove(), SHOWN_FOR);
}

/**
 * @param {string} text
 * @param {"done" | "note" | "error"} kind
 */
export function tell(text, kind) {
  const notice = document.createElement("p");
  notice.className = `notice ${kind}`;
  notice.textContent = text;
  showNotices([notice]);
}

on("click", ".notice", (notice) => notice.remove());
document.addEventListener("close", () => document.body.append(box), true);
showNotices(all(".notice", box));
