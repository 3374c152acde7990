// A table's link to the daemon. Each tap is numbered, kept in the browser's storage, and sent on
// every new connection until the daemon says that it is saved. hal/phones/messages.py has the rest.

import { behind, isLike } from "./score.js";

/**
 * @import { Correction, Dismissed, Meaning, Note, RefusedTap, Tap, Told } from "../phone-messages.js"
 */

const SILENCE_MS = 2500; // the daemon speaks every second
const CONNECT_MS = 5000;
const RETRY_MS = 400;
const FIRST_PHONE = 2 ** 32;

export class TableLink {
  live = false;
  dismissed = ""; // why this page may not be the table's panel
  closed = false;
  /** @type {Told & { heardAt: number }} The last message, and when it came by the phone's clock. */
  #told;
  /** @type {Set<number>} The numbers of the taps whose outcome `onChange` has been given. */
  #reported = new Set();
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #sent = 0;
  #quietAt = 0;

  /**
   * @param {string} path
   * @param {string} pass The secret from the table code, or "" on the host's page.
   * @param {(change: { ring?: Note[], refused?: RefusedTap[] }) => void} onChange Gets any notes to
   *   play, and each tap that did not count.
   */
  constructor(path, pass, onChange) {
    this.path = path;
    this.pass = pass;
    this.onChange = onChange;
    // Kept through a reload, so that the table can score on while the daemon is down.
    this.#told = JSON.parse(sessionStorage.getItem(path) ?? "null") ?? { ruled: 0, saved_until: 0 };
    const [high, low] = crypto.getRandomValues(new Uint32Array(2));
    this.phone = Number(
      (localStorage[`${path} phone`] ??= FIRST_PHONE * (1 + (high >>> 12)) + low),
    );
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.live || this.#connect(),
    );
    this.#connect();
  }

  /**
   * The paths of the links that have unsaved taps in this browser.
   * @param {string} start Only paths that start with this are given.
   */
  static withTapsWaiting(start) {
    const keys = Object.keys(localStorage).filter(
      (key) => key.startsWith(start) && key.includes(" tap "),
    );
    return new Set(keys.map((key) => key.split(" ")[0]));
  }

  get screen() {
    return this.#told.screen;
  }

  get unsaved() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${this.path} tap `));
    /** @type {Tap[]} */
    const taps = keys.map((key) => JSON.parse(localStorage[key]));
    return taps.sort((a, b) => a.number - b.number);
  }

  // The taps whose effect is not yet in `screen`.
  get waiting() {
    return this.unsaved.filter((tap) => tap.number > this.#told.ruled);
  }

  /**
   * Stores a tap, and sends it if the link is up.
   * @param {number} round
   * @param {Meaning} means
   * @param {string} words What to call the tap if it is refused.
   */
  tap(round, means, words) {
    if (!this.screen) return;
    if ("like" in means && this.#mendUnsent(round, means)) return this.onChange({});
    const number = Math.max(localStorage[`${this.path} last`] ?? 0, this.#told.ruled) + 1;
    const { night, entries } = this.screen;
    const after = this.screen.round === round ? (entries[entries.length - 1]?.serial ?? 0) : 0;
    const tap = {
      number,
      night,
      round,
      means,
      words,
      after,
      made: Date.now(),
      knew_of: this.#told.saved_until,
    };
    localStorage[`${this.path} last`] = number;
    this.#store(tap);
    this.#sendTaps();
    this.onChange({});
  }

  close() {
    this.closed = true;
    this.#hangUp();
  }

  /** @param {Tap} tap */
  #store(tap) {
    localStorage[`${this.path} tap ${tap.number}`] = JSON.stringify(tap);
  }

  /**
   * Corrects an entry that has not left this phone, so that the daemon never hears of the mistake
   * and cannot ring the bell for it.
   * @param {number} round
   * @param {Correction} correction
   * @returns {boolean} Whether there was such an entry.
   */
  #mendUnsent(round, correction) {
    const { like } = correction;
    if (!like || !this.screen) return false;
    const { night, scorers } = this.screen;
    const tap = this.unsaved
      .filter((tap) => !tap.sent && tap.round === round && tap.night === night)
      .filter(
        ({ means }) =>
          means.type === "Enter" && isLike({ ...means, points: means.two ? 2 : 1 }, like),
      )
      .pop();
    if (tap?.means.type !== "Enter") return false;
    if (correction.type === "TakeBack") {
      localStorage.removeItem(`${this.path} tap ${tap.number}`);
    } else {
      const { seat } = correction;
      const words = tap.words.replace(scorers[like.seat - 1], () => scorers[seat - 1]);
      this.#store({ ...tap, means: { ...tap.means, seat }, words });
    }
    return true;
  }

  #connect() {
    if (this.closed) return;
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(`ws://${location.host}${this.path}`));
    socket.onopen = () => socket.send(JSON.stringify({ phone: this.phone, table_pass: this.pass }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lost();
    this.#timer = setTimeout(() => this.#lost(), CONNECT_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.live = false;
    this.#sent = 0;
  }

  #lost() {
    this.#hangUp();
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS * (1 + Math.random()));
    this.onChange({});
  }

  /** @param {Told | Dismissed} told */
  #hear(told) {
    if ("dismissed" in told) {
      this.dismissed = told.dismissed;
      this.close();
      return this.onChange({});
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
    this.live = true;
    this.#told = { ...told, screen: told.screen ?? this.screen, heardAt: Date.now() };
    sessionStorage.setItem(this.path, JSON.stringify(this.#told));

    const refused = [];
    for (const { number, words, means } of this.unsaved) {
      if (number in told.refusals && !this.#reported.has(number))
        refused.push({ words, means, why: told.refusals[number] });
      if (number <= told.ruled) this.#reported.add(number);
      if (number <= told.saved) localStorage.removeItem(`${this.path} tap ${number}`);
    }
    this.#sendTaps();
    if (Math.abs(told.now - this.#quietAt) > 0.3) {
      this.#quietAt = told.now;
      this.#socket?.send(JSON.stringify({ type: "quiet", at: told.now }));
    }
    this.onChange({ ring: told.ring, refused });
  }

  #sendTaps() {
    if (!this.live) return;
    /** @type {Meaning[]} */
    const earlier = [];
    for (const tap of this.unsaved.filter((tap) => tap.number > this.#sent)) {
      const { number, night, round, knew_of, made } = tap;
      this.#store({ ...tap, sent: true });
      /** @type {Meaning} */
      const means =
        tap.means.type === "Enter"
          ? { ...tap.means, behind: behind(tap.means, earlier, this.screen?.sides ?? []) }
          : tap.means;
      if (number > this.#told.ruled) earlier.push(means);
      // When the tap was made, by the daemon's clock. A slow network then cannot make it seem later.
      const at = this.#told.now + (made - this.#told.heardAt) / 1000;
      this.#socket?.send(JSON.stringify({ type: "tap", number, night, round, means, knew_of, at }));
      this.#sent = number;
    }
  }
}

/**
 * Refused taps in words: each reason once, after the taps that were refused for it. "We're done"
 * is named only if no other tap has its reason, since a table that has closed is done anyway.
 * @param {RefusedTap[]} taps
 */
export function withReasons(taps) {
  const reasons = [...new Set(taps.map((tap) => tap.why))];
  const wordsFor = (/** @type {string} */ why) =>
    taps.filter((tap) => tap.why === why && tap.means.type !== "Done").map((tap) => tap.words);
  return reasons.map((why) => `${wordsFor(why).join("; ") || "we're done"} (${why})`).join("; ");
}
