// Narrows a list of names as someone types. Accents, punctuation and the words' order do not matter.

import { all, byId, one } from "./dom.js";

const box = one("#find", HTMLInputElement);
/** @type {Record<string, string>} */
const LETTERS = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

/**
 * @param {string} text
 * @returns {string[]}
 */
function words(text) {
  const small = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘`]/gu, "");
  return small.replace(/./gu, (letter) => LETTERS[letter] || letter).match(/[\p{L}\p{N}]+/gu) || [];
}

function narrow() {
  const wanted = words(box.value);
  const items = all("[data-findable] > li");
  for (const item of items) {
    const [label] = all("bdi", item);
    const name = label ? words(label.textContent).join("") : "";
    item.hidden = !wanted.every((word) => name.includes(word));
  }
  byId("nobody").hidden = !wanted.length || items.some((item) => !item.hidden);
}

box.addEventListener("input", narrow);
// At the door, Enter must only search: the form's button adds a new guest.
box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
if (box.form) box.form.addEventListener("reset", () => setTimeout(narrow));
document.addEventListener("filled", narrow);
