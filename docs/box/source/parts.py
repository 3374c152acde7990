"""What one box is made from. Prices are estimates in US dollars, without postage.

The footprints are KiCad's own. Only three were compared with a maker's figures:

- DevKit: its rows, 22.86 mm apart, and all 44 pins agree with Espressif's KiCad footprint.
- Resistors: Yageo's CFR datasheet gives a 6.3 x 2.4 mm body, and 0.55 mm legs for 0.8 mm holes.
- Diode: Diodes' 1N5819 datasheet gives a 5.2 x 2.7 mm body, and 0.86 mm legs for 1.1 mm holes.

The others were not:

- Button headers: KiCad's footprint is for this very part, and cites JST's drawing.
- The DevKit's sockets and the screen's header: the usual 2.54 mm pitch, with 1 mm holes.
- Transistor: its legs are E, B, C and 2.54 mm apart according to other projects.
- Sounder: its 6.5 mm pitch and its loudness, 85 dB at 10 cm, are as other projects quote them.
- Screen: the glass is sized like other makers' 2.8 inch panels. Its circuit board, and where its
  picture sits, are guesses.
- Arcade buttons: the hole is the size that other cases use for Sanwa's OBSF-24 and its copies,
  and the depth is an allowance.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    description: str
    maker: str
    number: str  # the maker's, or empty where any maker's will do
    price: float
    footprint: str = ""  # in KiCad's library, for a part that is soldered
    height: float = 0  # above the board, in mm


_RESISTOR = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"

SOCKET = Part(
    "Socket for the DevKit, 1 x 22, 2.54 mm",
    "Sullins",
    "PPTC221LFBN-RC",
    1.20,
    "Connector_PinSocket_2.54mm:PinSocket_1x22_P2.54mm_Vertical",
    8.5,
)
BUTTON_HEADER = Part(
    "Header for a button's wire, XH, 2 pins",
    "JST",
    "B2B-XH-A(LF)(SN)",
    0.10,
    "Connector_JST:JST_XH_B2B-XH-A_1x02_P2.50mm_Vertical",
    7,
)
SCREEN_HEADER = Part(
    "Header for the screen's wires, 1 x 8, 2.54 mm",
    "Wurth Elektronik",
    "61300811121",
    0.40,
    "Connector_PinHeader_2.54mm:PinHeader_1x08_P2.54mm_Vertical",
    8.5,
)
SOUNDER = Part(
    "Magnetic sounder, externally driven, 5 V, 12 mm, pins 6.5 mm apart",
    "Same Sky",
    "CEM-1206S",
    1.00,
    # The library lacks this part, and has another of the same diameter and pitch.
    "Buzzer_Beeper:MagneticBuzzer_ProSignal_ABT-410-RC",
    9.5,
)
TRANSISTOR = Part(
    "NPN transistor, TO-92, legs E B C",
    "onsemi",
    "PN2222ATA",
    0.30,
    "Package_TO_SOT_THT:TO-92_Inline_Wide",
    8,
)
DIODE = Part(
    "Schottky diode, DO-41",
    "Diodes Incorporated",
    "1N5819-T",
    0.30,
    "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal",
    2.7,
)
BASE_RESISTOR = Part("470 ohm, 1/4 W", "Yageo", "CFR-25JB-52-470R", 0.10, _RESISTOR, 2.5)
PULL_DOWN = Part("10 kohm, 1/4 W", "Yageo", "CFR-25JB-52-10K", 0.10, _RESISTOR, 2.5)

# With how many of each. A box with a bell takes one more button and wire.
UNSOLDERED = (
    (1, Part("Circuit board from gerbers.zip (the smallest order is often 5)", "any", "", 2.00)),
    (1, Part("ESP32-S3 DevKit, pins soldered", "Espressif", "ESP32-S3-DevKitC-1-N8R8", 15.00)),
    (1, Part("Screen, IPS, 2.8 inch, 240 x 320, ST7789, 8 pins", "Jinyichen", "GMT028-05", 7.00)),
    (7, Part("Arcade button, 24 mm, 2.8 mm tabs: 2 blue, 2 orange, 3 others", "any", "", 0.70)),
    (7, Part("Button wire, XH to 2.8 mm tabs (sold in tens)", "Adafruit", "1152", 0.50)),
    (1, Part("Strip of 8 female-to-female jumper wires, 20 cm, for the screen", "any", "", 0.60)),
    (1, Part("USB cable with an on/off switch, A to micro-B, 50 cm", "any", "", 3.50)),
    (13, Part("M3 x 8 mm pan-head screw", "any", "", 0.04)),
    (1, Part("Double-sided foam tape, 1 mm thick, 20 cm", "any", "", 0.10)),
    (1, Part("PLA or PETG for the case, 250 g", "any", "", 5.00)),
    (1, Part("USB power bank, 5000 mAh, always-on, up to 100 x 63 x 23 mm", "any", "", 10.00)),
)
