// Checks that every stylesheet works in the oldest browsers. Run from the top of the repository.

import { readdirSync, readFileSync } from "node:fs";
import { tooNewIn } from "./supported-css.js";

const names = readdirSync("bunco_hw", { recursive: true }).filter((name) => name.endsWith(".css"));
for (const file of names.map((name) => `bunco_hw/${name}`)) {
  for (const line of await tooNewIn(file, readFileSync(file, "utf8"))) {
    console.error(line);
    process.exitCode = 1;
  }
}
