"""The Pi's end of the link to the table stations. docs/reference/protocol.md describes it.

panel.py is the panel of the wired stations, and runs a `Bus` (bus.py) on each serial port. The
cordless boxes in ../radio share three files with it: linked.py turns replies into reports,
roster.py keeps a record of each station, and ports.py keeps the ports open.
"""
