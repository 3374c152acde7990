"""The guide's pictures agree with the wiring files and the firmware.

Only their words are compared, in order, since the lines and numbers change with schemdraw.
"""

import importlib
import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from bunco_hw.config.wiring import load_wiring
from bunco_hw.game.inputs import Button
from bunco_hw.hal.seven_segment.font import encode
from firmware_config.station.codec import BUTTONS
from tests.support.program import ROOT

DOCS = ROOT / "docs"
PICTURES = DOCS / "pictures"
FILES = sorted(p for p in (ROOT / "firmware_config").glob("*.toml") if p.stem != "party")
KITS = [path for path in FILES if load_wiring(path).table]
REDRAW = "run `make pictures`"


@pytest.fixture
def drawing_module(monkeypatch):
    monkeypatch.syspath_prepend(PICTURES)
    return importlib.import_module


def words(svg):
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    return " ".join(word for text in texts for part in text.itertext() for word in part.split())


def test_the_committed_pictures_are_up_to_date(drawing_module):
    drawn = {name: words(sheet.svg()) for name, sheet in drawing_module("draw").sheets().items()}
    committed = {path.name: words(path.read_bytes()) for path in PICTURES.glob("*.svg")}
    assert committed == drawn, REDRAW


@pytest.mark.parametrize("kit", KITS, ids=lambda path: path.stem)
def test_a_picture_puts_each_button_and_the_bell_beside_its_pin(kit):
    wiring = load_wiring(kit)
    shown = words((PICTURES / f"kit-{kit.stem}.svg").read_bytes())
    bell = f"GPIO{wiring.bell_pin} bell driver" if wiring.bell_pin else "USB speaker"
    assert bell in shown, REDRAW
    for (table, button), gpio in wiring.button_pins.items():
        assert f"GPIO{gpio} table {table} {button.replace('seat', 'seat ')}" in shown, REDRAW


@pytest.mark.parametrize("kit", KITS, ids=lambda path: path.stem)
def test_a_picture_shows_each_station_once(kit):
    shown = words((PICTURES / f"kit-{kit.stem}.svg").read_bytes())
    drawn = re.findall(r"\bt(\d+)\b", shown) + re.findall(r"table (\d+)'s station", shown)
    assert sorted(map(int, drawn)) == sorted(load_wiring(kit).station_tables), REDRAW


def test_the_stations_picture_puts_each_button_beside_its_pin(drawing_module):
    shown = words((PICTURES / "station.svg").read_bytes())
    for button, gp in zip(BUTTONS, drawing_module("pico_pinout").FIRMWARE.BUTTON_PINS, strict=True):
        assert f"GP{gp} {button.replace('seat', 'seat ')}" in shown, REDRAW


def test_the_header_is_numbered_as_gpiozero_numbers_it(drawing_module):
    with MockFactory() as factory:
        header = factory.board_info.headers["J8"]
    assert {pin.number: pin.name for pin in header.pins.values()} == drawing_module("pinout").NAMES


def test_the_guide_shows_every_picture():
    pages = [page.read_text(encoding="utf-8") for page in DOCS.glob("maker/*.md")]
    shown = re.findall(r"pictures/([\w-]+\.svg)", "".join(pages))
    assert set(shown) == {path.name for path in PICTURES.glob("*.svg")}


def test_the_breadboard_joins_each_of_the_pis_signals_to_the_matrix_through_a_gate(drawing_module):
    holes = {step.what: step.holes[0] for step in drawing_module("breadboard").steps()}
    # From the 74AHCT125's datasheet, with leg 1 in e10: legs 2 to 3, 5 to 6, and 9 to 8.
    gates = {("a11", "a12"), ("a14", "a15"), ("j15", "j16")}
    signals = {"DIN": "19 (GPIO10)", "CS": "24 (GPIO8)", "CLK": "23 (GPIO11)"}
    assert gates == {
        (str(holes[f"Pi pin {pin}"]), str(holes[f"Matrix {name}"])) for name, pin in signals.items()
    }


def test_the_head_tables_label_is_one_page_with_a_hole_for_each_button():
    label = DOCS / "print" / "head-table-label.html"
    assert len(re.findall(rb"/Type\s*/Page\b", label.with_suffix(".pdf").read_bytes())) == 1
    holes = re.findall(r'"#hole".*\n.*>([A-Z 1-4]+)</text>', label.read_text(encoding="utf-8"))
    assert sorted(name.replace(" ", "").lower() for name in holes) == sorted(Button)


def test_the_head_tables_page_gives_each_buttons_position_on_the_header(drawing_module):
    page = (DOCS / "maker/build.md").read_text(encoding="utf-8")
    names, pins = (
        re.search(rf"^\|{row}\|(.+)\|$", page.replace(" ", ""), re.MULTILINE)[1].split("|")
        for row in ("Button", "Pin")
    )
    position = drawing_module("pinout").position
    wired = load_wiring(ROOT / "firmware_config/head-table.toml").button_pins
    assert dict(zip(names, map(int, pins), strict=True)) == {
        button: position(gpio) for (_, button), gpio in wired.items()
    }


def test_the_head_tables_prices_add_up_to_under_100_dollars():
    parts = (DOCS / "maker/build.md").read_text(encoding="utf-8").partition("## 2.")[0]
    *prices, total = map(int, re.findall(r"\$(\d+)\** \|$", parts, re.MULTILINE))
    assert sum(prices) == total < 100
    for page in DOCS / "maker/build.md", ROOT / "README.md":
        assert f"about ${total} " in page.read_text(encoding="utf-8")


def test_the_players_guide_is_one_page_of_words_that_a_display_can_spell():
    guide = DOCS / "print" / "players-guide.html"
    assert len(re.findall(rb"/Type\s*/Page\b", guide.with_suffix(".pdf").read_bytes())) == 1
    samples = re.findall(r"<samp>(.*?)</samp>", guide.read_text(encoding="utf-8"))
    assert samples
    assert all(encode(sample) for sample in samples)
