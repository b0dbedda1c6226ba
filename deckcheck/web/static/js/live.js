// Forms that update the page in place. The server renders everything; nothing here knows a rule.

import { all, on } from "./dom.js";
import { showNotices, tell } from "./notices.js";
import { keepingPlace, swap } from "./swap.js";

const TYPING_PAUSE = 90;
const POLL_EVERY = 500;

const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
let queue = Promise.resolve();
let typing = 0;
let waiting = () => {};

/**
 * Requests take turns, so that each change is based on the revision that the last one made.
 * @param {() => Promise<void> | void} task
 */
export function inTurn(task) {
  queue = queue
    .then(async () => {
      document.body.ariaBusy = "true";
      await task();
    })
    .catch(() => tell(document.body.dataset.offline ?? "", "error"))
    .finally(() => document.body.removeAttribute("aria-busy"));
}

/** Send at once the search that is waiting for a pause in the typing. */
export function flush() {
  clearTimeout(typing);
  const send = waiting;
  waiting = () => {};
  send();
}

/**
 * The answer's page; or null if it was a refusal, which has been told, or an order to go elsewhere.
 * @param {string | URL} address
 * @param {RequestInit} [options]
 * @param {boolean} [mustReload]
 * @returns {Promise<Document | null>}
 */
async function ask(address, options = {}, mustReload = false) {
  const response = await fetch(address, { ...options, headers: { "X-Live": "1" } });
  const next = response.headers.get("Location");
  if (response.status === 204 || response.status === 409) {
    await go(new URL(next ?? "", location.href), mustReload);
    return null;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.ok) return page;
  tell(page.getElementById("failure")?.textContent ?? response.statusText, "error");
  return null;
}

/**
 * @param {URL} address
 * @param {boolean} [mustReload]
 */
export async function go(address, mustReload = false) {
  if (mustReload || address.pathname !== location.pathname) {
    if (mustReload) location.reload();
    else location.assign(address);
    return;
  }
  const page = await ask(address);
  if (!page) return;
  history.replaceState(history.state, "", address);
  swap(all("[data-swap]", page));
  if (sheet.open) await fillSheet(history.state?.sheet ?? "");
  showNotices(all(".notice", page));
}

/**
 * An open sheet is a step of the history, so that Back closes it.
 * @param {string} address
 */
async function fillSheet(address) {
  const wasOpen = sheet.open;
  const detail = (await ask(address))?.getElementById("detail");
  if (!detail || (wasOpen && !sheet.open)) return;
  keepingPlace(() => all("#sheet-content")[0].replaceChildren(detail));
  history[history.state?.sheet ? "replaceState" : "pushState"]({ sheet: address }, "");
  if (!sheet.open) sheet.showModal();
}

/** Close the sheet, and take back its step. */
export async function leaveSheet() {
  sheet.close();
  if (!history.state?.sheet) return;
  const isBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  history.back();
  await isBack;
}

/** Open or close the sheet, as this step of the history has it. */
function followHistory() {
  if (history.state?.sheet) inTurn(() => fillSheet(history.state?.sheet ?? ""));
  else sheet.close();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function post(form, button) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const body = new FormData(form, button);
  for (const field of all("[type=file]", form)) /** @type {HTMLInputElement} */ (field).value = "";
  inTurn(async () => {
    const revision = all("[data-revision]")[0]?.dataset.revision;
    if (revision && !body.has("based_on")) body.set("based_on", revision);
    const page = await ask(address, { method: "POST", body }, "reload" in form.dataset);
    if (page) swap(all("[data-part]", page));
  });
}

/** @param {HTMLFormElement} form */
function find(form) {
  const address = new URL(form.dataset.live || location.pathname, location.href);
  for (const [name, value] of new FormData(form)) if (value) address.searchParams.append(name, `${value}`);
  inTurn(async () => {
    if (!form.dataset.live) return go(address);
    const page = await ask(address);
    if (page) swap(all("[data-part]", page));
  });
}

function poll() {
  setTimeout(() => inTurn(() => go(new URL(location.href)).then(poll)), POLL_EVERY);
}

on("submit", "form", (element, event) => {
  const form = /** @type {HTMLFormElement} */ (element);
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if ("plain" in form.dataset || !(method === "post" || "live" in form.dataset)) return;
  event.preventDefault();
  flush();
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  if (method === "post") post(form, event.submitter);
  else find(form);
});

on("input", "input, select, textarea", (field) => {
  const { form } = /** @type {HTMLInputElement} */ (field);
  if (!form || !("live" in form.dataset) || !form.checkValidity()) return;
  clearTimeout(typing);
  waiting = () => find(form);
  typing = setTimeout(flush, TYPING_PAUSE);
});

on("click", "a[data-sheet]", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(() => fillSheet(link.getAttribute("href") ?? ""));
});

sheet.addEventListener("close", () => inTurn(() => (sheet.open ? undefined : leaveSheet())));
addEventListener("popstate", followHistory);
followHistory();

// Back must not bring a page of an older revision.
addEventListener("pageshow", (event) => event.persisted && inTurn(() => go(new URL(location.href))));

// What was typed before this module had loaded.
for (const field of all("[data-live] [type=search]")) {
  const { value, defaultValue } = /** @type {HTMLInputElement} */ (field);
  if (value !== defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
}

if (all("[data-poll]").length) poll();
