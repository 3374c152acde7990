"""The committed board agrees with the firmware, the Gerbers, the parts list and its page."""

import csv
import re
from collections import Counter
from zipfile import ZipFile

import pytest

from firmware_config.station import s3_pins
from firmware_config.station.codec import BUTTONS
from tests.support.program import ROOT

Pad = tuple[str, int]  # a part's reference, and the pad's number

BOX = ROOT / "docs" / "box"
PAGE = (ROOT / "docs/maker/box.md").read_text(encoding="utf-8")
BOARD = (BOX / "board.kicad_pcb").read_text(encoding="utf-8")
FOOTPRINTS = {
    re.search(r'"Reference" "(\w+)"', text)[1]: text
    for text in re.findall(r"^\t\(footprint .*?^\t\)", BOARD, re.DOTALL | re.MULTILINE)
}
NETS: dict[Pad, str] = {
    (reference, int(number)): "".join(re.findall(r'\(net \d+ "(\w+)"', pad))
    for reference, text in FOOTPRINTS.items()
    for number, pad in re.findall(r'\(pad "(\d+)"(.*?)\n\t\t\)', text, re.DOTALL)
}
PARTS = list(csv.DictReader((BOX / "parts.csv").read_text(encoding="utf-8").splitlines()))
BUTTON_GPIOS = dict(zip((*BUTTONS, "bell"), s3_pins.BUTTONS, strict=True))
REMAKE = "run `make box`"

# From Espressif's footprint, starting at the antenna. It is not taken from the board's source.
DEVKIT = {
    "J1": "3V3 3V3 EN 4 5 6 7 15 16 17 18 8 3 46 9 10 11 12 13 14 5V GND",
    "J3": "GND 43 44 1 2 42 41 40 39 38 37 36 35 0 45 48 47 21 20 19 GND GND",
}
DEVKIT_PINS = {
    (row, number): pin for row, pins in DEVKIT.items() for number, pin in enumerate(pins.split(), 1)
}
# Read at start-up; USB; the console; the octal RAM; the DevKit's own lamp.
TAKEN_GPIOS = {0, 3, 45, 46} | {19, 20} | {43, 44} | {35, 36, 37} | {38, 48}


def reaches(reference: str) -> list[str]:
    """The DevKit's pin that each of a part's pads is joined to, or failing that its net."""
    pins = {NETS[pad]: pin for pad, pin in DEVKIT_PINS.items() if NETS[pad]}
    return [pins.get(net, net) for pad, net in sorted(NETS.items()) if pad[0] == reference]


def place(text: str) -> tuple[float, float]:
    x, y = re.search(r"\(at ([\d.]+) ([\d.]+)", text).groups()
    return float(x), float(y)


def gerber(name: str) -> str:
    with ZipFile(BOX / "gerbers.zip") as archive:
        return archive.read(name).decode()


@pytest.mark.parametrize(("button", "gpio"), BUTTON_GPIOS.items())
def test_the_header_beside_a_buttons_name_joins_its_pin_to_ground(button: str, gpio: int) -> None:
    legend = button.upper().replace("SEAT", "SEAT ")
    _, y = place(BOARD[BOARD.index(f'(gr_text "{legend}"') :])
    headers = [reference for reference, text in FOOTPRINTS.items() if "JST_XH" in text]
    beside = min(headers, key=lambda reference: abs(place(FOOTPRINTS[reference])[1] - y))
    assert reaches(beside) == ["GND", str(gpio)], REMAKE


def test_the_screens_header_has_the_firmwares_pins_in_the_screens_order() -> None:
    signals = s3_pins.SCREEN_CLK, s3_pins.SCREEN_DIN, s3_pins.SCREEN_RST, s3_pins.SCREEN_DC
    signals += s3_pins.SCREEN_CS, s3_pins.BACKLIGHT
    assert reaches("J2") == ["GND", "3V3", *map(str, signals)], REMAKE


def test_the_sounders_pin_switches_it_through_the_transistor() -> None:
    emitter, base, collector = reaches("Q1")
    assert reaches("R1") == [str(s3_pins.SOUNDER), base], REMAKE
    assert reaches("R2") == [base, emitter] == [base, "GND"]
    assert reaches("BZ1") == reaches("D1") == ["5V", collector]


def test_no_two_different_pins_of_the_devkit_are_joined() -> None:
    joined = {(NETS[pad], pin) for pad, pin in DEVKIT_PINS.items() if NETS[pad]}
    assert len(joined) == len(dict(joined))


def test_the_board_leaves_alone_the_pins_that_the_devkit_needs() -> None:
    used = {int(pin) for pad, pin in DEVKIT_PINS.items() if NETS[pad] and pin.isdigit()}
    assert used
    assert not used & TAKEN_GPIOS


def test_there_are_at_most_80_joints_and_all_are_through_holes() -> None:
    assert len(NETS) == BOARD.count('" thru_hole ') <= 80
    assert '" smd ' not in BOARD
    assert f"{len(NETS)} solder joints" in PAGE


@pytest.mark.parametrize("layer", ["board-F_Cu.gtl", "board-B_Cu.gbl"])
def test_the_gerbers_have_the_boards_nets(layer: str) -> None:
    nets, pad, net = {}, None, ""
    for line in gerber(layer).splitlines():
        if found := re.fullmatch(r"%TO\.P,(\w+),(\d+)\*%", line):
            pad = found[1], int(found[2])
        elif found := re.fullmatch(r"%TO\.N,(.*)\*%", line):
            net = found[1].replace("N/C", "")
        elif line.endswith("D03*"):
            nets[pad] = net
    assert nets == NETS, REMAKE


def test_a_hole_is_drilled_for_each_joint() -> None:
    assert len(re.findall(r"^X", gerber("board-PTH.drl"), re.MULTILINE)) == len(NETS), REMAKE


def test_the_parts_list_has_each_soldered_part_once_by_its_makers_number() -> None:
    soldered = [row for row in PARTS if row["references"]]
    listed = [(name, row["part number"]) for row in soldered for name in row["references"].split()]
    on_board = {(name, re.search(r'"Value" "(.+)"', FOOTPRINTS[name])[1]) for name, _ in NETS}
    assert Counter(listed) == Counter(on_board), REMAKE
    assert all(int(row["quantity"]) == len(row["references"].split()) for row in soldered)


def test_the_pages_prices_are_the_parts_lists() -> None:
    costs = {row["part"]: int(row["quantity"]) * float(row["dollars each"]) for row in PARTS}
    [bank] = (cost for part, cost in costs.items() if "power bank" in part)
    assert f"**${sum(costs.values()) - bank:.0f} a table**" in PAGE
    assert f"${sum(costs.values()):.0f} with a power bank" in PAGE


def test_the_page_links_to_every_output_and_to_none_that_is_missing() -> None:
    linked = {BOX / name for name in re.findall(r"\]\(\.\./box/([^)]+)\)", PAGE)}
    outputs = {
        path for kind in ("png", "stl", "pdf", "zip", "csv") for path in BOX.rglob(f"*.{kind}")
    }
    assert outputs <= linked
    assert [path for path in linked if not path.exists()] == []
