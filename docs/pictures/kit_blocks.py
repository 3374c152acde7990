"""The blocks of a kit's picture, one for each thing that is wired to the header."""

from collections.abc import Callable
from typing import NamedTuple

import pinout
from header import Lead
from pinout import caption, position
from schemdraw import elements
from sheet import GREY, WHITE, XY, Sheet

from bunco_hw.config.wiring import (
    SPI_CLOCK,
    SPI_DATA,
    SPI_SELECT,
    BellKind,
    BellWiring,
    DisplayWiring,
    PanelWiring,
)

BLOCK_WIDTH = 12.5
_ROW, _HEADING = 0.68, 1.1
_CIRCUIT_X, _CIRCUIT_WIDTH = 0.5, 2.4  # measured from the terminals
_BELL, _DISPLAY = "#ffd9a8", "#e3d3f5"
_TABLES = ("#c5e1fa", "#c9ebc4", "#fbd0dc")


class Block(NamedTuple):
    """Leads come in from the header, pass through one of the guide's circuits, and reach a load."""

    title: str
    leads: list[Lead]
    circuit: str | None  # None if the leads go straight to the load
    # Given the point at which the first lead leaves the circuit.
    draw_load: Callable[[Sheet, XY], None]

    @property
    def height(self) -> float:
        return _HEADING + _ROW * len(self.leads)

    def draw(self, sheet: Sheet, corner: XY) -> None:
        sheet.box(corner, BLOCK_WIDTH, self.height, self.leads[0].colour, edge=GREY)
        sheet.text((corner[0] + 0.3, corner[1] - 0.45), self.title, size=14)
        x, y = corner[0] + 3.1, corner[1] - _HEADING - 0.1
        for row, lead in enumerate(self.leads):
            sheet.wire((x, y - row * _ROW), (x + _CIRCUIT_X, y - row * _ROW))
            sheet.terminal((x, y - row * _ROW), caption(lead.pin))
        x, span = x + _CIRCUIT_X, _ROW * (len(self.leads) - 1)
        if self.circuit:
            sheet.box((x, y + 0.3), _CIRCUIT_WIDTH, span + 0.6, WHITE)
            sheet.text((x + _CIRCUIT_WIDTH / 2, y - span / 2), self.circuit, align="center")
            x += _CIRCUIT_WIDTH
        self.draw_load(sheet, (x, y))


class SpeakerBlock:
    """A USB speaker, which takes none of the header's pins."""

    leads = ()
    height = _HEADING + _ROW

    def draw(self, sheet: Sheet, corner: XY) -> None:
        x, y = corner
        sheet.box(corner, BLOCK_WIDTH, self.height, _BELL, edge=GREY)
        sheet.text((x + 0.3, y - 0.45), "Bell", size=14)
        sheet.text((x + 0.3, y - _HEADING - 0.1), "A USB speaker, in the Pi's USB socket")


def bell_block(bell: BellWiring) -> Block:
    solenoid = bell.kind is BellKind.SOLENOID
    leads = [
        *([] if solenoid else [Lead(pinout.LOAD_5V, "5 V, to the fuse", _BELL)]),
        Lead(position(bell.pin), "bell driver", _BELL),
        Lead(pinout.BELL_GROUND, "bell ground", _BELL),
    ]

    def draw_load(sheet: Sheet, at: XY) -> None:
        x, y = at
        for row, sign in enumerate("+-"):
            sheet.wire((x, y - row * _ROW), (x + 1.2, y - row * _ROW))
            sheet.text((x + 1.5, y - row * _ROW), sign, align="center")
        sheet.box((x + 1.2, y + 0.3), 3.8, _ROW + 0.6, WHITE)
        sheet.text((x + 3.2, y - _ROW / 2), bell.kind.replace("-", " "), align="center")

    return Block("Bell", leads, "solenoid\ncircuit" if solenoid else "buzzer\ncircuit", draw_load)


def display_block(display: DisplayWiring, soldered: bool) -> Block:
    lines = {
        "VCC": Lead(pinout.LOAD_5V, "5 V, to the fuse", _DISPLAY),
        "DIN": Lead(position(SPI_DATA), "DIN, to the chip", _DISPLAY),
        "CS": Lead(position(SPI_SELECT), "CS, to the chip", _DISPLAY),
        "CLK": Lead(position(SPI_CLOCK), "CLK, to the chip", _DISPLAY),
        "GND": Lead(pinout.DISPLAY_GROUND, "display ground", _DISPLAY),
    }

    def draw_load(sheet: Sheet, at: XY) -> None:
        x, y = at
        levels = [y - row * _ROW for row in range(len(lines))]
        for name, level in zip(lines, levels, strict=True):
            sheet.text((x + 0.15, level + 0.22), name, size=10)
        supply, *signals, ground = levels
        top, bottom = signals[0] + 0.3, signals[-1] - 0.3
        pitch = min(3.0, 5.4 / len(display.boards))
        left, width = x + 1.1, pitch * 0.75
        # The signals pass through each board, but each takes its own power.
        for place, table in enumerate(display.boards, start=1):
            middle = left + width / 2
            for level in signals:
                sheet.wire((x, level), (left, level))
            for rail, edge in ((supply, top), (ground, bottom)):
                sheet.wire((at[0], rail), (middle, rail), (middle, edge))
                if place < len(display.boards):
                    sheet.join((middle, rail))
            sheet.box((left, top), width, top - bottom, WHITE)
            sheet.text((middle, signals[1]), f"table\n{table}", align="center")
            x, left = left + width, left + pitch

    title = "MAX7219 dot matrix" if display.kind == "matrix" else "MAX7219 displays"
    circuit = "display\ncircuit" if soldered else "the\nbreadboard"
    return Block(title, list(lines.values()), circuit, draw_load)


def panel_block(table: int, panel: PanelWiring, soldered: bool) -> Block:
    colour = _TABLES[(table - 1) % len(_TABLES)]
    names = {button.replace("seat", "seat "): gpio for button, gpio in panel.pins.items()}
    pull_ups = [Lead(pinout.PULL_UP_3V3, "button pull-ups", colour)] if soldered else []
    leads = [
        *pull_ups,
        *(Lead(position(gpio), f"table {table} {name}", colour) for name, gpio in names.items()),
        Lead(pinout.BUTTON_GROUND, "button ground", colour),
    ]

    def draw_load(sheet: Sheet, at: XY) -> None:
        x, top = at[0], at[1] - len(pull_ups) * _ROW
        common, bottom = x + 4.4, top - len(names) * _ROW
        for row, name in enumerate(names):
            level = top - row * _ROW
            # Staggered, or each button's cap would touch the one above.
            start = x + (2.2 if row % 2 else 0.2)
            sheet.wire((x, level), (start, level))
            sheet.part(elements.Button(), (start, level), (start + 2, level))
            sheet.wire((start + 2, level), (common, level))
            sheet.text((common + 0.3, level), name)
            if row:
                sheet.join((common, level))
        sheet.wire((common, top), (common, bottom), (x, bottom))

    circuit = "one button\ncircuit for\neach button" if soldered else None
    return Block(f"Table {table}'s panel", leads, circuit, draw_load)
