"""A night against the daemon's own process, with three boxes and a dongle under MicroPython."""

import os
import subprocess
import sys

import pytest

from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskStatus
from bunco_hw.game.reading.status import Status
from bunco_hw.table.sounds import TUNES, Ring
from firmware_config.station.s3_pins import SOUNDER_HERTZ
from tests.firmware.rig.flash import flashed
from tests.firmware.rig.s3 import S3, Air
from tests.support.program import ROOT

WIRING = 'radio = {{ last_table = 3, channel = 3, ports = ["{}"] }}'
# Only a roll closes a table, however slow the machine.
PARTY = """
sets = 1
grace_seconds = 3600
players = ["Ann", "Bea", "Cat", "Dee", "Zo\u00eb", "Fay", "Gil", "Hal", "Ivy", "Jo", "Kim", "Liv"]
"""
START, STOP, END = (
    TUNES[ring][-1].hertz * SOUNDER_HERTZ // TUNES[Ring.STOP][0].hertz
    for ring in (Ring.START, Ring.STOP, Ring.END)
)


@pytest.fixture
def power_on(stack, tmp_path):
    air = Air()

    def power_on_(table, key="5a" * 16):
        return S3(stack, flashed(tmp_path / f"flash-{table}", table, key), air)

    with air:
        yield power_on_


@pytest.mark.parametrize("key", ["", "not hex", "5a" * 65])
def test_a_box_with_no_key_or_a_damaged_one_says_so(power_on, key):
    power_on(4, key).shows("Table 4", "Not paired")


@pytest.mark.parametrize("kilobytes", range(240, 341, 20))
def test_a_box_starts_in_any_heap_that_is_large_enough(power_on, monkeypatch, kilobytes):
    monkeypatch.setattr("tests.firmware.rig.s3.HEAP", f"{kilobytes}K")
    power_on(4).shows("Table 4", "Looking for the Pi\u2026")


@pytest.mark.long
def test_three_boxes_play_a_whole_night(power_on, stack, write, tmp_path):
    dongle, *boxes = map(power_on, ("dongle", 1, 2, 3))
    head, second, third = boxes
    second.shows("Table 2", "Looking for the Pi\u2026")
    wiring = write("wiring.toml", WIRING.format(os.ttyname(dongle.usb)))
    files = "--wiring", wiring, "--party", write("party.toml", PARTY), "--state-dir", tmp_path
    command = [sys.executable, "-m", "bunco_hw", "run", *files]
    stack.callback(stack.enter_context(subprocess.Popen(command, cwd=ROOT)).kill)
    for box, name in zip(boxes, ("Ann", "Zo\u00eb", "Ivy"), strict=True):
        box.shows(name, "Sit here", seat=1)

    def status():
        return ask(tmp_path, AskStatus(), Status)

    for target in range(1, 7):
        head.press("bell")
        for box in boxes:
            box.rings(START)
        second.press("seat1", "seat2", "undo")
        third.press("bunco")
        third.shows("Bunco!", "Who rolled it?")
        third.press("seat4")
        second.shows(f"Roll {target}s", "1 0")
        third.shows(f"Roll {target}s", "0 21")

        head.press("bunco", "seat1")
        for box in boxes:
            box.rings(STOP)
        # Each stand-in radio fails once, for about a second. If that made the Bunco late, the head
        # table played on until the bell, and so has a last roll like the others.
        heads_score = 21
        if status().tables[0].state != "decided":
            head.press("mini", "seat1")
            heads_score += 5
        second.press("mini", "seat3")
        third.press("mini", "seat1")
        head.until(lambda: status().phase in ("waiting", "finished"))
        assert [table.scores for table in status().tables] == [(heads_score, 0), (6, 0), (5, 21)]

    for box in boxes:
        box.rings(END)
    third.shows("The night is over")
    assert sum(player.wins for player in status().players) == 6 * 6
    assert [link.signal for link in status().stations] == [-61] * 3
