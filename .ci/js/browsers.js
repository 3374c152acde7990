// The oldest browsers that the pages must work in, by MDN's names, and what MDN says they have.

import { createRequire } from "node:module";

export const PHONES = { safari_ios: 15, chrome: 94 };
export const SCOREBOARD = { ...PHONES, chrome: 68 }; // a phone can open the scoreboard too

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

function isSupported(entry, browser, version) {
  // An entry can have several ranges of versions, and a version can be given as "≤37".
  const number = (text) => parseFloat(`${text}`.replace("≤", ""));
  return [entry.__compat.support[browser]].flat().some((range) => {
    if (range.flags || range.prefix || range.alternative_name) return false;
    return number(range.version_added) <= version && !(number(range.version_removed) <= version);
  });
}

/** Names those of `browsers` that lack the feature in one of MDN's entries, or gives "". */
export function lacking(entry, browsers) {
  if (!entry?.__compat) return "";
  return Object.entries(browsers)
    .filter(([browser, version]) => !isSupported(entry, browser, version))
    .map((pair) => pair.join(" "))
    .join(", ");
}
