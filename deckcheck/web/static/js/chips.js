// Building a goal by tapping its words. The server reads it.

import { all, on } from "./dom.js";

const goal = /** @type {HTMLInputElement} */ (all("#goal")[0]);
let joint = "+";

/** @param {string} text */
function write(text) {
  goal.value = text;
  goal.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} next */
function join(next) {
  joint = next;
  for (const chip of all("[data-joint]")) chip.ariaPressed = `${chip.dataset.joint === next}`;
}

/** @param {string} term */
function add(term) {
  write(goal.value.trim() ? `${goal.value.trim()} ${joint} ${term}` : term);
  join("+");
}

on("click", "button[data-term]", (chip) => add(chip.dataset.term ?? ""));
on("click", "[data-goal]", (chip) => write(chip.dataset.goal ?? ""));
on("click", "[data-joint]", (chip) => join(chip.dataset.joint ?? "+"));
on("click", "[data-clear]", () => write(""));
on("change", "select[data-term]", (element) => {
  const menu = /** @type {HTMLSelectElement} */ (element);
  if (menu.value) add(menu.value);
  menu.value = "";
});
join("+");
