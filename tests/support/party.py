"""`bunco-hw party` as a host runs it, and a night played through its pages."""

import asyncio
import json
import os
import queue
import re
import secrets
import subprocess
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp

from tests.web.rig.site import PATIENCE, Client, until

NAMES = ["Zoë", "Łucja", "美咲", "Dee", "Eve", "Fay", "Gus", "Hal"]  # cp1252 lacks two of them
NO_DESKTOP = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "") | {
    "DBUS_SESSION_BUS_ADDRESS": ""
}
LINK = r"(http://127\.0\.0\.1:\d+/)sign-in#(\d{6})"


def redirect_from(address):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)) as connection:
        connection.request("GET", "/")
        return connection.getresponse().getheader("Location")


class Window(ExitStack):
    """A command that is running, with all that it has printed."""

    def __init__(self, command, env=(), **options):
        super().__init__()
        self.text, self._lines = "", queue.SimpleQueue()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = os.environ | NO_DESKTOP | dict(env)
        self.process = subprocess.Popen([*map(str, command)], env=environment, **pipes, **options)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.enter_context(self.process)
        self.callback(self._reader.join, PATIENCE)
        self.callback(self.process.kill)

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.decode(errors="replace"))
        self._lines.put(None)

    def says(self, pattern):
        """Wait for the next line that has this."""
        while line := self._lines.get(timeout=2 * PATIENCE):
            self.text += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended without saying {pattern}:\n{self.text}")

    def press_enter(self):
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()

    def host(self):
        """The host, signed in by the next link that is printed."""
        return Host(*self.says(LINK).groups())


class Host(Client):
    """The host's browser."""

    def __init__(self, url, code):
        super().__init__(url)
        signed_in = self.post("/sign-in", {"code": code})
        assert signed_in.status == 200, signed_in.text
        self.cookie = {"Cookie": signed_in.headers["Set-Cookie"].partition(";")[0]}

    def page(self, path):
        with self.open(path, self.cookie) as response:
            body = response.read()
            assert response.status == 200, (path, response.status, body[:300])
            return body

    def do(self, name, **fields):
        form = {"key": secrets.token_hex(16), "night": "1"} | {k: str(v) for k, v in fields.items()}
        done = self.post(f"/host/do/{name}", form, self.cookie)
        assert done.status == 200, (name, done.text)

    def invite(self, rounds):
        self.do("coming", **{"new.member": "\n".join(NAMES)})
        self.do("length", rounds=rounds)

    def play_round(self, number):
        """Seat 1 enters a point and a Bunco on the head table's phone. Table 2 plays on paper."""
        point = {"type": "Enter", "seat": 1}
        asyncio.run(self._tap(number, point, point | {"roll": "bunco"}, {"type": "Done"}))
        self.do("winners", round=number, table=2, seat=2, was="")

    async def _tap(self, round_number, *meanings):
        """Scan table 1's code, start the round, and make each tap once the last is saved."""
        table_pass = re.search(r"/tables/1#([\w-]+)", self.page("/host/table-cards").decode())[1]
        async with (
            asyncio.timeout(PATIENCE),
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{self.url}tables/1/link", origin=self.url.rstrip("/")) as link,
        ):
            await link.send_json({"phone": 2**40 + round_number, "table_pass": table_pass})
            told = await link.receive_json()
            self.do("start", round=round_number)
            while told.get("screen", {}).get("round") != round_number:
                told = await link.receive_json()
            for number, means in enumerate(meanings, 1):
                tap = {"type": "tap", "number": number, "night": 1, "round": round_number}
                times = {"at": told["now"], "knew_of": told["saved_until"]}
                await link.send_json(tap | times | {"means": means})
                while told["saved"] < number:
                    told = await link.receive_json()
            assert not told["refusals"], told["refusals"]

    def restore(self, backup):
        """Upload a backup and restore it. Returns the page that says how that ended."""
        upload, headers = secrets.token_hex(16), self.cookie | {"X-Bunco": "1"}
        part = f"/host/restore/part?upload={upload}&size={len(backup)}&offset=0"
        assert self.request(part, headers, "POST", backup).status == 200
        preview = self.page(f"/host/restore?upload={upload}").decode()
        assert 'data-accepted="null"' in preview, preview
        form = {"upload": upload, "accepted": "null"}
        until(lambda: self.post("/host/restore", form, self.cookie).status == 200)
        until(lambda: self.request(f"/host/restore?upload={upload}", self.cookie).status == 200)
        return self.page(f"/host/restore?upload={upload}").decode()

    def quit(self):
        assert self.post("/host/power-off", {}, self.cookie).status == 200


def totals(report):
    """The names, and the wins and Buncos in all, from `report --format json`."""
    players = json.loads(report)["players"]
    sums = (sum(player[figure] for player in players) for figure in ("wins", "buncos"))
    return {player["name"] for player in players}, *sums
