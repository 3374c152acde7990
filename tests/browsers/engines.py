"""Starts an old Chromium or WebKit behind the proxy. Both take the same few commands."""

import http.client
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import ImageGrab

from tests.support.program import ROOT
from tests.web.rig.site import PATIENCE, until

INSTALLED = ROOT / ".venv/browsers"


@contextmanager
def _running(command, home, settings, **pipes):
    """With a home of its own, and none of this computer's proxies. Its children end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **settings}
    with subprocess.Popen(command, env=env, start_new_session=True, text=True, **pipes) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Chromium:
    """Each method is a command of qt_window.py."""

    def __init__(self, process):
        self._process = process

    def __getattr__(self, name):
        def command(*arguments):
            print(json.dumps([name, *arguments]), file=self._process.stdin, flush=True)
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], f"no answer: {name}"
            return json.loads(self._process.stdout.readline())

        return command


@contextmanager
def chromium(version, proxy_port, home):
    command = [sys.executable, "-S", Path(__file__).with_name("qt_window.py"), str(proxy_port)]
    settings = {
        "PYTHONPATH": str(INSTALLED / f"chromium-{version}"),
        "QT_QPA_PLATFORM": "offscreen",
        "XDG_RUNTIME_DIR": str(home),
        "QT_QUICK_BACKEND": "software",
        # These versions' sandbox does not work with today's C library.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu",
    }
    with _running(command, home, settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as qt:
        yield Chromium(qt)


class WebKit:
    """A WebDriver session."""

    def __init__(self, port, proxy_port, display):
        self._port, self._session, self._display = port, "/session", display
        wanted = {
            "pageLoadStrategy": "none",
            "proxy": {"proxyType": "manual", "httpProxy": f"127.0.0.1:{proxy_port}"},
        }
        self._session += "/" + self._ask("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def _ask(self, path, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, PATIENCE)) as driver:
            request = ("GET", None) if body is None else ("POST", json.dumps(body))
            driver.request(request[0], self._session + path, request[1])
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200 and path == "/execute/sync":
            return None  # as Chromium answers, when a script fails or its page is left
        assert reply.status == 200, value
        return value

    def resize(self, width, height):
        bars = self.run("outerHeight - innerHeight")
        self._ask("/window/rect", {"x": 0, "y": 0, "width": width, "height": height + bars})

    def go(self, url):
        self._ask("/url", {"url": url})

    def run(self, script):
        return self._ask("/execute/sync", {"script": f"return {script}", "args": []})

    def click(self, x, y):
        presses = [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, text):
        self._act(
            "key", [{"type": it, "value": key} for key in text for it in ("keyDown", "keyUp")]
        )

    def _act(self, device, actions):
        self._ask("/actions", {"actions": [{"type": device, "id": device, "actions": actions}]})

    def screenshot(self, path):
        """From the screen, since the driver's own command often never answers."""
        box = self.run("[0, outerHeight - innerHeight, innerWidth, outerHeight]")
        ImageGrab.grab(box, xdisplay=self._display).save(path)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(proxy_port, home):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    # Otherwise the browser's toolbar keeps its window wider than a phone.
    (gtk := home / ".config/gtk-3.0").mkdir(parents=True)
    (gtk / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; border-width: 0 }")
    with _running(screen, home, {}, stdout=subprocess.PIPE) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _running(["WebKitWebDriver", f"--port={port}"], home, settings):
            until(lambda: _listens(port))
            yield WebKit(port, proxy_port, display)
