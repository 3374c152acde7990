// What the host's pages share besides their forms: the last reply, unsent taps, the date, photos
// and copying.

import { byId, one } from "./dom.js";
import { goOn, phonesTime, say, send } from "./forms.js";
import { TableLink, withReasons } from "./table-link.js";

const MAX_PHOTO_BYTES = 20e6;
const told = byId("told");
const isHost = !document.body.classList.contains("helper");

told.textContent = sessionStorage.getItem("told");
told.hidden = !told.textContent.startsWith("Done") || told.textContent === "Done.";
sessionStorage.removeItem("told");

// Sends the taps that the host made on a table's page, if she left it before they were saved.
for (const path of isHost ? TableLink.withTapsWaiting("/host/") : []) {
  if (path === `${location.pathname}/link`) continue; // this page's own panel sends those
  TableLink.deliver(path, (refused) =>
    say(`Not counted at table ${path.split("/")[3]}: ${withReasons(refused)}.`, false),
  );
}

let wasNotBegun = false;

// Some parts of a page are for before the first round, and some for after. phone.css hides the rest.
function markBegun() {
  const hasBegun = Boolean(document.querySelector("#night.begun"));
  // What the last step did is old news once the bell has rung.
  if (hasBegun && wasNotBegun) told.hidden = true;
  wasNotBegun = Boolean(document.querySelector("#night:not(.begun)"));
  document.body.classList.toggle("night-begun", hasBegun);
}
markBegun();
document.addEventListener("filled", markBegun);

function tellTheDate() {
  fetch("/host/today", {
    method: "POST",
    headers: { "X-Bunco": "1" },
    body: JSON.stringify(phonesTime()),
  }).catch(() => {});
}
if (isHost) {
  setInterval(tellTheDate, 600e3);
  document.addEventListener("connected", tellTheDate);
}

/**
 * @param {File[]} files
 * @param {string} url
 */
async function upload(files, url) {
  const refused = [];
  for (const [index, file] of files.entries()) {
    say(`Sending photo ${index + 1} of ${files.length}…`, true);
    const reply =
      file.size > MAX_PHOTO_BYTES
        ? { status: 413, text: "It is over 20 MB." }
        : await send(url, file, 120);
    if (reply?.status !== 200)
      refused.push(`${file.name}: ${reply?.text ?? "There was no answer."}`);
  }
  if (refused.length < files.length)
    goOn(location.href, refused.length ? `Done, except:\n${refused.join("\n")}` : "Done.");
  else say(refused.join("\n"), false);
}

document.addEventListener("change", async ({ target }) => {
  if (target instanceof HTMLSelectElement && "go" in target.dataset) location.assign(target.value);
  if (target instanceof HTMLInputElement && target.dataset.upload && target.files?.length) {
    await upload([...target.files], target.dataset.upload);
    target.value = "";
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  one(`#${target.dataset.copy}`, HTMLTextAreaElement).select();
  // navigator.clipboard is not there on a plain HTTP page.
  const copied = document.execCommand("copy");
  say(copied ? "Copied." : "It is selected: hold it, and choose Copy.", copied);
});
