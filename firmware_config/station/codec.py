"""The wires' frames, which are protocol version 1. The Pi runs this same file.

docs/reference/protocol.md describes them. The reasons for the design:

- Only the Pi starts a conversation, since stations share a wire and cannot detect a collision.
- Frames are printable lines. A newline finds the next frame after noise, and a raw 0x03 would
  interrupt MicroPython on USB.
- Each poll has the whole state, so the next poll makes up for a lost one. Modbus would not do: its
  retries run a request twice.
- A poll says both what was received and what was saved. A press then crosses the wire only once
  while the SD card is slow, yet survives a crash of the Pi.
- A boot id lets sequence numbers start again with no write to flash, and reveals a restart or a
  second station with the same number.
- A press has an age instead of a time, so no clock needs setting. It also has a stamp, because the
  night's clock stops while the Pi is off, and an age alone could reach into an earlier round.
- Polls carry segments instead of scores, so the rules can change without flashing every station.
"""

import binascii
import struct

VERSION = 1
FROM_PI, FROM_STATION = b">", b"<"
PAD = b"\xff"  # sent before each line, since an RS-485 bus with no bias can garble a first byte
ROLL_CALL, EVERYONE = 0, 255  # addresses; any other is a table's number
MAX_LINE = 96
MAX_PRESSES = 3  # in one reply
QUEUE_LENGTH = 128

BUTTONS = ("seat1", "seat2", "seat3", "seat4", "mini", "bunco", "undo")
BELL = len(BUTTONS)  # a button that only a cordless box has
SOUNDS = ("", "start", "stop", "resume", "end", "test", "click", "who", "refused")
MORE, OVERFLOWED, RECOVERED = 1, 2, 8  # a reply's flags

_HEADER = ">BBB"  # the same in every version
_POLL = ">IIBIBB8s"
_REPLY = ">IBB"
_FIRST = ">I"
_ORIGIN = ">III"
_PRESS = ">BHII"


class Frame:
    """One message, in either direction."""

    def __init__(self, address: int, nonce: int, body: bytes, version: int = VERSION) -> None:
        self.version, self.address, self.nonce, self.body = version, address, nonce, body

    def line(self, marker: bytes) -> bytes:
        data = struct.pack(_HEADER, self.version, self.address, self.nonce) + self.body
        return marker + binascii.b2a_base64(data + _check(marker, data))


class Reader:
    """Picks the good frames out of a stream of bytes, and keeps at most one line of it."""

    def __init__(self, marker: bytes, longest: int = MAX_LINE) -> None:
        self.quiet = False  # whether the last good frame was the last thing heard
        self._marker, self._longest = marker, longest
        self._partial = b""

    def feed(self, data: bytes) -> list[Frame]:
        lines = (self._partial + data).split(b"\n")
        self._partial = lines.pop()[-self._longest :]
        frames = []
        frame = None
        for line in lines:
            frame = self._parse(line[-self._longest :])
            if frame:
                frames.append(frame)
        # As an RS-485 driver lets go of the wire, it may add a stray byte or two after the line.
        self.quiet = frame is not None and len(self._partial) <= 2
        return frames

    def _parse(self, line: bytes) -> Frame | None:
        start = line.rfind(self._marker)
        if start < 0:
            return None
        try:
            data = binascii.a2b_base64(line[start + 1 :])
        except ValueError:
            return None
        if len(data) < 7 or data[-4:] != _check(self._marker, data[:-4]):
            return None
        return Frame(data[1], data[2], data[3:-4], data[0])


def _check(marker: bytes, data: bytes) -> bytes:
    return struct.pack(">I", binascii.crc32(marker + data) & 0xFFFFFFFF)


class Poll:
    """The Pi's question. Each repeats all that a station needs, so a lost poll does no harm."""

    def __init__(
        self, boot: int, received: int, saved: int, stamp: int, ring: int, cue: int, segments: bytes
    ) -> None:
        self.boot, self.received, self.saved, self.stamp = boot, received, saved, stamp
        self.ring, self.cue, self.segments = ring, cue, segments

    def pack(self) -> bytes:
        unsaved = min(self.received - self.saved, 255)
        return struct.pack(
            _POLL, self.boot, self.received, unsaved, self.stamp, self.ring, self.cue, self.segments
        )

    @staticmethod
    def unpack(body: bytes) -> "Poll | None":
        if len(body) != struct.calcsize(_POLL):
            return None
        boot, received, unsaved, stamp, ring, cue, segments = struct.unpack(_POLL, body)
        return Poll(boot, received, received - unsaved, stamp, ring, cue, segments)


class Press:
    """A button going down (`held` is 0), or coming up after `held` milliseconds."""

    def __init__(self, button: int, held: int, age: int, stamp: int) -> None:
        self.button, self.held, self.age, self.stamp = button, held, age, stamp


class Origin:
    """Where a reply's presses come from, if the station kept them through a loss of power.

    `boot` made them, and numbered them from `first`. Their stamps were sent to `stamped_for`,
    which is an earlier boot still if `boot` never met a Pi.
    """

    def __init__(self, boot: int, first: int, stamped_for: int) -> None:
        self.boot, self.first, self.stamped_for = boot, first, stamped_for


class Reply:
    """A station's answer. `first` is the sequence number of the first of its presses."""

    def __init__(self, boot: int, flags: int, down: int, first: int, presses: list[Press]) -> None:
        self.boot, self.flags, self.down = boot, flags, down
        self.first, self.presses = first, presses
        self.origin: Origin | None = None  # set if there are presses, and the flag RECOVERED

    def pack(self) -> bytes:
        body = struct.pack(_REPLY, self.boot, self.flags, self.down)
        if self.presses:
            body += struct.pack(_FIRST, self.first)
        if origin := self.origin:
            body += struct.pack(_ORIGIN, origin.boot, origin.first, origin.stamped_for)
        for press in self.presses:
            body += struct.pack(_PRESS, press.button, press.held, press.age, press.stamp)
        return body

    @staticmethod
    def unpack(body: bytes, buttons: int = len(BUTTONS)) -> "Reply | None":
        fixed, size = struct.calcsize(_REPLY), struct.calcsize(_PRESS)
        if len(body) < fixed:
            return None
        boot, flags, down = struct.unpack_from(_REPLY, body)
        start = origin_at = fixed + struct.calcsize(_FIRST)
        if flags & RECOVERED:
            start += struct.calcsize(_ORIGIN)
        if len(body) != fixed and (len(body) <= start or (len(body) - start) % size):
            return None
        first = struct.unpack_from(_FIRST, body, fixed)[0] if len(body) > fixed else 0
        presses = [
            Press(*struct.unpack_from(_PRESS, body, at)) for at in range(start, len(body), size)
        ]
        if any(press.button >= buttons for press in presses):
            return None
        reply = Reply(boot, flags, down, first, presses)
        if presses and flags & RECOVERED:
            reply.origin = Origin(*struct.unpack_from(_ORIGIN, body, origin_at))
        return reply


def sound_byte(sound: str, serial: int) -> int:
    """A sound as a poll carries it. A station plays a sound when this byte changes.

    So a new `serial` makes the same sound play again.
    """
    return serial % 16 << 4 | SOUNDS.index(sound)


def sound_of(byte: int) -> str:
    return SOUNDS[byte & 15] if byte & 15 < len(SOUNDS) else ""
