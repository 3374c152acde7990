"""Presses at the stations' pins, through noise, unplugs and kills, against the journal."""

import asyncio
import logging
import re
import shutil
from collections import Counter
from random import Random

import pytest

from tests.soak.rig import noisy_air, noisy_wire
from tests.soak.rig.mortal import MOMENTS, SlowDiskLoop
from tests.soak.rig.rough_night import RoughNight
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import stored_commits, stored_events

# Each night's kit, and its presses.
ON_WIRES = size(
    [("three-tables-usb", 600), ("hall-rs485", 1200)],
    [("three-tables-usb", 1000), ("hall-rs485", 4000)] * 20,
)
BY_RADIO = size(
    [("three-tables-radio", 500), ("hall-radio", 1200)],
    [("three-tables-radio", 1000), ("hall-radio", 4000)] * 20,
)
NEEDED = (
    *(f"kills {moment}" for moment in MOMENTS),
    "unplugs",
    "presses lost with a station's power",
)


@pytest.fixture(autouse=True)
def _no_log(caplog):
    caplog.set_level(logging.ERROR, "bunco_hw")  # or pytest would keep every warning


def play(kit_name, presses, folder, chance):
    async def rough_night():
        night = RoughNight(kit_name, folder, chance)
        await night.play(presses)
        return night

    errors = []
    with asyncio.Runner(loop_factory=SlowDiskLoop) as runner:
        runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
        night = runner.run(rough_night())
    assert not errors, "an exception would have stopped the daemon"
    return night


def button_of(event):
    return f"seat{event['seat']}" if event["event"] == "scored" else event["roll"]


def was_told(night, table, since):
    named = (
        re.match(r"the station at tables? ([\d, ]+) restarted", message)
        for at, message in night.daemon.told
        if at >= since
    )
    return any(str(table) in found[1].split(", ") for found in named if found)


def check(night):
    """A table's events must be all that was pressed there, less the tail of a boot that ended."""
    state_dir, counts = night.daemon.state_dir, Counter()
    events = stored_events(state_dir)
    # These only say where each tail begins. A wrong one would fail the comparison.
    notes = (note for commit in stored_commits(state_dir, 1) for note in commit.get("notes", ()))
    cursors = {(note[0], note[1]): note[2] for note in notes if isinstance(note, list)}
    assert not [told for _, told in night.daemon.told if "damage" in told]
    for table, boots in night.boots.items():
        expected = []
        for boot, next_boot in zip(boots, [*boots[1:], None], strict=True):
            kept = boot.pressed[: cursors.get((table, boot.id), 0)] if next_boot else boot.pressed
            expected += kept
            counts["presses"] += len(boot.pressed)
            if lost := len(boot.pressed) - len(kept):
                assert was_told(night, table, next_boot.began), f"table {table}'s loss was silent"
                counts["presses lost with a station's power"] += lost
        stored = [event for event in events if event.get("table") == table]
        assert list(map(button_of, stored)) == expected, f"table {table} is not as it was pressed"
        counts["presses stored"] += len(stored)
    return counts


@pytest.mark.parametrize(
    ("title", "nights", "faults"),
    [("Station link", ON_WIRES, noisy_wire.FAULTS), ("Radio", BY_RADIO, noisy_air.FAULTS)],
    ids=["wire", "radio"],
)
def test_each_press_counts_once_and_in_its_tables_order(tmp_path, title, nights, faults):
    counts = Counter()
    for seed, (kit_name, presses) in enumerate(nights):
        night = play(kit_name, presses, tmp_path / "night", Random(seed))
        counts += check(night) + night.counts
        shutil.rmtree(tmp_path / "night")

    report(title, dict(sorted(counts.items())))
    assert counts["presses"] == sum(presses for _, presses in nights)
    for needed in (*NEEDED, *(f"frames {fault}" for fault in faults)):
        assert counts[needed], f"the run had no {needed}"
