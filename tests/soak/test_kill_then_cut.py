"""A kill inside a commit leaves a press in the page cache, where a power cut can still lose it."""

import signal
from contextlib import closing
from random import Random

from tests.soak.rig.disk import notes
from tests.soak.rig.forks import PATIENCE
from tests.soak.rig.power import Tree, dropped
from tests.soak.rig.stalling_room import StallingRoom
from tests.support.room import Room


def die_before_the_sync(disk):
    room = StallingRoom(disk)
    room.press("1 bell")
    disk.fail("stalled")
    room.press("2 seat1")
    signal.raise_signal(signal.SIGKILL)


def restart_and_look(disk):
    room = Room(disk.state_dir)
    room.wait(1)
    disk.note("display", room.text(2))
    signal.raise_signal(signal.SIGKILL)


def test_what_a_restart_shows_survives_a_power_cut(forks, disk, tmp_path):
    disk.begin_trace()
    for life in (die_before_the_sync, restart_and_look):
        with forks.start(life, disk) as process:
            process.join(PATIENCE)
        disk.recover()
    tree, steps = Tree(), disk.steps()
    for step in steps:
        tree.follow(step)
    tree.cut(dropped, Random(1), tmp_path / "after")
    with closing(Room(tmp_path / "after")) as room:
        assert [room.text(2)] == notes(steps, "display") == ["1 r1 0"]
        room.wait(1)
        assert room.status.faults == []
