"""A room in virtual time whose journal is written by real threads, so that a write can hang."""

import queue
import threading
from unittest.mock import patch

from bunco_hw.journal.writer import WorkerThread
from bunco_hw.sim.virtual_time import VirtualLoop
from tests.support.room import Room


class _AwaitedThread(WorkerThread):
    """Time stands still while it works, unless the disk is holding it up."""

    def __init__(self, disk, held_up):
        super().__init__()
        self._disk, self._held_up = disk, held_up
        ids = queue.SimpleQueue()
        super().run(lambda: ids.put(threading.get_native_id()))
        self._id = ids.get()

    def run(self, job):
        done = threading.Event()
        super().run(lambda: (job(), done.set()))
        while not done.wait(0.002):
            if self._disk.holds_up(self._id):
                self._held_up.append(done)
                return


class _Loop(VirtualLoop):
    def __init__(self, disk):
        super().__init__()
        self.disk = disk
        self.held_up = []

    def worker(self):
        return _AwaitedThread(self.disk, self.held_up)


class StallingRoom(Room):
    def __init__(self, disk, **options):
        self._disk = disk
        with patch("tests.support.room.VirtualLoop", lambda: _Loop(disk)):
            super().__init__(disk.state_dir, **options)

    def recover(self):
        self._disk.recover()
        for done in self.loop.held_up:
            done.wait()

    def close(self):
        self.recover()
        super().close()
