// Tells proxy.py of each script error, file that did not load, and breach of the security policy.

{
  const report = (what) =>
    navigator.sendBeacon(`/fault?${encodeURIComponent(`${location.pathname}: ${what}`)}`);
  const onError = ({ message, filename, lineno, target }) => {
    // Qt's Chromium is built without H.264, so it cannot play the video that keeps a phone awake.
    if (target instanceof HTMLVideoElement) return;
    // too-old.js stops whatever is still loading.
    if (!message && document.querySelector("#too-old:not([hidden])")) return;
    report(message ? `${message} (${filename}:${lineno})` : `no ${target.src || target.href}`);
  };
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  addEventListener("securitypolicyviolation", (it) => report(`refused ${it.blockedURI}`));
}
