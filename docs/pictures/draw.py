"""Redraws every picture and printed page: `python docs/pictures/draw.py`. Needs Chromium."""

from pathlib import Path

from bell_circuit import draw_buzzer, draw_solenoid
from breadboard import draw_breadboard
from bus_circuit import draw_bus
from button_circuit import draw_button
from chromium import print_to_pdf
from display_circuit import draw_display
from draw_demo import draw_demo
from draw_pages import draw_pages
from draw_scoreboard import draw_scoreboard
from draw_screens import draw_screens
from kit import draw_kit
from sheet import Sheet
from station_circuit import draw_station

from bunco_hw.config.wiring import load_wiring

PICTURES = Path(__file__).resolve().parent
PRINT = PICTURES.parent / "print"
# Not the package's KITS, which may belong to another installed copy.
KITS = PICTURES.parent.parent / "firmware_config"


def sheets() -> dict[str, Sheet]:
    """Every schematic, by the name of its file."""
    files = (path for path in sorted(KITS.glob("*.toml")) if path.stem != "party")
    kits = (path for path in files if load_wiring(path).table)
    return {
        **{f"kit-{path.stem}.svg": draw_kit(path.stem, load_wiring(path)) for path in kits},
        "button.svg": draw_button(),
        "display.svg": draw_display(),
        "breadboard.svg": draw_breadboard(),
        "buzzer.svg": draw_buzzer(),
        "solenoid.svg": draw_solenoid(),
        "station.svg": draw_station(),
        "bus.svg": draw_bus(),
    }


def main() -> None:
    for name, sheet in sheets().items():
        (PICTURES / name).write_text(sheet.svg(), encoding="utf-8")
    for page in PRINT.glob("*.html"):
        print_to_pdf(page, page.with_suffix(".pdf"))
    draw_demo(PICTURES)
    draw_scoreboard(PICTURES / "scoreboard.png")
    draw_pages(PICTURES)
    draw_screens(PICTURES)


if __name__ == "__main__":
    main()
