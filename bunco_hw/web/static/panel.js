// A table's panel: draws the daemon's screen with any waiting taps on top, and sends each tap.
// scorekeeper.js knows which table, panel-teams.js draws the scores, and panel-lists.js has Fix.

import { stayAwake } from "./awake.js";
import { choice, offer, remark, withdrawOffer } from "./choices.js";
import { byId, one, setText } from "./dom.js";
import { fit } from "./fit.js";
import { Lists } from "./panel-lists.js";
import { drawTeams, endBunco, shoutBunco } from "./panel-teams.js";
import { alreadyReported, describe, short, tableName, withPlayers } from "./score.js";
import { Scorekeeper } from "./scorekeeper.js";
import { allowSound, loadSounds, play } from "./sounds.js";
import { withReasons } from "./table-link.js";

/** @import { Change, Key, Meaning, RefusedTap, Ring, Screen } from "../phone-messages.js" */

// A tap is ignored if it repeats a triple, an Oops or the bell this soon, or comes this soon after
// its button has changed what it does.
const BOUNCE_MS = 700;
const SLOW_MS = 400;
const NEWS_MS = 10000;
const RECENT = 3;
const MOST_NAMED = 2; // the notice has room to name this many refused taps

const panel = byId("panel");
const [oopsButton, fixButton, doneButton, nextButton, followButton] = [
  "oops",
  "fix",
  "done",
  "next",
  "follow",
].map((id) => one(`#${id}`, HTMLButtonElement));
const isHosts = panel.classList.contains("hosts");

let offline = false;
let news = { words: "", until: 0 }; // shown until the next tap, or for a while
/** @type {RefusedTap[]} Shown until the next tap or the next night. */
let uncounted = [];
let lastTap = { what: "", at: -Infinity };
/** @type {{ label: string, act?: () => void, since: number }} The button at the bottom right. */
let next = { label: "", since: -Infinity };
/** @type {{ table: number, screen: Screen } | undefined} What was last drawn. */
let drawn;

const keeper = new Scorekeeper(Number(panel.dataset.table), isHosts, hear);
const lists = new Lists(keeper, tap);

/** @param {Change} change */
function hear({ ring, refused, lost }) {
  offline = !keeper.link.live && (offline || Boolean(lost));
  const { screen, table } = keeper;
  if (ring) flash(ring); // before any cheer, which then waits for it
  if (screen && drawn?.table === table) noticeChanges(drawn.screen, screen, Boolean(ring));
  else withdrawOffer();
  drawn = screen && { table, screen };
  if (refused?.length) [uncounted, news.until] = [[...uncounted, ...refused], 0];
  draw();
}

/**
 * Tells the table of what has just happened, which the new screen alone would not show.
 * @param {Screen} was
 * @param {Screen} now
 * @param {boolean} rings Whether the bell is ringing now.
 */
function noticeChanges(was, now, rings) {
  if (was.night !== now.night) uncounted = [];
  if (was.night !== now.night || was.round !== now.round || now.locked !== was.locked) {
    const tookBackStart = was.night === now.night && now.begun?.round === was.round;
    if (tookBackStart && keeper.link.live) tell(`Round ${was.round} has not begun after all.`);
    withdrawOffer();
    return endBunco();
  }
  const afterTheBell = (/** @type {Screen} */ it) => !["playing", "claim"].includes(it.state);
  if (afterTheBell(was) && now.state === "playing") tell("The bell was taken back. Play on.");
  // A phone that was asleep or cut off when the bell rang gives a single strike.
  if (was.state === "playing" && now.state === "finishing" && !rings) flash(["test"]);
  if (was.held.length && !now.held.length) withdrawOffer();
  // The host has answered for the entries that came too late, so they may have counted after all.
  if (now.corrected && !was.corrected)
    uncounted = uncounted.filter(({ means }) => means.type !== "Enter");
  if (was.state !== "asking" && now.state === "asking" && now.held.length) lists.held(now);
  else lists.updateHeld(now);

  const buncos = (/** @type {Screen} */ it) => it.entries.filter(({ roll }) => roll === "bunco");
  const [before, after] = [buncos(was), buncos(now)];
  if (after.length < before.length) endBunco();
  if (after.length > before.length) {
    shoutBunco(now.places[after[after.length - 1].seat - 1].name);
    if (!isHosts) play("cheer");
  }
}

