"""Every station of a wiring file, on as many wires as the real kit would have."""

import random
import tempfile
from math import ceil
from pathlib import Path

from msgspec.structs import replace

from bunco_hw.config.wiring import STATIONS_A_BUS, StationWiring, Wiring
from bunco_hw.sim.station import SimulatedStation
from bunco_hw.sim.wire import Wire


def on_usb(stations: StationWiring) -> bool:
    """Whether each station has a lead of its own, rather than a place on a bus."""
    return all("ttyACM" in port for port in stations.ports)


class Hall:
    """The simulated stations and wires. `self.wiring` is the given wiring, on these wires."""

    def __init__(self, wiring: Wiring, chance: random.Random, wire: type[Wire] = Wire) -> None:
        assert wiring.stations
        tables = sorted(wiring.station_tables)
        buses = max(len(wiring.stations.ports), ceil(len(tables) / STATIONS_A_BUS))
        count = len(tables) if on_usb(wiring.stations) else min(buses, len(tables))
        self._folder = tempfile.TemporaryDirectory(prefix="bunco-hw-")
        self.wires = [wire(Path(self._folder.name, f"tty{index}")) for index in range(count)]
        self.stations = {table: SimulatedStation(table, chance) for table in tables}
        for index, station in enumerate(self.stations.values()):
            self.wires[index * count // len(tables)].attach(station)
        ports = (f"{self._folder.name}/tty*",)
        self.wiring = replace(wiring, stations=replace(wiring.stations, ports=ports))

    def close(self) -> None:
        for station in self.stations.values():
            station.power_off()
        for wire in self.wires:
            wire.unplug()
        self._folder.cleanup()
