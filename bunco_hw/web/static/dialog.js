// Opens and closes a <dialog>. Safari before 15.4 does not know that element, so there it is an
// ordinary one, which common.css lays over the page while it has the `open` attribute.

/* eslint-disable browsers/supported-apis -- each use is behind a test for HTMLDialogElement */

const isNative = "HTMLDialogElement" in window;

/**
 * @param {HTMLElement} dialog
 * @param {() => void} [onCancel] Called if the browser closes the dialog, as it does for Escape.
 */
export function openDialog(dialog, onCancel = () => {}) {
  if (dialog.hasAttribute("open")) return;
  if (isNative && dialog instanceof HTMLDialogElement) {
    dialog.oncancel = onCancel;
    dialog.showModal();
  } else {
    dialog.classList.add("imitated");
    dialog.setAttribute("open", "");
    document.body.classList.add("behind-a-dialog"); // or a tap that missed it could score a point
  }
}

/** @param {HTMLElement} dialog */
export function closeDialog(dialog) {
  if (isNative && dialog instanceof HTMLDialogElement) dialog.close();
  else dialog.removeAttribute("open");
  if (!document.querySelector("dialog[open]")) document.body.classList.remove("behind-a-dialog");
}
