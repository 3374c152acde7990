// Adds, moves and removes the rules form's prizes and places. The fields' names follow their order.

import { all, byId, childrenOf, one } from "./dom.js";

const list = byId("prizes");
const blank = one("#new-prize", HTMLTemplateElement).content;

/** @type {Record<string, (prize: Element) => void>} */
const EDITS = {
  remove: (prize) => prize.remove(),
  moveUp: (prize) => prize.previousElementSibling?.before(prize),
  addPlace: (prize) => one("ol", Element, prize).append(one("li", Element, blank).cloneNode(true)),
  dropPlace: (prize) => prize.querySelector("li + li:last-child")?.remove(),
};

function renumber() {
  for (const [index, prize] of childrenOf(list).entries()) {
    for (const field of /** @type {HTMLInputElement[]} */ (all("[name]", prize))) {
      const place = all("li", prize).findIndex((item) => item.contains(field)) + 1;
      field.name = `prize.${index + 1}.${field.name.split(".")[2]}${place ? `.${place}` : ""}`;
    }
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.edit) return;
  const prize = target.closest(".prize");
  if (target.dataset.edit === "add") list.append(blank.cloneNode(true));
  else if (prize) EDITS[target.dataset.edit](prize);
  renumber();
});
