"""docs/reference/protocol.md agrees with the codec, since people will write stations from it."""

import base64
import hmac
import re
import zlib

import pytest

from bunco_hw.hal.seven_segment.font import encode
from firmware_config.station import codec
from firmware_config.station import radio_codec as radio
from firmware_config.station.codec import FROM_PI, FROM_STATION, Frame, Poll, Press, Reply
from tests.support.program import ROOT

PAGE = (ROOT / "docs/reference/protocol.md").read_text(encoding="utf-8")
EXAMPLES = {
    name: (line.encode() + b"\n", fields.split())
    for name, line, fields in re.findall(r"^(\S+) +([<>]\S+)\n +([0-9a-f ]+)$", PAGE, re.MULTILINE)
}
BOOT = 0x1A2B3C4D


def poll(nonce, cursor, stamp, text):
    body = Poll(BOOT, cursor, cursor, stamp, 0, 0, bytes(encode(text))).pack()
    return Frame(2, nonce, body).line(FROM_PI)


def reply(nonce, down=0, presses=()):
    return Frame(2, nonce, Reply(BOOT, 0, down, 1, list(presses)).pack()).line(FROM_STATION)


def sizes_under(heading):
    section = PAGE.split(f"### {heading}\n")[1].split("\n#")[0]
    return [int(size) for size in re.findall(r"^\| (\d+) \|", section, re.MULTILINE)]


def test_the_examples_are_what_the_codec_sends():
    assert {name: line for name, (line, _) in EXAMPLES.items()} == {
        "call": Frame(2, 1, b"").line(FROM_PI),
        "greeting": reply(1),
        "poll": poll(2, cursor=0, stamp=1500, text="0  r1  0"),
        "press": reply(2, down=1, presses=[Press(button=0, held=0, age=40, stamp=1500)]),
        "saved": poll(3, cursor=1, stamp=1725, text="1  r1  0"),
        "idle": reply(3),
        "ring": Frame(codec.EVERYONE, 0, bytes([codec.sound_byte("stop", 2)])).line(FROM_PI),
        "roll-call": Frame(codec.ROLL_CALL, 4, b"").line(FROM_PI),
    }


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_can_be_built_from_its_hex_without_the_codec(name):
    line, fields = EXAMPLES[name]
    marker, data = line[:1], bytes.fromhex("".join(fields))
    assert data[-4:] == zlib.crc32(marker + data[:-4]).to_bytes(4, "big")
    assert line == marker + base64.b64encode(data) + b"\n"


@pytest.mark.parametrize(("name", "heading"), [("poll", "A poll"), ("press", "A reply")])
def test_the_tables_give_the_sizes_of_the_examples_fields(name, heading):
    body = EXAMPLES[name][1][3:-1]
    assert sizes_under(heading) == [len(field) // 2 for field in body]


def test_the_version_and_the_sounds_are_numbered_as_in_the_codec():
    assert f"Version {codec.VERSION}," in PAGE
    for number, sound in enumerate(codec.SOUNDS):
        assert f"| {number} | {sound or 'silence'} |" in PAGE


RADIO_EXAMPLES = {
    name: [part.split() for part in parts]
    for name, *parts in re.findall(r"^(\w+) +(02 .+)\n +(.+)\n +(\w+)$", PAGE, re.MULTILINE)
}


def test_the_radio_examples_are_what_the_codec_signs_and_hmac_agrees():
    secret, run = bytes(range(16)), 0x0BADCAFE
    reply = Reply(BOOT, radio.NEWS, 0, 1, [Press(button=0, held=0, age=7, stamp=1500)])
    line = radio.pack_line(1, (0, 3, 50, 94, 110, 0x7F, 0, "1"))
    frames = {
        "beacon": (radio.BEACON, 0, 5000, radio.Beacon(6, 0, b"\x0e")),
        "report": (radio.REPORT, 2, 9, radio.Report(5040, 3, reply)),
        "show": (radio.SHOW, 2, 5055, radio.Show(BOOT, 1, 0, 1725, 0, 4, 9, radio.WHOLE, line)),
    }
    for name, (kind, table, count, body) in frames.items():
        header, fields, tag = (bytes.fromhex("".join(part)) for part in RADIO_EXAMPLES[name])
        frame = radio.Frame(kind, table, run, count, body.pack())
        assert radio.Key(secret).sign(frame) == header + fields + tag
        assert hmac.digest(secret, header + fields, "sha256").startswith(tag)


@pytest.mark.parametrize("name", ["beacon", "report", "show"])
def test_the_tables_give_the_sizes_of_the_radio_examples_fields(name):
    header, body, tag = ([len(field) // 2 for field in part] for part in RADIO_EXAMPLES[name])
    assert sizes_under("A radio frame") == header + tag
    rest = {"beacon": [], "report": sizes_under("A reply"), "show": [len("1")]}[name]
    assert sizes_under(f"A {name}") + rest == body
