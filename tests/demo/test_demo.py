import os
import pty
import re
import select
import subprocess

import pytest

from bunco_hw.cli.main import main
from bunco_hw.config.wiring import KITS
from bunco_hw.demo import dots
from bunco_hw.demo.opening import NAMES
from bunco_hw.demo.screen import digits
from tests.support.program import PROGRAM, ROOT, bunco


def test_a_seed_repeats_a_night(write, capsys):
    party = str(write("party.toml", "sets = 1\nplayers = 9"))

    def night(seed):
        assert main(["demo", "--fast", "--party", party, "--seed", seed]) == 0
        return capsys.readouterr().out.rpartition("To see")[0]

    assert night("1") == night("1") != night("2")


@pytest.mark.parametrize(
    "rules",
    [
        'dice = "electronic"\nafter_bell = "finish-turn"',
        'wipeout = true\nmini_below_points = 7\nafter_bell = "finish-turn"',
        'after_bell = "stop"\nround_seconds = 20\nrotation = "losers-move"',
    ],
)
def test_the_players_follow_house_rules(write, capsys, rules):
    main(["demo", "--fast", "--seed", "1", "--party", str(write("p", f"sets = 1\n{rules}"))])
    assert "finished after round 6 of 6" in capsys.readouterr().out


@pytest.mark.parametrize("players", [2, 4])
def test_the_one_table_kit_plays_to_the_prizes(write, capsys, players):
    party = str(write("party.toml", f"sets = 1\nplayers = {players}"))
    main(["demo", "--fast", "--seed", "3", "--party", party, "--wiring", f"{KITS}/one-table.toml"])
    assert "finished after round 6 of 6" in capsys.readouterr().out


def test_digits_are_drawn_from_their_segments():
    assert [row.rstrip() for row in digits(["abdeg", "bcfg."]).plain.splitlines()] == [
        " __",
        " __| |__|",
        "|__     |.",
    ]


def test_small_dots_are_braille():
    rows = ["#...", "....", "....", "...#", ".#..", "....", "#...", "...."]
    assert dots.small(rows).plain == "⠁⢀\n⠌⠀"


def test_a_kit_of_only_phones_is_refused(capsys):
    assert main(["demo", "--fast", "--wiring", f"{KITS}/phones.toml"]) == 2
    assert "have no phones" in capsys.readouterr().err


def test_play_needs_a_terminal():
    done = bunco("demo", "--play", stdin=subprocess.DEVNULL)
    assert (done.returncode, "needs a terminal" in done.stderr) == (2, True)


def test_play_from_the_keyboard():
    ours, theirs = pty.openpty()

    def read_until(text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([ours], [], [], 30)[0]
            seen = seen[-8000:] + os.read(ours, 65536)

    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    command = [*PROGRAM, "demo", "--play"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as process:
        try:
            read_until("the bell starts it")
            os.write(ours, b" \tb3")
            read_until("Table 2: seat 3 scores 21")
            os.write(ours, b"q")
            read_until("Most Buncos")
            assert process.wait(30) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.long
def test_a_wheel_plays_a_night_outside_the_checkout(installed):
    done = bunco("demo", "--fast", "--seed", "1", cwd=installed)  # `-m` looks here first

    assert "Bunco rules" in bunco("sheet", "--state-dir", "none", cwd=installed).stdout
    assert "finished after round 24 of 24" in done.stdout
    assert re.search(rf"Most wins +({'|'.join(NAMES)})", done.stdout)


def test_a_wheel_carries_the_web_pages(installed):
    def files(root):
        patterns = "bunco_hw/web/static/*", "bunco_hw/templates/*/*"
        return {path.name for pattern in patterns for path in root.glob(pattern)}

    assert files(installed) == files(ROOT) >= {"live.js", "board.html"}
