// Sends the host's forms. Each tap has one key, and the daemon acts on a key once.

import { closeDialog, openDialog } from "./dialog.js";
import { all, byId, make, one } from "./dom.js";

/**
 * @typedef {object} Question See `question` in replies.py.
 * @property {string} question
 * @property {string} field
 * @property {[words: string, value: string][]} answers
 *
 * @typedef {object} Answer
 * @property {number} status
 * @property {string} text
 * @property {Record<string, string>} [errors] By the name of the field that each is about.
 *
 * @typedef {Answer | (Answer & Question)} Reply
 *
 * @typedef {object} Submission One tap on a form's button.
 * @property {HTMLFormElement} form
 * @property {string} url
 * @property {string} what The address and the fields as text, to recognize a repeat by.
 * @property {Record<string, unknown> & { key: string }} fields
 */

const DOUBLE_TAP_MS = 500;
const SLOW_MS = 700;
const TRIES = 8;
const answer = byId("answer");
/** @type {Submission[]} Sent one at a time, so that they act in the order tapped. */
const waiting = [];
let lastTap = { what: "", at: -Infinity };
/**
 * A tap that got no reply, and so may or may not have acted. If the host makes the same tap again,
 * it is sent with the same key, so that it cannot act twice.
 * @type {{ what: string, key: string } | undefined}
 */
let unanswered;
let answerTimer = 0;

/**
 * Shows a message at the foot of the page for a few seconds.
 * @param {string} text
 * @param {boolean} good False for a warning.
 */
export function say(text, good) {
  answer.textContent = text;
  answer.className = good ? "" : "warning";
  clearTimeout(answerTimer);
  answerTimer = setTimeout(() => (answer.textContent = ""), good ? 1200 + 60 * text.length : 10000);
}

answer.addEventListener("click", () => (answer.textContent = ""));

function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))]
    .map((n) => `${n}`.padStart(10, "0"))
    .join("");
}

/**
 * Posts a request, and tries again if no answer comes.
 * @param {string} url
 * @param {BodyInit} body
 * @param {number} [seconds] How long each try may take.
 * @returns {Promise<Reply | null>} Null if every try failed.
 */
export async function send(url, body, seconds = 5) {
  for (let tries = 0; tries < TRIES; tries++) {
    let cause = "No answer yet.";
    const slow = setTimeout(() => say("Waiting for the controller…", false), SLOW_MS);
    const request = new AbortController();
    const tooLong = setTimeout(() => request.abort(), seconds * 1000);
    try {
      const headers = { "X-Bunco": "1" };
      const response = await fetch(url, { method: "POST", headers, body, signal: request.signal });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      const text = await response.text();
      if (response.status !== 503)
        return { status: response.status, text, ...(isJson && JSON.parse(text)) };
      cause = text || cause;
    } catch {
      // The request or its reply was lost. Sending the same key again is safe either way.
    } finally {
      clearTimeout(slow);
      clearTimeout(tooLong);
    }
    say(`${cause} Trying again…`, false);
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  return null;
}

/**
 * Goes to another page, which shows `text` until the host leaves that page.
 * @param {string} address
 * @param {string} text
 */
export function goOn(address, text) {
  sessionStorage.setItem("told", text);
  location.assign(address);
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} errors
 */
function showErrors(form, errors) {
  for (const old of all(".error[role=alert]", form)) old.remove();
  for (const field of all("[aria-invalid]", form)) field.removeAttribute("aria-invalid");
  for (const [name, text] of Object.entries(errors)) {
    const field =
      form.querySelector(`[name="${CSS.escape(name)}"]`) ??
      one(":scope > :last-child", Element, form);
    const error = make("p", { className: "error" }, text);
    error.setAttribute("role", "alert");
    field.setAttribute("aria-invalid", "true");
    const group = field.closest(field.matches("[type=radio]") ? "fieldset" : ".row, label");
    (group ?? field).after(error);
  }
  form.querySelector("[aria-invalid]")?.scrollIntoView({ block: "center" });
}

/**
 * Puts a question to the host.
 * @param {Question} asked
 * @returns {Promise<string | null>} The value of the answer that was tapped, or null for Cancel.
 */
function ask({ question, answers }) {
  const dialog = byId("question");
  return new Promise((resolve) => {
    /** @param {[words: string, value: string | null]} answer */
    function button([words, value]) {
      const onclick = () => {
        resolve(value);
        closeDialog(dialog);
      };
      return make("button", { onclick }, words);
    }
    dialog.replaceChildren(
      make("h2", {}, question),
      ...answers.map(button),
      button(["Cancel", null]),
    );
    openDialog(dialog, () => resolve(null));
  });
}

async function sendWaiting() {
  while (waiting.length) {
    const { form, url, what, fields } = waiting[0];
    const reply = await send(url, JSON.stringify(fields));
    unanswered = reply ? undefined : { what, key: fields.key };
    if (reply?.status === 401) return location.assign("/sign-in");
    if (reply && "question" in reply) {
      fields[reply.field] = await ask(reply);
      if (fields[reply.field] === null) waiting.shift();
      continue;
    }
    showErrors(form, reply?.errors ?? {});
    if (reply?.status !== 200) {
      const dropped = waiting.splice(0).length > 1 ? " The taps after it were not sent." : "";
      const unknown =
        "The controller is not answering. Tap again when it is: that will act only once.";
      return say(
        (reply?.errors ? "Not saved. Put right what is marked." : (reply?.text ?? unknown)) +
          dropped,
        false,
      );
    }
    waiting.shift();
    say(reply.text, true);
    if ("clear" in form.dataset) form.reset();
    if (form.dataset.then) goOn(form.dataset.then, reply.text);
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.getAttribute("method") === "get") return;
  event.preventDefault();
  const url = form.getAttribute("action") ?? "";
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(new FormData(form));
  if ("forNight" in form.dataset)
    fields.night = document.getElementById("night")?.getAttribute("value");
  // The page changes these two fields as soon as a tap has acted, even if the reply was lost.
  // A second tap is still the same tap, so they are left out when taps are compared.
  const what = JSON.stringify([url, { ...fields, seen: null, sets_in_all: null }]);
  const pending = waiting.some((tap) => tap.what === what);
  if (pending || (what === lastTap.what && performance.now() - lastTap.at < DOUBLE_TAP_MS)) return;
  // Another host's action may have changed what this button does just before it was tapped.
  const changedAt = Number(
    form.closest("[data-steady]")?.getAttribute("data-changed-at") ?? -Infinity,
  );
  if (performance.now() - changedAt < DOUBLE_TAP_MS)
    return say("That had just changed. Look, and tap again.", false);

  if (form.dataset.sure && !confirm(form.dataset.sure)) return;
  lastTap = { what, at: performance.now() };
  const key = what === unanswered?.what ? unanswered.key : newKey();
  waiting.push({ form, url, what, fields: { ...fields, key } });
  if (waiting.length === 1) sendWaiting();
});