/** @param {string} words */
function tell(words) {
  news = { words, until: performance.now() + NEWS_MS };
}

/** @param {Ring[]} rings */
function flash(rings) {
  panel.animate([{ background: "#ffd84d", filter: "brightness(1.8)" }, {}], {
    duration: 450,
    iterations: 3,
  });
  if (isHosts) return;
  for (const ring of rings) play(ring);
  // eslint-disable-next-line browsers/supported-apis -- a phone without these does not vibrate
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
}

// Drawing.

function draw() {
  const { screen, table, link } = keeper;
  panel.classList.toggle("dismissed", Boolean(link.dismissed));
  const round = screen?.round && !screen.prizes ? ` · Round ${screen.round}` : "";
  setText(byId("title").children[0], (screen?.table_names[table - 1] ?? `Table ${table}`) + round);
  const [words, kind] = notice(screen);
  setText(byId("notice").children[0], words);
  byId("notice").className = `fit ${kind}`;
  if (screen) {
    // A phone that is cut off is not told of the bell, but the players hear it, so they may finish.
    const finishing = screen.state === "finishing" || (screen.state === "playing" && offline);
    const canFinish = finishing && !isWaiting(screen, "Done") && !isWaiting(screen, "Won");
    // Only the daemon can roll electronic dice.
    const canRoll = screen.mends ? screen.state !== "asking" : !offline && !link.waiting.length;
    drawStatus(screen);
    drawTeams(screen, { canRoll, canWin: canFinish }, score);
    drawControls(screen, canFinish);
  }
  // The last table's keys must not stay up while the page waits to hear from another table.
  for (const part of [byId("teams"), one(".controls", HTMLElement)])
    part.style.visibility = screen ? "" : "hidden";
  fit();
}

/**
 * @param {Screen} screen
 * @param {Meaning["type"]} type
 */
function isWaiting({ round }, type) {
  return keeper.link.waiting.some((tap) => tap.means.type === type && tap.round === round);
}

/** @param {Screen} screen */
function drawStatus(screen) {
  const { goal, scores, state } = screen;
  const hasGoal = goal && scores.some((points) => points >= goal);
  const mustCall = offline && state === "playing" && hasGoal;
  const words = mustCall ? `You have ${goal}! The bell can't ring, so call it out.` : screen.status;
  setText(byId("status").children[0], words);
  byId("status").classList.toggle("target", state === "playing" && !mustCall);
  byId("status").classList.toggle(
    "urgent",
    Boolean(mustCall) || !["playing", "closed"].includes(state),
  );
}

/**
 * The one thing that most needs saying under the scores, and its class.
 * @param {Screen | undefined} screen
 * @returns {[string, "trouble" | "news" | ""]}
 */
