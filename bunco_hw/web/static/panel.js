// A table's panel: draws the daemon's screen with any waiting taps on top, and sends each tap.

import { closeDialog, openDialog } from "./dialog.js";
import { byId, make, one } from "./dom.js";
import { fit } from "./fit.js";
import { entriesOf, placesOf, pointAt, scoreOf } from "./score.js";
import { allowSound, play } from "./sounds.js";
import { TableLink, withReasons } from "./table-link.js";

/** @import { Entry, Meaning, Note, Place, RefusedTap, Screen, Tap } from "../phone-messages.js" */

// A tap is ignored if it repeats a triple this soon, or comes this soon after the bell's button has
// changed what it does.
const BOUNCE_MS = 700;
const DOUBLE_TAP_MS = 350;
const PICK_MS = 5000;
const SLOW_MS = 400;
const RECENT = 3;
const MOST_NAMED = 2; // the notice's one line has room to name this many refused taps
/** @type {Note[]} */
const CLICK = [[0.02, 0.03, 2637]];

const [panel, dialog] = [byId("panel"), byId("choice")];
const [doneButton, fixButton, ringButton] = ["#done", "#fix", "#ring"].map((id) =>
  one(id, HTMLButtonElement),
);
const edges = [1, 2, 3, 4].map((seat) => byId(`seat-${seat}`));
const liesOnTable = panel.classList.contains("flat"); // false on the host's page

/** @type {number | undefined} The round that the table says has begun, while it is cut off. */
let begunRound;
/** @type {number | undefined} The first of two seats to swap. */
let picked;
let pickTimer = 0;
let hint = ""; // shown until the next tap
/** @type {{ night?: number, taps: RefusedTap[] }} Shown until the next tap or the next night. */
let uncounted = { taps: [] };
let dialogChangedAt = -Infinity;
let lastTriple = { seat: 0, label: "", at: -Infinity };
/** @type {{ does?: "start" | "stop" | "begun" | null, since: number }} The bell's button. */
let bell = { since: 0 };
let offline = false;

const link = new TableLink(
  panel.dataset.link ?? "",
  location.hash.slice(1),
  ({ ring, refused }) => {
    offline = !link.live;
    if (ring) flash(ring);
    if (uncounted.night !== link.screen?.night) uncounted = { night: link.screen?.night, taps: [] };
    uncounted.taps.push(...(refused ?? []));
    draw();
  },
);

/**
 * Sets text only if it has changed, so that a screen reader does not repeat it every second.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function current() {
  const { screen } = link;
  if (link.live && !link.waiting.length) begunRound = undefined;
  return screen?.begun && screen.begun.round === begunRound ? screen.begun : screen;
}

/**
 * @param {Entry} entry
 * @param {Screen} screen
 */
function describe({ seat, roll, points }, screen) {
  const name = screen.roll_names?.[roll]; // a screen kept from before an upgrade has no names
  return `${screen.scorers[seat - 1]} ${name ?? (points ? `+${points}` : "no score")}`;
}

/**
 * @param {number} round
 * @param {Meaning} means
 * @param {string} words
 */
function tap(round, means, words) {
  clearNotice();
  link.tap(round, means, words);
  if (liesOnTable) play(CLICK, 0.3);
  setTimeout(draw, SLOW_MS + 50);
}

function clearNotice() {
  hint = "";
  uncounted.taps = [];
}

