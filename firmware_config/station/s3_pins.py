"""The cordless box's GPIO numbers on an ESP32-S3-DevKitC-1.

A test checks them against the design of the circuit board.
"""

# Seat 1 to 4, mini, bunco, undo and bell, each from its pin to ground.
BUTTONS = (4, 5, 6, 7, 15, 16, 17, 14)
SOUNDER = 21  # a square wave while it sounds, and otherwise low
SCREEN_CLK, SCREEN_DIN, SCREEN_CS, SCREEN_DC, SCREEN_RST = 12, 11, 8, 9, 10
BACKLIGHT = 18  # high is lit
SCREEN_INVERTS = False  # as in the GMT028-05's sample code; change it if the picture is a negative
SCREEN_IS_ILI9341 = False  # some are sold as ST7789s; change it if the picture is a mirror image
# The sounder's loudest pitch. Every tune is shifted so that the stop bell has this pitch.
SOUNDER_HERTZ = 2400