function notice(screen) {
  const { link, owner } = keeper;
  const { waiting } = link;
  const count = `${waiting.length} ${waiting.length > 1 ? "taps are" : "tap is"} waiting.`;
  if (link.dismissed) return [link.dismissed, "trouble"];
  if (uncounted.length) {
    const named = uncounted.map((tap) => tap.words).join("; ");
    const which = uncounted.length > MOST_NAMED ? `${uncounted.length} taps` : named;
    return [`Not counted: ${which}. Tap to see why.`, "trouble"];
  }
  if (offline) {
    const kept = waiting.length ? count : "Taps are kept on this phone.";
    return [`Not connected. ${screen?.mends ? kept : "Trying again…"}`, "trouble"];
  }
  if (!screen) return ["", ""];
  if (waiting.length && Date.now() - waiting[0].made > SLOW_MS) return [count, "trouble"];
  if (screen.warning) return [screen.warning, "trouble"];
  if (screen.locked) return [screen.locked, "news"];
  if (performance.now() < news.until) return [news.words, "news"];
  if (screen.held.length) {
    const late = screen.held.slice(0, MOST_NAMED).map((held) => describe(held, screen));
    const more = screen.held.length > MOST_NAMED ? ", and more" : "";
    return [`Came late, and not counted yet: ${late.join("; ")}${more}.`, "trouble"];
  }
  if (screen.corrected && !screen.prizes)
    return ["The host corrected this result. The seats stay as they were.", "news"];
  if (owner && !owner.table && !owner.next_table)
    return [`${short(owner.name)} has no seat, so this phone can't score.`, "trouble"];
  if (owner?.next_table && owner.next_table !== keeper.table)
    return [`${short(owner.name)}, you go to ${tableName(owner.next_table, screen)}.`, "news"];
  if (screen.state === "closed") {
    const couldFollow = screen.begun && screen.sides.length === 2 && !owner && canFollow(screen);
    return [couldFollow ? "Taking this phone with you? Tap “Follow me”." : "", ""];
  }
  if (link.shared)
    return ["Another phone is scoring this table too. Enter each roll once.", "news"];
  if (screen.paper && !screen.entries.length) return ["Keep the points on paper.", ""];
  const recent = screen.entries.slice(-RECENT).map((entry) => describe(entry, screen));
  return [recent.join(" · "), ""];
}

/** @param {Screen} screen */
function canFollow(screen) {
  return !isHosts && !screen.locked && screen.places.some((place) => place.player);
}

/**
 * @param {Screen} screen
 * @param {boolean} canFinish
 */
function drawControls(screen, canFinish) {
  const last = screen.entries[screen.entries.length - 1];
  const saidWhoWon = screen.paper && screen.state === "closed";
  const slip = saidWhoWon ? "who won" : last && describe(last, screen);
  oopsButton.disabled = !screen.mends || !slip || !screen.round || Boolean(screen.prizes);
  setText(one("bdi", Element, oopsButton), oopsButton.disabled ? "" : `Take back ${slip}`);

  const dice = byId("dice");
  [dice.hidden, oopsButton.hidden] = [!screen.dice, Boolean(screen.dice)];
  const faces = /** @type {HTMLTemplateElement} */ (byId("faces")).content.querySelectorAll(".die");
  dice.replaceChildren(...(screen.dice ?? []).map((face) => faces[face - 1].cloneNode(true)));
  dice.ariaLabel = `The last roll: ${screen.dice?.join(", ")}`;

  fixButton.disabled = Boolean(screen.locked) || !screen.sides.length;
  doneButton.disabled = !canFinish || screen.paper;
  doneButton.classList.toggle("due", screen.state === "finishing" && !doneButton.disabled);
  followButton.disabled = offline && !keeper.owner;
  followButton.hidden = !keeper.owner && !canFollow(screen);
  setText(
    followButton.children[0],
    keeper.owner ? `With ${short(keeper.owner.name)}` : "Follow me",
  );

  const [label, act, isDue] = nextStep(screen) ?? ["", undefined, false];
  next = { label, act, since: label === next.label ? next.since : performance.now() };
  setText(nextButton, label);
  nextButton.disabled = !act;
  nextButton.classList.toggle("due", isDue);
}

/**
 * The button at the bottom right: its label, what it does, and whether the room waits for that.
 * @param {Screen} screen
 * @returns {[string, () => void, boolean] | undefined}
 */
