"""A daemon that can be killed in virtual time, while the stations on its loop live on.

At the moment of death its ports fall silent and its journal is copied as it lies, WAL and all.
The next life starts on the copy, so nothing that the dead one does as it unwinds is ever seen.
"""

import asyncio
import shutil
from collections import Counter
from itertools import cycle
from types import SimpleNamespace
from unittest.mock import patch

from bunco_hw.hal.stations.serial_port import SerialPort
from bunco_hw.journal.writer import DEADLINE
from bunco_hw.sim.virtual_time import VirtualLoop
from tests.soak.rig.stored import copy_as_a_kill_leaves

MOMENTS = ("by the clock", "between ruling and commit", "between commit and acknowledgement")
BY_THE_CLOCK, BEFORE_COMMIT, AFTER_COMMIT = MOMENTS


class SlowDiskLoop(VirtualLoop):
    """A loop whose journal's writes take time. If they took none, no poll could overtake one."""

    disks = None  # for each worker in turn, the coroutine function that runs its jobs

    def worker(self):
        commit = next(self.disks)
        commits = set()  # a task that nothing refers to may be collected

        def run(job):
            commits.add(task := self.create_task(commit(job)))
            task.add_done_callback(commits.discard)

        return SimpleNamespace(run=run, close=lambda: None)


class Mortal:
    def __init__(self, kit, guests, folder, chance):
        self.state_dir = folder / "0"
        self.controller = None  # while it is alive
        self.counts = Counter()
        self.told = []  # when, and each fault that `status` listed then
        self._kit, self._guests, self._chance = kit, guests, chance
        self._loop = asyncio.get_running_loop()
        self._loop.disks = cycle((self._commit, self._commit_twins))
        self._doom = None
        self._dead = asyncio.Event()

    async def live(self):
        """Until it is killed."""
        write, state_dir = SerialPort.write, self.state_dir
        self._dead = dead = asyncio.Event()
        with patch.object(SerialPort, "write", lambda *args: dead.is_set() or write(*args)):
            async with self._kit.daemon(self._guests, state_dir) as self.controller:
                self._listen(self.controller.faults)
                await dead.wait()
        shutil.rmtree(state_dir)

    def kill(self, moment=BY_THE_CLOCK):
        """Now, or at the next commit."""
        self._doom = moment
        self._reach(BY_THE_CLOCK)

    def _listen(self, faults):
        show = faults._on_change
        faults._on_change = lambda: (show(), self._note_warnings())

    def _note_warnings(self):
        if self.controller:
            self.told += [(self._loop.time(), told) for told in self.controller.faults.messages]

    async def _commit(self, write):
        # Past its deadline a press is shown unsaved, which is the worst time to die.
        stalls = self._chance.random() < (0.5 if self._doom == BEFORE_COMMIT else 0.002)
        dead = self._dead
        self.counts["commits past their deadline"] += stalls
        await asyncio.sleep(2 * DEADLINE if stalls else self._chance.uniform(0.001, 0.04))
        if not dead.is_set():
            self._reach(BEFORE_COMMIT)
        if not dead.is_set():
            write()
            self._reach(AFTER_COMMIT)

    async def _commit_twins(self, write):
        dead = self._dead
        await asyncio.sleep(self._chance.uniform(0.001, 0.04))
        if not dead.is_set():
            write()

    def _reach(self, moment):
        if moment != self._doom:
            return
        self.counts[f"kills {moment}"] += 1
        self._note_warnings()  # a second restart at one table leaves its warning unchanged
        self._doom = self.controller = None
        self._dead.set()
        left = self.state_dir
        self.state_dir = left.with_name(str(int(left.name) + 1))
        copy_as_a_kill_leaves(left, self.state_dir)
