// Finds the scripts that the scoreboard loads, so that nobody has to keep a list of them.

import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const TEMPLATES = "bunco_hw/templates";
const STATIC = "bunco_hw/web/static";

/** The files that a template or a script brings in. Paths are from the top of the repository. */
function broughtInBy(file, text) {
  if (!file.endsWith(".html")) {
    const imports = ts.preProcessFile(text, true, true).importedFiles;
    return imports.map(({ fileName }) => served(fileName, path.dirname(file)));
  }
  const templates = text.matchAll(/\{%[-+]?\s*(?:extends|include|import|from)\s+(\S+)/g);
  const scripts = text.matchAll(/<script\b([^>]*)>/gi);
  const written = (pattern, words) => {
    const found = words.match(pattern);
    if (!found) throw new Error(`${file}: cannot tell which file this loads: ${words}`);
    return found[1];
  };
  return [
    ...[...templates].map(([, name]) => path.join(TEMPLATES, written(/^["'](.+)["']$/, name))),
    ...[...scripts].map(([, tag]) => served(written(/\bsrc="(\/static\/[\w./-]+)"/, tag))),
  ];
}

/** The file that is served for an address, which may be relative to `folder`. */
function served(address, folder) {
  if (address.startsWith("/static/")) return address.replace("/static", STATIC);
  return path.join(folder, address);
}

/** Every script that the scoreboard's templates name, and every script that those import. */
export function scoreboardScripts(read = (file) => readFileSync(file, "utf8")) {
  const files = new Set([`${TEMPLATES}/web/board.html`]);
  for (const file of files) {
    for (const next of broughtInBy(file, read(file))) files.add(next);
  }
  return [...files].filter((file) => !file.endsWith(".html"));
}
