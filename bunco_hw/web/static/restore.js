// Sends a backup to the kit, and waits while the kit restores it. See restore_page.py.

import { byId, one } from "./dom.js";
import { newKey, send } from "./forms.js";

const RETRY_MS = 1000;
const STILL_WORKING = [202, 503];
const chooser = one("#backup", HTMLInputElement);
const progress = byId("progress");
const button = document.getElementById("restore");

/**
 * @param {string} text
 * @param {boolean} isWorking False for a refusal, after which the host can try again.
 */
function show(text, isWorking) {
  progress.textContent = text;
  progress.className = isWorking ? "box" : "warning";
  progress.hidden = false;
  byId("offer").hidden = isWorking;
}

/**
 * Sends the file in small parts, so that a break in the Wi-Fi costs only one of them.
 * @param {File} file
 */
async function upload(file) {
  const name = newKey();
  const partBytes = Number(chooser.dataset.partBytes);
  let offset = 0;
  do {
    show(`Sending: ${Math.floor((100 * offset) / (file.size || 1))}%. Keep this page open.`, true);
    const url = `/host/restore/part?upload=${name}&size=${file.size}&offset=${offset}`;
    const reply = await send(url, file.slice(offset, offset + partBytes), 60);
    if (reply?.status !== 200)
      return show(reply?.text ?? "There was no answer. Choose the file again.", false);
    offset += partBytes;
  } while (offset < file.size);
  show("Reading the backup. A large one takes a few minutes.", true);
  location.replace(`/host/restore?upload=${name}`);
}

/** @param {DOMStringMap} upload */
async function restore({ name, accepted }) {
  show("Restoring. Keep the kit plugged in. A large backup takes a few minutes.", true);
  byId("link").hidden = true; // it would warn that the daemon has stopped, as it is meant to
  const body = JSON.stringify({ upload: name, accepted });
  for (;;) {
    const request = { method: "POST", headers: { "X-Bunco": "1" }, body };
    const response = await fetch("/host/restore", request).catch(() => null);
    if (response?.status === 200) return location.reload();
    if (response && !STILL_WORKING.includes(response.status)) {
      byId("link").hidden = false;
      return show(await response.text(), false);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function uploadChosen() {
  if (chooser.files?.length) await upload(chooser.files[0]);
  chooser.value = ""; // so that the same file can be chosen again
}

chooser.addEventListener("change", uploadChosen);
uploadChosen(); // a file may have been chosen before this script had loaded
button?.addEventListener("click", () => restore(button.dataset));

// A tap before this script had loaded would have done nothing.
document.getElementById("restore")?.removeAttribute("disabled");
