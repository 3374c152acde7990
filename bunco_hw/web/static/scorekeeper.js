// Which table this page is scoring, and its link there. A page stays at the table whose code was
// scanned, unless it has been told to follow a player. daemon/table_codes.py has the passes.

import { unnamed, withTaps } from "./score.js";
import { TableLink } from "./table-link.js";

/** @import { Change, Owner, Screen } from "../phone-messages.js" */

const FOLLOWING = "following"; // in the browser's storage, so that it lasts until next month

export class Scorekeeper {
  /** @type {Owner | undefined} The player whom this phone follows. */
  owner;
  /** @type {{ table: number, screen: Screen, owner?: Owner } | undefined} From before "A new round began". */
  before;
  /** @type {Map<string, TableLink>} Links that only deliver the taps left at other tables. */
  #deliveries = new Map();
  #hasBeenLive = false;

  /**
   * @param {number} scanned The table in the page's address.
   * @param {boolean} isHosts Whether this is the host's page, which follows nobody.
   * @param {(change: Change) => void} onChange
   */
  constructor(scanned, isHosts, onChange) {
    this.scanned = scanned;
    this.isHosts = isHosts;
    this.onChange = onChange;
    /** @type {{ owner: Owner, table: number } | null} */
    const kept = isHosts ? null : JSON.parse(localStorage.getItem(FOLLOWING) ?? "null");
    this.owner = kept?.owner;
    this.table = kept?.table ?? scanned;
    this.link = this.#open(0);
  }

  /** The screen, with this phone's waiting taps on top. */
  get screen() {
    return this.link.screen && withTaps(this.link.screen, this.link.waiting);
  }

  /** @param {number} player */
  follow(player) {
    this.link.close();
    this.link = this.#open(player);
  }

  stopFollowing() {
    this.owner = undefined;
    localStorage.removeItem(FOLLOWING);
    this.moveTo(this.scanned);
  }

  /**
   * @param {number} table
   * @param {Screen} [assumed] What to show there until the daemon is heard.
   */
  moveTo(table, assumed) {
    const { link } = this;
    link.close();
    this.table = table;
    this.link = this.#open(0);
    this.link.assume(assumed, link);
    this.#remember();
    this.onChange({});
  }

  /**
   * Go to the owner's table for the next round, before that round starts.
   * @param {number} table
   */
  goAhead(table) {
    const known = this.link.screen;
    const begun = known && unnamed(known.begun ?? known, known.begun?.round ?? known.round + 1);
    const status = "Take your seats.";
    this.moveTo(table, begun && { ...begun, round: 0, state: "closed", status, begun });
  }

  /**
   * Score the next round, which has begun while this phone had no link.
   * @param {number} table
   */
  begin(table) {
    const screen = this.link.screen;
    if (!screen) return;
    const round = screen.begun?.round ?? screen.round + 1;
    const known = table === this.table && screen.begun;
    this.before = { table: this.table, screen, owner: this.owner };
    this.owner &&= { ...this.owner, table, next_table: 0 };
    this.moveTo(table, known || unnamed(screen.begun ?? screen, round));
  }

  takeBackBegin() {
    const { before } = this;
    if (!before) return;
    [this.before, this.owner] = [undefined, before.owner];
    this.moveTo(before.table, before.screen);
  }

  /** @param {number} follow A player to ask to follow, or 0. */
  #open(follow) {
    const path = `${this.isHosts ? "/host" : ""}/tables/${this.table}/link`;
    const pass = this.owner?.players_pass ?? location.hash.slice(1);
    this.#deliveries.get(path)?.close();
    this.#deliveries.delete(path);
    if (!this.isHosts) this.#deliverAllBut(path); // host.js does this for the host's pages
    return new TableLink(path, { pass, follow, isShown: true }, (change) => this.#hear(change));
  }

  /** @param {string} shown The path of the link that is on the screen. */
  #deliverAllBut(shown) {
    for (const path of TableLink.withTapsWaiting("/tables/")) {
      if (path === shown || this.#deliveries.get(path)?.closed === false) continue;
      const delivery = TableLink.deliver(path, (refused) => this.onChange({ refused }));
      this.#deliveries.set(path, delivery);
    }
  }

  /** @param {Change} change */
  #hear(change) {
    const { link } = this;
    if (link.dismissed && this.owner && !this.#hasBeenLive) {
      // Her pass has been withdrawn, but the code that she has just scanned may be a new one.
      return this.stopFollowing();
    }
    if (link.live) [this.#hasBeenLive, this.before] = [true, undefined];
    if (change.owner) {
      this.owner = change.owner;
      link.usePass(change.owner.players_pass);
      this.#remember();
    }
    this.onChange(change);
    const hers = [this.owner?.next_table, this.owner?.table].filter(Boolean);
    if (link.live && hers[0] && !hers.includes(this.table)) {
      const known = link.screen?.state === "playing" ? link.screen : undefined;
      this.moveTo(hers[0], known && unnamed(known, known.round));
    }
  }

  #remember() {
    const { owner, table } = this;
    if (owner) localStorage.setItem(FOLLOWING, JSON.stringify({ owner, table }));
  }
}
