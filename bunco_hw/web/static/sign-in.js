// Signs in at once with a code that came in the address, as from the QR code of `run --web`.

import { one } from "./dom.js";
import "./forms.js";

const form = one("form", HTMLFormElement);
if (location.hash) {
  one("[name=code]", HTMLInputElement, form).value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  one("button", HTMLElement, form).click();
}
