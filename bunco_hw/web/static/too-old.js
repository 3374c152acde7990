// In a browser that is too old for the page, shows too-old.html's message and runs no other script.
// This is not a module, and has only the syntax of ES3, so that every browser can run it.

(function () {
  // Each test is of something that came with the oldest versions that the page is checked against.
  // Two values for `overflow` came with Chromium 68 and Safari 13.1.
  var canWatch = window.CSS && CSS.supports && CSS.supports("overflow", "auto hidden");
  // An error's cause came with Chromium 93 and Safari 15.
  var canPlay = "cause" in new Error("", { cause: true });
  var hasModules = "noModule" in document.createElement("script");
  if (hasModules && canWatch && (canPlay || document.querySelector("[data-only-watches]"))) return;

  document.documentElement.className += " is-too-old";
  // Forbid every later script, or they might half work: a table would connect, and be waited for.
  // `window.stop()` would do as well, but WebKit may then never paint the message.
  var policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "script-src 'none'";
  document.head.appendChild(policy);
})();
