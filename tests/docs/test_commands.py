"""Runs each command that the README and the host's guide give, as it stands on the page.

`uvx` and `pipx` would build the wheel and download its dependencies. Here the wheel is built once,
and its script runs outside the checkout with the dependencies that the tests have.
"""

import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import distributions

import pytest

from tests.support.program import ROOT, require
from tests.web.rig.site import PATIENCE, Client

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs/host").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
NOT_SHELLS = {"csv", "text", "toml"}
INLINE = re.compile(r"`((?:uvx?|pipx?|make|sudo|git|python3?|\S*bunco-hw) [^`]+)`")
OUR_PROGRAM = re.compile(r"(?:(?:uvx --from|pipx run --spec) (?:\.|git\+\S+) )?bunco-hw (.+)")


def commands_in(text):
    """Each line of a shell block, and each command in backticks."""
    blocks = [block for kind, block in FENCED.findall(text) if kind not in NOT_SHELLS]
    found = [*"".join(blocks).splitlines(), *INLINE.findall(FENCED.sub("", text))]
    return [command for line in found if (command := " ".join(line.partition(" #")[0].split()))]


COMMANDS = sorted({it for page in PAGES for it in commands_in(page.read_text(encoding="utf-8"))})
ARGUMENTS = {it: match[1] for it in COMMANDS if (match := OUR_PROGRAM.fullmatch(it))}
MAKES = [command for command in COMMANDS if command.startswith("make ")]


def uses_of(subcommand):
    """The different argument lists that the pages give to one subcommand."""
    lines = sorted({it for it in ARGUMENTS.values() if it.split()[0] == subcommand})
    return [pytest.param(shlex.split(line), id=line) for line in lines]


@pytest.fixture
def start(installed, tmp_path):
    """Starts the wheel's `bunco-hw` in an empty home folder, with no desktop to open a browser."""
    (wheel,) = distributions(path=[str(installed)])
    script = wheel.entry_points["bunco-hw"]
    code = f"import sys, {script.module} as it; sys.exit(it.{script.attr}())"
    environment = {"PATH": os.environ["PATH"], "HOME": tmp_path, "PYTHONPATH": installed}
    return lambda *arguments, terminal=None: subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        cwd=tmp_path,
        env={"TERM": "xterm", **environment},
        stdin=terminal or subprocess.DEVNULL,
        stdout=terminal or subprocess.PIPE,
        text=True,
    )


def test_commands_are_found_in_blocks_and_in_sentences():
    page = "Run `make x`, not `make`.\n\n1. Or:\n   ```sh\n   ls -l  # why\n   ```\n```csv\na\n```"
    assert commands_in(page) == ["ls -l", "make x"]


def test_the_readme_has_a_command_to_play_and_one_to_test():
    first_screen = PAGES[0].read_text(encoding="utf-8").partition("\n## ")[0]
    assert commands_in(first_screen) == ["uvx --from . bunco-hw party", "make test"]


def test_every_command_is_of_a_kind_that_is_run_here():
    ours = [it for it, line in ARGUMENTS.items() if line.split()[0] in ("party", "demo")]
    assert set(COMMANDS) - {*ours, *MAKES} == set(), "add a test here that runs it"


@pytest.mark.parametrize("arguments", uses_of("party"))
def test_party_gives_a_link_that_signs_the_host_in(arguments, start, tmp_path):
    # Only so that the test takes no usual port, and nobody else can connect.
    private = "--host", "127.0.0.1", "--port", "0", "--state-dir", tmp_path / "nights"
    with start(*arguments, *private) as party:
        try:
            links = (re.search(r"(http://\S+/)sign-in#(\d+)", line) for line in party.stdout)
            address, code = next(filter(None, links)).groups()
            browser = Client(address)
            cookie = browser.post("/sign-in", {"code": code}).headers["Set-Cookie"]
            assert "Step 1 of" in browser.request("/host", {"Cookie": cookie.split(";")[0]}).text
        finally:
            party.terminate()
        assert "Bunco has quit" in party.communicate(timeout=PATIENCE)[0]
    assert party.returncode == 0


@pytest.mark.parametrize("arguments", uses_of("demo"))
def test_the_demo_draws_the_head_table_until_q_is_pressed(arguments, start):
    ours, terminal = pty.openpty()
    with os.fdopen(ours, "r+b", 0) as screen, start(*arguments, terminal=terminal) as demo:
        os.close(terminal)
        drawn = b""
        while b"Table 1 (head)" not in drawn:
            drawn += screen.read(4096)
        screen.write(b"q")
        with suppress(OSError):  # how Linux says that the program has closed its terminal
            screen.read()
    assert demo.returncode == 0


@pytest.mark.parametrize("command", MAKES)
def test_make_knows_the_target_and_ci_runs_it(command):
    """`make test` cannot run itself, so CI is what runs it."""
    require(shutil.which("make"), "make")
    subprocess.run([*command.split(), "--dry-run"], cwd=ROOT, check=True, capture_output=True)
    in_ci = re.findall(r"^make (.+)", (ROOT / ".ci/run").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(command.split()[1:]) <= set(" ".join(in_ci).split())
