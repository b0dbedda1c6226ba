// Ticking cards off at the table, and the count of lists beside the players' code.

import { all, on } from "./dom.js";
import { go, inTurn } from "./live.js";

const REFRESH_EVERY = 10_000;
const MOST_COPIES = 99;

const form = /** @type {HTMLFormElement | undefined} */ (all("[data-ticking]")[0]);
const storageKey = `ticks ${form?.dataset.ticking}`;

/** @param {ParentNode} within */
function fields(within) {
  return /** @type {HTMLInputElement[]} */ (all("input", within));
}

/** @param {HTMLElement} element */
function rowOf(element) {
  return /** @type {HTMLElement} */ (element.closest(".tick"));
}

/** Show each row's state and each section's total. */
function show() {
  for (const pile of all("[data-pile]")) {
    let total = 0;
    for (const row of all(".tick", pile)) {
      const found = Number(fields(row)[0].value) || 0;
      const isWhole = found === Number(row.dataset.copies);
      row.dataset.state = found ? (isWhole ? "whole" : "differs") : "";
      total += found;
    }
    for (const [card, copies] of all(".other", pile).map(fields)) total += card.value ? Number(copies.value) || 1 : 0;
    all(`[data-total="${pile.dataset.pile}"]`)[0].textContent = `${total}`;
  }
}

/** A phone that sleeps may load the page again, so the ticks are kept until they are compared. */
function changed() {
  if (!form) return;
  sessionStorage.setItem(storageKey, JSON.stringify(fields(form).map(({ name, value }) => [name, value])));
  all("#outcome")[0].hidden = true;
  show();
}

on("click", "[data-tick]", (button) => {
  const row = rowOf(button);
  const [field] = fields(row);
  const whole = `${Number(row.dataset.copies) || 1}`;
  field.value = field.value === whole ? "0" : whole;
  changed();
});

on("click", "[data-step]", (button) => {
  const [field] = fields(rowOf(button));
  field.value = `${Math.min(Math.max((Number(field.value) || 0) + Number(button.dataset.step), 0), MOST_COPIES)}`;
  changed();
});

on("click", "[data-tick-all]", (button) => {
  for (const row of all(".tick", button.closest("[data-pile]") ?? document)) {
    if (row.dataset.copies !== "0") fields(row)[0].value = row.dataset.copies ?? "0";
  }
  changed();
});

on("input", "[data-ticking]", changed);
on("click", "[data-print]", () => print());

if (form) {
  const kept = new Map(JSON.parse(sessionStorage.getItem(storageKey) ?? "[]"));
  for (const field of fields(form)) field.value = kept.get(field.name) ?? field.value;
  show();
  document.addEventListener("swapped", () => {
    sessionStorage.removeItem(storageKey);
    const [outcome] = all("#outcome");
    outcome.focus({ preventScroll: true });
    outcome.scrollIntoView(); // A long one would otherwise show its middle, and not its verdict.
  });
}

if (all("[data-refresh]").length) {
  setInterval(() => {
    const isBusy = document.hidden || document.activeElement instanceof HTMLInputElement;
    if (!isBusy) inTurn(() => go(new URL(location.href)));
  }, REFRESH_EVERY);
}
