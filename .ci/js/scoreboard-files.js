// Finds the files that the scoreboard loads, so that nobody has to keep a list of them.

import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const TEMPLATES = "bunco_hw/templates";
const STATIC = "bunco_hw/web/static";

/** The files that a template or a script brings in. Paths are from the top of the repository. */
function broughtInBy(file, text) {
  if (file.endsWith(".css")) {
    const imports = text.matchAll(/@import\s+(?:url\()?["']?([^"');\s]+)/g);
    return [...imports].map(([, address]) => served(address, path.dirname(file)));
  }
  if (!file.endsWith(".html")) {
    const imports = ts.preProcessFile(text, true, true).importedFiles;
    return imports.map(({ fileName }) => served(fileName, path.dirname(file)));
  }
  const templates = text.matchAll(/\{%[-+]?\s*(?:extends|include|import|from)\s+(\S+)/g);
  const tags = text.matchAll(/<script\b[^>]*>|<link\b[^>]*stylesheet[^>]*>/gi);
  const written = (pattern, words) => {
    const found = words.match(pattern);
    if (!found) throw new Error(`${file}: cannot tell which file this loads: ${words}`);
    return found[1];
  };
  return [
    ...[...templates].map(([, name]) => path.join(TEMPLATES, written(/^["'](.+)["']$/, name))),
    ...[...tags].map(([tag]) => served(written(/\b(?:src|href)="(\/static\/[\w./-]+)"/, tag))),
  ];
}

/** The file that is served for an address, which may be relative to `folder`. */
function served(address, folder) {
  if (address.startsWith("/static/")) return address.replace("/static", STATIC);
  return path.join(folder, address);
}

/** The scoreboard's templates, the scripts and stylesheets that they name, and what those import. */
export function scoreboardFiles(read = (file) => readFileSync(file, "utf8")) {
  const files = new Set([`${TEMPLATES}/web/board.html`]);
  // A block replaces the same block of the template that it extends, unless it calls super().
  const replaced = new Set();
  function unlessReplaced(block, name) {
    if (replaced.has(name)) return "";
    if (!block.includes("super()")) replaced.add(name);
    return block;
  }
  for (const file of files) {
    const text = read(file).replace(/\{% block (\w+) %\}.*?\{% endblock %\}/gs, unlessReplaced);
    for (const next of broughtInBy(file, text)) files.add(next);
  }
  return [...files];
}

/** The scripts of a guest's pages, which too-old.js lets run wherever the scoreboard does. */
export function guestScripts() {
  const files = new Set(["players", "guest-page"].map((name) => `${TEMPLATES}/web/${name}.html`));
  for (const file of files)
    for (const next of broughtInBy(file, readFileSync(file, "utf8"))) files.add(next);
  return [...files].filter((file) => file.endsWith(".js"));
}
