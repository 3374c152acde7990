// Sizes the scoreboard's text to the box that each table has. board.css uses the results. CSS could
// do this itself with container queries and min(), but a TV's browser is too old for those.

import { childrenOf } from "./dom.js";

// Each font size is the smallest of three limits: a percentage of the box's height, a percentage of
// its width, and a number of rem.
const FONTS = {
  "--heading-font": [11, 8, 1.7],
  "--name-font": [14, 8, 2.6],
  "--score-font": [28, 19, 6],
  "--tall-score-font": [18, 36, Infinity],
  "--winner-font": [22, 13, 3.4],
  "--prize-font": [13, 7.5, 1.7],
  "--money-font": [22, 14, 3.5],
};
const TALL_BELOW = 0.9; // of a box's width over its height

/** @param {HTMLElement} list A grid of tables, which are all of one size. */
export function sizeTables(list) {
  const box = childrenOf(list).find((table) => table.clientWidth);
  if (!box) return;
  const [width, height] = [box.clientWidth / 100, box.clientHeight / 100];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  list.classList.toggle("tall", width / height < TALL_BELOW);
  list.style.setProperty("--width-percent", `${width}px`);
  list.style.setProperty("--height-percent", `${height}px`);
  for (const [name, [heights, widths, rems]] of Object.entries(FONTS)) {
    list.style.setProperty(name, `${Math.min(heights * height, widths * width, rems * rem)}px`);
  }
}
