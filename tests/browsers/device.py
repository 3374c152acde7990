"""What a person does with a phone or a TV, whichever engine it has."""

import json
import time
from pathlib import Path

from PIL import Image, ImageFilter, ImageStat

from tests.browsers.proxy import NAME
from tests.web.rig.site import PATIENCE

MEASURE = Path(__file__).with_name("measure.js").read_text().split("\n\n", 1)[1].rstrip(";\n")
# The pages ignore a tap on what has only just changed, and these browsers have no virtual clock.
PAST_A_DOUBLE_TAP = 0.75  # seconds


class Device:
    def __init__(self, engine, proxy, site, pictures):
        """`pictures` is the start of each screenshot's path."""
        self.engine, self.proxy, self._site, self._pictures = engine, proxy, site, pictures

    def measure(self, function, *arguments):
        return self.engine.run(f"{MEASURE}.{function}(...{json.dumps(arguments)})")

    def wait_for(self, what, find):
        deadline = time.monotonic() + PATIENCE
        while not (found := find()):
            assert self.proxy.faults == [], self.proxy.faults
            if time.monotonic() > deadline:
                self.engine.screenshot(f"{self._pictures}-failed.png")
                raise AssertionError(f"never saw {what}")
            time.sleep(0.1)
        return found

    def url(self, path):
        self.proxy.site_port = self._site.port
        return f"http://{NAME}:{self._site.port}{path}"

    def resize(self, size):
        self.engine.resize(*size)
        self.wait_for(size, lambda: self.engine.run("[innerWidth, innerHeight]") == list(size))

    def go(self, path):
        self.engine.run("window.isLeft = true")
        self.engine.go(self.url(path))
        self.wait_for(path, lambda: self.measure("hasArrived"))
        assert self.engine.run("isSecureContext") is False

    def texts(self, selector):
        return self.measure("texts", selector) or []

    def shows(self, selector, words=""):
        self.wait_for((selector, words), lambda: any(words in it for it in self.texts(selector)))

    def hides(self, selector):
        self.wait_for(f"the end of {selector}", lambda: self.measure("texts", selector) == [])

    def tap(self, words, selector="button, a"):
        """With the mouse, so that it fails if something lies over the button."""

        def middle():
            return self.wait_for(words or selector, lambda: self.measure("middle", selector, words))

        middle()
        time.sleep(PAST_A_DOUBLE_TAP)
        self.engine.click(*map(int, middle()))

    def type(self, selector, text):
        self.tap("", selector)
        field = f"document.querySelector({json.dumps(selector)})"
        self.wait_for("the focus", lambda: self.engine.run(f"document.activeElement === {field}"))
        self.engine.type(text)
        self.wait_for(text, lambda: self.engine.run(f"{field}.value") == text)

    def is_large(self, selector, percent):
        """Its letters are at least this share of the screen's height."""
        sizes = self.measure("sizes", selector)
        assert min(sizes) >= percent, (selector, sizes)

    def look(self, name):
        """Takes a screenshot, and checks the layout."""
        self.wait_for("the page settle", lambda: self.measure("isSettled"))
        faults = self.measure("layoutFaults")
        self.measure("countFrames")  # what is on the screen is a few frames behind the page
        self.wait_for("it painted", lambda: self.engine.run("framesDrawn > 4"))
        self.engine.screenshot(path := f"{self._pictures}-{name}.png")
        assert faults == [], (name, faults)
        with Image.open(path) as picture:
            middle = picture.convert("L").crop((0, 50, picture.width * 3 // 4, picture.height))
        edges = ImageStat.Stat(middle.filter(ImageFilter.FIND_EDGES)).mean[0]
        assert edges > 1.5, f"{name} is blank"
