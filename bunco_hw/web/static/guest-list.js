// Sends a file or pasted text to the server, and shows its review. Each choice that the host makes
// about a column has the list read again.

import { all, byId, one } from "./dom.js";
import { say, send } from "./forms.js";

const MAX_BYTES = 1e6;
const file = one("#list-file", HTMLInputElement);
const text = one("#list-text", HTMLTextAreaElement);
const reading = byId("reading");
/** @type {File | undefined} */
let list;
/** The column that holds the names, or "" for the server to choose. */
let column = "";
/** @type {Map<string, [field: string, value: string]>} The host's ticks, as query fields. */
const ticks = new Map();
/** @type {Map<string, string | boolean>} Changes to single lines, which outlast a new reading. */
const edits = new Map();
let readings = 0;

/** @param {string} namesColumn */
function readAfresh(namesColumn) {
  column = namesColumn;
  ticks.clear();
  edits.clear();
  read().then(() => reading.scrollIntoView());
}

async function read() {
  if (!list) return;
  if (list.size > MAX_BYTES) return say("That file is over the limit of 1 MB.", false);
  const query = new URLSearchParams([["file", list.name], ["column", column], ...ticks.values()]);
  if (reading.closest("#step")) query.set("step", "");
  const thisReading = ++readings;
  // Until the reply comes, the form has the lines of the choices before.
  reading.querySelector("button.main")?.setAttribute("disabled", "");
  const reply = await send(`/host/guest-list?${query}`, list, 30);
  if (thisReading !== readings) return;
  const role = reading.querySelector("[name=role]:checked:not([checked])")?.getAttribute("value");
  const keepsOrder = reading.querySelector("[name=draw]:not(:checked)");
  reading.innerHTML = reply?.status === 200 ? reply.text : "";
  if (reply?.status !== 200) say(reply?.text ?? "There was no answer.", false);
  for (const input of reading.querySelectorAll("input")) {
    if (input.name === "role" && input.value === role) input.checked = true;
    if (input.name === "draw" && keepsOrder) input.checked = false;
    const edit = edits.get(editKey(input));
    if (typeof edit === "boolean") input.checked = edit;
    else if (edit !== undefined) input.value = edit;
  }
  count();
  if (takeUpKeptTicks()) await read();
}

/** Where this browser keeps the host's ticks, for the night that the review is of. */
function keptTicksKey() {
  return `list ticks ${reading.querySelector("[name=night]")?.getAttribute("value")}`;
}

/** @returns {Record<string, boolean>} Whether each was ticked, by its key in `ticks`. */
function keptTicks() {
  return JSON.parse(localStorage.getItem(keptTicksKey()) ?? "{}");
}

/**
 * Adds to `ticks` what the host chose in an earlier file, and returns whether there was any. Only
 * values that this file has are added, since the server refuses a tick that matches no row.
 */
function takeUpKeptTicks() {
  const [kept, before] = [keptTicks(), ticks.size];
  for (const input of reading.querySelectorAll("input")) {
    const { on, off = "" } = input.dataset;
    const key = `${on} ${input.value}`;
    if (on && key in kept && !ticks.has(key)) ticks.set(key, [kept[key] ? on : off, input.value]);
  }
  // A column that the host made to decide has no boxes until it is chosen again.
  for (const option of reading.querySelectorAll("#list-decider option[value]")) {
    const value = option.getAttribute("value") ?? "";
    const start = `seat ${value.slice(0, value.indexOf("=") + 1)}`;
    if (Object.keys(kept).some((key) => key.startsWith(start) && !kept[key]))
      ticks.set(`seat ${value}`, [kept[`seat ${value}`] === false ? "leave-out" : "seat", value]);
  }
  return ticks.size > before;
}

/**
 * Names a line's box or name. A field's own name will not do, since lines are numbered afresh.
 * @param {HTMLInputElement} input
 */
function editKey(input) {
  return `${input.type} ${input.closest("[data-line]")?.getAttribute("data-line")}`;
}

function count() {
  const seated = all(".line [type=checkbox]:checked", reading).length;
  for (const shown of all(".list-count", reading)) shown.textContent = `${seated}`;
}

file.addEventListener("change", () => {
  list = file.files?.[0];
  readAfresh("");
  file.value = ""; // so that the same file, once edited, can be chosen again
});
byId("list-read").addEventListener("click", () => {
  if (text.value.trim() || !list) list = new File([text.value], "The list");
  readAfresh("");
});
reading.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "list-column") {
    readAfresh(target.value);
  } else if (target instanceof HTMLSelectElement && target.id === "list-decider") {
    ticks.set(`seat ${target.value}`, ["seat", target.value]);
    read();
  } else if (target instanceof HTMLInputElement && target.dataset.on) {
    const { on, off = "" } = target.dataset;
    ticks.set(`${on} ${target.value}`, [target.checked ? on : off, target.value]);
    const kept = { ...keptTicks(), [`${on} ${target.value}`]: target.checked };
    localStorage.setItem(keptTicksKey(), JSON.stringify(kept));
    read();
  } else if (target instanceof HTMLInputElement && target.closest("[data-line]")) {
    edits.set(editKey(target), target.type === "checkbox" ? target.checked : target.value);
    count();
  }
});
