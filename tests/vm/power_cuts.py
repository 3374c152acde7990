"""Power cuts in play, on the card's own ext4, with every write that was not flushed lost."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from bunco_hw.journal.archive import archive
from tests.vm.card import output_of
from tests.vm.machine import INSIDE, disk
from tests.vm.write_log import entries

SEATS = [1, 2, 2, 3, 4, 1, 3, 3, 4, 2, 1, 1]
LOG_BYTES = 2**30


def equipment(folder):
    with (folder / "writes.log").open("wb") as log:
        log.truncate(LOG_BYTES)
    return disk("log", folder / "writes.log")


def play(machine, panel):
    """Returns the scores on the display at the start, and after each press."""
    panel.press("bell")
    panel.wait_to_show("0. 0. 0. 0")
    shown = [_scores(panel.text)]
    pulls = " ".join(panel.pull(f"seat{seat}") for seat in SEATS)
    for line in machine.run(f"python3 -IS {INSIDE}/mark_when_shown.py {pulls}").splitlines():
        panel.take(json.loads(line))
        shown.append(_scores(panel.text))
    assert [sum(it) for it in shown] == list(range(len(SEATS) + 1)), shown
    machine.run("sleep 2")  # the log is written in the background
    return shown


def lose_nothing_shown(card, folder, shown):
    """Brings a copy from before that start up to each cut, and leaves it at the last."""
    presses, cuts, unflushed_lost = None, 0, 0
    with card.root_partition() as device:
        for entry in entries(folder / "writes.log"):
            _write(device, entry)
            if entry.mark.startswith(("start", "shown")):
                presses = int(entry.mark.partition("-")[2] or 0)
            if presses is None or not (entry.mark or entry.is_barrier):
                continue
            scores, unflushed = _after_a_cut(device, folder)
            # Between marks, the next press may be stored and not yet shown.
            assert scores in shown[presses : presses + 2], (scores, shown[presses])
            cuts += 1
            unflushed_lost += bool(entry.mark) and unflushed < presses
            if presses == len(SEATS):
                break
    assert presses == len(SEATS), "the log is short"
    assert unflushed_lost, "these cuts lost no unflushed write, so they show nothing"
    return (
        f"{cuts} cuts, at each flush and as each of {presses} presses reached the display, lost"
        f" nothing shown; a write with no flush was lost at {unflushed_lost} of those {presses}"
    )


def carries_on(machine, panel, shown):
    assert "recovery complete" in machine.run("dmesg"), "ext4 saw no power cut"
    panel.wait_to_show(". ".join(map(str, shown[-1])))
    assert not machine.status()["faults"]
    return "started from the last cut, with the same scores on the display"


def _scores(text):
    return [int(score) for score in text.split(".")]


def _write(device, entry):
    with Path(device).open("r+b", buffering=0) as file:
        os.pwrite(file.fileno(), entry.data, entry.offset)


def _after_a_cut(device, folder):
    """The stored scores, and the last unflushed write that is there. The device is put back."""
    undo, state = folder / "undo", folder / "bunco-hw"
    undo.unlink(missing_ok=True)
    shutil.rmtree(state, ignore_errors=True)
    check = subprocess.run(["e2fsck", "-fp", "-z", undo, device], capture_output=True, text=True)
    assert check.returncode in (0, 1), check.stdout
    requests = f"rdump /var/lib/bunco-hw {folder}\ndump /unflushed {folder}/unflushed\n"
    subprocess.run(
        ["debugfs", "-f", "-", device], input=requests, text=True, capture_output=True, check=True
    )
    output_of("e2undo", undo, device)
    with archive(state) as nights:
        assert not nights.damaged()
        scores = list(nights.latest().night.round.table(1).scores)
    return scores, (folder / "unflushed").read_bytes()[0]
