// In a browser that is too old for the page, shows too-old.html's message and loads no more of it.
// This is not a module, and has only the syntax of ES3, so that every browser can run it.

(function () {
  var message = document.getElementById("too-old");
  if (!message) return;

  // Each test is of something that came with the oldest versions that the page is checked against.
  // Two values for `overflow` came with Chromium 68 and Safari 13.1.
  var canWatch = window.CSS && CSS.supports && CSS.supports("overflow", "auto hidden");
  // An error's cause came with Chromium 93 and Safari 15.
  var canPlay = "cause" in new Error("", { cause: true });
  var hasModules = "noModule" in document.createElement("script");
  if (hasModules && canWatch && (canPlay || message.hasAttribute("data-only-watches"))) return;

  message.removeAttribute("hidden");
  // Otherwise the page's modules might half work: a table would connect, and be waited for.
  if (window.stop) window.stop();
})();
