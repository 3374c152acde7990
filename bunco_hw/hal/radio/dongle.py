"""The Pi's end of a dongle's USB lead."""

import asyncio
from collections.abc import Callable

from firmware_config.station import codec, radio_codec

# How often to ask the dongle for its key. The answer shows that the dongle is working, and the
# question carries the channel, which tunes a dongle that has restarted.
ASK_EVERY = 1.0


class DonglePort:
    """Sends and receives radio frames through the dongle, signing and checking each.

    The kit's key is kept on the dongle, which gives it to the Pi. So a dongle and its boxes work
    with any Pi.
    """

    def __init__(
        self,
        write: Callable[[bytes], None],
        channel: int,
        on_frame: Callable[[radio_codec.Frame, int], None],
    ) -> None:
        self.has_answered = False
        self._loop = asyncio.get_running_loop()
        self.heard_at = self._loop.time()
        self._write = write
        self._channel = channel
        self._on_frame = on_frame
        self._reader = codec.Reader(codec.FROM_STATION, radio_codec.MAX_LINE)
        self._key: radio_codec.Key | None = None
        self._timer = self._loop.call_later(0, self._keep_asking)

    @property
    def is_ready(self) -> bool:
        return self._key is not None

    def send(self, frame: radio_codec.Frame) -> int:
        """Sign and send a frame. Returns its length in bytes, as it goes on the air."""
        assert self._key
        signed = self._key.sign(frame)
        self._say(signed)
        return len(signed)

    def hear(self, data: bytes) -> None:
        for line in self._reader.feed(data):
            if line.version != radio_codec.VERSION:
                continue
            # The dongle uses a line's nonce for the signal's strength, in dB below a milliwatt. A
            # nonce of 0 marks its answer with the key.
            self.heard_at, weakness = self._loop.time(), line.nonce
            if not weakness:
                has_key, self.has_answered = len(line.body) == radio_codec.KEY_LENGTH, True
                self._key = radio_codec.Key(line.body) if has_key else None
            elif self._key and (frame := self._key.check(line.body)):
                self._on_frame(frame, -weakness)

    def close(self) -> None:
        self._timer.cancel()

    def _keep_asking(self) -> None:
        self._timer = self._loop.call_later(ASK_EVERY, self._keep_asking)
        self._say(b"")

    def _say(self, body: bytes) -> None:
        self._write(codec.Frame(self._channel, 0, body, radio_codec.VERSION).line(codec.FROM_PI))