/** @param {Note[]} notes */
function flash(notes) {
  panel.animate([{ background: "#ffd84d", filter: "brightness(1.8)" }, {}], {
    duration: 450,
    iterations: 3,
  });
  if (liesOnTable) play(notes);
  // eslint-disable-next-line browsers/supported-apis -- a phone without these does not vibrate
  if (liesOnTable && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
}

// Drawing.

function draw() {
  const screen = current();
  panel.classList.toggle("dismissed", Boolean(link.dismissed));
  const waiting = link.waiting;
  drawNotice(screen, waiting);
  if (screen) {
    const entries = entriesOf(screen, waiting);
    drawMiddle(screen, entries);
    drawControls(screen, waiting);
    placesOf(screen, waiting).forEach((place, index) =>
      drawEdge(index + 1, place, screen, entries, waiting),
    );
  }
  fitToScreen();
}

function fitToScreen() {
  for (const edge of edges) {
    edge.style.setProperty("--width", `${edge.clientWidth}px`);
    edge.style.setProperty("--height", `${edge.clientHeight}px`);
  }
  fit();
}

/**
 * @param {Screen | undefined} screen
 * @param {Tap[]} waiting
 */
function drawNotice(screen, waiting) {
  const count = waiting.length
    ? `${waiting.length} ${waiting.length > 1 ? "taps are" : "tap is"} waiting.`
    : "";
  const slow = waiting.length && Date.now() - waiting[0].made > SLOW_MS;
  const cut = offline && `Not connected. ${screen ? `Keep scoring. ${count}` : "Trying again…"}`;
  const refused =
    uncounted.taps.length > MOST_NAMED
      ? `${uncounted.taps.length} taps`
      : uncounted.taps.map((tap) => tap.words).join("; ");
  const trouble =
    link.dismissed ||
    (refused && `Not counted: ${refused}. Why?`) ||
    cut ||
    (slow && count) ||
    screen?.warning;
  const moving = screen?.begun && screen.places.some((place) => place.player);
  const help = picked
    ? "Now tap the name to swap with."
    : hint || (moving ? "Wrong way round? Tap both names." : "");
  setText(byId("notice").children[0], trouble || help);
  byId("notice").classList.toggle("trouble", Boolean(trouble));
}

/**
 * @param {Screen} screen
 * @param {Entry[]} entries
 */
function drawMiddle(screen, entries) {
  panel.classList.toggle("closed", screen.state === "closed");
  panel.classList.toggle(
    "moving",
    Boolean(screen.begun && screen.round && `${screen.scorers}` !== `${screen.begun.scorers}`),
  );
  panel.classList.toggle(
    "alone",
    screen.sides.some((side) => side.length === 1),
  );
  panel.classList.toggle("rolled", Boolean(screen.target && screen.dice));
  setText(byId("title"), screen.title);
  const dice = screen.dice?.map((face) => String.fromCodePoint(0x267f + face)).join("");
  setText(byId("target"), screen.target ? `Roll for ${screen.target}s` : "");
  setText(byId("dice"), (screen.target && dice) || "");
  setText(byId("status").children[0], screen.status);
  const scores = screen.sides.map((side) =>
    make("b", { className: `team-${side[0]}` }, `${scoreOf(side, entries)}`),
  );
  byId("scores").replaceChildren(...scores);
  byId("scores").className = `of-${screen.sides.length}`;
  const recent = screen.state === "closed" ? [] : entries.slice(-RECENT).reverse();
  const lines = recent.map((entry) =>
    make(
      "li",
      { className: entry.waiting ? "fit waiting" : "fit" },
      make("span", {}, describe(entry, screen)),
    ),
  );
  byId("recent").replaceChildren(...lines);
}

/**
 * @param {Screen} screen
 * @param {Tap[]} waiting
 */
function drawControls(screen, waiting) {
  const saidDone = waiting.some((tap) => tap.means.type === "Done" && tap.round >= screen.round);
  // A phone that is cut off is not told of the bell, but the players hear it, so they may finish.
  const finishing = screen.state === "finishing" || (screen.state === "playing" && offline);
  doneButton.disabled = !finishing || screen.aloud || saidDone;
  doneButton.classList.toggle("due", screen.state === "finishing" && !doneButton.disabled);
  fixButton.disabled = !(screen.mends || screen.bell_can_be_taken_back);
  // A table that is cut off can say that the round has begun. The head table cannot, because no
  // round begins until the daemon hears its Start.
  const now = offline
    ? screen.begun && panel.dataset.table !== "1"
      ? "begun"
      : undefined
    : screen.bell;
  if (now !== bell.does) bell = { does: now, since: bell.since ? performance.now() : -BOUNCE_MS };
  const labels = { start: "Start the round", stop: "Ring the bell", begun: "The round has begun" };
  setText(ringButton, now ? labels[now] : "");
  ringButton.disabled = !now;
  ringButton.className = now ?? "";
}

/**
 * @param {number} seat
 * @param {Place} place
 * @param {Screen} screen
 * @param {Entry[]} entries
 * @param {Tap[]} waiting
 */
function drawEdge(seat, place, screen, entries, waiting) {
  const who = one(".who", HTMLButtonElement, edges[seat - 1]);
  const keys = one(".keys", HTMLElement, edges[seat - 1]);
  const note = one(".note", HTMLElement, edges[seat - 1]);
  const side = screen.state !== "closed" && screen.sides.find((side) => side.includes(seat));
  setText(one("bdi", Element, who), place.name);
  setText(
    one("b", Element, who),
    side ? `${side.length > 1 ? "Us " : ""}${scoreOf(side, entries)}` : "",
  );
  who.disabled = !place.name || (screen.state === "closed" && !screen.begun);
  who.setAttribute("aria-pressed", `${picked === seat}`);
  edges[seat - 1].classList.toggle("unused", !place.name && !place.note);
  edges[seat - 1].classList.toggle("won", place.won);

  const labels = [...(screen.aloud ? ["We won"] : []), ...screen.keys.map((key) => key.label)];
  if (keys.dataset.labels !== labels.join()) {
    keys.dataset.labels = labels.join();
    keys.replaceChildren(
      ...labels.map((label) =>
        make("button", {
          textContent: label,
          ariaLabel: `Seat ${seat}: ${label}`,
          onclick: () => score(seat, label),
        }),
      ),
    );
  }
  for (const key of keys.querySelectorAll("button")) {
    const early = key.textContent === "We won" && screen.state === "playing" && !offline;
    const unrolled = !screen.mends && (offline || waiting.length > 0); // only the daemon can roll
    key.disabled = !place.scores || early || unrolled;
  }
  keys.hidden = screen.state === "closed" || !place.name;
  note.hidden = !keys.hidden;
  note.classList.toggle("empty", !place.note);
  setText(note.children[0], place.note);
}

// Tapping.

/**
 * @param {number} seat
 * @param {string} label
 */
function score(seat, label) {
  const screen = current();
  if (!screen) return;
  const key = screen.keys.find((key) => key.label === label);
  picked = undefined;
  if (!key) return tap(screen.round, { type: "Won", seat }, `${screen.scorers[seat - 1]} won`);
  if (key.roll !== "point") {
    if (
      lastTriple.seat === seat &&
      lastTriple.label === label &&
      performance.now() - lastTriple.at < BOUNCE_MS
    )
      return;
    lastTriple = { seat, label, at: performance.now() };
  }
  /** @type {Meaning} */
  const means = {
    type: "Enter",
    seat,
    roll: key.roll,
    two: key.roll === "point" && key.points === 2,
  };
  tap(screen.round, means, `${screen.scorers[seat - 1]}, ${label}`);
}

/** @param {number} seat */
function pick(seat) {
  const screen = current();
  if (!screen) return;
  if (picked && picked !== seat) swap(picked, seat, screen);
  picked = picked ? undefined : seat;
  clearTimeout(pickTimer);
  pickTimer = setTimeout(() => {
    picked = undefined;
    draw();
  }, PICK_MS);
  draw();
}

/**
 * @param {number} first
 * @param {number} second
 * @param {Screen} screen
 */
function swap(first, second, screen) {
  const places = placesOf(screen, link.waiting);
  // A ghost cannot be moved, so the tap names whichever of the two is a player.
  const [from, to] = places[first - 1].player ? [first, second] : [second, first];
  const { player } = places[from - 1];
  if (!player) return;
  const names = `${places[from - 1].name} and ${places[to - 1].name}`;
  tap(screen.places_round, { type: "Sit", player, seat: to }, `swapping ${names}`);
  hint = `${names} have swapped seats.`;
}

/**
 * Opens a dialog of choices. They stay as they are while it is open, even if the score changes.
 * @param {string} heading
 * @param {HTMLElement[]} rows
 */
function offer(heading, ...rows) {
  dialog.replaceChildren(
    make(
      "div",
      { className: "offer" },
      make("h2", {}, heading),
      choice(rows.length ? "Cancel" : "Close", () => {}),
    ),
    ...rows,
  );
  openDialog(dialog);
  dialogChangedAt = performance.now();
}

/**
 * @param {string} textContent
 * @param {() => void} act
 * @param {string | null} [ariaLabel]
 */
function choice(textContent, act, ariaLabel = null) {
  function onclick() {
    closeDialog(dialog);
    dialogChangedAt = performance.now();
    act();
  }
  return make("button", { textContent, ariaLabel, onclick });
}

function fix() {
  const screen = current();
  if (!screen) return;
  /** @param {Entry} entry */
  const entryRow = (entry) => {
    const words = describe(entry, screen);
    const takeBack = () =>
      tap(screen.round, { type: "TakeBack", ...pointAt(entry) }, `taking back ${words}`);
    /** @type {(name: string, index: number) => HTMLElement} */
    const giveTo = (name, index) =>
      choice(name, () =>
        tap(
          screen.round,
          { type: "Give", ...pointAt(entry), seat: index + 1 },
          `giving ${words} to ${name}`,
        ),
      );
    const others = () =>
      screen.scorers
        .map(giveTo)
        .filter((_, index) => screen.scorers[index] && index + 1 !== entry.seat);
    const give = () => offer(`${words}: whose was it?`, ...others());
    return make(
      "div",
      { className: "offer entry" },
      make("bdi", {}, words),
      choice("Take back", takeBack, `Take back ${words}`),
      choice("Give to…", give, `Give away ${words}`),
    );
  };
  /** @type {HTMLElement[]} */
  const rows = screen.mends ? entriesOf(screen, link.waiting).reverse().map(entryRow) : [];
  if (screen.mends && screen.state !== "playing") {
    rows.unshift(
      choice(screen.aloud ? "Say again who won" : "Add something that was missed", () =>
        tap(screen.round, { type: "Reopen" }, "opening the table"),
      ),
    );
  }
  if (screen.bell_can_be_taken_back)
    rows.unshift(
      choice("The bell was a mistake", () =>
        tap(screen.round, { type: "TakeBackBell" }, "taking back the bell"),
      ),
    );
  offer(rows.length ? `Fix round ${screen.round}` : "Nothing has been entered yet.", ...rows);
}

function ring() {
  const screen = current();
  if (!screen) return;
  const stop = () => tap(screen.round, { type: "Stop" }, "the bell");
  if (performance.now() - bell.since < BOUNCE_MS) return;
  if (bell.does === "start") tap(screen.places_round, { type: "Start" }, "the bell");
  else if (bell.does === "begun") {
    begunRound = screen.begun?.round;
    draw();
  } else if (screen.aloud) stop();
  else offer("It rings by itself. Stop every table now?", choice("Yes, stop the round", stop));
}

/**
 * Drops the second half of a double tap, which would land on whatever a dialog has just covered
 * or uncovered.
 * @param {Event} event
 */
function dropIfTooSoon(event) {
  if (performance.now() - dialogChangedAt < DOUBLE_TAP_MS) event.stopPropagation();
}

for (const part of [panel, dialog])
  part.addEventListener("click", dropIfTooSoon, { capture: true });
edges.forEach((edge, index) =>
  one(".who", Element, edge).addEventListener("click", () => pick(index + 1)),
);
fixButton.addEventListener("click", fix);
ringButton.addEventListener("click", ring);
doneButton.addEventListener("click", () => {
  const screen = current();
  if (screen) tap(screen.round, { type: "Done" }, "we're done");
});
byId("notice").addEventListener("click", () => {
  if (uncounted.taps.length) offer(`Not counted: ${withReasons(uncounted.taps)}.`);
  clearNotice();
  draw();
});
// Scanning a new table code while this page is open changes only the pass, after the "#".
addEventListener("hashchange", () => location.reload());
addEventListener("resize", fitToScreen);
if (liesOnTable) addEventListener("click", allowSound, { capture: true });
draw();
