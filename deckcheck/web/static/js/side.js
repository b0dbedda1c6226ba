// Tapping cards out and in. It only counts: the server judges the plan.

import { all, on } from "./dom.js";

const isNarrow = matchMedia("(width < 60rem)");

on("click", "[data-pick]", (button) => {
  const field = /** @type {HTMLInputElement} */ (button.nextElementSibling);
  field.value = `${(Number(field.value) + 1) % (Number(button.dataset.pick) + 1)}`;
  button.ariaPressed = `${field.value !== "0"}`;
  all(".picked span", button)[0].textContent = field.value;
  for (const total of all("[data-total]")) {
    const fields = /** @type {HTMLInputElement[]} */ (all(`.picks.${total.dataset.total} input`));
    total.textContent = `${fields.reduce((sum, each) => sum + Number(each.value), 0)}`;
  }
  if (field.form && "sendsPicks" in field.form.dataset) field.form.requestSubmit();
});

on("change", "textarea[form]", (note) => /** @type {HTMLTextAreaElement} */ (note).form?.requestSubmit());

// One matchup is chosen, or another is named.
on("input", "[name=other]", () => {
  for (const chip of all("[type=radio][name=matchup]")) /** @type {HTMLInputElement} */ (chip).checked = false;
});
on("change", "[type=radio][name=matchup]", () => {
  /** @type {HTMLInputElement} */ (all("[name=other]")[0]).value = "";
});

document.addEventListener("swapped", () => all("[data-arrive]")[0]?.focus());

// On a phone, a long list of matchups would push the cards off the screen.
if (isNarrow.matches) for (const list of all("[data-folds]")) list.removeAttribute("open");
