"""The panel of the tables that have cordless boxes."""

from collections.abc import Callable
from functools import partial

from bunco_hw.config.wiring import Wiring
from bunco_hw.game.inputs import Button
from bunco_hw.game.reading.status import StationStatus
from bunco_hw.hal import contracts as hal
from bunco_hw.hal.radio import link
from bunco_hw.hal.radio.dongle import DonglePort
from bunco_hw.hal.screen.screens import Screens
from bunco_hw.hal.stations.linked import LinkedPanel
from bunco_hw.hal.stations.ports import Ports, ports_now
from bunco_hw.hal.stations.serial_port import SerialPort
from bunco_hw.table.faults import FaultKind
from bunco_hw.table.sounds import Cue
from bunco_hw.table.views import Shown
from firmware_config.station.radio_codec import HELD_MS


class RadioPanel(LinkedPanel):
    """A `Panel` whose boxes speak when they have something to say."""

    SILENCE, OFFLINE_AFTER = FaultKind.NO_BOX, link.OFFLINE_AFTER

    def __init__(
        self,
        wiring: Wiring,
        context: hal.PanelContext,
        open_transport: hal.OpenTransport = SerialPort,
    ) -> None:
        assert wiring.radio
        super().__init__(wiring.radio_tables, context)
        self._channel = wiring.radio.channel
        self._screens = Screens()
        self._link = link.BoxLink(
            self._roster, self._screens, self._channel, self._dongle, self._present_ring, self.stamp
        )
        find = partial(ports_now, wiring.radio.ports)
        self._ports = Ports(find, open_transport, self._new_dongle)

    def show(self, table: int, shown: Shown) -> None:
        if table in self.linked_tables:
            self._screens.show(table, shown)
            self._link.change(table)

    def cue(self, table: int, cue: Cue) -> None:
        super().cue(table, cue)
        if table in self.linked_tables:
            self._link.change(table)

    def links(self) -> list[StationStatus]:
        return [
            StationStatus(table, bool(port), port, round(box.signal) if port else None)
            for table, box in sorted(self._link.boxes.items())
            for port in [box.station.port]
        ]

    def close(self) -> None:
        super().close()
        self._link.close()
        self._ports.close()

    def _hurry(self, table: int) -> None:
        self._link.change(table, hurry=True)

    def _send_ring(self) -> None:
        self._link.ring()

    def _errors(self) -> list[str]:
        dongles = self._ports.users.values()
        if self._dongle():
            return []
        if any(dongle.has_answered for dongle in dongles):
            return ["the dongle has no key: run `bunco-hw station flash --dongle` on it"]
        absent = "the dongle does not answer" if dongles else "the dongle is not plugged in"
        return list(self._ports.errors.values()) or [absent]

    def _down_for(self, button: Button) -> float:
        return 0.0 if button is Button.BELL else HELD_MS / 1000

    def _dongle(self) -> DonglePort | None:
        """The dongle to send through. A spare only listens, until the first is unplugged."""
        return next((dongle for dongle in self._ports.users.values() if dongle.is_ready), None)

    def _new_dongle(self, url: str, write: Callable[[bytes], None]) -> DonglePort:
        return DonglePort(write, self._channel, self._link.hear)
