// An object of functions that device.py calls in the page. It must itself run in Chromium 68.

({
  /** The elements that are drawn, match `selector` and have `words` in their text or label. */
  shown(selector, words = "") {
    return [...document.querySelectorAll(selector)].filter((it) => {
      const { width, height } = it.getBoundingClientRect();
      const text = `${it.getAttribute("aria-label")} ${it.textContent}`;
      const isDrawn = width + height > 0 && getComputedStyle(it).visibility === "visible";
      return isDrawn && text.includes(words);
    });
  },

  texts(selector) {
    return this.shown(selector).map((it) => it.textContent.trim());
  },

  /** Where to tap the first such element, if nothing covers it. */
  middle(selector, words) {
    const [element] = this.shown(selector, words).filter((it) => !it.disabled);
    if (!element) return null;
    element.scrollIntoView({ block: "center" });
    const { left, top, width, height } = element.getBoundingClientRect();
    const point = [left + width / 2, top + height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(...point)) ? point : null;
  },

  /** The size of each one's letters, as a percentage of the screen's height. */
  sizes(selector) {
    const size = (it) => (100 * parseFloat(getComputedStyle(it).fontSize)) / innerHeight;
    return this.shown(selector).map(size);
  },

  hasArrived() {
    return !window.isLeft && document.readyState === "complete";
  },

  /** Whether the font has come, and whatever was appearing has appeared. */
  isSettled() {
    const isFading = (it) => getComputedStyle(it).opacity < 1;
    const appearing = this.shown("#cheer b, #spotlight p, .prizes .table, .sponsor");
    const isFlashing = this.shown("#panel").some((it) => it.getAnimations().length);
    return document.fonts.status === "loaded" && !appearing.some(isFading) && !isFlashing;
  },

  countFrames() {
    window.framesDrawn = 0;
    const count = () => ++window.framesDrawn < 9 && requestAnimationFrame(count);
    requestAnimationFrame(count);
  },

  /** A line for each thing that is cut off, squashed, or off the screen. */
  layoutFaults() {
    const faults = [];
    const note = (what, it) => faults.push(`${what}: ${it.outerHTML.slice(0, 200)}`);
    const isOutside = (it, { left, top, right, bottom }) => {
      const box = it.getBoundingClientRect();
      return Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > 2;
    };
    const { scrollWidth } = document.documentElement;
    if (scrollWidth > innerWidth) faults.push(`it is ${scrollWidth} pixels wide`);
    for (const box of this.shown(".fit").filter((it) => it.textContent.trim())) {
      const text = box.firstElementChild;
      if (text.offsetHeight > box.clientHeight + 2 || text.scrollWidth > box.clientWidth + 2)
        note("cut", box);
      if (parseFloat(getComputedStyle(text).fontSize) < 9) note("tiny", box);
    }
    for (const part of this.shown(".table li, .table .score"))
      if (isOutside(part, part.closest(".table").getBoundingClientRect())) note("spills", part);
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const fixed = ".layout > *, .layout .table, .lines li, .qr, .guests button, dialog, #too-old p";
    for (const part of this.shown(fixed)) if (isOutside(part, screen)) note("off screen", part);
    for (const key of this.shown(".keys button, dialog button, .sides button"))
      if (Math.min(key.offsetWidth, key.offsetHeight) < 30) note("too small to tap", key);
    return faults;
  },
});
