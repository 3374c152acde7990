// Fits the scoreboard to the TV, and turns its pages and its sponsors.

import { all, byId, childrenOf, one } from "./dom.js";
import { fit } from "./fit.js";
import { sizeTables } from "./table-sizes.js";

const PAGE_MS = 8000;
// Columns and rows. The tables get the first grid that holds them all.
// prettier-ignore
const GRIDS = [[1, 1], [2, 1], [3, 1], [2, 2], [3, 2], [4, 2], [3, 3], [4, 3], [4, 4]];
const LEAST_ROW_REM = 1.3; // of a list of names
const HEADINGS_REM = 1.2;
const ROOMY_ROWS = 12;

const narrow = matchMedia("(max-width: 800px)");
let page = 0;
let pagesInAll = 1; // of the list that is on the screen
let pageTimer = 0;
let sponsorsTurn = 0;

/**
 * @typedef {object} Grid
 * @property {number} columns
 * @property {number} rows
 * @property {number} always How many of the first items are on every page.
 */

/**
 * @param {HTMLElement} list Of boxes: one for each table, or for each winner.
 * @returns {Grid}
 */
function gridForBoxes(list) {
  const [columns, rows] =
    GRIDS.find(([c, r]) => c * r >= list.children.length) || GRIDS[GRIDS.length - 1];
  return { columns, rows, always: list.classList.contains("prizes") ? 0 : 1 };
}

/**
 * Shares lines evenly among as few pages as hold them, and sizes their text.
 * @param {HTMLElement} area Which holds the lines and their headings.
 * @param {number} count
 * @returns {Grid}
 */
function gridForLines(area, count) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const height = area.clientHeight / rem - HEADINGS_REM;
  const mostColumns = all(".headings p", area).length;
  const mostRows = Math.max(1, Math.floor(height / LEAST_ROW_REM));
  const each = Math.ceil(count / Math.ceil(count / (mostRows * mostColumns)));
  const columns = Math.min(Math.ceil(each / Math.min(ROOMY_ROWS, mostRows)), mostColumns);
  const rows = Math.ceil(each / columns);
  area.style.setProperty("--list-font", `${Math.min((0.68 * height) / rows, 4 / columns)}rem`);
  return { columns, rows, always: 0 };
}

/**
 * Shows one page of an area's list, and returns the page's caption.
 * @param {HTMLElement} area The stage or the results.
 */
function showPage(area) {
  const [list] = all(".tables, .lines", area);
  if (!list) return "";
  const hasLines = list.classList.contains("lines");
  const items = childrenOf(list);
  const { columns, rows, always } = hasLines
    ? gridForLines(area, items.length)
    : gridForBoxes(list);
  area.style.setProperty("--columns", `${columns}`);
  area.style.setProperty("--rows", `${rows}`);

  const each = narrow.matches ? items.length : columns * rows - always;
  pagesInAll = Math.ceil((items.length - always) / each) || 1;
  const first = always + (page % pagesInAll) * each;
  const end = Math.min(first + each, items.length);
  items.forEach((it, index) => (it.hidden = index >= always && (index < first || index >= end)));
  if (!hasLines) sizeTables(list);
  return pagesInAll > 1 ? `${list.dataset.of} ${first + 1}–${end} of ${items.length}` : "";
}

export function arrange() {
  const showsResults = !byId("results").hidden;
  const { classList } = one(".layout", HTMLElement);
  const has = (/** @type {string} */ selector) => !showsResults && all(selector).length > 0;
  const showsNames = has(".by-name");
  classList.toggle("showing-results", showsResults);
  classList.toggle("showing-names", showsNames);
  classList.toggle("showing-prizes", has(".ending"));
  classList.toggle("showing-welcome", has(".welcome"));
  classList.toggle("showing-picture", has("#picture img"));
  classList.toggle("showing-poster", has(".welcome") || (has(".on-a-break") && !showsNames));
  const sponsors = childrenOf(byId("sponsors"));
  sponsors.forEach((it, index) => (it.hidden = index !== sponsorsTurn % sponsors.length));

  byId("paging").textContent = showPage(byId(showsResults ? "results" : "stage"));
  fit();
}

/**
 * Starts again from the first page.
 * @param {boolean} withResults Whether every page of the round's winners is to be shown first.
 */
export function startPages(withResults) {
  byId("results").hidden = !withResults;
  page = 0;
  clearInterval(pageTimer);
  pageTimer = setInterval(() => {
    page++;
    sponsorsTurn++;
    if (withResults && page >= pagesInAll) startPages(false);
    arrange();
  }, PAGE_MS);
}
