// The small behaviours of every page.

import "./live.js";
import { all, isTyping, on } from "./dom.js";
import { tell } from "./notices.js";

const A_YEAR = 365 * 24 * 3600;

/** @param {HTMLElement} element */
function submit(element) {
  const form = element.closest("form");
  if (form?.checkValidity()) form.requestSubmit();
}

// A day changes at each digit that is typed, so it waits for Enter or for the focus to leave.
let isTypingDay = false;
on("keydown", "[data-submit] [type=date]", (field, { key }) => {
  if (key === "Enter" && isTypingDay) submit(field);
  else isTypingDay ||= /^(\d|ArrowUp|ArrowDown)$/.test(key);
});
on("pointerdown", "[data-submit] [type=date]", () => {
  isTypingDay = false;
});
on("focusout", "[data-submit] [type=date]", (field) => {
  if (isTypingDay) submit(field);
  isTypingDay = false;
});
on("change", "[data-submit]", (element) => isTypingDay || submit(element));
// A file that was chosen before this module had loaded.
for (const field of all("[type=file][data-submit]")) {
  if (/** @type {HTMLInputElement} */ (field).files?.length) submit(field);
}

on("click", "[data-back]", () => history.back());

on("click", "[data-open]", (button) => {
  const dialog = document.getElementById(button.dataset.open ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});

on("click", "dialog", (dialog, { target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && isOutside) /** @type {HTMLDialogElement} */ (dialog).close();
});

on("click", "[data-copy]", async (button) => {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById(button.dataset.copy ?? ""));
  field.select();
  // Over plain HTTP, a phone has only the older way.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
  tell(button.dataset.copied ?? "", "done");
});

on("click", "[data-theme-switch]", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${A_YEAR}; samesite=lax`;
});

on("dragover", "[data-drop]", (box, event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  box.classList.add("over");
});
on("dragleave", "[data-drop]", (box) => box.classList.remove("over"));
on("drop", "[data-drop]", (box, event) => {
  const field = all("[type=file]", box)[0];
  if (!(field instanceof HTMLInputElement && event.dataTransfer?.files.length)) return;
  event.preventDefault();
  box.classList.remove("over");
  field.files = event.dataTransfer.files;
  field.form?.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  if (event.key === "/" && !isTyping(event) && search instanceof HTMLInputElement) {
    event.preventDefault();
    search.focus();
    search.select();
  }
});
