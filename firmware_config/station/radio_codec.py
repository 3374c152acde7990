"""The radio's frames, which are protocol version 2. The Pi runs this same file.

docs/reference/protocol.md describes them. Besides the reasons in codec.py:

- A box speaks unasked, since polling 99 boxes in turn would take up to 0.6 s.
- Frames are broadcast and signed here, since ESP-NOW has only 20 peers and encrypts for only 6.
- Runs and counts let a box refuse a recording with no write to flash: joining a run needs an
  answer to a fresh report.
- Retries slow down. At a steady pace, a hundred boxes that had all missed an answer would keep the
  air too full for one to get through.
"""

import hashlib
import struct

from . import codec

VERSION = 2
BEACON, SHOW, REPORT = b"BSR"  # the kinds of frame
MAX_FRAME = 250
MAX_LINE = 360  # on the dongle's USB lead
KEY_LENGTH = 16
CHANNELS = 11  # Wi-Fi channels 1 to 11 are allowed in every country
PLAYING_BYTES = 13  # a bit for each table
SLOTS = 16  # for the lines on a screen
WHOLE, GREETING, LAST = 1, 2, 4  # a show's flags
NEWS = 4  # a report's flag, beside those of version 1
HELD_MS = 500  # a button other than the bell is reported as down only after this long

TYPE_CHECKING = False
if TYPE_CHECKING:
    # A line of text, centred in a strip of the screen: (turn, size, x, y, width, ink, paper, text).
    # `turn` is the edge that it faces, and `ink` and `paper` are its colours.
    Line = tuple[int, int, int, int, int, int, int, str]
else:
    Line = tuple

_HEADER = ">BBBIQ"
_TAG_LENGTH = 8
_BEACON = ">BB" + str(PLAYING_BYTES) + "s"
_SHOW = ">IIBIBHIB"
_LINE = ">BHHHBB"
_REPORT = ">QH"
ROOM_FOR_LINES = MAX_FRAME - struct.calcsize(_HEADER) - struct.calcsize(_SHOW) - _TAG_LENGTH


class Frame:
    """One message. `run` is new at each start of the daemon, and a sender's `count` only rises."""

    def __init__(self, kind: int, table: int, run: int, count: int, body: bytes) -> None:
        self.kind, self.table, self.run, self.count, self.body = kind, table, run, count, body


class Key:
    """Signs and checks frames, with HMAC-SHA256. MicroPython has no `hmac`."""

    def __init__(self, secret: bytes) -> None:
        padded = secret + bytes(64 - len(secret))
        self._inner = bytes(byte ^ 0x36 for byte in padded)
        self._outer = bytes(byte ^ 0x5C for byte in padded)

    def sign(self, frame: Frame) -> bytes:
        header = struct.pack(_HEADER, VERSION, frame.kind, frame.table, frame.run, frame.count)
        return header + frame.body + self._tag(header + frame.body)

    def check(self, data: bytes) -> Frame | None:
        """The frame, if this key signed it."""
        signed, start = data[:-_TAG_LENGTH], struct.calcsize(_HEADER)
        if len(signed) < start or data[0] != VERSION or data[-_TAG_LENGTH:] != self._tag(signed):
            return None
        _, kind, table, run, count = struct.unpack_from(_HEADER, data)
        return Frame(kind, table, run, count, signed[start:])

    def _tag(self, data: bytes) -> bytes:
        inner = hashlib.sha256(self._inner + data).digest()
        return bytes(hashlib.sha256(self._outer + inner).digest()[:_TAG_LENGTH])


class Beacon:
    """What the Pi tells every box. `playing` has a bit for each table that it hears."""

    def __init__(self, channel: int, ring: int, playing: bytes) -> None:
        self.channel, self.ring, self.playing = channel, ring, playing

    def hears(self, table: int) -> bool:
        return bool(self.playing[table // 8] >> table % 8 & 1)

    def pack(self) -> bytes:
        return struct.pack(_BEACON, self.channel, self.ring, self.playing)

    @staticmethod
    def unpack(body: bytes) -> "Beacon":
        return Beacon(*struct.unpack_from(_BEACON, body))


class Show:
    """What the Pi tells one box.

    `answers` is the count of the last report that the Pi has from it. `lines` are the screen's
    changed slots, packed by `pack_line`.
    """

    def __init__(
        self,
        boot: int,
        received: int,
        unsaved: int,
        stamp: int,
        cue: int,
        serial: int,
        answers: int,
        flags: int,
        lines: bytes,
    ) -> None:
        self.boot, self.received, self.unsaved, self.stamp = boot, received, unsaved, stamp
        self.cue, self.serial, self.answers, self.flags, self.lines = (
            cue,
            serial,
            answers,
            flags,
            lines,
        )

    def pack(self) -> bytes:
        presses = self.boot, self.received, min(self.unsaved, 255), self.stamp
        rest = self.cue, self.serial, self.answers, self.flags
        return struct.pack(_SHOW, *(presses + rest)) + self.lines

    @staticmethod
    def greeting(boot: int, answers: int, lines: bytes) -> "Show":
        return Show(boot, 0, 0, 0, 0, 0, answers, GREETING | (WHOLE if lines else 0), lines)

    @staticmethod
    def unpack(body: bytes) -> "Show":
        boot, received, unsaved, stamp, cue, serial, answers, flags = struct.unpack_from(
            _SHOW, body
        )
        lines = body[struct.calcsize(_SHOW) :]
        return Show(boot, received, unsaved, stamp, cue, serial, answers, flags, lines)


def pack_line(slot: int, line: Line | None) -> bytes:
    """A slot's new line. None empties it."""
    data = b""
    if line:
        data = struct.pack(_LINE, line[0] << 4 | line[1], *line[2:7]) + line[7].encode()
    return bytes((slot, len(data))) + data


def unpack_lines(data: bytes, slots: list[Line | None]) -> None:
    """Put each line in its slot."""
    while data:
        slot, end = data[0], 2 + data[1]
        slots[slot] = None
        if data[1]:
            style, x, y, width, ink, paper = struct.unpack_from(_LINE, data, 2)
            text = data[2 + struct.calcsize(_LINE) : end].decode()
            slots[slot] = style >> 4, style & 15, x, y, width, ink, paper, text
        data = data[end:]


class Report:
    """What a box tells the Pi.

    `at` is when it was sent, on the Pi's clock as the box reckons it. That may run behind but never
    ahead, since the Pi may close a table by it.
    """

    def __init__(self, at: int, serial: int, reply: codec.Reply) -> None:
        self.at, self.serial, self.reply = at, serial, reply

    def pack(self) -> bytes:
        return struct.pack(_REPORT, self.at, self.serial) + self.reply.pack()

    @staticmethod
    def unpack(body: bytes) -> "Report | None":
        if not (reply := codec.Reply.unpack(body[struct.calcsize(_REPORT) :], codec.BELL + 1)):
            return None
        at, serial = struct.unpack_from(_REPORT, body)
        return Report(at, serial, reply)
