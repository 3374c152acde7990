"""Every box of a wiring file, with their dongle and the air between."""

import random
import tempfile
from pathlib import Path

from msgspec.structs import replace

from bunco_hw.config.wiring import Wiring
from bunco_hw.hal.screen.names import FONT
from bunco_hw.sim.air import Air, SimulatedRadio
from bunco_hw.sim.st7789 import ScreenChip
from bunco_hw.sim.station import SimulatedBoard
from bunco_hw.sim.wire import Wire
from firmware_config.station import codec, radio_codec
from firmware_config.station.dongle import Dongle
from firmware_config.station.font import Font
from firmware_config.station.st7789 import St7789
from firmware_config.station.station import Station


class SimulatedBox(SimulatedBoard[Station]):
    """A cordless box."""

    def __init__(self, number: int, key: bytes, air: Air, chance: random.Random) -> None:
        super().__init__(Station, number, chance)
        self.buttons, self.key = codec.BELL + 1, key
        self.radio = self.aerial = SimulatedRadio(air, self.step, lambda: self.number)
        self.power_on()

    def power_on(self) -> None:
        self.aerial.restart()
        self.chip = chip = ScreenChip()
        self.screen = St7789(chip.write, chip.select, chip.is_data)
        self.screen.start(lambda milliseconds: None)
        super().power_on()

    def font(self) -> Font:
        return FONT


class SimulatedDongle(SimulatedBoard[Dongle]):
    """The dongle. It has power for as long as it is simulated."""

    def __init__(self, key: bytes, air: Air, chance: random.Random) -> None:
        super().__init__(Dongle, 0, chance)
        self.ports, self.key = [self], key
        self.radio = self.aerial = SimulatedRadio(air, self.step, None)
        self.power_on()


class Cordless:
    """The simulated boxes. `self.wiring` is the given wiring, with the simulated dongle's port."""

    def __init__(self, wiring: Wiring, chance: random.Random, air: type[Air] = Air) -> None:
        assert wiring.radio
        self.air, self.key = air(), chance.randbytes(radio_codec.KEY_LENGTH)
        self._folder = tempfile.TemporaryDirectory(prefix="bunco-hw-")
        self.lead = Wire(Path(self._folder.name, "dongle"))
        self.dongle = SimulatedDongle(self.key, self.air, chance)
        self.lead.attach(self.dongle)
        tables = sorted(wiring.radio_tables)
        self.boxes = {table: SimulatedBox(table, self.key, self.air, chance) for table in tables}
        self.wiring = replace(wiring, radio=replace(wiring.radio, ports=(f"{self.lead.path}*",)))

    def close(self) -> None:
        for box in self.boxes.values():
            box.power_off()
        self.dongle.power_off()
        self.lead.unplug()
        self._folder.cleanup()
