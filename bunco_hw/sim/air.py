"""The air between simulated radios."""

import asyncio
from collections import deque
from collections.abc import Callable

from bunco_hw.hal.radio.link import air_seconds
from firmware_config.station import radio_codec
from firmware_config.station.board import Radio

FRAMES_KEPT = 64


class SimulatedRadio(Radio):
    """One board's radio. `wake` is called when a frame comes."""

    def __init__(
        self, air: "Air", wake: Callable[[], None], table: Callable[[], int] | None
    ) -> None:
        self.channel = 1
        self.strength = -55  # in dBm, as other radios hear this one
        self.in_range = True
        self.table = table  # for a box, gives its table's number; None for the dongle
        self._air = air
        self._wake = wake
        self._inbox: deque[tuple[bytes, int]] = deque(maxlen=FRAMES_KEPT)
        air.radios.append(self)

    def arrive(self, frame: bytes, signal: int) -> None:
        self._inbox.append((frame, signal))
        self._wake()

    def tune(self, channel: int) -> None:
        self.channel = channel

    def restart(self) -> None:
        self._inbox.clear()

    def receive(self) -> bytes | None:
        if not self._inbox:
            return None
        frame, self.signal = self._inbox.popleft()
        return frame

    def send(self, frame: bytes) -> None:
        if len(frame) > radio_codec.MAX_FRAME:
            raise ValueError("ESP-NOW takes no frame so long")
        self._air.send(self, frame)


class Air:
    """Delivers each frame after its time on the air, with no losses or collisions.

    Tests replace `send` and `carry` to add those.
    """

    def __init__(self) -> None:
        self.radios: list[SimulatedRadio] = []
        self.loop = asyncio.get_running_loop()

    def send(self, sender: SimulatedRadio, frame: bytes) -> None:
        self.loop.call_later(air_seconds(len(frame)), self.spread, sender, sender.channel, frame)

    def spread(self, sender: SimulatedRadio, channel: int, frame: bytes) -> None:
        for radio in self.radios if sender.in_range else ():
            # A real box ignores reports, and frames for other tables. Skip them here, since waking
            # a hundred simulated boxes for every frame would be slow.
            is_for_it = not radio.table or (
                frame[1] != radio_codec.REPORT and frame[2] in (0, radio.table())
            )
            if is_for_it and radio is not sender and radio.channel == channel and radio.in_range:
                self.carry(radio, frame, sender.strength)

    def carry(self, radio: SimulatedRadio, frame: bytes, signal: int) -> None:
        radio.arrive(frame, signal)
