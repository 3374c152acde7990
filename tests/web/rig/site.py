"""The real daemon and web processes on loopback, and a plain HTTP client for them."""

import http.client
import json
import os
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from bunco_hw.control import protocol
from bunco_hw.control.client import ask
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button, Gesture
from bunco_hw.game.reading.status import Status
from bunco_hw.pass_kind import PassKind
from bunco_hw.web.app import make_app
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.feed import Feed
from bunco_hw.web.guard import COOKIE, Guard
from tests.support.program import PROGRAM, ROOT, Daemons

PATIENCE = float(os.environ.get("BUNCO_PATIENCE", "30"))  # seconds; less makes failures quicker
# aiohttp would read every certificate as it is imported, which is a fifth of each start.
_NO_TLS = {"SSL_CERT_FILE": os.devnull}
STREAM = {"Accept": "text/event-stream"}


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


def program_after(setup):
    """The command line, with some Python run first."""
    main = "import runpy; runpy.run_module('bunco_hw', run_name='__main__')"
    return [sys.executable, "-c", f"{setup}\n{main}"]


def routes():
    """The method and an address of each route that the app really has."""
    client = DaemonClient(Path())
    for route in make_app(client, Feed(client), Guard(client, [])).router.routes():
        yield (
            route.method,
            route.resource.canonical.format(
                number=1, form="csv", token="0", sound="stop", file="dom.js", name=f"1-{0:016}.jpg"
            ),
        )


def until(condition):
    """For a change in another process that sends no event."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Client:
    def __init__(self, url, address="127.0.0.1"):
        """Another loopback `address` stands for another device."""
        self.url, self.port, self.address = url, urlsplit(url).port, address

    def connect(self):
        here = self.address, 0
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE, here))

    @contextmanager
    def open(self, path, headers=(), method="GET", body=None):
        with self.connect() as connection:
            connection.request(method, path, body, dict(headers))
            with connection.getresponse() as response:
                yield response

    def request(self, path, headers=(), method="GET", body=None):
        with self.open(path, headers, method, body) as response:
            return Reply(response.status, response.headers, response.read().decode())

    def post(self, path, fields, headers=()):
        return self.request(path, {"X-Bunco": "1", **dict(headers)}, "POST", json.dumps(fields))

    def parts(self, path, headers=(), having="headline"):
        """What a page would be filled with now."""
        with self.open(path, STREAM | dict(headers)) as events:
            for _, line in zip(range(30), events, strict=False):
                if line.strip() and having in (parts := json.loads(line.removeprefix(b"data: "))):
                    return parts
        raise AssertionError(f"{path} never had {having}")


class Site(Daemons, Client):
    def __init__(self, folder):
        Daemons.__init__(self, folder / "state")
        self.port = 0

    def start_daemon(self, *extra, **options):
        self.daemon = self.start(*extra, **options)
        # A log that nobody reads would fill its pipe, and stop the daemon.
        self.enter_context(ThreadPoolExecutor(1)).submit(self.daemon.stderr.read)
        self.callback(self.daemon.kill)

    def start_hall(self, names):
        kit = (ROOT / "firmware_config/hall-rs485.toml").read_text()
        self.start_kit(
            kit.replace("= 25", f"= {len(names) // 4}"), f"players = {json.dumps(names)}"
        )

    def start_kit(self, wiring, party):
        """A daemon with these two files' text. Returns the flags, to start it again with."""
        files = [self.state_dir.with_name(name) for name in ("wiring.toml", "party.toml")]
        for path, text in zip(files, (wiring, party), strict=True):
            path.write_text(text)
        self.start_daemon(*(flags := ("--wiring", files[0], "--party", files[1])))
        return flags

    def code_path(self, table):
        """The path that a table's QR code leads to."""
        passes = ask(self.state_dir, protocol.AskPasses(), list[str])
        return f"/tables/{table}#{passes[table - 1]}"

    def start_web(self, *extra, limits=()):
        """A second call takes the same port. `limits` lowers constants, as "feed.MAX_VIEWERS=2"."""
        setup = "; ".join(["from bunco_hw.web import feed, guard, server", *limits])
        flags = ["--state-dir", str(self.state_dir), "--port", str(self.port), *extra]
        command = [*(program_after(setup) if limits else PROGRAM), "web", *flags]
        self.web = self.enter_context(
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | _NO_TLS)
        )
        self.callback(self.web.kill)
        said = self.web.stderr.readline()
        assert "ready http" in said, said
        Client.__init__(self, said.split()[-1])

    def code(self, kind="host"):
        return ask(self.state_dir, protocol.AskCode(PassKind(kind)), str)

    def token(self, kind="host"):
        """From the daemon, so that it uses up none of this address's guesses."""
        return ask(self.state_dir, protocol.AskSignIn(self.code(kind), "127.0.0.1"), str)

    def cookies(self):
        return [{"name": COOKIE, "value": self.token(), "url": self.url}]

    def as_host(self):
        return self.signed_in("host")

    def signed_in(self, kind):
        return {"Cookie": f"{COOKIE}={self.token(kind)}"}

    def form(self, **fields):
        """With the key that the host's page would add."""
        return {"key": secrets.token_hex(16), **fields}

    def play(self, phrases):
        for phrase in phrases.split(","):
            table, button, *how = phrase.split()
            self.tell(protocol.AskPress(int(table), Button(button), Gesture(*how or ["tap"])))

    def tell(self, request):
        assert ask(self.state_dir, request, Outcome).refusal is None, request

    def status(self):
        return ask(self.state_dir, protocol.AskStatus(), Status)


def kill(process):
    process.kill()
    process.wait()
