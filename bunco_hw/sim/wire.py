"""A USB lead or an RS-485 bus: a pty at the Pi's end, and simulated stations along it."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from bunco_hw.platforms import system
from bunco_hw.sim.station import SimulatedBoard


class Wire:
    """One wire. `path` exists only while it is plugged in, as a real device's does.

    Tests replace `down` and `up` to add faults.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stations: list[SimulatedBoard[Any]] = []
        self._loop = asyncio.get_running_loop()
        self._ends: tuple[int, int] | None = None
        self.plug()

    def attach(self, station: SimulatedBoard[Any]) -> None:
        self.stations.append(station)
        station.send = lambda data: self.up(data)

    def plug(self) -> None:
        # Keep the Pi's end of the pty open here too. Otherwise the stations' end would report a
        # hang-up whenever the daemon was not running.
        ours, pis, device = system.open_pty()
        self._ends = ours, pis
        self._loop.add_reader(ours, self._read, ours)
        self.path.symlink_to(device)

    def unplug(self) -> None:
        if self._ends:
            self.path.unlink()
            self._loop.remove_reader(self._ends[0])
            for end in self._ends:
                os.close(end)
            self._ends = None

    def down(self, data: bytes) -> None:
        """Carry bytes from the Pi to every station."""
        for station in self.stations:
            station.receive(data)

    def up(self, data: bytes) -> None:
        if self._ends:
            with suppress(BlockingIOError):
                os.write(self._ends[0], data)

    def _read(self, end: int) -> None:
        with suppress(BlockingIOError):
            self.down(os.read(end, 4096))
