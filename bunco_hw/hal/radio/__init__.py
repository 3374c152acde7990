"""The Pi's end of the radio, which is protocol version 2. docs/reference/protocol.md describes it.

There are three kinds of frame. The Pi sends a beacon to every box, and a show to one box, with the
changes to its screen. A box sends a report, with its presses.

Start at panel.py. link.py decides which frame to send next, box.py tracks what one box has been
sent, and dongle.py passes frames to and from the dongle.
"""