function nextStep(screen) {
  const { round, begun, bell } = screen;
  const goesTo = keeper.owner?.next_table;
  if (screen.locked || screen.prizes) return undefined;
  if (screen.held.length) return ["Do they count?", () => lists.held(screen), true];
  if (goesTo && goesTo !== keeper.table)
    return [`On to ${tableName(goesTo, screen)}`, () => keeper.goAhead(goesTo), true];
  if (offline) {
    if (!(begun ?? screen).mends) return undefined;
    return ["A new round began", () => lists.begin(screen), Boolean(begun)];
  }
  if (bell === "start" && begun)
    return ["Start the round", () => tap(begun.round, { type: "Start" }, "the bell"), true];
  if (bell !== "stop") return undefined;
  const stop = () => tap(round, { type: "Stop" }, "the bell");
  const ask = () =>
    offer("It rings by itself. Stop every table now?", choice("Yes, stop the round", stop));
  return ["Ring the bell", screen.paper ? stop : ask, false];
}

// Tapping.

/**
 * @param {number} round
 * @param {Meaning} means
 * @param {string} words What to call the tap if it is refused.
 * @param {string} [said] What to tell the table meanwhile.
 */
function tap(round, means, words, said) {
  [uncounted, news.until] = [[], 0];
  if (said) tell(said);
  if (!isHosts) play("click");
  keeper.link.tap(round, withPlayers(means, keeper.screen), words);
  setTimeout(draw, SLOW_MS + 50);
}

/** @param {string} what Names a tap that nobody means to make twice in a moment. */
function isBounce(what) {
  if (lastTap.what === what && performance.now() - lastTap.at < BOUNCE_MS) return true;
  lastTap = { what, at: performance.now() };
  return false;
}

/**
 * @param {number} seat
 * @param {Key} key
 */
function score(seat, { roll, points }) {
  const { screen } = keeper;
  if (!screen || (roll !== "point" && isBounce(`${seat} ${roll}`))) return;
  if (roll === "point") lastTap.what = "";
  const two = roll === "point" && points === 2;
  const words = screen.mends ? describe({ seat, roll, points }, screen) : "the roll";
  const enter = () => tap(screen.round, { type: "Enter", seat, roll, two }, words);
  const has = alreadyReported(screen, seat, roll);
  if (!has) return enter();
  const [name, kind] = [short(screen.places[seat - 1].name), screen.roll_names[roll]];
  offer(
    `Another ${kind} for ${name}?`,
    remark(`${name} has ${has} in this round already, entered here or by the host.`),
    choice(`Yes, that makes ${has + 1}`, enter),
    choice(`No, keep it at ${has}`, () => {}),
  );
}

/**
 * @param {Element} element
 * @param {(screen: Screen) => void} act
 */
function onTap(element, act) {
  element.addEventListener("click", () => {
    const { screen } = keeper;
    if (screen) act(screen);
  });
}

for (const seat of [1, 2, 3, 4])
  onTap(one(`#total-${seat} button`, Element), ({ round }) =>
    tap(round, { type: "Won", seat }, "who won"),
  );
onTap(oopsButton, (screen) => isBounce("oops") || lists.oops(screen));
onTap(fixButton, (screen) => lists.fix(screen));
onTap(followButton, (screen) => lists.follow(screen));
onTap(doneButton, ({ round }) => tap(round, { type: "Done" }, "we're done"));
onTap(nextButton, () => {
  if (performance.now() - next.since < BOUNCE_MS) return;
  next.since = performance.now();
  next.act?.();
});
onTap(byId("notice"), (screen) => {
  if (uncounted.length) offer("Not counted", remark(`${withReasons(uncounted)}.`));
  else if (screen.held.length) lists.held(screen);
  uncounted = [];
  draw();
});
// Scanning a new table code while this page is open changes only the pass, after the "#".
addEventListener("hashchange", () => location.reload());
addEventListener("resize", fit);
// A browser allows sound, and a video that has any, only once the page has been touched.
for (const wake of isHosts ? [] : [allowSound, stayAwake])
  addEventListener("click", wake, { capture: true });
if (!isHosts) loadSounds();
hear({});
