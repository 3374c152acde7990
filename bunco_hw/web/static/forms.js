// Sends the host's forms. Each names its outcome, so sending one again is harmless.

import { all, byId, make, one } from "./dom.js";
import { ask, wasJustAnswered } from "./question.js";

/**
 * @import { Question } from "./question.js"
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
 * @property {HTMLButtonElement | null} button
 * @property {string} url
 * @property {string} what The address and the fields as text, to recognize a repeat by.
 * @property {Record<string, unknown> & { key: string }} fields
 */

const DOUBLE_TAP_MS = 500;
const SLOW_MS = 700;
const TRIES = 8;
const NO_ANSWER = "No answer came. Tap again if the page does not show that it was done.";
const answer = byId("answer");
/** @type {Submission[]} Sent one at a time, so that they act in the order tapped. */
const waiting = [];
let lastTap = { what: "", at: -Infinity };
/** @type {HTMLButtonElement | null} Safari before 15.4 does not say which button sent a form. */
let lastButton = null;
/**
 * The revision that a form was sent with, if no reply came (see stale_pages.py). A swap that was
 * made all the same brings the page a new revision, with which a second tap would swap them back.
 * @type {WeakMap<HTMLFormElement, unknown>}
 */
const unansweredRevisions = new WeakMap();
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

/** The fields that tell the Pi this phone's time, since a Pi with no network does not know it. */
export function phonesTime() {
  return { now: new Date().toISOString(), zone: `${-new Date().getTimezoneOffset()}` };
}

/** A retry has its first try's key, by which the daemon gives it the same answer. */
export function newKey() {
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
  let hasWarned = false;
  const warn = (/** @type {string} */ text) => {
    hasWarned = true;
    say(text, false);
  };
  for (let tries = 0; tries < TRIES; tries++) {
    let cause = "No answer yet.";
    const slow = setTimeout(() => warn("Waiting for Bunco…"), SLOW_MS);
    const request = new AbortController();
    const tooLong = setTimeout(() => request.abort(), seconds * 1000);
    try {
      const headers = { "X-Bunco": "1" };
      const response = await fetch(url, { method: "POST", headers, body, signal: request.signal });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      const text = await response.text();
      if (response.status !== 503) {
        if (hasWarned) say("", true);
        return { status: response.status, text, ...(isJson && JSON.parse(text)) };
      }
      cause = text || cause;
    } catch {
      // The request or its reply was lost. Sending the same key again is safe either way.
    } finally {
      clearTimeout(slow);
      clearTimeout(tooLong);
    }
    warn(`${cause} Trying again…`);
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
    field.closest("details")?.setAttribute("open", "");
    const group = field.closest(field.matches("[type=radio]") ? "fieldset" : ".row, label");
    (group ?? field).after(error);
  }
  form.querySelector("[aria-invalid]")?.scrollIntoView({ block: "center" });
}

async function sendWaiting() {
  /** @type {string[]} Shown until the last waiting tap is answered, so that no "Done" hides one. */
  const refusals = [];
  while (waiting.length) {
    const { form, button, url, fields } = waiting[0];
    const reply = await send(url, JSON.stringify(fields));
    if (reply?.status === 401) return location.assign("/sign-in");
    if (!reply) {
      if ("seen" in fields) unansweredRevisions.set(form, fields.seen);
      const dropped = waiting.length > 1 ? " The taps after it were not sent." : "";
      for (const tap of waiting.splice(0)) tap.button?.removeAttribute("aria-busy");
      return say(`${NO_ANSWER}${dropped}`, false);
    }
    unansweredRevisions.delete(form);
    if ("question" in reply) {
      fields[reply.field] = await ask(reply);
      if (fields[reply.field] !== null) continue;
    }
    waiting.shift();
    button?.removeAttribute("aria-busy");
    if ("question" in reply) continue;

    showErrors(form, reply.errors ?? {});
    const done = reply.status === 200;
    // A quiet form shows its own answer, and a message would cover the next one that she taps.
    const quiet = "quiet" in form.dataset && reply.text === "Done.";
    if (!done) refusals.push(reply.errors ? "Not saved. Fix what is marked." : reply.text);
    if (refusals.length) say(refusals.join("\n"), false);
    else if (!quiet) say(reply.text, true);
    if (done) document.dispatchEvent(new Event("done"));
    if (done && "clear" in form.dataset) form.reset();
    if (done && form.dataset.then) goOn(form.dataset.then, reply.text);
  }
}

document.addEventListener("click", ({ target }) => {
  lastButton = target instanceof Element ? target.closest("button") : null;
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.getAttribute("method") === "get") return;
  event.preventDefault();
  if (wasJustAnswered()) return;
  const url = form.getAttribute("action") ?? "";
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(new FormData(form));
  const button = lastButton?.form === form ? lastButton : null;
  if (button?.name) fields[button.name] = button.value;
  if (unansweredRevisions.has(form)) fields.seen = unansweredRevisions.get(form);
  if ("forNight" in form.dataset)
    fields.night = document.getElementById("night")?.getAttribute("value");
  // The page gets a new revision as soon as a tap has acted, even if the reply is still on its way.
  const what = JSON.stringify([url, { ...fields, seen: null }]);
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
  button?.setAttribute("aria-busy", "true");
  waiting.push({ form, button, url, what, fields: { ...fields, ...phonesTime(), key: newKey() } });
  if (waiting.length === 1) sendWaiting();
});
