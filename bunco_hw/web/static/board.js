// Compares each state of the scoreboard with the last, and marks each bell, Bunco and prize once.

import { cheer, confetti, spotlight } from "./board-cheers.js";
import { arrange, startPages } from "./board-layout.js";
import { announce } from "./board-sound.js";
import { all, byId, childrenOf, one } from "./dom.js";

/**
 * @typedef {object} State
 * @property {number} night
 * @property {number} round When the latest round started, or -1.
 * @property {boolean} stopped Whether that round's stop bell has rung.
 * @property {number} serial The highest that a Bunco of that round has had.
 * @property {boolean} results
 * @property {string | undefined} finished When the night first finished.
 * @property {(string | undefined)[]} announced The keys of the prizes that were drawn or revealed.
 */

const TAKEN_BACK_MS = 8000;
let takenBackTimer = 0;
/**
 * The board at the last update. It is undefined when the page opens and whenever it has been cut
 * off, so that whatever happened meanwhile is shown but is not rung, said or cheered.
 * @type {State | undefined}
 */
let seen;

/** @param {HTMLElement} bunco */
function serialOf(bunco) {
  return Number(bunco.dataset.serial);
}

/** @param {string} words What to say about a bell that was taken back, or nothing. */
function sayTakenBack(words) {
  const notice = byId("taken-back");
  notice.textContent = words;
  notice.hidden = !words;
  clearTimeout(takenBackTimer);
  if (words) takenBackTimer = setTimeout(() => sayTakenBack(""), TAKEN_BACK_MS);
}

/**
 * @param {State} was
 * @param {State} now
 * @param {string | undefined} call What to say if a round has started.
 */
function markBells(was, now, call) {
  if (now.round !== was.round || now.stopped !== was.stopped) sayTakenBack("");
  if (now.round < was.round) {
    if (now.night === was.night)
      sayTakenBack("The bell was taken back. The round has not started.");
  } else if (now.night < was.night) {
    // The host has gone back to last night, whose bells rang long ago.
  } else if (now.stopped && (now.round > was.round || !was.stopped)) {
    announce("stop");
  } else if (now.round > was.round) {
    spotlight(null);
    announce("start", call);
  } else if (was.stopped && !now.stopped) {
    sayTakenBack("The bell was taken back. Keep rolling!");
    announce("resume", "Keep rolling!");
  }
}

/**
 * @param {State} was
 * @param {State} now
 * @param {HTMLElement[]} buncos
 */
function markBuncos(was, now, buncos) {
  if (now.round < was.round || now.night < was.night) return;
  // Within a round, a new Bunco has a higher serial than any before it. So an earlier Bunco that
  // shows again after an undo is not cheered twice.
  const cheered = now.round === was.round ? was.serial : 0;
  now.serial = Math.max(now.serial, cheered);
  const fresh = buncos.filter((bunco) => serialOf(bunco) > cheered);
  cheer(fresh.map((bunco) => one("b + span", HTMLElement, bunco).textContent));
  if (fresh.length) announce("cheer", fresh.map((bunco) => bunco.dataset.say).join(" "));
}

/**
 * @param {State} was
 * @param {State} now
 */
function markPrizes(was, now) {
  if (now.night !== was.night) return;
  if (now.finished && now.finished !== was.finished) {
    startPages(now.results);
    confetti();
    announce("end", "That was the last round. Now for the prizes!");
  }
  const fresh = childrenOf(byId("announced")).filter(
    (it) => !was.announced.includes(it.dataset.key),
  );
  const latest = fresh.pop();
  if (latest) {
    startPages(false);
    spotlight(latest);
    announce("cheer", latest.dataset.say);
  } else if (now.announced.length < was.announced.length) spotlight(null);
}

function follow() {
  const [round] = childrenOf(byId("buncos"));
  if (!round) return;
  const buncos = childrenOf(round);
  /** @type {State} */
  const now = {
    night: Number(round.dataset.night),
    round: Number(round.dataset.round),
    stopped: "stopped" in round.dataset,
    serial: Math.max(0, ...buncos.map(serialOf)),
    results: Boolean(byId("results").firstElementChild),
    finished: round.dataset.finished,
    announced: childrenOf(byId("announced")).map((it) => it.dataset.key),
  };
  byId("cheer").classList.toggle("hall", "hall" in round.dataset);
  if (seen) {
    markBells(seen, now, round.dataset.say);
    markBuncos(seen, now, buncos);
    markPrizes(seen, now);
    const isNewResult = now.results && (!seen.results || now.round > seen.round);
    if (isNewResult) startPages(now.round >= seen.round);
  }
  const isOnABreak = all(".on-a-break").length > 0;
  if ((!now.results || isOnABreak) && !byId("results").hidden) startPages(false);
  const isDaemonGone = Boolean(byId("link").firstElementChild);
  seen = isDaemonGone ? undefined : now;
  arrange();
}

document.addEventListener("connecting", () => (seen = undefined));
document.addEventListener("filled", follow);
addEventListener("resize", arrange);
startPages(false);
