// Sends a file or pasted text to the server, and shows the names found in it for the host to check.

import { byId, one } from "./dom.js";
import { say, send } from "./forms.js";

const MAX_BYTES = 1e6;
const file = one("#list-file", HTMLInputElement);
const text = one("#list-text", HTMLTextAreaElement);
const reading = byId("reading");
/** @type {File | undefined} */
let list;

/** @param {string} column The column that holds the names, or "" for the server to choose. */
async function read(column) {
  if (!list) return;
  if (list.size > MAX_BYTES) return say("That file is over the limit of 1 MB.", false);
  const reply = await send(
    `/host/guest-list?${new URLSearchParams({ file: list.name, column })}`,
    list,
    30,
  );
  reading.innerHTML = reply?.status === 200 ? reply.text : "";
  if (reply?.status !== 200) say(reply?.text ?? "There was no answer.", false);
  count();
}

function count() {
  const shown = document.getElementById("list-count");
  if (shown) shown.textContent = `${reading.querySelectorAll("[type=checkbox]:checked").length}`;
}

file.addEventListener("change", () => {
  list = file.files?.[0];
  read("");
  file.value = ""; // so that the same file, once edited, can be chosen again
});
byId("list-read").addEventListener("click", () => {
  if (text.value.trim() || !list) list = new File([text.value], "The list");
  read("");
});
reading.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "list-column") read(target.value);
  else count();
});
