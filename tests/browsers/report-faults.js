// Tells proxy.py of each script error, file that did not load, and breach of the security policy.

{
  const report = (what) =>
    navigator.sendBeacon(`/fault?${encodeURIComponent(`${location.pathname}: ${what}`)}`);
  const refusesScripts = () => document.querySelector(".is-too-old"); // too-old.js means it to
  const onError = ({ message, filename, lineno, target }) => {
    // Qt's Chromium is built without H.264, so it cannot play the video that keeps a phone awake.
    if (target instanceof HTMLVideoElement) return;
    if (!message && refusesScripts()) return;
    report(message ? `${message} (${filename}:${lineno})` : `no ${target.src || target.href}`);
  };
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  addEventListener("securitypolicyviolation", (it) => {
    if (!refusesScripts()) report(`refused ${it.blockedURI}`);
  });
}
