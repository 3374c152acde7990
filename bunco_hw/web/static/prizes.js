// Edits the prize list, and shows what it would pay. The fields' names follow the prizes' order.

import { all, byId, childrenOf, one } from "./dom.js";

const TYPING_MS = 250;
const form = one("#prizes-form", HTMLFormElement);
const list = byId("prizes");
const blank = one("#new-prize", HTMLTemplateElement).content;
let typingTimer = 0;
let changes = 0;

/** @type {Record<string, (prize: Element) => void>} */
const EDITS = {
  remove: (prize) => prize.remove(),
  moveUp: (prize) => prize.previousElementSibling?.before(prize),
  addPlace: (prize) => one("ol", Element, prize).append(one("li", Element, blank).cloneNode(true)),
  dropPlace: (prize) => prize.querySelector("li + li:last-child")?.remove(),
};

/**
 * @param {string} selector
 * @param {Element} parent
 */
function fields(selector, parent) {
  return /** @type {HTMLInputElement[]} */ (all(selector, parent));
}

function renumber() {
  for (const [index, prize] of childrenOf(list).entries()) {
    for (const field of fields("[name]", prize)) {
      const place = all("li", prize).findIndex((item) => item.contains(field)) + 1;
      field.name = `prize.${index + 1}.${field.name.split(".")[2]}${place ? `.${place}` : ""}`;
    }
  }
}

/**
 * A prize pays amounts or shares, and a pot is set or paid in. Typing one empties the other.
 * @param {HTMLInputElement} typed
 */
function emptyTheOther({ name, value }) {
  const [, prize, kind] = name.split(".");
  const other = {
    amounts: `[name^="prize.${prize}.shares."]`,
    shares: `[name^="prize.${prize}.amounts."]`,
    buy_in: "[name=pot]",
    pot: "[name=buy_in]",
  }[kind ?? name];
  if (other && value.trim()) for (const field of fields(other, form)) field.value = "";
}

/** The Pi does the sums, so they are the ones that it will do tonight. */
async function showWhatItPays() {
  const asked = changes;
  const body = JSON.stringify(Object.fromEntries(new FormData(form)));
  /** @type {{ pot?: string, rows?: string[], ready?: string[], errors?: object }} */
  const pays = await fetch("/host/prizes", { method: "POST", headers: { "X-Bunco": "1" }, body })
    .then((response) => response.json())
    .catch(() => ({}));
  if (asked !== changes) return;
  const problem = Object.values(pays.errors ?? {})[0] ?? "Bunco did not answer.";
  byId("the-pot").textContent = pays.pot ?? `Not worked out yet. ${problem}`;
  for (const [index, line] of all(".pays", list).entries())
    line.textContent = pays.rows?.[index] ?? "";
  for (const [index, line] of all(".ready small").entries())
    line.textContent = pays.ready?.[index] ?? line.textContent;
}

function changed() {
  changes++;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(showWhatItPays, TYPING_MS);
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) {
    emptyTheOther(target);
    const prize = target.name.endsWith(".name") && target.closest(".prize");
    if (prize) one(".called", Element, prize).textContent = target.value;
  }
  changed();
});

form.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[type=button]");
  if (!(button instanceof HTMLElement)) return;
  const prize = button.closest(".prize");
  const readyList = button.nextElementSibling;
  if (button.dataset.edit === "add") list.append(blank.cloneNode(true));
  else if (prize && button.dataset.edit) EDITS[button.dataset.edit](prize);
  else if (readyList instanceof HTMLTemplateElement) {
    list.replaceChildren(readyList.content.cloneNode(true));
    byId("ready-lists").removeAttribute("open");
  }
  renumber();
  if (button.dataset.edit === "add") fields('[name$=".name"]', list).pop()?.focus();
  else changed();
});

showWhatItPays();
