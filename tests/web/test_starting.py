"""`bunco-hw web` and `demo --web`, as commands."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

from bunco_hw.config.wiring import KITS
from bunco_hw.web.process import web_process
from tests.support.program import PROGRAM, bunco
from tests.web.rig.site import PATIENCE, Client


def test_it_listens_only_on_loopback_and_needs_no_daemon_to_start(unstarted):
    unstarted.start_web()
    listening = [
        local
        for table in Path("/proc/net").glob("tcp*")
        for _, local, _, state, *_ in map(str.split, table.read_text().splitlines())
        if state == "0A" and local.endswith(f":{unstarted.port:04X}")
    ]
    assert listening == [f"0100007F:{unstarted.port:04X}"]
    assert "Not live" in unstarted.parts("/", having="link")["link"]
    assert unstarted.post("/sign-in", {"code": "1"}).status == 503
    unstarted.web.terminate()
    assert unstarted.web.wait(PATIENCE) == 0


def test_a_port_in_use_is_explained(unstarted):
    unstarted.start_web()
    done = bunco("demo", "--web", "--port", unstarted.port)
    assert done.returncode == 1
    assert re.fullmatch(r"bunco-hw: cannot listen on .* Try another --port.*\n", done.stderr)


@pytest.mark.parametrize("on_terminal", [False, True])
def test_the_demo_serves_the_pages_and_takes_them_down(on_terminal):
    ours, theirs = pty.openpty() if on_terminal else os.pipe()
    stdin = theirs if on_terminal else subprocess.DEVNULL
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}

    def read_until(pattern):
        seen = b""
        while not (found := re.search(pattern, seen.decode(errors="replace"))):
            assert select.select([ours], [], [], PATIENCE)[0]
            seen += os.read(ours, 65536)
            assert len(seen) < 500_000, seen[-4000:]
        return found

    command = [*PROGRAM, "demo", "--web", "--port", "0"]
    with subprocess.Popen(command, stdin=stdin, stdout=theirs, env=environment) as process:
        try:
            url, code = read_until(r"Open (\S+) or, with code (\d{6})").groups()
            # The demo waits for a terminal that is not being read.
            with subprocess.Popen(["cat"], stdin=ours, stdout=subprocess.DEVNULL) as reader:
                try:
                    client = Client(url)
                    assert "Head table" in client.parts("/")["table-1"]
                    assert client.post("/sign-in", {"code": code}).status == 200
                    process.terminate()
                    assert process.wait(PATIENCE) == 0
                finally:
                    process.terminate()
                    reader.kill()
        finally:
            process.terminate()
            os.close(ours)
            os.close(theirs)
    with pytest.raises(ConnectionRefusedError):
        client.request("/")


def test_the_demos_pages_go_on_after_more_warnings_than_a_pipe_holds(tmp_path):
    with web_process(tmp_path, "127.0.0.1", 0) as url:
        client = Client(url)
        for _ in range(300):
            assert client.request("/", {"Content-Length": "many"}).status == 400
        assert client.request("/").status == 200


def test_run_web_is_a_whole_stored_night_with_no_gpio(tmp_path):
    flags = ["--wiring", KITS / "phones.toml", "--state-dir", tmp_path, "--web", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*PROGRAM, "run", *flags], **pipes) as run:
        try:
            address, code = next(line for line in run.stdout if "#" in line).split()[-1].split("#")
            assert Client(address).post("/sign-in", {"code": code}).status == 200
        finally:
            run.terminate()
    assert (run.returncode, (tmp_path / "journal.sqlite3").exists()) == (0, True)
    with pytest.raises(ConnectionRefusedError):
        Client(address).request("/")


def test_the_pages_end_with_a_run_that_is_killed(tmp_path):
    flags = ["--wiring", KITS / "phones.toml", "--state-dir", tmp_path, "--web", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*PROGRAM, "run", *flags], **pipes) as run:
        next(line for line in run.stdout if "#" in line)
        run.kill()
        # The pages' process shares this pipe, so it ends only when both have.
        run.communicate(timeout=PATIENCE)
    assert run.returncode == -9
